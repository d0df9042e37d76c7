#include <map>

#include "support.h"

namespace petri {
namespace {

constexpr const char* spaceRake = "xp0_y56ed72xa1197zy24aroooxgs2iszy71y011ggggz5889ey85w43";
constexpr const char* noahsArk = "xp0_y52509c8z0gz509s";

Identity identityOfBuiltIn(const std::string& name) { return identify(builtInPattern(name)); }

Pattern both(const std::string& first, const std::string& second, Point offset) {
  return combined(builtInPattern(first), moved(builtInPattern(second), offset), Mode::Or);
}

std::string emitted(const Identity& identity) {
  std::string text;
  for (const Emission& each : identity.emits) {
    text += std::to_string(each.count) + " " + each.name + " " + each.direction + ";";
  }
  return text;
}

// The figures in these tests are LifeWiki's.

TEST(Identify, MeasuresOscillators) {
  const Identity pulsar = identityOfBuiltIn("pulsar");
  EXPECT_EQ(pulsar.rotor, 64);
  EXPECT_EQ(pulsar.stator, 24);
  EXPECT_NEAR(*pulsar.volatility, 0.73, 0.005);
  EXPECT_NEAR(*pulsar.temperature, 0.48, 0.01);
  EXPECT_EQ(identityOfBuiltIn("pentadecathlon").volatility, 1);
  for (const auto& [name, mod] : std::map<std::string, int>{{"blinker", 1},
                                                            {"toad", 2},
                                                            {"glider", 2},
                                                            {"lwss", 2},
                                                            {"pulsar", 3},
                                                            {"xp4_37bkic", 2}}) {
    EXPECT_EQ(identityOfBuiltIn(name).mod, mod) << name;
  }
}

TEST(Identify, MapsThePeriodOfEachCell) {
  const Identity pair = identify(both("pulsar", "blinker", {30, 0}));
  EXPECT_EQ(pair.period, 6);
  EXPECT_EQ(pair.strictVolatility, 0);
  std::map<std::int64_t, std::size_t> cells;
  for (const CellsOfPeriod& part : pair.periodMap) {
    cells[part.period] = part.cells.size();
  }
  EXPECT_EQ(cells, (std::map<std::int64_t, std::size_t>{{1, 24 + 1}, {2, 4}, {3, 64}}));
}

TEST(Identify, NamesSymmetriesAsCatagolueDoes) {
  // Under this rule every soup is a still life.
  for (const std::string& symmetry : symmetryNames(2)) {
    EXPECT_EQ(identityOfBuiltIn("hashsoup/" + symmetry + "/k_test0/bs012345678").symmetry,
              symmetry);
  }
}

TEST(Identify, SaysWhatGunsAndPuffersEmit) {
  const Identity gun = identityOfBuiltIn("gosper-gun");
  EXPECT_EQ(emitted(gun), "1 glider south-east;");
  EXPECT_EQ(gun.growth, Growth::Linear);
  EXPECT_DOUBLE_EQ(*gun.growthRate, 5.0 / 30);
  EXPECT_EQ(emitted(identityOfBuiltIn("ten-cells")), "8 block ;");
  const Identity rake = identityOfBuiltIn(spaceRake);
  EXPECT_EQ(std::tuple(rake.kind, rake.period, rake.name),
            std::tuple(Kind::Puffer, 20, "space rake"));
  ASSERT_EQ(rake.emits.size(), 1);
  EXPECT_EQ(std::tuple(rake.emits[0].count, rake.emits[0].speed), std::tuple(1, "c/4 diagonal"));
  EXPECT_EQ(identityOfBuiltIn(noahsArk).period, 1344);
}

TEST(Identify, KnowsAGunInAnyPhaseAndOrientation) {
  Universe gun({.pattern = rotated(builtInPattern("gosper-gun"), 90)});
  gun.advance(47);
  const Identity identity = identify(gun.snapshot());
  EXPECT_EQ(identity.name, "Gosper glider gun");
  EXPECT_EQ(emitted(identity), "1 glider south-west;");
}

TEST(Identify, WaitsForAStreamThatWillHitSomething) {
  Universe gun({.pattern = builtInPattern("gosper-gun")});
  gun.advance(20'000);
  const Point head = boxOf(gun).last();
  const Identity early = identify(both("gosper-gun", "block", head), 10'000);
  EXPECT_EQ(early.kind, Kind::Unknown);
  EXPECT_TRUE(says(early.reason, "collide"));
  EXPECT_EQ(identify(both("gosper-gun", "block", head + Point{50}), 10'000).kind, Kind::Gun);
}

TEST(Identify, TellsQuadraticGrowthFromOther) {
  // One cell becomes a square of side 2t + 1.
  const Identity square = identify(readPattern("x = 1, y = 1, rule = B12345678/S012345678\no!"));
  EXPECT_EQ(square.growth, Growth::Quadratic);
  EXPECT_NEAR(*square.growthRate, 4, 0.5);
  EXPECT_EQ(identify(builtInPattern("replicator"), 20'000).growth, Growth::Other);
  EXPECT_EQ(identify(builtInPattern("acorn"), 4000).growth, std::nullopt);
}

TEST(Identify, FindsPeriodsOfPatternsTooWideToList) {
  const Point far{1 << 20, 5};
  const Identity pair = identify(both("pentadecathlon", "xp8_gk2gb3z11", far));
  EXPECT_EQ(std::tuple(pair.kind, pair.period), std::tuple(Kind::Oscillator, 120));
  const Identity fleet = identify(both("glider", "glider", far));
  EXPECT_EQ(std::tuple(fleet.period, fleet.displacement), std::tuple(4, Point{1, 1}));
  EXPECT_EQ(identify(both("pentadecathlon", "xp8_gk2gb3z11", far), 50).kind, Kind::Unknown);
  // These are not periodic from the start, or move apart.
  EXPECT_EQ(
      identify(combined(readPattern("2o$o!"), moved(builtInPattern("pulsar"), far), Mode::Or)).kind,
      Kind::Unknown);
  EXPECT_EQ(identify(both("glider", "block", far), 5000).kind, Kind::Unknown);
}

/// The first generation whose cells come back, and how soon, by keeping every generation.
std::pair<std::int64_t, std::int64_t> cycleByReference(const Pattern& pattern) {
  Universe universe({.pattern = pattern}, {.engine = "reference"});
  std::vector<std::vector<Run>> seen;
  while (true) {
    const std::vector<Run> now = runsOf(universe);
    if (const auto same = std::find(seen.begin(), seen.end(), now); same != seen.end()) {
      return {same - seen.begin(), seen.end() - same};
    }
    seen.push_back(now);
    universe.step();
  }
}

TEST(Identify, TakesTheGridAsPartOfAPatternThatTouchesItsEdges) {
  int seed = 0;
  for (const char* rule : {"B3/S23:T12,10", "B3/S23:P12,10", "B3/S23:K12*,10", "B36/S23:S10",
                           "B0123478/S01234678:T8,8", "R2,C0,S5..9,B7..8:T10,10"}) {
    const Pattern soup = Universe({.rule = rule, .seed = std::to_string(++seed)}).snapshot();
    const auto [start, period] = cycleByReference(soup);
    const Identity identity = identify(soup);
    EXPECT_TRUE(identity.isOnGrid) << rule;
    EXPECT_EQ(identity.lifespan.value_or(0), start) << rule;
    EXPECT_EQ(identity.period.value_or(1), period) << rule;
  }
}

TEST(Identify, AddsTheFateOnItsGridOfAPatternThatIsClearOfTheEdges) {
  const auto gliderOn = [](const char* grid) {
    Pattern glider = builtInPattern("glider");
    glider.position = Point{};
    glider.grid = Grid::parseSuffix(grid);
    return glider;
  };
  const Identity wrapped = identify(gliderOn("T20,30"));
  EXPECT_EQ(std::tuple(wrapped.kind, wrapped.isOnGrid), std::tuple(Kind::Spaceship, false));
  EXPECT_EQ(wrapped.onGrid->period, 4 * 60);
  const Pattern walled = gliderOn("P20,20");
  EXPECT_EQ(identify(walled).onGrid->lifespan, cycleByReference(walled).first);
  EXPECT_EQ(identify(gliderOn("T2000000000,2000000000")).onGrid->kind, Kind::Unknown);
}

TEST(Identify, TakesWideRules) {
  const Rule rule = Rule::parse("R2,C0,S5..9,B7..8");
  std::map<Kind, int> kinds;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Universe universe(rule, Grid(), {.engine = "reference"});
    universe.fill({0.4, seed}, Box{{}, {7, 7, 1}});
    const Identity identity = identify(universe.snapshot(), 2000);
    ++kinds[identity.kind];
    if (identity.lifespan) {
      universe.advance(*identity.lifespan);
      EXPECT_EQ(universe.population(), *identity.finalPopulation) << seed;
    }
    for (const Find& find : identity.objects) {
      const Pattern object = builtInPattern(find.apgcode + "/" + rule.text());
      const Identity own = identify(object);
      Universe alone({.pattern = object}, {.engine = "reference"});
      const Pattern start = alone.snapshot();
      alone.advance(*own.period);
      EXPECT_TRUE(haveSameCells(moved(start, *own.displacement), alone.snapshot())) << find.apgcode;
    }
  }
  EXPECT_GT(kinds[Kind::Settles], 0);
}

} // namespace
} // namespace petri
