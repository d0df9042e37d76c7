// LifeViewer's scripts: the cells that they add, and how they are played.

#include "session/performer.h"
#include "support.h"

namespace petri::session {
namespace {

Universe opened(const std::string& script, const std::string& cells = "2o$2o!") {
  return Universe(
      {.pattern = readPattern("x = 2, y = 2, rule = B3/S23\n" + cells + "\n" + script)});
}

Performer playing(const std::string& text) {
  return Performer::of(opened("[[ " + text + " ]]")).value();
}

TEST(Script, PastesAddCellsOnceHoweverOftenItIsSaved) {
  const Universe universe = opened("[[ RLE bar 3o! PASTEMODE XOR PASTE bar 10 5 RCW ZOOM 8 ]]");
  const Runs expected{
      {{0, 0}, 2, 1}, {{0, 1}, 2, 1}, {{10, 5}, 1, 1}, {{10, 6}, 1, 1}, {{10, 7}, 1, 1}};
  EXPECT_EQ(runsOf(universe), expected);
  const Universe again({.pattern = readPattern(textOf(universe))});
  EXPECT_EQ(runsOf(again), expected);
  EXPECT_TRUE(says(textOf(again), "ZOOM 8"));
}

TEST(Script, TimedPastesComeAtTheirGenerationsInLeapsAndAfterASave) {
  Universe universe = opened("[[ PASTET EVERY 10 5 25 PASTEDELTA 8 0 PASTE 2o$2o! 8 0 ]]");
  universe.advance(4);
  EXPECT_EQ(universe.population(), 4);
  universe.advance(1);
  EXPECT_EQ(universe.population(), 8);
  Universe again({.pattern = readPattern(textOf(universe))});
  again.advance(1'000'000);
  EXPECT_EQ(again.population(), 16);
  EXPECT_EQ(boxOf(again).size.x, 26);
}

TEST(Script, WhatCannotBePastedIsSaid) {
  const std::string start = "x = 1, y = 1\no!\n[[ ";
  EXPECT_TRUE(says(readPattern(start + "PASTEMODE NAND PASTE o! ]]").warnings.at(0), "NAND"));
  EXPECT_TRUE(says(readPattern(start + "PASTE missing 1 1 ]]").warnings.at(0), "missing"));
  EXPECT_TRUE(says(refusal(start + "PASTE 999999999o! ]]"), "limit"));
}

TEST(Script, UnknownCommandsAreListedOnce) {
  const Script script = playing("ANGLE 45 STARS ZOOM 4 ANGLE 90 GRID").script();
  EXPECT_EQ(script.note, "the script has commands that Petri does not play: ANGLE, STARS");
  EXPECT_EQ(script.waypoints.at(0).zoom, 4);
  EXPECT_EQ(script.hasLines, true);
  EXPECT_FALSE(Script::among({"A comment with no script"}));
}

TEST(Script, TheCameraMovesBetweenWaypointsAndWaitsAtAPause) {
  Performer performer = playing("X 0 Y 0 ZOOM 2 T 100 X 50 PAUSE 2 \"Look\" T 200 STOP 150");
  performer.update(50, 1);
  EXPECT_NEAR(performer.cue()->x, 25, 1);
  EXPECT_EQ(performer.allowance(), 50);
  performer.update(100, 1);
  EXPECT_EQ(performer.allowance(), 0);
  EXPECT_EQ(performer.caption(), "Look");
  performer.update(100, 2.1);
  EXPECT_EQ(performer.allowance(), 50);
  performer.update(150, 1);
  EXPECT_TRUE(performer.isAtStop());
}

TEST(Script, ALabelMovesAndIsShownInItsOwnGenerations) {
  Performer performer = playing("LABELT 10 20 0 LABELTRACK 1/2 0 LABEL 4 6 8 \"<b>Hi</b>\"");
  EXPECT_TRUE(performer.labels(8).empty());
  performer.update(10, 1);
  const double first = performer.labels(8).at(0).x;
  performer.update(20, 1);
  EXPECT_EQ(performer.labels(8).at(0).x, first + 5);
  EXPECT_EQ(performer.labels(8).at(0).text, "<b>Hi</b>");
  EXPECT_TRUE(performer.labels(0.5).empty());
}

TEST(Script, AnyWordsInAnyOrderAreHarmless) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    std::string text;
    for (int word = 0; word < 30; ++word) {
      text += dice.pick({"T ",     "PAUSE ", "LOOP ",    "STOP ",  "STEP ",
                         "GPS ",   "ZOOM ",  "X ",       "LABEL ", "TRACK ",
                         "COLOR ", "THEME ", "\"a b\" ", "0 ",     "7 ",
                         "-3 ",    "1/0 ",   "1e308 ",   "nan ",   "9223372036854775807 "});
    }
    Performer performer = playing(text);
    for (const int generation : {0, 5, 1000, 0}) {
      performer.update(generation, 1);
      EXPECT_GE(performer.allowance(), 0) << text;
      const Performer::Cue cue = performer.cue().value_or(Performer::Cue());
      EXPECT_TRUE(std::isfinite(cue.x + cue.y + cue.zoom.value_or(0))) << text;
    }
  }
}

TEST(Script, APasteAtTheStartIsMadeOnce) {
  Universe universe({.pattern = readPattern("2o$2o!\n[[ PASTET 0 10 PASTE o! 10 0 ]]")});
  EXPECT_EQ(universe.population(), 5);
  universe.advance(4);
  EXPECT_EQ(readPattern(textOf(universe)).cells->population(), 4);
}

TEST(Script, LaterPastesReachCopiesAndStopAtTheGridsEdge) {
  const Pattern blocks =
      readPattern("2o$2o!\n[[ PASTET EVERY 10 10 PASTEDELTA 5 0 PASTE 2o$2o! 5 0 ]]");
  Universe universe({.pattern = blocks});
  EXPECT_EQ(boxOfHistory(universe, 26).size, (Point{12, 2, 1}));
  universe.setNotes("", "", {});
  universe.advance(25);
  EXPECT_EQ(universe.population(), 4);

  Universe bounded({.pattern = blocks, .size = "20x20"});
  EXPECT_TRUE(says(bounded.warnings().at(0), "beyond the grid"));
  bounded.advance(25);
  EXPECT_EQ(bounded.population(), 8);
}

} // namespace
} // namespace petri::session
