// Patterns as students, programmers and other programs write them.

#include <fmt/format.h>

#include "base/little_endian.h"
#include "base/text.h"
#include "pattern/run_list.h"
#include "support.h"

namespace petri {
namespace {

using namespace std::string_literals;
using Cases = std::vector<std::pair<std::string, std::string>>;

/// A shape with no symmetry: `**.*` above `.*..`.
const Runs hook{{{0, 0}, 2}, {{3, 0}}, {{1, 1}}};

std::string warningsOf(const std::string& text) { return join(readPattern(text).warnings, "\n"); }

void expectQuietly(const Runs& runs, std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) {
    ASSERT_EQ(refusal(text), "no error") << text;
    EXPECT_EQ(placedRuns(readPattern(text)), runs) << text;
    EXPECT_EQ(warningsOf(text), "") << text;
  }
}

TEST(Dialects, GridsInTwoCharacters) {
  expectQuietly(hook, {"##.#\n.#..\n", "# a hook\n##-#\n-#--\n", "xx.x\n.x\n", "XX_X\n_X__",
                       "1101\n0100\n", "* * . *\n. * . .\n", "x,x,,x\n,x,,\n", "@@.@\n.@..\n",
                       "oobo\nbobb\n", "\u2588\u2588\u2591\u2588\n\u2591\u2588\u2591\u2591\n",
                       "rows = [\"OO.O\", \".O..\"]\n", "'#';'#';'.';'#'\n'.';'#';'.';'.'\n",
                       "[\n \"1101\",\n \"0100\"\n]", "Mine:\n=======\nO*.o\n.O\n=======\n"});
}

TEST(Dialects, Matrices) {
  expectQuietly(hook,
                {"1 1 0 1\n0 1 0 0\n", "1,1,0,1\n0,1,0,0\n", "1;1;0;1;\n0;1;0;0;\n",
                 "1,1,,1\n,1,,\n", "1,0;1,0;0,0;1,0\n0,0;1,0;0,0;0,0\n", "[[1,1,0,1],[0,1,0,0]]",
                 "[[1 1 0 1]\n [0 1 0 0]]",
                 "{\"cells\": [\n [\n 1,\n 1,\n 0,\n 1\n ],\n [\n 0,\n 1,\n 0,\n 0\n ]\n]}",
                 "int grid[2][4] = {{1, 1, 0, 1},\n {0, 1, 0, 0}};", "A = [1 1 0 1; 0 1 0 0];",
                 "g = np.array([[True, True, False, True], [False, True, False, False]])",
                 "1.0e+00 1.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 0.0e+00 0.0e+00\n",
                 "2 4\n1 1 0 1\n0 1 0 0\n",
                 "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,1,0,1\n\"2\",0,1,0,0\n"});
  EXPECT_EQ(runsOf(readPattern("0,2,0,0\n1,0,0,0\n")), (Runs{{{1, 0}, 1, 2}, {{0, 1}}}));
  const Pattern solid = readPattern("[[[1,0],[0,0]],[[0,0],[0,1]]]");
  EXPECT_EQ(runsOf(solid), (Runs{{{0, 0, 0}}, {{1, 1, 1}}}));
  EXPECT_EQ(solid.dimensions, 3);
}

TEST(Dialects, ListsOfCells) {
  expectQuietly({{{12, -4}, 2}, {{-1, 5}}},
                {"12,-4\n-1,5\n13,-4\n", "12 -4\n13 -4\n-1 5", "X;Y\n12;-4\n13;-4\n-1;5\n",
                 "row,col\n-4,12\n-4,13\n5,-1\n", "# y x\n-4.0 12.0\n-4.0 13.0\n5.0 -1.0\n",
                 "[(12, -4), (13, -4), (-1, 5)]", "(12, -4)\n(13, -4)\n(-1, 5)\n",
                 R"([{"y":-4,"x":12},{"y":-4,"x":13},{"y":5,"x":-1}])",
                 ",x,y\n0,12,-4\n1,13,-4\n2,-1,5\n", "x,y,alive\n12,-4,1\n13,-4,1\n0,0,0\n-1,5,1\n",
                 "#Life 1.05\n12 -4\n13 -4\n-1 5\n"});
  EXPECT_EQ(placedRuns(readPattern("1,2,3\n")), (Runs{{{1, 2, 3}}}));
  EXPECT_EQ(readPattern("1,2,3\n").dimensions, 3);
}

TEST(Dialects, ANarrowTableOfBitsIsNotGuessedAt) {
  const std::string text = "0,1,0\n0,0,1\n1,1,1\n";
  EXPECT_TRUE(says(refusal(text), "--format csv"));
  EXPECT_TRUE(says(refusal(text), "--format points"));
  EXPECT_EQ(runsOf(readPattern(text, "f", 0, {"csv"})), (Runs{{{1, 0}}, {{2, 1}}, {{0, 2}, 3}}));
  EXPECT_EQ(runsOf(readPattern(text, "f", 0, {"points"})),
            (Runs{{{0, 1, 0}}, {{0, 0, 1}}, {{1, 1, 1}}}));
  expectQuietly({{{1, 0}}, {{1, 1}}, {{1, 2}}}, {"0,1,0\n0,1,0\n0,1,0\n"});
  EXPECT_TRUE(says(readPattern("o!", "f", 0, {"csv"}).warnings.at(0), "ignored"));
}

TEST(Dialects, WhatGollyOpens) {
  expectQuietly(hook,
                {"! a hook\n5k-2h@!\n2O.O\n.O\n", "!\n2O.O\n.O\n", "4, B3/S23, 0, 0, 1, 2obo$bo!",
                 "Run x = 4, y = 2, rule = Day & Night 2obo$bo! for a while.",
                 "#N Hook #C from a page x = 4, y = 2 2obo$bo!",
                 "#C joined x = 4, y = 2 2ob\no$bo!", "x = 4, y = 2, rule = B3/S23 2ob\no$bo!"});
  EXPECT_EQ(readPattern("#N Hook #C from a page x = 1, y = 1 o!").name, "Hook");
  for (const auto& [text, rule] : Cases{{"B34/S34 (34 Life)", "B34/S34"},
                                        {"B34/S34\n#r 23/3", "B34/S34"},
                                        {"Amoeba", "B357/S1358"},
                                        {"conways life", "B3/S23"},
                                        {"History", "LifeHistory"},
                                        {"leaplife", "B2n3/S23-q"},
                                        {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
                                        {"MAPAAAAAA/G4", "//4"}}) {
    EXPECT_EQ(readPattern("x = 1, y = 1, rule = " + text + "\no!").rule, Rule::parse(rule)) << text;
  }
  EXPECT_FALSE(readPattern("#R heptomino\nx = 1, y = 1\no!").rule);
}

TEST(Dialects, RulesKeepTheirNamesWhetherOrNotTheyRun) {
  for (const std::string rule : {"B2/S|B3/S23", "B2o/S3oH", "B45/S34LV", "3n+1", "Someone's Rule",
                                 "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"}) {
    EXPECT_TRUE(says(written(readPattern("x = 2, y = 1, rule = " + rule + "\n2o!"), "rle"),
                     rule + "\n2o!"));
  }
  const Universe solid({.pattern = readPattern("3D version=1\nx=1 y=1 z=2 rule=BusyBoxesW\no/o!")});
  EXPECT_EQ(solid.population(), 2);
  EXPECT_TRUE(says(textOf(solid), "rule=BusyBoxesW"));
}

TEST(Dialects, ACodeWithCommasInItsRuleIsNoListOfCodes) {
  EXPECT_EQ(readPattern("vq4_66-996/3D4,5,6/5").rule, Rule::parse("4655"));
}

TEST(Dialects, APatternIsClippedToItsOwnGridOnly) {
  const Pattern wide = readPattern("#CXRLE Pos=-4,0\nx = 9, y = 1, rule = B3/S23:P6,6\n9o!");
  const Universe clipped({.pattern = wide});
  EXPECT_EQ(runsOf(clipped), (Runs{{{-3, 0}, 6}}));
  EXPECT_TRUE(says(clipped.warnings().at(0), "3 of the pattern's 9 cells"));
  EXPECT_EQ(Universe({.pattern = wide, .size = "infinite"}).population(), 9);
  EXPECT_TRUE(says(errorOf([&] { Universe({.pattern = wide, .size = "6x6"}); }), "does not fit"));
}

TEST(Dialects, DigitsRunTogetherIn3dGetAWarning) {
  const Universe doubtful({.rule = "B3/S23", .size = "8x8x8"});
  EXPECT_EQ(doubtful.rule().survival(), std::vector{23});
  EXPECT_TRUE(says(doubtful.warnings().at(0), "3D2,3/3"));
  EXPECT_TRUE(says(doubtful.warnings().at(0), "3D23/3"));
  EXPECT_TRUE(says(warningsOf("3D version=1\nx=1 y=1 z=1 rule=B3/S23\no!"), "3D2,3/3"));
  for (const char* clear : {"3D23/3", "B3/S2,3", "B5/S4"}) {
    EXPECT_TRUE(Universe({.rule = clear, .size = "8x8x8"}).warnings().empty()) << clear;
  }
}

TEST(Dialects, DoubtsAreWarnings) {
  for (const auto& [text, warning] :
       Cases{{"** *\n *\n", "spaces are read as dead"},
             {"aaza\nzazz\nzzzz\n", "\"a\" is read as alive"},
             {"2obo$bo!\nor\n3o$o!", "line 3 was skipped"},
             {"2 4\nOO.O\n.O..\n", "line 1 was skipped"},
             {"#.#.#.\nOO.O\n.O..\n", "line 1 is read as a comment"},
             {"1,1,0,1\n\n0,1,0,0\n", "line 2 is empty"},
             {",0,1,2,3\n0,1,1,0,1\n1,0,1,0,0\n", "number the columns"},
             {"x,y,note\n0,0,a\n1,0,b\n3,0,9\n1,1,c d\n", "not read: \"note\""},
             {"1,1,0,1\n0,1,,0\n", "line 2 has an empty field"},
             {"n/a 7\n0 0\n1 0\n3 0\n1 1\n", "line 1 was skipped"},
             {R"({"rule": "B36/S23", "cells": [[1,1,0,1],[0,1,0,0]]})", "was not read"},
             {"#C [[ RLE a 3o!\n#C PASTE a2 9 9 ]]\n2obo$bo!", "script"},
             {"x = 4, y = 2, rule = B3/ S23 maybe\n2obo$bo!", "the rule is read as"},
             {"4, B3/S23, 0, 0, 1, 2obo$bo!\n3, B3/S23, 0, 0, 2, 3o!", "starts on line 2"}}) {
    ASSERT_EQ(refusal(text), "no error") << text;
    EXPECT_EQ(placedRuns(readPattern(text)), hook) << text;
    EXPECT_TRUE(says(warningsOf(text), warning)) << text;
  }
}

TEST(Dialects, BadInputIsNamedAndPlaced) {
  for (const auto& [text, message] :
       Cases{{"1 1 1\n  1 1\n", "a space could be a dead cell"},
             {"1,0,0,1\n1,0,1\n", "line 2, column 1: this row has 3 values"},
             {"4,5\n6,x\n7,8\n", "line 2, column 3"},
             {"4,5\n6,7O\n", "line 2, column 3"},
             {"x,y\nNaN,5\n6,7\n", "line 2, column 1"},
             {"4,5\n#N/A,7\n8,9\n", "line 2, column 1"},
             {"[[null,1,0,1],[0,1,0,0]]", "line 1, column 3"},
             {"x,y\n4,5.5\n", "line 2, column 3: expected a whole number"},
             {"x;y\n1.000;5\n", "could be 1 or 1000"},
             {"x,y\n4,\n", "no number in column 2"},
             {"x,y,state\n1,1,1\n1,1,2\n", "two states"},
             {"0,0,300,1\n", "from 0 to 255"},
             {"[[1,0,0,1],\n [1,0,0.5,1]]", "line 2, column 7"},
             {"[[1,0,0,1],[1,0", "cut off"},
             {R"({"a": [[1,2]], "b": [[3,4]]})", "more than one list"},
             {R"([{"x":1,"y":2},{"y":1,"x":2}])", "keys"},
             {"##.#\n.#x.\n", "line 2, column 3"},
             {"local g = golly()\ng.putcells(g.parse(\"3o$o!\"))", "this is a script"},
             {"import golly as g\nx = 3, y = 1\n3o!", "this is a script"},
             {"code,count\nxp2_7,51\nxs4_33,60", "list of codes"},
             {"P1\n4 2\n1101\n01", "cut off"},
             {"P2\n2 1\n9\n4 10\n", "line 4, column 4"},
             {"P4\n2000000 2\n", "limit"},
             {"VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0\0"s, "no model"}}) {
    EXPECT_TRUE(says(refusal(text), message)) << text;
  }
}

std::string npy(const std::string& header, const std::string& items) {
  std::string bytes = "\x93NUMPY\1\0"s;
  appendLittle(bytes, 2, {std::ssize(header)});
  return bytes + header + items;
}

TEST(Dialects, BinaryFormats) {
  const auto header = [](const char* type, const char* isFortran, const char* shape) {
    return fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}", type, isFortran,
                       shape);
  };
  expectQuietly(
      hook,
      {npy(header("|b1", "False", "2, 4"), "\1\1\0\1\0\1\0\0"s),
       npy(header(">i2", "True", "2, 4"), "\0\1\0\0\0\1\0\1\0\0\0\0\0\1\0\0"s),
       "P1\n# a hook\n4 2\n1101\n0100\n", "P4 4 2\n\xd0\x40", "P2 4 2 9 1 0 9 2 8 1 7 9",
       "P7\nWIDTH 4\nHEIGHT 2\nDEPTH 2\nMAXVAL 1\nENDHDR\n\1\1\1\1\0\0\1\1\0\0\1\1\0\0\0\0"s});
  EXPECT_EQ(placedRuns(readPattern(npy(header("|i1", "False", "1, 2"), "\xfe\7"))),
            (Runs{{{-2, 7}}}));
  EXPECT_TRUE(says(refusal(npy(header("|b1", "False", "9999999999, 9999999999"), "")), "cut off"));
  EXPECT_TRUE(says(refusal(npy(header("|O", "False", "1, 1"), "x")), "type"));
  EXPECT_TRUE(says(refusal(npy(header("<f4", "False", "1, 1"), "\0\0\0\x3f"s)), "0.5"));

