// A program written against the first release, which names all that its headers offer. It must
// compile and pass for ever: add to it, and change nothing.

#include <gtest/gtest.h>
#include <sstream>

#include "petri/petri.h"

namespace {

using namespace petri;

template <class Enum> constexpr bool countsUp(std::initializer_list<Enum> values) {
  int expected = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != expected++) {
      return false;
    }
  }
  return true;
}

static_assert(countsUp({Edges::Wrap, Edges::Dead, Edges::KleinTopBottom, Edges::KleinLeftRight,
                        Edges::CrossSurface, Edges::Sphere}));
static_assert(countsUp({Neighbourhood::Moore, Neighbourhood::VonNeumann, Neighbourhood::Hexagonal,
                        Neighbourhood::Edges, Neighbourhood::Corners, Neighbourhood::Disc}));
static_assert(countsUp({Rule::Family::Near, Rule::Family::Wide, Rule::Family::Tabled}));
static_assert(countsUp({Subject::Pattern, Subject::Rule, Subject::Size, Subject::Fill,
                        Subject::Seed, Subject::Generations, Subject::Engine, Subject::Other}));
static_assert(countsUp({Kind::Empty, Kind::StillLife, Kind::Oscillator, Kind::Spaceship, Kind::Gun,
                        Kind::Puffer, Kind::Settles, Kind::Dies, Kind::Unknown}));
static_assert(countsUp({Temper::Dies, Temper::Freezes, Temper::Boils, Temper::Explodes,
                        Temper::Lively}));
static_assert(countsUp({Medium::Png, Medium::Gif, Medium::Stl, Medium::Vox}));
static_assert(countsUp({Shading::Age, Shading::States, Shading::Density, Shading::Heat}));
static_assert(maxCoordinate >= 1LL << 60 && Grid::maxSide >= 2'000'000'000 &&
              Rule::maxStates >= 256 && BigInt::maxDigits >= 10'000 &&
              Picture::mostPixels >= 1 << 26 && Picture::memory > 0);

// Each struct's fields, in the order that initialisers rely on.
[[maybe_unused]] auto everyStruct() {
  return std::make_tuple(
      Place{.source = "", .line = 1, .column = 1},
      Box{.first = {.x = 0, .y = 0, .z = 0}, .size = {}},
      Orientation{.axes = {0, 1, 2}, .flips = {}}, Bounds{.min = {}, .max = {}},
      NamedRule{.name = "", .notation = "", .fill = 0.5, .soupSide = 0},
      Run{.first = {}, .length = 1, .state = 1},
      Pattern{.cells = {},
              .dimensions = 2,
              .position = Point{},
              .declaredSize = {},
              .rule = Rule(),
              .holdsRule = false,
              .grid = Grid(),
              .generation = 0,
              .name = "",
              .author = "",
              .comments = {""},
              .warnings = {""}},
      Soup{.fill = 0.5, .seed = 1},
      Soups{.rule = Rule(), .symmetry = "", .seed = 1, .side = 16, .percent = 50},
      Format{.name = "", .title = "", .ending = "", .dimensions = 2},
      BuiltIn{.name = "",
              .title = "",
              .discoverer = "",
              .description = "",
              .behaviour = "",
              .rule = "",
              .apgcode = ""},
      Resources{
          .engine = "", .threads = 1, .memory = 1, .simd = "", .device = 0, .network = nullptr},
      Gpu{.name = "", .api = "", .memory = 1, .isReal = true},
      Start{.pattern = Pattern(),
            .rule = "",
            .size = "",
            .edges = "",
            .fill = "",
            .seed = "",
            .soupSize = "",
            .findRule = {}},
      Monitor{.stop = nullptr, .progress = {}, .seconds = 0.5},
      Find{.apgcode = "", .name = "", .count = 1, .sample = "", .generation = 1},
      Identity{.kind = {},
               .rule = Rule(),
               .apgcode = "",
               .name = "",
               .period = 1,
               .displacement = Point{},
               .speed = "",
               .lifespan = 1,
               .finalPopulation = 1,
               .objects = {},
               .population = {},
               .heat = 0.5,
               .rules = {},
               .reason = ""},
      LongLife{.sample = "", .lifespan = 1},
      Survey{.rule = Rule(),
             .temper = {},
             .soups = 1,
             .spaceships = {},
             .oscillators = {},
             .exhibit = "",
             .percent = 1},
      Theme{.background = {.red = 0, .green = 0, .blue = 0},
            .young = {},
            .old = {},
            .trail = {},
            .embers = {},
            .heat = {}},
      Look{.theme = {},
           .width = 1,
           .height = 1,
           .scale = 0.5,
           .yaw = 0.5,
           .pitch = 0.5,
           .byAge = true,
           .plain = true},
      Shot{.look = {},
           .view = Box{},
           .from = 1,
           .generations = 1,
           .step = 1,
           .fps = 0.5,
           .spin = 0.5},
      Rendering{.size = {}, .isSeamless = true});
}

