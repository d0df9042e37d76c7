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
    const Start start{.rule = rule, .size = "30x30x30", .fill = "1", .soupSize = cube};
    EXPECT_EQ(populations(Universe(start), 10), expected) << rule;
  }
}

} // namespace
} // namespace petri
