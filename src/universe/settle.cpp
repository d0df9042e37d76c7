// Finds the exact generation at which cells enter a cycle, and its length, while taking long steps.
//
// A repeat is sought by baby steps and giant steps. The cells' hash is kept at every stride, which
// shows any cycle sooner or later. At the limit, one stride's worth of single steps then meets a
// kept hash if the cells have repeated at all. The time between the two is a multiple of the
// period, which is found by dividing out its primes. The start is found by bisection, from
// snapshots. Every comparison but the first is of the cells themselves.

#include <deque>
#include <unordered_map>

#include "universe/world.h"

namespace petri {
namespace {

/// A multiple of the commonest periods.
constexpr std::int64_t giantStep = 96;
/// When this many are kept they are forgotten, so a period of over 10^8 may be missed.
constexpr std::size_t maxHashes = 1 << 21;

class CycleFinder {
public:
  using Restore = std::function<void(const Pattern&)>;
  struct Stopped {};

  CycleFinder(Universe& universe, const World& world, Restore restore, const Monitor& monitor)
      : universe_(universe), world_(world), restore_(std::move(restore)), monitor_(monitor),
        stride_(strideOf(universe.rule(), universe.grid())) {}

  std::optional<Settling> run(std::int64_t limit) {
    const BigInt first = universe_.generation();
    checkpoints_.push_back(checkpoint());
    const std::optional<std::int64_t> lap = findRepeat(limit);
    if (!lap) {
      return std::nullopt;
    }
    const std::int64_t period = leastPeriodIn(*lap);
    const std::int64_t start = findStart(period);
    goTo(std::min(start + period, limit));
    return start + period <= limit ? std::optional(Settling{first + start, period}) : std::nullopt;
  }

private:
  struct Checkpoint {
    std::int64_t time;
    Pattern cells;
  };

  Checkpoint checkpoint() const { return {now_, universe_.snapshot()}; }

  void returnTo(const Checkpoint& checkpoint) {
    restore_(checkpoint.cells);
    now_ = checkpoint.time;
  }

  void advance(std::int64_t generations) {
    if (universe_.advance(generations, {.stop = monitor_.stop}) < generations) {
      throw Stopped();
    }
    now_ += generations;
  }

  /// From the latest checkpoint that is not beyond it.
  void goTo(std::int64_t time) {
    returnTo(*std::find_if(checkpoints_.rbegin(), checkpoints_.rend(),
                           [&](const Checkpoint& checkpoint) { return checkpoint.time <= time; }));
    advance(time - now_);
  }

  bool isBackAfter(std::int64_t generations) {
    Claim claim(world_.budget);
    const std::function<bool()> isSame = world_.engine->remember(claim);
    advance(generations);
    return isSame();
  }

  /// The generations since the cells were last seen, if they have been.
  std::optional<std::int64_t> lapSinceSeen(std::uint64_t hash) {
    const auto seen = hashes_.find(hash);
    const std::int64_t lap = seen != hashes_.end() ? now_ - seen->second : 0;
    if (lap == 0 || lap % stride_ != 0) {
      return std::nullopt;
    }
    const Checkpoint here = checkpoint();
    if (isBackAfter(lap)) {
      onCycle_ = here.time - lap;
      return lap;
    }
    returnTo(here);
    return std::nullopt;
  }

  /// If there is none, the universe is left at the limit.
  std::optional<std::int64_t> findRepeat(std::int64_t limit) {
    while (true) {
      const std::uint64_t hash = world_.engine->fingerprint();
      if (const std::optional<std::int64_t> lap = lapSinceSeen(hash)) {
        return lap;
      }
      if (hashes_.size() == maxHashes) {
        hashes_.clear();
      }
      hashes_[hash] = now_;
      keepCheckpoint();
      if (now_ == limit) {
        break;
      }
      advance(std::min(giantStep, limit - now_));
      if (monitor_.progress) {
        monitor_.progress(now_);
      }
    }
    const Checkpoint end = checkpoint();
    for (std::int64_t step = 0; step < std::min(giantStep, limit); ++step) {
      advance(1);
      if (const std::optional<std::int64_t> lap = lapSinceSeen(world_.engine->fingerprint())) {
        return lap;
      }
    }
    returnTo(end);
    return std::nullopt;
  }

  /// The start, and the two latest of a series whose times grow by a quarter.
  void keepCheckpoint() {
    if (now_ > checkpoints_.back().time + checkpoints_.back().time / 4) {
      if (checkpoints_.size() == 3) {
        checkpoints_.erase(checkpoints_.begin() + 1);
      }
      checkpoints_.push_back(checkpoint());
    }
  }

  /// The cells are on their cycle, and stay there whatever is tried.
  std::int64_t leastPeriodIn(std::int64_t lap) {
    std::int64_t period = lap;
    std::int64_t rest = lap / stride_;
    for (std::int64_t prime = 2; rest > 1; ++prime) {
      prime = prime * prime > rest ? rest : prime;
      for (bool mayDivide = true; rest % prime == 0; rest /= prime) {
        mayDivide = mayDivide && isBackAfter(period / prime);
        period /= mayDivide ? prime : 1;
      }
    }
    return period;
  }

  /// Leaves the last checkpoint at the start or just before it.
  std::int64_t findStart(std::int64_t period) {
    for (;; checkpoints_.pop_back()) {
      if (checkpoints_.back().time < onCycle_) {
        returnTo(checkpoints_.back());
        if (!isBackAfter(period)) {
          break;
        }
        onCycle_ = checkpoints_.back().time;
      }
      if (onCycle_ == 0 && checkpoints_.size() == 1) {
        return 0;
      }
    }
    while (onCycle_ - checkpoints_.back().time > 1) {
      goTo((checkpoints_.back().time + onCycle_) / 2);
      Checkpoint middle = checkpoint();
      if (isBackAfter(period)) {
        onCycle_ = middle.time;
      } else if (checkpoints_.size() == 1) {
        checkpoints_.push_back(std::move(middle));
      } else {
        checkpoints_.back() = std::move(middle);
      }
    }
    return onCycle_;
  }

  Universe& universe_;
  const World& world_;
  Restore restore_;
  const Monitor& monitor_;
  std::int64_t stride_;
  /// Times count from the first generation.
  std::int64_t now_ = 0;
  /// The earliest that is known to be on the cycle.
  std::int64_t onCycle_ = 0;
  std::unordered_map<std::uint64_t, std::int64_t> hashes_;
  std::deque<Checkpoint> checkpoints_;
};

} // namespace

std::optional<Settling> Universe::settle(const BigInt& generations, const Monitor& monitor) {
  if (noise()) {
    throw Error(Subject::Other,
                "under noise or an update rate the cells have no cycle to settle in");
  }
  if (impl_->world.nextPaste()) {
    throw Error(Subject::Other, "the cells cannot settle while their script has more to paste");
  }
  if (generations < 0) {
    throw Error(Subject::Generations, "here the generations cannot run backwards");
  }
  const auto restore = [&](const Pattern& cells) {
    impl_->replaceCells(cells, cells.generation, {});
  };
  try {
    return CycleFinder(*this, impl_->world, restore, monitor)
        .run(*std::min<BigInt>(generations, maxCoordinate).toInt64());
  } catch (const CycleFinder::Stopped&) {
    return std::nullopt;
  }
}

} // namespace petri
