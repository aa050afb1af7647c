#include <semaphore>

#include "render/live_renderer.h"
#include "tests/support.h"

namespace fw::test {
namespace {

class Watcher {
 public:
  explicit Watcher(const render::Backend& like)
      : renderer_(like.name() == "cuda" ? render::BackendChoice::Cuda : render::BackendChoice::Cpu,
                  [this] { news_.release(); }) {}

  render::LiveStatus finish(const flame::Flame& flame) {
    const std::uint64_t generation = renderer_.submit(flame);
    while (renderer_.status().generation != generation || !renderer_.status().finished)
      REQUIRE(news_.try_acquire_for(std::chrono::seconds(60)));
    if (const auto frame = renderer_.take_frame()) picture = frame->picture.on_host();
    return renderer_.status();
  }

  render::Picture picture;

 private:
  std::counting_semaphore<> news_{0};
  render::LiveRenderer renderer_;
};

BACKEND_TEST("the live picture ends as the export's, and tone changes do not restart it") {
  Watcher live(backend);
  flame::Flame flame = sierpinski();
  const std::uint64_t starts = live.finish(flame).starts;
  flame.look.gamma = 2;
  flame.look.filter_radius = 1;
  CHECK(live.finish(flame).starts == starts);
  CHECK(difference(live.picture, picture_of(flame, backend)) < 1);
  flame.camera.rotation_degrees = 90;
  CHECK(live.finish(flame).starts > starts);
  CHECK(difference(live.picture, picture_of(flame, backend)) < 1);
}

BACKEND_TEST("an empty flame says why, and the next one is drawn") {
  Watcher live(backend);
  CHECK_MENTIONS(live.finish({}).problem, "no transforms");
  CHECK_MENTIONS(live.finish(flame_of("p / 0")).problem, "infinity or NaN");
  CHECK(live.finish(sierpinski()).problem.empty());
  CHECK(live.picture.width == 64);
}

}  // namespace
}  // namespace fw::test
