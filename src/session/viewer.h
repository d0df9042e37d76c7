#pragma once

#include "petri/petri.h"

namespace petri::session {

/// The cells' bounds, cut down to what has coordinates.
std::optional<Box> nearBounds(const Universe& universe);
inline Box boundsOrOrigin(const Universe& universe) {
  return nearBounds(universe).value_or(Box{{}, {1, 1, 1}});
}

/// Keeps a picture in step with a universe, and reads it no more often than it must.
class Viewer {
public:
  /// The universe is another one now.
  void forget() { news_ = News::Replaced; }
  void noteEdit() { news_ = std::max(news_, News::Edited); }
  void noteCell(Point cell) { picture_.touch(cell); }
  /// Generations have passed unseen, and will count as one.
  void noteLeap() { news_ = std::max(news_, News::Leapt); }
  /// One generation has passed, since `catchUp`.
  void trace(const Universe& universe) { picture_.age(universe); }
  void catchUp(const Universe& universe);
  /// How many pixels tracing a generation would visit, or nothing if its ages are not shown.
  std::optional<std::int64_t> costOfTrace() const;

  const Picture& show(const Universe& universe, const Box& cells, int zoom);
  /// All of a 3D universe.
  const Picture& solid(const Universe& universe);
  /// At least one layer's cells and those either side. A small universe is kept whole, so that the
  /// other layers' ages stay true.
  const Picture& around(const Universe& universe, const Box& layer);

private:
  Box solidBox(const Universe& universe) const;

  enum class News { None, Edited, Leapt, Replaced };

  Picture picture_;
  Box cells_;
  News news_ = News::Replaced;
};

} // namespace petri::session
