#include <map>

#include "base/boxes.h"
#include "pattern/transforms.h"
#include "random_rules.h"

namespace petri {
namespace {

using CellMap = std::map<std::array<std::int64_t, 3>, State>;

/// Each cell goes wherever `move` sends it, if anywhere.
template <class Move> CellMap mapOf(const Cells& cells, Move move) {
  CellMap map;
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        if (const std::optional<Point> to = move(run.first + Point{x})) {
          map[{to->x, to->y, to->z}] = run.state;
        }
      }
    }
  });
  return map;
}

CellMap mapOf(const Cells& cells, Point offset = {}) {
  return mapOf(cells, [&](Point cell) { return std::optional(cell + offset); });
}

CellMap mapOf(const Pattern& pattern) { return mapOf(*pattern.cells, *pattern.position); }

TEST(TreeEdits, MatchTheSameEditsOnEachCell) {
  Dice dice(5);
  for (int round = 0; round < 40; ++round) {
    Universe universe({.rule = "345/2/4", .seed = std::to_string(round), .soupSize = "37x29"});
    universe.advance(3);
    const auto point = [&] { return Point{dice.between(-40, 40), dice.between(-40, 40)}; };
    const Tree tree =
        Tree::from([&](TreeSink& sink) { sendRuns(*universe.snapshot().cells, point(), sink); });
    const Point offset = point() + Point{dice.oneIn(3) ? std::int64_t{1} << 50 : 0};
    EXPECT_EQ(mapOf(moved(tree, offset)), mapOf(tree, offset));
    const Box box{point(), {dice.between(1, 60), dice.between(1, 60), 1}};
    for (const bool within : {false, true}) {
      EXPECT_EQ(mapOf(clipped(tree, box, within)), mapOf(tree, [&](Point cell) {
                  return box.contains(cell) == within ? std::optional(cell) : std::nullopt;
                }));
    }
    const int first = dice.between(0, 1);
    const Orientation turn{{first, 1 - first, 2}, {dice.oneIn(2), dice.oneIn(2), false}};
    EXPECT_EQ(mapOf(oriented(tree, turn)),
              mapOf(tree, [&](Point cell) { return std::optional(turn(cell)); }));
    CellMap both = mapOf(tree, offset);
    both.merge(mapOf(tree));
    EXPECT_EQ(mapOf(blended(tree, moved(tree, offset), blendOf(Mode::Or))), both);
  }
}

State stateAfter(Mode mode, State under, State over) {
  const std::map<Mode, bool> lives{{Mode::Or, under != 0 || over != 0},
                                   {Mode::And, under != 0 && over != 0},
                                   {Mode::Xor, (under != 0) != (over != 0)},
                                   {Mode::Subtract, under != 0 && over == 0},
                                   {Mode::Copy, over != 0}};
  const State state = over != 0 && mode != Mode::And ? over : under;
  return lives.at(mode) ? state : 0;
}

/// Outside the box, the first's cells stay.
CellMap combinedMap(CellMap under, CellMap over, Mode mode, const Box& box) {
  CellMap places = under;
  places.insert(over.begin(), over.end());
  CellMap result;
  for (const auto& [at, ignored] : places) {
    const bool isInside = box.contains(Point{at[0], at[1], at[2]});
    if (const State state = isInside ? stateAfter(mode, under[at], over[at]) : under[at]) {
      result[at] = state;
    }
  }
  return result;
}

