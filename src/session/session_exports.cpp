#include "base/streams.h"
#include "rule/lattice.h"
#include "rule/notation.h"
#include "session/session.h"

namespace petri::session {
namespace {

constexpr std::int64_t maxCellsSaved = 1 << 26;
constexpr std::int64_t maxCellsKept = 1 << 24;

void requireFewCells(const BigInt& cells, std::int64_t max) {
  if (cells > max) {
    throw Error(Subject::Other, "the pattern is too large for the app to write cell by cell");
  }
}

} // namespace

Bytes losslessFileOf(const Pattern& pattern) {
  const bool keepsTree = pattern.cells->asTree() != nullptr && pattern.cells->bounds();
  FileType type = keepsTree ? "macrocell" : FileType::usual(pattern.dimensions);
  type.withRuleFile = true;
  requireFewCells(keepsTree ? 0 : pattern.cells->population(), maxCellsKept);
  std::ostringstream file = strictStream();
  writePattern(file, pattern, type);
  return Bytes::of(std::move(file).str());
}

Rule ruleOfJob(const std::string& text) {
  Rule rule = parseStoredRule(text, 2).rule;
  if (!rule.isKnown()) {
    throw Error(Subject::Other, "a census or a search cannot use a rule file");
  }
  return rule;
}

const Census& Session::countSoups(const std::string& rule, const std::string& symmetry,
                                  std::uint64_t seed) {
  if (!census_) {
    // One core is left for the session that plays on meanwhile.
    census_.emplace(Soups{ruleOfJob(rule), symmetry, seed},
                    Resources{.threads = std::max(universe_.threads() - 1, 1)});
  }
  census_->run(std::uint64_t{1} << 53, {.stop = &isInterrupted_, .seconds = 0.4});
  return *census_;
}

Written Session::writeChosen() const {
  if (!setting_.selection) {
    return write({});
  }
  // With no grid, the cells must still keep their parities of time and place.
  Pattern pattern = selectedCells();
  pattern.generation = universe_.generation();
  pattern.position = *pattern.position - evenCellOf(universe_.grid(), latticeOf(universe_.rule()));
  return {.bytes = losslessFileOf(pattern),
          .generation = pattern.generation,
          .edition = setting_.origin.edition};
}

Written Session::write(const std::optional<std::string>& format) const {
  const std::optional<Bounds> bounds = universe_.bounds();
  // A macrocell with no cells cannot be told from one that is cut off.
  const FileType lossless =
      bounds ? universe_.losslessType() : FileType::usual(universe_.grid().dimensions());
  FileType type = format ? FileType(*format) : lossless;
  type.withRuleFile = true; // The app has no folder to keep one in.
  if (type.format.name != "macrocell" || lossless.format.name != "macrocell") {
    requireFewCells(universe_.population(), format ? maxCellsSaved : maxCellsKept);
  }
  if (type.format.name == "plaintext" && bounds) {
    // It spells out the dead cells too.
    requireFewCells((bounds->max[0] - bounds->min[0] + 1) * (bounds->max[1] - bounds->min[1] + 1),
                    maxCellsSaved);
  }
  std::ostringstream file = strictStream();
  const std::vector<std::string> warnings = universe_.write(file, type);
  return {Bytes::of(std::move(file).str()), warnings, type.format.ending, universe_.generation(),
          setting_.origin.edition};
}

} // namespace petri::session
