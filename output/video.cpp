#include "output/video.h"

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "platform/lower_case.h"

namespace fw::output {
namespace {

std::string container_of(const std::filesystem::path& path) {
  const std::string extension = platform::lower_case(path.extension().string());
  return extension == ".mp4" || extension == ".webm" || extension == ".gif" ? extension.substr(1) : "";
}

// Players want even sides and halved colour, and must be told which colours are meant.
std::string encoding_for(const std::string& container, bool transparent) {
  if (container == "gif") return "-filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse -loop 0";
  return fmt::format(
      "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int "
      "-pix_fmt {} "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv {}",
      transparent ? "yuva420p" : "yuv420p",
      container == "mp4" ? "-crf 16 -q:v 2 -movflags +faststart" : "-crf 20 -b:v 0 -row-mt 1 -cpu-used 4");
}

}  // namespace

bool is_video(const std::filesystem::path& path) { return !container_of(path).empty(); }

VideoWriter::VideoWriter(const ImageSpec& spec, double frames_per_second)
    : path_(spec.path), file_(spec.path) {
  const std::string container = container_of(path_);
  const char* const complaint = spec.options.transparent && container == "mp4"
                                    ? "MP4 cannot be transparent; use WebM"
                                : spec.options.has_16_bits   ? "a video has 8 bits; use PNG frames for 16"
                                : spec.options.carries_flame ? "only a PNG can carry its flame"
                                                             : nullptr;
  if (complaint != nullptr)
    throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), complaint));

  std::istringstream words(fmt::format(
      "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i pipe:0 {} -f {}", spec.width,
      spec.height, frames_per_second, encoding_for(container, spec.options.transparent), container));
  std::vector<std::string> arguments;
  for (std::string word; words >> word;) arguments.push_back(word);
  // The prefix keeps any name from being an option or another protocol.
  arguments.push_back("file:" + file_.path_in_progress().string());
  try {
    ffmpeg_ = std::make_unique<platform::ChildProcess>(
        arguments, platform::ChildProcess::Setup{.errors = logs_ / "errors", .is_fed = true});
  } catch (const std::system_error& failure) {
    throw std::runtime_error(fmt::format(
        "{}. Videos need ffmpeg on the PATH; numbered frames, such as f%04d.png, do not", failure.what()));
  }
}

void VideoWriter::add(const render::Picture& rows) {
  if (!ffmpeg_->feed(
          {reinterpret_cast<const char*>(rows.host_pixels.data()), sizeof(u32) * rows.host_pixels.size()}))
    fail();
}

void VideoWriter::finish() {
  if (ffmpeg_->wait() != 0) fail();
  file_.commit();
}

void VideoWriter::fail() {
  const int status = ffmpeg_->wait();
  std::string cause;
  std::getline(std::ifstream(logs_.path() / "errors"), cause);
  throw std::runtime_error(
      fmt::format("ffmpeg could not write {}: {}", path_.string(),
                  cause.empty() ? fmt::format("it ended with status {}", status) : cause));
}

}  // namespace fw::output
