// The auto engine moves the cells between tiles and HashLife by what the clock says.
//
// Tiles have a steady cost, so the time that they would need for the whole run can be foreseen.
// HashLife cannot be foreseen: it starts slowly, and then either learns the pattern or does not.
// So, as in the ski-rental problem, it is given trials, and all that they lose must stay within a
// small share of the foreseen time. A run that tiles would never finish thus goes to HashLife at
// once, and a short one never does. HashLife keeps the cells for as long as it does not fall behind
// the tiles' pace by that share. Since the pattern changes, that pace is measured again now and
// then, on a copy.
//
// One engine holds the cells at a time, and gives them up only once the other has them all. A
// pattern waits in a still engine until it is first stepped, edited or drawn.

#include "engine/auto/auto_engine.h"

#include <cmath>
#include <utility>

#include "base/stopwatch.h"
#include "engine/hashlife/hashlife_engine.h"
#include "engine/still/still_engine.h"
#include "engine/tiles/tile_engine.h"

namespace petri {
namespace {

/// The share of a run's time that trials may lose.
constexpr double riskedShare = 0.15;
constexpr double shortestTrial = 0.002;
constexpr double firstReview = 0.001;
/// A pattern that is asked for this many generations starts in HashLife.
constexpr double deepTime = 1 << 22;
/// Reviews back off exponentially: each comes when the stint has grown by this factor.
constexpr double reviewBackoff = 1.25;

// A trial needs this much still to do, this many timings of the tiles, and time for this many
// moves.
constexpr double minGenerationsForTrial = 64;
constexpr std::int64_t minCallsForTrial = 3;
constexpr double movesPerTrial = 4;

/// A move into tiles cannot pay for itself in less than one of their rounds.
constexpr double minGenerationsForTiles = 8;

// Timing the tiles takes a copy, so it waits until the stint has lasted this many moves and trials.
constexpr double movesBeforeTiming = 60;
constexpr double trialsBeforeTiming = 20;
constexpr int warmUpGenerations = 32;
constexpr int timedGenerations = 64;
/// Even tiles that are mostly asleep cost about this share of what they would awake.
constexpr double minAwakeShare = 0.01;

// Rough costs, which only say when something is worth measuring. Stepping is with 64-byte vectors.
constexpr double secondsToMoveCell = 25e-9; // For each dimension.
constexpr double secondsToMoveTile = 300e-9;
constexpr double secondsToStepTile2d = 15e-9;
constexpr double secondsToStepTile3d = 800e-9;
constexpr double multistateFactor = 3;
constexpr double bytesPerTile = 4096;

struct Work {
  double generations = 0;
  double seconds = 0;
  std::int64_t calls = 1;
};

double realOf(const BigInt& count) { return std::min(count.toDouble(), 1e200); }

/// Tiles get half the memory, since both engines hold the cells while they move.
std::unique_ptr<Engine> makeTiles(const EngineSetup& setup) {
  EngineSetup half = setup;
  half.memory /= 2;
  return makeTileEngine(half);
}

class AutoEngine final : public ForwardingEngine {
public:
  AutoEngine(const EngineSetup& setup, SecondsClock clock)
      : setup_(setup), clock_(std::move(clock)) {
    cells = makeTiles(setup_);
  }

  std::string_view name() const override { return isHashing_ ? "hashlife" : "tiles"; }

  Abilities abilities() const override {
    Abilities abilities = cells->abilities();
    abilities.memoises = isHashing_;
    return abilities;
  }

  /// A pattern that is only to be converted or counted never enters an engine.
  void load(const std::shared_ptr<const Cells>& pattern, Point offset) override {
    cells = makeStillEngine(setup_);
    cells->load(pattern, offset);
    waiting_ = {pattern, offset};
    isHashing_ = pattern->asQuadtree() != nullptr;
  }

  void write(std::span<const Run> runs, Point offset) override { ready().write(runs, offset); }
  void fill(const Box& box, const Soup& soup) override { ready().fill(box, soup); }
  void edit(const std::optional<Box>& born, const std::function<void()>& writes) override {
    ready().edit(born, writes);
  }
  void readRow(Point first, std::span<State> states) const override {
    ready().readRow(first, states);
  }
  void readRegion(Region& region) const override { ready().readRegion(region); }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    const double left = realOf(maxGenerations);
    isHashing_ = isHashing_ || (waiting_ && left >= deepTime);
    ready();
    if (stint_.seconds >= nextReview_) {
      nextReview_ = stint_.seconds * reviewBackoff;
      if (isHashing_ ? hasFallenBehind(left, stop) : deservesTrial(left)) {
        change();
      }
    }
    const double start = clock_();
    BigInt done;
    try {
      done = cells->advance(maxGenerations, stop);
    } catch (const std::exception&) {
      // The other engine may need less memory, unless it has only just given up too.
      if (isStintForced_ || !change()) {
        throw;
      }
      isStintForced_ = true;
      return 0;
    }
    // From here on nothing may fail, and converting a vast count could.
    record({static_cast<double>(done.toInt64().value_or(maxCoordinate)), clock_() - start});
    isStintForced_ = isStintForced_ && stint_.generations == 0;
    setup_.addGenerations(done);
    return done;
  }

private:
  Engine& ready() const {
    if (waiting_) {
      const auto loaded = [&] {
        std::unique_ptr<Engine> engine = (isHashing_ ? makeHashLifeEngine : makeTiles)(setup_);
        engine->load(waiting_->first, waiting_->second);
        return engine;
      };
      try {
        cells = loaded();
      } catch (const OutOfRoom&) {
        if (std::exchange(isHashing_, true)) {
          throw;
        }
        cells = loaded();
      }
      waiting_.reset();
    }
    return *cells;
  }

