// Noise, settling, many grids at once, and sweeps.

#include <cmath>
#include <map>

#include "analysis/sweep_lists.h"
#include "base/boxes.h"
#include "random_rules.h"
#include "ranks.h"

namespace petri {
namespace {

std::vector<State> statesOf(const Universe& universe) {
  const Box box = universe.grid().box();
  std::vector<State> states(box.size.x * box.size.y * box.size.z);
  universe.readRegion(box, 0, states);
  return states;
}

TEST(Conformance, SmallNoisyGridsOnThreads) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 5 == 0 ? 3 : 2;
    const Rule rule = seed % 2 == 0 ? randomRule(dice, dimensions)
                                    : Rule::parse(dimensions == 2 ? "Life" : "4555");
    const Grid grid =
        dimensions == 2 ? randomFlatGrid(dice, 300, 70) : randomSolidGrid(dice, {40, 9, 9});
    const Noise noise{dice.pick({0.0, 0.001, 0.03, 0.5, 0.9, 1.0}),
                      dice.pick({1.0, 1.0, 0.5, 0.3, 0.999}), seed};
    const std::vector<std::string> targets = simdTargets();
    Universe expected(rule, grid, {.engine = "reference"});
    Universe actual(rule, grid,
                    {.threads = dice.pick({1, 3}), .simd = targets[seed % targets.size()]});
    const int generations = dice.between(1, 12);
    for (Universe* universe : {&expected, &actual}) {
      universe->fill({0.3, seed});
      universe->setNoise(noise);
    }
    expected.advance(generations + 3);
    actual.advance(generations);
    // Through a file that loses nothing, as when a pickle or the app's kept work is opened.
    std::ostringstream file;
    actual.write(file, actual.losslessType());
    actual.restart({.pattern = readPattern(file.str())});
    actual.advance(3);
    ASSERT_EQ(statesOf(actual), statesOf(expected)) << seed;
    ASSERT_EQ(actual.population(), expected.population()) << seed;
  }
}

TEST(Noise, IsTheSameOnAnyThreadsAndInAnySteps) {
  for (const char* size : {"2048x1500", "1501x1400"}) {
    const Start start{.size = size, .seed = "3", .noise = "0.002", .updateRate = "0.7"};
    Universe single(start, {.threads = 1});
    Universe shared(start, {.threads = 4});
    for (int generation = 0; generation < 70; ++generation) {
      single.step();
    }
    shared.advance(70);
    EXPECT_TRUE(statesOf(single) == statesOf(shared)) << size;
  }
}

// Under B/S nothing lives on, so each generation shows its own flips alone.
TEST(Noise, FlipsCellsIndependentlyWithItsChance) {
  constexpr int side = 1024;
  const auto expectNear = [](double count, double trials, double chance) {
    EXPECT_NEAR(count, trials * chance, 5 * std::sqrt(trials * chance * (1 - chance))) << chance;
  };
  for (const double chance : {1e-4, 0.001, 0.01, 0.1, 0.3, 0.5, 0.501, 0.75, 0.999}) {
    Universe universe(Rule::parse("B/S"), Grid::flat(side, side));
    universe.setNoise({chance, 1, 7});
    universe.step();
    const std::vector<State> first = statesOf(universe);
    universe.step();
    const std::vector<State> second = statesOf(universe);
    expectNear(universe.population().toDouble(), side * side, chance);
    // Pairs that share no cell: in time, and at distances within a word, a row and a chunk.
    for (const int distance : {0, 1, 32, side, 16 * side}) {
      double both = 0;
      double pairs = 0;
      for (int at = 0; at + distance < side * side; ++at) {
        if (distance == 0 || at / distance % 2 == 0) {
          both += second[at] & (distance == 0 ? first[at] : second[at + distance]);
          ++pairs;
        }
      }
      expectNear(both, pairs, std::max(chance * chance, 1 / pairs));
    }
  }
  Universe waiting(
      {.rule = "B/S", .size = "1024x1024", .fill = "1", .seed = "1", .updateRate = "0.2"});
  waiting.advance(3);
  expectNear(waiting.population().toDouble(), side * side, 0.8 * 0.8 * 0.8);
}

