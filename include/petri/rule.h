#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "petri/error.h"
#include "petri/geometry.h"

namespace petri {

/// The cells around a cell that decide its fate.
enum class Neighbourhood {
  Moore,      ///< All 8, or all 26 in 3D.
  VonNeumann, ///< The 4 across a side, or the 6 across a face.
  Hexagonal,  ///< All but NE and SW; in 3D, the 12 of hexahedral packing.
  Edges,      ///< 3D only: the 12 that share just an edge.
  Corners,    ///< 3D only: the 8 that share just a corner.
  Disc, ///< For a wide rule only. There `Moore` is a square or cube, and `VonNeumann` a diamond.
  Triangular, ///< 2D only: some of the 12 that touch a triangle, or more under a wide rule.
};

struct Alternation;
struct BlockRule;
class Transitions;
struct TriangleRule;
struct WideRule;

/// A rule as plain data.
///
/// Unless it is a table, a dead cell may be born and a live one may survive, depending on which
/// neighbours are alive. With more than two states, a cell that fails to survive passes through 2,
/// 3, ... back to 0, and meanwhile is neither a neighbour nor able to be born.
class Rule {
public:
  enum class Family {
    Near,   ///< Life and its relatives, in which only the nearest cells matter.
    Wide,   ///< Larger than Life, HROT and others that look beyond the nearest cells.
    Tabled, ///< Any function of a 3x3 block's states: History, Super and rule files.
    Parity, ///< Near rules that depend on the parity of time or place, as Margolus rules do.
  };

  /// The outcome for each 3x3 block. From the top, an index's bits are NW N NE W C E SW S SE.
  using Table = std::bitset<512>;

  /// Conway's Life.
  Rule();

  /// Reads any notation in docs/rules.md, or a rule's name. `B5/S4,5` is read as a 3D rule when
  /// `dimensions` is 3; other notations say for themselves.
  static Rule parse(std::string_view text, int dimensions = 2);
  static Rule fromCounts(const std::vector<int>& birth, const std::vector<int>& survival,
                         int dimensions = 2, Neighbourhood neighbourhood = Neighbourhood::Moore,
                         int states = 2);
  /// A 2D rule, which is given the simplest form that its table allows.
  static Rule fromTable(const Table& table, int states = 2);

  /// From the text of a `.rule` file. `place` is where that starts, for errors.
  static Rule fromFile(std::string_view text, const Place& place = {"rule"});
  /// From the first of the folders that has `name.rule`, `name.table` or `name.tree`. A name can
  /// reach no other folder.
  static std::optional<Rule> fromFolders(std::string_view name,
                                         const std::vector<std::string>& folders);

  /// False for a rule that a file names and Petri lacks, whose cells can be held but not stepped.
  bool isKnown() const { return !std::holds_alternative<Unknown>(definition_); }
  Family family() const;
  /// How far the farthest neighbour is.
  int range() const;
  int dimensions() const { return dimensions_; }
  int states() const { return states_; }
  Neighbourhood neighbourhood() const { return neighbourhood_; }
  /// The offsets of the neighbours within a range of 1, or those of a triangle with its flat side
  /// up.
  std::vector<Point> neighbours() const;

  /// Whether it is near, and only the number of live neighbours matters, not their arrangement.
  bool isTotalistic() const { return std::holds_alternative<Totalistic>(definition_); }
  /// Whether a cell with no live neighbours is born: B0.
  bool fillsEmptySpace() const;
  /// Whether it can be run backwards.
  bool isReversible() const;
  /// The counts of a totalistic rule, in rising order.
  std::vector<int> birth() const;
  std::vector<int> survival() const;
  /// The outcomes of a near 2D rule.
  const Table& table() const;

  /// The rule's canonical spelling, in the notation that it came in.
  std::string text() const;

  /// For a rule that came from a file, a text that `fromFile` takes. Otherwise empty.
  std::string_view file() const;
  /// A state's own colour as 0xRRGGBB, if the rule gives it one.
  std::optional<std::uint32_t> colourOf(State state) const;

  friend bool operator==(const Rule& a, const Rule& b);

  static constexpr int maxStates = 256;

private:
  friend struct RuleParts;

  struct Totalistic {
    /// A bit for each count of live neighbours.
    std::uint32_t birth;
    std::uint32_t survival;
    /// In 2D, the same as a table.
    Table table;
    friend bool operator==(const Totalistic&, const Totalistic&) = default;
  };
  struct Unknown {
    std::string name;
    friend bool operator==(const Unknown&, const Unknown&) = default;
  };
  using Definition =
      std::variant<Totalistic, Table, std::shared_ptr<const WideRule>,
                   std::shared_ptr<const Transitions>, std::shared_ptr<const TriangleRule>,
                   std::shared_ptr<const BlockRule>, std::shared_ptr<const Alternation>, Unknown>;

  Rule(int dimensions, Neighbourhood neighbourhood, int states, Definition definition);

  int dimensions_;
  Neighbourhood neighbourhood_;
  int states_;
  Definition definition_;
  /// Null if a notation can work it out from the definition.
  std::shared_ptr<const std::string> spelling_;
};

/// A well-known rule, with a soup that shows it off.
struct NamedRule {
  std::string_view name;
  std::string_view notation;
  double fill;
  /// The side of a central soup, or 0 for one that fills the grid.
  int soupSide;
};

std::span<const NamedRule> namedRules();

} // namespace petri