  void record(const Work& work) {
    spent_ += work.seconds;
    stint_ = {stint_.generations + work.generations, stint_.seconds + work.seconds,
              stint_.calls + 1};
    unfinished_ += work.seconds;
    if (work.generations > 0) {
      (isHashing_ ? hashCost_ : tileCost_) = std::exchange(unfinished_, 0) / work.generations;
    }
  }

  /// What one trial may lose: half of what is left of the share.
  double allowance(double left) const {
    return (riskedShare * (spent_ + left * tileCost_) - lost_) / 2;
  }
  double lag() const { return stint_.seconds - stint_.generations * tileCost_; }

  double secondsToMove(double blocks) const {
    return realOf(cells->population()) * secondsToMoveCell * setup_.rule.dimensions() +
           blocks * secondsToMoveTile;
  }
  double secondsPerBlock() const {
    const double narrowness = 64.0 / static_cast<double>(setup_.routines.vectorBytes);
    return (setup_.rule.dimensions() == 2 ? secondsToStepTile2d : secondsToStepTile3d) *
           narrowness * (setup_.rule.states() > 2 ? multistateFactor : 1);
  }

  bool deservesTrial(double left) const {
    // A soup may be about to die down, so a forecast is trusted less the further ahead it reaches.
    const double trusted = std::min(left, std::sqrt(left * spent_ / tileCost_));
    const double needed = shortestTrial + 2 * lastLoss_;
    return left >= minGenerationsForTrial && stint_.calls >= minCallsForTrial &&
           allowance(trusted) > needed &&
           allowance(trusted) > needed + movesPerTrial * secondsToMove(cells->occupiedTiles());
  }

  bool hasFallenBehind(double left, const Stop& stop) {
    if (left < minGenerationsForTiles || stint_.seconds < shortestTrial ||
        left * hashCost_ < shortestTrial || hashCost_ < secondsPerBlock()) {
      return false;
    }
    const double blocks = cells->occupiedTiles();
    const double allAwake = blocks * secondsPerBlock();
    if (hashCost_ < allAwake * minAwakeShare ||
        blocks * bytesPerTile > static_cast<double>(setup_.memory)) {
      return false;
    }
    const double move = secondsToMove(blocks);
    if (stint_.seconds > movesBeforeTiming * move + trialsBeforeTiming * shortestTrial) {
      tileCost_ = measureTiles(stop).value_or(allAwake);
    } else if (tileCost_ <= 0) {
      tileCost_ = allAwake;
    }
    return hashCost_ > tileCost_ && lag() > std::max(allowance(left), move) &&
           left * (hashCost_ - tileCost_) > move;
  }

  std::unique_ptr<Engine> copyTo(MakeEngine make) const {
    try {
      std::unique_ptr<Engine> other = make(setup_);
      cells->visitRuns([&](std::span<const Run> runs) { other->write(runs, {}); });
      return other;
    } catch (const std::exception&) {
      return nullptr; // The cells are too many or too far apart for it.
    }
  }

  /// The seconds that a generation takes a copy in tiles, once they have had time to fall asleep.
  std::optional<double> measureTiles(const Stop& stop) const {
    const std::unique_ptr<Engine> copy = copyTo(makeTiles);
    try {
      for (BigInt left = warmUpGenerations; copy && left > 0 && !stop;) {
        left -= copy->advance(left, stop);
      }
      const double start = clock_();
      const BigInt done = copy ? copy->advance(timedGenerations, stop) : 0;
      return done > 0 ? std::optional((clock_() - start) / realOf(done)) : std::nullopt;
    } catch (const std::exception&) {
      return std::nullopt;
    }
  }

  /// False, with the cells where they were, if the other engine cannot hold them.
  bool change() {
    const double start = clock_();
    std::unique_ptr<Engine> other = copyTo(isHashing_ ? makeTiles : makeHashLifeEngine);
    lastLoss_ = (isHashing_ ? std::max(lag(), 0.0) : 0) + (clock_() - start);
    lost_ += lastLoss_;
    if (!other) {
      return false;
    }
    cells = std::move(other);
    isHashing_ = !isHashing_;
    stint_ = {.calls = 0};
    unfinished_ = 0;
    nextReview_ = firstReview;
    return true;
  }

  EngineSetup setup_;
  SecondsClock clock_;
  mutable std::optional<std::pair<std::shared_ptr<const Cells>, Point>> waiting_;
  mutable bool isHashing_ = false;
  /// Whether the last change was for lack of memory, and no generation has been done since.
  bool isStintForced_ = false;
  /// Since the last change of engine.
  Work stint_{.calls = 0};
  // These are in seconds, and the costs are of one generation.
  double tileCost_ = 0;
  double hashCost_ = 0;
  double nextReview_ = firstReview;
  double spent_ = 0;
  /// Spent on a step that has not ended yet.
  double unfinished_ = 0;
  double lost_ = 0;
  double lastLoss_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeAutoEngine(const EngineSetup& setup) {
  return makeAutoEngineOn([watch = Stopwatch()] { return watch.seconds(); }, setup);
}

std::unique_ptr<Engine> makeAutoEngineOn(SecondsClock clock, const EngineSetup& setup) {
  return std::make_unique<AutoEngine>(setup, std::move(clock));
}

} // namespace petri