TEST(Edits, CombineAndPasteAsEachModeIsDefined) {
  Dice dice(1);
  for (int round = 0; round < 150; ++round) {
    const int dimensions = dice.pick({2, 2, 3});
    const auto soup = [&](const char* size) {
      Universe universe({.rule = dimensions == 2 ? "345/2/4" : "4/4/5/M",
                         .size = size,
                         .seed = std::to_string(dice.between(0, 999)),
                         .soupSize = dimensions == 2 ? "17x9" : "9x4x3"},
                        {.engine = dice.pick({"auto", "hashlife"})});
      universe.advance(2);
      return universe;
    };
    Universe first = soup("infinite");
    const Point offset{dice.between(-9, 9), dice.between(-5, 5), dice.between(0, dimensions - 2)};
    const Pattern second = moved(soup("infinite").snapshot(), offset);
    const Mode mode = dice.pick({Mode::Or, Mode::And, Mode::Xor, Mode::Subtract, Mode::Copy});
    const CellMap before = mapOf(first.snapshot());
    const CellMap expected = combinedMap(before, mapOf(second), mode, Grid::unbounded(3).box());
    EXPECT_EQ(mapOf(combined(first.snapshot(), second, mode)), expected) << round;
    if (dimensions == 2) {
      const Tree tree = blended(*treeOf(first.snapshot()), *treeOf(second), blendOf(mode));
      EXPECT_EQ(mapOf(tree, treeOrigin(2)), expected) << round;
    }
    if (const std::optional<Bounds> bounds = second.cells->bounds()) {
      first.paste(second, {}, mode);
      EXPECT_EQ(mapOf(first.snapshot()),
                combinedMap(before, mapOf(second), mode, bounds->movedBy(*second.position).box()))
          << round;
    }
  }
}

TEST(Edits, TreatVastPatternsAsTrees) {
  Universe gun({.pattern = builtInPattern("gosper-gun")});
  gun.advance(BigInt::powerOfTwo(50));
  const Pattern stream = gun.snapshot();
  const Pattern other = moved(rotated(stream, 90), {-1001, 3});
  const Pattern both = combined(stream, other, Mode::Or);
  EXPECT_EQ(both.cells->population(), gun.population() * 2);
  EXPECT_TRUE(haveSameCells(combined(both, other, Mode::Xor), stream));
  EXPECT_TRUE(
      haveSameCells(cropped(both, {{-99, -99}, {maxCoordinate, maxCoordinate, 1}}), stream));
  EXPECT_FALSE(haveSameCells(moved(stream, {1}), stream));
  gun.paste(both, {}, Mode::Xor);
  EXPECT_TRUE(haveSameCells(gun.snapshot(), other));
}

TEST(Edits, TellStatesApartWhenComparing) {
  EXPECT_FALSE(haveSameCells(patternOf({{{1, 2}, 1, 1}}, 2), patternOf({{{1, 2}, 1, 2}}, 2)));
  EXPECT_TRUE(haveSameCells(patternOf({{{1, 2}, 1, 1}, {{0, 0}, 1, 0}, {{1, 2}, 1, 2}}, 2),
                            patternOf({{{1, 2}, 1, 2}}, 2)));
}

TEST(Edits, ListCellsWithTheirNeighboursOnEveryGrid) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    const int dimensions = seed % 4 == 0 ? 3 : 2;
    const Rule rule =
        dice.oneIn(4) ? randomWideRule(dice, dimensions) : randomRule(dice, dimensions);
    Grid grid = dimensions == 2 ? randomFlatGrid(dice, 90, 12) : randomSolidGrid(dice, {40, 6, 5});
    grid = rule.range() > 1 && !hasPlainSides(grid) ? Grid::flat(5, 4) : grid;
    Universe universe(rule, grid);
    universe.fill({dice.pick({0.02, 0.4}), seed});
    universe.advance(dice.between(0, 2));
    CellMap listed;
    universe.visitCells(true, [&](std::span<const ListedCell> cells) {
      for (const auto& [place, state, neighbours] : cells) {
        ASSERT_EQ(neighbours, universe.countNeighbours(place)) << seed;
        listed[{place.x, place.y, place.z}] = state;
      }
    });
    ASSERT_EQ(listed, mapOf(universe.snapshot())) << seed;
  }
}

TEST(Edits, CutTurnAndPasteAlikeOnEveryEngine) {
  const Orientation quarter{{1, 0, 2}, {true, false, false}};
  for (const Box box : {Box{{3, 5}, {20, 11, 1}}, Box{{-590, -7}, {600, 590, 1}}}) {
    for (const std::string engine : {"dense", "tiles", "hashlife"}) {
      Universe universe(
          {.size = engine == "dense" ? "1300x1300" : "infinite", .seed = "1", .soupSize = "40x40"},
          {.engine = engine});
      const Pattern before = universe.snapshot();
      const auto keep = [&](bool within) {
        return mapOf(*before.cells, [&](Point cell) -> std::optional<Point> {
          cell = cell + *before.position;
          if (box.contains(cell) != within) {
            return std::nullopt;
          }
          return within ? Point{-1 - cell.y + 2, cell.x + 9} : cell;
        });
      };
      CellMap expected = keep(true);
      expected.merge(keep(false));
      const Pattern clip = universe.copy(box);
      universe.erase(box);
      universe.paste(oriented(clip, quarter), {2, 9});
      EXPECT_EQ(mapOf(universe.snapshot()), expected) << engine;
    }
  }
}

