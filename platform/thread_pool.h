#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace fw::platform {

// Runs loops on a fixed set of threads, the caller among them. For one caller at a time.
class ThreadPool {
 public:
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int size() const { return static_cast<int>(helpers_.size()) + 1; }

  // Calls task(0) to task(count - 1), waits for them all, and rethrows the first failure.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  void serve();
  void work(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable work_ready_;
  std::condition_variable work_done_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::size_t started_ = 0;
  std::size_t finished_ = 0;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace fw::platform
