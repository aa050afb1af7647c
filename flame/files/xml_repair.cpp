#include "flame/files/xml_repair.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <stdexcept>
#include <string>

namespace fw::flame {
namespace {

// A name runs from the space after one value to the = before the next.
void repair_attribute_names(std::string& text) {
  for (std::size_t at = 0; (at = text.find("xform ", at)) != std::string::npos;) {
    const bool is_tag = std::string_view(text).substr(0, at).ends_with('<') ||
                        std::string_view(text).substr(0, at).ends_with("<final");
    at += 5;
    while (is_tag && at < text.size()) {
      const std::size_t start = text.find_first_not_of(" \t\r\n", at);
      const std::size_t sign = text.find_first_of("=<>", at);
      if (sign == std::string::npos || text.compare(sign, 2, "=\"") != 0) break;
      for (std::size_t letter = start; letter <= text.find_last_not_of(' ', sign - 1); ++letter) {
        char& byte = text[letter];
        if (byte > 0 && std::isalnum(byte) == 0 &&
            std::string_view("_.-:").find(byte) == std::string_view::npos)
          byte = byte == '#' ? '.' : '_';
      }
      at = std::min(text.find('"', sign + 2), text.size()) + 1;
    }
  }
}

// Apophysis can repeat a file's last closing tag.
void drop_last_closing_tag(std::string& text) {
  const std::size_t tag = text.rfind('<');
  if (tag != std::string::npos && text.compare(tag, 2, "</") == 0) text.resize(tag);
}

// Apophysis 2 writes Windows's Western code page, and does not declare it.
bool is_undeclared_latin1(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) return false;
  int owed = 0;  // UTF-8's continuation bytes
  return std::ranges::any_of(bytes, [&](unsigned char byte) {
    const int ones = std::countl_one(byte);
    if ((ones == 1) != (owed > 0)) return true;
    owed = ones == 1 ? owed - 1 : std::max(ones - 1, 0);
    return false;
  });
}

}  // namespace

void parse_lenient_xml(std::string_view bytes, pugi::xml_document& document) {
  if (std::ranges::count(bytes, '<') + std::ranges::count(bytes, '=') > kMostXmlParts)
    throw std::runtime_error(fmt::format("the XML has more than {} tags and attributes", kMostXmlParts));
  const pugi::xml_encoding encoding =
      is_undeclared_latin1(bytes) ? pugi::encoding_latin1 : pugi::encoding_auto;
  const auto parse = [&](std::string_view text) {
    return document.load_buffer(text.data(), text.size(),
                                pugi::parse_default | pugi::parse_fragment | pugi::parse_comments, encoding);
  };
  pugi::xml_parse_result result = parse(bytes);
  if (result) return;
  std::string place;
  if (result.encoding == pugi::encoding_utf8 || result.encoding == pugi::encoding_latin1) {
    std::string text(bytes);
    repair_attribute_names(text);
    if ((result = parse(text))) return;
    drop_last_closing_tag(text);
    if (parse(text)) return;
    place = fmt::format(" at line {}", std::ranges::count(bytes.substr(0, result.offset), '\n') + 1);
  }
  throw std::runtime_error(fmt::format("the XML is broken{}: {}", place, result.description()));
}

}  // namespace fw::flame
