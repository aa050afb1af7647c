#include "render/cuda/kernel_store.h"

#include <algorithm>

#include "platform/stopwatch.h"
#include "render/cuda/kernel_source.h"

namespace fw::render {

std::shared_ptr<const jit::Module> KernelStore::find(const std::string& source, double seconds) {
  const platform::Stopwatch watch;
  while (true) {
    const auto found = std::ranges::find(loaded_, source,
                                         [](const auto& entry) -> const std::string& { return entry.first; });
    if (found != loaded_.end()) {
      loaded_.splice(loaded_.begin(), loaded_, found);
      return found->second;
    }
    if (const auto ahead = images_ahead_.find(source);
        ahead != images_ahead_.end() && !ahead->second.empty()) {
      if (loaded_.size() >= kMostModules) loaded_.pop_back();
      return loaded_.emplace_front(source, std::make_shared<jit::Module>(ahead->second)).second;
    }
    if (!image_.valid()) {
      compiling_ = source;
      image_ = std::async(std::launch::async,
                          [this] { return compile_kernels(compiler_, compiling_, architecture_); });
    }
    if (image_.wait_for(std::chrono::duration<double>(seconds - watch.seconds())) !=
        std::future_status::ready)
      return nullptr;
    loaded_.emplace_front(compiling_, std::make_shared<jit::Module>(image_.get()));
    if (loaded_.size() > kMostModules) loaded_.pop_back();
  }
}

void KernelStore::compile_ahead(const std::string& source) {
  std::unique_lock lock(ahead_mutex_);
  const auto [entry, is_new] = images_ahead_.try_emplace(source);
  lock.unlock();
  if (is_new) entry->second = compile_kernels(compiler_, source, architecture_);
}

std::shared_ptr<const jit::Module> KernelStore::wait_for(const std::string& source) {
  while (true) {
    if (auto module = find(source, 1)) return module;
  }
}

}  // namespace fw::render
