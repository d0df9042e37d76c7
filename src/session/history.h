#pragma once

#include <deque>

#include "session/recipe.h"
#include "session/timeline.h"

namespace petri::session {

/// What a session knows of a universe besides its cells.
struct Setting {
  Origin origin;
  Recipe recipe;
  /// Whether the grid, or the lack of one, was asked for by its size.
  bool isGridChosen = false;
  /// Each start has its own, so a change of it calls for a new view.
  int startNumber = 0;
  /// The same, but also new when all the cells are deleted, or changes are dropped from the time
  /// line. What has been kept under the old number is then left alone.
  int workNumber = 0;
  std::vector<std::string> warnings;
  std::optional<Box> selection;
  Timeline timeline;
};

struct Moment {
  Snapshot snapshot;
  Setting setting;
};

/// Undo and redo. The oldest moments are forgotten when they take too much memory.
class History {
public:
  explicit History(std::uint64_t maxBytes) : maxBytes_(maxBytes) {}

  /// A moment with no snapshot cannot be returned to, and so nor can any before it.
  void record(Moment before);
  /// Takes back the last `record`, as if it had not been, and gives its moment.
  Moment retract();
  /// These give the moment to go to, in exchange for the present one.
  Moment undo(Moment now) { return exchange(past_, future_, std::move(now)); }
  Moment redo(Moment now) { return exchange(future_, past_, std::move(now)); }
  /// Those moments, for a caller that may fail to reach them.
  const Moment& previous() const { return past_.back(); }
  const Moment& next() const { return future_.back(); }
  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }

private:
  static Moment exchange(std::deque<Moment>& from, std::deque<Moment>& to, Moment now);
  std::uint64_t bytes() const;

  std::uint64_t maxBytes_;
  std::deque<Moment> past_;
  std::deque<Moment> future_;
  /// The future that the last `record` replaced.
  std::deque<Moment> lostFuture_;
};

} // namespace petri::session
