#include <algorithm>
#include <bit>
#include <utility>

#include "base/stopwatch.h"
#include "session/session.h"

namespace petri::session {
namespace {

/// A pass over a bounded grid cannot be put aside, so on a large one it is kept short.
BigInt maxAtOnce(const Grid& grid, const BigInt& left) {
  const auto [x, y, z] = grid.size();
  const std::uint64_t work = x * y * z * (grid.dimensions() == 3 ? 8 : 1);
  if (work <= 1 << 23) {
    return left;
  }
  return std::min<BigInt>(left, std::bit_floor(std::max<std::uint64_t>((1 << 30) / work, 1)));
}

} // namespace

BigInt parseGeneration(const std::string& text) {
  const std::optional<BigInt> generation = BigInt::parse(text);
  if (!generation || *generation < 0 || generation->bitWidth() > 4000) {
    throw Error(Subject::Generations,
                "a generation is a whole number up to 2^4000, such as 5206, 1e12 or 2^64");
  }
  return *generation;
}

Snapshot Session::snapshot() {
  try {
    snapshot_ = snapshot_ ? snapshot_ : std::make_shared<Pattern>(universe_.snapshot());
  } catch (const Error&) {
    setting_.warnings = {"the pattern has become too large for undo"};
  }
  return snapshot_;
}

void Session::change(const std::function<void()>& action) {
  const Moment before{starts_ > 0 ? snapshot() : nullptr, setting_};
  action();
  history_.record(before);
  noteChange();
}

void Session::noteChange() {
  snapshot_ = nullptr;
  setting_.isUnmarked = true;
}

Universe& Session::untracked() {
  noteChange();
  viewer_.forget();
  return universe_;
}

void Session::restore(const Moment& moment) {
  universe_.setUp({*moment.snapshot});
  setting_ = moment.setting;
  snapshot_ = moment.snapshot;
  viewer_.forget();
  halt();
}

void Session::undo() {
  if (history_.canUndo()) {
    restore(history_.undo({snapshot(), setting_}));
  }
}

void Session::redo() {
  if (history_.canRedo()) {
    restore(history_.redo({snapshot(), setting_}));
  }
}

void Session::mark(bool isWaypoint) {
  const Stopwatch watch;
  if (const Snapshot now = snapshot()) {
    setting_.timeline.mark(now, isWaypoint);
  }
  setting_.isUnmarked = false;
  untilWaypoint_ = std::max(0.25, 30 * watch.seconds());
}

void Session::aimAt(const BigInt& generation) {
  const BigInt now = universe_.generation();
  stopover_.reset();
  isSeeking_ = generation < now;
  if (generation < now) {
    Setting earlier = setting_;
    const Snapshot from = earlier.timeline.returnTo(generation);
    if (!from) {
      throw Error(Subject::Generations, "the past is known only from generation " +
                                            setting_.timeline.start().value_or(now).toString());
    }
    earlier.isUnmarked = false;
    change([&] { restore({from, earlier}); });
    snapshot_ = from;
    setting_.isUnmarked = false;
    isInRun_ = true;
    // One step back is often followed by more.
    constexpr int near = 64;
    if (generation - from->generation > 2 * near) {
      stopover_ = generation - near;
    }
  }
  goal_ = generation;
}

void Session::rewind() { aimAt(setting_.timeline.start().value_or(universe_.generation())); }

std::int64_t Session::generationsToTrace(const BigInt& left) const {
  const std::optional<std::int64_t> cost = viewer_.costOfTrace();
  if (!cost) {
    return 0;
  }
  // Single steps would make HashLife forget the longer ones that it has learnt.
  const bool isCheap = *cost <= 1 << 18 && !universe_.memoises();
  return left <= 4 || isCheap || isSeeking_ ? Picture::memory : 0;
}

bool Session::work(double seconds, bool watched) {
  const Stopwatch watch;
  if (goal_ > universe_.generation()) {
    if (!std::exchange(isInRun_, true)) {
      history_.record({snapshot(), setting_});
    }
    if (setting_.isUnmarked || untilWaypoint_ <= 0) {
      mark(!setting_.isUnmarked);
    }
  }
  const std::int64_t traced =
      watched && goal_ ? generationsToTrace(*goal_ - universe_.generation()) : 0;
  for (double spent = 0; goal_ > universe_.generation() && spent < seconds;
       spent = watch.seconds()) {
    const BigInt left = stopover_.value_or(*goal_ - traced) - universe_.generation();
    snapshot_ = nullptr;
    if (left <= 0) {
      viewer_.catchUp(universe_);
      if (universe_.advance(1, {.seconds = seconds}) > 0) {
        viewer_.trace(universe_);
      }
    } else {
      viewer_.noteEdit(); // In case it fails after some generations.
      if (universe_.advance(maxAtOnce(universe_.grid(), left), {.seconds = seconds - spent}) > 0) {
        viewer_.noteLeap();
      }
    }
    if (stopover_ == universe_.generation()) {
      stopover_.reset();
      mark(true);
    }
  }
  untilWaypoint_ -= watch.seconds();
  return !(goal_ > universe_.generation());
}

} // namespace petri::session
