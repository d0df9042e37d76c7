// What every format shares on the way in and out: limits, gzip, a rule file, and warnings.

#include <fmt/format.h>
#include <ostream>

#include "base/machine.h"
#include "formats/catagolue.h"
#include "formats/clean_up.h"
#include "formats/formats.h"
#include "formats/gzip.h"
#include "formats/notes.h"
#include "formats/pastes.h"
#include "formats/skipped.h"
#include "rule/notation.h"
#include "rule/rule_file.h"

namespace petri {
namespace {

Reader binaryReaderFor(std::string_view bytes) {
  for (const Codec& codec : codecs()) {
    if (codec.hasSignature != nullptr && codec.hasSignature(bytes)) {
      return codec.read;
    }
  }
  return nullptr;
}

Pattern readText(Source in) {
  const std::string_view text = in.text();
  if (startsRuleFile(text)) {
    in.fail(nullptr, "this is a rule file, not a pattern");
  }
  if (const std::size_t start = findRuleFile(text); start < text.size()) {
    const Rule rule =
        Rule::fromFile(text.substr(start), {in.name(), in.placeOf(&text[start]).line});
    Source cells(text.substr(0, start), in.name(), in.memory());
    cells.options = in.options;
    cells.ruleFile = rule;
    in = cells;
  }
  const Reader reader = detect(in);
  Pattern pattern = reader(in);
  if (reader != readRows) { // That one may read a changed copy of the text.
    warnOfSkippedCells(in, pattern);
    warnOfUnusedFormat(in, pattern);
  }
  if (pattern.generation < 0 && !(pattern.rule && pattern.rule->isReversible())) {
    in.fail(nullptr,
            "a generation must be a whole number, and below 0 only under a reversible rule");
  }
  pasteAtStart(pattern);
  pattern.holdsRule = in.ruleFile && pattern.rule == in.ruleFile;
  return pattern;
}

/// Without its file, such a rule would pass for the built-in one.
bool hidesBuiltInRule(const Rule& rule) {
  return !rule.file().empty() && isBuiltInName(rule.text());
}

std::vector<std::string> losses(const Pattern& pattern, const Codec& codec) {
  const std::optional<Bounds> bounds = (codec.keeps & Codec::Position) == 0 && pattern.position
                                           ? pattern.cells->bounds()
                                           : std::nullopt;
  const bool isPlaced = bounds && bounds->box().first + *pattern.position != Point{};
  std::vector<std::string> lost;
  const auto check = [&](int kept, bool has, const std::string& what) {
    if (has && (codec.keeps & kept) == 0) {
      lost.push_back(what);
    }
  };
  check(Codec::Notes, !pattern.name.empty(), "name");
  check(Codec::Notes, !pattern.author.empty(), "author");
  check(Codec::Notes, !pattern.comments.empty(), "comments");
  check(Codec::TheRule, ruleTextOf(pattern) != defaultRule(pattern.dimensions).text(),
        "rule " + ruleTextOf(pattern));
  check(Codec::Position, isPlaced, "position");
  check(Codec::Generation, pattern.generation != 0, "generation");
  if (lost.empty()) {
    return {};
  }
  return {fmt::format("the {} format cannot keep the {}", codec.format.name, join(lost, ", "))};
}

} // namespace

std::uint64_t largestFile(std::uint64_t memory) { return memoryLimit(memory) / 4; }

std::size_t findRuleFile(std::string_view text) {
  for (std::size_t at = text.find('@'); at != text.npos; at = text.find('@', at + 1)) {
    if (at > 0 && text.substr(at).starts_with("@RULE ")) {
      const std::size_t before = text.find_last_not_of(' ', at - 1);
      if (before != text.npos && text[before] == '\n') {
        return at;
      }
    }
  }
  return text.size();
}

Pattern readPattern(std::string_view bytes, const std::string& source, std::uint64_t memory,
                    const ReadOptions& options) {
  memory = memoryLimit(memory);
  if (!options.format.empty() && options.format != "csv" && options.format != "points") {
    throw Error(Subject::Pattern, "a file's content tells its format, so the only ones to name are "
                                  "csv and points, not " +
                                      quote(options.format));
  }
  if (bytes.size() > largestFile(memory)) {
    throw TooLarge("the file is", largestFile(memory), memory, {source});
  }
  std::string storage;
  if (isGzip(bytes)) {
    bytes = storage = gunzip(bytes, memory, source);
  }
  // Netpbm's plain forms are text, so its signature is sought again once that is clean.
  Reader reader = binaryReaderFor(bytes);
  if (reader == nullptr) {
    bytes = cleanUp(bytes, storage, source);
    reader = isNetpbm(bytes) ? readNetpbm : nullptr;
    reader = isCatagolueName(bytes) ? readCatagolueName : reader;
  }
  Source in(bytes, source, memory);
  in.options = options;
  Pattern pattern = reader != nullptr ? reader(in) : readText(in);
  if (reader != nullptr && reader != readNpy && reader != readZip) {
    warnOfUnusedFormat(in, pattern);
  }
  return pattern;
}

void requireModestFile(const BigInt& bytes) {
  if (bytes > std::int64_t{1} << 31) {
    throw Error(Subject::Pattern, "this format would take over 2 GiB; use .rle or .mc");
  }
}

std::vector<std::string> writeFile(std::ostream& out, const Pattern& pattern, const FileType& type,
                                   const Writer& writeApgcode) {
  const Codec& codec = codecFor(type);
  const int ruleStates = pattern.rule ? pattern.rule->states() : 0;
  const int states = ruleStates == 2 ? 2 : pattern.cells->highestState() + 1;
  type.requireHolds(pattern.dimensions, states);
  if (!pattern.rule && states > 2 && (codec.keeps & Codec::TheRule) != 0) {
    throw Error(Subject::Rule, "the pattern has more than two states but names no rule; give one");
  }
  const auto write = [&](std::ostream& plain) {
    codec.write != nullptr ? codec.write(plain, pattern) : writeApgcode(plain, pattern);
    if (pattern.rule && codec.keeps == Codec::Everything &&
        (pattern.holdsRule || type.withRuleFile || hidesBuiltInRule(*pattern.rule))) {
      plain << pattern.rule->file();
    }
  };
  type.gzip ? writeGzipped(out, write) : write(out);
  return losses(pattern, codec);
}

} // namespace petri
