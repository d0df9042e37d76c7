#include "session/replay.h"

#include "base/stopwatch.h"

namespace petri::session {
namespace {

constexpr std::int64_t maxCountedGenerations = 1 << 16;
/// Loading a larger snapshot would hold up the page's requests.
constexpr std::size_t maxSnapshotBytes = 3 << 20;

} // namespace

std::optional<BigInt> Replay::nextHole(const Timeline& timeline, const BigInt& last) const {
  const auto canCount = [&](const BigInt& generation) {
    return generation <= last && timeline.markBefore(generation) != nullptr &&
           timeline.firstKnownFrom(generation) == generation;
  };
  const Chart& chart = timeline.chart();
  if (secondsLeft_ <= 0) {
    return std::nullopt;
  }
  for (std::int64_t bin = 0; bin < std::ssize(chart.bins()); ++bin) {
    if (!chart.bins()[bin].isKnown() && canCount(chart.startOf(bin))) {
      return chart.startOf(bin);
    }
  }
  const BigInt& next = chart.uncounted();
  return last - next <= maxCountedGenerations && canCount(next) ? std::optional(next)
                                                                : std::nullopt;
}

void Replay::work(Timeline& timeline, const BigInt& last, double seconds, std::uint64_t memory) {
  const Stopwatch watch;
  try {
    for (auto hole = nextHole(timeline, last); hole && watch.seconds() < seconds;
         hole = nextHole(timeline, last)) {
      const Timeline::Mark& mark = *timeline.markBefore(*hole);
      if (!universe_ || universe_->generation() > *hole ||
          universe_->generation() < mark.generation) {
        if (mark.snapshot->cells->bytes() > maxSnapshotBytes) {
          secondsLeft_ = 0;
          break;
        }
        universe_.reset();
        universe_ = Universe::from({*mark.snapshot}, {.threads = 1, .memory = memory});
      }
      universe_->advance(*hole - universe_->generation(), {.seconds = seconds});
      if (universe_->generation() == *hole) {
        timeline.reach(*hole, universe_->population());
      }
    }
  } catch (const Error&) {
    secondsLeft_ = 0; // It is out of memory, and the chart says that it is incomplete.
  }
  secondsLeft_ -= watch.seconds();
  if (!nextHole(timeline, last)) {
    universe_.reset();
  }
}

} // namespace petri::session
