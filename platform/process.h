#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/descriptor.h"

namespace fw::platform {

// A running program, started without a shell. It is killed if it outlives this.
class ChildProcess {
 public:
  struct Setup {
    std::vector<std::string> variables{};  // "NAME=value", added to this process's
    std::filesystem::path output{};        // discarded if empty
    std::filesystem::path errors{};
    bool is_fed = false;  // whether its input comes from feed()
  };

  // Looks for arguments[0] on the PATH, and on Windows first beside this program. Throws
  // std::system_error if it cannot be started.
  ChildProcess(std::vector<std::string> arguments, Setup setup);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Returns false if it has stopped reading.
  bool feed(std::string_view bytes);
  // Ends its input first. The exit status, or 128 plus the signal that ended it.
  int wait() {
    input_ = Descriptor();
    return collect(true).value_or(-1);
  }
  std::optional<int> exit_status() { return collect(false); }
  // As Ctrl+C does.
  void interrupt() const;
  [[nodiscard]] int id() const { return id_; }

 private:
  std::optional<int> collect(bool waits);

  Descriptor input_;
  Descriptor process_;  // on Windows
  int id_ = 0;
  std::optional<int> status_;
};

// A new, private folder, removed with everything in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

 private:
  std::filesystem::path path_;
};

}  // namespace fw::platform