  const std::string lightOnDark = "P2 3 3 9 0 0 0 0 9 0 0 0 0";
  EXPECT_EQ(runsOf(readPattern(lightOnDark)), (Runs{{{1, 1}}}));
  EXPECT_TRUE(says(warningsOf(lightOnDark), "light pixels"));

  // A model's y grows upwards.
  const std::string model = "SIZE\14\0\0\0\0\0\0\0\2\0\0\0\3\0\0\0\4\0\0\0"
                            "XYZI\10\0\0\0\0\0\0\0\1\0\0\0\1\0\3\7"s;
  const std::string opening = "VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0\0"s;
  expectQuietly({{{1, 2, 3}}}, {opening + model});
  EXPECT_TRUE(says(warningsOf(opening + model + model), "first of the 2 models"));
}

/// Random cells, as rows of `1` and `0`.
std::vector<std::string> randomRows(Dice& dice) {
  std::vector<std::string> rows(dice.between(1, 7), std::string(dice.between(1, 7), '0'));
  const int sparseness = dice.between(1, 4);
  for (std::string& row : rows) {
    std::generate(row.begin(), row.end(), [&] { return dice.oneIn(sparseness) ? '1' : '0'; });
  }
  rows[dice.between(0, std::ssize(rows) - 1)][0] = '1';
  return rows;
}

