// Gosper's HashLife, written once over the dimension and the kind of leaf.
//
// Space is a tree in which equal parts are one node (node_store.h), and a node remembers its own
// centre some generations on (successor.h). So whatever repeats, in space or in time, is computed
// once. Bit-sliced leaves are large, since the SIMD kernel steps them faster than their parts could
// be looked up (bit_leaves.h). Under a rule that is a table they are small (byte_leaves.h).
//
// Any number of generations is a sum of powers of two (step_sizes.h). A team of threads takes each
// step (team.h), and keeps opposing streams of spaceships apart if that pays (streams.h). When
// memory is full, nodes are collected in the middle of a step (node_heap.h); if that is not enough,
// the step is given up and tried at half the size.
//
// The root is centred on `origin` and is at least one level above the kernel's. Edits wait in a
// draft (draft.h), and enter the tree together when it is next needed.

#include "engine/hashlife/hashlife_engine.h"

#include <fmt/format.h>

#include "base/stopwatch.h"
#include "engine/hashlife/bit_leaves.h"
#include "engine/hashlife/byte_leaves.h"
#include "engine/hashlife/draft.h"
#include "engine/hashlife/macrocell_bridge.h"
#include "engine/hashlife/node_counts.h"
#include "engine/hashlife/step_sizes.h"
#include "engine/hashlife/team.h"
#include "engine/sparse/block_engine.h"
#include "pattern/transforms.h"
#include "pattern/tree_walks.h"

namespace petri {
namespace hashlife {
namespace {

template <class Leaves> class HashLifeEngine final : public BlockEngine, public Quadtree {
public:
  static constexpr int dimensions = Leaves::dimensions;
  using Store = NodeStore<dimensions>;
  using Children = typename Store::Children;
  static constexpr int leafLevel = Leaves::level;

  HashLifeEngine(const std::shared_ptr<HashLifeChoices>& choices, const EngineSetup& setup)
      : BlockEngine(setup, origin, leafSize, bytesPerLeaf), leaves_(setup),
        store_(leaves_.keyBytes(), setup_),
        team_(store_, setup_, leaves_.mayHoldStreams(), choices), odd_(setup.generation % 2 != 0) {}

  std::string_view name() const override { return "hashlife"; }

  void load(const std::shared_ptr<const Cells>& cells, Point offset) override {
    if constexpr (dimensions == 2) {
      if (cells->asQuadtree() != nullptr) {
        const auto tree = treeOf({.cells = cells, .position = offset});
        if (tree->rootLevel() >= lowestRoot) {
          root_ = MacrocellBridge(leaves_, store_).imported(*tree);
          level_ = tree->rootLevel();
          sizes_.tryWholeRunFirst(store_.indexExtent());
          return;
        }
      }
    }
    Engine::load(cells, offset);
  }

  void edit(const std::optional<Box>& /*born*/, const std::function<void()>& writes) override {
    flush();
    store_.updateLimit();
    const int level = level_;
    rootBeforeEdit_ = root_;
    try {
      writes();
    } catch (...) {
      draft_.clear();
      root_ = std::exchange(rootBeforeEdit_, 0);
      level_ = level;
      throw;
    }
    rootBeforeEdit_ = 0;
  }

  const Quadtree* asQuadtree() const override {
    const Quadtree* const tree = this;
    return dimensions == 2 ? tree : nullptr;
  }
  Point centre() const override { return origin; }

  void send([[maybe_unused]] TreeSink& sink) const override {
    if constexpr (dimensions == 2) {
      flush();
      MacrocellBridge(leaves_, store_).send(root_, level_, sink);
    }
  }

  PlacedCells snapshot() const override {
    if (dimensions == 3) {
      return Engine::snapshot();
    }
    return {std::make_shared<Tree>(Tree::from([&](TreeSink& sink) { send(sink); })), origin};
  }

  Abilities abilities() const override { return {.savesTree = dimensions == 2, .memoises = true}; }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    flush();
    if (root_ == 0) {
      odd_ = odd_ != (maxGenerations.remainder(2) != 0);
      return maxGenerations;
    }
    const int exponent = sizes_.exponentFor(maxGenerations);
    BigInt generations = BigInt::powerOfTwo(exponent); // Nothing may fail once they are done.
    store_.updateLimit();
    const Stopwatch watch;
    const Outcome outcome = leap(exponent + leaves_.slowness(), stop.within(sizes_.secondsLeft()));
    if (outcome == Outcome::OutOfRoom && exponent == 0) {
      store_.failForRoom();
    }
    sizes_.record(exponent, outcome, watch.seconds(), team_.collections());
    if (outcome != Outcome::Done) {
      return 0;
    }
    odd_ = odd_ != (exponent == 0);
    return generations;
  }

