// As SQLite's tests do, these make the first allocation fail, then the second, and so on until the
// work is done with none failing. Each is tried as a lone failure, and as the first of many.

#include "../unit/support.h"
#include "failing.h"

namespace petri {
namespace {

using Action = std::function<void(Universe&)>;

struct Scene {
  const char* name;
  const char* engine;
  const char* rule;
  std::optional<std::string> size;
  const char* soup = "20x20";
  int threads = 1;
  std::uint64_t memory = 0;

  Start start() const { return {.rule = rule, .size = size, .seed = "1", .soupSize = soup}; }
  Universe make() const { return Universe(start(), {engine, threads, memory}); }
  Universe makeReference() const { return Universe(start(), {"reference", 1}); }
};

/// Returns whether the work threw.
bool throwsWith(std::int64_t n, bool persists, const std::function<void()>& work) {
  try {
    const FailingAllocation failing(n, persists);
    work();
  } catch (const std::bad_alloc&) {
    return true;
  } catch (const std::runtime_error& error) {
    // An `Error`, or what a string stream of libc++ makes of a lack of memory.
    EXPECT_TRUE(FailingAllocation::hasFailed()) << error.what();
    return true;
  }
  return false;
}

/// Calls `attempt` with each failure, until one is never reached.
void forEachFailure(const std::function<void(std::int64_t n, bool persists)>& attempt) {
  for (const bool persists : {false, true}) {
    std::int64_t n = 0;
    do {
      SCOPED_TRACE(testing::Message() << "allocation " << n << (persists ? " and on" : ""));
      attempt(n++, persists);
    } while (FailingAllocation::hasFailed() && !testing::Test::HasFailure());
  }
}

/// The reference engine's cells at any generation, asked for in any order.
class Truth {
public:
  explicit Truth(Universe universe) : universe_(std::move(universe)) {}

  const std::string& at(const BigInt& generation) {
    for (; std::ssize(texts_) <= generation; universe_.step()) {
      texts_.push_back(textOf(universe_));
    }
    return texts_[*generation.toInt64()];
  }

private:
  Universe universe_;
  std::vector<std::string> texts_;
};

class Allocation : public testing::TestWithParam<Scene> {
protected:
  /// Enough for tiles to sleep, and to wake wrongly. The reference engine has no such state.
  static int generationsBefore() { return isReference() ? 1 : 9; }
  static int generationsAfter() { return isReference() ? 1 : 18; }
  static bool isReference() { return GetParam().engine == std::string_view("reference"); }

  /// The action is whole or has not begun, and either way the universe still steps rightly.
  static void expectAllOrNothing(const Action& action) {
    const Scene& scene = GetParam();
    const auto outcome = [&](bool acts) {
      Universe universe = scene.makeReference();
      universe.advance(generationsBefore());
      acts ? action(universe) : void();
      const std::string now = textOf(universe);
      universe.advance(generationsAfter());
      return std::pair(now, textOf(universe));
    };
    const auto done = outcome(true);
    const auto undone = outcome(false);
    forEachFailure([&](std::int64_t n, bool persists) {
      Universe universe = scene.make();
      universe.advance(generationsBefore());
      const auto& [now, later] = throwsWith(n, persists, [&] { action(universe); }) ? undone : done;
      EXPECT_EQ(textOf(universe), now);
      universe.advance(generationsAfter());
      EXPECT_EQ(textOf(universe), later);
    });
  }

