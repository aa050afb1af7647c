// Exports in the background. Destroying the job pauses it.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <future>
#include <string>

#include "output/jobs.h"
#include "output/run.h"

namespace fw::editor {

struct ExportRequest {
  output::Job job;
  output::Settings settings{};
  render::BackendChoice backend = render::BackendChoice::Auto;
};

class ExportJob {
 public:
  // `wake` is called from another thread.
  ExportJob(ExportRequest request, std::function<void()> wake);
  ~ExportJob() { pause(); }

  void cancel() { order_ = output::Order::Cancel; }
  // Stops, leaving a checkpoint for the same request to go on from.
  void pause();
  [[nodiscard]] double fraction_done() const { return fraction_done_; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  // What the job last had to say, once.
  std::string take_note();
  // Waits for the end, and throws what the job threw.
  output::Totals finish() { return totals_.get(); }

 private:
  output::Totals run(const ExportRequest& request, const std::function<void()>& wake);

  std::atomic<output::Order> order_ = output::Order::CarryOn;
  std::atomic<bool> has_ended_ = false;
  std::atomic<double> fraction_done_ = 0;
  std::mutex note_mutex_;
  std::string note_;
  std::future<output::Totals> totals_;
};

}  // namespace fw::editor
