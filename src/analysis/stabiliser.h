#pragma once

#include <atomic>

#include "analysis/separator.h"

namespace petri {

struct Budget {
  std::int64_t generations;
  std::int64_t population;
  /// In the units of `SmallUniverse::step`.
  std::int64_t work;
  /// Among more cells than this, watching a lifted ship is taken to cost more than stepping it.
  std::int64_t populationForLifting = population;
};

enum class Outcome { Settled, Grows, Explodes, Unsettled };

/// Runs a pattern until all that is left is groups that repeat and can never meet.
///
/// A steady population is only the cue to look; the proof is the separator's. A spaceship that is
/// well clear of everything is lifted out and kept as a place and a time, and is put back if
/// anything could come near it.
class Stabiliser {
public:
  /// The population is sampled this often, which is a multiple of the commonest periods.
  static constexpr std::int64_t interval = 24;

  /// Several may share a classifier, which must not be tidied during a run.
  explicit Stabiliser(Classifier& classifier);

  /// Begins a run, and gives the empty universe to put its cells in.
  SmallUniverse& start();
  /// It may be called again with a larger budget, to go on.
  Outcome run(const Budget& budget, const std::atomic<bool>* stop = nullptr);
  /// The two parts of a run: all go on by one interval, and then each is reviewed.
  static void advance(std::span<Stabiliser* const> all);
  /// Nothing unless the run is over.
  std::optional<Outcome> review(const Budget& budget);

  /// After each interval.
  std::span<const std::int64_t> populations() const { return populations_; }
  /// The cells now. False if some have left `shapeSpace`.
  bool read(Shape& cells) const;
  std::int64_t work() const { return work_; }
  /// After at least one interval.
  bool hasSpent(const Budget& budget) const {
    return generation_ >= budget.generations || work_ >= budget.work ||
           populations_.back() > budget.population;
  }
  /// Where the run ended.
  std::int64_t generation() const { return generation_; }
  /// What a settled run left. Valid until the next run.
  std::span<const Group> groups() { return separator_.groups(); }

private:
  struct Lifted {
    Group ship;
    /// Nothing can come near it before this generation.
    std::int64_t safeUntil;
  };

  void liftShips();
  void watchLiftedShips();
  std::int64_t population() const;
  bool isSteady(std::size_t lag) const;
  std::optional<Effort> cue(bool isInspection) const;
  bool hasSettled(const Effort& effort);

  Classifier& classifier_;
  Separator separator_{classifier_};
  std::unique_ptr<SmallUniverse> universe_;
  std::vector<Lifted> lifted_;
  std::vector<Shape> loners_;
  std::vector<std::int64_t> populations_;
  Shape cells_;
  std::int64_t generation_ = 0;
  std::int64_t work_ = 0;
  std::int64_t nextLook_ = 0;
  std::int64_t nextInspection_ = 0;
  int failures_ = 0;
};

} // namespace petri
