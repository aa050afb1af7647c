#include "app/gui/panels/export_dialog.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/gui/report.h"
#include "app/gui/theme.h"
#include "app/gui/widgets.h"
#include "app/gui/window.h"
#include "flame/edits.h"
#include "flame/validate.h"

namespace fw::gui {
namespace {

struct SizePreset {
  const char* name;
  int width, height;
};
constexpr std::array kSizes = std::to_array<SizePreset>({{"Custom", 0, 0},
                                                         {"HD", 1280, 720},
                                                         {"Full HD", 1920, 1080},
                                                         {"QHD", 2560, 1440},
                                                         {"4K", 3840, 2160},
                                                         {"8K", 7680, 4320},
                                                         {"Square", 2048, 2048},
                                                         {"Phone", 1170, 2532},
                                                         {"A4 at 300 dpi", 3508, 2480},
                                                         {"A3 at 300 dpi", 4961, 3508},
                                                         {"A2 at 300 dpi", 7016, 4961}});

void draw_size(flame::Camera& camera) {
  std::array<const char*, kSizes.size()> names{};
  std::ranges::transform(kSizes, names.begin(), &SizePreset::name);
  const auto same = std::ranges::find_if(kSizes, [&](const SizePreset& size) {
    return size.width == camera.width && size.height == camera.height;
  });
  std::size_t preset = same == kSizes.end() ? 0 : same - kSizes.begin();
  int width = camera.width;
  int height = camera.height;
  row_label("Size");
  if (choice_box("Size", preset, names) && preset > 0)
    std::tie(width, height) = std::pair(kSizes[preset].width, kSizes[preset].height);
  whole_row("Width", width, 1, flame::kLargestSide);
  whole_row("Height", height, 1, flame::kLargestSide);
  if (width != camera.width || height != camera.height) resize(camera, width, height);
}

std::string duration_text(double seconds) {
  return seconds < 100    ? fmt::format("{:.0f} s", std::ceil(seconds))
         : seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.1f} h", seconds / 3600);
}

// Throws if the flame cannot be drawn at this size.
std::string estimate_for(const flame::Flame& flame, const render::LiveStatus& status) {
  constexpr double kPixelsFinishedPerSecond = 15e6;
  const double megabytes =
      static_cast<double>(bytes_to_render(render::make_scene(flame), status.uses_gpu)) / 1e6;
  const std::string memory =
      (megabytes < 1000 ? fmt::format("{:.0f} MB", megabytes) : fmt::format("{:.1f} GB", megabytes / 1000)) +
      (status.uses_gpu ? " of GPU memory" : " of memory");
  if (status.iterations_per_second == 0 || status.compiling) return "About " + memory;
  const double cells = 1.0 * flame.camera.width * flame.camera.height *
                       (status.uses_gpu ? 1 : flame.supersample * flame.supersample);
  return fmt::format("About {} and {}",
                     duration_text(render::iterations_for(flame) / status.iterations_per_second +
                                   cells / kPixelsFinishedPerSecond),
                     memory);
}

}  // namespace

// Files often hold a preview's quality, which would export a grainier picture than the window shows.
void ExportDialog::prepare(Workspace& workspace) {
  const flame::Flame& flame = workspace.session.flame();
  quality_ = std::max(flame.quality, 500.0);
  supersample_ = flame.supersample;
  const std::filesystem::path folder = !path_.empty() ? std::filesystem::path(path_).parent_path()
                                                      : std::filesystem::path(workspace.settings.folder);
  std::error_code missing;
  for (int number = 1; number == 1 || std::filesystem::exists(path_, missing); ++number) {
    path_ = std::filesystem::absolute(
                folder / (file_name_for(flame) + (number > 1 ? fmt::format(" {}", number) : "") + ".png"),
                missing)
                .string();
  }
}

flame::Flame ExportDialog::flame_to_export(Workspace& workspace) const {
  flame::Flame flame = workspace.session.shown();
  fold_zoom(flame.camera);
  flame.quality = quality_;
  flame.supersample = supersample_;
  return flame;
}

void ExportDialog::draw_settings(Workspace& workspace) {
  flame::Flame& flame = workspace.session.flame();
  draw_size(flame.camera);
  if (number_row("Quality", quality_, {0, 5000, 1, 1e9, "%.0f"},
                 "Iterations for each pixel; more is smoother and slower"))
    flame.quality = quality_;
  if (whole_row("Supersample", supersample_, 1, 4, "Finer edges, for more memory"))
    flame.supersample = supersample_;
  row_label("");
  checkbox("Transparent", transparent_, "Leaves the background clear");
  ImGui::SetNextItemWidth(-em(2.4F));
  text_box("Export file", path_, "Where to write the PNG", ImGuiInputTextFlags_ElideLeft);
  ImGui::SameLine();
  if (!button("...", "Choose the file", true, -FLT_MIN)) return;
  const std::filesystem::path path(path_);
  workspace.file_dialog.ask({"Export to",
                             true,
                             false,
                             {".png"},
                             path.parent_path(),
                             path.filename().string(),
                             [this](const std::filesystem::path& chosen) { path_ = chosen.string(); }});
}

void ExportDialog::draw_start(Workspace& workspace) {
  try {
    const std::string estimate = estimate_for(flame_to_export(workspace), workspace.status);
    report_text("estimate", estimate);
    hint(estimate);
  } catch (const std::runtime_error& failure) {
    return wrapped_text(kAlarm, failure.what());
  }
  std::filesystem::path path(path_);
  if (!path.has_extension()) path += ".png";
  std::error_code missing;
  if (!accent_button(std::filesystem::exists(path, missing) ? "Replace the file" : "Export", {},
                     !path_.empty(), -FLT_MIN))
    return;
  workspace.attempt("export", [&] {
    const render::BackendChoice backend = workspace.status.uses_gpu ? backend_ : render::BackendChoice::Cpu;
    job_ = std::make_unique<editor::ExportJob>(
        editor::ExportRequest{flame_to_export(workspace), path, transparent_, backend}, &Window::wake);
    job_path_ = path.string();
  });
}

void ExportDialog::collect(Workspace& workspace) {
  const std::unique_ptr<editor::ExportJob> job = std::move(job_);
  workspace.attempt("export", [&] {
    const bool is_written = job->finish();
    workspace.notice = is_written ? "Exported " + job_path_ : "The export was cancelled";
    workspace.export_is_open = workspace.export_is_open && !is_written;
  });
}

void ExportDialog::draw(Workspace& workspace) {
  if (job_ && job_->has_ended()) collect(workspace);
  if (!std::exchange(was_open_, workspace.export_is_open) && workspace.export_is_open) prepare(workspace);
  if (!workspace.export_is_open) return;
  ImGui::SetNextWindowPos({ImGui::GetMainViewport()->Size.x - em(1.5F), em(4.5F)}, ImGuiCond_Appearing,
                          {1, 0});
  ImGui::SetNextWindowSize({em(24), 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
  if (ImGui::Begin("Export picture", &workspace.export_is_open,
                   ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize)) {
    ImGui::BeginDisabled(job_ != nullptr);
    draw_settings(workspace);
    ImGui::EndDisabled();
    if (job_) {
      ImGui::ProgressBar(static_cast<float>(job_->fraction_done()));
      if (button("Cancel export", "Or close this, and go on working while it finishes", true, -FLT_MIN))
        job_->cancel();
    } else {
      draw_start(workspace);
    }
  }
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace fw::gui
