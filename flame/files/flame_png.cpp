#include "flame/files/flame_png.h"

#include <png.h>

#include <fstream>
#include <span>

#include "flame/files/flame_file.h"
#include "platform/lower_case.h"

namespace fw::flame {
namespace {

struct PngReader {
  // libpng expects its error handler not to return, and holds nothing that the destructor does not free.
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, const char* text) {
        throw std::runtime_error(std::string("the PNG is damaged: ") + text);
      },
      [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);

  PngReader() = default;
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

}  // namespace

bool is_png(const std::filesystem::path& path) {
  return platform::lower_case(path.extension().string()) == ".png";
}

std::optional<std::string> flame_xml_in_png(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "it cannot be read");
  const PngReader reader;
  png_set_chunk_malloc_max(reader.png, kLargestFileBytes / 8);
  png_set_chunk_cache_max(reader.png, 16);
  png_set_read_fn(reader.png, &file, [](png_structp png, png_bytep bytes, std::size_t size) {
    auto& source = *static_cast<std::ifstream*>(png_get_io_ptr(png));
    if (!source.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(size)))
      png_error(png, "it ends early");
  });
  png_read_info(reader.png, reader.info);
  png_textp texts = nullptr;
  const int count = png_get_text(reader.png, reader.info, &texts, nullptr);
  for (const png_text& text : std::span(texts, count)) {
    if (std::string_view(text.key) == kPngKeyword) return text.text;
  }
  return std::nullopt;
}

}  // namespace fw::flame
