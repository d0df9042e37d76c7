#include "session/history.h"

#include <algorithm>
#include <set>

namespace petri::session {
namespace {

constexpr std::size_t maxMoments = 500;
constexpr std::size_t maxMarks = 64;
constexpr std::uint64_t maxTimelineBytes = 96 << 20;

} // namespace

void Timeline::mark(const Snapshot& snapshot, bool isWaypoint) {
  marks_.erase(marks_.upper_bound(snapshot->generation), marks_.end());
  if (!isWaypoint || !marks_.contains(snapshot->generation)) {
    marks_[snapshot->generation] = {snapshot, isWaypoint};
  }
  const auto isFull = [&] {
    std::uint64_t bytes = 0;
    for (const auto& [generation, kept] : marks_) {
      bytes += kept.snapshot->cells->bytes();
    }
    return marks_.size() > maxMarks || bytes > maxTimelineBytes;
  };
  while (marks_.size() > 2 && isFull()) {
    const auto second = std::next(marks_.begin());
    const auto last = std::prev(marks_.end());
    const auto waypoint =
        std::find_if(second, last, [](const auto& entry) { return entry.second.isWaypoint; });
    marks_.erase(waypoint != last ? waypoint : second);
  }
}

Snapshot Timeline::returnTo(const BigInt& generation) {
  const auto later = marks_.upper_bound(generation);
  if (later == marks_.begin()) {
    return nullptr;
  }
  marks_.erase(later, marks_.end());
  return marks_.rbegin()->second.snapshot;
}

std::optional<BigInt> Timeline::start() const {
  return marks_.empty() ? std::nullopt : std::optional(marks_.begin()->first);
}

void History::record(Moment before) {
  future_.clear();
  if (!before.snapshot) {
    past_.clear();
    return;
  }
  past_.push_back(std::move(before));
  while (past_.size() > 1 && (past_.size() > maxMoments || bytes() > maxBytes_)) {
    past_.pop_front();
  }
}

Moment History::exchange(std::deque<Moment>& from, std::deque<Moment>& to, Moment now) {
  Moment then = std::move(from.back());
  from.pop_back();
  if (now.snapshot) {
    to.push_back(std::move(now));
  } else {
    to.clear();
  }
  return then;
}

std::uint64_t History::bytes() const {
  std::set<const Cells*> seen;
  std::uint64_t total = 0;
  const auto count = [&](const Snapshot& snapshot) {
    total += seen.insert(snapshot->cells.get()).second ? snapshot->cells->bytes() : 0;
  };
  for (const Moment& moment : past_) {
    count(moment.snapshot);
    for (const auto& [generation, mark] : moment.setting.timeline.marks_) {
      count(mark.snapshot);
    }
  }
  return total;
}

} // namespace petri::session
