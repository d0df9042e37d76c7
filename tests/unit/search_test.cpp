// Searches against brute force and the literature.

#include <map>
#include <set>

#include "random_rules.h"
#include "search/searcher.h"

namespace petri {
namespace {

using Goal = Search::Goal;

/// Gives every pattern in a box, the empty one included.
template <class Visit> void forEachPattern(const Rule& rule, const Box& box, Visit visit) {
  const int dimensions = rule.dimensions();
  Universe universe(rule,
                    dimensions == 2 ? Grid::flat(16, 16, Edges::Dead)
                                    : Grid::solid({10, 10, 10}, Edges::Dead),
                    {.engine = "dense", .threads = 1});
  std::vector<State> states(box.size.x * box.size.y * box.size.z);
  for (auto digit = states.begin(); digit != states.end();) {
    universe.clear();
    universe.writeRegion(box, states);
    visit(universe);
    digit = std::find_if(states.begin(), states.end(), [&](State& state) {
      state = (state + 1) % rule.states();
      return state != 0;
    });
  }
}

Pattern unbounded(Pattern pattern) {
  pattern.grid = Grid::unbounded(pattern.dimensions);
  return pattern;
}

/// Whether it stays in the box, and is first back after the period.
bool isSolution(const Search& sought, Universe& universe) {
  const Box box{{}, sought.box};
  const Pattern start = unbounded(universe.snapshot());
  for (int time = 0; time < sought.period; ++time) {
    if (universe.population() == 0 || !box.contains(boxOf(universe))) {
      return false;
    }
    universe.step();
  }
  return haveSameCells(universe.snapshot(), moved(start, sought.move)) &&
         identify(start).period == sought.period &&
         objectsIn(Universe({.pattern = start})).size() == 1;
}

std::set<std::string> codesOf(const SearchResult& result) {
  std::set<std::string> codes;
  for (const Solution& solution : result.solutions) {
    codes.insert(solution.apgcode);
  }
  EXPECT_TRUE(result.isComplete);
  EXPECT_EQ(codes.size(), result.solutions.size());
  return codes;
}

/// Few births and some survivals, so that small things last.
Rule randomQuietRule(Dice& dice, int dimensions, int states) {
  std::array<std::vector<int>, 2> lists{{{dice.pick({2, 2, 3}) + (dimensions == 3 ? 1 : 0)}, {}}};
  for (int count = 0; count <= 6; ++count) {
    if (dice.oneIn(3)) {
      lists[1].push_back(count);
    }
  }
  const Neighbourhood shape = dice.oneIn(5) ? Neighbourhood::Hexagonal : Neighbourhood::Moore;
  Rule rule = Rule::fromCounts(lists[0], lists[1], dimensions, shape, states);
  if (dimensions == 3 || dice.oneIn(2)) {
    return rule;
  }
  Rule::Table table = rule.table();
  for (int change = 0; change < 20; ++change) {
    table.flip(dice.between(1, 511));
  }
  return Rule::fromTable(table, states);
}

TEST(Search, AllThatRepeatEqualBruteForce) {
  std::map<Goal, std::size_t> totals;
  for (unsigned seed = 0; seed < 108; ++seed) {
    Dice dice(seed);
    const bool isSolid = seed % 6 == 0;
    const int states = seed % 6 == 1 ? 3 : 2;
    const auto goal = static_cast<Goal>(seed / 6 % 3);
    Search sought{goal, randomQuietRule(dice, isSolid ? 3 : 2, states),
                  isSolid       ? Point{2, 2, 2}
                  : states == 3 ? Point{3, 2, 1}
                                : Point{4, 3, 1}};
    sought.period = goal == Goal::Oscillator || (goal == Goal::Ship && dice.oneIn(4)) ? 2 : 1;
    sought.move = goal == Goal::Ship ? Point{1} : Point{};
    std::map<std::string, std::int64_t> populations;
    forEachPattern(sought.rule, {{}, sought.box}, [&](Universe& universe) {
      if (isSolution(sought, universe)) {
        const Identity identity = identify(unbounded(universe.snapshot()));
        populations[identity.apgcode] = identity.population.value()[0];
      }
    });
    std::set<std::string> expected;
    std::int64_t least = 99;
    for (const auto& [code, population] : populations) {
      expected.insert(code);
      least = std::min(least, population);
    }
    SCOPED_TRACE(seed);
    totals[goal] += expected.size();
    EXPECT_EQ(codesOf(search(sought, {.threads = 1})).size(), expected.empty() ? 0 : 1);
    sought.all = true;
    EXPECT_EQ(codesOf(search(sought, {.threads = 1 + static_cast<int>(seed % 2)})), expected);
    sought.all = false;
    sought.smallest = true;
    const std::vector<Solution> smallest = search(sought, {.threads = 1}).solutions;
    EXPECT_EQ(smallest.empty() ? 99 : smallest[0].population, least);
  }
  EXPECT_GT(totals[Goal::Ship], 3);
  EXPECT_GT(totals[Goal::Oscillator], 10);
  EXPECT_GT(totals[Goal::StillLife], 20);
}

/// All that the clauses for a question allow, even if it asks for just one.
std::set<std::string> codesAllowedBy(const Search& posed) {
  sat::Question asked(posed);
  asked.all = true;
  SearchResult result;
  result.isComplete = sat::Searcher(asked, sat::Question(posed), {0, [] { return false; }})
                          .run(1 << 30, result.solutions);
  return codesOf(result);
}

/// Under a template nothing is assumed about an object's place, turn or phase.
TEST(Search, BreakingSymmetriesLosesNothing) {
  for (const auto& [rule, box, period, move] :
       std::vector<std::tuple<const char*, Point, int, Point>>{{"B3/S23", {5, 5, 1}, 1, {}},
                                                               {"B34/S34", {5, 5, 1}, 2, {}},
                                                               {"B34/S34", {4, 4, 1}, 4, {}},
                                                               {"B2-a/S12", {4, 4, 1}, 4, {}},
                                                               {"B2/S/C3", {5, 5, 1}, 3, {}},
                                                               {"B2/S34H", {4, 4, 1}, 2, {}},
                                                               {"B3/S23", {4, 4, 1}, 4, {1, -1}},
                                                               {"B3/S23", {7, 5, 1}, 4, {-2, 0}},
                                                               {"B2/S0", {6, 5, 1}, 1, {0, 1}},
                                                               {"B2/S", {7, 5, 1}, 1, {0, 1}},
                                                               {"B2/S/C3", {6, 4, 1}, 1, {0, -1}},
                                                               {"3D4/4", {2, 2, 3}, 2, {}}}) {
    SCOPED_TRACE(std::string(rule) + " " + std::to_string(period));
    const Goal goal = move != Point{} ? Goal::Ship
                      : period > 1    ? Goal::Oscillator
                                      : Goal::StillLife;
    Search sought{goal, Rule::parse(rule), box, period, move};
    Search open = sought;
    open.templateText = "";
    for (std::int64_t row = 1; row <= box.y * box.z; ++row) {
      *open.templateText += std::string(box.x, '?') + (row % box.y == 0 ? "\n\n" : "\n");
    }
    const std::set<std::string> expected = codesAllowedBy(open);
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(codesAllowedBy(sought), expected);
    sought.all = true;
    EXPECT_EQ(codesAllowedBy(sought), expected);
  }
}

TEST(Search, AGlideMayHaveAnyMirror) {
  for (const auto& [box, move] : std::vector<std::pair<Point, Point>>{{{7, 5, 1}, {2, 0}},
                                                                      {{7, 6, 1}, {-2, 0}},
                                                                      {{6, 7, 1}, {0, 2}},
                                                                      {{4, 4, 1}, {1, 1}},
                                                                      {{4, 5, 1}, {-1, 1}},
                                                                      {{5, 4, 1}, {1, -1}},
                                                                      {{4, 4, 1}, {-1, -1}},
                                                                      {{4, 4, 1}, {1, -1}}}) {
    const Search sought{.goal = Goal::Ship,
                        .box = box,
                        .period = 4,
                        .move = move,
                        .symmetry = "glide",
                        .smallest = true};
    EXPECT_EQ(search(sought).solutions.at(0).name,
              move.x * move.y != 0 ? "glider" : "lightweight spaceship");
  }
  const Search flippers{
      .goal = Goal::Oscillator, .box = {4, 4, 1}, .period = 2, .symmetry = "glide", .all = true};
  // The blinker and the clock. The toad's and the beacon's two phases differ in shape.
  EXPECT_EQ(codesOf(search(flippers)), (std::set<std::string>{"xp2_7", "xp2_2a54"}));
}

TEST(Search, ASymmetryMayHaveAnyOrientationAndCentre) {
  const auto smallest = [](const char* rule, Point box, const char* symmetry) {
    const Search sought{
        .rule = Rule::parse(rule), .box = box, .symmetry = symmetry, .smallest = true};
    return search(sought).solutions.at(0);
  };
  for (const Point box : {Point{3, 4, 1}, {4, 3, 1}, {5, 5, 1}}) {
    EXPECT_EQ(smallest("Life", box, "D4_+2").name, "beehive");
    EXPECT_EQ(smallest("Life", box, "C2_2").population, 6);
  }
  EXPECT_EQ(smallest("4555", {4, 4, 4}, "Oh").population, 6); // The octahedron.
  EXPECT_EQ(codesOf(search({.box = {5, 5, 1}, .symmetry = "D8", .all = true})),
            (std::set<std::string>{"xs4_33", "xs4_252", "xs8_6996"}));
  for (const char* loaf : {".oo.\no..o\n.o.o\n..o.", ".oo.\no..o\no.o.\n.o.."}) {
    EXPECT_EQ(search({.symmetry = "D2_x", .templateText = loaf}).solutions.size(), 1);
  }
  EXPECT_TRUE(says(errorOf([&] { smallest("B2/S34H", {5, 5, 1}, "D4"); }), "lacks"));
}

/// One formula for all the forms, as `writeDimacs` gives, allows the same as one for each.
TEST(Search, SelectorsAllowEveryForm) {
  for (const char* symmetry : {"D2", "C2", "D2_x", "glide"}) {
    const Search sought{.goal = Goal::Oscillator,
                        .rule = Rule::parse("B34/S34"),
                        .box = {5, 4, 1},
                        .period = 2,
                        .symmetry = symmetry,
                        .all = true};
    EXPECT_FALSE(codesAllowedBy(sought).empty()) << symmetry;
    EXPECT_EQ(codesAllowedBy(sought), codesOf(search(sought))) << symmetry;
  }
}

TEST(Search, TheSmallestPhaseThatFitsATemplate) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Search beacon{.goal = Goal::Oscillator,
                        .period = 2,
                        .templateText = "oo??\no???\n???o\n??oo",
                        .smallest = true,
                        .seed = seed};
    EXPECT_EQ(search(beacon, {.threads = 1}).solutions.at(0).population, 6);
  }
}

