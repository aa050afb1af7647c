#pragma once

#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "jit/compiler.h"
#include "jit/handles.h"

namespace fw::render {

// Compiles in the background, one source at a time, and keeps the latest few modules loaded.
class KernelStore {
 public:
  KernelStore(const jit::Compiler& compiler, int architecture)
      : compiler_(compiler), architecture_(architecture) {}

  // Null if it is not ready within `seconds`. Sources asked for while another compiles are
  // not queued, so typing leaves no backlog. Throws jit::CudaError.
  std::shared_ptr<const jit::Module> find(const std::string& source, double seconds);
  std::shared_ptr<const jit::Module> wait_for(const std::string& source);
  // Compiles on the calling thread and keeps the result. Many threads may call it at once, but nothing else
  // meanwhile.
  void compile_ahead(const std::string& source);

 private:
  static constexpr std::size_t kMostModules = 16;

  const jit::Compiler& compiler_;
  int architecture_;
  std::list<std::pair<std::string, std::shared_ptr<const jit::Module>>> loaded_;  // latest first
  std::mutex ahead_mutex_;
  std::map<std::string, std::string> images_ahead_;  // empty until compiled
  std::string compiling_;
  std::future<std::string> image_;
};

}  // namespace fw::render
