// Noise as its definition has it: a generation of any engine, after which chance puts some cells
// back and flips some. The dense engine does the same to whole words, and is tested against this.

#include "engine/noise/noisy_engine.h"

#include "base/arithmetic.h"
#include "base/bits.h"
#include "base/boxes.h"
#include "engine/noise/chance.h"

namespace petri {
namespace {

class NoisyEngine final : public ForwardingEngine {
public:
  NoisyEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner)
      : box_(setup.grid.box()), generation_(setup.generation), claim_(setup.budget),
        chances_(setup), waits_(chances_.waits, rowBytes()), flips_(chances_.flips, rowBytes()),
        row_(box_.size.x) {
    cells = std::move(inner);
    if (chances_.waits) {
      claimRoom(setup, name(), volumeOf(box_), claim_);
      before_.resize(box_.size.x * box_.size.y * box_.size.z);
    }
    changes_.reserve(row_.size()); // So that nothing can fail once the step is taken.
  }

  std::string_view name() const override { return cells->name(); }
  void load(const std::shared_ptr<const Cells>& pattern, Point offset) override {
    cells->load(pattern, offset);
  }

  BigInt advance(const BigInt& /*maxGenerations*/, const Stop& stop) override {
    const std::int64_t rows = box_.size.y * box_.size.z;
    for (std::int64_t row = 0; chances_.waits && row < rows; ++row) {
      cells->readRow(firstOf(row), {&before_[row * row_.size()], row_.size()});
    }
    if (cells->advance(1, stop) == 0) {
      return 0;
    }
    for (std::int64_t row = 0; row < rows; ++row) {
      disturb(row);
    }
    ++generation_;
    return 1;
  }

private:
  std::int64_t rowBytes() const { return ceilDiv(box_.size.x, 8); }
  Point firstOf(std::int64_t row) const { return rowStart(box_, row); }

  void disturb(std::int64_t row) {
    const std::uint8_t* const waits = waits_.read(generation_, row * rowBytes(), rowBytes());
    const std::uint8_t* const flips = flips_.read(generation_, row * rowBytes(), rowBytes());
    cells->readRow(firstOf(row), row_);
    changes_.clear();
    for (std::int64_t x = 0; x < box_.size.x; ++x) {
      State state = waits != nullptr && bitAt(waits, x) ? before_[row * box_.size.x + x] : row_[x];
      if (flips != nullptr && bitAt(flips, x)) {
        state = state == 0 ? 1 : 0;
      }
      if (state != row_[x]) {
        changes_.push_back({{x}, 1, state});
      }
    }
    cells->write(changes_, firstOf(row));
  }

  Box box_;
  std::int64_t generation_;
  Claim claim_;
  Chances chances_;
  ChanceReader waits_;
  ChanceReader flips_;
  std::vector<State> before_;
  std::vector<State> row_;
  std::vector<Run> changes_;
};

} // namespace

std::unique_ptr<Engine> makeNoisyEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner) {
  return std::make_unique<NoisyEngine>(setup, std::move(inner));
}

} // namespace petri
