#include <map>

#include "session/insight.h"
#include "session/strip.h"
#include "support.h"

namespace petri::session {
namespace {

void finish(Session& session) {
  while (!session.work(0.001, true)) {
  }
}

void go(Session& session, const BigInt& generation) {
  session.beginRun();
  session.aimAt(generation);
  finish(session);
}

void revisit(Session& session, const BigInt& generation) {
  session.beginRun();
  session.revisit(generation);
  finish(session);
}

Strip chartedStrip(Session& session) {
  while (session.hasChartHoles()) {
    session.fillChart(0.01);
  }
  session.countCells();
  return stripOf(session);
}

std::string remarksOf(Session& session) {
  std::string all;
  for (const std::string& remark : session.takeRemarks()) {
    all += remark + '\n';
  }
  return all;
}

/// Another session, with what a page would have kept of this one.
void resumeIn(Session& other, const Session& session) {
  const Kept kept = session.keep(0);
  other.openKept(readPattern(kept.bytes.view), kept.marks.value(), kept.isEdited);
}

TEST(Session, ASelectionIsIdentifiedInItsOwnPhaseAndPlace) {
  for (const char* size : {"32x32", "30x30"}) {
    Session session;
    // A billiard ball flies the other way from a cell or a generation of the other parity.
    session.open({.pattern = readPattern("o!"),
                  .rule = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
                  .size = size});
    for (int generation = 0; generation < 4; ++generation) {
      go(session, generation);
      session.select({-12, -12}, {12, 12});
      Universe later = session.universe().clone();
      later.advance(2);
      const Identity chosen = identify(readPattern(session.writeChosen().bytes.view));
      EXPECT_EQ(chosen.displacement, boxOf(later).first - boxOf(session.universe()).first)
          << size << " " << generation;
    }
  }
}

TEST(Session, UndoAndRedoRetraceEveryKindOfChange) {
  Session session;
  session.open({.size = "60x40", .seed = "1"});
  session.select({-5, -4}, {3, 1});
  const std::vector<std::function<void()>> changes{
      [&] { go(session, 30); },
      [&] {
        session.stroke({0, 0}, {9, 9}, 1, false);
        session.stroke({9, 9}, {-9, 9}, 1, true);
      },
      [&] { session.setRule("345/2/4"); },
      [&] { go(session, 37); },
      [&] { session.turnSelection(Turn::Right); },
      [&] { session.moveSelection({0, 0}, {3, 3}); },
      [&] { session.fillSelection(3); },
      [&] { session.toggleBirth(6); },
      [&] { session.setEdges(Edges::KleinTopBottom); },
      [&] { go(session, 12); },
      [&] { session.open({.pattern = builtInPattern("gosper-gun")}); },
      [&] { go(session, BigInt::powerOfTwo(12)); },
      [&] {
        session.select({0, 0}, {9, 9});
        session.eraseSelection();
        session.undo();
        session.hold(builtInPattern("pulsar"));
        session.stamp({-50, 0}, false);
      },
      [&] { session.open({.rule = "4555", .size = "9x9x9"}); },
      [&] { session.clear(); }};
  std::vector<std::string> texts{textOf(session.universe())};
  for (const auto& change : changes) {
    change();
    ASSERT_NE(textOf(session.universe()), texts.back());
    texts.push_back(textOf(session.universe()));
  }
  for (std::size_t i = changes.size(); i-- > 0;) {
    session.undo();
    ASSERT_EQ(textOf(session.universe()), texts[i]) << i;
  }
  EXPECT_FALSE(session.history().canUndo());
  for (std::size_t i = 1; i < texts.size(); ++i) {
    session.redo();
    ASSERT_EQ(textOf(session.universe()), texts[i]) << i;
  }
}

TEST(Session, GoingBackKeepsTheEditsMadeBeforeThen) {
  Session session;
  const Start start{.pattern = builtInPattern("acorn")};
  session.open(start);
  go(session, 100);
  session.stroke({50, 50}, {59, 50}, 1, false);
  go(session, 1000);
  Universe expected(start);
  expected.advance(100);
  for (int x = 50; x < 60; ++x) {
    expected.set({x, 50}, 1);
  }
  expected.advance(898);
  expected.setNotes("", "", {});
  go(session, 999);
  go(session, 998);
  EXPECT_EQ(textOf(session.universe()), textOf(expected));
  session.rewind();
  EXPECT_EQ(textOf(session.universe()), textOf(Universe(start)));
  EXPECT_TRUE(says(errorOf([&] { session.aimAt(-1); }), "from generation 0"));
}

TEST(Session, ARefusedMoveOrTurnChangesNeitherCellsNorSelection) {
  Session session;
  session.open({.size = "20x10", .fill = "1"});
  session.select({-10, -5}, {9, 4});
  EXPECT_TRUE(says(errorOf([&] { session.moveSelection({0, 0}, {8, 0}); }), "beyond"));
  EXPECT_TRUE(says(errorOf([&] { session.turnSelection(Turn::Right); }), "beyond"));
  EXPECT_EQ(session.universe().population(), 200);
  EXPECT_EQ(session.setting().selection, (Box{{-10, -5}, {20, 10, 1}}));
  EXPECT_FALSE(session.history().canUndo());
}

TEST(Session, ASelectionTurnsClockwiseAboutItsMiddleAndUndoBringsItBack) {
  Session session;
  session.open({.pattern = readPattern("x = 4, y = 2\n4o$o!")});
  session.select({3, 1}, {0, 0});
  session.turnSelection(Turn::Right);
  EXPECT_TRUE(says(session.copySelection(), "2o$bo$bo$bo!"));
  EXPECT_EQ(session.setting().selection, (Box{{1, -1}, {2, 4, 1}}));
  session.undo();
  EXPECT_EQ(session.setting().selection, (Box{{0, 0}, {4, 2, 1}}));
}

TEST(Session, EachToggleActsOnTheRuleAsItIsThen) {
  Session session;
  session.open({.size = "8x8"});
  session.setRule("HighLife");
  session.toggleSurvival(8);
  session.toggleSurvival(2);
  session.toggleBirth(1);
  EXPECT_EQ(session.universe().rule().text(), "B136/S38");
  session.setRule("B2-a/S12");
  EXPECT_TRUE(says(errorOf([&] { session.toggleBirth(3); }), "no counts"));
}

TEST(Session, ForetellsEachCellsFate) {
  for (const Start& start :
       {Start{.rule = "B2-a/S12:K8*,8"}, Start{.rule = "345/2/4", .size = "8x8", .edges = "dead"},
        Start{.rule = "B017/S1", .size = "infinite"}, Start{.rule = "4555", .size = "8x8x8"},
        Start{.rule = "Bosco", .size = "24x24"}, Start{.rule = "LifeHistory", .size = "8x8"}}) {
    Session session;
    session.open(start);
    go(session, 1);
    std::array<State, 64> fates{};
    for (int i = 0; i < 64; ++i) {
      fates[i] = insightInto(session.universe(), {i % 8 - 4, i / 8 - 4}).value().next;
    }
    go(session, 2);
    for (int i = 0; i < 64; ++i) {
      EXPECT_EQ(fates[i], session.universe().get({i % 8 - 4, i / 8 - 4})) << *start.rule;
    }
  }
}

TEST(Session, ADrawingOnASoupOutlastsEverySetting) {
  Session session;
  session.open({.size = "40x40", .seed = "1"});
  session.select({-20, -20}, {19, 19});
  session.eraseSelection();
  session.deselect();
  session.stroke({-9, 3}, {9, 3}, 1, false);
  const std::vector<petri::Run> drawing{{{-9, 3}, 19}};
  for (const char* size : {"100 x 80", "Unbounded", "", "30x30"}) {
    session.setSize(size);
    EXPECT_EQ(runsOf(session.universe()), drawing) << size;
  }
  session.setFill(0.9);
  session.choosePreset("Seeds", 1);
  EXPECT_EQ(session.universe().ruleText(), "B2/S:T30,30");
  EXPECT_TRUE(says(errorOf([&] { session.setRule("B3/S23:T8,8"); }), "do not fit"));
  EXPECT_TRUE(says(errorOf([&] { session.setRule("4555"); }), "switch to 3D"));
  EXPECT_EQ(runsOf(session.universe()), drawing);
}

TEST(Session, DeletingAllTheCellsStartsAnotherWork) {
  Session session;
  session.open({.size = "20x20", .fill = "0"});
  session.stroke({0, 0}, {5, 0}, 1, false);
  const Kept drawn = session.keep(0);
  EXPECT_EQ(drawn.title, "Life drawing");
  session.select({0, 0}, {2, 0});
  session.eraseSelection();
  EXPECT_EQ(session.keep(0).workNumber, drawn.workNumber);
  session.select({0, 0}, {5, 0});
  session.eraseSelection();
  EXPECT_NE(session.keep(0).workNumber, drawn.workNumber);
}

TEST(Session, ASoupIsMadeAgainForASmallerGridAndSaysSo) {
  Session session;
  session.open({.size = "40x40", .fill = "0.3", .seed = "5"});
  session.setRule("B36/S23:T9,8");
  EXPECT_TRUE(says(remarksOf(session), "made again"));
  EXPECT_EQ(textOf(session.universe()),
            textOf(Universe({.rule = "B36/S23:T9,8", .fill = "0.3", .seed = "5"})));
}

TEST(Session, APresetKeepsTheGridAndItsOneCellStaysSmall) {
  Session session;
  session.open({.size = "50x40", .edges = "dead"});
  session.choosePreset("Snowflake", 1);
  EXPECT_EQ(session.universe().grid(), Grid::flat(50, 40, Edges::Dead));
  session.setSize("70x70");
  EXPECT_EQ(session.universe().population(), 1);
  session.randomise(2);
  EXPECT_GT(session.universe().population(), 1);
  EXPECT_TRUE(Box::centred({6, 6, 1}).contains(boxOf(session.universe())));
}

TEST(Session, AnotherWindowChangesNoGridUntilTheNextStart) {
  Session session;
  session.setScreen({30, 60, 1});
  session.open({});
  const std::string before = textOf(session.universe());
  session.setScreen({60, 30, 1});
  EXPECT_EQ(textOf(session.universe()), before);
  session.clear();
  EXPECT_EQ(session.universe().grid().sizeText(), "60x30");
}

TEST(Session, WhatChangesNothingLeavesRedoAlone) {
  Session session;
  session.open({.size = "20x20", .fill = "1", .soupSize = "2x2"});
  go(session, 1);
  session.undo();
  session.stroke({0, 0}, {0, 0}, 1, false);
  session.setRule("Life");
  session.setSize("20x20");
  session.setEdges(Edges::Wrap);
  session.select({5, 5}, {7, 7});
  session.eraseSelection();
  session.stroke({0, 0}, {0, 0}, 1, false);
  session.stroke({0, 0}, {4, 0}, 1, true);
  session.stroke({4, 0}, {4, 4}, 1, true);
  session.cancelStroke();
  EXPECT_EQ(session.universe().population(), 4);
  EXPECT_FALSE(session.history().canUndo());
  EXPECT_TRUE(session.history().canRedo());
}

TEST(Session, AnEditedPatternLosesItsNameAndAuthorButNotItsOwnComments) {
  Session session;
  session.open({.pattern = readPattern("#N Pair\n#O Somebody\n#C keep me\nx = 2, y = 1\n2o!")});
  session.stroke({5, 5}, {5, 5}, 1, false);
  const Pattern saved = readPattern(session.write("rle").bytes.view);
  EXPECT_EQ(saved.name + saved.author + session.setting().origin.title, "");
  EXPECT_EQ(saved.comments, std::vector<std::string>{"keep me"});
  session.undo();
  EXPECT_EQ(readPattern(session.write("rle").bytes.view).author, "Somebody");
}

TEST(Session, SaysWhatItDidNotHonour) {
  Session session;
  session.open({.pattern = readPattern("x = 3, y = 1, rule = 345/2/4\nABC!")});
  session.hold(builtInPattern("glider"));
  EXPECT_TRUE(says(remarksOf(session), "is for B3/S23"));
  session.setRule("B3/S23");
  EXPECT_TRUE(says(remarksOf(session), "dropped: 2 in all"));
  go(session, 3);
  session.setRule("B2/S:T20,20");
  session.rewind();
  EXPECT_EQ(remarksOf(session), "the rule then was B3/S23\nthe grid then was infinite\n");
  session.open({.pattern = readPattern("[M2] (golly 3.3)\n#R B3/S23\n")});
  EXPECT_TRUE(says(session.setting().warnings.at(0), "cut off"));
  session.open({.rule = "4555"});
  EXPECT_TRUE(says(errorOf([&] { session.setRule("B3/S23"); }), "3D2,3/3 or 3D23/3"));
  session.setRule("B5/S4,5,23");
  EXPECT_EQ(session.universe().rule().survival(), (std::vector{4, 5, 23}));
}

TEST(Session, AVastPlaintextIsRefused) {
  Session session;
  session.open({.pattern = builtInPattern("gosper-gun")});
  go(session, 100'000);
  EXPECT_TRUE(says(errorOf([&] { session.write("plaintext"); }), "too large"));
}

TEST(Session, ReadsGenerationsAsPeopleGroupThem) {
  EXPECT_EQ(parseGeneration(" 1,000,000 "), 1'000'000);
  EXPECT_EQ(parseGeneration("5 206"), 5206);
  EXPECT_TRUE(says(errorOf([] { parseGeneration("1,5"); }), "whole number"));
}

TEST(Timeline, TheAcornsChartHasItsTruePeak) {
  Session session;
  session.open({.pattern = builtInPattern("acorn")});
  go(session, 5206);
  const Strip strip = chartedStrip(session);
  EXPECT_TRUE(strip.isExact);
  EXPECT_EQ(strip.most, 1057); // LifeWiki: at generation 4408.
  EXPECT_EQ(generationAlong(session.setting().timeline, 1), 5206);
  go(session, BigInt::powerOfTwo(300));
  EXPECT_FALSE(stripOf(session).isExact);
}

TEST(Timeline, RevisitingKeepsLaterEditsAndRunningPastOneDropsIt) {
  Session session;
  session.open({.pattern = builtInPattern("r-pentomino")});
  go(session, 50);
  session.stroke({40, 40}, {49, 40}, 1, false);
  go(session, 90);
  const std::string edited = textOf(session.universe());
  const int work = session.setting().workNumber;
  revisit(session, 10);
  go(session, 49);
  EXPECT_EQ(stripOf(session).changes, std::vector<std::int64_t>{50});
  revisit(session, 90);
  EXPECT_EQ(textOf(session.universe()), edited);

  go(session, 10);
  go(session, 90);
  Universe plain({.pattern = builtInPattern("r-pentomino")});
  plain.advance(90);
  EXPECT_EQ(textOf(session.universe()), textOf(plain));
  EXPECT_TRUE(says(remarksOf(session), "later changes were dropped"));
  EXPECT_NE(session.setting().workNumber, work);
  session.undo();
  revisit(session, 90);
  EXPECT_EQ(textOf(session.universe()), edited);
}

TEST(Timeline, ForgottenEditsAreNeverComputedWrongly) {
  Session session;
  session.open({.size = "64x64", .fill = "0"});
  std::vector<std::string> texts;
  for (int generation = 0; generation < 200; ++generation) {
    session.stroke({generation % 50 - 25, -9}, {generation % 50 - 25, 9}, 1, false);
    texts.push_back(textOf(session.universe()));
    go(session, generation + 1);
  }
  int known = 0;
  for (int generation = 199; generation >= 0; --generation) {
    if (!says(errorOf([&] { go(session, generation); }), "forgotten")) {
      ASSERT_EQ(textOf(session.universe()), texts[generation]) << generation;
      ++known;
    }
  }
  EXPECT_GT(known, 100);
  EXPECT_EQ(session.universe().generation(), 0);
}

/// A random walk. Each state is noted as it is lived, and must be what every way back gives.
TEST(Timeline, EveryWayBackGivesWhatWasThere) {
  for (int seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    Session session;
    session.open({.size = dice.pick({"24x20", "infinite"}), .seed = "1", .soupSize = "12x12"});
    const Universe& universe = session.universe();
    const auto cell = [&] { return Point{dice.between(-14, 14), dice.between(-12, 12)}; };
    const auto now = [&] { return static_cast<int>(universe.generation().toDouble()); };
    const auto state = [&] {
      const Box box = session.setting().selection.value_or(Box());
      return std::tuple(textOf(universe), box.first, box.size, session.setting().origin.edition);
    };
    const std::vector<std::function<void()>> actions{
        [&] { session.stroke(cell(), cell(), dice.between(0, 1), false); },
        [&] { session.turnSelection(Turn::Right); },
        [&] { session.moveSelection(cell(), cell()); },
        [&] { session.setRule(dice.pick({"B3/S23", "B36/S23", "B3/S23:T16,16", "B9", "4555"})); },
        [&] { session.setSize(dice.pick({"24x20", "40x40", "infinite", "4x4"})); },
        [&] { go(session, now() + 1); },
        [&] { go(session, now() + 1); },
        [&] { go(session, dice.between(-1, now())); }};
    session.stroke({0, 13}, {0, -13}, 1, false);
    std::map<int, std::string> lived{{0, textOf(universe)}};
    for (int round = 0; round < 80; ++round) {
      session.select(cell(), cell());
      const auto before = state();
      const int from = now();
      const int action = dice.between(0, static_cast<int>(actions.size()) - 1);
      const bool isRefused = errorOf(actions[action]) != "no error";
      const auto after = state();
      ASSERT_TRUE(!isRefused || after == before) << seed << ' ' << round;
      if (after != before) {
        session.undo();
        ASSERT_TRUE(state() == before) << seed << ' ' << round;
        session.redo();
        ASSERT_TRUE(state() == after) << seed << ' ' << round;
      }
      if (now() >= from) {
        lived[now()] = textOf(universe);
      }
      const int present = now();
      const int then =
          dice.between(0, static_cast<int>(session.setting().timeline.end().toDouble()));
      for (const int generation : {then, present}) {
        revisit(session, generation);
        ASSERT_EQ(textOf(universe), lived[generation]) << seed << ' ' << round;
      }
    }
    double most = 0;
    for (int generation = 0; generation <= session.setting().timeline.end(); ++generation) {
      most = std::max(most, readPattern(lived[generation]).cells->population().toDouble());
    }
    EXPECT_EQ(chartedStrip(session).most, most) << seed;

    Session other;
    resumeIn(other, session);
    const Kept kept = session.keep(0);
    EXPECT_EQ(textOf(other.universe()), lived[static_cast<int>(kept.generation.toDouble())]);
    for (const KeptMark& mark : kept.marks.value()) {
      revisit(other, mark.generation);
      EXPECT_EQ(textOf(other.universe()), lived[static_cast<int>(mark.generation.toDouble())]);
    }
  }
}

TEST(Timeline, ALargeKeptWorkHasItsStartItsLastEditAndItsFurthestState) {
  Session session;
  session.open({.size = "900x900", .fill = "0.3", .seed = "1"});
  std::map<int, std::string> texts;
  for (const int generation : {0, 5, 9}) {
    go(session, generation);
    session.stroke({-5, generation}, {4, generation}, 1, false);
    texts[generation] = textOf(session.universe());
  }
  go(session, 20);
  session.setRule("HighLife");
  go(session, 30);
  const std::string furthest = textOf(session.universe());
  session.rewind();
  Session other;
  resumeIn(other, session);
  EXPECT_EQ(textOf(other.universe()), furthest);
  EXPECT_TRUE(other.setting().origin.isEdited());
  for (const int generation : {9, 0}) {
    go(other, generation);
    EXPECT_EQ(textOf(other.universe()), texts[generation]);
  }
  other.goTo(30);
  finish(other);
  EXPECT_EQ(textOf(other.universe()), furthest);
  EXPECT_TRUE(says(errorOf([&] { go(other, 6); }), "forgotten"));
}

} // namespace
} // namespace petri::session
