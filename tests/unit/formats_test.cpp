#include "pattern/run_list.h"
#include "support.h"

namespace petri {
namespace {

using namespace std::string_literals;

const Runs glider{{{1, 0}}, {{2, 1}}, {{0, 2}, 3}};

std::string replaced(const std::string& text, char from, const std::string& to) {
  std::string result;
  for (const char c : text) {
    result += c == from ? to : std::string(1, c);
  }
  return result;
}

std::string utf16(const std::string& text, bool highFirst) {
  std::string result;
  for (const char c : text) {
    result += highFirst ? std::string{'\0', c} : std::string{c, '\0'};
  }
  return result;
}

const std::vector<std::string> gliders{
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ".*.\n..*\n***\n",
    "#Life 1.05\n#N\n#P 0 2\n***\n#P 1 0\n*\n\n.*\n",
    "#Life 1.06\n0 2\n1 0\n2 1\n2 2\n1 2\n2 2\n",
    "[M2] (golly)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A\n",
    "3D version=1 grid=infinite\nx=3 y=3 z=1 rule=3D4,5/5\nbo$2bo$3o!\n",
    "xq4_456\n"};

TEST(Formats, EveryFormatOpensHoweverItWasSaved) {
  for (const std::string& text : gliders) {
    std::string capitals = text;
    for (std::size_t at = 0; text[0] != 'b' && at < text.find('\n'); ++at) {
      capitals[at] = static_cast<char>(std::toupper(text[at]));
    }
    for (const std::string& saved :
         {text,
          capitals,
          "\xef\xbb\xbf" + text,
          "\xff\xfe" + utf16(text, false),
          "\xfe\xff" + utf16(text, true),
          utf16(text, false),
          replaced(text, '\n', "\r\n"),
          replaced(text, '\n', "\r"),
          replaced(text, '\n', "\r\r\n"),
          replaced(text, '\n', " \t\n"),
          replaced(text, ' ', "\t"),
          replaced(text, ' ', "\xc2\xa0"),
          replaced(text, ' ', "\xa0"),
          "\n\n    " + replaced(text, '\n', "\n    "),
          "> " + replaced(text, '\n', "\n> "),
          "Here is the one I found:\n\n" + text + "\nAny ideas?\nThanks!\n",
          "# Caf\xe9\n\nSee:\n```text\n" + text + "```\nDone.\n",
          "Look: [code]" + text + "[/code] nice, right?",
          "<pre>" + text + "</pre>",
          text.substr(0, text.size() - 1),
          text + "\x1a",
          text + "\0\0"s}) {
      EXPECT_EQ(refusal(saved), "no error") << saved;
      if (refusal(saved) == "no error") {
        EXPECT_EQ(placedRuns(readPattern(saved)), glider) << saved;
      }
    }
  }
}

TEST(Formats, LooseRle) {
  for (const char* text :
       {"x=3,y=3,rule=b3/s23\nbo$2bo$3o!", "X = 3, Y = 3,\nRULE = Life\nb o $ 2\nbo$3\no\n!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", "x = 3, y = 3 bo$2bo$ 3o!",
        "try `bo$2bo$3o!` some time", "x = 0, y = 0\nbx$2by$3z!",
        "x = 1, y = 1\n.A$2.A$\n#C note\n3A!", "x = the best one yet\nx = 3, y = 3\nbo$2bo$3o!"}) {
    EXPECT_EQ(placedRuns(readPattern(text)), glider) << text;
  }
  EXPECT_EQ(runsOf(readPattern("x = 12, y = 1\n1\n2o!")), (Runs{{{0, 0}, 12}}));
  EXPECT_EQ(runsOf(readPattern("x = 2, y = 5\n2o3$o!")), (Runs{{{0, 0}, 2}, {{0, 3}}}));
  EXPECT_EQ(readPattern("#P 10 -4\nx = 1, y = 1\no!").position, (Point{10, -4}));
  EXPECT_EQ(readPattern("#cxrle pos = 2147483640, -4\no!").position, (Point{2147483640, -4}));
  EXPECT_EQ(readPattern("#R 23/36\no!").rule, Rule::parse("HighLife"));
}

TEST(Formats, DoubtsAreWarnings) {
  for (const auto& [text, warning] : std::vector<std::pair<std::string, std::string>>{
           {"x = 3, y = 3\nbo$2bo$3o", "cut short"},
           {"x = 3, y = 3\nbo$2bo$3o\n\nAny ideas?", "cut short"},
           {"x = 3, y = 3\nbo$2bo$3o!\nand\nx = 1, y = 1\no!", "line 4"}}) {
    const Pattern pattern = readPattern(text);
    EXPECT_EQ(runsOf(pattern), glider);
    EXPECT_TRUE(says(pattern.warnings.at(0), warning));
  }
}

TEST(Formats, PlaintextKeepsEmptyRows) {
  EXPECT_EQ(runsOf(readPattern("!two bars\r\nOO\r\n\r\nOO\r\n")), (Runs{{{0, 0}, 2}, {{0, 2}, 2}}));
}

TEST(Formats, McellBoardsAndStates) {
  const Pattern pattern = readPattern("#MCell\n#GAME Generations\n#RULE 2/13/99\n#BOARD 10x9\n"
                                      "#WRAP 1\n#D hello\n#L aA.2bB");
  EXPECT_EQ(placedRuns(pattern), (Runs{{{-2, 0}, 1, 25}, {{0, 0}, 2, 50}}));
  EXPECT_EQ(pattern.grid, Grid::flat(10, 9));
}

TEST(Formats, BadInputIsNamedAndPlaced) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {" \n", "it is empty"},
           {"Sorry, the page you asked for was not found.\n", "no pattern found"},
           {"404\nNOT FOUND!\n", "no pattern found"},
           {"#C only a comment\n", "no pattern found"},
           {"<!DOCTYPE html>\n<p>x = 1, y = 1\no!", "line 1, column 1: this is an HTML page"},
           {"\x7f"
            "ELF\2\1\1\0\0\0\3"s,
            "binary"},
           {"b1152921504606846976$bo!", "limit of 2^60"},
           {"x = 3, y = 3\n", "ends before the cells"},
           {"x = 3, y = 3\nbo$2bo$3", "line 2, column 8"},
           {"x = 3, y = 3\nbo$2b?o$3o!", "line 2, column 6: unexpected \"?\""},
           {"x = 1, y = 1, rule = B3/S2x\no!", "line 1, column 27"},
           {"x = 1, y = 1, rule = Life:Q9\no!", "line 1, column 27"},
           {".O.\n.X.\nOOO\n", "line 2, column 2"},
           {"O O\nO O\n", "a dead cell or just lie between"},
           {"#Life 1.06\n1 2\n3 x\n", "line 3, column 3"},
           {"#Life 1.06\n1 99999999999999999999\n", "2^60"},
           {"[M2]\n*$\n4 1 2 0 0\n", "line 3, column 5: a forward reference"},
           {"[M2]\n*$\n5 1 0 0 0\n", "line 3, column 3: node 1 is of level 3"},
           {"[M2]\n*$\n4 1 0 0 0\n**$\n", "cut off"},
           {"[M2]\n.........*$\n", "line 2, column 9"},
           {"[M2]\n99999 0 0 0 0\n", "limit of 4096"},
           {"xs5_33", "claims 5 cells but spells 4"},
           {"xs4_33\nxp2_7", "more than one"},
           {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "class"}}) {
    EXPECT_TRUE(says(refusal(text), message)) << text;
  }
  EXPECT_TRUE(says(refusal(std::string(2000, 'o') + "!", 4000), "limit"));
  EXPECT_TRUE(says(refusal(replaced(std::string(400, '$'), '$', "o$") + "!", 4000), "limit"));
}

