// Rules that are a list of 16 values. Under a Margolus rule, `M0,8,4,...`, they are those of blocks
// of 2x2 cells. Under Morita's partitioned automata, `2PCA4,0,4,8,...`, they are those of a cell's
// four parts.

#include <bit>
#include <fmt/format.h>

#include "rule/notation.h"

namespace petri {
namespace {

/// Each part has a bit of the state, and passes to the neighbour on its side.
struct Partitioned final : RowTransitions {
  enum Part { North = 1, East = 2, South = 4, West = 8 };

  void stepRow(const Window& window, State* __restrict to) const override {
    const int length = window.length;
    const State* const north = window.at({0, -1});
    const State* const here = window.at({});
    const State* const south = window.at({0, 1});
    if (!isBackwards) {
      std::array<State, maxLength> arrived;
      for (int x = 0; x < length; ++x) {
        arrived[x] = ((south[x] & South) | (here[x - 1] & West)) >> 2 |
                     ((north[x] & North) | (here[x + 1] & East)) << 2;
      }
      window.lookUp(table, arrived.data(), to, length);
      return;
    }
    for (int x = 0; x < length; ++x) {
      to[x] = ((table[south[x]] & South) | (table[here[x - 1]] & West)) >> 2 |
              ((table[north[x]] & North) | (table[here[x + 1]] & East)) << 2;
    }
  }

  std::shared_ptr<const Transitions> inverse() const override {
    const std::optional<BlockTable> undoing = inverseOf(table);
    if (!undoing) {
      return nullptr;
    }
    const auto rule = std::make_shared<Partitioned>(*this);
    rule->table = *undoing;
    rule->isBackwards = !isBackwards;
    return rule;
  }

  BlockTable table{};
  bool isBackwards = false;
};

/// MCell's Margolus rules, in which a block that holds a cell in state 2 stays as it is.
struct WalledBlocks final : RowTransitions {
  static constexpr State wall = 2;

  void stepRow(const Window& window, State* to) const override {
    const Point corner = window.grid.box().first + (phase.isOffset ? Point{1, 1} : Point{});
    const Point place = window.place - corner;
    const std::int64_t row = place.y & 1;
    const State* const top = window.at({0, -row});
    const State* const bottom = window.at({0, 1 - row});
    for (int x = 0; x < window.length; ++x) {
      const std::int64_t column = (place.x + x) & 1;
      const std::int64_t left = x - column;
      const int block = top[left] | top[left + 1] << 1 | bottom[left] << 2 | bottom[left + 1] << 3;
      const bool isWalled =
          ((top[left] | top[left + 1] | bottom[left] | bottom[left + 1]) & wall) != 0;
      to[x] = isWalled ? window.cells[x] : phase.table[block] >> (2 * row + column) & 1;
    }
  }

  std::shared_ptr<const Transitions> inverse() const override {
    const std::optional<BlockTable> undoing = inverseOf(phase.table);
    if (!undoing) {
      return nullptr;
    }
    const auto rule = std::make_shared<WalledBlocks>(*this);
    rule->phase.table = *undoing;
    return rule;
  }

  BlockRule phase{};
};

bool recognises(std::string_view text, int /*dimensions*/) {
  return text.starts_with("2pca4,") || text.starts_with("ms,d") ||
         (text.size() > 1 && text[0] == 'm' && isDigit(text[1]) && text.find(',') != text.npos);
}

BlockTable readTable(Scanner& in, std::string& text) {
  BlockTable table{};
  for (std::uint8_t& value : table) {
    if (&value != table.data() && !in.accept(",") && !in.accept(";")) {
      in.failExpecting("a comma, since the rule has 16 values");
    }
    value = static_cast<std::uint8_t>(in.number("a value", 0, BlockRule::full));
    text += fmt::format("{}{}", &value == table.data() ? "" : ",", value);
  }
  return table;
}

Rule readPartitioned(Scanner& in) {
  const auto rule = std::make_shared<Partitioned>();
  rule->name = "2PCA4,";
  rule->table = readTable(in, rule->name);
  rule->states = static_cast<int>(rule->table.size());
  rule->shape = Neighbourhood::VonNeumann;
  // A state's colour is the mean of those of its parts.
  constexpr std::array<std::array<unsigned, 3>, 4> hues{
      {{64, 144, 255}, {255, 80, 80}, {255, 208, 48}, {64, 208, 112}}};
  rule->colours.resize(rule->states);
  for (unsigned state = 1; state < rule->colours.size(); ++state) {
    std::uint32_t colour = 0;
    for (int channel = 0; channel < 3; ++channel) {
      unsigned sum = 0;
      for (unsigned part = 0; part < hues.size(); ++part) {
        sum += (state >> part & 1) * hues[part][channel];
      }
      colour = colour << 8 | sum / std::popcount(state);
    }
    rule->colours[state] = colour;
  }
  return RuleParts::of(rule);
}

Rule withWalls(const BlockRule& phase, const std::string& text) {
  const auto rule = std::make_shared<WalledBlocks>();
  rule->phase = phase;
  rule->name = text + (phase.isOffset ? " odd" : " even");
  rule->states = WalledBlocks::wall + 1;
  rule->lattice = Lattice::Blocks;
  rule->colours = {std::nullopt, std::nullopt, 0x808080};
  return RuleParts::of(rule);
}

Rule read(Scanner& in) {
  if (in.accept("2pca4,")) {
    return readPartitioned(in);
  }
  if (!in.accept("ms,d")) {
    in.expect("m");
  }
  std::string text = "M";
  const BlockTable table = readTable(in, text);
  const bool hasWalls = in.accept("walls");
  Alternation phases;
  for (const bool isOffset : {false, true}) {
    const BlockRule phase{table, isOffset};
    phases.phases.push_back(hasWalls ? withWalls(phase, text) : RuleParts::of(phase));
  }
  return RuleParts::spelt(RuleParts::of(phases), text + (hasWalls ? "Walls" : ""));
}

} // namespace

const Notation blockNotation{recognises, read, nullptr};

} // namespace petri
