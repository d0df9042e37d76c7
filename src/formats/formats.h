#pragma once

// Every reader and writer. formats.cpp lists them, and detect.cpp tells them apart.

#include "formats/source.h"
#include "petri/files.h"
#include "rule/symmetry.h"

namespace petri {

using Reader = Pattern (*)(Source& in);

/// A format, with what reads and writes it.
struct Codec {
  enum Keeps { Notes = 1, TheRule = 2, Position = 4, Generation = 8, States = 16, Everything = 31 };

  /// It has no ending if it is only read.
  Format format;
  /// With spaces between.
  std::string_view otherEndings;
  int keeps;
  /// Whether a line settles that the text is in this format. Null if only its cells can tell.
  bool (*isHeader)(std::string_view line);
  Reader read;
  void (*write)(std::ostream& out, const Pattern& pattern);
};

std::span<const Codec> codecs();
const Codec& codecFor(const FileType& type);

/// Finds the pattern in a clean text, moves to its start, and returns the reader for it.
Reader detect(Source& in);

Pattern readRle(Source& in);
Pattern readRle3(Source& in);
Pattern readMcell(Source& in);
Pattern readPlaintext(Source& in);
Pattern readLife105(Source& in);
Pattern readLife106(Source& in);
Pattern readMacrocell(Source& in);
Pattern readApgcode(Source& in);

void writeRle(std::ostream& out, const Pattern& pattern);
void writeRle3(std::ostream& out, const Pattern& pattern);
void writePlaintext(std::ostream& out, const Pattern& pattern);
void writeLife105(std::ostream& out, const Pattern& pattern);
void writeLife106(std::ostream& out, const Pattern& pattern);
void writeMacrocell(std::ostream& out, const Pattern& pattern);

// What detection needs to know of the formats.
bool isRleHeader(std::string_view line);
bool isRle3Header(std::string_view line);
bool isMacrocellHeader(std::string_view line);
bool isMcellHeader(std::string_view line);
/// Words, not RLE items.
bool isProse(std::string_view line);
/// Mostly the marks of a plaintext row, even if one is wrong.
bool resemblesRow(std::string_view line);
bool isApgcode(std::string_view text);

/// A periodic object's code, given its phases as runs of one cell each.
std::string apgcodeOf(const std::vector<std::vector<Run>>& phases, std::int64_t period, bool moves,
                      const std::vector<Symmetry>& symmetries, int dimensions);

using Writer = std::function<void(std::ostream& out, const Pattern& pattern)>;
/// As writePattern, but an apgcode is left to the caller, since finding one takes an engine.
std::vector<std::string> writeFile(std::ostream& out, const Pattern& pattern, const FileType& type,
                                   const Writer& writeApgcode);

} // namespace petri
