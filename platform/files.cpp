#include "platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace fw::platform {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path) {
  throw std::runtime_error(
      fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno)));
}

// Opens an empty file that is locked until it is closed: a new one, or one that a killed process left. Null
// with errno at EEXIST if the name is in use.
std::FILE* claim(const fs::path& path) {
  int number = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  const bool is_new = number >= 0;
  if (!is_new && errno != EEXIST) return nullptr;
  if (!is_new) number = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  // Some network file systems have no locks.
  const bool is_locked = flock(number, LOCK_EX | LOCK_NB) == 0 || (is_new && errno != EWOULDBLOCK);
  struct stat opened {};
  struct stat named {};
  if (is_locked && fstat(number, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
      opened.st_ino == named.st_ino &&
      (is_new || (opened.st_uid == geteuid() && opened.st_nlink == 1 && ftruncate(number, 0) == 0)))
    return fdopen(number, "wb");
  close(number);
  errno = EEXIST;
  return nullptr;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  if (!file) fail_to("read", path);
  std::error_code unsized;
  const std::uintmax_t size = fs::file_size(path, unsized);
  bool too_large = !unsized && size > most_bytes;
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (!too_large && std::feof(file.get()) == 0) {
    contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail_to("read", path);
    too_large = contents.size() > most_bytes;
  }
  if (too_large) {
    throw std::runtime_error(
        fmt::format("{} is larger than the limit of {} MiB", path.string(), most_bytes >> 20));
  }
  return contents;
}

AtomicFile::AtomicFile(const fs::path& destination) : destination_(destination) {
  std::error_code missing;
  const fs::file_status existing = fs::status(destination, missing);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    file_.reset(std::fopen(destination.c_str(), "wb"));
    if (!file_) fail();
    return;
  }
  if (fs::exists(existing)) {
    if (access(destination.c_str(), W_OK) != 0) fail();
    destination_ = fs::canonical(destination);  // write through a link, not over it
  }
  // The names repeat, so that what a killed process left is used up.
  for (int attempt = 0; !file_; ++attempt) {
    temporary_ = destination_.parent_path() / fmt::format(".flamewright-{:016x}-{}.part",
                                                          fs::hash_value(destination_.filename()), attempt);
    file_.reset(claim(temporary_));
    if (!file_ && (errno != EEXIST || attempt == 1000)) fail();
  }
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), missing);
}

AtomicFile::~AtomicFile() {
  std::error_code none;
  fs::remove(temporary_, none);
}

void AtomicFile::fail() const { fail_to("write", destination_); }

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

std::uint64_t AtomicFile::position() const { return ftello(file_.get()); }

void AtomicFile::seek(std::uint64_t position) {
  if (fseeko(file_.get(), static_cast<off_t>(position), SEEK_SET) != 0) fail();
}

void AtomicFile::commit() {
  if (std::fflush(file_.get()) != 0) fail();
  if (temporary_.empty()) return;
  if (fsync(fileno(file_.get())) != 0 || std::rename(temporary_.c_str(), destination_.c_str()) != 0) {
    fail();
  }
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

std::uintmax_t free_disk_bytes(const fs::path& path) {
  std::error_code unknown;
  if (fs::is_other(path, unknown)) return UINTMAX_MAX;
  return fs::space(fs::absolute(path).parent_path(), unknown).available;
}

void check_writable(const fs::path& path) {
  // Opening and closing a pipe would end its reader.
  std::error_code missing;
  if (!fs::is_fifo(path, missing)) const AtomicFile trial(path);
}

}  // namespace fw::platform
