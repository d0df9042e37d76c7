// Holds every engine to the reference one, on every instruction set and several thread counts.
// An engine joins by being in universe/engines.cpp. Clusters join as ranks that are threads.

#include <fmt/format.h>

#include "random_rules.h"
#include "ranks.h"
#include "universe/engines.h"

namespace petri {
namespace {

Universe started(const Rule& rule, const Grid& grid, const Soup& soup, const Resources& resources) {
  Universe universe(rule, grid, resources);
  universe.fill(soup);
  return universe;
}

std::vector<State> imageOf(const Universe& universe, Point centre, int zoom) {
  const Point size{20, 9, universe.grid().dimensions() == 3 ? 5 : 1};
  std::vector<State> image(size.x * size.y * size.z);
  universe.readRegion({universe.pixelOf(centre, zoom) + Box::centred(size).first, size}, zoom,
                      image);
  return image;
}

/// Each rule takes PoCL a second or two to compile, so the GPU engine gets only some of the cases.
bool isForGpu(std::uint64_t seed) {
  static const bool hasDevice = !gpus().empty();
  return hasDevice && seed % 13 == 0;
}

/// Compares after each leap, with an edit between leaps. The soup fills the box, or the grid.
void expectConforms(const Rule& rule, const Grid& grid, const Soup& soup,
                    const std::vector<int>& leaps, const std::optional<Box>& soupBox = {}) {
  SCOPED_TRACE(rule.text() + grid.suffix() + " on " + grid.sizeText() + ", seed " +
               std::to_string(soup.seed));
  const Box box = soupBox.value_or(grid.box());
  const auto history = [&](const Resources& resources) {
    Universe universe(rule, grid, resources);
    universe.fill(soup, box);
    std::vector<std::tuple<std::string, BigInt, std::vector<State>>> stages;
    for (const int leap : leaps) {
      universe.advance(leap);
      const BigInt population = universe.population(); // Before a read brings the cells home.
      stages.emplace_back(textOf(universe), population, imageOf(universe, box.first, leap % 7));
      universe.set(box.last(),
                   universe.get(box.last()) == 0 ? static_cast<State>(rule.states() - 1) : 0);
    }
    return stages;
  };
  const auto expected = history({.engine = "reference"});
  ASSERT_TRUE(history({.threads = 1}) == expected) << "on auto";
  for (const std::string& engine : engineNames()) {
    if (engine == "reference" || !canServe(engine, rule, grid) ||
        (engine == "gpu" && !isForGpu(soup.seed))) {
      continue;
    }
    int threads = static_cast<int>(soup.seed % 3);
    for (const std::string& simd : simdTargets()) {
      threads = threads % 3 + 1;
      ASSERT_TRUE(history({engine, threads, 0, simd}) == expected)
          << engine << " on " << simd << " with " << threads << " threads";
      if (engine == "gpu") {
        break;
      }
    }
  }
#ifndef __EMSCRIPTEN__
  if (grid.isBounded() && rule.family() == Rule::Family::Near) {
    Ranks ranks(static_cast<int>(1 + soup.seed % 5));
    ASSERT_TRUE(history({.threads = 2, .network = ranks.network()}) == expected) << "on a cluster";
  }
#endif
}

/// With more than two states, B0 has no meaning in unbounded space.
Rule randomEndlessRule(Dice& dice, int dimensions) {
  Rule rule = randomRule(dice, dimensions);
  while (rule.fillsEmptySpace() && rule.states() > 2) {
    rule = randomRule(dice, dimensions);
  }
  return rule;
}

TEST(Conformance, UnboundedSpace) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const bool flat = seed % 3 != 0;
    const auto far = [&] {
      return dice.between(-60, 60) + dice.pick<std::int64_t>({0, 0, 1LL << 31, -(1LL << 55)});
    };
    const Box box{{far(), far(), flat ? 0 : far()},
                  {dice.between(1, flat ? 70 : 9), dice.between(1, flat ? 60 : 6), flat ? 1 : 4}};
    expectConforms(randomEndlessRule(dice, flat ? 2 : 3), Grid::unbounded(flat ? 2 : 3),
                   {0.4, seed}, {0, 1, 1, dice.between(2, flat ? 40 : 9)}, box);
  }
}

TEST(Conformance, GridsThatAreEndlessOneWay) {
  for (unsigned seed = 0; seed < 40 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Rule rule = randomEndlessRule(dice, 2);
    const Edges edges =
        rule.fillsEmptySpace() ? Edges::Wrap : dice.pick({Edges::Wrap, Edges::Dead});
    const int side = dice.between(1, 30);
    expectConforms(rule, seed % 2 == 0 ? Grid::flat(0, side, edges) : Grid::flat(side, 0, edges),
                   {0.4, seed}, {1, dice.between(2, 20)}, Box::centred({side, side, 1}));
  }
}

