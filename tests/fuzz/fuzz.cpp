// One libFuzzer target for each reader, for the whole of readPattern, and for the rule parser.
// PETRI_FUZZ_TARGET names which. Besides not crashing, what is read must survive a round trip.

#include <cstdlib>
#include <map>
#include <sstream>

#include "formats/formats.h"
#include "rule/notation.h"

namespace petri {
namespace {

constexpr std::uint64_t memory = 64 << 20;

void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

void checkRule(std::string_view text, int dimensions) {
  std::string canonical;
  try {
    const auto [rule, grid] = parseRuleAndGrid(text, dimensions);
    canonical = rule.text() + grid.value_or(Grid()).suffix();
    dimensions = rule.dimensions(); // A name says for itself, but B2/S needs telling.
  } catch (const Error&) {
    return;
  }
  const auto [rule, grid] = parseRuleAndGrid(canonical, dimensions);
  require(rule.text() + grid.value_or(Grid()).suffix() == canonical);
}

void checkPattern(const std::function<Pattern()>& read) {
  std::ostringstream written;
  BigInt population;
  try {
    const Pattern pattern = read();
    population = pattern.cells->population();
    require(pattern.cells->bounds().has_value() == (population > 0));
    if (population > 10'000) {
      return;
    }
    writeFile(written, pattern, FileType::usual(pattern.dimensions), {});
  } catch (const Error&) {
    return;
  }
  require(readPattern(written.str()).cells->population() == population);
}

void fuzz(const std::string& target, std::string_view bytes) {
  // The text before the input steers detection to that reader.
  static const std::map<std::string, std::string> openings{
      {"any", ""},
      {"rle", "x=0,y=0"},
      {"rle3", "3D version=1"},
      {"mcell", "#MCell\n"},
      {"macrocell", "[M2]\n"},
      {"life105", "#Life 1.05\n"},
      {"life106", "#Life 1.06\n"},
      {"plaintext", ".\n"},
      {"apgcode", "xp2_"},
      {"grid", "x-\n"},
      {"csv", "0,1"},
      {"points", "x,y"},
      {"list", "[["},
      {"dblife", "!\n1k1h@!\n"},
      {"npy", "\x93NUMPY"},
      {"png", "\x89PNG\r\n\x1a\n"},
      {"netpbm", "P"},
      {"vox", "VOX "},
      {"zip", "PK\x03\x04"},
      {"table", "x=0,y=0,rule=A\n!\n@RULE A\n@TABLE\nn_states:4\nneighborhood:"},
      {"tree", "x=0,y=0,rule=A\n!\n@RULE A\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes="}};
  if (target == "rule") {
    checkRule(bytes, 2);
    checkRule(bytes, 3);
    return;
  }
  // The seeds are whole files, which have it already.
  const std::string& opening = openings.at(target);
  const std::string text = (bytes.starts_with(opening) ? "" : opening) + std::string(bytes);
  const std::vector<char> exact(text.begin(), text.end()); // With no terminator to hide an overrun.
  checkPattern([&] { return readPattern({exact.data(), exact.size()}, "fuzz", memory); });
}

} // namespace
} // namespace petri

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const target = std::getenv("PETRI_FUZZ_TARGET");
  petri::fuzz(target != nullptr ? target : "any", {data, size});
  return 0;
}
