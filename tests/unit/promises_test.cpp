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

// What the second release added.

static_assert(countsUp({Growth::Linear, Growth::Quadratic, Growth::Other}));
static_assert(countsUp({Mode::Or, Mode::And, Mode::Xor, Mode::Subtract, Mode::Copy}));
static_assert(countsUp({Medium::Png, Medium::Gif, Medium::Stl, Medium::Vox, Medium::Svg,
                        Medium::Mp4, Medium::Webm, Medium::Glb, Medium::Gltf}));
static_assert(countsUp({Look::Colouring::Neighbours, Look::Colouring::Age, Look::Colouring::State,
                        Look::Colouring::Position}));
static_assert(countsUp({Search::Goal::Ship, Search::Goal::Oscillator, Search::Goal::StillLife,
                        Search::Goal::Predecessor}));
static_assert(static_cast<int>(Neighbourhood::Triangular) == 6 &&
              static_cast<int>(Rule::Family::Parity) == 3);

[[maybe_unused]] auto everyLaterField() {
  return std::make_tuple(
      Noise{.flip = 0.5, .updateRate = 0.5, .seed = 1},
      Pattern{.warnings = {}, .noise = Noise(), .mayBeCutOff = false},
      Soups{.percent = 0, .root = ""}, ReadOptions{.format = "", .findRule = {}},
      Start{.findRule = {}, .noise = "", .updateRate = ""},
      petri::Setup{.pattern = Pattern(),
                   .rule = Rule(),
                   .grid = Grid(),
                   .fill = 0.5,
                   .seed = 1,
                   .soupSize = Point{},
                   .warnings = {""},
                   .noise = 0.5,
                   .updateRate = 0.5},
      ListedCell{.place = {}, .state = 1, .neighbours = 1},
      Measurement{.generation = 1, .population = 1, .births = 1, .deaths = 1, .density = 0.5},
      Settling{.generation = 1, .period = 1}, Find{.generation = 1, .catagolueCode = ""},
      Emission{.apgcode = "", .name = "", .count = 1, .speed = "", .direction = ""},
      GridFate{.grid = "", .kind = {}, .lifespan = 1, .period = 1},
      CellsOfPeriod{.period = 1, .cells = {Point{}}},
      Identity{.reason = "",
               .catagolueCode = "",
               .emits = {Emission()},
               .growth = Growth::Other,
               .growthRate = 0.5,
               .growthExponent = 0.5,
               .mod = 1,
               .symmetry = "",
               .rotor = 1,
               .stator = 1,
               .volatility = 0.5,
               .strictVolatility = 0.5,
               .temperature = 0.5,
               .periodMap = {CellsOfPeriod()},
               .onGrid = GridFate(),
               .isOnGrid = true},
      PlacedObject{.apgcode = "",
                   .name = "",
                   .period = 1,
                   .displacement = Point{},
                   .box = {},
                   .population = 1,
                   .dimensions = 2},
      SweepOptions{.rules = {""},
                   .sizes = {""},
                   .edges = "",
                   .fills = {""},
                   .noises = {""},
                   .updateRates = {""},
                   .seeds = 1,
                   .firstSeed = 1,
                   .generations = 1,
                   .findRule = {}},
      SweepRow{.rule = "",
               .size = "",
               .fill = 0.5,
               .noise = {},
               .generation = 1,
               .population = 1,
               .density = 0.5,
               .settling = Settling(),
               .edges = Edges::Dead},
      Look{.plain = true,
           .colouring = {},
           .slice = true,
           .particles = true,
           .cuts = {0, 0, 0},
           .transparent = true},
      Shot{.spin = 0, .sheet = true, .columns = 1, .loose = true, .base = true},
      Rendering{.isSeamless = true, .pieces = 1, .warnings = {""}},
      Search{.goal = {},
             .rule = Rule(),
             .box = {},
             .period = 1,
             .move = {},
             .target = Pattern(),
             .margin = 1,
             .symmetry = "",
             .templateText = "",
             .maxPopulation = 1,
             .smallest = true,
             .all = true,
             .several = true,
             .seed = 1},
      Solution{.pattern = {}, .population = 1, .apgcode = "", .name = ""},
      SearchResult{.solutions = {Solution()}, .isComplete = true, .scope = ""});
}

