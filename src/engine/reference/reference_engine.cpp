// The reference engine is the rule as a textbook states it: for each cell, look at its neighbours,
// and decide. Every other engine is held to it.
//
// It keeps a byte for each cell of a bounded grid, in reading order, and asks the grid what lies
// beyond an edge. It must stay too plain to be wrong, so it shares no stepping code with them.

#include "engine/reference/reference_engine.h"

#include <algorithm>

#include "engine/soup.h"
#include "pattern/run_list.h"
#include "rule/neighbourhood.h"
#include "rule/parts.h"

namespace petri {
namespace {

class ReferenceEngine final : public Engine {
public:
  explicit ReferenceEngine(const EngineSetup& setup)
      : wholeRule_(setup.rule), generation_(setup.generation), grid_(setup.grid), box_(grid_.box()),
        routines_(setup.routines), claim_(setup.budget) {
    constexpr double bytesPerCell = 6; // Two generations, and the runs made from one.
    claimRoom(setup, "reference", bytesPerCell * volumeOf(box_), claim_);
    cells_.resize(box_.size.x * box_.size.y * box_.size.z);
  }

  std::string_view name() const override { return "reference"; }

  BigInt advance(const BigInt& /*maxGenerations*/, const Stop& stop) override {
    rule_ = phaseOf(wholeRule_, generation_);
    neighbours_ = rule_.neighbours();
    const TriangleRule* triangles = RuleParts::triangles(rule_);
    birth_ = triangles != nullptr ? triangles->birth : rule_.birth();
    survival_ = triangles != nullptr ? triangles->survival : rule_.survival();
    std::vector<State> next(cells_.size());
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      if (stop) {
        return 0;
      }
      next[index] = nextState(cellAt(index), cells_[index]);
    }
    cells_.swap(next);
    ++generation_;
    return 1;
  }

  void write(std::span<const Run> runs, Point offset) override {
    for (const Run& run : runs) {
      std::fill_n(&cells_[indexOf(run.first + offset)], run.length, run.state);
    }
  }

  void fill(const Box& box, const Soup& soup) override {
    pourSoup(soup, box, routines_, [&](const SoupStretch& stretch) {
      for (std::int64_t i = 0; i < stretch.length; ++i) {
        cells_[indexOf(stretch.first) + i] = stretch.isAlive(i) ? 1 : 0;
      }
    });
  }

  void readRow(Point first, std::span<State> states) const override {
    std::copy_n(&cells_[indexOf(first)], states.size(), states.begin());
  }

  BigInt population() const override { return runs().population(); }
  std::optional<Bounds> bounds() const override { return runs().bounds(); }
  void visitRuns(const RunVisitor& visit) const override { runs().visitRuns(visit); }

private:
  State stateAt(Point position) const {
    const std::optional<Point> cell = grid_.resolve(position);
    return cell ? cells_[indexOf(*cell)] : 0;
  }

  Transitions::Block blockAround(Point cell) const {
    Transitions::Block block;
    for (int index = 0; index < 9; ++index) {
      block[index] = stateAt(cell + Point{index % 3 - 1, index / 3 - 1});
    }
    return block;
  }

  State nextState(Point cell, int state) const {
    if (const Transitions* table = RuleParts::transitions(rule_)) {
      const auto stateBeside = [&](Point offset) { return stateAt(cell + offset); };
      return table->isTable() ? table->next(blockAround(cell))
                              : table->asRows()->next(stateBeside, cell, grid_);
    }
    if (const BlockRule* blocks = RuleParts::blocks(rule_)) {
      const Point place = cell - box_.first + (blocks->isOffset ? Point{1, 1} : Point{});
      const Point within{place.x % 2, place.y % 2};
      int block = 0;
      for (int bit = 0; bit < 4; ++bit) {
        block |= stateAt(cell - within + Point{bit % 2, bit / 2}) << bit;
      }
      return blocks->table[block] >> (within.x + 2 * within.y) & 1;
    }
    if (state <= 1 && lives(cell, state == 1)) {
      return 1;
    }
    return state > 0 ? (state + 1) % rule_.states() : 0;
  }

  /// Whether a dead cell is born, or a live one survives.
  bool lives(Point cell, bool alive) const {
    const Point place = cell - box_.first;
    const bool isFlipped =
        rule_.neighbourhood() == Neighbourhood::Triangular && (place.x + place.y) % 2 != 0;
    const auto stateBeside = [&](Point offset) {
      return stateAt(cell + Point{offset.x, isFlipped ? -offset.y : offset.y, offset.z});
    };
    if (const WideRule* wide = RuleParts::wide(rule_)) {
      std::int64_t sum = 0;
      wide->forEachOffset([&](Point offset, std::int64_t weight) {
        sum += weight * wide->weightOf(stateBeside(offset));
      });
      return wide->lives(alive, sum);
    }
    if (rule_.family() == Rule::Family::Near && !rule_.isTotalistic()) {
      unsigned arrangement = alive ? centreBit : 0;
      for (const Point offset : neighbours_) {
        arrangement |= stateBeside(offset) == 1 ? tableBit(offset) : 0;
      }
      return rule_.table()[arrangement];
    }
    const auto count = std::count_if(neighbours_.begin(), neighbours_.end(),
                                     [&](Point offset) { return stateBeside(offset) == 1; });
    const std::vector<int>& counts = alive ? survival_ : birth_;
    return std::find(counts.begin(), counts.end(), count) != counts.end();
  }

  std::size_t indexOf(Point cell) const {
    const Point at = cell - box_.first;
    return (at.z * box_.size.y + at.y) * box_.size.x + at.x;
  }

  Point cellAt(std::size_t index) const {
    const auto at = static_cast<std::int64_t>(index);
    const std::int64_t row = at / box_.size.x;
    return box_.first + Point{at % box_.size.x, row % box_.size.y, row / box_.size.y};
  }

  RunList runs() const {
    RunList list;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      if (cells_[index] != 0) {
        list.append({cellAt(index), 1, cells_[index]});
      }
    }
    return list;
  }

  Rule wholeRule_;
  std::int64_t generation_;
  Grid grid_;
  Box box_;
  const kernel::Routines& routines_;
  Claim claim_;
  /// These are of the phase in hand.
  Rule rule_;
  std::vector<Point> neighbours_;
  std::vector<int> birth_;
  std::vector<int> survival_;
  std::vector<State> cells_;
};

} // namespace

std::unique_ptr<Engine> makeReferenceEngine(const EngineSetup& setup) {
  return std::make_unique<ReferenceEngine>(setup);
}

} // namespace petri
