#include "session/session.h"
#include "support.h"

namespace petri::session {
namespace {

void go(Session& session, const BigInt& generation) {
  session.beginRun();
  session.aimAt(generation);
  while (!session.work(0.001, true)) {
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
      [&] { session.fillSelection({0.5, 3}); },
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
        session.stamp({-50, 0});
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
        Start{.rule = "B017/S1", .size = "infinite"}, Start{.rule = "4555", .size = "8x8x8"}}) {
    Session session;
    session.open(start);
    go(session, 1);
    std::array<State, 64> fates{};
    for (int i = 0; i < 64; ++i) {
      fates[i] = session.explain({i % 8 - 4, i / 8 - 4}).value().next;
    }
    go(session, 2);
    for (int i = 0; i < 64; ++i) {
      EXPECT_EQ(fates[i], session.universe().get({i % 8 - 4, i / 8 - 4})) << *start.rule;
    }
  }
}

} // namespace
} // namespace petri::session
