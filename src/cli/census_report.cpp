#include "census_report.h"

#include <fmt/format.h>
#include <iostream>

#include "commands.h"

namespace petri::cli {
namespace {

constexpr std::size_t commonestShown = 20;
constexpr std::size_t rarestShown = 10;

} // namespace

bool isObject(const Find& find) { return find.apgcode.find_first_of("xvyo") == 0; }

std::uint64_t objectsIn(const std::vector<Find>& finds) {
  std::uint64_t total = 0;
  for (const Find& find : finds) {
    total += isObject(find) ? find.count : 0;
  }
  return total;
}

void printJson(const Census& census, double seconds) {
  Fields field;
  describe(field, census);
  field("seconds", seconds);
  std::cout << toJson(field.take());
}

/// No field holds a quote, or starts with a sign that a spreadsheet would act on.
void printCsv(const Census& census) {
  std::cout << "apgcode,count,name,sample\n";
  for (const Find& find : census.finds()) {
    std::cout << fmt::format("{},{},\"{}\",\"{}\"\n", find.apgcode, find.count, find.name,
                             find.sample);
  }
}

void printTable(const Census& census, const std::string& origin, double rate) {
  const Soups& soups = census.soups();
  const std::vector<Find> finds = census.finds();
  const auto total = static_cast<double>(objectsIn(finds));
  std::vector<Find> objects;
  std::copy_if(finds.begin(), finds.end(), std::back_inserter(objects), isObject);
  std::cout << fmt::format("{} soups of {}, {}, {}{}\n{:.0f} objects of {} kinds, {:.2f} a soup\n",
                           census.done(), soups.rule.text(), soups.symmetry, origin,
                           rate > 0 ? fmt::format(", at {:.0f} a second", rate) : "", total,
                           objects.size(),
                           total / std::max(static_cast<double>(census.done()), 1.0));
  for (const Find& find : finds) {
    std::cout << (isObject(find)
                      ? ""
                      : fmt::format("{} {}, such as {}\n", find.count,
                                    find.name.empty() ? find.apgcode : find.name, find.sample));
  }
  std::cout << (objects.empty() ? "" : fmt::format("\n{:>12}{:>9}  Object\n", "Count", "Share"));
  for (std::size_t i = 0; i < std::min(objects.size(), commonestShown); ++i) {
    const Find& find = objects[i];
    std::cout << fmt::format("{:>12}{:>8.3f}%  {}\n", find.count,
                             100 * static_cast<double>(find.count) / total,
                             find.name.empty() ? find.apgcode : find.name + ", " + find.apgcode);
  }
  // What moves or changes is more of a find than one more still life.
  std::vector<Find> rare(objects.rbegin(),
                         objects.rend() - std::min(objects.size() / 2, commonestShown));
  std::stable_partition(rare.begin(), rare.end(),
                        [](const Find& find) { return find.apgcode[1] != 's'; });
  rare.resize(std::min(rare.size(), rarestShown));
  std::cout << (rare.empty() ? "" : "\nRare finds, and what replays them\n");
  for (const Find& find : rare) {
    std::cout << fmt::format("{:>12}  {:<32}  petri serve {}\n", find.count,
                             find.name.empty() ? find.apgcode : find.name, find.sample);
  }
  const std::vector<LongLife> lives = census.longestLived();
  std::cout << (lives.empty() ? "" : "\nLongest lives, in generations\n");
  for (const auto& [sample, lifespan] : lives) {
    std::cout << fmt::format("{:>12}  petri serve {}\n", lifespan, sample);
  }
}

} // namespace petri::cli
