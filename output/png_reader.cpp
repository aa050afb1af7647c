#include "output/png_reader.h"

#include <png.h>

#include <stdexcept>
#include <string>

namespace fw::output {

render::Picture read_png(const std::filesystem::path& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&image, path.string().c_str()) != 0) {
    image.format = PNG_FORMAT_RGBA;
    render::Picture picture{static_cast<int>(image.width), static_cast<int>(image.height),
                            std::vector<std::uint32_t>(std::size_t{image.width} * image.height)};
    if (png_image_finish_read(&image, nullptr, picture.host_pixels.data(), 0, nullptr) != 0) return picture;
  }
  throw std::runtime_error("cannot read " + path.string() + ": " + image.message);
}

}  // namespace fw::output
