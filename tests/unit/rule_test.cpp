#include "random_rules.h"

namespace petri {
namespace {

void expectSpelling(const char* canonical, std::initializer_list<const char*> others,
                    int dimensions = 2) {
  EXPECT_EQ(Rule::parse(canonical).text(), canonical);
  for (const char* text : others) {
    EXPECT_EQ(Rule::parse(text, dimensions).text(), canonical) << text;
  }
}

TEST(Rule, FlatSpellings) {
  expectSpelling("B3/S23", {"b3s23", "S23/B3", "23/3", "Life", " life ", "B3/S32", "B3/S23/2"});
  expectSpelling("B2/S", {"/2", "Seeds", "b2s"});
  expectSpelling("B3678/S34678", {"Day & Night", "day-and-night"});
  expectSpelling("B2/S34H", {"34/2H", "b2s34h"});
  expectSpelling("B13/S012V", {"012/13v"});
  expectSpelling("345/2/4", {"B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "Star Wars"});
  expectSpelling("/2/3", {"Brian's Brain", "brians brain"});
  expectSpelling("34/2/4H", {"B2/S34/4H"});
  expectSpelling("B2-a/S12", {"B2ceikn/S12", "b2-as12"});
  expectSpelling("W110", {"w110"});
}

TEST(Rule, SolidSpellings) {
  expectSpelling("3D4,5/5", {"4555", "3d4..5/5", "4-5/5/2/M", "B5/S4,5"}, 3);
  expectSpelling("3D5..7/6", {"5766", "3D5,6,7/6M"});
  expectSpelling("3D0..6/1,3F", {"0-6/1,3/2/N", "0-6/1,3/2/VN", "3D0..6/1,3V"});
  expectSpelling("4/4/5/M", {"445"});
}

TEST(Rule, MapOfLifeIsLife) {
  // The example in Golly's help.
  EXPECT_EQ(Rule::parse("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogI"
                        "AAgACAAIAAAAAAAA"),
            Rule());
}

TEST(Rule, ListsGiveTheSameRuleAsText) {
  EXPECT_EQ(Rule::fromCounts({6, 3}, {2, 3}), Rule::parse("HighLife"));
  EXPECT_EQ(Rule::fromCounts({5}, {4, 5}, 3), Rule::parse("4555"));
  EXPECT_TRUE(says(errorOf([] { Rule::fromCounts({9}, {}); }), "never 9"));
}

TEST(Rule, CanonicalTextReadsBack) {
  Dice dice(1);
  for (int i = 0; i < 1000; ++i) {
    const Rule rule = randomRule(dice, 2 + i % 2);
    const Rule again = Rule::parse(rule.text());
    ASSERT_EQ(again.text(), rule.text());
    ASSERT_EQ(again.table(), rule.table()) << rule.text();
    ASSERT_EQ(again.states(), rule.states()) << rule.text();
  }
}

TEST(Rule, ErrorsPointAtTheCharacter) {
  for (const auto& [text, place] :
       std::vector<std::pair<std::string, std::string>>{{"B39/S23", "column 3"},
                                                        {"B3/S2x", "column 6"},
                                                        {"B1a/S", "column 3"},
                                                        {"B5/S2V", "column 2"},
                                                        {"23/3/257", "column 6"},
                                                        {"3D4,27/5", "column 5"},
                                                        {"W256", "column 2"}}) {
    EXPECT_TRUE(says(errorOf([&text = text] { Rule::parse(text); }), place));
  }
  EXPECT_TRUE(says(errorOf([] { Rule::parse("B5/S45", 3); }), "commas"));
  EXPECT_TRUE(says(errorOf([] { Rule::parse("HihgLife"); }), "did you mean \"HighLife\""));
  EXPECT_TRUE(says(errorOf([] { Rule::parse(""); }), "unknown rule"));
}

TEST(Rule, WideRulesAndTablesKeepTheirSpellings) {
  for (const auto& [given, canonical] : std::vector<std::pair<std::string, std::string>>{
           {"bosco", "R5,C0,M1,S34..58,B34..45,NM"},
           {"r2,c0,s7-9,5,8,b,nm", "R2,C2,S5,7-9,B"},
           {"3dr2,c5,m0,s1..9,b7..7", "3DR2,C5,M0,S1..9,B7..7,NM"},
           {"23/3history", "LifeHistory"},
           {"HighLifeSuper", "B36/S23Super"},
           {"Langton's ant", "Langtons-Ant"}}) {
    EXPECT_EQ(Rule::parse(given).text(), canonical);
    EXPECT_TRUE(Rule::parse(canonical) == Rule::parse(given)) << given;
  }
  EXPECT_TRUE(says(errorOf([] { Rule::parse("R501,C2,S1,B1"); }), "500"));
  EXPECT_TRUE(says(errorOf([] { Rule::parse("R2,C2,S1,B13,NN"); }), "12"));
  EXPECT_TRUE(says(errorOf([] { Rule::parse("345/2/4History"); }), "two states"));
}

// Debian's bgolly lacks Super. These middles of 3x3 blocks follow Golly 5's description of it.
TEST(Rule, SuperStatesAreInherited) {
  for (const auto& [block, next] : std::vector<std::pair<std::string, int>>{{"3I!", 9},
                                                                            {"2IG!", 9},
                                                                            {"2OC!", 15},
                                                                            {"OQS!", 13},
                                                                            {"2IK!", 1},
                                                                            {"3O$.H!", 7},
                                                                            {"$.I!", 10},
                                                                            {"$.O!", 0},
                                                                            {"F2O$.O!", 0},
                                                                            {"V$.R!", 22},
                                                                            {"A$.X!", 18},
                                                                            {"N$.P!", 14}}) {
    Universe universe({.pattern = readPattern("x=3,y=3,rule=LifeSuper\n" + block)});
    universe.step();
    EXPECT_EQ(universe.get({1, 1}), next) << block;
  }
}

} // namespace
} // namespace petri