TEST(Search, AShipStaysInItsBoxForAPeriod) {
  for (const Point move : {Point{2, 0}, {-2, 0}, {1, -1}, {-1, 1}}) {
    const Search sought{.goal = Goal::Ship, .box = {7, 5, 1}, .period = 4, .move = move};
    Universe universe({.pattern = search(sought, {.threads = 1}).solutions.at(0).pattern});
    EXPECT_TRUE(isSolution(sought, universe));
  }
}

TEST(Search, AllPredecessorsEqualBruteForce) {
  std::size_t total = 0;
  for (unsigned seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const Rule rule = randomQuietRule(dice, 2, seed % 8 == 0 ? 3 : 2);
    const Point size{rule.states() == 2 ? 2 : 1, 1, 1};
    const State state = seed == 8 ? 2 : 1;
    const Pattern target = patternOf({{{}, 1, state}, {{size.x - 1}, 1, state}}, 2);
    Search sought{.goal = Goal::Predecessor,
                  .rule = rule,
                  .period = dice.between(1, 2),
                  .target = target,
                  .all = true};
    std::size_t count = 0;
    forEachPattern(rule, {{-1, -1}, size + Point{2, 2}}, [&](Universe& universe) {
      universe.advance(sought.period);
      count += haveSameCells(universe.snapshot(), target) ? 1 : 0;
    });
    EXPECT_EQ(search(sought, {.threads = 1}).solutions.size(), count) << seed;
    total += count;
  }
  EXPECT_GT(total, 100);
}

