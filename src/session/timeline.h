#pragma once

#include "petri/petri.h"
#include "session/chart.h"

namespace petri::session {

using Snapshot = std::shared_ptr<const Pattern>;

/// Where the cells came from. Running them does not change it.
struct Origin {
  bool isEdited() const { return lastEdit != 0; }

  std::string title;
  /// Set while the cells come from a soup that no hand has touched, and so may be made again.
  std::optional<std::uint64_t> seed;
  /// Whether the grid took its size from the window.
  bool followsScreen = false;
  /// Each change of the cells, rule or grid gets a higher number.
  int edition = 0;
  /// The edition in which a hand last changed the cells, or 0.
  int lastEdit = 0;
};

/// Snapshots along one line of events, from which any generation on it can be computed again.
class Timeline {
public:
  /// The first mark of an edition is a change. The others are waypoints, which only save time.
  struct Mark {
    BigInt generation;
    Snapshot snapshot;
    Origin origin;
    /// From here to the next mark lay changes that are forgotten.
    std::optional<BigInt> forgottenFrom;
  };

  void add(const Mark& mark);
  /// The run has got that far, with that population if it has been counted.
  void reach(const BigInt& generation, const std::optional<BigInt>& population = {});
  /// Forgets that generation and all after it.
  void cutAt(const BigInt& generation);

  /// The last mark at or before a generation, or null.
  const Mark* markBefore(const BigInt& generation) const;
  /// The first generation from that one on that can be computed.
  BigInt firstKnownFrom(const BigInt& generation) const;
  /// The marks that are no waypoints, with the first.
  std::vector<Mark> changes() const;
  const std::vector<Mark>& marks() const { return marks_; }
  const BigInt& start() const { return marks_.empty() ? end_ : marks_.front().generation; }
  /// The furthest generation reached.
  const BigInt& end() const { return end_; }
  const Chart& chart() const { return chart_; }

private:
  void prune(const BigInt& newest);

  std::vector<Mark> marks_;
  BigInt end_;
  Chart chart_;
};

} // namespace petri::session
