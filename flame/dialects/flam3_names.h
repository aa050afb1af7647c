// What flam3's files leave unsaid about variations.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace fw::flame {

// In the order that numbers them.
inline constexpr std::array<std::string_view, 99> kFlam3Variations = {
    "linear",        "sinusoidal",  "spherical",   "swirl",      "horseshoe",   "polar",      "handkerchief",
    "heart",         "disc",        "spiral",      "hyperbolic", "diamond",     "ex",         "julia",
    "bent",          "waves",       "fisheye",     "popcorn",    "exponential", "power",      "cosine",
    "rings",         "fan",         "blob",        "pdj",        "fan2",        "rings2",     "eyefish",
    "bubble",        "cylinder",    "perspective", "noise",      "julian",      "juliascope", "blur",
    "gaussian_blur", "radial_blur", "pie",         "ngon",       "curl",        "rectangles", "arch",
    "tangent",       "square",      "rays",        "blade",      "secant2",     "twintrian",  "cross",
    "disc2",         "super_shape", "flower",      "conic",      "parabola",    "bent2",      "bipolar",
    "boarders",      "butterfly",   "cell",        "cpow",       "curve",       "edisc",      "elliptic",
    "escher",        "foci",        "lazysusan",   "loonie",     "pre_blur",    "modulus",    "oscilloscope",
    "polar2",        "popcorn2",    "scry",        "separation", "split",       "splits",     "stripes",
    "wedge",         "wedge_julia", "wedge_sph",   "whorl",      "waves2",      "exp",        "log",
    "sin",           "cos",         "tan",         "sec",        "csc",         "cot",        "sinh",
    "cosh",          "tanh",        "sech",        "csch",       "coth",        "auger",      "flux",
    "mobius"};

// flam3's value for a parameter when a file omits it. Empty if it is not flam3's.
std::optional<double> value_when_missing(std::string_view variation, std::string_view parameter);

}  // namespace fw::flame
