#include "render/still.h"

#include "platform/stopwatch.h"

namespace fw::render {

std::optional<Still> render_still(Backend& backend, const flame::Flame& flame, const StillOptions& options) {
  constexpr double kSecondsBetweenReports = 0.25;
  const auto carry_on = [&](double fraction) {
    return !options.on_progress || options.on_progress(fraction);
  };
  Still still;
  const platform::Stopwatch compiling;
  const auto scene = std::make_shared<const Scene>(make_scene(flame));
  while (!backend.prepare(*scene, iterations_for(flame), kSecondsBetweenReports)) {
    if (!carry_on(0)) return std::nullopt;
  }
  still.compile_seconds = compiling.seconds();

  backend.start(scene, options.seed, iterations_for(flame));
  const platform::Stopwatch iterating;
  while (!backend.progress().finished()) {
    backend.advance(kSecondsBetweenReports);
    if (!carry_on(backend.progress().fraction_done())) return std::nullopt;
  }
  still.iterate_seconds = iterating.seconds();
  still.iterations = backend.progress().iterations();
  if (still.iterations == 0) throw std::runtime_error(kEveryPointDiverged);
  still.picture = backend
                      .develop(plan_development(*scene, flame.look, static_cast<double>(still.iterations),
                                                options.transparent))
                      .on_host();
  return still;
}

}  // namespace fw::render