/// These need a solver, files or time.
[[maybe_unused]] auto otherLaterCalls(std::ostream& out, const Universe& universe, Census& census) {
  writeDimacs(out, Search(), Resources());
  renderFrames(universe, [](std::int64_t, std::string_view) {}, Shot(), Monitor());
  census.merge(census.haul(), "file");
  return std::make_tuple(search(Search(), Resources(), Monitor()).scope,
                         readPatternFile("", 0, ReadOptions()).name,
                         explore(std::array{Rule()}, 1, Resources(), Monitor())[0].temper);
}

TEST(Promises, PatternsAsValues) {
  const Pattern row = patternOf({{{0, 0}}, {{1, 0}}, {{2, 0}}}, 2);
  const Pattern column = moved(flipped(rotated(row, 90, 2), 0), {1, -1});
  const Pattern middle = cropped(row, {{1, 0}, {1, 1, 1}});
  EXPECT_TRUE(haveSameCells(combined(row, column, Mode::And), middle));
  EXPECT_TRUE(isPatternName("glider") && BigInt(7) / 2 == 3 && !Monitor().isStopped());
  EXPECT_EQ(readPattern("0,1\n1,1", "file", 0, {.format = "csv"}).cells->population(), 3);
  EXPECT_EQ(nameOf(Growth::Linear), "linear");

  const petri::Setup::DefaultGrid none;
  Universe universe =
      Universe::from(petri::Setup::parse({.pattern = column}, none), {.threads = 1});
  universe.setUp({.pattern = row});
  universe.paste(middle, {9, 9}, Mode::Xor);
  universe.setNotes("name", "author", {"comment"});
  EXPECT_EQ(objectsIn(universe, Monitor()).size(), 2);
  EXPECT_EQ(findIn(universe, column, Monitor()).at(0).name, "blinker");
  std::size_t listed = 0;
  universe.visitCells(true, [&](std::span<const ListedCell> cells) { listed += cells.size(); });
  EXPECT_TRUE(listed == 4 && universe.warnings().empty());
  EXPECT_FALSE(universe.canRunBackwards() || universe.rule().isReversible());
}

TEST(Promises, Experiments) {
  Universe universe({.pattern = builtInPattern("blinker"), .size = "5x5"}, {.threads = 1});
  std::array<State, 50> frames{};
  readHistory(universe, boxOfHistory(universe, 2, 1, Monitor()), frames, 1, Monitor());
  std::array<State, 25> next{};
  stepMany(Rule(), {5, 5, 1}, std::span(frames).first(25), next, 1, Resources(), Monitor());
  EXPECT_TRUE(std::equal(next.begin(), next.end(), frames.begin() + 25));
  const std::array rows{universe.measureAfter(1, Monitor())};
  EXPECT_EQ(rows[0].births, 2);
  EXPECT_EQ(universe.settle(100, Monitor())->period, 2);
  universe.setNoise({.flip = 0.5});
  EXPECT_EQ(universe.noise()->flip, 0.5);

  Sweep sweep({.sizes = {"8x8"}, .fills = {"0"}}, {.threads = 1});
  sweep.run(Monitor());
  sweep.resume(sweep.checkpoint(), "file");
  EXPECT_TRUE(sweep.done() == sweep.total() && sweep.row(0).population == 0);
  std::ostringstream out;
  writePlot(out, sweep);
  writePlot(out, rows, "title");
  EXPECT_NE(out.str().find("<svg"), std::string::npos);
}

} // namespace
