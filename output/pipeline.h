#pragma once

#include <deque>
#include <functional>
#include <future>

namespace fw::output {

// Does work in the background while the caller goes on. A failure comes out of a later call.
class Pipeline {
 public:
  // `work` runs beside other work, and returns what must then be done in the order of adding.
  using Work = std::function<std::function<void()>()>;

  // First waits until fewer than `most_at_once` are running.
  void add(std::size_t most_at_once, Work work);
  void wait(std::size_t most_left = 0);

 private:
  std::deque<std::shared_future<void>> running_;
};

}  // namespace fw::output
