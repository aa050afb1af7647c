#pragma once

#include <cstddef>
#include <string>

#include "jit/driver.h"

namespace fw::jit {

inline constexpr int kOldestArchitecture = 75;  // Turing

struct DeviceLimits {
  int architecture = 0;  // 90 for compute capability 9.0
  int multiprocessors = 0;
  int shared_bytes_per_block = 0;
  std::size_t memory_bytes = 0;
};

// The one GPU that this process uses. Its context lasts as long as the process.
class Device {
 public:
  // Counts from 0 among those that CUDA_VISIBLE_DEVICES allows. Call it before anything uses the GPU.
  static void choose(int number);
  // Makes the device current on the calling thread. Throws CudaError saying why there is none.
  static const Device& use();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const DeviceLimits& limits() const { return limits_; }
  [[nodiscard]] int driver_version() const { return driver_version_; }  // 13000 for CUDA 13.0
  [[nodiscard]] static std::size_t free_bytes();

 private:
  Device();

  CUctx_st* context_ = nullptr;
  std::string name_;
  DeviceLimits limits_;
  int driver_version_ = 0;
};

}  // namespace fw::jit
