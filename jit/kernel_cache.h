// Compiled kernels on disk. Several processes may share a folder. The cache is only a help: a
// damaged entry is a miss, and a folder that cannot be written is ignored.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace fw::jit {

class KernelCache {
 public:
  static constexpr std::size_t kMostEntries = 500;

  // An empty path keeps nothing.
  explicit KernelCache(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}
  static KernelCache for_this_user();

  // `key` is everything that decides the result.
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view image) const;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  [[nodiscard]] std::filesystem::path path_of(std::string_view key) const;
  void drop_least_used() const;

  std::filesystem::path folder_;
};

}  // namespace fw::jit
