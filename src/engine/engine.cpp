#include "engine/engine.h"

#include <array>
#include <fmt/core.h>

#include "base/text.h"
#include "engine/dense/dense_engine.h"
#include "engine/reference/reference_engine.h"
#include "engine/still/still_engine.h"
#include "petri/error.h"

namespace petri {
namespace {

constexpr std::array kinds{EngineKind{"dense", true, makeDenseEngine},
                           EngineKind{"reference", false, makeReferenceEngine}};
constexpr EngineKind still{"none", false, makeStillEngine};

} // namespace

void Engine::load(const std::shared_ptr<const Cells>& cells, Point offset) {
  cells->visitRuns([&](std::span<const Run> runs) { write(runs, offset); });
}

void Engine::save(Pattern& pattern) const {
  pattern.cells = {std::shared_ptr<void>(), this}; // Borrowed, while the pattern is written.
  pattern.position = Point{};
}

std::span<const EngineKind> engineKinds() { return kinds; }

const EngineKind& chooseEngine(std::string_view name, const Rule& rule, const Grid& grid) {
  std::vector<std::string> names{"auto"};
  const EngineKind* chosen = name == "auto" ? kinds.data() : nullptr;
  for (const EngineKind& kind : kinds) {
    chosen = kind.name == name ? &kind : chosen;
    names.emplace_back(kind.name);
  }
  if (chosen == nullptr) {
    throw Error(Subject::Engine, fmt::format("there is no engine {}; choose from {}", quote(name),
                                             join(names, ", ")));
  }
  return grid.isBounded() && rule.isKnown() ? *chosen : still;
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
