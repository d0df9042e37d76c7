#include "analysis/growth.h"

#include <utility>

namespace petri {
namespace {

constexpr int laps = 3;
constexpr std::int64_t surroundings = 16;
/// Debris may lengthen the population's period, and a source that comes back turned or mirrored has
/// up to four times it.
constexpr std::int64_t maxTurns = 4;
constexpr std::int64_t commonMultiple = 12;
/// A cluster is cut into patches of this side, so that a wick's moving end is apart from the rest.
constexpr int patchBits = 5;
/// In the units of `SmallUniverse::step`.
constexpr std::int64_t workOfComparing = 100;

Shape within(const Shape& cells, const Box& box) {
  Shape inside;
  std::copy_if(std::lower_bound(cells.begin(), cells.end(), cellAt(box.first)),
               std::upper_bound(cells.begin(), cells.end(), cellAt(box.last(), 255)),
               std::back_inserter(inside), [&](Cell cell) { return box.contains(placeOf(cell)); });
  return inside;
}

struct Patch {
  Shape cells;
  bool isWholeCluster;
};

std::vector<Patch> patchesOf(const std::vector<Shape>& clusters) {
  std::vector<Patch> patches;
  for (const Shape& cluster : clusters) {
    const Point corner = boxOf(cluster).first;
    std::map<std::array<std::int64_t, 3>, Shape> own;
    for (const Cell cell : cluster) {
      const auto [x, y, z] = placeOf(cell) - corner;
      own[{x >> patchBits, y >> patchBits, z >> patchBits}].push_back(cell);
    }
    for (auto& [index, patch] : own) {
      patches.push_back({std::move(patch), own.size() == 1});
    }
  }
  return patches;
}

/// Tries one period after another. The run goes on from where the last left it, if it can.
class DriveFinder {
public:
  DriveFinder(const Shape& cells, Classifier& classifier, std::int64_t& workLeft,
              const std::atomic<bool>* stop)
      : classifier_(classifier), workLeft_(workLeft), stop_(stop),
        universe_(classifier.makeUniverse(1)), start_(cells, classifier),
        patches_(patchesOf(start_.leftovers)), ends_{cells} {
    universe_->add(cells, {});
    workLeft_ -= std::ssize(cells);
  }

  bool isOver() const { return workLeft_ < 0 || (stop_ != nullptr && *stop_); }

  std::optional<Drive> driveWith(std::int64_t period) {
    period_ = period;
    ends_.resize(1);
    if (!findSources()) {
      return std::nullopt;
    }
    std::optional<Gain> earlier;
    Inventory before = start_;
    for (int lap = 1; lap <= laps; ++lap) {
      Inventory next(after(lap), classifier_);
      const Gain gain(before, next, steps_[0], classifier_);
      workLeft_ -= 2 * std::ssize(after(lap));
      if (!gain.isGrowth() || (earlier && !gain.isLike(*earlier))) {
        return std::nullopt;
      }
      earlier = gain;
      before = std::move(next);
    }
    return Drive{period, steps_, *earlier, firstCollision()};
  }

private:
  /// The pattern at the end of a lap. It is empty if the search is over.
  const Shape& after(int lap) {
    while (std::ssize(ends_) <= lap) {
      const std::int64_t end = std::ssize(ends_) * period_;
      if (now_ > end) {
        universe_->clear();
        universe_->add(ends_.back(), {});
        now_ = end - period_;
      }
      for (; now_ < end && !isOver(); ++now_) {
        workLeft_ -= universe_->step();
      }
      Shape& cells = ends_.emplace_back();
      if (isOver() || !universe_->read(cells)) {
        cells.clear();
      }
      workLeft_ -= std::ssize(cells) / 4;
    }
    return ends_[lap];
  }

  Box widenedBy(const Box& box, std::int64_t margin) const {
    return common(widened(box, margin, classifier_.rule().dimensions()), shapeSpace);
  }

  /// Whether a patch and its surroundings are that much further on after each lap.
  bool carries(const Shape& patch, Point step) {
    Point offset = step;
    for (int lap = 1; lap <= laps; ++lap, offset = offset + step) {
      if (!holds(after(lap), patch, offset)) {
        return false;
      }
      workLeft_ -= workOfComparing;
      const Box window = widenedBy(boxOf(patch), surroundings);
      if (within(after(lap), {window.first + offset, window.size}) !=
          moved(within(ends_[0], window), offset)) {
        return false;
      }
    }
    return true;
  }

  std::optional<Point> stepOf(const Shape& patch) {
    for (const Point known : steps_) {
      if (carries(patch, known)) {
        return known;
      }
    }
    const Point first = placeOf(patch[0]);
    const Box lightCone = widenedBy({first, {1, 1, 1}}, period_ * classifier_.rule().range());
    for (const Cell cell : within(after(1), lightCone)) {
      if (--workLeft_ < 0) {
        break;
      }
      if (isOn(classifier_.lattice(), placeOf(cell) - first) &&
          carries(patch, placeOf(cell) - first)) {
        return placeOf(cell) - first;
      }
    }
    return std::nullopt;
  }

