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
    std::filesystem::path output = "/dev/null";
    std::filesystem::path errors = "/dev/null";
    bool is_fed = false;  // whether its input comes from feed()
  };

  // Looks for arguments[0] on the PATH. Throws std::runtime_error if it cannot be started.
  ChildProcess(std::vector<std::string> arguments, Setup setup);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Returns false if it has stopped reading.
  bool feed(std::string_view bytes);
  // Ends its input first. The exit status, or 128 plus the signal that ended it.
  int wait();
  std::optional<int> exit_status();
  // As Ctrl+C does.
  void interrupt() const;
  [[nodiscard]] int id() const { return id_; }

 private:
  std::optional<int> collect(int flags);

  Descriptor input_;
  int id_ = 0;
  std::optional<int> status_;
};

// A new, private folder, removed with everything in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

 private:
  std::filesystem::path path_;
};

}  // namespace fw::platform
