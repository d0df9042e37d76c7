#include "base/text.h"
#include "pattern/run_list.h"
#include "support.h"

namespace petri {
namespace {

using Runs = std::vector<Run>;

TEST(Rle, ReadsItemsAndNotes) {
  const Pattern pattern =
      readPattern("#CXRLE Pos=-5,7 Gen=1e30\n#N Name\n#O Author\n#C one\n"
                  "x = 9, y = 9, rule = 23/3/256:T40,30\n2.3A$pB2$1\n2yO!free text");
  EXPECT_EQ(runsOf(pattern), (Runs{{{2, 0}, 3, 1}, {{0, 1}, 1, 26}, {{0, 3}, 12, 255}}));
  EXPECT_EQ(pattern.position, (Point{-5, 7}));
  EXPECT_EQ(pattern.generation, BigInt::parse("1e30"));
  EXPECT_EQ(pattern.grid, Grid::flat(40, 30));
  EXPECT_EQ(pattern.name + pattern.author + pattern.comments.at(0), "NameAuthorone");
}

TEST(Rle, ReadsPlanes) {
  EXPECT_EQ(runsOf(readPattern("3D version=1\nx=2 y=2 z=3 rule=3D4,5/5\no$bo2/$2o!")),
            (Runs{{{0, 0, 0}}, {{1, 1, 0}}, {{0, 1, 2}, 2}}));
}

TEST(Rle, ErrorsNameThePlace) {
  const auto refusal = [](const char* text) { return errorOf([&] { readPattern(text, "f"); }); };
  EXPECT_TRUE(says(refusal("x = 3, y = 3, rule = B3/S23\nABA!"), "f, line 2, column 2: state 2"));
  EXPECT_TRUE(says(refusal("x = 3, y = 1\no0o2o!"), "line 2, column 2: a count cannot be 0"));
  EXPECT_TRUE(says(refusal("x = 0, y = 0\n99999999999999999999999o!"), "limit"));
  EXPECT_TRUE(says(refusal("x = 1, y = 1, rule = B9\no!"), "line 1, column 23"));
  EXPECT_TRUE(says(refusal("x = 1, y = 1\no/o!"), "line 2, column 2"));
  EXPECT_TRUE(says(refusal(""), "no pattern"));
  EXPECT_TRUE(says(refusal("3D version=2\n!"), "version"));
}

TEST(Rle, RandomRunsSurviveARoundTrip) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const int dimensions = 2 + seed % 2;
    const int states = dice.pick({2, 5, 256});
    const auto distance = [&] {
      return std::int64_t{dice.between(1, 12)} << dice.pick({0, 0, 0, 0, 5, 14, 40});
    };
    Runs runs;
    for (Point at; runs.size() < 300; at.x += runs.back().length + distance()) {
      if (dice.oneIn(9)) {
        at = {distance(), at.y + distance(), at.z};
      } else if (dimensions == 3 && dice.oneIn(20)) {
        at = {distance(), distance(), at.z + distance()};
      }
      runs.push_back({at, distance(), static_cast<State>(dice.between(1, states - 1))});
    }
    const auto cells = std::make_shared<RunList>();
    cells->append(runs);
    std::ostringstream out;
    writePattern(out,
                 {.cells = cells,
                  .dimensions = dimensions,
                  .rule = Rule::fromCounts({3}, {}, dimensions, Neighbourhood::Moore, states)},
                 FileType::usual(dimensions));
    const std::string text = out.str();
    ASSERT_EQ(runsOf(readPattern(text)), runs) << text;
    for (const std::string_view line : split(text, '\n')) {
      ASSERT_TRUE(line.size() <= 70 || line.starts_with("x")) << line;
    }
  }
}

TEST(Rle, KeepsEveryKindOfSolidGrid) {
  for (const Grid& grid : {Grid::solid({6, 6, 6}), Grid::solid({5, 6, 7}),
                           Grid::solid({6, 6, 6}, Edges::Dead), Grid::unbounded(3)}) {
    Universe universe(Rule::parse("4555"), grid);
    universe.set({-1, 0, 2}, 1);
    const Universe again({.pattern = readPattern(textOf(universe))});
    EXPECT_EQ(again.grid(), grid);
    EXPECT_EQ(again.get({-1, 0, 2}), 1);
  }
}

} // namespace
} // namespace petri