  /// A patch within a stream or a wick fits many steps, but the source itself fits only one. So the
  /// steps are ranked by the cells that they carry, and each mover takes the first that fits.
  bool findSources() {
    steps_.clear();
    movers_.clear();
    bool hasStillSource = false;
    std::vector<const Shape*> moving;
    for (const auto& [patch, isWholeCluster] : patches_) {
      if (carries(patch, {})) {
        hasStillSource = true;
        continue;
      }
      // Near the head of a stream, a ship is replaced by the next, but with other surroundings.
      if (isWholeCluster && holds(after(1), patch, {})) {
        continue;
      }
      const std::optional<Point> step = stepOf(patch);
      if (!step) {
        return false;
      }
      if (std::find(steps_.begin(), steps_.end(), *step) == steps_.end()) {
        steps_.push_back(*step);
      }
      moving.push_back(&patch);
    }
    std::vector<Point> untaken = std::exchange(steps_, {});
    while (!moving.empty()) {
      const auto weightOf = [&](Point step) {
        std::size_t cells = 0;
        for (const Shape* patch : moving) {
          cells += carries(*patch, step) ? patch->size() : 0;
        }
        return cells;
      };
      std::vector<std::size_t> weights(untaken.size());
      std::transform(untaken.begin(), untaken.end(), weights.begin(), weightOf);
      const auto best =
          untaken.begin() + (std::max_element(weights.begin(), weights.end()) - weights.begin());
      steps_.push_back(*best);
      untaken.erase(best);
      std::erase_if(moving, [&](const Shape* patch) {
        const bool isCarried = carries(*patch, steps_.back());
        if (isCarried) {
          movers_.push_back({boxOf(*patch), steps_.back(), period_});
        }
        return isCarried;
      });
    }
    if (hasStillSource) {
      steps_.emplace_back();
    }
    return !steps_.empty() && !isOver();
  }

  /// A ship in a stream fares as those ahead of it have. One within a gun is turned aside at last.
  bool endsBy(const Group& ship, std::int64_t time) {
    for (const Point step : steps_) {
      Point back = Point{} - step;
      for (std::int64_t when = period_;
           ship.cycle->moves() && when <= time && holds(ends_[0], ship.at(when), back);
           when += period_, back = back - step) {
        if (!holds(after(1), ship.at(when + period_), back)) {
          return true;
        }
      }
    }
    return false;
  }

  /// What is in the way is whatever lasts a lap by itself, and the sources that move.
  std::optional<std::int64_t> firstCollision() {
    std::vector<const Group*> lasting;
    std::vector<Course> courses;
    for (const Group& group : start_.groups) {
      if (holds(after(1), group.at(period_), {})) {
        lasting.push_back(&group);
        courses.push_back(group.courseAt(0));
      }
    }
    std::optional<std::int64_t> first;
    const auto timeBetween = [&](const Course& one, const Course& other) {
      return one.keepsPaceWith(other) ? 0 : one.timeTo(other, classifier_.reach()).value_or(0);
    };
    // What touches already is part of the source, which has been seen to come back.
    const auto note = [&](std::int64_t time) {
      first = time > 0 ? std::min(first.value_or(time), time) : first;
    };
    for (std::size_t i = 0; i < lasting.size(); ++i) {
      const Shape later = lasting[i]->at(period_);
      // The head of a stream flies to where no ship was before it, as its source sees things.
      const bool isHead =
          lasting[i]->cycle->moves() && std::none_of(steps_.begin(), steps_.end(), [&](Point step) {
            return holds(ends_[0], later, Point{} - step);
          });
      for (std::size_t j = 0; isHead && j < courses.size(); ++j) {
        const std::int64_t time = timeBetween(courses[i], courses[j]);
        note(time > 0 && !endsBy(*lasting[j], time) ? time : 0);
      }
      for (const Course& mover : movers_) {
        const std::int64_t time = timeBetween(mover, courses[i]);
        const bool isInTheWay = time > 0 && !endsBy(*lasting[i], time) &&
                                !holds(after(1), lasting[i]->at(0), mover.displacement);
        note(isInTheWay ? time : 0);
      }
    }
    for (const Course& one : movers_) {
      for (const Course& other : movers_) {
        note(timeBetween(one, other));
      }
    }
    return first;
  }

  Classifier& classifier_;
  std::int64_t& workLeft_;
  const std::atomic<bool>* stop_;
  std::unique_ptr<SmallUniverse> universe_;
  std::int64_t now_ = 0;
  Inventory start_;
  std::vector<Patch> patches_;
  /// These are for the period in hand.
  std::int64_t period_ = 0;
  std::deque<Shape> ends_;
  std::vector<Point> steps_;
  std::vector<Course> movers_;
};

} // namespace

std::optional<Drive> findDrive(const Shape& cells, std::int64_t lag, Classifier& classifier,
                               std::int64_t& workLeft, const std::atomic<bool>* stop) {
  DriveFinder finder(cells, classifier, workLeft, stop);
  for (std::int64_t period = classifier.stride(); period <= maxTurns * lag && !finder.isOver();
       period += classifier.stride()) {
    if (commonMultiple * lag % period == 0) {
      if (std::optional<Drive> drive = finder.driveWith(period)) {
        return drive;
      }
    }
  }
  return std::nullopt;
}

} // namespace petri
