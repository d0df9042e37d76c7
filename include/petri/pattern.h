#pragma once

#include <functional>
#include <iosfwd>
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
};

/// The pattern turned or mirrored, position and all. A tree stays a tree.
Pattern oriented(Pattern pattern, const Orientation& orientation);

/// Random cells. Each depends only on the seed, the fill and its own coordinates.
struct Soup {
  /// The chance that a cell is alive, which is rounded to a multiple of 1/65536.
  double fill = 0.5;
  std::uint64_t seed = 0;
};

/// The pattern files of docs/formats.md.
enum class Format { Rle, Rle3, Macrocell, Plaintext, Life105, Life106, Apgcode };

/// A format, perhaps compressed.
struct FileType {
  FileType(Format format, bool gzip = false) : format(format), gzip(gzip) {}

  Format format;
  bool gzip;
};

/// Reads a pattern, telling its format and encoding from its content. `source` names it in errors.
/// Reading stays within `memory` bytes; 0 means three quarters of the machine's.
Pattern readPattern(std::string_view bytes, const std::string& source = "pattern",
                    std::uint64_t memory = 0);
/// A large RLE or RLE3 file, perhaps gzipped, as a pattern that reads it again whenever its cells
/// are visited, and so takes no memory. Nothing for any other file.
std::optional<Pattern> streamPattern(const std::string& path);
/// The most bytes that `readPattern` accepts.
std::uint64_t largestFile(std::uint64_t memory = 0);
/// Throws if cells or states would be lost. Returns warnings about anything else that is.
std::vector<std::string> writePattern(std::ostream& out, const Pattern& pattern, FileType type);

/// `rle`, `rle3`, `macrocell`, `plaintext`, `life105`, `life106` or `apgcode`.
Format formatNamed(std::string_view name);
/// What a file name's ending asks for.
FileType fileTypeFor(std::string_view path);
/// Throws unless the format can hold such a pattern.
void requireFormatHolds(Format format, int dimensions, int states);

/// An entry in the library of patterns.
struct BuiltIn {
  std::string_view name;
  std::string_view title;
  std::string_view discoverer;
  std::string_view description;
  /// Such as `spaceship, period 4, moves 1,1`.
  std::string_view behaviour;
  std::string_view rule;
  /// Empty unless the pattern is periodic.
  std::string_view apgcode;
};

/// The whole library.
std::span<const BuiltIn> builtInPatterns();
/// The pattern of that name, apgcode or census sample. Throws, with a suggestion where one is near,
/// if there is none.
Pattern builtInPattern(std::string_view name);

} // namespace petri
