#include "session/performer.h"

#include <cmath>
#include <utility>

#include "session/viewer.h"
#include "universe/parts.h"
#include "view/image.h"

namespace petri::session {
namespace {

/// A label is shown from this many times below its zoom to as many above.
constexpr double labelZoomRange = 4;
/// LifeViewer's, for a script that gives a step and no rate.
constexpr double defaultRate = 60;

} // namespace

std::optional<Performer> Performer::of(const Universe& universe) {
  std::optional<Script> script = universe.grid().dimensions() == 2
                                     ? Script::among(UniverseParts::comments(universe))
                                     : std::nullopt;
  if (!script) {
    return std::nullopt;
  }
  const Box cells = nearBounds(universe).value_or(Box{});
  const auto middle = [&](int axis) {
    // A camera that tracks has come this far since generation 0.
    return static_cast<double>(cells.first[axis]) + static_cast<double>(cells.size[axis]) / 2 -
           script->track[axis] * std::min<BigInt>(universe.generation(), maxCoordinate).toDouble();
  };
  const std::array start{middle(0), middle(1)};
  Performer performer(std::move(*script), start);
  performer.update(universe.generation(), 0);
  return performer;
}

Performer::Performer(Script script, std::array<double, 2> middle)
    : script_(std::move(script)), middle_(middle) {
  std::vector<Script::Waypoint>& all = script_.waypoints;
  all[0].generation = 0;
  for (std::size_t index = 1; index < all.size(); ++index) {
    const auto inherit = [&](auto member) {
      all[index].*member = all[index].*member ? all[index].*member : all[index - 1].*member;
    };
    using Waypoint = Script::Waypoint;
    inherit(&Waypoint::generation);
    inherit(&Waypoint::x);
    inherit(&Waypoint::y);
    inherit(&Waypoint::zoom);
    inherit(&Waypoint::rate);
    inherit(&Waypoint::step);
    inherit(&Waypoint::caption);
  }
}

void Performer::update(const BigInt& generation, double seconds) {
  const std::int64_t now = *std::clamp<BigInt>(generation, 0, maxCoordinate).toInt64();
  if (now < std::exchange(generation_, now)) {
    next_ = 1;
    paused_ = 0;
  }
  paused_ = isPausing() ? paused_ + seconds : 0;
  for (; next_ < script_.waypoints.size(); ++next_) {
    const Script::Waypoint& waypoint = script_.waypoints[next_];
    if (now < waypoint.generation || (now == waypoint.generation && paused_ < waypoint.pause)) {
      break;
    }
    paused_ = std::max(paused_ - waypoint.pause, 0.0);
  }
}

bool Performer::isPausing() const {
  return next_ < script_.waypoints.size() && ahead().generation == generation_;
}

std::int64_t Performer::allowance() const {
  std::int64_t until = next_ < script_.waypoints.size() ? *ahead().generation : 2 * maxCoordinate;
  for (const std::optional<std::int64_t>& mark : {script_.stop, script_.loop}) {
    until = mark > generation_ ? std::min(until, *mark) : until;
  }
  return until - generation_;
}

std::optional<Speed> Performer::speed() const {
  if (!ahead().rate && !ahead().step) {
    return std::nullopt;
  }
  return Speed{ahead().rate.value_or(defaultRate), ahead().step.value_or(1)};
}

std::optional<Performer::Cue> Performer::cue() const {
  const Script::Waypoint& from = script_.waypoints[next_ - 1];
  const Script::Waypoint& to = ahead();
  if (!to.x && !to.y && !to.zoom && script_.track == std::array<double, 2>{}) {
    return std::nullopt;
  }
  double share = to.pause > 0 ? paused_ / to.pause : 1;
  if (to.generation > from.generation) {
    share = static_cast<double>(generation_ - *from.generation) /
            static_cast<double>(*to.generation - *from.generation);
  }
  // Smoothstep, so that the camera starts and stops gently.
  share = share * share * (3 - 2 * share);
  const auto along = [&](std::optional<double> start, std::optional<double> end, int axis) {
    return std::lerp(start.value_or(middle_[axis]), end.value_or(middle_[axis]), share) +
           script_.track[axis] * static_cast<double>(generation_);
  };
  Cue cue{along(from.x, to.x, 0), along(from.y, to.y, 1), to.zoom};
  if (from.zoom) {
    cue.zoom = *from.zoom * std::pow(*to.zoom / *from.zoom, share);
  }
  return cue;
}

std::vector<Label> Performer::labels(double zoom) const {
  std::vector<Label> shown;
  for (const Script::Label& label : script_.labels) {
    const double scale = zoom / label.zoom;
    if (label.first <= generation_ && generation_ <= label.last && scale <= labelZoomRange &&
        scale * labelZoomRange >= 1) {
      const auto age = static_cast<double>(generation_ - label.first);
      shown.push_back({label.x + 0.5 + label.drift[0] * age, label.y + 0.5 + label.drift[1] * age,
                       label.size * scale, label.alpha,
                       label.colour ? std::optional(hexOf(*label.colour)) : std::nullopt,
                       label.text});
    }
  }
  return shown;
}

} // namespace petri::session