#ifndef PETRI_WITHOUT_ZLIB
TEST(Formats, Gzip) {
  const std::string packed = written(readPattern(gliders[0]), {"plaintext", true});
  EXPECT_EQ(runsOf(readPattern(packed)), glider);
  EXPECT_TRUE(says(refusal(packed.substr(0, packed.size() - 5)), "cut off"));
  EXPECT_TRUE(
      says(refusal(written(readPattern("999999o!"), {"plaintext", true}), 1 << 20), "inflates"));
}
#endif

TEST(Formats, RandomPatternsSurviveEveryRoundTrip) {
  for (int seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const std::string_view format =
        dice.pick({"rle", "macrocell", "plaintext", "life105", "life106"});
    const bool keepsAll = format == "rle" || format == "macrocell";
    const int states = keepsAll ? dice.pick({2, 3, 256}) : 2;
    const auto cells = std::make_shared<RunList>();
    for (Point at; at.y < 60;
         at = at.x > 200 ? Point{dice.between(0, 9), at.y + dice.pick({1, 1, 2, 20})} : at) {
      const petri::Run run{at, dice.pick({1, 1, 2, 9, 100}),
                           static_cast<State>(dice.between(1, states - 1))};
      cells->append(run);
      at.x += run.length + dice.pick({0, 1, 3, 150});
    }
    const std::int64_t far = format == "plaintext" ? 0 : dice.pick<std::int64_t>({0, 1, 1LL << 40});
    const Pattern pattern{.cells = cells,
                          .position =
                              Point{far * dice.between(-99, 99), far * dice.between(-99, 99)},
                          .rule = Rule::fromCounts({3, 6}, {2}, 2, Neighbourhood::Moore, states),
                          .generation = *BigInt::parse("1e25"),
                          .name = "A \u00e9 <b>",
                          .author = "B",
                          .comments = {"[[ ZOOM 4 ]] `x` [code]", "", "x = 1, y = 1"}};
    const Pattern again = readPattern(written(pattern, format));
    ASSERT_EQ(placedRuns(again), placedRuns(pattern)) << seed;
    if (format != "life106") {
      EXPECT_EQ(std::tie(again.name, again.author, again.comments),
                std::tie(pattern.name, pattern.author, pattern.comments));
    }
    EXPECT_EQ(again.rule == pattern.rule, keepsAll || format == "life105");
    EXPECT_EQ(again.generation == pattern.generation, keepsAll);
  }
}

