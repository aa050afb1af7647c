#include "flame/files/flame_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "flame/dialects/chaotica.h"
#include "flame/files/flame_png.h"
#include "flame/files/flame_xml.h"
#include "flame/files/xml_repair.h"
#include "flame/files/xml_values.h"
#include "platform/files.h"
#include "platform/lower_case.h"

namespace fw::flame {
namespace {

class DepthCheck : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& /*node*/) override { return depth() < kDeepestXml; }
};

Entry read_entry(pugi::xml_node element) {
  try {
    if (platform::lower_case(element.name()) != "ifs") return read_flame(element);
    pugi::xml_document translation;
    translate_chaotica(element, translation.append_child("flame"));
    return read_flame(translation.first_child());
  } catch (const std::runtime_error& failure) {
    return Unreadable{element.attribute("name").value(), failure.what(), element_text(element)};
  }
}

// A few bytes of XML can stand for kilobytes of flame, so a file's size alone does not bound its memory.
class Census {
 public:
  void count(const Entry& entry) {
    const auto* const flame = std::get_if<Flame>(&entry);
    layers_ += 1 + (flame != nullptr ? flame->other_layers.size() : 0);
    transforms_ += flame != nullptr ? transforms_of_every_layer(*flame).size() : 0;
    if (layers_ > kMostLayersInFile)
      throw std::runtime_error(fmt::format("it has more than {} flames and layers", kMostLayersInFile));
    if (transforms_ > kMostTransformsInFile)
      throw std::runtime_error(
          fmt::format("its flames have more than {} transforms in all", kMostTransformsInFile));
  }

 private:
  std::size_t layers_ = 0;
  std::size_t transforms_ = 0;
};

// Returns whether `parent` wraps any flame. Wrappers merge into one, and what else they hold is kept.
bool collect(pugi::xml_node parent, FlameFile& file, Census& census) {
  const std::size_t entries_before = file.entries.size();
  std::vector<pugi::xml_node> others;
  for (const pugi::xml_node child : parent.children()) {
    const std::string name = platform::lower_case(child.name());
    if (name == "flame" || name == "jwf-flame" || name == "ifs") {
      file.is_translated = file.is_translated || name == "ifs";
      census.count(file.entries.emplace_back(read_entry(child)));
    } else if (!collect(child, file, census)) {
      others.push_back(child);
    }
  }
  if (file.entries.size() == entries_before) return false;
  for (const pugi::xml_node other : others) keep_element(other, file.extras);
  for (const pugi::xml_attribute attribute : parent.attributes()) {
    file.extras.attributes.emplace_back(attribute.name(), attribute.value());
  }
  return true;
}

}  // namespace

const std::string& name_of(const Entry& entry) {
  return std::visit([](const auto& either) -> const std::string& { return either.name; }, entry);
}

const Flame& FlameFile::flame(std::size_t index) const {
  if (index >= entries.size()) {
    throw std::runtime_error(
        fmt::format("there is no flame {}; they are numbered 0 to {}", index, entries.size() - 1));
  }
  if (const auto* unreadable = std::get_if<Unreadable>(&entries[index])) {
    throw std::runtime_error(fmt::format("flame {} cannot be read: {}", index, unreadable->reason));
  }
  return std::get<Flame>(entries[index]);
}

FlameFile parse_flames(std::string_view bytes) {
  pugi::xml_document document;
  parse_lenient_xml(bytes, document);
  if (DepthCheck check; !document.traverse(check)) {
    throw std::runtime_error(fmt::format("the XML is nested more than {} deep", kDeepestXml));
  }
  FlameFile file;
  if (Census census; !collect(document, file, census))
    throw std::runtime_error("there is no <flame> element, so this is not a flame file");
  return file;
}

FlameFile load_flames(const std::filesystem::path& path) {
  const std::string bytes = is_png(path) ? "" : platform::read_file(path, kLargestFileBytes);
  try {
    if (!is_png(path)) return parse_flames(bytes);
    const std::optional<std::string> xml = flame_xml_in_png(path);
    if (!xml) throw std::runtime_error("this picture carries no flame");
    FlameFile file = parse_flames(*xml);
    file.is_translated = true;
    return file;
  } catch (const std::runtime_error& failure) {
    throw std::runtime_error(fmt::format("{}: {}", path.string(), failure.what()));
  }
}

std::string to_xml(const FlameFile& file) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("flames");
  append_extras(root, file.extras);
  for (const Entry& entry : file.entries) {
    if (const auto* flame = std::get_if<Flame>(&entry)) {
      write_flame(root.append_child("flame"), *flame);
    } else {
      append_extras(root, {{}, {std::get<Unreadable>(entry).xml}});
    }
  }
  std::ostringstream text;
  document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
  return text.str();
}

void save_flames(const std::filesystem::path& path, const FlameFile& file) {
  if (is_png(path)) throw std::runtime_error(path.string() + " names a picture; flames are saved as .flame");
  platform::write_file(path, to_xml(file));
}

}  // namespace fw::flame
