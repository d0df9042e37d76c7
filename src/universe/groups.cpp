#include "universe/groups.h"

#include <fmt/format.h>

#include "base/text.h"
#include "petri/pattern.h"

namespace petri {
namespace {

// Catagolue's names. A name with no suffix means the first that starts with it.
constexpr auto groups = std::to_array<SymmetryGroup>({
    {"C1", "111", {}},
    {"C2_4", "ee1", {halfTurn}},
    {"C2_2", "eo1", {halfTurn}},
    {"C2_1", "oo1", {halfTurn}},
    {"C4_4", "ee1", {quarterTurn}},
    {"C4_1", "oo1", {quarterTurn}},
    {"D2_+2", "1e1", {flipY}},
    {"D2_+1", "1o1", {flipY}},
    {"D2_x", "111", {flipDiagonal}},
    {"D4_+4", "ee1", {flipY, flipX}},
    {"D4_+2", "eo1", {flipY, flipX}},
    {"D4_+1", "oo1", {flipY, flipX}},
    {"D4_x4", "ee1", {flipDiagonal, halfTurn}},
    {"D4_x1", "oo1", {flipDiagonal, halfTurn}},
    {"D8_4", "ee1", {flipDiagonal, flipX}},
    {"D8_1", "oo1", {flipDiagonal, flipX}},
    {"Ci", "11e", {inversion}, 3},
    {"C3", "111", {thirdTurn}, 3},
    {"D2h", "eee", {flipX, flipY, flipZ}, 3},
    {"Oh", "eee", {flipX, flipDiagonal, thirdTurn}, 3},
});

} // namespace

const SymmetryGroup* findGroup(std::string_view name, int dimensions) {
  for (const SymmetryGroup& group : groups) {
    const bool matches =
        lower(group.name) == lower(name) || lower(splitOnce(group.name, '_').first) == lower(name);
    if (matches && dimensions >= group.minDimensions) {
      return &group;
    }
  }
  return nullptr;
}

const SymmetryGroup& groupNamed(std::string_view name, int dimensions) {
  if (const SymmetryGroup* group = findGroup(name, dimensions)) {
    return *group;
  }
  throw Error(Subject::Other,
              fmt::format("there is no symmetry {} in {}D; choose from {}", quote(name), dimensions,
                          join(symmetryNames(dimensions), ", ")));
}

std::vector<std::string> symmetryNames(int dimensions) {
  std::vector<std::string> names;
  for (const SymmetryGroup& group : groups) {
    if (dimensions >= group.minDimensions) {
      names.emplace_back(group.name);
    }
  }
  return names;
}

} // namespace petri