  BigInt population() const override {
    flush();
    return counts_.of(root_, level_);
  }

  std::optional<Bounds> bounds() const override {
    flush();
    const std::optional<Bounds> centred = TreeWalks(*this).bounds();
    return centred ? std::optional(centred->movedBy(origin)) : std::nullopt;
  }

  void visitRuns(const RunVisitor& visit) const override {
    if (population() > maxFlattened) {
      failToFlatten();
    }
    TreeWalks(*this).visitRuns(origin, visit);
  }

  void readRegion(Region& region) const override {
    flush();
    // Only the middle of a vast tree has coordinates that a region can name.
    Children quarters = store_.childrenOf(root_);
    int level = level_ - 1;
    for (; level > 61; --level) {
      for (int index = 0; index < Store::children; ++index) {
        quarters[index] = store_.child(quarters[index], Store::children - 1 - index);
      }
    }
    for (int index = 0; index < Store::children; ++index) {
      draw(quarters[index], level,
           origin + corner(index, level) - corner(Store::children - 1, level), region);
    }
  }

  double occupiedTiles() const override {
    flush();
    NodeMap<double> known;
    return countBlocks(root_, level_, known);
  }

  // What TreeWalks needs.
  Id root() const { return root_; }
  int rootLevel() const { return level_; }
  Id child(Id id, int index) const { return store_.child(id, index); }
  int planes() const { return leaves_.planes(); }
  RowBits readRow(Id leaf, int row) const { return leaves_.readRow(store_.keyOf(leaf), row); }
  using BlockEngine::readRow;

private:
  static constexpr Point origin = treeOrigin(dimensions);
  static constexpr int leafSide = 1 << leafLevel;
  static constexpr Point leafSize{leafSide, leafSide, dimensions == 3 ? leafSide : 1};
  static constexpr int lowestRoot = leafLevel + 3;
  static constexpr std::size_t bytesPerLeaf = 160;

  static Point corner(int index, int level) {
    return {std::int64_t{index & 1} << level, std::int64_t{index >> 1 & 1} << level,
            std::int64_t{index >> 2} << level};
  }

  /// The node of the next level up that has this one as its centre.
  Id padded(Id node, int level) const {
    if (level == Tree::maxLevel) {
      throw Error(Subject::Generations,
                  fmt::format("the universe has reached its limit of 2^{} cells across", level));
    }
    Children parts = store_.partsOf(node);
    for (int index = 0; index < Store::children; ++index) {
      Children inner{};
      inner[Store::children - 1 - index] = parts[index];
      parts[index] = store_.join(inner);
    }
    return store_.join(parts);
  }

  /// The node's centre, if all its cells lie there.
  std::optional<Id> unpadded(Id node) const {
    Children corners = store_.partsOf(node);
    for (int index = 0; index < Store::children; ++index) {
      Children parts = store_.partsOf(corners[index]);
      corners[index] = std::exchange(parts[Store::children - 1 - index], 0);
      if (parts != Children{}) {
        return std::nullopt;
      }
    }
    return store_.join(corners);
  }

  Outcome leap(int exponent, const Stop& stop) {
    if (!store_.tidy(stop)) {
      return Outcome::Stopped;
    }
    // A step too short to give any colour has no use for the old ones.
    const bool hasColours = exponent >= leafLevel;
    Id node = hasColours && streamRoot_ != 0 ? streamRoot_ : root_;
    int level = level_;
    while (level < exponent + 2 || !unpadded(node)) {
      node = padded(node, level++);
    }
    node = padded(node, level);
    const Step step{exponent, odd_ && leaves_.alternates()};
    const Outcome outcome =
        team_.advance(node, level + 1, step, std::array{root_, streamRoot_}, stop);
    if (outcome != Outcome::Done) {
      return outcome;
    }
    for (std::optional<Id> centre; level > lowestRoot && (centre = unpadded(node)); --level) {
      node = *centre;
    }
    // The root changes last, so a step that fails leaves the cells as they were.
    root_ = hasColours && team_.findsStreams() ? team_.flattened(node) : node;
    streamRoot_ = node != root_ ? node : 0;
    level_ = level;
    return outcome;
  }

