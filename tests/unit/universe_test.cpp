#include <cmath>
#include <thread>

#include "engine/tiles/tile_engine.h"
#include "support.h"

namespace petri {
namespace {

TEST(Universe, GetsSetsAndCountsAcrossEdges) {
  for (const Edges edges : {Edges::Wrap, Edges::Dead}) {
    Universe universe(Rule(), Grid::flat(5, 4, edges));
    universe.set({-2, -2}, 1);
    EXPECT_EQ(universe.get({-2, -2}), 1);
    EXPECT_EQ(universe.countNeighbours({-1, -1}), 1);
    EXPECT_EQ(universe.countNeighbours({2, 1}), edges == Edges::Wrap ? 1 : 0);
    EXPECT_TRUE(says(errorOf([&] { universe.set({3, 0}, 1); }), "outside"));
    EXPECT_TRUE(says(errorOf([&] { universe.set({0, 0}, 2); }), "state 2"));
    universe.clear();
    EXPECT_EQ(universe.population(), 0);
    EXPECT_FALSE(universe.bounds());
  }
}

TEST(Universe, CountsTwentySixNeighbours) {
  Universe universe(Rule::parse("4555"), Grid::solid({3, 3, 3}, Edges::Dead));
  universe.fill({1, 0});
  EXPECT_EQ(universe.countNeighbours({0, 0, 0}), 26);
  EXPECT_EQ(universe.countNeighbours({1, 1, 1}), 7);
}

TEST(Universe, SoupDependsOnlyOnSeedAndCoordinates) {
  Universe small(Rule(), Grid::flat(77, 13));
  Universe large(Rule(), Grid::flat(1000, 50));
  small.fill({0.3, 7});
  large.fill({0.3, 7}, small.grid().box());
  EXPECT_EQ(runsOf(small), runsOf(large));
  large.fill({0.3, 7});
  large.reshape(Rule(), small.grid());
  EXPECT_EQ(runsOf(small), runsOf(large));
  large.fill({0.3, 8});
  EXPECT_NE(runsOf(small), runsOf(large));
}

TEST(Universe, SoupHasTheDensityAskedFor) {
  for (const double fill : {0.0, 0.001, 0.2, 0.5, 0.73, 1.0}) {
    Universe universe(Rule(), Grid::flat(1000, 1000));
    universe.fill({fill, 3});
    EXPECT_NEAR(universe.population().toDouble(), fill * 1e6, 5e3 * std::sqrt(fill * (1 - fill)));
  }
}

TEST(Universe, PlacesPatterns) {
  const auto corner = [](const char* text, const std::optional<std::string>& size) {
    return boxOf(Universe({.pattern = readPattern(text), .size = size})).first;
  };
  EXPECT_EQ(corner("x=3,y=5\no!", {}), (Point{0, 0}));
  EXPECT_EQ(corner("x=3,y=5\no!", "20x20"), (Point{-1, -2}));
  EXPECT_EQ(corner("x=0,y=0\n4o!", "20x20"), (Point{-2, 0}));
  EXPECT_EQ(corner("x=3,y=5,rule=B3/S23:T20,10\no!", {}), (Point{-1, -2}));
  EXPECT_EQ(corner("x=0,y=0,rule=B3/S23:T20,10\no!", {}), (Point{-10, -5}));
  EXPECT_EQ(corner("#CXRLE Pos=4,-7\nx=3,y=5\no!", "20x20"), (Point{4, -7}));
  EXPECT_EQ(corner("3D version=1 size=10 pos=1,2,3\nx=1 y=1 z=1\no!", {}), (Point{-4, -3, -2}));
  EXPECT_EQ(corner("3D version=1\nx=1 y=1 z=1\no!", {}), (Point{-50, -50, -50}));
}

TEST(Universe, BadStartChangesNothing) {
  Universe universe({.size = "40x40"});
  const std::string before = textOf(universe);
  const auto refusal = [&](const Start& start) {
    return errorOf([&] { universe.restart(start); });
  };
  EXPECT_TRUE(says(refusal({.pattern = builtInPattern("pulsar"), .size = "8x8"}), "does not fit"));
  EXPECT_TRUE(says(refusal({.rule = "4555", .size = "8x8"}), "3D rule"));
  EXPECT_TRUE(
      says(refusal({.pattern = builtInPattern("glider"), .rule = "4555"}), "pattern is 2D"));
  EXPECT_TRUE(says(refusal({.size = "8x8", .fill = "101%"}), "fill"));
  EXPECT_TRUE(says(refusal({.size = "8x8", .fill = "nan"}), "fill"));
  EXPECT_TRUE(says(refusal({.size = "8x8", .seed = "-1"}), "seed"));
  EXPECT_TRUE(says(refusal({.size = "8x8", .soupSize = "9x9"}), "does not fit"));
  EXPECT_TRUE(says(refusal({.size = "2000000000x2000000000"}), "memory limit"));
  EXPECT_TRUE(says(refusal({.size = "2000000000x2000000000x2000000000"}), "memory limit"));
  EXPECT_TRUE(says(refusal({.pattern = readPattern("A$B!"), .size = "8x8"}), "state 2"));
  EXPECT_EQ(textOf(universe), before);
}

TEST(Universe, OutOfMemoryStopsAtAWholeGeneration) {
  const Start start{.rule = "B2/S", .seed = "1", .soupSize = "8x8"};
  for (const char* engine : {"tiles", "hashlife", "auto"}) {
    Universe cramped(start, {engine, 1, 300'000});
    EXPECT_TRUE(says(errorOf([&] { cramped.advance(1'000'000); }), "memory limit"));
    Universe roomy(start, {"dense"});
    roomy.advance(cramped.generation());
    EXPECT_GT(cramped.generation(), 100);
    EXPECT_TRUE(textOf(cramped) == textOf(roomy)) << engine;
  }
}

TEST(Universe, ReadsAVastPatternAtAnyZoom) {
  Universe universe({.pattern = builtInPattern("gosper-gun")});
  universe.advance(std::int64_t{1} << 52);
  // The gliders reach a quarter as far along the diagonal.
  std::array<State, 64> image{};
  universe.readRegion({{0, 0}, {8, 8, 1}}, 48, image);
  for (int i = 0; i < 8; ++i) {
    EXPECT_TRUE(i == 4 || image[9 * i] == (i < 4 ? 1 : 0)) << i;
  }
  EXPECT_EQ(image[3], 0);
}

TEST(Universe, StopsAtAWholeGeneration) {
  const Start start{.size = "700x700", .seed = "5"};
  Universe stopped(start);
  std::atomic<bool> stop = false;
  std::atomic<bool> running = false;
  std::thread stopper([&] {
    while (!running) {
      std::this_thread::yield();
    }
    stop = true;
  });
  const BigInt done =
      stopped.advance(1'000'000'000'000, {&stop, [&](const BigInt& /*done*/) { running = true; }});
  stopper.join();
  Universe unbroken(start);
  unbroken.advance(done);
  EXPECT_GT(done, 0);
  EXPECT_TRUE(textOf(stopped) == textOf(unbroken));
}

TEST(Universe, ATypedSetupGivesWhatItsTextsGive) {
  const petri::Setup setup{.rule = Rule::parse("HighLife"),
                           .grid = Grid::flat(40, 30, Edges::Dead),
                           .fill = 0.25,
                           .seed = 7,
                           .soupSize = Point{20, 10, 1}};
  EXPECT_EQ(textOf(Universe::from(setup)),
            textOf(Universe(Start{{}, "B36/S23", "40x30", "dead", "25%", "7", "20x10"})));
  EXPECT_TRUE(says(errorOf([] { Universe::from({.fill = 2}); }), "from 0 to 1"));
  EXPECT_TRUE(says(errorOf([] { Universe::from({.soupSize = Point{4, 4, 4}}); }), "does not fit"));
}

TEST(Universe, TilesKeepAnEditAfterAStepThatWasStoppedAtOnce) {
  ThreadPool pool(1);
  const auto tiles = makeTileEngine({Rule(), Grid(), pool, kernel::routinesFor(""), 1 << 24});
  std::atomic<bool> stop = true;
  tiles->write(runsOf(readPattern("2o$2o!")), {20, 20});
  EXPECT_EQ(tiles->advance(8, {stop}), 0);
  tiles->write(runsOf(readPattern("bo$2bo$3o!")), {45, 20});
  stop = false;
  EXPECT_EQ(tiles->advance(8, {stop}), 8);
  EXPECT_EQ(tiles->population(), 4 + 5);
}

TEST(Universe, APasteMustLieOnItsOwnGrid) {
  Universe universe(Rule(), Grid::flat(4, 4));
  const Pattern stray = readPattern("x = 1, y = 1, rule = B3/S23:T4,4\no100000$o!");
  EXPECT_THROW(universe.paste(stray, {}, Mode::Xor), Error);
  EXPECT_EQ(universe.population(), 0);
}

TEST(Universe, ADistantDeadCellTakesNoRoom) {
  Universe universe(Rule::parse("R2,C2,S5-9,B7-8"), Grid());
  universe.set({}, 1);
  universe.set({1'000'000'000, 1'000'000'000}, 0);
  EXPECT_EQ(universe.population(), 1);
}

TEST(Universe, AnInvertedGenerationIsNoPeriod) {
  EXPECT_THROW(written(readPattern("x = 1, y = 1, rule = B012/S\no!"), "apgcode"), Error);
}

} // namespace
} // namespace petri
