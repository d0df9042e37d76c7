#pragma once

#include <functional>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "petri/grid.h"
#include "petri/rule.h"

namespace petri {

/// Cells of one state, side by side along x.
struct Run {
  Point first;
  std::int64_t length = 1;
  State state = 1;

  friend bool operator==(const Run&, const Run&) = default;
};

using RunVisitor = std::function<void(std::span<const Run>)>;

class Quadtree;
class Tree;

/// Cells that can be read, however they are stored.
class Cells {
public:
  virtual ~Cells() = default;

  /// The number of non-zero cells.
  virtual BigInt population() const = 0;
  /// Nothing when there are no such cells.
  virtual std::optional<Bounds> bounds() const = 0;
  /// Hands over the non-zero cells in batches, ordered by z, then y, then x.
  virtual void visitRuns(const RunVisitor& visit) const = 0;
  virtual State highestState() const;
  /// About how much memory a pattern's cells take.
  virtual std::size_t bytes() const { return 0; }
  /// For the library's own use. Null unless the cells are a quadtree, too large perhaps to list.
  virtual const Tree* asTree() const { return nullptr; }
  /// The same for a quadtree that may be stored in any way, as an engine's is.
  virtual const Quadtree* asQuadtree() const { return nullptr; }
};

/// Chance in the stepping of a bounded grid. What befalls a cell depends only on these, the grid's
/// size, the cell's place and the generation.
struct Noise {
  /// After each generation, the chance that a cell in state 0 goes to 1, and any other to 0.
  double flip = 0;
  /// The chance that a cell follows the rule in a generation. Otherwise it keeps its state.
  double updateRate = 1;
  std::uint64_t seed = 0;

  friend bool operator==(const Noise&, const Noise&) = default;
};

/// How one pattern's cells go onto another's. Any state but 0 counts as a cell.
enum class Mode {
  Or,       ///< The cells of either. Where both have one, the second's state wins.
  And,      ///< The first's cells where the second has one.
  Xor,      ///< The cells that only one has.
  Subtract, ///< The first's cells where the second has none.
  Copy,     ///< The second's cells alone.
};

/// Cells with what a file says about them.
struct Pattern {
  /// Cells count from `position`. Never null in a pattern that the library returns.
  std::shared_ptr<const Cells> cells;
  int dimensions = 2;
  /// Where the cells' origin lies. With none, the pattern is centred on its grid.
  std::optional<Point> position;
  /// The size that the file declares, which cells may exceed.
  Point declaredSize;
  std::optional<Rule> rule;
  /// Whether the rule's own file came after the cells. It is then written there again.
  bool holdsRule = false;
  std::optional<Grid> grid;
  BigInt generation;
  std::string name;
  std::string author;
  std::vector<std::string> comments;
  /// Doubts about the file that did not stop it from being read.
  std::vector<std::string> warnings;
  /// That of the universe of which it is a snapshot.
  std::optional<Noise> noise;
  /// Whether one of the warnings is that its file seems to end too soon.
  bool mayBeCutOff = false;
};

/// The pattern turned or mirrored, position and all. A large tree is not flattened.
Pattern oriented(Pattern pattern, const Orientation& orientation);

/// Random cells. Each depends only on the seed, the fill and its own coordinates.
struct Soup {
  /// The chance that a cell is alive, which is rounded to a multiple of 1/65536.
  double fill = 0.5;
  std::uint64_t seed = 0;
};

/// The soups of a census. Each depends only on these and on its number.
struct Soups {
  Rule rule;
  /// One of `symmetryNames`.
  std::string symmetry = "C1";
  std::uint64_t seed = 0;
  /// Of the random part, which a symmetry then repeats.
  int side = 16;
  /// 0 means 50 in 2D and 20 in 3D.
  int percent = 0;
  /// If it is given, the soups are Catagolue's for this root, and the last three have no say.
  std::string root;
};

/// The symmetries that soups can have, in 2D or 3D.
std::vector<std::string> symmetryNames(int dimensions);

} // namespace petri
