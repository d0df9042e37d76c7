#pragma once

#include <chrono>

#include "analysis/batch_scheduler.h"
#include "analysis/soup_runner.h"
#include "base/thread_pool.h"

namespace petri {

/// Runs a census's soups on this process's threads.
class ParallelSoups final : public Jobs {
public:
  using Clock = std::chrono::steady_clock;

  ParallelSoups(const Soups& soups, int threads, const kernel::Routines& routines);

  /// The soups from `first` up to `end`. Every one that is begun is finished, so if the time runs
  /// out or it is stopped, those done are still the first so many.
  Tally run(std::uint64_t first, std::uint64_t end,
            Clock::time_point deadline = Clock::time_point::max(),
            const std::atomic<bool>* stop = nullptr);

  const SoupMaker& maker() const { return maker_; }

  Packet terms() const override;
  /// From the terms after their kind.
  static std::unique_ptr<Jobs> from(Packet& terms);
  int threads() const override { return pool_.size(); }
  Packet runBatch(std::uint64_t first, std::uint64_t end) override;
  static Tally tallyIn(Packet& batch);

private:
  struct Member {
    SoupMaker maker;
    SoupRunner runner;
  };

  SoupMaker maker_;
  const kernel::Routines& routines_;
  ThreadPool pool_;
  std::vector<std::unique_ptr<Member>> members_;
};

} // namespace petri
