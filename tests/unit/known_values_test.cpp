// Results from LifeWiki, the Life Lexicon, Bays' papers and Softology's rules.

#include "support.h"

namespace petri {
namespace {

Universe builtIn(const char* name, const char* size) {
  return Universe({.pattern = builtInPattern(name), .size = size});
}

void expectMoves(Universe universe, int period, Point distance) {
  std::vector<Run> expected = runsOf(universe);
  for (Run& run : expected) {
    run.first = run.first + distance;
  }
  universe.advance(period);
  EXPECT_EQ(runsOf(universe), expected);
}

std::vector<BigInt> populations(Universe universe, int count, int stride = 1) {
  std::vector<BigInt> all;
  for (int i = 0; i < count; ++i) {
    universe.advance(stride);
    all.push_back(universe.population());
  }
  return all;
}

TEST(KnownValues, GlidersGlide) {
  expectMoves(builtIn("glider", "20x20"), 4, {1, 1});
  expectMoves(builtIn("glider", "7x5"), 140, {});
  expectMoves(builtIn("bays-glider-4555", "12x12x12"), 4, {-1, -1, 0});
  expectMoves(builtIn("bays-glider-5766", "12x12x12"), 4, {1, 1, 0});
}

TEST(KnownValues, PulsarAndGun) {
  EXPECT_EQ(populations(builtIn("pulsar", "20x20"), 3), (std::vector<BigInt>{56, 72, 48}));
  EXPECT_EQ(populations(builtIn("gosper-gun", "200x200"), 3, 30),
            (std::vector<BigInt>{41, 46, 51}));
}

TEST(KnownValues, Methuselahs) {
  EXPECT_EQ(populations(builtIn("r-pentomino", "700x700"), 1, 1103)[0], 116);
  EXPECT_EQ(populations(builtIn("acorn", "2700x2700"), 1, 5206)[0], 633);
  Universe diehard({.pattern = readPattern("6bo$2o$bo3b3o!"), .size = "64x64"});
  diehard.advance(128);
  EXPECT_EQ(populations(std::move(diehard), 2), (std::vector<BigInt>{2, 0}));
}

TEST(KnownValues, MethuselahsInUnboundedSpace) {
  // Bunnies is by Robert Wainwright and Andrew Trevorrow; Iwona is by Andrzej Okrasinski, and Lidka
  // by him and David Bell.
  const std::vector<std::tuple<std::string, int, int>> cases{
      {"6bo$2o$bo3b3o!", 129, 2},
      {"6bo$2o$bo3b3o!", 130, 0},
      {"b2o$2o$bo!", 1103, 116},
      {"bo$3bo$2o2b3o!", 5206, 633},
      {"o5bo$2bo3bo$2bo2bobo$bobo!", 17332, 1744},
      {"14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!", 28786, 3091},
      {"bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, 1625}};
  for (const char* engine : {"auto", "tiles", "hashlife"}) {
    for (const auto& [cells, generations, population] : cases) {
      EXPECT_EQ(populations(Universe({.pattern = readPattern(cells)}, {engine}), 1, generations)[0],
                population)
          << cells << engine;
    }
  }
}

TEST(KnownValues, GrowthForEver) {
  Universe universe({.pattern = readPattern("3obo$o$3b2o$b2obo$obobo!")}, {.memory = 50 << 20});
  for (const auto& [generation, population] :
       std::vector<std::pair<const char*, const char*>>{{"1e3", "203"},
                                                        {"1e6", "111225"},
                                                        {"1e12", "111111111225"},
                                                        {"1e24", "111111111111111111111225"}}) {
    universe.advance(*BigInt::parse(generation) - universe.generation());
    EXPECT_EQ(universe.population().toString(), population);
  }
}

TEST(KnownValues, GlidersInDeepTime) {
  for (const auto& [name, step] :
       {std::pair{"glider", 1}, {"bays-glider-4555", -1}, {"bays-glider-5766", 1}}) {
    Universe universe({.pattern = builtInPattern(name)});
    const BigInt population = universe.population();
    universe.advance(BigInt::powerOfTwo(200) + 4'000'000'004);
    EXPECT_EQ(universe.population(), population);
    EXPECT_EQ(universe.bounds()->min[1], (BigInt::powerOfTwo(198) + 1'000'000'001) * step);
  }
}

TEST(KnownValues, SoupSettlesToTheKnownDensity) {
  const Start start{.size = "1024x1024", .seed = "1"};
  EXPECT_NEAR(populations(Universe(start), 1, 20'000)[0].toDouble() / (1 << 20), 0.0287, 0.001);
}

TEST(KnownValues, BirthOnZeroIsTruthful) {
  EXPECT_EQ(populations(Universe(Rule::parse("B0/S"), Grid::flat(8, 8)), 2),
            (std::vector<BigInt>{64, 0}));
}

TEST(KnownValues, SoftologyRules) {
  const std::vector<std::tuple<std::string, std::string, std::vector<BigInt>>> cases{
      {"Crystal Growth 1", "1x1x1", {7, 13, 43, 49, 79, 133, 259, 313, 343, 397}},
      {"Crystal Growth 2", "1x1x1", {7, 13, 43, 48, 72, 120, 216, 264, 264, 264}},
      {"Pulse Waves", "1x1x1", {27, 71, 235, 327, 827, 1087, 2643, 2879, 4674, 5940}},
      {"445", "2x2x2", {32, 56, 104, 120, 120, 120, 96, 96, 96, 96}},
      {"Amoeba", "3x3x3", {51, 75, 87, 85, 61, 45, 57, 75, 87, 85}},
      {"Pyroclastic", "3x3x3", {51, 57, 81, 99, 171, 209, 305, 371, 496, 574}}};
  for (const auto& [rule, cube, expected] : cases) {
    for (const char* size : {"30x30x30", "infinite"}) {
      const Start start{.rule = rule, .size = size, .fill = "1", .soupSize = cube};
      EXPECT_EQ(populations(Universe(start), 10), expected) << rule;
    }
  }
}

} // namespace
} // namespace petri
