#include <map>

#include "pattern/tree_edits.h"
#include "support.h"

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
    EXPECT_EQ(mapOf(overlaid(tree, moved(tree, offset))), both);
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
