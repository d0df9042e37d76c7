// `LifeHistory` and `LifeSuper`, and the same for any other two-state rule. Odd states are alive,
// and which cells live is the rule's business; the states only annotate it. State 6 is a wall.
// `LifeInvestigator` is spelt in the same way.

#include <bit>

#include "rule/investigator.h"
#include "rule/neighbourhood.h"
#include "rule/notation.h"

namespace petri {
namespace {

/// A bit for each state.
using States = std::uint32_t;

constexpr States bitOf(int state) { return States{1} << state; }
constexpr States odd = 0xaaaaaaaa;
constexpr int wall = 6;
/// Live states from here on leave no trail.
constexpr int traceless = 13;

class Annotated final : public Transitions {
public:
  explicit Annotated(const Rule& base) : base_(base), neighbours_(base.neighbours()) {}

  State next(const Block& block) const override {
    const int state = block[middle];
    unsigned arrangement = state % 2 != 0 ? centreBit : 0;
    States around = 0;
    for (const Point offset : neighbours_) {
      around |= bitOf(block[indexInBlock(offset)]);
      arrangement |= block[indexInBlock(offset)] % 2 != 0 ? tableBit(offset) : 0;
    }
    const bool isWalled = (around & bitOf(wall)) != 0;
    if (state == wall || (isWalled && (state == 7 || state == 8 || state >= traceless))) {
      return state == wall ? wall : 0;
    }
    if (state % 2 != 0) {
      return base_.table()[arrangement] && !isWalled ? state : afterDeath(state);
    }
    return base_.table()[arrangement] ? newborn(state, around & odd) : label(state, around);
  }

  std::optional<Rule> beneath(const std::bitset<256>& statesInUse) const override {
    return statesInUse[wall] || base_.fillsEmptySpace() ? std::nullopt : std::optional(base_);
  }

private:
  static int afterDeath(int state) {
    if (state >= traceless) {
      return 0;
    }
    return state == 5 ? 4 : state + 1;
  }

  static int newborn(int state, States parents) {
    if (state == 4 || state == 8) {
      return state - 1;
    }
    const int highest = static_cast<int>(std::bit_width(parents)) - 1;
    const States others = parents == 0 ? 0 : parents & ~bitOf(highest);
    // One marked state may stand beside the highest, and leave it to be inherited.
    if (highest >= 9 && (others & ~bitOf(highest >= traceless ? 3 : 7)) == 0) {
      return highest;
    }
    const States leavingTrails = (bitOf(traceless) - 1) & ~bitOf(7);
    return parents != 0 && (parents & leavingTrails) == 0 ? traceless : 1;
  }

  static int label(int state, States around) {
    const auto beside = [&](States some, int result) {
      return (around & some) != 0 ? result : state;
    };
    switch (state) {
    case 14:
      return 0;
    case 16:
      return beside(odd | bitOf(14), 14);
    case 18:
      return beside(bitOf(22), 22);
    case 20:
      return beside(bitOf(18), 18);
    case 22:
      return beside(bitOf(20), 20);
    case 24:
      return beside(odd | bitOf(14) | bitOf(18), 18);
    default:
      return state;
    }
  }

  Rule base_;
  std::vector<Point> neighbours_;
};

/// Empty if there is none.
std::string_view suffixOf(std::string_view text) {
  for (const std::string_view suffix : {"History", "Super", "Investigator"}) {
    if (text.size() > suffix.size() &&
        lower(text.substr(text.size() - suffix.size())) == lower(suffix)) {
      return suffix;
    }
  }
  return {};
}

bool recognises(std::string_view text, int /*dimensions*/) { return !suffixOf(text).empty(); }

Rule read(Scanner& in) {
  const std::string_view suffix = suffixOf(in.rest());
  const bool isSuper = suffix == "Super";
  const std::string_view text = in.rest().substr(0, in.rest().size() - suffix.size());
  const std::optional<Rule> base =
      recognises(trim(text), 2) ? std::nullopt : std::optional(Rule::parse(text));
  if (!base || base->family() != Rule::Family::Near || base->dimensions() != 2 ||
      base->states() != 2) {
    in.failAt(text.size(), std::string(suffix) + " goes after a 2D rule of two states and range 1");
  }
  takeRest(in);
  const std::string name = (*base == Rule() ? "Life" : base->text()) + std::string(suffix);
  if (suffix == "Investigator") {
    return investigatorOf(*base, name);
  }
  const auto rule = std::make_shared<Annotated>(*base);
  rule->name = name;
  rule->shape = base->neighbourhood();
  rule->colours = {std::nullopt, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060};
  if (isSuper) {
    rule->colours[2] = 0x0000a0;
    rule->colours[3] = 0xffd8ff;
    rule->colours.insert(rule->colours.end(),
                         {0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff,
                          0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0,
                          0xc0ff80, 0xffb6c1, 0x00ff7f, 0x101010, 0xff007f});
  }
  rule->states = static_cast<int>(rule->colours.size());
  return RuleParts::of(rule);
}

} // namespace

const Notation historyNotation{recognises, read, nullptr};

} // namespace petri
