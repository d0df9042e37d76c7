#pragma once

#include <array>
#include <functional>
#include <optional>

#include "rule/lattice.h"

namespace petri {

class RowTransitions;

/// A rule that is any function of the states around a cell, which are usually a 3x3 block.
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

  virtual bool fillsEmptySpace() const { return next({}) != 0; }
  /// The rule that undoes it, or null.
  virtual std::shared_ptr<const Transitions> inverse() const { return nullptr; }
  /// The offsets that it looks at, if its range is over 1.
  virtual std::vector<Point> farNeighbours() const { return {}; }

  virtual const RowTransitions* asRows() const { return nullptr; }

  /// Whether a 3x3 block tells all that it needs. Otherwise it is a `RowTransitions`.
  bool isTable() const { return range == 1 && lattice == Lattice::Cells; }

  std::string name;
  int states = 2;
  int dimensions = 2;
  int range = 1;
  Lattice lattice = Lattice::Cells;
  /// Cells outside it do not matter.
  Neighbourhood shape = Neighbourhood::Moore;
  /// By state. There may be fewer.
  Colours colours;
  /// The rule file, less what Petri has no use for. Empty if the name is enough.
  std::string file;
};

/// A rule that is written for many cells side by side, in loops that the compiler can vectorise.
class RowTransitions : public Transitions {
public:
  static constexpr int maxLength = 512;

  /// Replaces each of `count` bytes with its entry in the table.
  using LookUp = void (*)(std::span<const std::uint8_t> table, const std::uint8_t* from,
                          std::uint8_t* to, std::ptrdiff_t count) noexcept;
  static void lookUpPlainly(std::span<const std::uint8_t> table, const std::uint8_t* from,
                            std::uint8_t* to, std::ptrdiff_t count) noexcept;

  /// Up to `maxLength` cells of a row, amid all that are within range of them.
  struct Window {
    const State* at(Point offset) const {
      return cells + offset.z * layerBytes + offset.y * rowBytes + offset.x;
    }

    const State* cells;
    int length;
    std::int64_t rowBytes;
    std::int64_t layerBytes;
    /// Of the first cell.
    Point place;
    const Grid& grid;
    LookUp lookUp = lookUpPlainly;
  };

  virtual void stepRow(const Window& window, State* to) const = 0;

  /// The next state of one cell, given the state at any offset from it.
  State next(const std::function<State(Point)>& stateAt, Point place, const Grid& grid) const;
  State next(const Block& block) const final;
  bool fillsEmptySpace() const final;
  const RowTransitions* asRows() const final { return this; }
};

constexpr int indexInBlock(Point offset) {
  return static_cast<int>(Transitions::middle + 3 * offset.y + offset.x);
}

} // namespace petri