/// The live cells, counted from the corner of their box.
std::vector<Point> shapeOf(const Runs& runs) {
  std::vector<Point> cells;
  Point corner = runs.empty() ? Point{} : runs[0].first;
  for (const Run& run : runs) {
    corner.x = std::min(corner.x, run.first.x);
  }
  for (const Run& run : runs) {
    for (std::int64_t x = 0; x < run.length; ++x) {
      cells.push_back(run.first + Point{x} - corner);
    }
  }
  return cells;
}

std::string asGrid(const std::vector<std::string>& rows, Dice& dice) {
  using Pair = std::pair<const char*, const char*>;
  const auto [live, dead] = dice.pick<Pair>({{"1", "0"},
                                             {"1", "0"},
                                             {"O", "."},
                                             {"#", "."},
                                             {"*", "-"},
                                             {"X", "_"},
                                             {"x", "o"},
                                             {"#", " "},
                                             {"*", " "},
                                             {"1", " "},
                                             {"@", "."},
                                             {"o", "b"},
                                             {"A", "B"},
                                             {"1", "."},
                                             {"+", "-"},
                                             {"%", "="},
                                             {"\u25a0", "\u25a1"},
                                             {"1.0", "0.0"},
                                             {"true", "false"}});
  const bool isWord = std::string(live).size() > 1 && isLetter(live[0]) != isDigit(live[0]);
  const std::string between =
      isWord ? dice.pick({" ", ",", "; "}) : dice.pick({"", "", " ", ",", ", "});
  const bool isList = between.starts_with(',') && (isWord || isDigit(dead[0])) && dice.oneIn(2);
  std::vector<std::string> lines;
  for (const std::string& row : rows) {
    std::vector<std::string> cells;
    for (const char cell : row) {
      cells.emplace_back(cell == '1' ? live : dead);
    }
    lines.push_back(isList ? "[" + join(cells, between) + "]" : join(cells, between));
  }
  return isList ? "[" + join(lines, dice.pick({",", ",\n"})) + "]" : join(lines, "\n");
}

