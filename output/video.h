// MP4, WebM and GIF, through the user's ffmpeg. Failures throw std::runtime_error.
#pragma once

#include "output/image_file.h"
#include "platform/files.h"
#include "platform/process.h"

namespace fw::output {

bool is_video(const std::filesystem::path& path);

// Takes the rows of one frame after another. The file appears whole or not at all.
class VideoWriter final : public ImageWriter {
 public:
  VideoWriter(const ImageSpec& spec, double frames_per_second);

  void add(const render::Picture& rows) override;
  void finish() override;

 private:
  [[noreturn]] void fail();

  std::filesystem::path path_;
  platform::AtomicFile file_;
  platform::TemporaryFolder logs_;
  std::unique_ptr<platform::ChildProcess> ffmpeg_;
};

}  // namespace fw::output