std::string nameFound(const Search& sought) {
  const SearchResult result = search(sought, {.threads = 1});
  return result.solutions.empty() ? (result.isComplete ? "none" : "timeout")
                                  : result.solutions[0].name;
}

TEST(Search, LifesSmallShips) {
  const auto ship = [](Point box, int period, Point move, const char* symmetry = "C1") {
    return Search{
        .goal = Goal::Ship, .box = box, .period = period, .move = move, .symmetry = symmetry};
  };
  for (const int period : {2, 3}) {
    EXPECT_EQ(nameFound(ship({5, 5, 1}, period, {1, 0})), "none");
    EXPECT_EQ(nameFound(ship({5, 5, 1}, period, {1, 1})), "none");
  }
  EXPECT_EQ(nameFound(ship({5, 5, 1}, 4, {1, 1})), "glider");
  EXPECT_EQ(nameFound(ship({5, 4, 1}, 4, {-1, 1}, "glide")), "glider");
  EXPECT_EQ(nameFound(ship({7, 5, 1}, 4, {2, 0}, "glide")), "lightweight spaceship");
  EXPECT_EQ(search(ship({16, 5, 1}, 3, {0, 1}), {.threads = 1}).solutions.at(0).population, 25);
  Search solid = ship({4, 4, 2}, 4, {1, 1, 0});
  solid.rule = Rule::parse("5766");
  EXPECT_EQ(nameFound(solid), "Bays' 5766 glider");
  solid.box = {5, 5, 5};
  solid.rule = Rule::parse("4555");
  EXPECT_EQ(nameFound(solid), "Bays' 4555 glider");
}

