// Stills and GIFs. Where the frame depends on the run, a copy runs ahead to find it, so that no
// frame need be kept.

#include <numeric>
#include <ostream>

#include "base/arithmetic.h"
#include "petri/error.h"
#include "view/camera.h"
#include "view/gif.h"
#include "view/take.h"

namespace petri {
namespace {

constexpr std::int64_t mostFrames = 100'000;
constexpr int usualSteps = 100;
constexpr int longestPeriod = 2000;

/// The frame, if it does not depend on the run.
std::optional<Box> fixedFrame(const Take& take) {
  const Grid& grid = take.universe.grid();
  return take.shot.view || !grid.isBounded() || grid.dimensions() == 3 ? take.shot.view
                                                                       : grid.box();
}

Camera cameraOn(const Take& take, const std::optional<Box>& cells) {
  const Grid& grid = take.universe.grid();
  Box frame = withMargin(cells.value_or(Box{{}, {1, 1, 1}}), grid.dimensions());
  // A small thing in the depths of a large box would be lost.
  const auto isLarge = [&](int axis) { return 2 * frame.size[axis] > grid.size()[axis]; };
  if (grid.isBounded() && (!cells || isLarge(0) || isLarge(1) || isLarge(2))) {
    frame = grid.box();
  }
  return {take.universe, fixedFrame(take).value_or(frame), take.shot.look, take.shot.spin != 0};
}

std::optional<Box> cellsToFrame(const Take& take, const Universe& universe) {
  const std::optional<Bounds> bounds = fixedFrame(take) ? std::nullopt : universe.bounds();
  return bounds ? std::optional(bounds->box()) : std::nullopt;
}

/// A copy of the universe that much later, with the camera's ages true.
Universe watchedFor(const Take& take, Camera& camera, const BigInt& generations) {
  Universe copy = take.after(0);
  camera.begin(copy);
  camera.advance(copy, generations, take.monitor);
  return copy;
}

std::vector<Run> runsOf(const Universe& universe) {
  const Pattern pattern = universe.snapshot();
  std::vector<Run> all;
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (Run run : runs) {
      run.first = run.first + pattern.position.value_or(Point{});
      // Engines differ in where they break a run.
      if (!all.empty() && all.back().state == run.state &&
          all.back().first + Point{all.back().length} == run.first) {
        all.back().length += run.length;
      } else {
        all.push_back(run);
      }
    }
  });
  return all;
}

/// The generations after which the very same cells are back, if that takes little work to find.
std::optional<std::int64_t> periodOf(const Universe& start, const Monitor& monitor) {
  const BigInt population = start.population();
  if (population > 1 << 22) {
    return std::nullopt;
  }
  const std::optional<Bounds> bounds = start.bounds();
  const auto [x, y, z] = start.grid().size();
  const double cost = 1.0 * x * y * z / 256 + population.toDouble();
  Universe scout = start.clone();
  for (int period = 1; period <= longestPeriod && (period <= 2 || period * cost <= 1 << 24);
       ++period) {
    advanceFully(scout, 1, monitor);
    // Under B0, odd generations may be stored inverted.
    const bool isComparable = period % 2 == 0 || !start.rule().fillsEmptySpace();
    if (isComparable && scout.population() == population && scout.bounds() == bounds &&
        runsOf(scout) == runsOf(start)) {
      return period;
    }
  }
  return std::nullopt;
}

} // namespace

Rendering shootStill(const Take& take) {
  Camera camera = cameraOn(take, cellsToFrame(take, take.universe));
  std::optional<Universe> last;
  if (!fixedFrame(take)) {
    last = take.after(take.last());
    camera = cameraOn(take, cellsToFrame(take, *last));
  }
  if (last && !camera.showsAges()) {
    camera.begin(*last);
  } else {
    last = watchedFor(take, camera, take.last());
  }
  const Image image = camera.shoot(*last);
  writePng(take.out, image);
  return {{image.width, image.height, 1}};
}

Rendering shootFilm(const Take& take) {
  const Shot& shot = take.shot;
  std::int64_t frames =
      take.stopsIn(shot.generations.value_or(shot.step * usualSteps), mostFrames, "frames");
  cameraOn(take, cellsToFrame(take, take.universe));

  Universe universe = take.after(shot.from);
  const std::optional<std::int64_t> period = periodOf(universe, take.monitor);
  bool isSeamless = false;
  if (period) {
    const std::int64_t loop =
        *period / std::gcd(*period, shot.step.remainder(static_cast<int>(*period)));
    const bool isOpen = !shot.generations;
    isSeamless = isOpen || frames >= loop;
    const std::int64_t wanted =
        isOpen && shot.spin == 0 ? 1 : std::max<std::int64_t>(frames - 1, 1);
    frames = isSeamless ? roundUp(wanted, loop) : frames;
  }
  const auto check = [&](const Box& cells) { cameraOn(take, cells); };
  Camera camera =
      cameraOn(take, fixedFrame(take) ? std::nullopt : take.reach(universe, frames, check));
  camera.begin(universe);
  if (period) {
    // An oscillator has always been one, so its first frame has the ages that its last leads to.
    camera.advance(universe, roundUp(Picture::memory, *period), take.monitor);
  } else if (shot.from > 0 && camera.showsAges()) {
    universe = watchedFor(take, camera, shot.from);
  }

  const double usualRate = frames < 8 ? 5 : 12.5;
  GifWriter gif(take.out, camera.colours(universe.rule()), shot.fps > 0 ? shot.fps : usualRate);
  const Image first = camera.shoot(universe);
  gif.add(first);
  for (std::int64_t frame = 1; frame < frames && take.out; ++frame) {
    camera.advance(universe, shot.step, take.monitor);
    const Image image = camera.shoot(universe, shot.spin * frame / frames);
    // What repeats only within the view, as a gun does, also loops with no seam.
    if (!isSeamless && frame == frames - 1 && image.pixels == first.pixels) {
      isSeamless = true;
      --frames;
      break;
    }
    gif.add(image);
    if (take.monitor.progress) {
      take.monitor.progress(shot.step * frame);
    }
  }
  gif.finish();
  return {{first.width, first.height, frames}, isSeamless};
}

} // namespace petri
