#include "analysis/saved_census.h"

#include <fmt/format.h>

#include "analysis/sealed_text.h"
#include "base/text.h"

namespace petri {
namespace {

/// That of Catagolue's soups, which a reader of version 1 would take for our own.
constexpr int versionWithRoot = 2;

void readLine(const std::vector<std::string_view>& words, Soups& soups, Tally& tally) {
  const auto number = [&](std::size_t index) {
    return index < words.size() ? parseInteger<std::uint64_t>(words[index]).value_or(0) : 0;
  };
  const std::string_view key = words.size() > 1 ? words[0] : "";
  if (key == "rule") {
    soups.rule = Rule::parse(words[1]);
  } else if (key == "symmetry" || key == "root") {
    (key == "root" ? soups.root : soups.symmetry) = words[1];
  } else if (key == "seed") {
    soups.seed = number(1);
  } else if (key == "side" || key == "percent") {
    (key == "side" ? soups.side : soups.percent) = static_cast<int>(number(1));
  } else if (key == "soups" || key == "settled") {
    (key == "soups" ? tally.soups : tally.settled) = number(1);
  } else if (key == "object") {
    Tally::Count& count = tally.objects[std::string(words[1])];
    count.count = number(2);
    count.addSample(number(3), static_cast<std::int64_t>(number(4)));
    for (std::size_t index = 5; index < words.size(); ++index) {
      count.addSample(number(index), 0);
    }
  } else if (key == "long") {
    tally.noteLife(static_cast<std::int64_t>(number(1)), number(2));
  }
}

} // namespace

std::string termsOf(const Soups& soups) {
  const std::string common =
      fmt::format("rule {}\nsymmetry {}\n", soups.rule.text(), soups.symmetry);
  return soups.root.empty() ? fmt::format("{}seed {}\nside {}\npercent {}\n", common, soups.seed,
                                          soups.side, soups.percent)
                            : fmt::format("{}root {}\n", common, soups.root);
}

SavedCensus SavedCensus::read(std::string_view text, const std::string& source) {
  if (isHaul(text)) {
    return readHaul(text, source);
  }
  SavedCensus saved;
  for (const std::string_view line : unsealedLines("census", text, source, versionWithRoot)) {
    readLine(splitWords(line), saved.soups, saved.tally);
  }
  return saved;
}

std::string SavedCensus::checkpoint() const {
  const bool hasRoot = !soups.root.empty();
  std::string text =
      fmt::format("{}soups {}\nsettled {}\n", termsOf(soups), tally.soups, tally.settled);
  for (const auto& [code, count] : tally.objects) {
    text +=
        fmt::format("object {} {} {} {}", code, count.count, count.samples[0], count.generation);
    for (std::size_t i = 1; hasRoot && i < count.samples.size(); ++i) {
      text += count.samples[i] != Tally::noSoup ? fmt::format(" {}", count.samples[i]) : "";
    }
    text += '\n';
  }
  for (const auto& [generations, soup] : tally.longest) {
    text += fmt::format("long {} {}\n", -generations, soup);
  }
  return sealedText("census", text, hasRoot ? versionWithRoot : 1);
}

} // namespace petri
