// What `auto` leaves out on a bounded grid: quiet parts, and whole cycles. The oracle is the dense
// engine, which steps every cell and which the conformance suite holds to the reference.

#include "engine/cycle/cycle_engine.h"
#include "engine/reference/reference_engine.h"
#include "random_rules.h"

namespace petri {
namespace {

Grid randomLargeGrid(Dice& dice, int dimensions) {
  if (dimensions == 3) {
    return Grid::solid({dice.between(300, 520), dice.between(100, 130), dice.between(100, 130)},
                       dice.pick({Edges::Wrap, Edges::Dead}));
  }
  // Some have a last patch that is narrower than a pass is deep.
  const int width = 64 * dice.between(30, 40) + dice.pick({0, 1, 7, 40});
  const int height = 32 * dice.between(50, 60) + dice.pick({0, 1, 5, 20});
  const Edges edges = dice.pick({Edges::Wrap, Edges::Wrap, Edges::Wrap, Edges::Dead,
                                 Edges::KleinTopBottom, Edges::CrossSurface, Edges::Sphere});
  const Grid grid = Grid::flat(width, edges == Edges::Sphere ? width : height, edges);
  return edges == Edges::Wrap && dice.oneIn(3) ? grid.shifted(dice.between(-200, 200), 0) : grid;
}

/// Mostly against an edge or in a corner.
Box randomSpot(Dice& dice, const Grid& grid) {
  Box spot{grid.box().first, grid.dimensions() == 2 ? Point{20, 20, 1} : Point{8, 8, 8}};
  for (int axis = 0; axis < grid.dimensions(); ++axis) {
    const auto room = static_cast<int>(grid.size()[axis] - spot.size[axis]);
    spot.first[axis] += dice.pick({0, room, room - dice.between(0, 40), dice.between(0, room)});
  }
  return spot;
}

TEST(Conformance, QuietGrids) {
  for (unsigned seed = 0; seed < 28; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 8 == 0 ? 3 : 2;
    const Grid grid = randomLargeGrid(dice, dimensions);
    // Brian's Brain and Star Wars send ships at the speed of light.
    const Rule rule =
        Rule::parse(dimensions == 3 ? dice.pick({"4555", "5766", "4/4/5/M"})
                                    : dice.pick({"Life", "tlife", "/2/3", "345/2/4", "B2/S"}));
    std::array universes{Universe(rule, grid, {.engine = "dense"}),
                         Universe(rule, grid, {.threads = dice.pick({1, 3})})};
    for (int stage = 0; stage < 3; ++stage) {
      const Box spot = randomSpot(dice, grid);
      const bool edits = stage == 0 || dice.oneIn(2);
      const int leap = dimensions == 2 ? dice.pick({1, 7, 24, 50}) : dice.pick({1, 6, 9});
      for (Universe& universe : universes) {
        if (edits) {
          universe.fill({0.3, seed}, spot);
        }
        for (int repeat = 0; repeat < 5; ++repeat) {
          universe.advance(leap);
        }
      }
      ASSERT_TRUE(textOf(universes[1]) == textOf(universes[0]))
          << seed << ' ' << universes[0].ruleText();
    }
  }
}

// A glider comes home in four generations for each cell that it must cross on both axes at once.
TEST(Bounded, AGliderGoesRoundForAnyTime) {
  for (const auto& [size, period] :
       {std::pair{"1024x1024", 4096}, {"30x31", 3720}, {"100x60", 1200}}) {
    const Start start{.pattern = builtInPattern("glider"), .size = size};
    for (const char* text : {"1e18", "1000000000000000007", "2^200"}) {
      const BigInt generations = *BigInt::parse(text);
      Universe leapt(start);
      Universe stepped(start, {.engine = "dense"});
      ASSERT_EQ(leapt.advance(generations), generations);
      stepped.advance(generations.remainder(period));
      EXPECT_TRUE(runsOf(leapt) == runsOf(stepped)) << size << ' ' << text;
    }
  }
}

TEST(Conformance, GridsThatRepeat) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 6 == 0 ? 3 : 2;
    const Rule rule = seed % 6 == 1   ? randomTabledRule(dice)
                      : seed % 6 == 2 ? randomWideRule(dice, 2)
                                      : randomRule(dice, dimensions);
    const Grid grid = dimensions == 3 ? Grid::solid({3, 3, dice.between(2, 4)})
                                      : Grid::flat(dice.between(3, 6), dice.between(3, 6));
    std::array universes{Universe(rule, grid, {.engine = "dense"}), Universe(rule, grid)};
    // The edit must make it forget the period.
    for (const std::uint64_t soup : {seed, seed + 1000}) {
      const int leap = dice.between(5000, 9000);
      for (Universe& universe : universes) {
        universe.fill({0.4, soup});
        universe.advance(leap);
      }
      ASSERT_TRUE(textOf(universes[1]) == textOf(universes[0])) << seed;
    }
  }
}

// Equal hashes must not be enough. This engine counts up for ever, and always has the same hash.
TEST(Bounded, ACycleIsConfirmedCellForCell) {
  struct Counter : ForwardingEngine {
    explicit Counter(const EngineSetup& setup) { cells = makeReferenceEngine(setup); }
    std::string_view name() const override { return "counter"; }
    std::uint64_t fingerprint() const override { return 1; }
    std::function<bool()> remember(Claim& claim) const override {
      ++trials;
      return cells->remember(claim);
    }
    BigInt advance(const BigInt& generations, const Stop& /*stop*/) override {
      count += *generations.toInt64();
      for (int bit = 0; bit < 60; ++bit) {
        const petri::Run run{{bit - 30}, 1, static_cast<State>(count >> bit & 1)};
        cells->write({&run, 1}, {});
      }
      return generations;
    }
    std::int64_t count = 0;
    mutable int trials = 0;
  };
  ThreadPool pool(1);
  const EngineSetup setup{Rule(), Grid::flat(60, 1), pool, kernel::routinesFor(""), 1 << 20};
  auto inner = std::make_unique<Counter>(setup);
  const Counter& counter = *inner;
  const auto engine = makeCycleEngine(setup, std::move(inner));
  const std::atomic<bool> never = false;
  BigInt done;
  for (int call = 0; call < 100; ++call) {
    done += engine->advance(maxCoordinate, {never});
  }
  EXPECT_GT(counter.trials, 0);
  EXPECT_EQ(done, counter.count);
}

} // namespace
} // namespace petri
