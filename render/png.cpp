#include "render/png.h"

#include <png.h>
#include <zlib.h>

#include <stdexcept>
#include <string>

#include "flame/spellings.h"
#include "platform/files.h"

namespace fw::render {
namespace {

struct Encoder {
  // libpng expects its error handler not to return, and holds nothing that the destructor does not free.
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, const char* text) { throw std::runtime_error(std::string("libpng: ") + text); },
      nullptr);
  png_infop info = png_create_info_struct(png);

  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png, &info); }
};

}  // namespace

void check_png_destination(const std::filesystem::path& path) {
  const std::string extension = flame::lower_case(path.extension().string());
  if (!extension.empty() && extension != ".png")
    throw std::runtime_error("cannot write " + path.string() + ": the name should end in .png");
  platform::check_writable(path);
}

void write_png(const std::filesystem::path& path, const Picture& picture, bool with_alpha) {
  platform::AtomicFile file(path);
  const Encoder encoder;
  png_set_write_fn(
      encoder.png, &file,
      [](png_structp png, png_bytep bytes, std::size_t size) {
        static_cast<platform::AtomicFile*>(png_get_io_ptr(png))
            ->write({reinterpret_cast<const char*>(bytes), size});
      },
      [](png_structp) {});
  png_set_IHDR(encoder.png, encoder.info, picture.width, picture.height, 8,
               with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(encoder.png, encoder.info, PNG_sRGB_INTENT_PERCEPTUAL);
  // A flame's grain leaves no long matches to find, so looking for them only takes time.
  png_set_filter(encoder.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_AVG);
  png_set_compression_strategy(encoder.png, Z_RLE);
  png_write_info(encoder.png, encoder.info);
  if (!with_alpha) png_set_filler(encoder.png, 0, PNG_FILLER_AFTER);
  for (std::size_t row = 0; row < static_cast<std::size_t>(picture.height); ++row) {
    png_write_row(encoder.png, reinterpret_cast<png_const_bytep>(&picture.host_pixels[row * picture.width]));
  }
  png_write_end(encoder.png, nullptr);
  file.commit();
}

Picture read_png(const std::filesystem::path& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&image, path.c_str()) != 0) {
    image.format = PNG_FORMAT_RGBA;
    Picture picture{static_cast<int>(image.width), static_cast<int>(image.height),
                    std::vector<std::uint32_t>(std::size_t{image.width} * image.height)};
    if (png_image_finish_read(&image, nullptr, picture.host_pixels.data(), 0, nullptr) != 0) return picture;
  }
  throw std::runtime_error("cannot read " + path.string() + ": " + image.message);
}

}  // namespace fw::render
