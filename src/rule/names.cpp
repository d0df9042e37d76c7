#include "rule/names.h"

#include <array>

#include "base/text.h"
#include "petri/rule.h"

namespace petri {
namespace {

constexpr auto ruleLists = std::to_array<std::string_view>({
#include "rule_names.inc" // Made by CMake from patterns/rules.list.
});

template <class Visit> void forEachName(Visit visit) {
  for (const NamedRule& named : namedRules()) {
    visit(named.name, named.notation);
  }
  for (const std::string_view line : split(ruleLists[0], '\n')) {
    if (const auto [name, notation] = splitOnce(line, '='); !notation.empty()) {
      visit(trim(name), trim(notation));
    }
  }
}

} // namespace

std::optional<std::string_view> notationNamed(std::string_view name) {
  constexpr std::size_t maxLength = 64;
  // Most texts are notations, and need not wait for the list.
  if (name.size() > maxLength || name.find_first_of("/,|") != name.npos) {
    return std::nullopt;
  }
  const std::string key = nameKey(name);
  for (const NamedRule& named : namedRules()) {
    if (nameKey(named.name) == key) {
      return named.notation;
    }
  }
  std::optional<std::string_view> found;
  forEachName([&](std::string_view listed, std::string_view notation) {
    if (listed == name || (!found && nameKey(listed) == key)) {
      found = notation;
    }
  });
  return found;
}

std::vector<std::string> allRuleNames() {
  std::vector<std::string> names;
  forEachName(
      [&](std::string_view name, std::string_view /*notation*/) { names.emplace_back(name); });
  return names;
}

std::span<const NamedRule> namedRules() {
  static constexpr auto rules = std::to_array<NamedRule>({
      {"Life", "B3/S23", 0.5, 0},
      {"HighLife", "B36/S23", 0.5, 0},
      {"Day & Night", "B3678/S34678", 0.5, 0},
      {"Seeds", "B2/S", 0.3, 8},
      {"Life without Death", "B3/S012345678", 0.3, 16},
      {"Maze", "B3/S12345", 0.4, 16},
      {"Mazectric", "B3/S1234", 0.4, 16},
      {"Replicator", "B1357/S1357", 0.5, 6},
      {"Diamoeba", "B35678/S5678", 0.48, 0},
      {"Morley", "B368/S245", 0.5, 0},
      {"Anneal", "B4678/S35678", 0.5, 0},
      {"2x2", "B36/S125", 0.5, 0},
      {"34 Life", "B34/S34", 0.5, 24},
      {"DryLife", "B37/S23", 0.5, 0},
      {"Amoeba 2D", "B357/S1358", 0.5, 0},
      {"Coral 2D", "B3/S45678", 0.5, 32},
      {"AntiLife", "B0123478/S01234678", 0.5, 0},
      {"tlife", "B3/S2-i34q", 0.5, 0},
      {"Just Friends", "B2-a/S12", 0.3, 0},
      {"Snowflake", "B1/S123456H", 1, 1},
      {"Hexagonal Life", "B2/S34H", 0.3, 0},
      {"Brian's Brain", "/2/3", 0.2, 0},
      {"Star Wars", "345/2/4", 0.3, 0},
      {"Frogs", "12/34/3", 0.3, 0},
      {"Fireworks", "2/13/21", 0.3, 16},
      {"Bosco", "R5,C0,M1,S34..58,B34..45,NM", 0.5, 0},
      {"Majority", "R4,C0,M1,S41..81,B41..81,NM", 0.5, 0},
      {"Life with history", "LifeHistory", 0.4, 24},
      {"Bays 4555", "3D4,5/5", 0.2, 0},
      {"Bays 5766", "3D5..7/6", 0.2, 0},
      {"Clouds", "13-26/13-14,17-19/2/M", 0.5, 0},
      {"Amoeba", "9-26/5-7,12-13,15/5/M", 0.5, 10},
      {"Architecture", "4-6/3/2/M", 0.5, 4},
      {"Builder", "2,6,9/4,6,8-9/10/M", 0.4, 8},
      {"Coral", "5-8/6-7,9,12/4/M", 0.4, 10},
      {"Crystal Growth 1", "0-6/1,3/2/N", 1, 1},
      {"Crystal Growth 2", "1-2/1,3/5/N", 1, 1},
      {"Pulse Waves", "3/1-3/10/M", 1, 1},
      {"Pyroclastic", "4-7/6-8/10/M", 0.3, 10},
      {"445", "4/4/5/M", 0.05, 0},
  });
  return rules;
}

} // namespace petri
