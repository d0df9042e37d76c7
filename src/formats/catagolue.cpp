#include "formats/catagolue.h"

#include <fmt/format.h>
#include <set>

#include "base/digests.h"
#include "formats/formats.h"
#include "formats/notes.h"
#include "pattern/run_list.h"

namespace petri {
namespace {

constexpr int hashSide = 16;
constexpr int maxInflations = 2;

/// A soup is up to four copies of a square, in four quadrants.
struct Quadrants {
  std::string_view name;
  /// The copy itself, and those mirrored upwards, leftwards and both ways. `S` is the hash as a
  /// square and `T` its transpose. `U` and `L` mirror its upper or lower half about the diagonal.
  std::string_view copies;
  /// On each axis, 0 if the mirrored copies share a line of cells, and else 1.
  int gapX = 0;
  int gapY = 0;
};

constexpr auto allQuadrants = std::to_array<Quadrants>({
    {"C1", "S---"},
    {"D2_x", "U---"},
    {"D2_+1", "SS--"},
    {"D2_+2", "SS--", 0, 1},
    {"C2_1", "S--S"},
    {"C2_2", "T--T", 1, 0},
    {"C2_4", "S--S", 1, 1},
    {"C4_1", "STTS"},
    {"C4_4", "STTS", 1, 1},
    {"D4_+1", "SSSS"},
    {"D4_+2", "SSSS", 1, 0},
    {"D4_+4", "SSSS", 1, 1},
    {"D4_x1", "ULLU"},
    {"D4_x4", "ULLU", 1, 1},
    {"D8_1", "UUUU"},
    {"D8_4", "UUUU", 1, 1},
});

int bitOfCopy(char copy, int x, int y) {
  const bool isTransposed = copy == 'T' || (copy == 'U' && x < y) || (copy == 'L' && x > y);
  return isTransposed ? x * hashSide + y : y * hashSide + x;
}

std::vector<HashedCell> layoutOf(const Quadrants& quadrants) {
  const bool spreadsUp = quadrants.copies[1] != '-' || quadrants.copies[3] != '-';
  const bool spreadsLeft = quadrants.copies[3] != '-';
  const Point origin{spreadsLeft ? hashSide - 1 + quadrants.gapX : 0,
                     spreadsUp ? hashSide - 1 + quadrants.gapY : 0};
  std::vector<HashedCell> cells;
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    for (int i = 0; quadrants.copies[quadrant] != '-' && i < hashSide * hashSide; ++i) {
      const int x = i % hashSide;
      const int y = i / hashSide;
      const Point place{quadrant >= 2 ? -quadrants.gapX - x : x,
                        quadrant % 2 != 0 ? -quadrants.gapY - y : y};
      cells.push_back({bitOfCopy(quadrants.copies[quadrant], x, y), origin + place});
    }
  }
  return cells;
}

/// Each cell becomes four.
std::vector<HashedCell> inflated(const std::vector<HashedCell>& small) {
  std::vector<HashedCell> cells;
  for (const auto& [bit, place] : small) {
    for (const Point offset : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
      cells.push_back({bit, place + place + offset});
    }
  }
  return cells;
}

/// What follows the host of an address on Catagolue, or else the text itself.
std::string_view pathOf(std::string_view text) {
  for (const std::string_view scheme : {"https://", "http://", ""}) {
    if (text.starts_with(scheme) && text.substr(scheme.size()).starts_with("catagolue.")) {
      return splitOnce(splitOnce(text.substr(scheme.size()), '/').second, '?').first;
    }
  }
  return text;
}

/// As apgsearch makes them: a letter, an underscore, more letters and the soup's number.
bool isUsualSeed(std::string_view text) {
  return isCatagolueSeed(text) && text.size() > 3 && text[1] == '_' &&
         text.find_first_of("klmn") == 0 && isDigit(text.back());
}

} // namespace

