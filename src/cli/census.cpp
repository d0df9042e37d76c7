#include <cmath>
#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "input.h"
#include "output.h"
#include "report.h"

namespace petri::cli {
namespace {

constexpr std::size_t commonestShown = 20;
constexpr std::size_t rarestShown = 10;

bool isObject(const Find& find) { return find.apgcode[0] == 'x' || find.apgcode[0] == 'v'; }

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

void printTable(const Census& census, double rate) {
  const Soups& soups = census.soups();
  const std::vector<Find> finds = census.finds();
  const auto total = static_cast<double>(objectsIn(finds));
  std::vector<Find> objects;
  std::copy_if(finds.begin(), finds.end(), std::back_inserter(objects), isObject);
  std::cout << fmt::format(
      "{} soups of {}, {}, seed {}{}\n{:.0f} objects of {} kinds, {:.2f} a soup\n", census.done(),
      soups.rule.text(), soups.symmetry, soups.seed,
      rate > 0 ? fmt::format(", at {:.0f} a second", rate) : "", total, objects.size(),
      total / std::max(static_cast<double>(census.done()), 1.0));
  for (const Find& find : finds) {
    std::cout << (isObject(find)
                      ? ""
                      : fmt::format("{} {}, such as {}\n", find.count, find.name, find.sample));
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

int percentOf(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const double percent = std::string_view(end) == "%" ? number : number * 100;
  if ((*end != 0 && std::string_view(end) != "%") || std::isnan(percent) || percent < 1 ||
      percent > 99 || std::abs(percent - std::round(percent)) > 1e-9) {
    throw Error(Subject::Fill,
                "a census's fill is a whole percentage from 1% to 99%, such as 0.3 or 30%",
                {"--fill"});
  }
  return static_cast<int>(std::lround(percent));
}

} // namespace

ExitStatus census(const CensusOptions& options) {
  const std::optional<std::int64_t> total = readCount(options.soups, "--soups", 1).toInt64();
  if (!total) {
    throw Error(Subject::Other, "the limit is 2^63 - 1", {"--soups"});
  }
  std::optional<WholeFile> file;
  std::optional<std::string> saved;
  if (options.checkpoint) {
    file.emplace(*options.checkpoint);
    saved = std::filesystem::exists(*options.checkpoint)
                ? std::optional(readFile(*options.checkpoint))
                : std::nullopt;
  }
  const std::uint64_t seed = saved && !options.seed
                                 ? Census::soupsOf(*saved, *options.checkpoint).seed
                                 : seedOf(options.seed);
  Census census({Rule::parse(options.rule), options.symmetry, seed, options.side,
                 options.fill ? percentOf(*options.fill) : 0},
                options.resources);
  if (saved) {
    census.resume(*saved, *options.checkpoint);
    if (census.done() > static_cast<std::uint64_t>(*total)) {
      throw Error(Subject::Other,
                  fmt::format("the checkpoint already holds {} soups, which is more than --soups",
                              census.done()),
                  {*options.checkpoint});
    }
  }
  const auto save = [&] {
    if (file) {
      file->write([&](std::ostream& out) { out << census.checkpoint(); }, isSaveGivenUp);
    }
  };

  const std::atomic<bool>& interrupted = catchInterrupts();
  const std::uint64_t before = census.done();
  Progress progress(*total - before, "soups");
  const Clock::time_point start = Clock::now();
  Clock::time_point savedAt = start;
  save();
  census.run(*total, {&interrupted, [&](const BigInt& done) {
                        progress.show(done - before);
                        if (secondsSince(savedAt) >= options.checkpointSeconds) {
                          save();
                          savedAt = Clock::now();
                        }
                      }});
  const double seconds = secondsSince(start);
  progress.erase();
  save();

  if (options.json) {
    printJson(census, seconds);
  } else if (options.csv) {
    printCsv(census);
    std::cerr << (options.seed ? "" : fmt::format("petri: the seed was {}\n", seed));
  } else {
    printTable(census, static_cast<double>(census.done() - before) / seconds);
  }
  if (interrupted) {
    std::cerr << "petri: stopped after " << census.done() << " soups\n";
  }
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