TEST(Noise, IsRefusedWhereItHasNoMeaning) {
  EXPECT_TRUE(says(errorOf([] { Universe({.noise = "0.1"}); }), "bounded grid"));
  EXPECT_TRUE(says(errorOf([] { Universe({.size = "9x9", .updateRate = "2"}); }), "from 0 to 1"));
  EXPECT_TRUE(
      says(errorOf([] { Universe({.size = "9x9", .noise = "1%"}).settle(9); }), "no cycle"));
  const Pattern later = readPattern("#C petri-noise 2 0.1\nx = 1, y = 1, rule = B3/S23:T9,9\no!");
  EXPECT_TRUE(says(errorOf([&] { Universe({.pattern = later}); }), "later version"));
}

TEST(Settling, IsTheFirstRepeatThatSingleStepsFind) {
  int settled = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const Rule rule = dice.oneIn(3) ? randomRule(dice, 2) : Rule();
    const Grid grid =
        Grid::flat(dice.between(3, 22), dice.between(3, 22), dice.pick({Edges::Wrap, Edges::Dead}));
    Universe slow(rule, grid, {.engine = "reference"});
    slow.fill({0.4, seed});
    const Pattern start = slow.snapshot();
    std::map<std::vector<State>, int> seen;
    int now = 0;
    for (; now < 700 && seen.try_emplace(statesOf(slow), now).second; ++now) {
      slow.step();
    }
    if (now == 700) {
      continue;
    }
    ++settled;
    const int first = seen[statesOf(slow)];
    for (const int limit : {now - 1, now, now + 500}) {
      Universe universe({.pattern = start});
      const std::optional<Settling> settling = universe.settle(limit);
      ASSERT_EQ(settling.has_value(), limit >= now) << seed;
      ASSERT_EQ(universe.generation(), std::min(limit, now)) << seed;
      if (settling) {
        ASSERT_EQ(settling->generation, first) << seed;
        ASSERT_EQ(settling->period, now - first) << seed;
        ASSERT_EQ(statesOf(universe), statesOf(slow)) << seed;
      }
    }
  }
  EXPECT_GT(settled, 100);
}