// Long enough for tiles to sleep and be freed, and for HashLife to collect. The dense engine on a
// grid that nothing can cross is the oracle.
TEST(Conformance, LongUnboundedRunsWithEditsAndThreads) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const bool flat = seed % 4 != 0;
    const Rule rule = Rule::parse(flat ? dice.pick({"Life", "Life", "B36/S125", "tlife", "23/3/3"})
                                       : dice.pick({"4555", "5766"}));
    const Box box =
        Box::centred(flat ? Point{seed % 5 == 0 ? 900 : 150, 600, 1} : Point{60, 40, 40});
    std::vector<Universe> universes;
    universes.emplace_back(rule, flat ? Grid::flat(3072, 3072) : Grid::solid({192, 160, 160}));
    for (const Resources& resources :
         std::vector<Resources>{{"tiles", 1}, {"tiles", 3}, {"auto"}, {"hashlife", 1, 2 << 20}}) {
      universes.emplace_back(rule, Grid::unbounded(rule.dimensions()), resources);
    }
    for (int stage = 0; stage < 16; ++stage) {
      const int leap = dice.pick({1, 1, 2, 3, 8, 16, 21, flat ? 300 : 12});
      const Box edit{{dice.between(-60, 60), dice.between(-50, 50), 0}, {dice.between(1, 9), 3, 1}};
      const Soup soup{dice.pick({0.0, 0.5}), seed};
      for (Universe& universe : universes) {
        universe.fill(stage == 0 ? Soup{0.2, seed} : soup, stage == 0 ? box : edit);
        universe.advance(leap);
        universe.advance(leap);
        ASSERT_EQ(universe.population(), universes[0].population())
            << seed << ' ' << universe.engineName();
      }
    }
    for (const Universe& universe : universes) {
      ASSERT_TRUE(runsOf(universe) == runsOf(universes[0])) << seed << ' ' << universe.engineName();
    }
  }
}

TEST(Conformance, SmallFlatGrids) {
  for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Rule rule = randomRule(dice, 2);
    const Grid grid = randomFlatGrid(dice, dice.pick({4, 20, 140}), dice.pick({4, 40}));
    expectConforms(rule, grid, {0.4, seed}, {0, 1, 2, dice.between(3, 40)});
  }
}

TEST(Conformance, SmallSolidGrids) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Rule rule = randomRule(dice, 3);
    const Grid grid = randomSolidGrid(dice, {dice.pick({4, 20, 80}), 10, 10});
    expectConforms(rule, grid, {dice.pick({0.2, 0.5, 0.9}), seed}, {0, 1, 2, dice.between(3, 9)});
  }
}

TEST(Conformance, GridsThatAreLongOnOneAxis) {
  for (unsigned seed = 0; seed < 48 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 2 == 0 ? 2 : 3;
    Point max{6, 6, 6};
    max[dice.between(0, dimensions - 1)] = dimensions == 2 ? 20'000 : 3000;
    const Grid grid = dimensions == 2 ? randomFlatGrid(dice, static_cast<int>(max.x),
                                                       std::min(static_cast<int>(max.y), 300))
                                      : randomSolidGrid(dice, max);
    expectConforms(randomRule(dice, dimensions), grid, {0.3, seed}, {1, dice.between(2, 12)});
  }
}

TEST(Conformance, SmallGridsUnderWideRulesAndTables) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 5 == 0 ? 3 : 2;
    const Rule rule = seed % 5 < 3 ? randomWideRule(dice, dimensions) : randomTabledRule(dice);
    const Grid grid = dimensions == 2 ? randomFlatGrid(dice, dice.pick({4, 70}), dice.pick({4, 24}))
                                      : randomSolidGrid(dice, {40, 9, 9});
    expectConforms(rule, grid, {0.4, seed}, {0, 1, 3});
  }
}

TEST(Conformance, UnboundedSpaceUnderWideRulesAndTables) {
  for (unsigned seed = 0; seed < 60 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 10 == 0 ? 3 : 2;
    const bool isWide = seed % 2 == 0;
    const Rule rule = isWide ? randomWideRule(dice, dimensions) : randomTabledRule(dice);
    const Grid grid = seed % 10 < 7 ? Grid::unbounded(dimensions)
                                    : Grid::flat(0, 20, dice.pick({Edges::Wrap, Edges::Dead}));
    const Box box{{dice.pick<std::int64_t>({-7, 1LL << 40}), -9},
                  {17, 13, dimensions == 3 ? 4 : 1}};
    expectConforms(rule, grid, {0.4, seed}, {0, 1, 2, isWide ? 1 : dice.between(3, 40)}, box);
  }
}

