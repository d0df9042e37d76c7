#include "support.h"

namespace petri {
namespace {

constexpr Colour newborn{0x39, 0xff, 0x78};

class Watched : public testing::Test {
protected:
  void start(const char* cells) {
    universe.restart(
        {.pattern = readPattern(std::string("#CXRLE Pos=0,0\n") + cells), .size = "8x8"});
    picture.reset(universe, universe.grid().box());
  }
  void pass(int generations) {
    for (int i = 0; i < generations; ++i) {
      universe.step();
      picture.age(universe);
    }
  }
  Colour at(int x, int y) const {
    return paletteFor(Rule())[picture.shades()[(y + 4) * 8 + x + 4]];
  }

  Universe universe{Rule(), Grid::flat(8, 8)};
  Picture picture;
};

TEST_F(Watched, ALiveCellAgesOverTwentyGenerations) {
  start("2o$2o!");
  EXPECT_EQ(at(0, 0), newborn);
  pass(10);
  EXPECT_EQ(at(0, 0), (Colour{29, 218, 90}));
  pass(9);
  EXPECT_NE(at(0, 0), (Colour{0x00, 0xb4, 0x3c}));
  pass(1);
  EXPECT_EQ(at(0, 0), (Colour{0x00, 0xb4, 0x3c}));
  pass(300);
  EXPECT_EQ(at(0, 0), (Colour{0x00, 0xb4, 0x3c}));
  picture.touch(universe, {0, 0});
  EXPECT_EQ(at(0, 0), newborn);
}

TEST_F(Watched, ADeadCellFadesOverEight) {
  start("o!");
  for (int generation = 1; generation <= 8; ++generation) {
    const int before = at(0, 0).green;
    pass(1);
    EXPECT_LT(at(0, 0).green, before);
  }
  EXPECT_EQ(at(0, 0), at(3, 3));
}

TEST(Picture, ShrinksALargeGridWithoutLosingCells) {
  Universe universe(Rule(), Grid::flat(100, 50));
  universe.set({49, 24}, 1);
  Picture picture(40);
  picture.reset(universe, universe.grid().box());
  ASSERT_EQ(picture.width() * picture.height(), 26 * 13);
  EXPECT_EQ(paletteFor(Rule())[picture.shades().back()], newborn);
}

TEST(Particles, HoldEveryCellWithItsCount) {
  for (const char* edges : {"wrap", "dead"}) {
    Universe universe({.rule = "4-7/6-8/4/M", .size = "9x6x5", .edges = edges, .seed = "2"});
    universe.step();
    Particles particles;
    particles.update(universe, universe.grid().box());
    ASSERT_EQ(particles.states().size(), universe.population());
    for (std::size_t i = 0; i < particles.states().size(); ++i) {
      const auto whole = [&](int field) {
        return static_cast<int>(particles.points()[4 * i + field]);
      };
      const Point cell{whole(0), whole(1), whole(2)};
      ASSERT_EQ(particles.states()[i], universe.get(cell));
      ASSERT_EQ(whole(3), universe.countNeighbours(cell));
    }
  }
}

} // namespace
} // namespace petri
