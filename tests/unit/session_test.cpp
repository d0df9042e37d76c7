#include "session.h"
#include "support.h"

namespace petri::app {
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
  const Box box{{-5, -4}, {9, 6, 1}};
  const std::vector<std::function<void()>> changes{
      [&] { go(session, 30); },
      [&] {
        session.stroke({0, 0}, {9, 9}, 1, false);
        session.stroke({9, 9}, {-9, 9}, 1, true);
      },
      [&] { session.setRule("345/2/4"); },
      [&] { go(session, 37); },
      [&] { session.move(box, {{1, 0, 2}, {true, false, false}}, {3, 3}); },
      [&] { session.fill(box, {0.5, 3}); },
      [&] { session.setEdges(Edges::KleinTopBottom); },
      [&] { go(session, 12); },
      [&] { session.open({.pattern = builtInPattern("gosper-gun")}); },
      [&] { go(session, BigInt::powerOfTwo(12)); },
      [&] {
        session.erase(box);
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

TEST(Session, AMoveOffTheGridLosesNothing) {
  Session session;
  session.open({.size = "20x20", .fill = "1"});
  EXPECT_TRUE(says(errorOf([&] { session.move({{0, 0}, {5, 5, 1}}, {}, {8, 0}); }), "beyond"));
  EXPECT_EQ(session.universe().population(), 400);
  EXPECT_FALSE(session.history().canUndo());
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
      fates[i] = session.fateOf({i % 8 - 4, i / 8 - 4});
    }
    go(session, 2);
    for (int i = 0; i < 64; ++i) {
      EXPECT_EQ(fates[i], session.universe().get({i % 8 - 4, i / 8 - 4})) << *start.rule;
    }
  }
}

} // namespace
} // namespace petri::app
