// Stills and films.

#include "view/film.h"

#include <cmath>
#include <numeric>
#include <ostream>

#include "base/arithmetic.h"
#include "petri/edit.h"
#include "petri/error.h"
#include "rule/phases.h"
#include "universe/parts.h"
#include "view/gif.h"
#include "view/svg.h"

namespace petri {
namespace {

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

/// The generations after which the very same cells are back, if that takes little work to find.
std::optional<std::int64_t> periodOf(const Universe& start, const Monitor& monitor) {
  const BigInt population = start.population();
  if (population > 1 << 22 || start.noise() || UniverseParts::hasPastesToCome(start)) {
    return std::nullopt;
  }
  const std::optional<Bounds> bounds = start.bounds();
  const auto [x, y, z] = start.grid().size();
  const double cost = 1.0 * x * y * z / 256 + population.toDouble();
  Universe scout = UniverseParts::cloneWithinBudget(start);
  for (int period = 1; period <= longestPeriod && (period <= 2 || period * cost <= 1 << 24);
       ++period) {
    advanceFully(scout, 1, monitor);
    const bool isComparable = period % strideOf(start.rule(), start.grid()) == 0;
    if (isComparable && scout.population() == population && scout.bounds() == bounds &&
        haveSameCells(scout.snapshot(), start.snapshot())) {
      return period;
    }
  }
  return std::nullopt;
}

} // namespace

Rendering renderStill(const RenderJob& job, std::ostream& out, Medium medium) {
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
  if (medium == Medium::Svg) {
    writeSvg(out, camera.width(), camera.height(), job.shot.look, camera.draw(*last));
  } else {
    writePng(out, camera.shoot(*last));
  }
  return {{camera.width(), camera.height(), 1}};
}

Film::Film(const RenderJob& job, const Kind& kind)
    : job_(job), isTurntable_(job.shot.generations == 0 && job.shot.spin != 0 &&
                              job.universe.grid().dimensions() == 3),
      frames_(isTurntable_
                  ? kind.defaultSteps
                  : job.stopsIn(job.shot.generations.value_or(job.shot.step * kind.defaultSteps),
                                kind.maxFrames, "frames")),
      // This camera only refuses early what would be refused later.
      camera_(cameraOn(job, cellsToFrame(job, job.universe))), universe_(job.after(job.shot.from)) {
  const Shot& shot = job.shot;
  const std::optional<std::int64_t> period =
      kind.loops && !isTurntable_ ? periodOf(universe_, job.monitor) : std::nullopt;
  if (period) {
    roundToPeriods(*period);
  }
  isSeamless_ = isSeamless_ || (isTurntable_ && std::fmod(shot.spin, 360) == 0);
  const auto check = [&](const Box& cells) { cameraOn(job, cells); };
  camera_ = cameraOn(job, fixedFrame(job) ? std::nullopt
                                          : reachOf(universe_, isTurntable_ ? 1 : frames_,
                                                    shot.step, job.monitor, check));
  job.makeRoom(camera_.bytes() + static_cast<double>(camera_.imagePixels() * kind.bytesPerPixel));
  camera_.begin(universe_);
  if (period) {
    // An oscillator has always been one, so its first frame has the ages that its last leads to.
    camera_.advance(universe_, roundUp(Picture::memory, *period), job.monitor);
  } else if (shot.from > 0 && camera_.showsAges()) {
    universe_ = watchedFor(job, camera_, shot.from);
  }
}

void Film::roundToPeriods(std::int64_t period) {
  const Shot& shot = job_.shot;
  const std::int64_t loop =
      period / std::gcd(period, shot.step.remainder(static_cast<int>(period)));
  const bool isOpen = !shot.generations;
  isSeamless_ = isOpen || frames_ >= loop;
  const std::int64_t wanted = isOpen && shot.spin == 0 ? 1 : std::max<std::int64_t>(frames_ - 1, 1);
  frames_ = isSeamless_ ? roundUp(wanted, loop) : frames_;
}

bool Film::advance() {
  requireNotStopped(job_.monitor);
  if (frame_ + 1 == frames_) {
    return false;
  }
  ++frame_;
  if (!isTurntable_) {
    camera_.advance(universe_, job_.shot.step, job_.monitor);
    if (job_.monitor.progress) {
      job_.monitor.progress(job_.shot.step * frame_);
    }
  }
  return true;
}

Rendering renderGif(const RenderJob& job, std::ostream& out) {
  constexpr double maxRate = 50;
  if (job.shot.fps > maxRate) {
    throw Error(Subject::Other, "a GIF needs from 1 to 50 frames a second");
  }
  // The first image is kept, and the writer has two bytes for each pixel and then their codes.
  Film film(job, {.loops = true, .bytesPerPixel = sizeof(Colour) + 3});
  Rendering rendering{film.size(), film.isSeamless()};
  const double defaultRate = film.size().z < 8 ? 5 : 12.5;
  GifWriter gif(out, film.colours(), job.shot.fps > 0 ? job.shot.fps : defaultRate);
  const Image first = film.shoot();
  gif.add(first);
  while (out && film.advance()) {
    const Image image = film.shoot();
    // What repeats only within the view, as a gun does, also loops with no seam.
    if (!rendering.isSeamless && film.frame() + 1 == film.size().z &&
        image.pixels == first.pixels) {
      rendering.isSeamless = true;
      --rendering.size.z;
    } else {
      gif.add(image);
    }
  }
  gif.finish();
  return rendering;
}

} // namespace petri
