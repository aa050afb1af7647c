// What differs between operating systems, apart from files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace fw::platform {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

// Empty values count as unset.
std::optional<std::string> environment(const char* name);

// Only while no other thread runs.
void set_environment(const char* name, const std::string& value);

// Where the running program's file is. Empty if the system does not say.
std::filesystem::path program_folder();

enum class UserFolder { Cache, Settings, Data, State };
// Our own part of it, which may not exist yet. Empty if the user has no home.
std::filesystem::path user_folder(UserFolder which);

// The processors that this process may run on.
int usable_cores();

// The machine's, or less if this process is held to less.
std::size_t usable_memory_bytes();

bool stderr_is_terminal();

// After the first call, Ctrl+C or a request to terminate only makes this true. A second one ends the process.
bool was_interrupted();

// Lets the window's thread go before this one, and on Linux before any that it starts.
void run_in_background();

// While it lives, this thread treats the tiniest floats as zero, as the GPU does. Points that close in
// on the origin would otherwise be a hundred times slower on Intel processors.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  unsigned saved_ = 0;
};

// A shared library, which stays loaded until the process ends.
class SharedLibrary {
 public:
  static std::optional<SharedLibrary> open(const std::filesystem::path& name);

  // Throws if the library lacks the function.
  template <class Function>
  void bind(Function*& function, const char* name) const {
    function = reinterpret_cast<Function*>(symbol(name));
  }

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}
  void* symbol(const char* name) const;
  void* find(const char* name) const;  // null if it is missing

  void* handle_;
};

// Zeroed, page-aligned memory, on huge pages where the system has them. Throws std::bad_alloc.
struct PageRelease {
  std::size_t bytes = 0;
  void operator()(void* pages) const;
};
void* allocate_pages(std::size_t bytes);

template <class T>
class LargeArray {
 public:
  LargeArray() = default;
  explicit LargeArray(std::size_t size)
      : items_(static_cast<T*>(allocate_pages(size * sizeof(T))), PageRelease{size * sizeof(T)}) {}

  // Makes room for `count` items. The contents are lost if it has to grow.
  void reserve(std::size_t count) {
    if (count <= size()) return;
    items_.reset();
    *this = LargeArray(count);
  }

  [[nodiscard]] T* data() const { return items_.get(); }
  [[nodiscard]] std::size_t size() const { return items_ ? items_.get_deleter().bytes / sizeof(T) : 0; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::unique_ptr<T, PageRelease> items_;
};

}  // namespace fw::platform
