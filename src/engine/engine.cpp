#include "engine/engine.h"

#include <array>
#include <fmt/core.h>

#include "base/bits.h"
#include "base/text.h"
#include "engine/auto/auto_engine.h"
#include "engine/bytes/byte_engine.h"
#include "engine/cluster/cluster_engine.h"
#include "engine/dense/dense_engine.h"
#include "engine/gpu/gpu_engine.h"
#include "engine/hashlife/hashlife_engine.h"
#include "engine/reference/reference_engine.h"
#include "engine/still/still_engine.h"
#include "engine/tiles/tile_engine.h"
#include "engine/window/window_engine.h"

namespace petri {
namespace {

constexpr std::array kinds{EngineKind{"dense", true, makeDenseEngine},
                           EngineKind{"tiles", false, makeTileEngine},
                           EngineKind{"hashlife", false, makeHashLifeEngine},
                           EngineKind{"gpu", true, makeGpuEngine, false},
                           EngineKind{"reference", true, makeReferenceEngine}};

const EngineKind& kindNamed(std::string_view name) {
  std::vector<std::string> names{"auto"};
  for (const EngineKind& kind : kinds) {
    if (kind.name == name) {
      return kind;
    }
    names.emplace_back(kind.name);
  }
  throw Error(Subject::Engine,
              fmt::format("there is no engine {}; choose from {}", quote(name), join(names, ", ")));
}

/// For a wide rule or a table.
std::unique_ptr<Engine> makeForBytes(std::string_view name, const EngineKind& kind,
                                     const EngineSetup& setup) {
  if (setup.rule.fillsEmptySpace() && !setup.grid.isBounded()) {
    throw Error(Subject::Rule,
                "this rule would fill empty space, so it needs a bounded grid; give --size");
  }
  const bool suitsHashLife = setup.rule.family() == Rule::Family::Tabled && setup.grid == Grid();
  if (suitsHashLife && (name == "auto" || name == "hashlife")) {
    return makeHashLifeEngine(setup);
  }
  if (kind.name == "dense") {
    return makeByteEngine(setup);
  }
  if (kind.name == "reference") {
    return setup.grid.isBounded() ? kind.make(setup) : makeWindowEngine(setup, kind);
  }
  throw Error(Subject::Engine,
              fmt::format("the {} engine cannot run {} on this grid; use {}", name,
                          quote(setup.rule.text()), suitsHashLife ? "hashlife or dense" : "dense"));
}

} // namespace

void Engine::load(const std::shared_ptr<const Cells>& cells, Point offset) {
  cells->visitRuns([&](std::span<const Run> runs) { write(runs, offset); });
}

void Engine::save(Pattern& pattern, Saving saving) const {
  pattern.cells = {std::shared_ptr<void>(), this};
  pattern.position = Point{};
  if (saving == Saving::Lasting) {
    constexpr std::size_t mostBytes = 1 << 28;
    const auto list = std::make_shared<RunList>();
    visitRuns([&](std::span<const Run> runs) {
      list->append(runs);
      if (list->bytes() > mostBytes) {
        throw Error(Subject::Size, "a copy of the cells would take more than 256 MiB");
      }
    });
    pattern.cells = list;
  }
}

void Engine::readRegion(Region& region) const {
  const Box box = region.cells();
  visitRuns([&](std::span<const Run> runs) {
    for (const Run& whole : runs) {
      const Run run = clip(whole, box).value_or(Run{{}, 0});
      for (std::int64_t done = 0; done < run.length; done += 63) {
        RowBits bits;
        for (int plane = 0; plane < 8; ++plane) {
          bits[plane] =
              (run.state >> plane & 1) * lowBits(std::min<std::int64_t>(run.length - done, 63));
        }
        region.addRow(run.first + Point{done}, bits, 8);
      }
    }
  });
}

std::span<const EngineKind> engineKinds() { return kinds; }

std::unique_ptr<Engine> makeEngine(std::string_view name, const EngineSetup& setup) {
  const EngineKind& kind = kindNamed(name == "auto" ? "dense" : name);
  const bool isEndless = setup.grid == Grid::unbounded(setup.grid.dimensions());
  const bool isNear = setup.rule.family() == Rule::Family::Near;
  if (setup.network != nullptr && (kind.name != "dense" || !setup.rule.isKnown() || !isNear)) {
    throw Error(Subject::Engine,
                "ranks can share only the dense engine, with a rule of range 1 that is no table");
  }
  if (setup.network != nullptr) {
    return makeClusterEngine(setup);
  }
  if (!setup.rule.isKnown()) {
    return makeStillEngine(setup);
  }
  if (!isNear) {
    return makeForBytes(name, kind, setup);
  }
  if (isEndless && name == "auto") {
    return makeAutoEngine(setup);
  }
  if (setup.grid.isBounded() && name == "auto") {
    return makeFastestBoundedEngine(setup);
  }
  if (!kind.isLight || (kind.bounded ? setup.grid.isBounded() : isEndless)) {
    return kind.make(setup);
  }
  if (setup.grid.isBounded()) {
    throw Error(Subject::Engine, fmt::format("the {} engine needs a grid with an endless axis; use "
                                             "the dense engine, or --size infinite",
                                             name));
  }
  return makeWindowEngine(setup, kind);
}

OutOfRoom::OutOfRoom(std::uint64_t memory)
    : Error(Subject::Size, "the pattern does not fit the memory limit of " +
                               bytesText(static_cast<double>(memory))) {}

void copyCells(const Cells& from, Engine& to, Point offset, const Box& box, int states) {
  std::vector<Run> kept;
  from.visitRuns([&](std::span<const Run> runs) {
    kept.clear();
    for (const Run& run : runs) {
      if (const auto inside = clip({run.first + offset, run.length, run.state}, box);
          inside && run.state < states) {
        kept.push_back(*inside);
      }
    }
    to.write(kept, {});
  });
}

void requireRoom(const EngineSetup& setup, std::string_view engine, double bytes) {
  const auto limit = static_cast<double>(setup.memory);
  if (bytes > limit) {
    throw Error(Subject::Size,
                fmt::format("a {} grid needs {} in the {} engine, and the memory limit is {}",
                            setup.grid.sizeText(), bytesText(bytes), engine, bytesText(limit)));
  }
}

} // namespace petri
