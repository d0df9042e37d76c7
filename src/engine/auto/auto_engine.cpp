// The auto engine moves the cells between tiles and HashLife by what the clock says.
//
// Tiles have a steady cost, so the time that they would need for the whole run can be foreseen.
// HashLife cannot be foreseen: it starts slowly, and then either learns the pattern or does not. So
// it is given trials, and all that they lose must stay within a small share of the foreseen time. A
// run that tiles would never finish thus goes to HashLife at once, and a short one never does.
// HashLife keeps the cells for as long as it does not fall behind the tiles' pace by that share.

#include "engine/auto/auto_engine.h"

#include <chrono>
#include <utility>

#include "engine/hashlife/hashlife_engine.h"
#include "engine/still/still_engine.h"
#include "engine/tiles/tile_engine.h"
#include "pattern/tree.h"

namespace petri {
namespace {

/// The share of a run's time that trials may lose.
constexpr double riskedShare = 0.15;
constexpr double shortestTrial = 0.004;

class Stopwatch {
public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class AutoEngine final : public ForwardingEngine {
public:
  explicit AutoEngine(const EngineSetup& setup) : setup_(setup) { cells = makeTileEngine(setup_); }

  std::string_view name() const override { return isHashing_ ? "hashlife" : "tiles"; }

  /// A pattern that is only to be converted or counted never enters an engine.
  void load(const std::shared_ptr<const Cells>& pattern, Point offset) override {
    cells = makeStillEngine(setup_);
    cells->load(pattern, offset);
    waiting_ = {pattern, offset};
    isHashing_ = dynamic_cast<const Tree*>(pattern.get()) != nullptr;
  }

  void write(std::span<const Run> runs, Point offset) override { ready().write(runs, offset); }
  void fill(const Box& box, const Soup& soup) override { ready().fill(box, soup); }
  void readRow(Point first, std::span<State> states) const override { ready().readRow(first, states); }
  void readRegion(const Region& region, std::span<State> pixels) const override { ready().readRegion(region, pixels); }

  BigInt advance(const BigInt& most, const std::atomic<bool>& stop) override {
    ready();
    const double left = std::min(most.toDouble(), 1e200);
    if (isHashing_ ? hasFallenBehind(left) : deservesTrial(left)) {
      change();
    }
    const Stopwatch watch;
    BigInt done;
    try {
      done = cells->advance(most, stop);
    } catch (const OutOfRoom&) {
      if (isHashing_ || !change()) {
        throw;
      }
      return 0;
    }
    record(std::min(done.toDouble(), 1e200), watch.seconds());
    setup_.oddGeneration = setup_.oddGeneration != (done.remainder(2) != 0);
    return done;
  }

private:
  Engine& ready() const {
    if (waiting_) {
      const auto loaded = [&] {
        std::unique_ptr<Engine> engine = (isHashing_ ? makeHashLifeEngine : makeTileEngine)(setup_);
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

  void record(double generations, double seconds) {
    spent_ += seconds;
    stint_ += seconds;
    if (isHashing_) {
      behind_ = std::max(behind_ + seconds - generations * tileCost_, 0.0);
    } else if (generations > 0) {
      // The first call also wakes every tile, so the latest counts for most.
      tileCost_ = (tileCost_ > 0 ? tileCost_ : seconds / generations) / 4 + seconds / generations * 3 / 4;
    }
  }

  /// What one trial may lose: half of what is left of the share.
  double allowance(double left) const { return (riskedShare * (spent_ + left * tileCost_) - lost_) / 2; }

  /// For a tile that is awake.
  double secondsPerBlock() const {
    const double narrowness = 64.0 / static_cast<double>(setup_.routines.vectorBytes);
    return (setup_.rule.dimensions() == 2 ? 15e-9 : 500e-9) * narrowness * (setup_.rule.states() > 2 ? 3 : 1);
  }

  double secondsToMove(double blocks) const { return blocks * (setup_.rule.dimensions() == 2 ? 8e-6 : 30e-6); }

  bool deservesTrial(double left) const {
    const double needed = shortestTrial + 4 * secondsToMove(cells->busyBlocks()) + lastLoss_;
    return stint_ > shortestTrial / 4 && left >= 64 && allowance(left) > needed;
  }

  bool hasFallenBehind(double left) {
    if (behind_ <= std::max(allowance(left), shortestTrial)) {
      return false;
    }
    // The pattern may have grown since the tiles had it, if they ever did.
    const double blocks = cells->busyBlocks();
    const double cost = blocksAtEntry_ > 0 ? tileCost_ * blocks / blocksAtEntry_ : blocks * secondsPerBlock();
    blocksAtEntry_ = std::max(blocks, 1.0);
    if (cost > tileCost_ * 1.5) {
      behind_ = 0;
    }
    tileCost_ = cost;
    const bool fits = blocks * 4096 < static_cast<double>(setup_.memory);
    if (!fits || behind_ <= std::max(allowance(left), secondsToMove(blocks))) {
      behind_ /= 2;
      return false;
    }
    return true;
  }

  /// False, with nothing changed, if the other engine cannot hold the cells.
  bool change() {
    const Stopwatch watch;
    bool changed = true;
    try {
      std::unique_ptr<Engine> other = (isHashing_ ? makeTileEngine : makeHashLifeEngine)(setup_);
      cells->visitRuns([&](std::span<const Run> runs) { other->write(runs, {}); });
      cells = std::move(other);
      isHashing_ = !isHashing_;
    } catch (const Error&) {
      changed = false;
    }
    blocksAtEntry_ = isHashing_ ? std::max(cells->busyBlocks(), 1.0) : 0;
    lastLoss_ = behind_ + watch.seconds();
    lost_ += lastLoss_;
    behind_ = 0;
    stint_ = 0;
    return changed;
  }

  EngineSetup setup_;
  mutable std::optional<std::pair<std::shared_ptr<const Cells>, Point>> waiting_;
  mutable bool isHashing_ = false;
  // These are in seconds.
  double tileCost_ = 0; // Of one generation.
  double spent_ = 0;
  double stint_ = 0; // Since the last change.
  double behind_ = 0; // How far HashLife lags the tiles' pace.
  double lost_ = 0;
  double lastLoss_ = 0;
  double blocksAtEntry_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeAutoEngine(const EngineSetup& setup) { return std::make_unique<AutoEngine>(setup); }

} // namespace petri