TEST(Formats, LossesAreErrorsOrWarnings) {
  std::ostringstream out;
  EXPECT_TRUE(
      says(errorOf([] { written(readPattern("#R /2/3\nA$B!"), "life106"); }), "two states"));
  EXPECT_TRUE(says(errorOf([] { written(builtInPattern("bays-glider-4555"), "rle"); }), "3D"));
  EXPECT_TRUE(says(writePattern(out, readPattern("#CXRLE Gen=4\n#R 23/36\no!"), "plaintext").at(0),
                   "rule B36/S23, generation"));
  EXPECT_TRUE(writePattern(out, builtInPattern("glider"), "plaintext").empty());
}

TEST(Formats, NotesStayText) {
  Pattern pattern = readPattern("o!");
  pattern.name = "a\nx = 9, y = 9\n9o!\x1b[2J";
  for (const std::string_view format : {"rle", "macrocell", "plaintext", "life105"}) {
    const Pattern again = readPattern(written(pattern, format));
    EXPECT_EQ(again.cells->population(), 1);
    EXPECT_EQ(again.name, "a x = 9, y = 9 9o!?[2J");
  }
}

TEST(Formats, AHugeMacrocellStaysATree) {
  std::string text = "[M2]\n**$**$\n";
  for (int level = 4; level <= 103; ++level) {
    text += std::to_string(level) + replaced(" n n n n\n", 'n', std::to_string(level - 3));
  }
  std::ostringstream out;
  Universe({.pattern = readPattern(text)}).write(out, "macrocell");
  const Universe again({.pattern = readPattern(out.str())});
  EXPECT_EQ(again.population(), BigInt::parse("2^202"));
  EXPECT_EQ(again.bounds()->min[0], BigInt::parse("-2^102"));
  EXPECT_EQ(again.bounds()->max[1], *BigInt::parse("2^102") - 6);
  EXPECT_TRUE(says(errorOf([&] { written(readPattern(text), "rle"); }), "too large"));
}

TEST(Formats, ApgcodesAreCataloguesOwn) {
  EXPECT_EQ(written(builtInPattern("glider"), "apgcode"), "xq4_153\n");
  EXPECT_EQ(written(builtInPattern("pulsar"), "apgcode"),
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401\n");
  for (const std::string code :
       {"xs4_33", "xp2_7", "xp15_4r4z4r4", "xq4_6frc", "xp30_w33z8kqrqk8zzzx33"}) {
    EXPECT_EQ(written(builtInPattern(code), "apgcode"), code + "\n");
  }
  EXPECT_TRUE(says(errorOf([] { written(builtInPattern("acorn"), "apgcode"); }), "only a"));
}

TEST(Formats, APatternInAnUnknownRuleConvertsButDoesNotStep) {
  for (const std::string rule : {"Perrier:T50,50", "Langtons-Loops"}) {
    const Pattern pattern = readPattern("x = 3, y = 2, rule = " + rule + "\n2AF$2A!");
    EXPECT_TRUE(
        says(written(readPattern(written(pattern, "macrocell")), "rle"), rule + "\n2AF$2A!"));
    EXPECT_TRUE(says(errorOf([&] { Universe({.pattern = pattern, .size = "9x9"}).step(); }),
                     rule.substr(0, 7)));
  }
}

} // namespace
} // namespace petri
