#include "app/gui/file_dialog.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/gui/theme.h"
#include "app/gui/widgets.h"
#include "platform/files.h"
#include "platform/system.h"

namespace fw::gui {
namespace fs = std::filesystem;

void FileDialog::ask(FileRequest request) {
  request_ = std::move(request);
  std::error_code missing;
  if (!fs::is_directory(request_.folder, missing)) request_.folder = fs::current_path();
  to_replace_.clear();
  is_open_ = !start_native();
  enter(request_.folder);
}

bool FileDialog::start_native() {
  const std::string start = (request_.folder / request_.name).string();
  const std::string patterns = fmt::format("*{}", fmt::join(request_.extensions, " *"));
  std::vector<std::vector<std::string>> commands = {
      {"zenity", "--file-selection", "--title=" + request_.title, "--filename=" + start,
       "--file-filter=" + patterns, "--file-filter=*"},
      {"kdialog", "--title", request_.title, request_.saves ? "--getsavefilename" : "--getopenfilename",
       start, patterns}};
  if (request_.saves) commands[0].emplace_back("--save");
  if (platform::environment("XDG_CURRENT_DESKTOP") == "KDE") std::swap(commands[0], commands[1]);
  native_ = std::make_unique<Native>();
  for (const std::vector<std::string>& command : commands) {
    try {
      native_->process = std::make_unique<platform::ChildProcess>(
          command, platform::ChildProcess::Setup{{}, native_->folder / "answer"});
      return true;
    } catch (const std::system_error&) {
      continue;  // it is not installed
    }
  }
  native_.reset();
  return false;
}

void FileDialog::poll_native() {
  const std::optional<int> status = native_->process->exit_status();
  if (!status) return;
  const std::unique_ptr<Native> ended = std::move(native_);
  constexpr int kCancelled = 1;
  is_open_ = *status > kCancelled;
  std::string answer = platform::read_file(ended->folder / "answer", 1 << 20);
  if (answer.ends_with('\n')) answer.pop_back();
  // Only some versions of these ask before replacing a file, so we always do.
  if (*status == 0 && !answer.empty()) take(answer, false);
}

void FileDialog::enter(const fs::path& folder) {
  request_.folder = fs::absolute(folder).lexically_normal();
  listing_ = {"../"};
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(request_.folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    const bool suits = std::ranges::any_of(request_.extensions, [&](const std::string& wanted) {
      return matches(entry.path().extension().string(), wanted);
    });
    if (!name.starts_with('.') && (suits || entry.is_directory(unreadable)))
      listing_.push_back(name + (entry.is_directory(unreadable) ? "/" : ""));
  }
  std::ranges::sort(listing_, {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
}

void FileDialog::take(fs::path path, bool is_confirmed) {
  std::error_code missing;
  if (fs::is_directory(path, missing)) {
    if (!request_.saves || request_.folder / request_.name == path) request_.name.clear();
    return enter(path);
  }
  if (request_.saves && !path.has_extension()) path += request_.extensions.front();
  is_open_ = request_.saves && request_.warns_of_replacing && !is_confirmed && fs::exists(path, missing);
  (is_open_ ? to_replace_ : answer_) = path;
}

void FileDialog::draw_plain() {
  if (!to_replace_.empty()) {
    ImGui::Text("%s already exists.", to_replace_.c_str());
    if (accent_button("Replace")) take(std::exchange(to_replace_, {}), true);
  } else {
    ImGui::TextDisabled("%s", request_.folder.c_str());
    ImGui::BeginChild("files", {em(36), em(16)}, ImGuiChildFlags_FrameStyle);
    for (const std::string& name : std::vector(listing_)) {
      if (!list_item(name, name == request_.name, ImGuiSelectableFlags_AllowDoubleClick)) continue;
      if (!name.ends_with('/')) request_.name = name;
      if (name.ends_with('/') != ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        take(request_.folder / name, false);
    }
    ImGui::EndChild();
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(36));
    const bool entered = text_box("File name", request_.name, "A name or a whole path",
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (accent_button(request_.saves ? "Save##file" : "Open##file", {}, !request_.name.empty()) || entered)
      take(request_.folder / request_.name, false);
  }
  ImGui::SameLine();
  if (button("Cancel##file")) is_open_ = false;
}

void FileDialog::draw() {
  if (native_) poll_native();
  modal((request_.title + "###file").c_str(), is_open_, [&] { draw_plain(); });
  if (!answer_.empty()) std::exchange(request_.chosen, {})(std::exchange(answer_, {}));
}

}  // namespace fw::gui
