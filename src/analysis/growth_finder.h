#pragma once

#include "analysis/growth.h"
#include "analysis/stabiliser.h"

namespace petri {

/// Watches the population of a run for the signs of a gun, a puffer or a breeder.
class GrowthFinder {
public:
  /// It may do that much work to count single generations, and as much to confirm a source.
  GrowthFinder(const Shape& start, Classifier& classifier, std::int64_t work,
               const Monitor& monitor)
      : start_(start), classifier_(classifier), monitor_(monitor), workLeftForDrives_(work),
        workLeftForCounting_(work) {}

  /// Describes the growth, if the run so far confirms it.
  void seek(const Stabiliser& run, Identity& identity);
  /// Steady growth is no answer before this generation.
  std::int64_t collision() const { return collision_; }

private:
  void countSingleGenerations(std::int64_t last);
  bool seekDrive(std::optional<std::int64_t> lag, std::span<const std::int64_t> series,
                 std::int64_t interval, const auto& source, Identity& identity);

  const Shape& start_;
  Classifier& classifier_;
  const Monitor& monitor_;
  std::int64_t workLeftForDrives_;
  std::int64_t workLeftForCounting_;
  std::unique_ptr<SmallUniverse> singleStepped_;
  std::vector<std::int64_t> populations_;
  /// Of the place where it started.
  std::vector<std::int64_t> homePopulations_;
  std::int64_t collision_ = 0;
  bool hasFittedQuadratic_ = false;
};

void forgetGrowth(Identity& identity);
/// These fit a power of time to the population.
void estimateGrowth(const Stabiliser& run, Identity& identity);
void estimateGrowthByHashLife(const Pattern& pattern, std::int64_t generations,
                              const Monitor& monitor, Identity& identity);

} // namespace petri