std::string asPoints(const Runs& runs, Dice& dice) {
  const int offset = dice.pick({0, 0, -3, 100});
  const int style = dice.between(0, 3);
  const std::string between = dice.pick({",", ", ", ";", " "});
  std::vector<std::string> lines;
  for (const Run& run : runs) {
    const std::int64_t x = run.first.x + offset;
    const std::int64_t y = run.first.y + offset;
    lines.push_back(style == 0   ? fmt::format("({}, {})", x, y)
                    : style == 1 ? fmt::format(R"({{"x": {}, "y": {}}})", x, y)
                                 : fmt::format("{}{}{}", x, between, y));
  }
  if (style < 2) {
    return "[" + join(lines, dice.pick({", ", ",\n"})) + "]";
  }
  return (style == 2 ? "x" + between + "y\n" : "") + join(lines, "\n");
}

TEST(Dialects, RandomPatternsAreReadRightOrGetAMessage) {
  int quiet = 0;
  constexpr int seeds = 6000;
  for (int seed = 0; seed < seeds; ++seed) {
    Dice dice(seed);
    const std::vector<std::string> rows = randomRows(dice);
    Runs runs;
    for (std::int64_t cell = 0, width = std::ssize(rows[0]); cell < std::ssize(rows) * width;
         ++cell) {
      if (rows[cell / width][cell % width] == '1') {
        runs.push_back({{cell % width, cell / width}});
      }
    }
    std::string text = dice.pick({"", "", "Here is mine:\n", "# saved today\n\n"});
    text += dice.oneIn(4) ? asPoints(runs, dice) : asGrid(rows, dice);
    text += dice.pick({"", "\n", "\n\nWhat does it become?\n"});
    if (refusal(text) == "no error" && warningsOf(text).empty()) {
      EXPECT_EQ(shapeOf(placedRuns(readPattern(text))), shapeOf(runs)) << seed << '\n' << text;
      ++quiet;
    }
  }
  EXPECT_GT(quiet, seeds / 2);
}

