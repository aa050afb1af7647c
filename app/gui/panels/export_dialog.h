// Stays open beside the picture, so that the frame can be composed while it is.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/gui/workspace.h"
#include "editor/export_job.h"

namespace fw::gui {

class ExportDialog {
 public:
  explicit ExportDialog(render::BackendChoice backend) : backend_(backend) {}

  void draw(Workspace& workspace);
  // Empty unless a picture is being exported.
  [[nodiscard]] std::optional<double> fraction_done() const {
    return job_ ? std::optional(job_->fraction_done()) : std::nullopt;
  }

 private:
  void prepare(Workspace& workspace);
  void draw_settings(Workspace& workspace);
  void draw_start(Workspace& workspace);
  void collect(Workspace& workspace);
  [[nodiscard]] flame::Flame flame_to_export(Workspace& workspace) const;

  render::BackendChoice backend_;
  bool was_open_ = false;
  std::string path_;
  double quality_ = 0;
  int supersample_ = 1;
  bool transparent_ = false;
  std::unique_ptr<editor::ExportJob> job_;
  std::string job_path_;
};

}  // namespace fw::gui
