#include "analysis/catagolue_codes.h"

#include <fmt/format.h>

#include "analysis/classifier.h"
#include "formats/formats.h"
#include "universe/census_soups.h"

namespace petri {
namespace {

bool mayDiffer(std::string_view code, const Rule& rule) {
  return rule.family() == Rule::Family::Near && rule.states() > 3 && code.starts_with('x') &&
         catagolueValueOf(2, rule.states()) <= 255;
}

/// The canonical code of the object that a text gives, in either convention.
std::string recoded(const std::string& text, const Rule& rule, bool forCatagolue) {
  constexpr std::int64_t longestPeriod = 1'000'000;
  Classifier classifier(rule, kernel::routinesFor(""));
  const Pattern pattern = readPattern(text, "apgcode");
  const Cycle* found = pattern.cells->bounds()
                           ? classifier.cycleOf(centredShapeOf(*pattern.cells), longestPeriod)
                           : nullptr;
  if (found == nullptr) {
    throw Error(Subject::Pattern, quote(text) + " does not repeat");
  }
  Cycle cycle = *found;
  for (Shape& phase : cycle.phases) {
    for (Cell& cell : phase) {
      const int state = stateOf(cell);
      cell = cellAt(placeOf(cell), forCatagolue ? catagolueValueOf(state, rule.states()) : state);
    }
  }
  return classifier.codeOf(cycle);
}

} // namespace

std::string catagolueCodeIfOther(std::string_view apgcode, const Rule& rule) {
  const std::string code =
      mayDiffer(apgcode, rule) ? recoded(std::string(apgcode), rule, true) : "";
  return code != apgcode ? code : "";
}

std::string ourCodeFor(std::string_view catagolueCode, const Rule& rule) {
  return mayDiffer(catagolueCode, rule)
             ? recoded(fmt::format("{}/{}", catagolueCode, catagolueSpellingOf(rule)), rule, false)
             : std::string(catagolueCode);
}

} // namespace petri