std::vector<HashedCell> catagolueLayout(std::string_view symmetry, std::string_view seed) {
  const std::size_t inflations = std::min(symmetry.find_first_not_of('i'), symmetry.size());
  std::string name(symmetry.substr(inflations));
  // These two letters only say that a GPU did the search.
  std::replace(name.begin(), name.end(), 'G', 'C');
  std::replace(name.begin(), name.end(), 'H', 'D');
  std::vector<HashedCell> cells;
  for (Quadrants quadrants : allQuadrants) {
    if (quadrants.name == name) {
      quadrants.copies = name == "C2_2" && seed.starts_with("l_") ? "S--S" : quadrants.copies;
      cells = layoutOf(quadrants);
    }
  }
  constexpr int bits = hashSide * hashSide;
  for (const int width : {32, 64, 128, 256}) {
    for (int bit = 0; name == fmt::format("{}x{}", bits / width, width) && bit < bits; ++bit) {
      cells.push_back({bit, {bit % width, bit / width}});
    }
  }
  if (cells.empty() || inflations > maxInflations) {
    std::vector<std::string> names(allQuadrants.size());
    std::transform(allQuadrants.begin(), allQuadrants.end(), names.begin(),
                   [](const Quadrants& each) { return std::string(each.name); });
    throw Error(Subject::Other,
                fmt::format("there is no symmetry {} among Catagolue's soups here; choose from {}, "
                            "8x32, 4x64, 2x128 and 1x256, each also after i or ii",
                            quote(symmetry), join(names, ", ")));
  }
  for (std::size_t i = 0; i < inflations; ++i) {
    cells = inflated(cells);
  }
  return cells;
}

bool isCatagolueSeed(std::string_view text) {
  constexpr std::size_t maxLength = 120;
  return !text.empty() && text.size() <= maxLength &&
         std::all_of(text.begin(), text.end(),
                     [](char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '-'; });
}

bool isCatagolueName(std::string_view text) {
  constexpr std::size_t maxLength = 4000;
  text = trim(text);
  if (text.size() > maxLength || std::any_of(text.begin(), text.end(), isSpace)) {
    return false;
  }
  const std::string_view path = pathOf(text);
  const auto [first, rest] = splitOnce(path, '/');
  return first == "hashsoup" || (first == "object" && path != text) || isUsualSeed(first) ||
         (text.find_first_of("CDGHi8421") == 0 && isUsualSeed(splitOnce(rest, '/').first));
}

Pattern readCatagolueName(Source& in) {
  while (trim(in.peekLine()).empty()) {
    in.takeLine();
  }
  const std::string_view path = pathOf(trim(in.takeLine()));
  auto [word, rest] = splitOnce(path, '/');
  if (word == "object") {
    return readCode(in, rest, true);
  }
  std::string_view symmetry = "C1";
  rest = word == "hashsoup" ? rest : path;
  if (word == "hashsoup" || !isUsualSeed(word)) {
    std::tie(symmetry, rest) = splitOnce(rest, '/');
  }
  const auto [seed, rule] = splitOnce(rest, '/');
  if (!isCatagolueSeed(seed)) {
    in.fail(path.data(), "a soup of Catagolue's looks like hashsoup/C1/k_test0/b3s23");
  }
  const std::array<std::uint8_t, 32> hash = sha256(seed);
  std::set<std::pair<std::int64_t, std::int64_t>> live;
  Pattern pattern{.name = std::string(seed)};
  // An address may spell a plus sign by its code.
  const std::size_t plus = lower(symmetry).find("%2b");
  for (const HashedCell& cell :
       catagolueLayout(plus == symmetry.npos ? std::string(symmetry)
                                             : std::string(symmetry).replace(plus, 3, "+"),
                       seed)) {
    pattern.declaredSize = {std::max(pattern.declaredSize.x, cell.place.x + 1),
                            std::max(pattern.declaredSize.y, cell.place.y + 1), 1};
    if (isAlive(cell, hash)) {
      live.emplace(cell.place.y, cell.place.x);
    }
  }
  const auto cells = std::make_shared<RunList>();
  for (const auto& [y, x] : live) {
    cells->append({{x, y}});
  }
  pattern.cells = cells;
  readRule(in, rule, pattern);
  return pattern;
}

} // namespace petri