TEST(Dialects, WhatIsWrittenOpensWithNoDoubt) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const Format format = FileType(dice.pick({"csv", "points", "npy", "pbm", "vox",
#ifndef PETRI_WITHOUT_ZLIB
                                              "png"
#endif
                                   }))
                              .format;
    const bool isSolid = format.dimensions == 3 || (format.dimensions == 0 && dice.oneIn(2));
    const bool hasStates = format.name == "csv" || format.dimensions == 0;
    const std::string size = fmt::format("{}x{}{}", dice.between(1, 11), dice.between(1, 11),
                                         isSolid ? fmt::format("x{}", dice.between(1, 4)) : "");
    const char* rule =
        isSolid ? (hasStates ? "4/4/5/M" : "4555") : (hasStates ? "345/2/4" : "Life");
    Universe universe({.rule = rule,
                       .size = size,
                       .fill = dice.pick({"0.3", "0.9", "1"}),
                       .seed = std::to_string(seed)});
    universe.advance(hasStates ? dice.between(0, 1) : 0);
    universe.set({}, 1);
    std::ostringstream file;
    universe.write(file, format.name);
    const Pattern again = readPattern(file.str());
    EXPECT_EQ(again.dimensions, isSolid ? 3 : 2) << seed;
    EXPECT_EQ(join(again.warnings, "\n"), "") << seed;
    Runs expected = runsOf(universe);
    for (petri::Run& run : expected) {
      run.first = run.first - (again.position ? Point{} : universe.grid().box().first);
    }
    EXPECT_EQ(runsOf(again), expected) << seed;
  }
}

} // namespace
} // namespace petri
