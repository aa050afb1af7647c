#include <fmt/core.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/progress_bar.h"
#include "flame/flame_file.h"
#include "flame/palette_file.h"
#include "flame/support.h"
#include "render/png.h"
#include "render/still.h"

namespace fw::cli {
namespace {

flame::Flame flame_to_render(const RenderOptions& options) {
  const flame::FlameFile file = flame::load_flames(options.file);
  try {
    flame::Flame flame = file.flame(options.index);
    options.overrides.apply_to(flame);
    const std::vector<flame::Unsupported> unsupported = find_unsupported(flame);
    if (!options.allow_partial &&
        std::ranges::count(unsupported, true, &flame::Unsupported::changes_picture) > 0) {
      throw std::runtime_error(
          fmt::format("not supported: {}. Add --allow-partial to draw the rest", list_of(unsupported)));
    }
    render::make_scene(flame);  // so that a flame's faults are reported before anything else is said
    if (!unsupported.empty()) fmt::print(stderr, "Drawing without: {}\n", list_of(unsupported));
    return flame;
  } catch (const std::runtime_error& failure) {
    throw std::runtime_error(fmt::format("{}: {}", options.file, failure.what()));
  }
}

std::optional<render::Still> render_with_progress(render::Backend& backend, const flame::Flame& flame,
                                                  const RenderOptions& options) {
  ProgressBar bar;
  return render_still(backend, flame, {options.seed, options.transparent, [&](double fraction) {
                                         bar.show(fraction);
                                         return true;
                                       }});
}

}  // namespace

void Overrides::apply_to(flame::Flame& flame) const {
  if (size) resize(flame.camera, (*size)[0], (*size)[1]);
  if (!palette_file.empty()) {
    const std::vector<flame::NamedPalette> palettes = flame::load_palettes(palette_file);
    if (palette_index >= palettes.size())
      throw std::runtime_error(fmt::format("{} has palettes 0 to {}", palette_file, palettes.size() - 1));
    flame.palette = palettes[palette_index].palette;
    std::erase_if(flame.extras.attributes,
                  [](const auto& attribute) { return attribute.first == "palette"; });
  }
  flame.quality = quality.value_or(flame.quality);
  flame.supersample = supersample.value_or(flame.supersample);
}

int render(const RenderOptions& options) {
  const platform::Stopwatch watch;
  const flame::Flame flame = flame_to_render(options);
  render::check_png_destination(options.output);
  const auto [backend, why_not_cuda] = render::open_backend(options.backend.choice, options.backend.threads);
  if (!why_not_cuda.empty())
    fmt::print(stderr, "Using the CPU: {}. See 'flamewright doctor'.\n", why_not_cuda);
  const std::optional<render::Still> still = render_with_progress(*backend, flame, options);
  if (!still) return 1;
  write_png(options.output, still->picture, options.transparent);
  if (options.stats) {
    fmt::print(
        R"({{"backend":"{}","iterations":{},"compile_seconds":{:.6f},"iterate_seconds":{:.6f},"total_seconds":{:.6f}}})"
        "\n",
        backend->name(), still->iterations, still->compile_seconds, still->iterate_seconds, watch.seconds());
  }
  return 0;
}

}  // namespace fw::cli
