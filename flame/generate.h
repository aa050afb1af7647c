// Random flames, from recipes. They are not yet framed, exposed or judged: see editor/hunt.h.
#pragma once

#include <array>

#include "flame/dice.h"
#include "flame/flame.h"

namespace fw::flame {

enum class Style { Julian, Spiral, Gasket, Splits, Disc, Gnarl, Mandala, Sheep };
inline constexpr std::array kStyleNames = {"julian", "spiral", "gasket",  "splits",
                                           "disc",   "gnarl",  "mandala", "sheep"};

Flame generate(Style style, Dice& dice);

// One of the variations that seldom spoil a flame, with parameters near its own.
Variation random_variation(Dice& dice);

Palette random_palette(Dice& dice);

// The settings that new flames have, and no transforms.
Flame blank_flame();
// That, with a plain triangle made of three transforms.
Flame starter_flame();

}  // namespace fw::flame
