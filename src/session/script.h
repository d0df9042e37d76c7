#pragma once

// What one of LifeViewer's scripts says about showing its pattern. It is only data: a list of views
// with the times at which to reach them, some labels and some colours. formats/pastes.h has the
// commands that add cells.

#include "view/camera.h"

namespace petri::session {

struct Script {
  /// What a waypoint leaves unsaid stays as it was.
  struct Waypoint {
    /// It is reached at this generation, or else after this many seconds in which none passes.
    std::optional<std::int64_t> generation;
    double pause = 0;
    /// The place in the middle, and CSS pixels to a cell.
    std::optional<double> x;
    std::optional<double> y;
    std::optional<double> zoom;
    /// Steps a second, and generations to a step.
    std::optional<double> rate;
    std::optional<std::int64_t> step;
    std::optional<std::string> caption;
  };

  struct Label {
    double x = 0;
    double y = 0;
    /// It has its size, in CSS pixels, at this zoom.
    double zoom = 1;
    double size = 18;
    double alpha = 1;
    std::optional<Colour> colour;
    /// The generations in which it is shown, and its move in each.
    std::int64_t first = 0;
    std::int64_t last = maxCoordinate;
    std::array<double, 2> drift{};
    std::string text;
  };

  /// Nothing if there is no script among them.
  static std::optional<Script> among(const std::vector<std::string>& comments);

  /// The first is how it starts.
  std::vector<Waypoint> waypoints{Waypoint()};
  std::vector<Label> labels;
  /// The camera's move in each generation.
  std::array<double, 2> track{};
  bool follows = false;
  bool starts = false;
  std::optional<bool> hasLines;
  std::optional<std::int64_t> stop;
  std::optional<std::int64_t> loop;
  /// The background, young cells, old cells and trails.
  std::optional<std::array<Colour, 4>> colours;
  StateColours stateColours;
  /// Lists the commands that are not played, if there are any.
  std::string note;
};

} // namespace petri::session