TEST(Search, LifesStrictStillLifes) {
  std::vector<int> counts(7);
  const Search sought{.box = {8, 8, 1}, .maxPopulation = 10, .all = true};
  for (const Solution& solution : search(sought).solutions) {
    ++counts.at(solution.population - 4);
  }
  EXPECT_EQ(counts, (std::vector{2, 1, 5, 4, 9, 10, 25}));
}

TEST(Search, ThePulsarIsAmongTheSymmetricOscillators) {
  const Search sought{.goal = Goal::Oscillator,
                      .box = {15, 15, 1},
                      .period = 3,
                      .symmetry = "D8_1",
                      .maxPopulation = 48,
                      .all = true};
  EXPECT_TRUE(codesOf(search(sought)).contains("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"));
}

/// Nicolay Beluchenko's, of 2009.
TEST(Search, AGardenOfEdenHasNoParent) {
  const Pattern garden = readPattern("x = 0, y = "
                                     "0\nb3o2b2o3b$b2obobob3o$b3o2b5o$obobobobobo$4obobobob$4b3o4b$"
                                     "bobobob4o$obobobobobo$5o2b3ob$3obobob2ob$3b2o2b3o!");
  EXPECT_EQ(nameFound({.goal = Goal::Predecessor, .target = garden, .margin = 3}), "none");
}

TEST(Search, ATemplateIsCompleted) {
  EXPECT_EQ(nameFound({.templateText =
                           "\xef\xbb\xbf! An eater's hook\r\noo..\r\no.o.\r\n?.??\r\n..?o\r\n"}),
            "eater 1");
  EXPECT_EQ(nameFound({.templateText = "ooo\n???\n???"}), "none");
  EXPECT_TRUE(says(errorOf([] { search({.templateText = "oo\nox"}); }),
                   "line 2 of the template, column 2"));
}

TEST(Search, WhatIsCutShortProvesNothing) {
  const Search sought{.goal = Goal::Oscillator, .box = {30, 30, 1}, .period = 19};
  const SearchResult result = search(sought, {.threads = 2}, {.seconds = 0.05});
  EXPECT_TRUE(result.solutions.empty() && !result.isComplete);
}

TEST(Search, NonsenseIsRefused) {
  const auto refusalOf = [](const Search& sought, std::uint64_t memory = 0) {
    return errorOf([&] { search(sought, {.memory = memory}); });
  };
  const Point box{5, 5, 1};
  EXPECT_TRUE(says(refusalOf({.rule = Rule::parse("B03/S23"), .box = box}), "without B0"));
  EXPECT_TRUE(says(refusalOf({.box = {500, 500, 1}}, 1 << 28), "limit of memory"));
  EXPECT_TRUE(says(refusalOf({.goal = Goal::Ship, .box = box, .period = 4}), "must have a move"));
  EXPECT_TRUE(says(
      refusalOf({.goal = Goal::Ship, .box = box, .period = 4, .move = {1, 1}, .symmetry = "C4"}),
      "can move"));
  EXPECT_TRUE(says(refusalOf({}), "needs a box"));
}

} // namespace
} // namespace petri
