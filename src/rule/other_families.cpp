#include "rule/other_families.h"

#include "rule/notation.h"

namespace petri {
namespace {

/// Whether the text has only letters, digits and those others.
bool isSpeltWith(std::string_view text, std::string_view others) {
  return std::all_of(text.begin(), text.end(), [&](char c) {
    return isLetter(c) || isDigit(c) || others.find(c) != std::string_view::npos;
  });
}

/// A slip in B3S23 is better reported than taken for a name.
bool couldBeName(std::string_view text) {
  const bool isLikeCounts =
      text.size() > 1 && (text[0] == 'b' || text[0] == 's') && isDigit(text[1]);
  const bool hasWords =
      std::any_of(text.begin(), text.end(), isLetter) || text.find_first_of("-_") != text.npos;
  return hasWords && isSpeltWith(text, "-_+.'& ") && !isLikeCounts && !text.starts_with("3d") &&
         !machineNotation.recognises(text, 2);
}

/// Margolus, partitioned automata, and HROT with another neighbourhood.
bool isOtherList(std::string_view text) {
  const std::size_t shape = text.rfind(",n");
  const bool isOtherShape = shape != text.npos && shape + 2 < text.size() &&
                            text.find_first_not_of("mnc", shape + 2) == shape + 2;
  return isSpeltWith(text, ",;.-@+*#") &&
         (isOtherShape || text.starts_with('m') || text.starts_with("2pca"));
}

/// Triangles, tripods, and hexagons with letters for arrangements.
bool isOnOtherTiling(std::string_view text) {
  constexpr std::array suffixes{"l", "le", "lv", "li", "lo", "lb", "lr", "ht"};
  return isSpeltWith(text, "/-") &&
         ((text.ends_with('h') && text.find_first_of("omp") != text.npos) ||
          std::any_of(suffixes.begin(), suffixes.end(),
                      [&](const char* suffix) { return text.ends_with(suffix); }));
}

} // namespace

bool isOfAnotherFamily(std::string_view text, int dimensions) {
  constexpr std::size_t maxLength = 100'000; // A custom neighbourhood spells out its cells.
  if (text.empty() || text.size() > maxLength) {
    return false;
  }
  const std::string lowered = lower(text);
  if (dimensions == 3) {
    return couldBeName(lowered);
  }
  if (std::count(text.begin(), text.end(), '|') == 1) { // Two rules that alternate.
    return isSpeltWith(text, "|/,.-+=_@*#");
  }
  if (text.find(',') != text.npos) {
    return isOtherList(lowered);
  }
  if (lowered.ends_with("investigator")) {
    return isSpeltWith(text, "/-+=_");
  }
  return couldBeName(lowered) || isOnOtherTiling(lowered);
}

} // namespace petri
