// The text in which apgsearch reports a census to Catagolue.

#include <fmt/format.h>
#include <set>

#include "analysis/catagolue_codes.h"
#include "analysis/saved_census.h"
#include "base/digests.h"
#include "base/text.h"
#include "formats/clean_up.h"
#include "petri/resources.h"
#include "universe/census_soups.h"

namespace petri {
namespace {

class HaulReader {
public:
  explicit HaulReader(const std::string& source) : source_(source) {}

  SavedCensus read(std::string_view text) {
    for (const std::string_view line : split(text, '\n')) {
      ++line_;
      const std::vector<std::string_view> words = splitWords(line);
      try {
        if (!words.empty() && words[0].starts_with('@')) {
          readHeading(words);
        } else if (!words.empty() && section_ == "@CENSUS") {
          readCount(words);
        } else if (!words.empty() && section_ == "@SAMPLE_SOUPIDS") {
          readSamples(words);
        }
      } catch (const Error& error) {
        throw Error(Subject::Other, error.what(), {source_, line_});
      }
    }
    for (const char* key :
         {"@ROOT", "@RULE", "@SYMMETRY", "@NUM_SOUPS", "@NUM_OBJECTS", "@CENSUS"}) {
      if (!headings_.contains(key)) {
        throw Error(Subject::Other, fmt::format("the haul has no {}", key), {source_});
      }
    }
    if (objects_ != claimed_) {
      throw Error(
          Subject::Other,
          fmt::format("the haul claims {} objects but lists {}, so it is cut off or damaged",
                      claimed_, objects_),
          {source_});
    }
    // A haul does not say how many soups settled. Each of these stands for one that did not.
    saved_.tally.settled = saved_.tally.soups - std::min(restless_, saved_.tally.soups);
    return saved_;
  }

private:
  static std::uint64_t numberIn(std::string_view word) {
    const std::optional<std::int64_t> number = parseInteger<std::int64_t>(word);
    return number >= 0 ? *number : throw Error(Subject::Other, quote(word) + " is no count");
  }

  void readHeading(const std::vector<std::string_view>& words) {
    section_ = words[0];
    const std::string_view value = words.size() > 1 ? words[1] : "";
    if (!headings_.insert(section_).second) {
      throw Error(Subject::Other, "another haul starts here; give each a file of its own");
    }
    if (section_ == "@ROOT") {
      saved_.soups.root =
          SoupMaker({.root = value.empty() ? " " : std::string(value)}).soups().root;
    } else if (section_ == "@RULE") {
      saved_.soups.rule = Rule::parse(value);
      catagolueSpellingOf(saved_.soups.rule);
    } else if (section_ == "@SYMMETRY") {
      saved_.soups.symmetry =
          SoupMaker({.symmetry = std::string(value), .root = "k"}).soups().symmetry;
    } else if (section_ == "@NUM_SOUPS") {
      saved_.tally.soups = numberIn(value);
    } else if (section_ == "@NUM_OBJECTS") {
      claimed_ = numberIn(value);
    }
  }

  void readCount(const std::vector<std::string_view>& words) {
    const std::string_view code = words[0];
    const bool isCode = code.size() > 3 && isLetter(code[0]) &&
                        std::all_of(code.begin(), code.end(),
                                    [](char c) { return isLetter(c) || isDigit(c) || c == '_'; });
    if (words.size() != 2 || !isCode) {
      throw Error(Subject::Other, "expected a code and its count");
    }
    const std::uint64_t count = numberIn(words[1]);
    Tally::Count& entry = saved_.tally.objects[ourCodeFor(code, saved_.soups.rule)];
    entries_[code] = &entry;
    entry.count += count;
    objects_ += count;
    restless_ += code[0] == 'y' || code[0] == 'z' || code == "PATHOLOGICAL" ? count : 0;
  }

  /// It may list codes that it does not count, such as that of no cells.
  void readSamples(const std::vector<std::string_view>& words) {
    const auto entry = entries_.find(words[0]);
    for (std::size_t index = 1; entry != entries_.end() && index < words.size(); ++index) {
      entry->second->addSample(numberIn(words[index]), 0);
    }
  }

  const std::string& source_;
  std::size_t line_ = 0;
  std::string_view section_;
  std::set<std::string_view> headings_;
  std::map<std::string_view, Tally::Count*> entries_;
  std::uint64_t claimed_ = 0;
  std::uint64_t objects_ = 0;
  std::uint64_t restless_ = 0;
  SavedCensus saved_;
};

} // namespace

bool isHaul(std::string_view text) {
  return !text.starts_with("petri-") && text.find('@') != text.npos;
}

SavedCensus readHaul(std::string_view text, const std::string& source) {
  std::string storage;
  return HaulReader(source).read(cleanUp(text, storage, source));
}

std::string haulOf(const SavedCensus& census) {
  const auto& [soups, tally] = census;
  std::vector<std::tuple<std::uint64_t, std::string, const Tally::Count*>> rows;
  std::uint64_t objects = 0;
  for (const auto& [code, count] : tally.objects) {
    const std::string other = catagolueCodeIfOther(code, soups.rule);
    rows.emplace_back(count.count, other.empty() ? code : other, &count);
    objects += count.count;
  }
  std::sort(rows.rbegin(), rows.rend());
  std::string table;
  std::string samples;
  for (const auto& [number, code, count] : rows) {
    table += fmt::format("{} {}\n", code, number);
    samples += code;
    for (const std::uint64_t soup : count->samples) {
      samples += soup != Tally::noSoup ? fmt::format(" {}", soup) : "";
    }
    samples += '\n';
  }
  return fmt::format("@VERSION petri-{}\n@MD5 {}\n@ROOT {}\n@RULE {}\n@SYMMETRY {}\n@NUM_SOUPS {}\n"
                     "@NUM_OBJECTS {}\n\n@CENSUS TABLE\n{}\n@SAMPLE_SOUPIDS\n{}",
                     version(), md5(soups.root), soups.root, catagolueSpellingOf(soups.rule),
                     soups.symmetry, tally.soups, objects, table, samples);
}

} // namespace petri
