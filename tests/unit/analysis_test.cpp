#include <cmath>
#include <map>

#include "support.h"

namespace petri {
namespace {

Identity identityOf(const std::string& text) { return identify(readPattern(text)); }

std::map<std::string, std::uint64_t> countsOf(const std::vector<Find>& finds) {
  std::map<std::string, std::uint64_t> counts;
  for (const Find& find : finds) {
    counts[find.name.empty() ? find.apgcode : find.name] = find.count;
  }
  return counts;
}

TEST(Identify, GivesTheGlidersPublishedFacts) {
  const Identity glider = identityOf("3o$o$bo!");
  EXPECT_EQ(glider.kind, Kind::Spaceship);
  EXPECT_EQ(glider.displacement, (Point{-1, -1}));
  EXPECT_EQ(glider.speed, "c/4 diagonal");
  EXPECT_EQ(glider.apgcode + " " + glider.name, "xq4_153 glider");
  EXPECT_EQ(glider.heat, 4);
  EXPECT_EQ((*glider.rules)[0].text() + " " + (*glider.rules)[1].text(), "B3/S23 B3678/S0235678");
  EXPECT_EQ(identify(builtInPattern("sir-robin")).speed, "(2,1)c/6 oblique");
  EXPECT_EQ(identify(builtInPattern("weekender")).speed, "2c/7 orthogonal");
  EXPECT_EQ(identify(builtInPattern("pulsar")).population, (std::array<std::int64_t, 2>{48, 72}));
}

TEST(Identify, FollowsLifeWikiOnWhatSettles) {
  const Identity bunnies = identify(builtInPattern("bunnies"));
  EXPECT_EQ(bunnies.lifespan, 17332);
  EXPECT_EQ(countsOf(bunnies.objects), (std::map<std::string, std::uint64_t>{{"blinker", 136},
                                                                             {"block", 109},
                                                                             {"beehive", 65},
                                                                             {"glider", 40},
                                                                             {"boat", 18},
                                                                             {"loaf", 18},
                                                                             {"ship", 7},
                                                                             {"tub", 4},
                                                                             {"pond", 3},
                                                                             {"toad", 2}}));
  EXPECT_EQ(identify(builtInPattern("diehard")).kind, Kind::Dies);
  EXPECT_EQ(identityOf("x = 0, y = 0\n!").kind, Kind::Empty);
}

TEST(Identify, DoesNotGuess) {
  EXPECT_EQ(identify(builtInPattern("acorn"), 5000).kind, Kind::Unknown);
  EXPECT_EQ(identify(builtInPattern("replicator"), 3000).kind, Kind::Unknown);
  // The glider is 8,000 generations from the block, and nothing changes until then.
  const Pattern collision = readPattern("bo$2bo$3o2000$2002b2o$2002b2o!");
  EXPECT_EQ(identify(collision, 4000).kind, Kind::Unknown);
  EXPECT_GT(identify(collision).lifespan, 7900);
}

TEST(Identify, TellsGunsFromPuffers) {
  EXPECT_EQ(identify(builtInPattern("gosper-gun")).kind, Kind::Gun);
  const Identity engine = identify(builtInPattern("ten-cells"));
  EXPECT_EQ(engine.kind, Kind::Puffer);
  EXPECT_EQ(engine.speed, "c/12 diagonal");
}

TEST(Identify, A3dCodeIsTheSameInEveryPhaseAndOrientation) {
  Universe universe({.pattern = builtInPattern("bays-glider-4555")});
  EXPECT_EQ(identify(universe.snapshot()).displacement, (Point{-1, -1, 0}));
  const std::string code = identify(universe.snapshot()).apgcode;
  Orientation turn;
  do {
    for (int flips = 0; flips < 8; ++flips) {
      turn.flips = {(flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
      universe.step();
      EXPECT_EQ(identify(oriented(universe.snapshot(), turn)).apgcode, code);
    }
  } while (std::next_permutation(turn.axes.begin(), turn.axes.end()));
  EXPECT_EQ(identify(builtInPattern(code)).apgcode, code);
}

/// The reference engine must bring an object back in its period, and so must its extreme rules.
void expectConfirmed(const Find& find, const Rule& rule) {
  const Pattern pattern = builtInPattern(find.apgcode + "/" + rule.text());
  const Identity identity = identify(pattern);
  ASSERT_EQ(identity.apgcode, find.apgcode) << rule.text();
  const auto [min, greatest] = identity.rules.value_or(std::array{rule, rule});
  for (const Rule& other : {rule, min, greatest}) {
    Universe universe({.pattern = pattern, .rule = other.text()}, {.engine = "reference"});
    std::vector<Run> expected = runsOf(universe);
    for (Run& run : expected) {
      run.first = run.first + *identity.displacement;
    }
    universe.advance(*identity.period);
    EXPECT_EQ(runsOf(universe), expected) << find.apgcode << " in " << other.text();
  }
}

TEST(Census, ItsObjectsAreRealInEveryFamilyOfRules) {
  for (const char* text :
       {"B36/S125", "B3/S2-i34q", "B2/S34H", "B3/S23V", "3458/37/4", "12/34/3",
        "B0123478/S01234678", "B0124/S014", "B013468/S02", "5766", "3D4,5/5", "5-7/6/3/M"}) {
    Census census({.rule = Rule::parse(text), .seed = 1, .side = 10});
    census.run(30);
    std::uint64_t restless = 0;
    for (const Find& find : census.finds()) {
      if (find.apgcode[0] == 'x' || find.apgcode[0] == 'v') {
        expectConfirmed(find, census.soups().rule);
      } else {
        restless += find.count;
      }
    }
    EXPECT_EQ(census.settled() + restless, 30) << text;
  }
}

TEST(Census, CountsTheCellsThatTheEngineLeaves) {
  for (const std::string& symmetry : symmetryNames(2)) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Pattern soup =
          builtInPattern("soup-" + symmetry + "-" + std::to_string(seed) + "-0/B3/S23");
      Census census({.symmetry = symmetry, .seed = seed}, {.threads = 1});
      census.run(1);
      BigInt min = 0;
      BigInt max = 0;
      for (const Find& find : census.finds()) {
        const auto [low, high] = *identify(builtInPattern(find.apgcode)).population;
        min += low * find.count;
        max += high * find.count;
      }
      Universe universe({.pattern = soup});
      universe.advance(1 << 17);
      EXPECT_TRUE(universe.population() >= min && universe.population() <= max) << soup.name;
    }
  }
}

TEST(Census, MatchesCatagolue) {
  Census census({.seed = 3});
  census.run(4000);
  auto counts = countsOf(census.finds());
  double total = 0;
  for (const auto& [name, count] : counts) {
    total += static_cast<double>(count);
  }
  EXPECT_NEAR(total / 4000, 21.845, 1.3);
  for (const auto& [name, share] : std::map<std::string, double>{{"block", 30.888},
                                                                 {"blinker", 28.685},
                                                                 {"beehive", 16.369},
                                                                 {"glider", 8.782},
                                                                 {"loaf", 4.829},
                                                                 {"boat", 4.465},
                                                                 {"ship", 3.076}}) {
    EXPECT_NEAR(100 * static_cast<double>(counts[name]) / total, share, 0.2 * std::sqrt(share))
        << name;
  }
}

TEST(Census, SplitsPseudoObjectsAndKeepsTrueOnesWhole) {
  const auto partsOf = [](const std::string& cells) {
    // The lone cell dies, which makes it a pattern that settles.
    return countsOf(identityOf(cells + "40$o!").objects);
  };
  using Counts = std::map<std::string, std::uint64_t>;
  EXPECT_EQ(partsOf("2ob2o$2ob2o"), (Counts{{"block", 2}}));
  EXPECT_EQ(partsOf("2b3o2$o5bo$o5bo$o5bo2$2b3o"), (Counts{{"blinker", 4}}));
  EXPECT_EQ(partsOf("2o$2o2$4o$o2bo"), (Counts{{"block on table", 1}}));
  EXPECT_EQ(partsOf("2o$o2bo$2b2o"), (Counts{{"aircraft carrier", 1}}));
  EXPECT_EQ(partsOf("10o"), (Counts{{"pentadecathlon", 1}}));
}

TEST(Census, IsTheSameOnAnyThreadsAndAfterResuming) {
  const Soups soups{.symmetry = "D2", .seed = 9};
  Census whole(soups, {.threads = 1});
  whole.run(300);
  Census first(soups, {.threads = 3, .simd = simdTargets().back()});
  first.run(77);
  Census second(soups, {.threads = 2});
  second.resume(first.checkpoint());
  second.run(300);
  EXPECT_EQ(second.checkpoint(), whole.checkpoint());
  EXPECT_TRUE(says(errorOf([&] { Census({.symmetry = "D2"}).resume(first.checkpoint()); }),
                   "seed 9, not seed 0"));
  EXPECT_TRUE(says(errorOf([&] { second.resume(first.checkpoint().substr(0, 200)); }), "damaged"));
}

TEST(Census, SymmetricSoupsAreSymmetric) {
  const auto isKeptBy = [](const std::string& name, const Orientation& turn) {
    const Pattern soup = builtInPattern(name);
    const Pattern turned = oriented(soup, turn);
    auto runs = runsOf(turned);
    for (auto& run : runs) {
      run.first = run.first - turn(Box{{}, soup.declaredSize}).first;
    }
    return runs == runsOf(soup);
  };
  const Orientation mirror{.flips = {false, true, false}};
  const Orientation half{.flips = {true, true, false}};
  const Orientation quarter{{1, 0, 2}, {true, false, false}};
  for (const auto& [name, kept] :
       std::map<std::string, std::array<bool, 3>>{{"C1", {false, false, false}},
                                                  {"C2", {false, true, false}},
                                                  {"C2_1", {false, true, false}},
                                                  {"C4", {false, true, true}},
                                                  {"D2", {true, false, false}},
                                                  {"D4", {true, true, false}},
                                                  {"D8_1", {true, true, true}}}) {
    for (const char* rule : {"Life", "4555"}) {
      const std::string sample = "soup-" + name + "-5-6/" + rule;
      EXPECT_EQ(
          (std::array{isKeptBy(sample, mirror), isKeptBy(sample, half), isKeptBy(sample, quarter)}),
          kept)
          << sample;
    }
  }
}

TEST(Census, FindsBaysGliders) {
  for (const char* rule : {"4555", "5766"}) {
    Census census({.rule = Rule::parse(rule), .seed = 1});
    census.run(300);
    EXPECT_TRUE(countsOf(census.finds()).contains(std::string("Bays' ") + rule + " glider"))
        << rule;
  }
}

TEST(Explore, RanksRulesByShipsThatTheReferenceConfirms) {
  for (const int dimensions : {2, 3}) {
    const std::vector<Survey> surveys = explore(dimensions, 25, dimensions == 2 ? 2 : 1);
    ASSERT_FALSE(surveys[0].spaceships.empty());
    EXPECT_EQ(surveys[0].temper, Temper::Lively);
    for (const Survey& survey : surveys) {
      EXPECT_LE(survey.spaceships.size(), surveys[0].spaceships.size());
      for (const Find& ship : survey.spaceships) {
        expectConfirmed(ship, survey.rule);
      }
    }
  }
}

} // namespace
} // namespace petri
