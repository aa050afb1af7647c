#include "editor/export_job.h"

#include "platform/system.h"
#include "render/png.h"
#include "render/still.h"

namespace fw::editor {

ExportJob::ExportJob(ExportRequest request, std::function<void()> wake) {
  render::check_png_destination(request.path);
  written_ = std::async(std::launch::async, [this, request = std::move(request), wake = std::move(wake)] {
    platform::run_in_background();
    std::packaged_task<bool()> task([&] { return write(request, wake); });
    task();
    has_ended_ = true;
    wake();
    return task.get_future().get();
  });
}

bool ExportJob::write(const ExportRequest& request, const std::function<void()>& wake) {
  const auto on_progress = [&](double fraction) {
    fraction_done_ = fraction;
    wake();
    return !cancelled_;
  };
  const auto still = render_still(*render::open_backend(request.backend).backend, request.flame,
                                  {0, request.transparent, on_progress});
  if (!still || cancelled_) return false;
  write_png(request.path, still->picture, request.transparent);
  return true;
}

}  // namespace fw::editor
