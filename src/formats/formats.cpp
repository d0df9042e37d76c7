#include "formats/formats.h"

#include <algorithm>
#include <fmt/core.h>
#include <ostream>

#include "base/machine.h"
#include "formats/clean_up.h"
#include "formats/gzip.h"
#include "formats/notes.h"
#include "pattern/tree.h"

namespace petri {
namespace {

enum Keeps { Notes = 1, TheRule = 2, Position = 4, Generation = 8, States = 16, Everything = 31 };

struct Entry {
  Format format;
  std::string_view name;
  /// With spaces between. The first entry with a matching one is taken.
  std::string_view endings;
  int keeps;
  void (*write)(std::ostream& out, const Pattern& pattern);
};

constexpr std::array entries{
    Entry{Format::Rle, "rle", ".rle", Everything, writeRle},
    Entry{Format::Rle3, "rle3", ".rle3", Everything, writeRle3},
    Entry{Format::Macrocell, "macrocell", ".mc", Everything, writeMacrocell},
    Entry{Format::Plaintext, "plaintext", ".cells .txt", Notes, writePlaintext},
    Entry{Format::Life106, "life106", "_106.lif .l106", Position, writeLife106},
    Entry{Format::Life105, "life105", ".lif .life .l105", Notes | TheRule | Position, writeLife105},
    Entry{Format::Apgcode, "apgcode", ".apg .apgcode", 0, nullptr},
};

const Entry& entryFor(Format format) {
  return *std::find_if(entries.begin(), entries.end(),
                       [&](const Entry& entry) { return entry.format == format; });
}

/// Where a rule file starts after the pattern, or else the text's end.
std::size_t findRuleFile(std::string_view text) {
  for (std::size_t at = text.find('@'); at != text.npos; at = text.find('@', at + 1)) {
    const std::size_t before = text.find_last_not_of(' ', at - 1);
    if (at > 0 && before != text.npos && text[before] == '\n' &&
        text.substr(at).starts_with("@RULE ")) {
      return at;
    }
  }
  return text.size();
}

std::vector<std::string> losses(const Pattern& pattern, const Entry& entry) {
  const std::optional<Bounds> bounds =
      (entry.keeps & Position) == 0 && pattern.position ? pattern.cells->bounds() : std::nullopt;
  const bool isPlaced = bounds && bounds->box().first + *pattern.position != Point{};
  std::vector<std::string> lost;
  const auto check = [&](int kept, bool has, const std::string& what) {
    if (has && (entry.keeps & kept) == 0) {
      lost.push_back(what);
    }
  };
  check(Notes, !pattern.name.empty(), "name");
  check(Notes, !pattern.author.empty(), "author");
  check(Notes, !pattern.comments.empty(), "comments");
  check(TheRule, ruleTextOf(pattern) != Rule().text(), "rule " + ruleTextOf(pattern));
  check(Position, isPlaced, "position");
  check(Generation, pattern.generation > 0, "generation");
  if (lost.empty()) {
    return {};
  }
  return {fmt::format("the {} format cannot keep the {}", entry.name, join(lost, ", "))};
}

} // namespace

std::uint64_t largestFile(std::uint64_t memory) { return memoryLimit(memory) / 4; }

Pattern readPattern(std::string_view bytes, const std::string& source, std::uint64_t memory) {
  const std::uint64_t limit = largestFile(memory);
  if (bytes.size() > limit) {
    throw Error(Subject::Pattern,
                fmt::format("it is beyond the limit of {}, a quarter of the memory allowed",
                            bytesText(static_cast<double>(limit))),
                {source});
  }
  std::string storage;
  const std::string_view text = cleanUp(bytes, storage, limit, source);
  if (trim(text).starts_with("@RULE")) {
    throw Error(Subject::Pattern, "this is a rule file, not a pattern", {source});
  }
  const std::size_t ruleStart = findRuleFile(text);
  Source in(text.substr(0, ruleStart), source, limit);
  if (ruleStart == text.size()) {
    return detect(in)(in);
  }
  in.ruleFile = Rule::fromFile(text.substr(ruleStart), {source, in.placeOf(&text[ruleStart]).line});
  Pattern pattern = detect(in)(in);
  pattern.holdsRule = pattern.rule == in.ruleFile;
  return pattern;
}

Format formatNamed(std::string_view name) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (nameKey(name) == entry.name || "." + lower(name) == splitWords(entry.endings)[0]) {
      return entry.format;
    }
    names.emplace_back(entry.name);
  }
  throw Error(Subject::Pattern,
              fmt::format("there is no format {}; choose from {}", quote(name), join(names, ", ")));
}

FileType fileTypeFor(std::string_view path) {
  std::string name = lower(path);
  const bool gzip = name.ends_with(".gz");
  name.resize(name.size() - (gzip ? 3 : 0));
  for (const Entry& entry : entries) {
    for (const std::string_view ending : splitWords(entry.endings)) {
      if (name.ends_with(ending)) {
        return {entry.format, gzip};
      }
    }
  }
  throw Error(Subject::Pattern,
              "the name must end in .rle, .rle3, .mc, .cells, .lif or .apg, and then perhaps .gz",
              {std::string(path)});
}

void requireFormatHolds(Format format, int dimensions, int states) {
  const Entry& entry = entryFor(format);
  if ((format == Format::Rle3) != (dimensions == 3)) {
    throw Error(Subject::Pattern,
                fmt::format("the {} format cannot hold a {}D pattern; use {}", entry.name,
                            dimensions, dimensions == 3 ? ".rle3" : ".rle"));
  }
  if (states > 2 && (entry.keeps & States) == 0) {
    throw Error(Subject::Pattern, fmt::format("the {} format has only two states, so it would lose "
                                              "some; use .rle or .mc",
                                              entry.name));
  }
}

std::vector<std::string> writeFile(std::ostream& out, const Pattern& pattern, FileType type,
                                   const Writer& writeApgcode) {
  const Entry& entry = entryFor(type.format);
  const int ruleStates = pattern.rule ? pattern.rule->states() : 0;
  const int states = ruleStates == 2 ? 2 : pattern.cells->highestState() + 1;
  requireFormatHolds(type.format, pattern.dimensions, states);
  if (!pattern.rule && states > 2) {
    throw Error(Subject::Rule, "the pattern has more than two states but names no rule; give one");
  }
  const auto write = [&](std::ostream& plain) {
    entry.write != nullptr ? entry.write(plain, pattern) : writeApgcode(plain, pattern);
    if (pattern.holdsRule && pattern.rule && entry.keeps == Everything) {
      plain << pattern.rule->file();
    }
  };
  type.gzip ? writeGzipped(out, write) : write(out);
  return losses(pattern, entry);
}

} // namespace petri
