// What the further families do besides stepping, which tests/cli/test_peers.py holds to the peers.

#include "random_rules.h"
#include "rule/names.h"

namespace petri {
namespace {

Universe soupUnder(const std::string& rule, const std::string& size = "infinite") {
  const bool isSolid = rule.starts_with("BusyBoxes");
  return Universe({.rule = rule,
                   .size = size,
                   .fill = "0.2",
                   .seed = "1",
                   .soupSize = isSolid ? "8x8x8" : "16x16"});
}

TEST(Families, ReversibleRulesRunBackToWhereTheyBegan) {
  Dice dice(1);
  const std::vector<std::array<std::string, 2>> starts{
      {"M" + randomBlockList(dice, false), "infinite"},
      {"M" + randomBlockList(dice, true), "infinite"},
      {"Critters", "32x20"},
      {"2PCA4," + randomBlockList(dice, false), "infinite"},
      {"2PCA4," + randomBlockList(dice, false), "21x17"},
      {"BusyBoxes", "10x10x10"},
      {"BusyBoxesW", "10x10x10"}};
  for (const auto& [rule, size] : starts) {
    Universe universe = soupUnder(rule, size);
    universe.advance(3);
    const std::string early = textOf(universe);
    const Runs cells = runsOf(universe);
    universe.advance(58);
    EXPECT_NE(runsOf(universe), cells) << rule;
    universe.advance(-1);
    universe.advance(-57);
    EXPECT_EQ(textOf(universe), early) << rule;
  }
}

TEST(Families, OtherRulesRefuseToRunBackwards) {
  for (const char* rule : {"Life", "M0,0,4,3,2,5,9,7,1,6,10,11,12,13,14,15"}) {
    Universe universe = soupUnder(rule);
    universe.advance(2);
    EXPECT_FALSE(universe.canRunBackwards());
    EXPECT_TRUE(says(errorOf([&] { universe.advance(-1); }), "backwards"));
    EXPECT_EQ(universe.generation(), 2);
  }
}

TEST(Families, ASaveKeepsTheParityOfTimeAndPlace) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const Rule rule = randomFurtherRule(dice);
    EXPECT_TRUE(Rule::parse(rule.text()) == rule) << rule.text();
    Universe universe(rule, seed % 2 == 0 ? Grid::unbounded(2) : Grid::flat(30, 26));
    universe.fill({0.4, seed}, Box{{dice.between(-9, -6), dice.between(-9, -6)}, {11, 11, 1}});
    universe.advance(dice.between(0, 3));
    const FileType type = dice.pick({"rle", "macrocell"});
    std::ostringstream out;
    universe.write(out, type);
    Universe opened({.pattern = readPattern(out.str())});
    universe.advance(5);
    opened.advance(5);
    EXPECT_EQ(runsOf(opened), runsOf(universe)) << out.str();
  }
}

TEST(Families, EveryNameIsOfARuleThatRuns) {
  const std::vector<std::string> names = allRuleNames();
  EXPECT_GT(names.size(), 640);
  for (const std::string& name : names) {
    EXPECT_EQ(errorOf([&] { Rule::parse(Rule::parse(name).text()); }), "no error") << name;
  }
}

TEST(Families, NamesIgnoreCaseSpacesAndApostrophes) {
  EXPECT_EQ(Rule::parse("PEDESTRIANLIFE").text(), "B38/S23");
  EXPECT_EQ(Rule::parse("brians brain").text(), "/2/3");
  EXPECT_TRUE(says(errorOf([] { Rule::parse("Pedestrain Life"); }), "Pedestrian Life"));
}

TEST(Families, SpellingsOfOneRuleStepAlike) {
  const std::vector<std::array<std::string, 2>> pairs{
      {"r5b34t45s34t58", "Bosco"},
      {"R1,C2,S2-3,B3,N@ff", "Life"},
      {"R1,C2,S3-4,B2,NH", "B2/S34H"},
      {"R1,C2,S3-4,B4-6,NL", "B456/S34L"},
      {"R1,W6E", "W110"},
      {"B3/S23|Life", "Life"},
      {"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"}};
  for (const auto& [one, other] : pairs) {
    std::array universes{soupUnder(one), soupUnder(other)};
    for (Universe& universe : universes) {
      universe.fill({0.45, 2}, Box::centred({60, 60, 1}));
      universe.advance(9);
    }
    EXPECT_FALSE(runsOf(universes[0]).empty()) << one;
    EXPECT_EQ(runsOf(universes[0]), runsOf(universes[1])) << one;
  }
}

TEST(Families, MistakesAreNamed) {
  const std::vector<std::array<std::string, 2>> mistakes{
      {"B4/S3LE", "3 neighbours"},          {"M0,1,2", "expected"},
      {"B3/S23|B3/S23|B3/S23", "only two"}, {"B3/S23|23/3/4", "as many states"},
      {"R2,C2,S2,B3,N@12", "digits"},       {"R51,C2,S2,B3,NG", "50"}};
  for (const auto& mistake : mistakes) {
    EXPECT_TRUE(says(errorOf([&] { Rule::parse(mistake[0]); }), mistake[1]));
  }
  EXPECT_TRUE(says(errorOf([] { soupUnder("Critters", "31x32"); }), "even"));
}

TEST(Families, TheRuleNoneChangesNothing) {
  Universe universe({.pattern = readPattern("x = 3, y = 1, rule = none\nAyO.C!")});
  const Runs cells = runsOf(universe);
  universe.advance(1000);
  EXPECT_EQ(runsOf(universe), cells);
  EXPECT_EQ(universe.population(), 3);
}

/// Each of these is B03/S23, with weights for the states that add nothing or eight to each sum.
TEST(Families, StateWeightsUnderB0) {
  const auto after = [](const char* rule, const char* engine) {
    Universe universe({.pattern = builtInPattern("acorn"), .rule = rule}, {.engine = engine});
    universe.advance(12);
    return runsOf(universe);
  };
  for (const char* rule : {"R1,C2,S2-3,B0,3,NW111101111,01", "R1,C2,S10-11,B8,11,NW111101111,12"}) {
    for (const char* engine : {"auto", "dense", "hashlife", "reference"}) {
      EXPECT_EQ(after(rule, engine), after("B03/S23", "reference")) << rule << " " << engine;
    }
  }
}

TEST(Families, ATableRefusesTheLineOfAnotherNeighbourhood) {
  const std::string head =
      "@RULE A\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";
  EXPECT_TRUE(says(errorOf([&] { Rule::fromFile(head + "0,1,0,0,0,0,0,0,0,1\n"); }), "not 10"));
  EXPECT_EQ(errorOf([&] { Rule::fromFile(head + "0,1,0,0,0,1 is born\n"); }), errorOf([] {}));
}

} // namespace
} // namespace petri
