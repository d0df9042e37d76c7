#pragma once

#include "analysis/batch_scheduler.h"
#include "base/thread_pool.h"
#include "petri/experiments.h"

namespace petri {

/// What came of one run of a sweep.
struct Ending {
  std::int64_t population = 0;
  std::int64_t settledAt = 0;
  /// 0 if it did not settle.
  std::int64_t period = 0;
};

/// Reads a sweep's options, and does its runs on this process's threads.
class SweepRunner final : public Jobs {
public:
  SweepRunner(SweepOptions options, const Resources& resources);

  std::uint64_t total() const { return total_; }
  /// Lines that tell it from any other sweep.
  std::string description() const;
  SweepRow rowOf(std::uint64_t index, const Ending& ending) const;

  /// Appends what comes of the runs from `first` up to `end`, in order, as far as the first that is
  /// stopped or fails. Only the calling thread appends, and calls the monitor's `progress`.
  void run(std::uint64_t first, std::uint64_t end, std::vector<Ending>& endings,
           const Monitor& monitor);

  Packet terms() const override;
  /// From the terms after their kind.
  static std::unique_ptr<Jobs> from(Packet& terms);
  int threads() const override { return pool_.size(); }
  Packet runBatch(std::uint64_t first, std::uint64_t end) override;

private:
  void readSpaces();
  Setup setupOf(std::uint64_t index) const;
  std::optional<Ending> runOne(std::uint64_t index, const Resources& share,
                               const Monitor& monitor) const;

  SweepOptions options_;
  Resources resources_;
  ThreadPool pool_;
  /// Each rule on each grid.
  std::vector<Setup> spaces_;
  /// With none, each rule has its default.
  std::vector<double> fills_;
  std::vector<double> noises_;
  std::vector<double> updateRates_;
  std::uint64_t total_ = 0;
};

} // namespace petri
