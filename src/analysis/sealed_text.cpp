#include "analysis/sealed_text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "petri/error.h"

namespace petri {
namespace {

std::string sealOf(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a
  for (const unsigned char byte : text) {
    hash = (hash ^ byte) * 0x100000001b3;
  }
  return fmt::format("end {:016x}\n", hash);
}

} // namespace

std::string sealedText(std::string_view kind, const std::string& lines, int version) {
  const std::string text = fmt::format("petri-{} {}\n{}", kind, version, lines);
  return text + sealOf(text);
}

std::vector<std::string_view> unsealedLines(std::string_view kind, std::string_view text,
                                            const std::string& source, int latest) {
  const auto [name, version] = splitOnce(splitOnce(text, '\n').first, ' ');
  if (name != fmt::format("petri-{}", kind)) {
    throw Error(Subject::Other, fmt::format("it is not a {}'s checkpoint", kind), {source});
  }
  if (parseInteger<int>(trim(version)).value_or(latest + 1) > latest) {
    throw Error(Subject::Other, "it is from a later version of Petri", {source});
  }
  const std::size_t end = text.rfind("end ");
  if (end == text.npos || text.substr(end) != sealOf(text.substr(0, end))) {
    throw Error(Subject::Other, "the checkpoint is cut off or damaged", {source});
  }
  return split(trim(splitOnce(text.substr(0, end), '\n').second), '\n');
}

void requireSameTerms(std::string_view kind, const std::vector<std::string_view>& lines,
                      const std::string& terms, const std::string& source) {
  const std::vector<std::string_view> ours = split(trim(terms), '\n');
  const auto [our, their] = std::mismatch(ours.begin(), ours.end(), lines.begin(), lines.end());
  if (our != ours.end()) {
    throw Error(Subject::Other,
                fmt::format("the checkpoint is of a {} with {}, not {}", kind,
                            their != lines.end() ? *their : "less", *our),
                {source});
  }
}

} // namespace petri
