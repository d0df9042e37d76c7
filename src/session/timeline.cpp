#include "session/timeline.h"

#include <algorithm>

namespace petri::session {
namespace {

constexpr std::size_t maxMarks = 128;
constexpr std::uint64_t maxTimelineBytes = 96 << 20;

auto firstAfter(auto& marks, const BigInt& generation) {
  return std::find_if(marks.begin(), marks.end(),
                      [&](const Timeline::Mark& mark) { return mark.generation > generation; });
}

} // namespace

void Timeline::add(const Mark& mark) {
  reach(mark.generation);
  if (const Mark* last = markBefore(mark.generation); !last || last->generation < mark.generation) {
    marks_.insert(firstAfter(marks_, mark.generation), mark);
    prune(mark.generation);
  }
}

void Timeline::prune(const BigInt& newest) {
  const auto isFull = [&] {
    std::uint64_t bytes = 0;
    for (const Mark& mark : marks_) {
      bytes += mark.snapshot->cells->bytes();
    }
    return marks_.size() > maxMarks || bytes > maxTimelineBytes;
  };
  while (marks_.size() > 2 && isFull()) {
    auto before = std::adjacent_find(marks_.begin(), marks_.end(), [&](auto& one, auto& next) {
      return one.origin.edition == next.origin.edition && next.generation != newest;
    });
    // With no waypoint to spare, the oldest change goes. The start stays, since it may be a
    // drawing.
    if (before == marks_.end()) {
      before = marks_.begin();
      before->forgottenFrom = before->forgottenFrom.value_or(before[1].generation);
    } else if (!before->forgottenFrom) {
      before->forgottenFrom = before[1].forgottenFrom;
    }
    marks_.erase(before + 1);
  }
}

void Timeline::reach(const BigInt& generation, const std::optional<BigInt>& population) {
  if (marks_.empty() && generation != end_) {
    chart_ = Chart(generation);
    end_ = generation;
  }
  end_ = std::max(end_, generation);
  population ? chart_.note(generation, *population) : chart_.reach(generation);
}

void Timeline::cutAt(const BigInt& generation) {
  marks_.erase(firstAfter(marks_, generation - 1), marks_.end());
  end_ = generation;
  if (marks_.empty()) {
    chart_ = Chart(generation);
    return;
  }
  chart_.cutAt(generation);
  if (marks_.back().forgottenFrom >= generation) {
    marks_.back().forgottenFrom.reset();
  }
}

const Timeline::Mark* Timeline::markBefore(const BigInt& generation) const {
  const auto later = firstAfter(marks_, generation);
  return later == marks_.begin() ? nullptr : &later[-1];
}

BigInt Timeline::firstKnownFrom(const BigInt& generation) const {
  const Mark* last = markBefore(generation);
  if (last != nullptr && (!last->forgottenFrom || generation < *last->forgottenFrom)) {
    return generation;
  }
  const auto later = firstAfter(marks_, generation);
  return later != marks_.end() ? later->generation : std::max(end_, generation);
}

std::vector<Timeline::Mark> Timeline::changes() const {
  std::vector<Mark> firsts;
  for (const Mark& mark : marks_) {
    if (firsts.empty() || firsts.back().origin.edition != mark.origin.edition) {
      firsts.push_back(mark);
    } else if (!firsts.back().forgottenFrom) {
      firsts.back().forgottenFrom = mark.forgottenFrom;
    }
  }
  return firsts;
}

} // namespace petri::session
