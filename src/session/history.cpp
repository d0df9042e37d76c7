#include "session/history.h"

#include <set>
#include <utility>

namespace petri::session {
namespace {

constexpr std::size_t maxMoments = 500;

} // namespace

void History::record(Moment before) {
  lostFuture_ = std::exchange(future_, {});
  if (!before.snapshot) {
    past_.clear();
    return;
  }
  past_.push_back(std::move(before));
  while (past_.size() > 1 && (past_.size() > maxMoments || bytes() > maxBytes_)) {
    past_.pop_front();
  }
}

Moment History::retract() {
  Moment before = undo({});
  future_ = std::exchange(lostFuture_, {});
  return before;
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
    for (const Timeline::Mark& mark : moment.setting.timeline.marks()) {
      count(mark.snapshot);
    }
  }
  return total;
}

} // namespace petri::session
