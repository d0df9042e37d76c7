// A word is `gap << 16 | length << 8 | state`. One of length 0 is a jump instead: with state 0 it
// goes down `gap` rows and along by the next word; otherwise a whole run follows in eight words.

#include "pattern/run_list.h"

#include <algorithm>
#include <cstring>

namespace petri {
namespace {

constexpr std::int64_t longestGap = 0xffff;
constexpr std::int64_t longestRun = 0xff;

constexpr std::uint32_t word(std::int64_t gap, std::int64_t length, State state) {
  return static_cast<std::uint32_t>(gap << 16 | length << 8 | state);
}

} // namespace

inline void RunList::pack(const Run& run) {
  const std::int64_t gap = run.first.x - cursor_.x;
  if (run.first.y != cursor_.y || run.first.z != cursor_.z || gap > longestGap ||
      run.length > longestRun || words_.empty()) {
    packRare(run);
  } else {
    words_.push_back(word(gap, run.length, run.state));
    shortCells_ += run.length;
  }
  cursor_.x = run.first.x + run.length;
  most_.x = std::max(most_.x, cursor_.x - 1);
}

void RunList::packRare(const Run& run) {
  const Point jump = run.first - cursor_;
  if (!words_.empty() && jump.z == 0 && jump.y <= longestGap && run.length <= longestRun &&
      jump.x == static_cast<std::int32_t>(jump.x)) {
    words_.insert(words_.end(), {word(jump.y, 0, 0), static_cast<std::uint32_t>(jump.x),
                                 word(0, run.length, run.state)});
    shortCells_ += run.length;
  } else {
    const std::array whole{run.first.x, run.first.y, run.first.z, run.length};
    words_.push_back(word(0, 0, run.state));
    words_.resize(words_.size() + 8);
    std::memcpy(&words_[words_.size() - 8], whole.data(), sizeof whole);
    longCells_ += run.length;
  }
  cursor_ = run.first;
  for (int axis = 0; axis < 3; ++axis) {
    least_[axis] = std::min(least_[axis], run.first[axis]);
    most_[axis] = std::max(most_[axis], run.first[axis]);
  }
}

inline void RunList::add(const Run& run) {
  if (last_.length == 0) {
    least_ = most_ = run.first;
  } else if (run.first == endOf(last_) && run.state == last_.state) {
    last_.length += run.length;
    return;
  } else {
    pack(last_);
  }
  last_ = run;
}

void RunList::append(const Run& run) { add(run); }

void RunList::append(std::span<const Run> runs) {
  for (const Run& run : runs) {
    add(run);
  }
}

BigInt RunList::population() const { return longCells_ + shortCells_ + last_.length; }

std::optional<Bounds> RunList::bounds() const {
  if (last_.length == 0) {
    return std::nullopt;
  }
  Box box;
  const Point lastCell = endOf(last_) - Point{1};
  for (int axis = 0; axis < 3; ++axis) {
    box.first[axis] = std::min(least_[axis], last_.first[axis]);
    box.size[axis] = std::max(most_[axis], lastCell[axis]) - box.first[axis] + 1;
  }
  return Bounds::of(box);
}

void RunList::visitRuns(const RunVisitor& visit) const {
  RunBatcher batcher(visit);
  Point at;
  const std::uint32_t* end = words_.data() + words_.size();
  for (const std::uint32_t* next = words_.data(); next < end;) {
    const std::int64_t gap = *next >> 16;
    std::int64_t length = *next >> 8 & 0xff;
    const auto state = static_cast<State>(*next++);
    if (length > 0) {
      at.x += gap;
    } else if (state == 0) {
      at = at + Point{static_cast<std::int32_t>(*next++), gap};
      continue;
    } else {
      std::array<std::int64_t, 4> whole{};
      std::memcpy(whole.data(), next, sizeof whole);
      next += 8;
      at = {whole[0], whole[1], whole[2]};
      length = whole[3];
    }
    batcher.add({at, length, state});
    at.x += length;
  }
  if (last_.length > 0) {
    batcher.add(last_);
  }
  batcher.flush();
}

std::optional<Run> clip(const Run& run, const Box& box) {
  const Point first{std::max(run.first.x, box.first.x), run.first.y, run.first.z};
  const std::int64_t end = std::min(run.first.x + run.length, box.first.x + box.size.x);
  if (first.x >= end || !box.contains(first)) {
    return std::nullopt;
  }
  return Run{first, end - first.x, run.state};
}

} // namespace petri
