#pragma once

// Every reader and writer. formats.cpp lists them, and detect.cpp tells them apart.

#include "formats/source.h"
#include "petri/files.h"
#include "rule/symmetry.h"

namespace petri {

/// A reader of text leaves the source at the end of what it has read.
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
  /// For a binary format, whether a file's first bytes are its signature.
  bool (*hasSignature)(std::string_view bytes) = nullptr;
};

std::span<const Codec> codecs();
const Codec& codecFor(const FileType& type);

/// Finds the pattern in a clean text, moves to its start, and returns the reader for it.
Reader detect(Source& in);

Pattern readRle(Source& in);
/// Keeps a viewer's scripts that follow an RLE's `!`, and moves past them.
void takeScriptsAfterCells(Source& in, Pattern& pattern);
Pattern readRle3(Source& in);
/// A line of the Smallest Spaceships Supporting Specific Speeds collection.
Pattern readShipLine(Source& in);
Pattern readMcell(Source& in);
Pattern readLife105(Source& in);
Pattern readLife106(Source& in);
Pattern readDbLife(Source& in);
Pattern readMacrocell(Source& in);
Pattern readApgcode(Source& in);
/// `CODE` or `CODE/RULE`, which lies within the source. Under Generations it is read as Catagolue
/// means it if it is known to be from there, or has Catagolue's spelling of the rule.
Pattern readCode(const Source& in, std::string_view text, bool isFromCatagolue);
/// A grid of characters or a table of numbers, whichever the text holds.
Pattern readRows(Source& in);
Pattern readNpy(Source& in);
Pattern readPng(Source& in);
Pattern readNetpbm(Source& in);
Pattern readVox(Source& in);
Pattern readZip(Source& in);

/// A macrocell that comes in parts of whole lines. `next` gives null after the last.
Pattern readMacrocellParts(Source& first, const std::function<Source*()>& next);

void writeRle(std::ostream& out, const Pattern& pattern);
void writeRle3(std::ostream& out, const Pattern& pattern);
void writePlaintext(std::ostream& out, const Pattern& pattern);
void writeLife105(std::ostream& out, const Pattern& pattern);
void writeLife106(std::ostream& out, const Pattern& pattern);
void writeMacrocell(std::ostream& out, const Pattern& pattern);
void writeCsv(std::ostream& out, const Pattern& pattern);
void writePoints(std::ostream& out, const Pattern& pattern);
void writeNpy(std::ostream& out, const Pattern& pattern);
void writePng(std::ostream& out, const Pattern& pattern);
void writePbm(std::ostream& out, const Pattern& pattern);
void writeVox(std::ostream& out, const Pattern& pattern);

// What detection needs to know of the formats.
bool isRleHeader(std::string_view line);
bool isRle3Header(std::string_view line);
bool isShipLine(std::string_view line);
bool isMacrocellHeader(std::string_view line);
bool isMcellHeader(std::string_view line);
bool isDbLifeCommand(std::string_view line);
bool isNpy(std::string_view bytes);
bool isPng(std::string_view bytes);
bool isNetpbm(std::string_view bytes);
bool isVox(std::string_view bytes);
bool isZip(std::string_view bytes);
/// Words, not RLE items.
bool isProse(std::string_view line);
bool isApgcode(std::string_view text);

/// Catagolue's codes hold this number for a state of a Generations rule, where ours hold the state.
constexpr int catagolueValueOf(int state, int states) {
  return state < 2 ? state : 4 * (states - state) - 2;
}

/// A periodic object's code, given its phases as runs of one cell each.
std::string apgcodeOf(const std::vector<std::vector<Run>>& phases, std::int64_t period, bool moves,
                      const std::vector<Symmetry>& symmetries, int dimensions);

/// Where a rule file starts after the pattern, or else the text's end.
std::size_t findRuleFile(std::string_view text);
/// Nothing unless the file is RLE, RLE3 or a macrocell.
std::optional<Pattern> readInParts(const std::string& path, std::uint64_t memory,
                                   const ReadOptions& options);

/// Throws if a format other than RLE or macrocell would take that many bytes.
void requireModestFile(const BigInt& bytes);

using Writer = std::function<void(std::ostream& out, const Pattern& pattern)>;
/// As writePattern, but an apgcode is left to the caller, since finding one takes an engine.
std::vector<std::string> writeFile(std::ostream& out, const Pattern& pattern, const FileType& type,
                                   const Writer& writeApgcode);

} // namespace petri
