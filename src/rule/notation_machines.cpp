// Well-known rules of many states, from their definitions. States are numbered as they are in the
// patterns that people share.

#include <algorithm>

#include "rule/notation.h"
#include "rule/von_neumann.h"

namespace petri {
namespace {

/// Brian Silverman's.
struct WireWorld final : Transitions {
  enum : State { Empty, Head, Tail, Wire };

  State next(const Block& block) const override {
    if (block[middle] != Wire) {
      return block[middle] == Empty ? Empty : block[middle] + 1;
    }
    const auto heads = std::count(block.begin(), block.end(), Head);
    return heads == 1 || heads == 2 ? Head : Wire;
  }
};

/// Christopher Langton's, with a turn for each colour. After the bare colours come the ants on each
/// one, facing north, east, south and west. Ants that meet are gone.
struct Ant final : Transitions {
  State next(const Block& block) const override {
    const int count = static_cast<int>(turns.size());
    const auto colourUnder = [&](int ant) { return (ant - count) / 4; };
    const int own = block[middle];
    const int colour = own < count ? own : (colourUnder(own) + 1) % count;
    constexpr std::array behind{Point{0, 1}, Point{-1}, Point{0, -1}, Point{1}};
    int result = colour;
    for (int way = 0; way < 4; ++way) {
      const int ant = block[indexInBlock(behind[way])];
      if (ant >= count && (ant - count + (turns[colourUnder(ant)] == 'R' ? 1 : 3)) % 4 == way) {
        if (result != colour) {
          return colour;
        }
        result = count + 4 * colour + way;
      }
    }
    return result;
  }

  std::string turns;
};

/// LifeViewer's rule for pictures, in which nothing changes.
struct Unchanging final : Transitions {
  State next(const Block& block) const override { return block[middle]; }
  std::shared_ptr<const Transitions> inverse() const override {
    return std::make_shared<Unchanging>(*this);
  }
};

constexpr std::size_t maxTurns = 51;

bool recognises(std::string_view text, int /*dimensions*/) {
  const std::string key = nameKey(text);
  return key == "wireworld" || key == "none" || isVonNeumannRule(key) ||
         (key.starts_with("langtonsant") && key.find_first_not_of("lr", 11) == key.npos);
}

Rule read(Scanner& in) {
  const std::string key = nameKey(takeRest(in));
  if (isVonNeumannRule(key)) {
    return vonNeumannRule(key);
  }
  if (key == "none") {
    const auto rule = std::make_shared<Unchanging>();
    rule->name = "none";
    rule->states = Rule::maxStates;
    return RuleParts::of(rule);
  }
  if (key == "wireworld") {
    const auto rule = std::make_shared<WireWorld>();
    rule->name = "WireWorld";
    rule->states = 4;
    rule->colours = {std::nullopt, 0x4dd2ff, 0xff4d4d, 0xb8860b};
    return RuleParts::of(rule);
  }
  const auto rule = std::make_shared<Ant>();
  for (const char turn : key.substr(11)) {
    rule->turns += turn == 'l' ? 'L' : 'R';
  }
  rule->name = rule->turns.empty() ? "Langtons-Ant" : "LangtonsAnt_" + rule->turns;
  rule->turns = rule->turns.empty() ? "RL" : rule->turns;
  if (rule->turns.size() < 2 || rule->turns.size() > maxTurns) {
    in.failAt(0, "an ant has from 2 to 51 turns");
  }
  rule->states = static_cast<int>(5 * rule->turns.size());
  rule->shape = Neighbourhood::VonNeumann;
  rule->colours.resize(rule->turns.size());
  rule->colours.resize(rule->states, 0xff4d4d);
  return RuleParts::of(rule);
}

} // namespace

const Notation machineNotation{recognises, read, nullptr};

} // namespace petri
