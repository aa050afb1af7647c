#include "platform/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace fw::platform {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

const char* or_nowhere(const std::filesystem::path& path) {
  return path.empty() ? "/dev/null" : path.c_str();
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, Setup setup) {
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string variable = *inherited;
    const std::string prefix = variable.substr(0, variable.find('=') + 1);
    if (std::ranges::none_of(setup.variables,
                             [&](const std::string& own) { return own.starts_with(prefix); })) {
      setup.variables.push_back(variable);
    }
  }
  // Unlike a pipe, a socket can be written to with no signal if its reader has gone.
  std::array<int, 2> ends = {-1, -1};
  if (setup.is_fed && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot run " + arguments.front());
  const Descriptor theirs(ends[0]);
  input_ = Descriptor(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (setup.is_fed) posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, or_nowhere(setup.output),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, or_nowhere(setup.errors),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0666);
  const int error = posix_spawnp(&id_, arguments.front().c_str(), &actions, nullptr,
                                 pointers_to(arguments).data(), pointers_to(setup.variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + arguments.front());
}

ChildProcess::~ChildProcess() {
  if (exit_status()) return;
  kill(id_, SIGKILL);
  wait();
}

std::optional<int> ChildProcess::collect(bool waits) {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, waits ? 0 : WNOHANG) == id_)
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  return status_;
}

bool ChildProcess::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

void ChildProcess::interrupt() const { kill(id_, SIGINT); }

TemporaryFolder::TemporaryFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "flamewright-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = name;
}

}  // namespace fw::platform
