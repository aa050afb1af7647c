#include "platform/thread_pool.h"

#include <utility>

namespace fw::platform {

ThreadPool::ThreadPool(int threads) {
  for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  work_ready_.notify_all();
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  started_ = finished_ = 0;
  work_ready_.notify_all();
  work(lock);
  work_done_.wait(lock, [&] { return finished_ == count_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    work_ready_.wait(lock, [&] { return closing_ || started_ < count_; });
    work(lock);
  }
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock) {
  while (started_ < count_) {
    const std::size_t index = started_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*task_)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (!failure_) failure_ = failure;
    if (++finished_ == count_) work_done_.notify_one();
  }
}

}  // namespace fw::platform