TEST(Edits, AVastPatternIsNotFlattened) {
  Universe universe({.pattern = builtInPattern("gosper-gun")});
  constexpr std::int64_t laps = std::int64_t{1} << 50;
  universe.advance(30 * laps);
  const Box all = boxOf(universe);
  const Orientation mirror{.flips = {true, false, false}};
  const Pattern clip = universe.copy(all);
  universe.erase(all);
  EXPECT_EQ(universe.population(), 0);
  universe.paste(oriented(clip, mirror), {-1001, 3});
  universe.paste(clip, {5, 7});
  universe.advance(30);
  EXPECT_EQ(universe.population(), 2 * (36 + 5 * (laps + 1)));
  // What lies beyond any box is kept too.
  universe.advance(BigInt::powerOfTwo(100) * 30);
  const BigInt before = universe.population();
  const Box near{{-5000, -5000}, {10'000, 10'000, 1}};
  const BigInt cut = universe.copy(near).cells->population();
  universe.erase(near);
  EXPECT_GT(cut, 72);
  EXPECT_EQ(universe.population(), before - cut);
}

TEST(Edits, APasteThatDoesNotFitChangesNothing) {
  Universe universe(Rule(), Grid::flat(10, 10));
  EXPECT_TRUE(says(errorOf([&] { universe.paste(builtInPattern("glider"), {3, 0}); }), "beyond"));
  EXPECT_TRUE(
      says(errorOf([&] { universe.paste(readPattern("x=2,y=1,rule=/2/3\nAB!")); }), "state"));
  EXPECT_EQ(universe.population(), 0);
}

TEST(Edits, ACopyWithNoPositionIsWrittenWhole) {
  Universe universe(Rule(), Grid::flat(10, 10));
  universe.paste(builtInPattern("glider"), {-4, -2});
  Pattern copy = universe.copy(universe.grid().box());
  copy.position.reset();
  for (const std::string_view format : {"rle", "plaintext", "life105", "macrocell"}) {
    std::ostringstream out;
    writePattern(out, copy, format);
    EXPECT_EQ(readPattern(out.str()).cells->bounds()->box().size, (Point{3, 3, 1})) << out.str();
  }
}

TEST(Edits, ATurnedBoxHoldsItsTurnedCells) {
  Dice dice(3);
  for (int round = 0; round < 100; ++round) {
    const Box box{{dice.between(-9, 9), dice.between(-9, 9), 2}, {3, 4, 5}};
    const int first = dice.between(0, 2);
    const Orientation turn{{first, (first + 2) % 3, (first + 1) % 3},
                           {dice.oneIn(2), dice.oneIn(2), dice.oneIn(2)}};
    EXPECT_TRUE(turn(box).contains(turn(box.first)) && turn(box).contains(turn(box.last())));
  }
}

TEST(Snapshot, BringsBackEveryKindOfUniverse) {
  for (const Start& start :
       {Start{.size = "70x50", .edges = "dead"}, Start{.rule = "345/2/4:K30*,20"},
        Start{.rule = "B017/S1"}, Start{.rule = "Life:T0,300"}, Start{.rule = "4555"},
        Start{.rule = "445", .size = "9x8x7"}}) {
    Universe universe(start);
    universe.advance(5);
    const Pattern snapshot = universe.snapshot();
    universe.advance(8);
    const std::string expected = textOf(universe);
    universe.restart({.pattern = snapshot});
    universe.advance(8);
    EXPECT_EQ(textOf(universe), expected);
  }
}

TEST(Monitor, ATimeLimitLosesNoGround) {
  Universe universe({.pattern = builtInPattern("acorn")}, {.engine = "hashlife"});
  int calls = 0;
  for (; universe.generation() < 5206; ++calls) {
    universe.advance(5206 - universe.generation(), {.seconds = 0});
  }
  EXPECT_EQ(universe.population(), 633);
  EXPECT_GT(calls, 5);
}

} // namespace
} // namespace petri