TEST(Conformance, SmallGridsUnderFurtherFamilies) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Rule rule = randomFurtherRule(dice);
    const int width = dice.oneIn(5) ? dice.pick({64, 256, 512}) : 2 * dice.between(1, 50);
    const Grid grid =
        Grid::flat(width, 2 * dice.between(1, 12), dice.pick({Edges::Wrap, Edges::Dead}));
    expectConforms(rule, grid, {0.4, seed}, {0, 1, 2, dice.between(3, 14)});
  }
}

TEST(Conformance, UnboundedSpaceUnderFurtherFamilies) {
  for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Rule rule = randomFurtherRule(dice);
    const Box box{{dice.pick<std::int64_t>({-7, 4, 1LL << 40}), dice.between(-9, -6)}, {17, 13, 1}};
    const int leap = rule.range() > 2 ? 1 : dice.between(3, 24);
    expectConforms(rule, Grid::unbounded(2), {0.4, seed}, {0, 1, 2, leap}, box);
  }
}

TEST(Conformance, BusyBoxes) {
  for (unsigned seed = 0; seed < 12 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Point size{2 * dice.between(2, 20), 2 * dice.between(2, 5), 8};
    expectConforms(Rule::parse(seed % 2 == 0 ? "BusyBoxes" : "BusyBoxesW"),
                   seed % 3 == 0 ? Grid::unbounded(3) : Grid::solid(size), {0.1, seed}, {1, 2, 8},
                   Box::centred(size));
  }
}

TEST(Conformance, ThreadsShareWideRulesAndTables) {
  for (const char* start : {"Bosco:T500,400", "R130,C2,S0-17000,B16800-34000,NN:P300,1100",
                            "R200,C3,S0-80400,B80300-99999:T200,1700", "LifeHistory:K500*,400"}) {
    std::array universes{Universe({.rule = start, .seed = "1"}, {.threads = 1}),
                         Universe({.rule = start, .seed = "1"}, {.threads = 3})};
    for (Universe& universe : universes) {
      universe.step();
    }
    EXPECT_TRUE(textOf(universes[0]) == textOf(universes[1])) << start;
  }
}

// The reference engine would take minutes over these, so a sample of cells is counted one by one.
TEST(Conformance, CountsOfSixteenAndThirtyTwoBits) {
  const std::vector<std::array<std::string, 2>> starts{
      {"R12", "NM:T90,70"},     {"R12", "NN:K90*,70"},  {"R12", "NC:P90,70"},
      {"R130", "NM:K300,310*"}, {"R130", "NM:T100,90"}, {"R185", "NN:T400,390"},
      {"R150", "NC:T330,310"},  {"3DR4", "NM"},         {"3DR21", "NM"}};
  Dice dice(1);
  for (const auto& start : starts) {
    const std::string& range = start[0];
    const std::string& shape = start[1];
    const auto size = range[0] == '3' ? std::optional<std::string>("50x40x45") : std::nullopt;
    const auto soupUnder = [&](const std::string& births) {
      const std::string rule = fmt::format("{},C2,S,B{},{}", range, births, shape);
      return Universe({.rule = rule, .size = size, .seed = "1"});
    };
    // Every other count near the usual one gives birth, so a miscount of one shows.
    const Universe before = soupUnder("");
    const int defaults = before.countNeighbours({});
    const int reach = std::min(defaults / 2, 198);
    std::string births = std::to_string(defaults - reach);
    for (int count = defaults - reach + 2; count <= defaults + reach; count += 2) {
      births += "," + std::to_string(count);
    }
    Universe after = soupUnder(births);
    after.step();
    const auto [first, extent] = before.grid().box();
    int born = 0;
    for (int sample = 0; sample < 80; ++sample) {
      const Point cell = first + Point{dice.between(0, extent.x - 1), dice.between(0, extent.y - 1),
                                       dice.between(0, extent.z - 1)};
      const int above =
          before.get(cell) == 0 ? before.countNeighbours(cell) - (defaults - reach) : -1;
      const bool isBorn = above >= 0 && above <= 2 * reach && above % 2 == 0;
      EXPECT_EQ(after.get(cell), isBorn ? 1 : 0) << range << shape;
      born += isBorn ? 1 : 0;
    }
    EXPECT_GT(born, 3) << range << shape;
  }
}

TEST(Conformance, ATableSurvivesHashLifesCollections) {
  const Start start{.rule = "LifeHistory", .seed = "1", .soupSize = "150x150"};
  Universe hashed(start, {.engine = "hashlife", .memory = 2 << 20});
  Universe plain(start, {.engine = "dense"});
  hashed.advance(333);
  plain.advance(333);
  EXPECT_TRUE(textOf(hashed.clone()) == textOf(plain));
}