/// A user's own cells and network must stay complete classes.
struct OneCell : Cells {
  BigInt population() const override { return 1; }
  std::optional<Bounds> bounds() const override { return Bounds::of({{}, {1, 1, 1}}); }
  void visitRuns(const RunVisitor& visit) const override { visit(std::array{Run{}}); }
  State highestState() const override { return 1; }
  std::size_t bytes() const override { return 0; }
};

struct Alone : Network {
  int rank() const override { return 0; }
  int ranks() const override { return 1; }
  void send(Message /*message*/) override {}
  bool hasMessage() override { return false; }
  Message receive(int /*from*/) override { return {.rank = anyRank, .bytes = ""}; }
  void beginExchange(std::span<const Message> /*outgoing*/,
                     std::span<Message> /*incoming*/) override {}
  bool isExchangeDone() override { return true; }
};

/// These need a cluster, a driver, files or time, so it is enough that they compile.
[[maybe_unused]] auto otherCalls() {
  Alone network;
  followLeader(network);
  dismissFollowers(network);
  return std::make_tuple(gpus()[0].name, streamPattern("")->cells,
                         Rule::fromFolders("", {""})->text(),
                         explore(3, 1, 1, Resources(), Monitor())[0].temper);
}

TEST(Promises, NumbersAndSpace) {
  BigInt number = *BigInt::parse("2^70") - BigInt::powerOfTwo(70) + BigInt(2) * 3;
  (number += 2) -= 1;
  std::ostringstream out;
  out << number << number.toString() << *number.toInt64() << number.toDouble() << number.bitWidth()
      << number.remainder(4);
  EXPECT_EQ(out.str(), "777733");

  const Box box = Box::centred({4, 2, 1});
  EXPECT_TRUE(box.contains(box.last() - Point{1}) && box.contains(Orientation()(box)));
  EXPECT_EQ(Bounds::of(box).movedBy({2, 1}).box().first[0], 0);

  const Grid grid = Grid::flat(30, 20, Edges::Wrap).shifted(5, 0);
  EXPECT_TRUE(grid == Grid::parseSuffix("T30+5,20") && grid.isBounded() && grid.shift().x == 5);
  EXPECT_EQ(grid.sizeText() + grid.suffix(), "30x20:T30+5,20");
  EXPECT_TRUE(grid.resolve({15, 0}) == (Point{-15, 0}) && grid.box().size == grid.size());
  EXPECT_EQ(Grid::solid({2, 3, 4}, Edges::Dead).edges(),
            Grid::parseSize("2x3x4", Edges::Dead).edges());
  EXPECT_EQ(Grid::unbounded(3).dimensions(), 3);
}

TEST(Promises, RulesAndErrors) {
  const Rule life = Rule::fromCounts({3}, {2, 3}, 2, Neighbourhood::Moore, 2);
  EXPECT_TRUE(life == Rule::parse("Life", 2) && life == Rule::fromTable(life.table(), 2));
  EXPECT_TRUE(life.isKnown() && life.isTotalistic() && !life.fillsEmptySpace() &&
              life.file().empty());
  EXPECT_TRUE(life.family() == Rule::Family::Near && life.neighbourhood() == Neighbourhood::Moore);
  EXPECT_EQ((std::array{life.range(), life.dimensions(), life.states(), life.birth()[0],
                        life.survival()[0]}),
            (std::array{1, 2, 2, 3, 2}));
  EXPECT_TRUE(life.neighbours().size() == 8 && !life.colourOf(1) && !namedRules().empty());
  try {
    Rule::fromFile("@RULE A\n", {"a.rule"});
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.place().source, "a.rule");
    EXPECT_EQ(Error(error.subject(), error.cause(), error.place()).what(),
              std::string(error.what()));
  }
}

