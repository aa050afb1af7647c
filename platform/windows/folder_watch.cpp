#include "platform/folder_watch.h"

#include <array>

#include "platform/windows/win32.h"

namespace fw::platform {

FolderWatch::FolderWatch(const std::filesystem::path& folder, std::function<void()> changed)
    : closing_(own(CreateEventW(nullptr, TRUE, FALSE, nullptr))) {
  if (closing_.number() < 0) return;
  const HANDLE changes = FindFirstChangeNotificationW(
      folder.c_str(), FALSE, FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE);
  if (changes == INVALID_HANDLE_VALUE) return;
  thread_ = std::jthread([this, changes, changed = std::move(changed)] {
    const std::array<HANDLE, 2> sources = {handle_of(closing_), changes};
    while (WaitForMultipleObjects(sources.size(), sources.data(), FALSE, INFINITE) == WAIT_OBJECT_0 + 1 &&
           FindNextChangeNotification(changes) != 0)
      changed();
    FindCloseChangeNotification(changes);
  });
}

FolderWatch::~FolderWatch() { SetEvent(handle_of(closing_)); }

}  // namespace fw::platform
