// The list of engines, and the choice among them. To add one, write its folder in engine/ and give
// it a line here. The command line and the conformance suite then have it.

#include "universe/engines.h"

#include <algorithm>
#include <fmt/format.h>

#include "base/text.h"
#include "engine/auto/auto_engine.h"
#include "engine/bytes/byte_engine.h"
#include "engine/cluster/cluster_engine.h"
#include "engine/cycle/cycle_engine.h"
#include "engine/dense/dense_engine.h"
#include "engine/gpu/gpu_engine.h"
#include "engine/hashlife/hashlife_engine.h"
#include "engine/noise/noisy_engine.h"
#include "engine/reference/reference_engine.h"
#include "engine/still/still_engine.h"
#include "engine/tiles/tile_engine.h"
#include "engine/window/window_engine.h"
#include "rule/lattice.h"

namespace petri {
namespace {

/// A bit for each of `Rule::Family`, in its order.
enum Families { Near = 1, Wide = 2, Tabled = 4, Parity = 8, BitSliced = Near | Parity };
enum Grids { Plain = 1, TwistedOrShifted = 2, Bounded = 3, Unbounded = 4, EndlessOneWay = 8 };
enum Traits {
  Simd = 1,
  /// It starts quickly, so `window` can run it on an endless grid by making a new one for each
  /// pass.
  Light = 2,
};

struct Kind {
  std::string_view name;
  int families;
  int grids;
  int traits;
  MakeEngine make;
};

/// The first of a name that serves is taken. `auto` takes the first of any name.
constexpr std::array kinds{
    Kind{"auto", BitSliced, Unbounded, 0, makeAutoEngine},
    Kind{"auto", BitSliced, Bounded, 0, makeFastestBoundedEngine},
    Kind{"dense", BitSliced, Bounded, Simd | Light, makeDenseEngine},
    Kind{"tiles", BitSliced, Unbounded, Simd | Light, makeTileEngine},
    Kind{"hashlife", BitSliced, Unbounded, Simd | Light, makeHashLifeEngine},
    Kind{"hashlife", Tabled, Unbounded, Simd, makeHashLifeEngine},
    Kind{"dense", Wide | Tabled, Bounded | Unbounded | EndlessOneWay, Simd, makeByteEngine},
    Kind{"gpu", Near, Plain, 0, makeGpuEngine},
    Kind{"reference", BitSliced | Wide | Tabled, Bounded, Light, makeReferenceEngine},
};

bool isMadeFor(const Kind& kind, const Grid& grid) {
  const Grids endless = grid == Grid::unbounded(grid.dimensions()) ? Unbounded : EndlessOneWay;
  const Grids bounded = hasPlainSides(grid) ? Plain : TwistedOrShifted;
  return (kind.grids & (grid.isBounded() ? bounded : endless)) != 0;
}

const Kind* find(std::string_view name, const Rule& rule, const Grid& grid) {
  for (const Kind& kind : kinds) {
    if ((name == kind.name || name == "auto") &&
        (kind.families >> static_cast<int>(rule.family()) & 1) != 0 &&
        (isMadeFor(kind, grid) || ((kind.traits & Light) != 0 && !grid.isBounded()))) {
      return &kind;
    }
  }
  return nullptr;
}

void requireKnown(std::string_view name) {
  if (std::none_of(kinds.begin(), kinds.end(),
                   [&](const Kind& kind) { return kind.name == name; })) {
    throw Error(Subject::Engine, fmt::format("there is no engine {}; choose from auto, {}",
                                             quote(name), join(engineNames(), ", ")));
  }
}

[[noreturn]] void refuse(std::string_view name, const Rule& rule, const Grid& grid) {
  std::string cause = "cannot run " + quote(rule.text());
  if (canServe(name, rule, Grid::unbounded(grid.dimensions()))) {
    cause = "needs unbounded space (give the size as infinite) for " + quote(rule.text());
  } else if (canServe(name, rule, Grid::flat(1, 1))) {
    cause = grid.isBounded() ? "needs edges that wrap plainly or are dead"
                             : "needs a bounded grid (give a size)";
  }
  std::vector<std::string> others = engineNames();
  std::erase_if(others, [&](const std::string& other) { return !canServe(other, rule, grid); });
  throw Error(Subject::Engine, fmt::format("the {} engine {}; as it is, use one of auto, {}", name,
                                           cause, join(others, ", ")));
}

} // namespace

std::vector<std::string> engineNames() {
  std::vector<std::string> names;
  for (const Kind& kind : kinds) {
    if (kind.name != "auto" && std::count(names.begin(), names.end(), kind.name) == 0) {
      names.emplace_back(kind.name);
    }
  }
  return names;
}

bool canServe(std::string_view name, const Rule& rule, const Grid& grid) {
  return find(name, rule, grid) != nullptr;
}

bool usesSimd(std::string_view name) {
  return name == "cluster" || std::any_of(kinds.begin(), kinds.end(), [&](const Kind& kind) {
           return kind.name == name && (kind.traits & Simd) != 0;
         });
}

std::unique_ptr<Engine> makeEngine(std::string_view name, const EngineSetup& setup) {
  requireKnown(name);
  const Rule& rule = setup.rule;
  const bool isNear = rule.family() == Rule::Family::Near;
  if (setup.network != nullptr) {
    if ((name != "auto" && name != "dense") || !rule.isKnown() || !isNear) {
      throw Error(Subject::Engine, "ranks can share only the dense engine, with a rule of range 1 "
                                   "that is no table and knows no parity");
    }
    if (setup.noise) {
      throw Error(Subject::Engine,
                  "ranks cannot share one noisy grid, though they can share a sweep");
    }
    return makeClusterEngine(setup);
  }
  if (!rule.isKnown()) {
    return makeStillEngine(setup);
  }
  requireEvenEdges(rule, setup.grid);
  storedRule(rule, setup.grid); // Throws if the cells cannot be stored.
  const Kind* kind = find(name, rule, setup.grid);
  if (kind == nullptr) {
    refuse(name, rule, setup.grid);
  }
  if (setup.noise) {
    // Under chance nothing is quiet or repeats, so `auto` has nothing to leave out.
    if ((kind->families & Near) != 0 && (name == "auto" || name == "dense")) {
      return makeDenseEngine(setup);
    }
    EngineSetup plain = setup;
    plain.noise.reset();
    return makeNoisyEngine(setup, kind->make(plain));
  }
  if (name == "auto" && setup.grid.isBounded()) {
    return makeCycleEngine(setup, kind->make(setup));
  }
  return isMadeFor(*kind, setup.grid)
             ? kind->make(setup)
             : makeWindowEngine(setup, {kind->name, (kind->grids & Bounded) != 0, kind->make});
}

} // namespace petri