// The limits give batches of several sizes, and collections in the middle of them.
TEST(Conformance, HashLifeGivesUpStepsAndTakesOthers) {
  for (const Start& start : {Start{.seed = "1", .soupSize = "900x900"},
                             Start{.rule = "LifeHistory", .seed = "2", .soupSize = "150x150"},
                             Start{.rule = "4555", .seed = "3", .soupSize = "90x90x90"}}) {
    for (const std::uint64_t megabytes : {3, 6, 12}) {
      Universe hashed(start, {.engine = "hashlife", .memory = megabytes << 20});
      Dice dice(static_cast<unsigned>(megabytes));
      int cutShort = 0;
      while (hashed.generation() < 150) {
        const int asked = dice.between(1, 70);
        cutShort += hashed.advance(asked, {.seconds = 0}) == 0 ? 1 : 0;
      }
      Universe plain(start, {.engine = "dense"});
      plain.advance(hashed.generation());
      EXPECT_GT(cutShort, 0) << *start.soupSize;
      EXPECT_TRUE(textOf(hashed.clone()) == textOf(plain)) << *start.soupSize << megabytes;
    }
  }
}

TEST(Conformance, LongRuns) {
  for (const char* suffix : {"T90,70", "P90,70", "K90*,70", "C90,70", "S70", "T90+5,70"}) {
    expectConforms(Rule::parse("B34/S34"), Grid::parseSuffix(suffix), {0.4, 1}, {300});
  }
}

// These are too large for the reference engine, but large enough to be cut into blocks and shared
// among threads. One generation at a time is the plain path, which the tests above have checked.
TEST(Conformance, LeapsAndThreadsMatchSingleSteps) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 3 == 0 ? 3 : 2;
    const Rule rule = randomRule(dice, dimensions);
    const Grid grid =
        dimensions == 2 ? randomFlatGrid(dice, 5000, 900) : randomSolidGrid(dice, {600, 150, 60});
    const int generations = dice.between(20, dimensions == 2 ? 200 : 30);
    Universe stepped = started(rule, grid, {0.3, seed}, {.threads = 1});
    for (int i = 0; i < generations; ++i) {
      stepped.step();
    }
    const std::string expected = textOf(stepped);
    for (const int threads : {1, 2, 7}) {
      Universe leapt = started(rule, grid, {0.3, seed}, {.threads = threads});
      leapt.advance(generations);
      ASSERT_TRUE(textOf(leapt) == expected)
          << rule.text() << grid.suffix() << " on " << grid.sizeText() << ", threads " << threads;
    }
    Ranks ranks(2);
    Universe shared = started(rule, grid, {0.3, seed}, {.threads = 2, .network = ranks.network()});
    shared.advance(generations);
    ASSERT_TRUE(textOf(shared) == expected) << rule.text() << grid.suffix() << " on a cluster";
  }
}

TEST(Conformance, DeepPassesKeepTheParityOfTimeAndPlace) {
  for (const char* text : {"B456/S34L", "B2/S12LE", "345/34/4L", "Critters", "B3/S23|B36/S125"}) {
    for (const Grid& grid : {Grid::flat(2048, 302), Grid::flat(1090, 600, Edges::Dead)}) {
      const Rule rule = Rule::parse(text);
      Universe stepped = started(rule, grid, {0.4, 1}, {.engine = "dense", .threads = 1});
      for (int i = 0; i < 101; ++i) {
        stepped.step();
      }
      Universe leapt = started(rule, grid, {0.4, 1}, {.threads = 3});
      leapt.step();
      leapt.advance(100);
      ASSERT_TRUE(textOf(leapt) == textOf(stepped)) << text << grid.suffix();
    }
  }
}

// Deep passes over wide rows interleave them, and rows of whole words need no margin. There must be
// enough rows for the wavefront's window to be used again.
TEST(Conformance, DeepPassesOverWideRowsMatchSingleSteps) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    const Rule rule = seed == 0 ? Rule::parse("3458/278/5") : randomRule(dice, 2);
    const int width = seed == 0 ? 1024 : dice.pick({512, 1024, 1088, 2048, 3001, 4096, 9000});
    const Grid grid = seed == 0 ? Grid::flat(width, 3000)
                                : Grid::flat(width, 600'000 / width + dice.between(0, 9),
                                             dice.pick({Edges::Wrap, Edges::Dead}));
    const int generations = seed == 0 ? 300 : dice.between(100, 200);
    Universe stepped = started(rule, grid, {0.5, seed + 1}, {.engine = "dense", .threads = 1});
    for (int i = 0; i < generations; ++i) {
      stepped.step();
    }
    const std::string expected = textOf(stepped);
    for (const std::string& simd : simdTargets()) {
      Universe leapt = started(rule, grid, {0.5, seed + 1}, {"dense", 1, 0, simd});
      leapt.advance(generations);
      ASSERT_TRUE(textOf(leapt) == expected) << rule.text() << grid.suffix() << " on " << simd;
    }
  }
}

} // namespace
} // namespace petri