  static bool isSolid() { return Setup::parse(GetParam().start()).rule->dimensions() == 3; }
  static Box box() {
    return isSolid() ? Box{{-7, -7, -7}, {14, 14, 14}} : Box{{-60, -9}, {120, 25, 1}};
  }
};

TEST_P(Allocation, Stepping) {
  const int generations = isSolid() || isReference() ? 10 : 45;
  Truth truth(GetParam().makeReference());
  forEachFailure([&](std::int64_t n, bool persists) {
    Universe universe = GetParam().make();
    const bool hasThrown = throwsWith(n, persists, [&] { universe.advance(generations); });
    ASSERT_TRUE(hasThrown ? universe.generation() <= generations
                          : universe.generation() == generations);
    EXPECT_EQ(textOf(universe), truth.at(universe.generation()));
    universe.advance(generations - universe.generation());
    EXPECT_EQ(textOf(universe), truth.at(generations));
  });
}

TEST_P(Allocation, Loading) {
  Universe other = GetParam().makeReference();
  other.advance(3);
  std::ostringstream file;
  other.write(file, {isSolid() ? "rle3" : "macrocell", true});
  expectAllOrNothing([&](Universe& u) { u.restart({.pattern = readPattern(file.str())}); });
  expectAllOrNothing([](Universe& u) { u.restart(GetParam().start()); });
}

TEST_P(Allocation, Editing) {
  Universe other(GetParam().make().rule(), Grid::unbounded(isSolid() ? 3 : 2));
  other.fill({0.4, 2}, box());
  const Pattern cells = other.snapshot();
  expectAllOrNothing([&](Universe& u) { u.paste(cells); });
  if (!isSolid()) {
    const Pattern tree = readPattern(written(cells, "macrocell"));
    expectAllOrNothing([&](Universe& u) { u.paste(tree); });
  }
  std::vector<State> states(box().size.x * box().size.y * box().size.z);
  other.readRegion(box(), 0, states);
  const Box edited = box();
  expectAllOrNothing([&](Universe& u) { u.writeRegion(edited, states); });
  expectAllOrNothing([&](Universe& u) { u.fill({0.3, 5}, edited); });
  expectAllOrNothing([&](Universe& u) { u.erase(edited); });
  expectAllOrNothing([&](Universe& u) { u.set(edited.first, 1); });
  expectAllOrNothing([](Universe& u) { u.clear(); });
  expectAllOrNothing([](Universe& u) { u.reshape(u.rule(), u.grid()); });
}

TEST_P(Allocation, Saving) {
  for (const char* format : {isSolid() ? "rle3" : "rle", isSolid() ? "npy" : "macrocell"}) {
    const FileType type(format, format == std::string_view("rle"));
    Universe reference = GetParam().makeReference();
    reference.advance(generationsBefore());
    std::ostringstream expected;
    reference.write(expected, type);
    Universe universe = GetParam().make();
    universe.advance(generationsBefore());
    forEachFailure([&](std::int64_t n, bool persists) {
      std::ostringstream file;
      file.exceptions(std::ios::badbit);
      if (!throwsWith(n, persists, [&] { universe.write(file, type); })) {
        EXPECT_EQ(placedRuns(readPattern(file.str())), placedRuns(readPattern(expected.str())));
      }
      EXPECT_EQ(textOf(universe), textOf(reference));
    });
  }
}

INSTANTIATE_TEST_SUITE_P(
    Engines, Allocation,
    testing::Values(Scene{"dense", "dense", "B3/S23", "128x64"},
                    Scene{"denseThroughWindow", "dense", "B36/S23", "infinite"},
                    Scene{"denseSolid", "dense", "4555", "16x16x16", "9x9x9"},
                    Scene{"bytes", "dense", "R2,C2,S5-9,B7-8", "infinite"},
                    Scene{"reference", "reference", "B3/S23", "124x32"},
                    Scene{"tiles", "tiles", "B2/S", "infinite"},
                    Scene{"tilesWithStates", "tiles", "345/2/4", "infinite"},
                    Scene{"tilesOnStrip", "tiles", "B3/S23:T0,40", std::nullopt},
                    Scene{"tilesSolid", "tiles", "4555", "infinite", "9x9x9"},
                    Scene{"hashlife", "hashlife", "B2/S", "infinite"},
                    Scene{"hashlifeCollecting", "hashlife", "B2/S", "infinite", "20x20", 1, 40'000},
                    Scene{"hashlifeTable", "hashlife", "LifeHistory", "infinite"},
                    Scene{"hashlifeSolid", "hashlife", "4555", "infinite", "9x9x9"},
                    Scene{"automatic", "auto", "B3/S23", "infinite"}),
    [](const auto& info) { return info.param.name; });

/// For runs that the reference engine could not follow, the truth is a run in which nothing fails.
void expectWholeGenerations(const std::function<Universe()>& make, const BigInt& generations) {
  const auto shapeOf = [](const Universe& universe) {
    const Pattern pattern = universe.snapshot();
    return std::tuple(pattern.generation, pattern.cells->population(), universe.bounds());
  };
  int failures = 0;
  forEachFailure([&](std::int64_t n, bool persists) {
    Universe universe = make();
    failures += throwsWith(n, persists, [&] { universe.advance(generations); }) ? 1 : 0;
    Universe unbroken = make();
    unbroken.advance(universe.generation());
    EXPECT_EQ(shapeOf(universe), shapeOf(unbroken));
    universe.step();
    unbroken.step();
    EXPECT_EQ(shapeOf(universe), shapeOf(unbroken));
  });
  EXPECT_GT(failures, 0);
}

TEST(AllocationInLongRuns, ThreadsShareTheTiles) {
  expectWholeGenerations(
      [] { return Universe({.rule = "B2/S", .seed = "1", .soupSize = "720x720"}, {"tiles", 2}); },
      24);
}

TEST(AllocationInLongRuns, ThreadsShareAGrid) {
  expectWholeGenerations([] { return Universe({.size = "1024x512", .seed = "1"}, {"dense", 2}); },
                         200);
}

TEST(AllocationInLongRuns, HashLifeGrowsItsTables) {
  expectWholeGenerations(
      [] { return Universe({.rule = "B2/S", .seed = "1", .soupSize = "200x200"}, {"hashlife"}); },
      200);
}

TEST(AllocationInLongRuns, OnADevice) {
  if (gpus().empty()) {
    GTEST_SKIP() << "there is no OpenCL or CUDA device";
  }
  const Start start{.size = "64x64", .seed = "1"};
  Universe universe(start, {"gpu", 1});
  Truth truth(Universe(start, {"reference"}));
  // A driver's compiler is not ours to test, so it has done its work before anything fails.
  universe.advance(40);
  textOf(universe);
  forEachFailure([&](std::int64_t n, bool persists) {
    throwsWith(n, persists, [&] {
      universe.advance(3);
      universe.set({}, universe.get({}));
      universe.advance(2);
      universe.snapshot();
    });
    EXPECT_EQ(textOf(universe), truth.at(universe.generation()));
  });
}

TEST(AllocationInLongRuns, AutoChangesEngineAsTilesFillUp) {
  const auto make = [] {
    return Universe({.pattern = readPattern("o!"), .rule = "B1357/S1357"}, {.memory = 60'000});
  };
  Universe sample = make();
  sample.advance(127);
  ASSERT_EQ(sample.engineName(), "hashlife");
  expectWholeGenerations(make, 127);
}

TEST(AllocationInLongRuns, TheGenerationOutgrowsAWord) {
  expectWholeGenerations([] { return Universe({.pattern = builtInPattern("glider")}); },
                         BigInt::powerOfTwo(66) + 5);
}

} // namespace
} // namespace petri