TEST(Settling, HasThePublishedValues) {
  const auto settlingOf = [](const char* name, const char* size) {
    return Universe({.pattern = builtInPattern(name), .size = size}).settle(100'000);
  };
  EXPECT_EQ(settlingOf("diehard", "infinite")->generation, 130);
  EXPECT_EQ(settlingOf("pentadecathlon", "infinite")->period, 15);
  EXPECT_EQ(settlingOf("glider", "101x103")->period, 4 * 101 * 103);
  EXPECT_FALSE(settlingOf("glider", "infinite"));
}

TEST(Measurements, CountTheCellsThatCameAndWent) {
  for (const char* size : {"70x50", "infinite"}) {
    for (const char* rule : {"Life", "345/2/4", "Bosco"}) {
      Universe universe({.rule = rule, .size = size, .seed = "1", .soupSize = "40x30"});
      Universe before = universe.clone();
      before.advance(4);
      const Measurement measured = universe.measureAfter(5);
      std::array<int, 2> changes{};
      for (std::int64_t at = 0; at < std::int64_t{160} * 160; ++at) {
        const Point cell{at % 160 - 60, at / 160 - 60};
        if (universe.grid().box().contains(cell) &&
            (before.get(cell) == 0) != (universe.get(cell) == 0)) {
          ++changes[before.get(cell) == 0 ? 0 : 1];
        }
      }
      EXPECT_EQ(measured.births, changes[0]) << rule << size;
      EXPECT_EQ(measured.deaths, changes[1]) << rule << size;
    }
  }
}

TEST(Conformance, SmallGridsStepTogetherOnThreads) {
  for (unsigned seed = 0; seed < 80; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 8 == 0 ? 3 : 2;
    const Rule rule = seed % 2 == 0 ? randomRule(dice, dimensions)
                                    : Rule::parse(dice.pick({"Life", "B2/S34H", "B013/S2V"}));
    const Point size{dice.between(1, 40), dice.between(1, 20), dimensions == 3 ? 3 : 1};
    const int generations = dice.between(0, 4);
    std::vector<State> grids;
    std::vector<State> expected;
    for (int count = dice.pick({1, 8, 13, 150}); count > 0; --count) {
      Universe universe(rule, dimensions == 2 ? Grid::flat(size.x, size.y) : Grid::solid(size),
                        {.engine = "reference"});
      universe.fill({0.4, static_cast<std::uint64_t>(count)});
      for (std::vector<State>* all : {&grids, &expected}) {
        const std::vector<State> states = statesOf(universe);
        all->insert(all->end(), states.begin(), states.end());
        universe.advance(all == &grids ? generations : 0);
      }
    }
    const std::vector<std::string> targets = simdTargets();
    std::vector<State> result(grids.size());
    stepMany(rule, size, grids, result, generations, {.simd = targets[seed / 2 % targets.size()]});
    ASSERT_EQ(result, expected) << seed;
  }
}

TEST(Conformance, EachOfManyGridsStartsInTheFirstPhase) {
  const Rule rule = Rule::parse("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15");
  Universe universe(rule, Grid::flat(4, 4), {.engine = "reference"});
  universe.set({}, 1);
  const auto twice = [&] {
    const std::vector<State> once = statesOf(universe);
    std::vector<State> states = once;
    states.insert(states.end(), once.begin(), once.end());
    return states;
  };
  const std::vector<State> grids = twice();
  std::vector<State> result(grids.size());
  stepMany(rule, {4, 4, 1}, grids, result, 1, {.threads = 1});
  universe.step();
  EXPECT_EQ(result, twice());
}

TEST(Sweep, GivesTheSameRowsOnThreadsAndRanksAndAfterAStop) {
  const SweepOptions options{.rules = {"Life,B36/S23"},
                             .sizes = {"24x20"},
                             .fills = {"0.1:0.5:0.2"},
                             .noises = {"0,0.01"},
                             .seeds = 5,
                             .generations = 300};
  Sweep whole(options, {.threads = 1});
  whole.run();
  ASSERT_EQ(whole.done(), 60);
  for (std::uint64_t index = 0; index < whole.done(); ++index) {
    const SweepRow row = whole.row(index);
    Universe universe = Universe::from({.rule = Rule::parse(row.rule),
                                        .grid = Grid::parseSize(row.size),
                                        .fill = row.fill,
                                        .seed = row.noise.seed,
                                        .noise = row.noise.flip},
                                       {.engine = "reference"});
    universe.advance(300);
    ASSERT_EQ(universe.population(), row.population) << index;
  }
  std::atomic<bool> stop = false;
  Sweep part(options, {.threads = 1});
  part.run({&stop, [&](const BigInt& done) { stop = done >= 7; }});
  EXPECT_EQ(part.done(), 7);
  Sweep rest(options, {.threads = 3});
  rest.resume(part.checkpoint());
  rest.run();
  EXPECT_EQ(rest.checkpoint(), whole.checkpoint());
#ifndef __EMSCRIPTEN__
  Ranks ranks(3);
  Sweep spread(options, {.threads = 2, .network = ranks.network()});
  spread.run();
  EXPECT_EQ(spread.checkpoint(), whole.checkpoint());
#endif
  EXPECT_TRUE(
      says(errorOf([&] { Sweep({.sizes = {"24x20"}}).resume(whole.checkpoint()); }), "sweep with"));
}

TEST(Sweep, TellsRulesFromTheCommasWithinThem) {
  EXPECT_EQ(
      listedRules({"3D4,5/5,4555", "B3/S23:T30,20,R2,C0,M1,S3..5,B3..4,NM"}),
      (std::vector<std::string>{"3D4,5/5", "4555", "B3/S23:T30,20", "R2,C0,M1,S3..5,B3..4,NM"}));
}

} // namespace
} // namespace petri