  bool reaches(Point leaf) const {
    const std::int64_t half = std::int64_t{1} << std::min(level_ - 1 - leafLevel, 62);
    return std::min({leaf.x, leaf.y, leaf.z}) >= -half && std::max({leaf.x, leaf.y, leaf.z}) < half;
  }

  Id leafAt(Point leaf) const {
    Id id = reaches(leaf) ? root_ : 0;
    for (int level = level_; level > leafLevel && id != 0; --level) {
      id = store_.child(id, childHolding<dimensions>(leaf, level - leafLevel, level_ - leafLevel));
    }
    return id;
  }

  RowBits readBlockRow(Point block, int row) const override {
    flush();
    return readRow(leafAt(block), row);
  }

  void paint(Point block, int row, std::uint64_t cells, State state) override {
    if (cells == 0) {
      return;
    }
    streamRoot_ = 0;
    while (!reaches(block)) {
      flush();
      root_ = padded(root_, level_);
      ++level_;
    }
    if (draft_.bytes() > std::min<std::uint64_t>(store_.limit() / 16, 16 << 20)) {
      flush();
      if (store_.isOverfull()) {
        store_.collect({root_, rootBeforeEdit_});
        store_.tidy();
        if (store_.isOverfull()) {
          store_.failForRoom();
        }
      }
    }
    leaves_.paint(draft_.keyAt(block, root_, level_ - leafLevel), row, cells, state);
  }

  void flush() const { root_ = draft_.isEmpty() ? root_ : draft_.finish(); }

  /// The occupied nodes that are about the size of a tile.
  double countBlocks(Id id, int level, NodeMap<double>& known) const {
    if (id == 0 || level < lowestRoot) {
      return id != 0 ? 1 : 0;
    }
    return known.of(id, [&] {
      double count = 0;
      for (const Id part : store_.childrenOf(id)) {
        count += countBlocks(part, level - 1, known);
      }
      return count;
    });
  }

  void draw(Id id, int level, Point first, Region& region) const {
    const Point size = corner(Store::children - 1, level) + Point{0, 0, dimensions == 2 ? 1 : 0};
    if (id == 0 || !overlap(region.cells(), {first, size})) {
      return;
    }
    if (level <= region.zoom()) {
      region.addCount(first, counts_.of(id, level).toDouble());
      return;
    }
    for (int row = 0; level == leafLevel && row < Leaves::rows; ++row) {
      region.addRow(first + Point{0, row % leafSize.y, row / leafSize.y}, readRow(id, row),
                    planes());
    }
    for (int index = 0; level > leafLevel && index < Store::children; ++index) {
      draw(store_.child(id, index), level - 1, first + corner(index, level - 1), region);
    }
  }

  Leaves leaves_;
  // Reading enters the waiting edits, which changes the tree but not its cells.
  mutable Store store_;
  mutable NodeCounts<Leaves> counts_{store_, leaves_};
  mutable Id root_ = 0;
  mutable int level_ = lowestRoot;
  mutable Draft<dimensions> draft_{store_, leaves_.keyBytes()};
  /// What an edit that fails goes back to.
  Id rootBeforeEdit_ = 0;
  /// The same cells as the root, with their streams apart, or 0.
  Id streamRoot_ = 0;
  Team<Leaves> team_;
  StepSizes sizes_{leafLevel};
  bool odd_;
};

} // namespace
} // namespace hashlife

std::unique_ptr<Engine> makeHashLifeEngine(const EngineSetup& setup) {
  return makeHashLifeEngineWith(std::make_shared<HashLifeChoices>(), setup);
}

std::unique_ptr<Engine> makeHashLifeEngineWith(const std::shared_ptr<HashLifeChoices>& choices,
                                               const EngineSetup& setup) {
  using namespace hashlife;
  if (setup.rule.dimensions() == 3) {
    return std::make_unique<HashLifeEngine<BitLeaves<3>>>(choices, setup);
  }
  if (setup.rule.family() == Rule::Family::Tabled) {
    return std::make_unique<HashLifeEngine<ByteLeaves>>(choices, setup);
  }
  return std::make_unique<HashLifeEngine<BitLeaves<2>>>(choices, setup);
}

} // namespace petri
