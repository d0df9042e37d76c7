#include "universe/noise.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {
namespace {

constexpr std::string_view noiseHeading = "petri-noise ";

} // namespace

std::optional<Noise> checkedNoise(const Noise& noise) {
  const auto isChance = [](double number) { return number >= 0 && number <= 1; };
  if (!isChance(noise.flip) || !isChance(noise.updateRate)) {
    throw Error(Subject::Other, "noise and an update rate are chances, from 0 to 1");
  }
  return noise.flip > 0 || noise.updateRate < 1 ? std::optional(noise) : std::nullopt;
}

std::string commentOf(const Noise& noise) {
  return fmt::format("{}1 {} {} {}", noiseHeading, noise.flip, noise.updateRate, noise.seed);
}

bool isNoiseComment(const std::string& comment) { return comment.starts_with(noiseHeading); }

std::optional<Noise> noiseOf(const Pattern& pattern) {
  const auto comment =
      std::find_if(pattern.comments.begin(), pattern.comments.end(), isNoiseComment);
  if (pattern.noise || comment == pattern.comments.end()) {
    return pattern.noise;
  }
  if (const auto words = splitWords(*comment); words.size() == 5 && words[1] == "1") {
    const std::optional<double> flip = parseReal(words[2]);
    const std::optional<double> rate = parseReal(words[3]);
    const std::optional<std::uint64_t> seed = parseInteger<std::uint64_t>(words[4]);
    if (flip && rate && seed) {
      return checkedNoise({*flip, *rate, *seed});
    }
  }
  throw Error(Subject::Pattern,
              "the comment " + quote(*comment) + " is damaged, or from a later version of Petri");
}

} // namespace petri
