#include <map>

#include "analysis/catagolue_counts.h"
#include "base/digests.h"
#include "support.h"

namespace petri {
namespace {

std::map<std::string, std::uint64_t> countsByCode(const Census& census) {
  std::map<std::string, std::uint64_t> counts;
  for (const Find& find : census.finds()) {
    counts[find.apgcode] = find.count;
  }
  return counts;
}

Census censusOf(const Soups& soups, std::uint64_t count, int threads = 0) {
  Census census(soups, {.threads = threads});
  census.run(count);
  return census;
}

TEST(Digests, MatchTheStandardsExamples) {
  EXPECT_EQ(md5(""), "d41d8cd98f00b204e9800998ecf8427e");
  std::string digits;
  for (int i = 0; i < 8; ++i) {
    digits += "1234567890";
  }
  EXPECT_EQ(md5(digits), "57edf4a22be3c955ac49da2e2107b67a");
  const auto ends = [](const std::array<std::uint8_t, 32>& hash) {
    return std::array<int, 4>{hash[0], hash[1], hash[30], hash[31]};
  };
  EXPECT_EQ(ends(sha256("abc")), (std::array{0xba, 0x78, 0x15, 0xad}));
  EXPECT_EQ(ends(sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq")),
            (std::array{0x24, 0x8d, 0x06, 0xc1}));
}

TEST(Catagolue, ItsSoupsOpenByAnyOfTheirNames) {
  const Pattern soup = builtInPattern("k_pzG6NuYMwAv54020");
  EXPECT_EQ(soup.cells->population(), 134);
  EXPECT_EQ(runsOf(cropped(soup, {{}, {16, 2, 1}})),
            runsOf(readPattern("obboooobbooboobo$bbbbobooobooobbo!")));
  for (const char* name : {"C1/k_pzG6NuYMwAv54020", "hashsoup/C1/k_pzG6NuYMwAv54020/b3s23",
                           "https://catagolue.hatsya.com/hashsoup/G1/k_pzG6NuYMwAv54020/b3s23"}) {
    EXPECT_EQ(runsOf(builtInPattern(name)), runsOf(soup)) << name;
    EXPECT_EQ(runsOf(readPattern(std::string("\n ") + name + "\r\n")), runsOf(soup)) << name;
  }
  for (const auto& [symmetry, population] : std::map<std::string, int>{{"C1", 131},
                                                                       {"D2_x", 136},
                                                                       {"D2_%2B1", 256},
                                                                       {"C2_4", 262},
                                                                       {"C4_1", 504},
                                                                       {"D4_+1", 492},
                                                                       {"D4_+2", 512},
                                                                       {"D4_x1", 504},
                                                                       {"D8_1", 520},
                                                                       {"D8_4", 544},
                                                                       {"1x256", 131},
                                                                       {"iC1", 524}}) {
    EXPECT_EQ(builtInPattern(symmetry + "/k_test0").cells->population(), population) << symmetry;
  }
  EXPECT_TRUE(says(errorOf([] { builtInPattern("hashsoup/D6/k_a1/b3s23"); }), "no symmetry"));
}

// The counts in the next three tests are those of apgluxe 4.2.

TEST(Catagolue, ACensusIsApgsearchsObjectForObject) {
  const Census census = censusOf({.root = "l_abc1"}, 500);
  EXPECT_EQ(
      countsByCode(census),
      (std::map<std::string, std::uint64_t>{
          {"xs4_33", 3365},         {"xp2_7", 3222},  {"xs6_696", 1795},  {"xq4_153", 972},
          {"xs7_2596", 472},        {"xs5_253", 459}, {"xs6_356", 322},   {"xs8_6996", 117},
          {"xs4_252", 100},         {"xs7_25ac", 33}, {"xp2_7e", 27},     {"xs12_g8o653z11", 12},
          {"xs14_g88m952z121", 11}, {"xp2_318c", 9},  {"xs6_25a4", 7},    {"xs7_178c", 3},
          {"xs6_39c", 1},           {"xs9_25ako", 1}, {"xs14_69bqic", 1}, {"xs8_69ic", 1}}));
  EXPECT_TRUE(
      says(census.haul(), "@MD5 69e1b430777f78492b12a0fef266fa83\n@ROOT l_abc1\n@RULE b3s23\n"));
  EXPECT_TRUE(says(census.haul(), "\nxp2_7e 1 46 62 90 112 197 201 212 215 216\n"));
}

TEST(Catagolue, PulsarsThatStandCloseAreCountedOneByOne) {
  const auto counts = countsByCode(censusOf({.symmetry = "D8_1", .root = "l_s"}, 3999));
  EXPECT_EQ(counts.at("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"), 135);
  EXPECT_EQ(counts.at("xs12_641j4czx11"), 4);
}

TEST(Catagolue, WhatGrowsGetsItsCodeAndTheRestIsCounted) {
  // The third soup's seed is l_xyz14372.
  auto counts = countsByCode(censusOf({.root = "l_xyz1437"}, 3));
  EXPECT_EQ(counts["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"], 1);
  EXPECT_GT(counts["xp2_7"], countsByCode(censusOf({.root = "l_xyz1437"}, 2))["xp2_7"]);
}

TEST(Catagolue, LongLivesLateDeathsAndLargeAshesHaveEntries) {
  const auto codes = [](int lifespan, int population) {
    return codesOfNotableLife(lifespan + 900, population, [=] { return lifespan; });
  };
  using Codes = std::vector<std::string>;
  EXPECT_EQ(codes(24'999, 2999), Codes{});
  EXPECT_EQ(codes(499, 0), Codes{});
  EXPECT_EQ(codes(500, 0), Codes{"messless_5h"});
  EXPECT_EQ(codes(29'055, 3000), (Codes{"methuselah_29k", "megasized_30h"}));
}

TEST(Catagolue, EverySoupIsRunAsItOpens) {
  for (const char* symmetry : {"C2_2", "D4_x1", "8x32", "2x128", "iD2_+2"}) {
    std::map<std::string, std::uint64_t> expected;
    for (int soup = 0; soup < 3; ++soup) {
      const std::string name = std::string(symmetry) + "/k_t" + std::to_string(soup);
      for (const Find& find : identify(builtInPattern(name)).objects) {
        expected[find.apgcode] += find.count;
      }
    }
    EXPECT_EQ(countsByCode(censusOf({.symmetry = symmetry, .root = "k_t"}, 3)), expected)
        << symmetry;
  }
}

TEST(Catagolue, ItsCodesForGenerationsAreReadAndOffered) {
  const Pattern ours = builtInPattern("xq1_55_33/345/2/4");
  const Identity ship = identify(ours);
  ASSERT_NE(ship.catagolueCode, "");
  for (const std::string& name :
       {std::string("xq1_11_66_22/g4b2s345"), ship.catagolueCode + "/g4b2s345",
        std::string("catagolue.hatsya.com/object/xq1_11_66_22/g4b2s345")}) {
    EXPECT_EQ(identify(builtInPattern(name)).apgcode, "xq1_55_33") << name;
  }
  EXPECT_EQ(runsOf(builtInPattern("xq1_11_66_22/g4b2s345")), runsOf(readPattern("2A$2B$2C!")));
  const Pattern mixed = builtInPattern("xq1_55_33/g4b2s345");
  EXPECT_EQ(runsOf(mixed), runsOf(ours));
  EXPECT_EQ(mixed.warnings.size(), 1);
}

TEST(Catagolue, AHaulIsTheSameOnAnyThreadsAndAfterResuming) {
  for (const char* rule : {"B3/S23", "34/34/4"}) {
    const Soups soups{.rule = Rule::parse(rule), .root = "k_r"};
    const Census first = censusOf(soups, 17, 3);
    for (const std::string& saved : {first.checkpoint(), first.haul()}) {
      Census second(Census::soupsOf(saved), {.threads = 2});
      second.resume(saved);
      second.run(60);
      EXPECT_EQ(second.haul(), censusOf(soups, 60, 1).haul()) << rule;
    }
  }
}

TEST(Catagolue, HaulsAndCheckpointsMerge) {
  Census sum = censusOf({.root = "k_a"}, 20);
  const Census other = censusOf({.root = "k_b"}, 30);
  auto expected = countsByCode(sum);
  for (const auto& [code, count] : countsByCode(other)) {
    expected[code] += count;
  }
  sum.merge("testing\r\n" + other.haul(), "b.txt");
  EXPECT_EQ(sum.done(), 50);
  EXPECT_EQ(countsByCode(sum), expected);
  const auto refusalOf = [&](const std::string& text) { return errorOf([&] { sum.merge(text); }); };
  EXPECT_TRUE(says(refusalOf(other.checkpoint()), "same root as b.txt"));
  EXPECT_TRUE(says(refusalOf(censusOf({.seed = 1}, 1).checkpoint()), "seed"));
  EXPECT_TRUE(
      says(refusalOf(censusOf({.symmetry = "D8", .root = "k_c"}, 1).haul()), "symmetry D8_4"));
  EXPECT_TRUE(says(refusalOf(other.haul().substr(0, other.haul().find("xs6_696"))), "cut off"));
  EXPECT_TRUE(says(refusalOf(other.haul() + other.haul()), "another haul"));
  EXPECT_EQ(countsByCode(sum), expected);
}

} // namespace
} // namespace petri
