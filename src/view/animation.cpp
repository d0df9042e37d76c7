// Stills and GIFs. Where the frame depends on the run, a copy runs ahead to find it, so that no
// frame need be kept.

#include <numeric>
#include <ostream>

#include "base/arithmetic.h"
#include "petri/error.h"
#include "view/camera.h"
#include "view/gif.h"
#include "view/render_job.h"

namespace petri {
namespace {

constexpr std::int64_t maxFrames = 100'000;
constexpr int defaultSteps = 100;
constexpr int longestPeriod = 2000;

/// The frame, if it does not depend on the run.
std::optional<Box> fixedFrame(const RenderJob& job) {
  const Grid& grid = job.universe.grid();
  return job.shot.view || !grid.isBounded() || grid.dimensions() == 3 ? job.shot.view : grid.box();
}

Camera cameraOn(const RenderJob& job, const std::optional<Box>& cells) {
  const Grid& grid = job.universe.grid();
  Box frame = withMargin(cells.value_or(Box{{}, {1, 1, 1}}), grid.dimensions());
  // A small thing in the depths of a large box would be lost.
  const auto isLarge = [&](int axis) { return 2 * frame.size[axis] > grid.size()[axis]; };
  if (grid.isBounded() && (!cells || isLarge(0) || isLarge(1) || isLarge(2))) {
    frame = grid.box();
  }
  return {job.universe, fixedFrame(job).value_or(frame), job.shot.look, job.shot.spin != 0};
}

std::optional<Box> cellsToFrame(const RenderJob& job, const Universe& universe) {
  const std::optional<Bounds> bounds = fixedFrame(job) ? std::nullopt : universe.bounds();
  return bounds ? std::optional(bounds->box()) : std::nullopt;
}

/// A copy of the universe that much later, with the camera's ages true.
Universe watchedFor(const RenderJob& job, Camera& camera, const BigInt& generations) {
  Universe copy = job.after(0);
  camera.begin(copy);
  camera.advance(copy, generations, job.monitor);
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
  Universe scout = UniverseParts::cloneWithinBudget(start);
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

Rendering renderPng(const RenderJob& job) {
  Camera camera = cameraOn(job, cellsToFrame(job, job.universe));
  std::optional<Universe> last;
  if (!fixedFrame(job)) {
    last = job.after(job.last());
    camera = cameraOn(job, cellsToFrame(job, *last));
  }
  job.makeRoom(camera.bytes());
  if (last && !camera.showsAges()) {
    camera.begin(*last);
  } else {
    last.reset(); // So that its memory is free for the next copy.
    last = watchedFor(job, camera, job.last());
  }
  const Image image = camera.shoot(*last);
  writePng(job.out, image);
  return {{image.width, image.height, 1}};
}

Rendering renderGif(const RenderJob& job) {
  const Shot& shot = job.shot;
  std::int64_t frames =
      job.stopsIn(shot.generations.value_or(shot.step * defaultSteps), maxFrames, "frames");
  cameraOn(job, cellsToFrame(job, job.universe));

  Universe universe = job.after(shot.from);
  const std::optional<std::int64_t> period = periodOf(universe, job.monitor);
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
  const auto check = [&](const Box& cells) { cameraOn(job, cells); };
  Camera camera =
      cameraOn(job, fixedFrame(job) ? std::nullopt : job.reach(universe, frames, check));
  // The first image is kept, and the writer has two bytes for each pixel and then their codes.
  job.makeRoom(camera.bytes() + static_cast<double>(camera.imagePixels() * (sizeof(Colour) + 3)));
  camera.begin(universe);
  if (period) {
    // An oscillator has always been one, so its first frame has the ages that its last leads to.
    camera.advance(universe, roundUp(Picture::memory, *period), job.monitor);
  } else if (shot.from > 0 && camera.showsAges()) {
    universe = watchedFor(job, camera, shot.from);
  }

  const double defaultRate = frames < 8 ? 5 : 12.5;
  GifWriter gif(job.out, camera.colours(universe.rule()), shot.fps > 0 ? shot.fps : defaultRate);
  const Image first = camera.shoot(universe);
  gif.add(first);
  for (std::int64_t frame = 1; frame < frames && job.out; ++frame) {
    camera.advance(universe, shot.step, job.monitor);
    const Image image = camera.shoot(universe, shot.spin * frame / frames);
    // What repeats only within the view, as a gun does, also loops with no seam.
    if (!isSeamless && frame == frames - 1 && image.pixels == first.pixels) {
      isSeamless = true;
      --frames;
      break;
    }
    gif.add(image);
    if (job.monitor.progress) {
      job.monitor.progress(shot.step * frame);
    }
  }
  gif.finish();
  return {{first.width, first.height, frames}, isSeamless};
}

} // namespace petri
