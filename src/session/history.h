#pragma once

#include <deque>
#include <map>

#include "petri/petri.h"

namespace petri::session {

using Snapshot = std::shared_ptr<const Pattern>;

/// Snapshots along one line of events, from which any generation on it can be computed again.
class Timeline {
public:
  /// Forgets whatever came later. A waypoint only saves time, and so may itself be forgotten.
  void mark(const Snapshot& snapshot, bool isWaypoint);
  /// The last snapshot at or before a generation, or null. Forgets those after it.
  Snapshot returnTo(const BigInt& generation);
  std::optional<BigInt> start() const;

private:
  friend class History;

  struct Mark {
    Snapshot snapshot;
    bool isWaypoint;
  };

  std::map<BigInt, Mark> marks_;
};

/// What a session knows of a universe besides its cells.
struct Setting {
  std::string title;
  std::vector<std::string> warnings;
  std::optional<Soup> soup;
  std::optional<Box> selection;
  /// Whether the grid is as large as the window, and changes with it.
  bool followsScreen = false;
  /// Counts the starts that have been opened, so that a change of it calls for a new view.
  int startNumber = 0;
  Timeline timeline;
  /// Whether the cells have been edited since the timeline's last mark.
  bool isUnmarked = true;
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
  /// These give the moment to go to, in exchange for the present one.
  Moment undo(Moment now) { return exchange(past_, future_, std::move(now)); }
  Moment redo(Moment now) { return exchange(future_, past_, std::move(now)); }
  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }

private:
  static Moment exchange(std::deque<Moment>& from, std::deque<Moment>& to, Moment now);
  std::uint64_t bytes() const;

  std::uint64_t maxBytes_;
  std::deque<Moment> past_;
  std::deque<Moment> future_;
};

} // namespace petri::session
