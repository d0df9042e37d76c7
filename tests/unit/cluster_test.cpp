#include <filesystem>
#include <fstream>

#include "ranks.h"
#include "support.h"

namespace petri {
namespace {

TEST(Cluster, ThreadsAsRanksGiveOneProcesssCensusAndCanBeStopped) {
  const Soups soups{.seed = 4};
  Census alone(soups, {.threads = 1});
  Ranks ranks(4);
  Census shared(soups, {.threads = 2, .network = ranks.network()});
  shared.run(1'000'000, {.seconds = 0.01});
  for (const std::uint64_t total : {shared.done(), shared.done() + 300}) {
    alone.run(total);
    shared.run(total);
    EXPECT_EQ(shared.checkpoint(), alone.checkpoint());
  }
}

TEST(Cluster, ARefusalLeavesTheRanksReady) {
  Ranks ranks(3);
  const Resources resources{.memory = 1 << 20, .network = ranks.network()};
  Universe universe({.pattern = builtInPattern("glider"), .size = "3000x3000"}, resources);
  EXPECT_TRUE(says(errorOf([&] { universe.restart({.size = "9000x9000"}); }), "a rank's share"));
  EXPECT_TRUE(says(errorOf([&] { universe.restart({}); }), "bounded"));
  universe.advance(8);
  EXPECT_EQ(boxOf(universe), (Box{{1, 1}, {3, 3, 1}}));
}

class Stream : public testing::Test {
protected:
  void TearDown() override { std::filesystem::remove(path); }

  std::optional<Pattern> streamed(const std::string& text) {
    std::ofstream(path, std::ios::binary) << text;
    return streamPattern(path);
  }

  std::string path = testing::TempDir() + "petri-" + std::to_string(std::random_device()());
};

TEST_F(Stream, GivesTheCellsOfAWholeReadHoweverLinesBreak) {
  for (const char* size : {"1500x1400", "130x130x130"}) {
    Universe soup({.rule = size[1] == '5' ? "345/2/50" : "445", .size = size, .seed = "1"});
    soup.advance(size[1] == '5' ? 30 : 1);
    const std::string text = textOf(soup);
    const std::size_t body = text.find('\n', text.find("rule")) + 1;
    for (const std::size_t width : {std::size_t{7}, std::size_t{61}, text.size()}) {
      std::string items = text.substr(body);
      std::erase(items, '\n');
      std::string rewrapped = text.substr(0, body);
      for (std::size_t at = 0; at < items.size(); at += width) {
        rewrapped += items.substr(at, width) + "\r\n";
      }
      const Pattern pattern = streamed(rewrapped).value();
      EXPECT_TRUE(pattern.warnings.empty());
      EXPECT_TRUE(textOf(Universe({.pattern = pattern})) == text) << size << ' ' << width;
    }
  }
}

TEST_F(Stream, NamesTheLineOfAFaultAndNoticesAChange) {
  std::string text = "x = 0, y = 0\n";
  for (int line = 0; line < 500'000; ++line) {
    text += "2obo$\n";
  }
  EXPECT_TRUE(says(errorOf([&] { streamed(text + "o?!"); }), "line 500002, column 2"));
  EXPECT_TRUE(says(streamed(text)->warnings.at(0), "cut short"));
  const Pattern pattern = streamed(text + "!").value();
  streamed(text + "99o!");
  EXPECT_TRUE(says(errorOf([&] { runsOf(pattern); }), "changed"));
  EXPECT_FALSE(streamed("3o!"));
}

} // namespace
} // namespace petri
