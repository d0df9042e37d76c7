// What HashLife does only when it pays, and so seldom in a small test: streams and threads. The
// oracle is the tile engine, which the conformance suite holds to the reference.

#include "engine/hashlife/hashlife_engine.h"
#include "engine/tiles/tile_engine.h"
#include "random_rules.h"
#include "universe/engines.h"

namespace petri {
namespace {

const std::atomic<bool> neverStopped = false;

Runs cellsOf(const Engine& engine) {
  Runs cells;
  engine.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        cells.push_back({run.first + Point{x}, 1, run.state});
      }
    }
  });
  return cells;
}

void advanceWhole(Engine& engine, BigInt left) {
  while (left > 0) {
    left -= engine.advance(left, {neverStopped});
  }
}

struct Ship {
  std::string_view rle;
  /// The way that it travels.
  Point heading;
};

constexpr Ship glider{"x=3,y=3\nbo$2bo$3o!", {1, 1}};
constexpr Ship lightweightShip{"x=5,y=4\no2bo$4bo$o3bo$b4o!", {1, 0}};

/// Two streams of ships at random spacings, which pass each other in lanes `gap` apart.
Runs opposingStreams(Dice& dice, const Ship& ship, int ships, int gap) {
  const Runs shape = runsOf(readPattern(std::string(ship.rle)));
  const bool isMirrored = dice.oneIn(2);
  const bool isTransposed = dice.oneIn(2);
  const Point offset{dice.between(-99, 99), dice.between(-99, 99)};
  Runs cells;
  for (const std::int64_t sense : {1, -1}) {
    std::int64_t along = -20 * ships;
    for (int count = 0; count < ships; ++count, along += dice.between(12, 60)) {
      const Point first{along * ship.heading.x, along * ship.heading.y + (sense > 0 ? gap : 0)};
      for (const Run& run : shape) {
        for (std::int64_t x = 0; x < run.length; ++x) {
          const Point cell = first + run.first + Point{x};
          const Point placed{sense * cell.x * (isMirrored ? -1 : 1), sense * cell.y};
          cells.push_back({offset + (isTransposed ? Point{placed.y, placed.x} : placed), 1, 1});
        }
      }
    }
  }
  return cells;
}

TEST(Conformance, OpposingStreamsOnThreads) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    ThreadPool pool(dice.pick({1, 1, 2, 3}));
    const Rule rule = Rule::parse(dice.pick({"Life", "Life", "B36/S23", "B38/S238"}));
    const EngineSetup setup{rule, Grid(), pool, kernel::routinesFor(""),
                            dice.pick<std::uint64_t>({3 << 20, 1 << 30})};
    const auto choices = std::make_shared<HashLifeChoices>(HashLifeChoices{true, true});
    const std::array engines{makeTileEngine(setup), makeHashLifeEngineWith(choices, setup)};
    // From head-on, through grazing, to well apart.
    const int gap = dice.between(0, dice.pick({12, 40, 90}));
    Runs edit = opposingStreams(dice, dice.pick({glider, glider, lightweightShip}), 12, gap);
    for (int stage = 0; stage < 4; ++stage) {
      const int leap = dice.pick({5, 64, 256, 300, 512});
      for (const auto& engine : engines) {
        engine->write(edit, {});
        advanceWhole(*engine, leap);
      }
      ASSERT_EQ(engines[1]->population(), engines[0]->population()) << seed;
      ASSERT_TRUE(cellsOf(*engines[1]) == cellsOf(*engines[0])) << seed;
      // Now and then a blinker, which may lie in a lane.
      const Point place{dice.between(-150, 150), dice.between(-150, 150)};
      edit = dice.oneIn(3) ? Runs{{place, 3, 1}} : Runs{};
    }
  }
}

TEST(HashLife, NoticesStreamsAndNothingElse) {
  ThreadPool pool(1);
  const EngineSetup setup{Rule(), Grid(), pool, kernel::routinesFor(""), 1 << 30};
  Dice dice(1);
  const Runs streams = opposingStreams(dice, glider, 400, 70);
  auto choices = std::make_shared<HashLifeChoices>();
  auto engine = makeHashLifeEngineWith(choices, setup);
  engine->write(streams, {});
  advanceWhole(*engine, 1 << 16);
  EXPECT_TRUE(choices->findsStreams);
  EXPECT_EQ(engine->population(), streams.size());

  choices = std::make_shared<HashLifeChoices>();
  engine = makeHashLifeEngineWith(choices, setup);
  engine->fill(Box::centred({300, 300, 1}), {0.4, 1});
  advanceWhole(*engine, 1 << 16);
  EXPECT_FALSE(choices->findsStreams);
}

// The small limit makes the threads collect, and the deadline makes them leave and resume.
TEST(Conformance, HashLifeOnThreads) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 4 == 0 ? 3 : 2;
    const Rule rule = Rule::parse(
        dimensions == 3 ? dice.pick({"4555", "5766"})
                        : dice.pick({"Life", "B36/S125", "tlife", "23/3/3", "LifeHistory"}));
    ThreadPool pool(dice.pick({2, 3, 8}));
    const EngineSetup setup{rule, Grid::unbounded(dimensions), pool, kernel::routinesFor(""),
                            dice.pick<std::uint64_t>({6 << 20, 1 << 30})};
    const auto choices = std::make_shared<HashLifeChoices>(HashLifeChoices{dice.oneIn(2), true});
    const auto hashed = makeHashLifeEngineWith(choices, setup);
    const auto plain = makeEngine(canServe("tiles", rule, setup.grid) ? "tiles" : "dense", setup);
    const Box box = Box::centred(dimensions == 2 ? Point{200, 150, 1} : Point{40, 40, 30});
    const int generations = dice.between(100, 400);
    for (Engine* engine : {hashed.get(), plain.get()}) {
      engine->fill(box, {0.25, seed});
    }
    for (BigInt left = generations; left > 0;) {
      left -= hashed->advance(left, Stop{neverStopped}.within(seed % 2 == 0 ? 0 : 1000));
    }
    advanceWhole(*plain, generations);
    ASSERT_TRUE(cellsOf(*hashed) == cellsOf(*plain)) << seed;
  }
}

} // namespace
} // namespace petri