TEST(Promises, UniversesAndFiles) {
  Universe universe(Rule(), Grid::flat(16, 16), {.threads = 1});
  universe.fill({0.5, 1}, Box{{}, {4, 4, 1}});
  universe.clear();
  universe.paste(oriented(builtInPattern("blinker"), {}), Point{});
  universe.step();
  EXPECT_EQ(universe.advance(1, Monitor()), 1);
  EXPECT_TRUE(universe.generation() == 2 && universe.population() == 3 && !universe.soup());
  const Box box = universe.bounds()->box();
  std::array<State, 3> cells{};
  universe.readRegion(box, 0, cells);
  universe.erase(box);
  universe.writeRegion(box, cells);
  universe.set(box.first, 0);
  EXPECT_TRUE(universe.get(box.last()) == 1 && universe.countNeighbours(box.first) == 1);
  EXPECT_TRUE(universe.copy(box).cells->population() == 2 && universe.pixelOf({3}, 0) == Point{3});
  universe.reshape(universe.rule(), universe.grid());
  universe.setThreads(universe.threads());
  EXPECT_TRUE(universe.clone().engineName() == engineNames()[0] &&
              universe.simdTarget() == simdTargets()[0]);
  EXPECT_TRUE(availableMemory() > 0 && availableThreads() > 0 && !version().empty());

  std::ostringstream out;
  EXPECT_TRUE(universe.write(out, universe.losslessType()).empty());
  universe.restart({.pattern = readPattern(out.str(), "file", largestFile(0))});
  EXPECT_EQ(universe.ruleText(), "B3/S23:T16,16");
  EXPECT_EQ(writePattern(out, universe.snapshot(), "plaintext").size(), 1);
  for (const char* name :
       {"rle", "rle3", "macrocell", "plaintext", "life105", "life106", "apgcode"}) {
    const FileType type =
        FileType::forPath(std::string(FileType(name, false).format.ending) + ".gz");
    EXPECT_TRUE(type.format.name == name && type.gzip && !type.withRuleFile) << name;
  }
  EXPECT_THROW(FileType::usual(3).requireHolds(2, 2), Error);
  EXPECT_TRUE(formats().size() >= 7 && !builtInPatterns().empty());
  EXPECT_EQ(Universe({.pattern = Pattern{std::make_shared<OneCell>()}}).population(), 1);
}

TEST(Promises, AnalysisAndPictures) {
  const Identity identity = identify(builtInPattern("glider"), 100, Monitor());
  EXPECT_TRUE(nameOf(identity.kind) == "spaceship" && !identity.facts().empty());
  EXPECT_EQ(nameOf(Temper::Lively), "lively");
  Census census({.symmetry = symmetryNames(2)[0], .seed = 7}, {.threads = 1});
  census.run(20, Monitor());
  census.resume(census.checkpoint(), "file");
  EXPECT_TRUE(census.done() == 20 && census.settled() == 20 && !census.finds().empty() &&
              !census.longestLived().empty());
  EXPECT_EQ(Census::soupsOf(census.checkpoint(), "file").seed, census.soups().seed);

  const Universe universe({.pattern = builtInPattern("block")}, {.threads = 1});
  const Box box = universe.bounds()->box();
  Picture picture;
  picture.reset(universe, box, Picture::zoomToFit(box, 100));
  picture.reframe(universe, box, picture.zoom());
  picture.age(universe);
  picture.touch(picture.corner());
  picture.refresh(universe);
  EXPECT_TRUE(picture.size() == box.size && picture.states()[0] == 1 && picture.ages().size() == 4);
  const Palette palette = paletteFor(picture.shading(), Rule(), Theme::named("green"));
  EXPECT_TRUE(palette[picture.shades()[0]] == (Colour{0x39, 0xff, 0x78}));
  std::ostringstream out;
  EXPECT_TRUE(render(universe, out, mediumFor("a.gif"), Shot(), Monitor()).isSeamless);
}

} // namespace
