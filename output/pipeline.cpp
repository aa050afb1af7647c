#include "output/pipeline.h"

#include <utility>

#include "platform/system.h"

namespace fw::output {

void Pipeline::add(std::size_t most_at_once, Work work) {
  wait(most_at_once - 1);
  std::shared_future<void> before = running_.empty() ? std::shared_future<void>() : running_.back();
  running_.emplace_back(std::async(std::launch::async, [before, work = std::move(work)]() mutable {
    platform::run_in_background();
    // What they hold is let go as soon as it has been used.
    const std::shared_future<void> earlier = std::move(before);
    const std::function<void()> rest = std::exchange(work, {})();
    if (earlier.valid()) earlier.get();
    if (rest) rest();
  }));
}

void Pipeline::wait(std::size_t most_left) {
  for (; running_.size() > most_left; running_.pop_front()) running_.front().get();
}

}  // namespace fw::output
