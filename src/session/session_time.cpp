#include <algorithm>
#include <bit>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "session/session.h"
#include "universe/parts.h"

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

/// Drops spaces, and the commas between groups of three digits.
std::string withoutGrouping(std::string_view text) {
  std::string plain;
  for (const std::string_view group : split(trim(text), ',')) {
    plain += plain.empty() || group.size() == 3 ? "" : ",";
    plain += group;
  }
  std::erase(plain, ' ');
  return plain;
}

} // namespace

BigInt parseGeneration(const std::string& text) {
  const std::optional<BigInt> generation = BigInt::parse(withoutGrouping(text));
  if (!generation || *generation < 0 || generation->bitWidth() > 4000) {
    throw Error(Subject::Generations,
                "a generation is a whole number up to 2^4000, such as 5206, 1e12 or 2^64");
  }
  return *generation;
}

void Session::dropFutureFrom(const BigInt& generation) {
  if (lastEdition() > setting_.origin.edition) {
    setting_.workNumber = ++serial_;
    remarks_.emplace_back("your later changes were dropped, and Undo brings them back");
  }
  setting_.timeline.cutAt(generation);
  replay_ = {};
}

void Session::noteProgress() {
  Timeline& timeline = setting_.timeline;
  const Timeline::Mark* last = timeline.markBefore(universe_.generation());
  if (last != nullptr && last->origin.edition > setting_.origin.edition) {
    // It has run past a later change, and so is on another line of events.
    const auto passed = std::find_if(
        timeline.marks().begin(), timeline.marks().end(),
        [&](const Timeline::Mark& mark) { return mark.origin.edition > setting_.origin.edition; });
    dropFutureFrom(passed[-1].forgottenFrom.value_or(passed->generation));
  }
  timeline.reach(universe_.generation());
}

int Session::lastEdition() const {
  return isUnmarked() ? setting_.origin.edition : setting_.timeline.marks().back().origin.edition;
}

bool Session::isUnmarked() const {
  const std::vector<Timeline::Mark>& marks = setting_.timeline.marks();
  return marks.empty() || marks.back().origin.edition < setting_.origin.edition;
}

void Session::mark() {
  const Stopwatch watch;
  if (const Snapshot now = snapshot()) {
    setting_.timeline.add({now->generation, now, setting_.origin});
  } else if (isUnmarked()) {
    setting_.timeline = {}; // The past no longer leads here.
  }
  untilWaypoint_ = std::max(0.25, 30 * watch.seconds());
}

void Session::returnTo(const BigInt& generation) {
  const Timeline& timeline = setting_.timeline;
  const BigInt start = std::min(timeline.start(), universe_.generation());
  if (generation >= start && (isUnmarked() || universe_.generation() == timeline.end())) {
    mark();
  }
  if (timeline.markBefore(generation) == nullptr) {
    throw Error(Subject::Generations, "the past is known only from generation " + start.toString());
  }
  if (const BigInt known = timeline.firstKnownFrom(generation); known != generation) {
    throw Error(Subject::Generations,
                "the generations just before " + known.toString() + " are forgotten, to save room");
  }
  const Timeline::Mark from = *timeline.markBefore(generation);
  const Moment before{isInRun_ ? nullptr : snapshot(), setting_};
  const Rule rule = universe_.rule();
  const Grid grid = universe_.grid();
  restore({from.snapshot, setting_});
  setting_.origin = from.origin;
  if (!std::exchange(isInRun_, true)) {
    record(before);
  }
  if (rule != universe_.rule()) {
    remarks_.push_back("the rule then was " + universe_.rule().text());
  }
  if (grid != universe_.grid()) {
    remarks_.push_back("the grid then was " + universe_.grid().sizeText() +
                       (grid.size() == universe_.grid().size() ? ", with other edges" : ""));
  }
}

void Session::undoGenerations(const BigInt& generation) {
  if (setting_.timeline.start() < universe_.generation() && !setting_.timeline.marks().empty()) {
    returnTo(BigInt(setting_.timeline.start()));
  }
  const Moment before{isInRun_ ? nullptr : snapshot(), setting_};
  universe_.advance(generation - universe_.generation(), monitor());
  snapshot_ = nullptr;
  viewer_.noteLeap();
  dropFutureFrom(setting_.timeline.start());
  setting_.timeline = {};
  if (!std::exchange(isInRun_, true)) {
    record(before);
  }
}

void Session::aimAt(const BigInt& generation) {
  const bool isBeforeAll =
      generation < universe_.generation() &&
      (generation < setting_.timeline.start() || setting_.timeline.marks().empty());
  if (isBeforeAll && universe_.canRunBackwards()) {
    undoGenerations(generation);
  }
  const bool goesBack = generation < universe_.generation();
  if (goesBack) {
    returnTo(generation);
  }
  // One step back is often followed by more.
  constexpr int near = 64;
  const bool isFar = goesBack && generation - universe_.generation() > 2 * near;
  stopover_ = isFar ? std::optional(generation - near) : std::nullopt;
  isSeeking_ = goesBack;
  goal_ = generation;
  replay_ = {};
}

void Session::revisit(const BigInt& generation) {
  const BigInt known = setting_.timeline.firstKnownFrom(generation);
  const Timeline::Mark* from = setting_.timeline.markBefore(known);
  if (from != nullptr && from->generation > universe_.generation()) {
    returnTo(known);
  }
  aimAt(known);
  isSeeking_ = true;
}

void Session::goTo(const BigInt& generation) {
  const bool hasLaterChanges = lastEdition() > setting_.origin.edition;
  if (hasLaterChanges && generation > universe_.generation()) {
    revisit(generation);
  } else {
    aimAt(generation);
  }
}

void Session::rewind() {
  // A copy, since going back replaces the time line.
  aimAt(BigInt(std::min(setting_.timeline.start(), universe_.generation())));
}

BigInt Session::countCells() {
  const BigInt population = universe_.population();
  setting_.timeline.reach(universe_.generation(), population);
  return population;
}

BigInt Session::lastToChart() const { return setting_.timeline.end() - (isUnmarked() ? 1 : 0); }

bool Session::hasChartHoles() const {
  return replay_.nextHole(setting_.timeline, lastToChart()).has_value();
}

void Session::fillChart(double seconds) {
  replay_.work(setting_.timeline, lastToChart(), seconds, memory_ / 8);
}

std::int64_t Session::generationsToTrace(const BigInt& left) const {
  const std::optional<std::int64_t> cost = viewer_.costOfTrace();
  if (!cost) {
    return 0;
  }
  // Single steps would make HashLife forget the longer ones that it has learnt.
  const bool isCheap = *cost <= 1 << 18 && !UniverseParts::memoises(universe_);
  return left <= 4 || isCheap || isSeeking_ ? Picture::memory : 0;
}

bool Session::work(double seconds, bool watched) {
  const Stopwatch watch;
  if (goal_ > universe_.generation()) {
    if (!std::exchange(isInRun_, true)) {
      record({snapshot(), setting_});
    }
    if (isUnmarked() || untilWaypoint_ <= 0) {
      mark();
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
        noteProgress();
        countCells();
      }
    } else {
      viewer_.noteEdit(); // In case it fails after some generations.
      if (universe_.advance(maxAtOnce(universe_.grid(), left), {.seconds = seconds - spent}) > 0) {
        viewer_.noteLeap();
        noteProgress();
      }
    }
    if (stopover_ == universe_.generation()) {
      stopover_.reset();
      mark();
    }
  }
  untilWaypoint_ -= watch.seconds();
  return !(goal_ > universe_.generation());
}

} // namespace petri::session
