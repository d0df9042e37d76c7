#pragma once

#include <array>
#include <optional>

#include "petri/rule.h"

namespace petri {

/// A 2D rule that is any function of the states of a 3x3 block.
class Transitions {
public:
  /// In reading order.
  using Block = std::array<State, 9>;
  static constexpr int middle = 4;
  /// As 0xRRGGBB.
  using Colours = std::vector<std::optional<std::uint32_t>>;

  virtual ~Transitions() = default;

  /// The middle cell's next state.
  virtual State next(const Block& block) const = 0;

  /// For a rule that only annotates another: that one, if the odd states will live as it says.
  virtual std::optional<Rule> beneath(const std::bitset<256>& /*statesInUse*/) const { return {}; }

  std::string name;
  int states = 2;
  /// Cells outside it do not matter.
  Neighbourhood shape = Neighbourhood::Moore;
  /// By state. There may be fewer.
  Colours colours;
  /// The rule file, less what Petri has no use for. Empty if the name is enough.
  std::string file;
};

constexpr int indexInBlock(Point offset) {
  return static_cast<int>(Transitions::middle + 3 * offset.y + offset.x);
}

} // namespace petri
