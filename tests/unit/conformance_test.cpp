// Holds every engine to the reference one, on every instruction set and several thread counts.
// An engine joins by being in `engineNames()`.

#include "random_rules.h"

namespace petri {
namespace {

Grid randomFlatGrid(Dice& dice, int widest, int tallest) {
  // Rows of whole vectors take a path of their own.
  const int width = dice.oneIn(5) ? dice.pick({64, 128, 256, 512, 1024}) : dice.between(1, widest);
  const int height = dice.between(1, tallest);
  const int shift = dice.between(-9, 9);
  switch (dice.between(0, 11)) {
  case 0:
    return Grid::flat(width, height).shifted(shift, 0);
  case 1:
    return Grid::flat(width, height).shifted(0, shift);
  case 2:
    return Grid::flat(width, height, Edges::KleinTopBottom).shifted(shift % 2, 0);
  case 3:
    return Grid::flat(width, height, Edges::KleinLeftRight).shifted(0, shift % 2);
  case 4:
    return Grid::flat(width, height, Edges::CrossSurface);
  case 5:
    return Grid::flat(height, height, Edges::Sphere);
  default:
    return Grid::flat(width, height, dice.pick({Edges::Wrap, Edges::Dead}));
  }
}

Grid randomSolidGrid(Dice& dice, Point most) {
  for (int axis = 0; axis < 3; ++axis) {
    most[axis] = dice.between(1, static_cast<int>(most[axis]));
  }
  return Grid::solid(most, dice.pick({Edges::Wrap, Edges::Dead}));
}

Universe started(const Rule& rule, const Grid& grid, const Soup& soup, const Resources& resources) {
  Universe universe(rule, grid, resources);
  universe.fill(soup);
  return universe;
}

/// Compares after each leap, with an edit between leaps.
void expectConforms(const Rule& rule, const Grid& grid, const Soup& soup,
                    const std::vector<int>& leaps) {
  SCOPED_TRACE(rule.text() + grid.suffix() + " on " + grid.sizeText());
  const auto history = [&](const Resources& resources) {
    Universe universe = started(rule, grid, soup, resources);
    std::vector<std::string> stages;
    for (const int leap : leaps) {
      universe.advance(leap);
      stages.push_back(textOf(universe) + universe.population().toString());
      universe.set(grid.box().last(), static_cast<State>(rule.states() - 1));
    }
    return stages;
  };
  const std::vector<std::string> expected = history({.engine = "reference"});
  for (const std::string& engine : engineNames()) {
    int threads = static_cast<int>(soup.seed % 3);
    for (const std::string& simd :
         engine == "reference" ? std::vector<std::string>() : simdTargets()) {
      threads = threads % 3 + 1;
      ASSERT_TRUE(history({engine, threads, 0, simd}) == expected)
          << engine << " on " << simd << " with " << threads << " threads";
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
    Point most{6, 6, 6};
    most[dice.between(0, dimensions - 1)] = dimensions == 2 ? 20'000 : 3000;
    const Grid grid = dimensions == 2 ? randomFlatGrid(dice, static_cast<int>(most.x),
                                                       std::min(static_cast<int>(most.y), 300))
                                      : randomSolidGrid(dice, most);
    expectConforms(randomRule(dice, dimensions), grid, {0.3, seed}, {1, dice.between(2, 12)});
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
  }
}

} // namespace
} // namespace petri
