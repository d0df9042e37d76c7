#include "session/recipe.h"

#include <algorithm>

namespace petri::session {

const NamedRule* presetFor(const Rule& rule) {
  for (const NamedRule& preset : namedRules()) {
    if (Rule::parse(preset.notation) == rule) {
      return &preset;
    }
  }
  return nullptr;
}

Recipe Recipe::of(const Rule& rule) {
  const NamedRule* preset = presetFor(rule);
  if (preset == nullptr) {
    return {rule.dimensions() == 2 ? 0.5 : 0.2};
  }
  const std::int64_t side = preset->soupSide;
  const Point size{side, side, rule.dimensions() == 3 ? side : 1};
  return {preset->fill, side > 0 ? std::optional(size) : std::nullopt};
}

Recipe Recipe::withRoomForChance() const {
  if (!size || fill < 1) {
    return *this;
  }
  constexpr std::int64_t minSide = 6;
  return {0.5, Point{std::max(size->x, minSide), std::max(size->y, minSide),
                     std::max(size->z, minSide)}};
}

Setup Recipe::setupOn(const Grid& grid, const Rule& rule, std::uint64_t seed) const {
  std::optional<Point> fitted = size;
  for (int axis = 0; fitted && axis < 3; ++axis) {
    (*fitted)[axis] = std::min((*fitted)[axis], grid.box().size[axis]);
  }
  return {.rule = rule, .grid = grid, .fill = fill, .seed = seed, .soupSize = fitted};
}

} // namespace petri::session
