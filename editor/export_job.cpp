#include "editor/export_job.h"

#include <utility>

#include "platform/system.h"

namespace fw::editor {

ExportJob::ExportJob(ExportRequest request, std::function<void()> wake)
    : totals_(std::async(std::launch::async, [this, request = std::move(request), wake = std::move(wake)] {
        platform::run_in_background();
        std::packaged_task<output::Totals()> task([&] { return run(request, wake); });
        task();
        has_ended_ = true;
        wake();
        return task.get_future().get();
      })) {}

void ExportJob::pause() {
  output::Order expected = output::Order::CarryOn;
  order_.compare_exchange_strong(expected, output::Order::Pause);
}

std::string ExportJob::take_note() {
  const std::scoped_lock lock(note_mutex_);
  return std::exchange(note_, {});
}

output::Totals ExportJob::run(const ExportRequest& request, const std::function<void()>& wake) {
  const auto on_progress = [&](double fraction) {
    fraction_done_ = fraction;
    wake();
    return order_.load();
  };
  const auto on_note = [&](const std::string& note) {
    const std::scoped_lock lock(note_mutex_);
    note_ = note;
  };
  return run_job(request.job, request.backend, request.settings, {on_progress, on_note});
}

}  // namespace fw::editor
