#pragma once

// The pattern files of docs/formats.md.

#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "petri/pattern.h"

namespace petri {

/// A format that Petri can write.
struct Format {
  /// Such as `rle`, `RLE` and `.rle`.
  std::string_view name;
  std::string_view title;
  std::string_view ending;
  /// 0 if it holds both 2D and 3D.
  int dimensions = 2;
};

std::span<const Format> formats();

/// How a file is to be written.
struct FileType {
  /// Throws unless one of `formats()` has that name or ending.
  FileType(std::string_view name, bool gzip = false);
  FileType(const char* name, bool gzip = false) : FileType(std::string_view(name), gzip) {}

  /// What a file name's ending asks for, unless a format is named. A last `.gz` compresses.
  static FileType forPath(std::string_view path, const std::optional<std::string>& name = {});
  /// RLE, or RLE3 in 3D.
  static FileType usual(int dimensions) { return dimensions == 3 ? "rle3" : "rle"; }

  /// Throws unless the format can hold such a pattern.
  void requireHolds(int dimensions, int states) const;

  Format format;
  bool gzip = false;
  /// Whether a rule's own file follows the cells, in the formats that allow it.
  bool withRuleFile = false;
};

/// What a file cannot say for itself.
struct ReadOptions {
  /// `csv` or `points`, to say whether a table of numbers is a matrix or a list of cells.
  std::string format;
  /// Asked for a rule file that comes before a built-in rule's name. See `Rule::fromFolders`.
  std::function<std::optional<Rule>(std::string_view name)> findRule;
};

/// Reads a pattern, telling its format and encoding from its content. `source` names it in errors.
/// Reading stays within `memory` bytes; 0 means three quarters of the machine's.
Pattern readPattern(std::string_view bytes, const std::string& source = "pattern",
                    std::uint64_t memory = 0, const ReadOptions& options = {});
/// The same from an ordinary file. RLE, RLE3 and macrocells that are too large to hold are read in
/// parts, so that what was saved under a memory limit opens under it.
Pattern readPatternFile(const std::string& path, std::uint64_t memory = 0,
                        const ReadOptions& options = {});
/// A large RLE or RLE3 file, perhaps gzipped, as a pattern that reads it again whenever its cells
/// are visited, and so takes no memory. Nothing for any other file.
std::optional<Pattern> streamPattern(const std::string& path);
/// The most bytes that `readPattern` accepts.
std::uint64_t largestFile(std::uint64_t memory = 0);
/// Throws if cells or states would be lost. Returns warnings about anything else that is.
std::vector<std::string> writePattern(std::ostream& out, const Pattern& pattern,
                                      const FileType& type);

} // namespace petri
