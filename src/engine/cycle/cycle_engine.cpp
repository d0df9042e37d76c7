// A finite grid must repeat. The cycle engine finds out when it has, and then turns any number of
// generations into a remainder.
//
// It hashes the grid at a fixed stride, and looks for a repeat by Nivasch's stack algorithm, which
// notices one within two turns of the cycle and keeps only a few hashes. Equal hashes are just a
// guess at a period. So the cells are then copied, run for that long, and compared with the copy.
//
// The stride doubles whenever hashing would take more than a small share of the time.

#include "engine/cycle/cycle_engine.h"

#include <numeric>

#include "base/stopwatch.h"

namespace petri {
namespace {

/// A multiple of the depths that passes have, and so of the common periods.
constexpr std::int64_t minStride = 384;
constexpr std::int64_t maxStride = minStride << 20;
constexpr double maxHashingShare = 0.01;

class CycleEngine final : public ForwardingEngine {
public:
  CycleEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner)
      : budget_(setup.budget), phases_(std::ssize(phasesOf(setup.rule))) {
    cells = std::move(inner);
  }

  std::string_view name() const override { return cells->name(); }

  void load(const std::shared_ptr<const Cells>& pattern, Point offset) override {
    edited().load(pattern, offset);
  }
  void write(std::span<const Run> runs, Point offset) override { edited().write(runs, offset); }
  void fill(const Box& box, const Soup& soup) override { edited().fill(box, soup); }
  std::uint64_t fingerprint() const override { return cells->fingerprint(); }
  std::function<bool()> remember(Claim& claim) const override { return cells->remember(claim); }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    if (period_ == 0 && now_ >= nextLook_) {
      look(maxGenerations);
    }
    if (period_ > 0) {
      return maxGenerations >= period_ ? maxGenerations - maxGenerations.remainder(period_)
                                       : cells->advance(maxGenerations, stop);
    }
    // A request that is too short to gain anything is not cut up.
    const bool stopsToLook = trial_ || maxGenerations > stride_;
    const Stopwatch watch;
    BigInt done = cells->advance(
        stopsToLook ? std::min<BigInt>(maxGenerations, nextLook_ - now_) : maxGenerations, stop);
    now_ += done.toInt64().value_or(0);
    secondsStepping_ += watch.seconds();
    return done;
  }

private:
  struct Sample {
    std::uint64_t hash;
    std::int64_t generation;
  };

  struct Trial {
    Trial(const Engine& engine, std::shared_ptr<MemoryBudget> budget, int guess)
        : claim(std::move(budget)), isSameAgain(engine.remember(claim)), period(guess) {}

    Claim claim;
    std::function<bool()> isSameAgain;
    int period;
  };

  Engine& edited() {
    now_ = period_ = 0;
    nextLook_ = stride_ = minStride;
    secondsStepping_ = 0;
    samples_.clear();
    trial_.reset();
    return *cells;
  }

  /// Looking is optional, so it is given up if there is no memory for it.
  void look(const BigInt& maxGenerations) {
    try {
      if (trial_) {
        period_ = trial_->isSameAgain() ? trial_->period : 0;
        trial_.reset();
      } else if (maxGenerations > stride_) {
        sample(maxGenerations);
      }
    } catch (const std::exception&) {
      trial_.reset();
    }
    nextLook_ = now_ + (trial_ ? trial_->period : stride_);
    secondsStepping_ = 0;
  }

  void sample(const BigInt& maxGenerations) {
    const Stopwatch watch;
    const std::uint64_t hash = cells->fingerprint();
    secondsToHash_ = std::min(secondsToHash_, watch.seconds());
    while (!samples_.empty() && samples_.back().hash > hash) {
      samples_.pop_back();
    }
    if (!samples_.empty() && samples_.back().hash == hash) {
      const std::int64_t guess = std::lcm(now_ - samples_.back().generation, phases_);
      samples_.pop_back();
      if (maxGenerations > guess && guess <= std::numeric_limits<int>::max()) {
        trial_.emplace(*cells, budget_, static_cast<int>(guess));
      }
    }
    for (double stepping = secondsStepping_;
         secondsToHash_ > stepping * maxHashingShare && stride_ < maxStride; stepping *= 2) {
      stride_ *= 2;
      samples_.clear();
    }
    samples_.push_back({hash, now_});
  }

  std::shared_ptr<MemoryBudget> budget_;
  std::int64_t phases_;
  /// A number of generations after which the cells are the same again, or 0 until one is known.
  int period_ = 0;
  /// These count from the last edit.
  std::int64_t now_ = 0;
  std::int64_t nextLook_ = minStride;
  std::int64_t stride_ = minStride;
  /// Their hashes rise.
  std::vector<Sample> samples_;
  std::optional<Trial> trial_;
  /// Since the last look.
  double secondsStepping_ = 0;
  /// The least so far, since any one timing may have been interrupted.
  double secondsToHash_ = std::numeric_limits<double>::infinity();
};

} // namespace

std::unique_ptr<Engine> makeCycleEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner) {
  return std::make_unique<CycleEngine>(setup, std::move(inner));
}

} // namespace petri
