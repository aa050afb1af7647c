// Parses the XML that flame programs really write.
#pragma once

#include <pugixml.hpp>
#include <string_view>

namespace fw::flame {

inline constexpr std::ptrdiff_t kMostXmlParts = 8'000'000;  // tags and attributes

// Takes several roots, stray closing tags after the end, and JWildfire's attribute names, in which
// '#' becomes '.' and spaces and slashes become '_'. Throws std::runtime_error.
void parse_lenient_xml(std::string_view bytes, pugi::xml_document& document);

}  // namespace fw::flame
