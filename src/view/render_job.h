#pragma once

#include "petri/render.h"
#include "universe/parts.h"

namespace petri {

/// One call of `render`, with its shot checked.
struct RenderJob {
  const Universe& universe;
  const Shot& shot;
  const Monitor& monitor;
  /// The pictures' part of the universe's memory. Its copies have their own parts.
  mutable Claim claim{UniverseParts::budget(universe)};

  /// Throws unless there is room for pictures that take that much.
  void makeRoom(double bytes) const;
  /// A copy of the universe, that much later.
  Universe after(const BigInt& generations) const;
  /// The generation that a still or a 3D model shows.
  BigInt last() const { return shot.from + shot.generations.value_or(0); }
  /// How many frames or layers cover those generations, with both ends. Throws beyond `max`.
  std::int64_t stopsIn(const BigInt& generations, std::int64_t max, const char* what) const;
};

/// The least box that holds the cells at so many stops from `start`. `check` sees it grow, so that
/// it can refuse early.
std::optional<Box> reachOf(const Universe& start, std::int64_t stops, const BigInt& step,
                           const Monitor& monitor, const std::function<void(const Box&)>& check);

/// Throws unless every part of the shot is within its range.
void requireValid(const Shot& shot, int dimensions);

/// A PNG or an SVG.
Rendering renderStill(const RenderJob& job, std::ostream& out, Medium medium);
Rendering renderSheet(const RenderJob& job, std::ostream& out, Medium medium);
Rendering renderGif(const RenderJob& job, std::ostream& out);
Rendering renderVideo(const RenderJob& job, std::ostream& out, Medium medium);
Rendering buildModel(const RenderJob& job, std::ostream& out, Medium medium);

} // namespace petri
