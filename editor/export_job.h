// Renders a PNG in the background. Destroying the job cancels it.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <future>
#include <string>

#include "render/backend.h"

namespace fw::editor {

struct ExportRequest {
  flame::Flame flame;
  std::filesystem::path path;
  bool transparent = false;
  render::BackendChoice backend = render::BackendChoice::Auto;
};

class ExportJob {
 public:
  // Throws std::runtime_error at once if the file cannot be written. `wake` is called from another thread.
  ExportJob(ExportRequest request, std::function<void()> wake);
  ~ExportJob() { cancel(); }

  void cancel() { cancelled_ = true; }
  [[nodiscard]] double fraction_done() const { return fraction_done_; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  // Waits for the end. Returns false if it was cancelled, and throws if it failed.
  bool finish() { return written_.get(); }

 private:
  bool write(const ExportRequest& request, const std::function<void()>& wake);

  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> has_ended_ = false;
  std::atomic<double> fraction_done_ = 0;
  std::future<bool> written_;
};

}  // namespace fw::editor
