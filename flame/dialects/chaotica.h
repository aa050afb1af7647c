// Chaotica's worlds, as far as the model reaches.
#pragma once

#include <pugixml.hpp>

namespace fw::flame {

// Writes an <IFS> as flam3's XML into the empty element `flame`. What has no place there becomes an
// attribute chaotica_*, which is then reported. Throws std::runtime_error.
void translate_chaotica(pugi::xml_node ifs, pugi::xml_node flame);

}  // namespace fw::flame
