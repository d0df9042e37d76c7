#pragma once

#include "session/pacer.h"
#include "session/script.h"

namespace petri::session {

/// A label as it is seen at one generation and zoom.
struct Label {
  /// Among the cells.
  double x = 0;
  double y = 0;
  /// In CSS pixels.
  double size = 0;
  double alpha = 1;
  std::optional<std::string> colour;
  std::string text;
};

/// Plays a script: says how far the cells may run, and where the camera then is. It has no clock,
/// and the app and an embedded view each tell it how time passes.
class Performer {
public:
  /// What the script says of the camera. The middle is among the cells.
  struct Cue {
    double x;
    double y;
    std::optional<double> zoom;
  };

  /// Nothing unless the universe is flat and has a script among its comments.
  static std::optional<Performer> of(const Universe& universe);

  const Script& script() const { return script_; }
  /// Moves on through the waypoints, given that it has played for that long since it was last told,
  /// and that the cells are now at that generation, which may be an earlier one.
  void update(const BigInt& generation, double seconds);
  /// How many generations may pass before it must be told again. During a pause there are none.
  std::int64_t allowance() const;
  bool isPausing() const;
  bool isAtStop() const { return script_.stop == generation_; }
  bool isAtLoop() const { return script_.loop && generation_ >= script_.loop && !isPausing(); }
  /// Nothing unless the script sets it.
  std::optional<Speed> speed() const;

  /// Nothing unless the script moves the camera.
  std::optional<Cue> cue() const;
  std::vector<Label> labels(double zoom) const;
  std::string caption() const { return ahead().caption.value_or(""); }

private:
  /// `middle` is where the camera looks until it is told otherwise.
  Performer(Script script, std::array<double, 2> middle);

  /// The waypoint that it is on its way to, or else the last.
  const Script::Waypoint& ahead() const {
    return script_.waypoints[std::min(next_, script_.waypoints.size() - 1)];
  }

  /// Its waypoints are filled in, so that each has a generation and all that is said before it.
  Script script_;
  std::array<double, 2> middle_;
  std::size_t next_ = 1;
  /// Of the pause in hand.
  double paused_ = 0;
  std::int64_t generation_ = 0;
};

} // namespace petri::session
