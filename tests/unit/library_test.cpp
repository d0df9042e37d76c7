#include <regex>
#include <set>

#include "rule/phases.h"
#include "support.h"

namespace petri {
namespace {

std::vector<Run> shapeOf(const Universe& universe) {
  std::vector<Run> runs = runsOf(universe);
  const Point first = runs.at(0).first;
  for (Run& run : runs) {
    run.first = run.first - first;
  }
  return runs;
}

void expectRepeats(Universe& universe, int period, std::multiset<std::int64_t> distances) {
  const std::vector<Run> shape = shapeOf(universe);
  const Point start = boxOf(universe).first;
  for (int generation = 1; generation <= period; ++generation) {
    universe.step();
    if (generation % strideOf(universe.rule(), universe.grid()) != 0) {
      continue;
    }
    ASSERT_EQ(shapeOf(universe) == shape && (!distances.empty() || boxOf(universe).first == start),
              generation == period);
  }
  const Point moved = boxOf(universe).first - start;
  while (distances.size() < 3) {
    distances.insert(0);
  }
  EXPECT_EQ((std::multiset{std::abs(moved.x), std::abs(moved.y), std::abs(moved.z)}), distances);
}

BigInt gainOver(Universe& universe, int generations) {
  const BigInt before = universe.population();
  universe.advance(generations);
  return universe.population() - before;
}

using Numbers = std::vector<int>;

const std::vector<std::pair<std::string, void (*)(Universe&, const Numbers&)>> claims{
    {"still life", [](Universe& u, const Numbers&) { expectRepeats(u, 1, {}); }},
    {"oscillator, period #", [](Universe& u, const Numbers& n) { expectRepeats(u, n[0], {}); }},
    {"spaceship, period #, moves #,#",
     [](Universe& u, const Numbers& n) { expectRepeats(u, n[0], {n[1], n[2]}); }},
    {"spaceship, period #, moves #,#,#",
     [](Universe& u, const Numbers& n) { expectRepeats(u, n[0], {n[1], n[2], n[3]}); }},
    {"gun, period #",
     [](Universe& u, const Numbers& n) {
       const Box box = boxOf(u);
       u.advance(2 * n[0]);
       const std::vector<Run> engine = runsOf(u.copy(box));
       EXPECT_EQ(gainOver(u, n[0]), 5);
       EXPECT_EQ(runsOf(u.copy(box)), engine);
     }},
    {"grows, period #",
     [](Universe& u, const Numbers& n) {
       u.advance(10'000);
       // The trail may hold oscillators of period 3.
       const BigInt gain = gainOver(u, 3 * n[0]);
       EXPECT_GT(gain, 0);
       for (int lap = 0; lap < 10; ++lap) {
         EXPECT_EQ(gainOver(u, 3 * n[0]), gain);
       }
     }},
    {"doubles, period #",
     [](Universe& u, const Numbers& n) {
       const BigInt before = u.population();
       EXPECT_EQ(gainOver(u, n[0]), before);
     }},
    {"dies at #",
     [](Universe& u, const Numbers& n) {
       u.advance(n[0] - 1);
       EXPECT_LT(gainOver(u, 1), 0);
       EXPECT_EQ(u.population(), 0);
     }},
    {"settles at #, leaves #",
     [](Universe& u, const Numbers& n) {
       u.advance(n[0]);
       EXPECT_EQ(u.population(), n[1]);
       EXPECT_EQ(gainOver(u, 600), 0);
     }},
    {"scene, rests by #",
     [](Universe& u, const Numbers& n) {
       u.advance(n[0]);
       const std::vector<Run> resting = runsOf(u);
       u.advance(12);
       EXPECT_TRUE(runsOf(u) == resting && !resting.empty());
     }},
    {"scene, fills its box by #",
     [](Universe& u, const Numbers& n) {
       u.advance(n[0]);
       const Box grid = u.grid().box();
       EXPECT_GT(u.copy({grid.first, {8, 8, 8}}).cells->population(), 0);
       EXPECT_GT(u.population() * 10, grid.size.x * grid.size.y * grid.size.z);
     }},
    {"scene, churns past #", [](Universe& u, const Numbers& n) {
       u.advance(n[0]);
       const std::vector<Run> before = runsOf(u);
       u.advance(120); // A multiple of the periods that ash has.
       EXPECT_TRUE(runsOf(u) != before && u.population() > 2000);
     }}};

TEST(Library, EveryPatternDoesWhatItClaims) {
  std::array<int, 4> counts{};
  for (const BuiltIn& entry : builtInPatterns()) {
    SCOPED_TRACE(entry.name);
    EXPECT_FALSE(entry.title.empty() || entry.discoverer.empty() || entry.description.empty());
    const Pattern pattern = builtInPattern(entry.name);
    const bool isSolidShip = pattern.dimensions == 3 && entry.behaviour.starts_with("spaceship");
    Universe universe({.pattern = pattern}, {.engine = isSolidShip ? "reference" : "auto"});
    const std::string behaviour(entry.behaviour);
    std::smatch match;
    const auto claim = std::find_if(claims.begin(), claims.end(), [&](const auto& form) {
      return std::regex_match(
          behaviour, match, std::regex(std::regex_replace(form.first, std::regex("#"), "(\\d+)")));
    });
    ASSERT_NE(claim, claims.end());
    Numbers numbers;
    for (std::size_t i = 1; i < match.size(); ++i) {
      numbers.push_back(std::stoi(match[i]));
    }
    if (!entry.apgcode.empty()) {
      EXPECT_EQ(identify(pattern).apgcode, entry.apgcode);
    }
    if (behaviour.starts_with("settles")) {
      EXPECT_EQ(identify(pattern).lifespan, numbers[0]);
    }
    if (behaviour.starts_with("g")) {
      EXPECT_EQ(identify(pattern).period, numbers[0]);
    }
    claim->second(universe, numbers);
    ++counts[universe.grid().dimensions()];
  }
  EXPECT_GE(counts[2], 60);
  EXPECT_GE(counts[3], 15);
}

} // namespace
} // namespace petri
