#include "platform/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <stdexcept>
#include <system_error>

namespace fw::platform {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path) {
  throw std::runtime_error(
      fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno)));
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
  temporary_ = destination_.parent_path() / fmt::format(".flamewright-{:08x}.part", std::random_device()());
  file_.reset(std::fopen(temporary_.c_str(), "wbx"));
  if (!file_) fail();
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), missing);
}

AtomicFile::~AtomicFile() {
  file_.reset();
  std::error_code already_renamed;
  fs::remove(temporary_, already_renamed);
}

void AtomicFile::fail() const { fail_to("write", destination_); }

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void AtomicFile::commit() {
  if (std::fflush(file_.get()) != 0) fail();
  if (temporary_.empty()) return;
  if (fsync(fileno(file_.get())) != 0 || std::fclose(file_.release()) != 0 ||
      std::rename(temporary_.c_str(), destination_.c_str()) != 0) {
    fail();
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void check_writable(const fs::path& path) {
  // Opening and closing a pipe would end its reader.
  std::error_code missing;
  if (!fs::is_fifo(path, missing)) const AtomicFile trial(path);
}

}  // namespace fw::platform
