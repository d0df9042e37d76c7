#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "report.h"
#include "session/links.h"

namespace petri::cli {
namespace {

constexpr std::size_t maxShown = 20;

void printJson(const std::vector<Survey>& surveys, int dimensions, std::uint64_t seed,
               double seconds) {
  Fields field;
  field("dimensions", dimensions);
  field("seed", BigInt(seed));
  field("seconds", seconds);
  field("rules", surveys);
  std::cout << toJson(field.take());
}

void printTable(const std::vector<Survey>& surveys, int dimensions, std::uint64_t seed) {
  std::cout << fmt::format("{} rule{} in {}D, seed {}", surveys.size(),
                           surveys.size() == 1 ? "" : "s", dimensions, seed);
  for (const Temper temper :
       {Temper::Lively, Temper::Freezes, Temper::Dies, Temper::Boils, Temper::Explodes}) {
    std::cout << fmt::format(
        "{} {} {}", temper == Temper::Lively ? ":" : ",", nameOf(temper),
        std::count_if(surveys.begin(), surveys.end(),
                      [&](const Survey& survey) { return survey.temper == temper; }));
  }
  std::cout << '\n';
  for (std::size_t rank = 0; rank < surveys.size(); ++rank) {
    const Survey& survey = surveys[rank];
    std::cout << fmt::format("{}{:>4}. {:<28} {:<9} spaceships {}, oscillators {}\n",
                             rank <= maxShown ? "\n" : "", rank + 1, survey.rule.text(),
                             nameOf(survey.temper), survey.spaceships.size(),
                             survey.oscillators.size());
    if (rank < maxShown) {
      std::cout << fmt::format("      petri serve {}\n      {}\n", survey.exhibit,
                               session::linkTo(survey));
    }
  }
  std::cout << (surveys.size() > maxShown ? "\n--json gives a command and a link for every rule.\n"
                                          : "");
}

} // namespace

ExitStatus explore(const ExploreOptions& options) {
  const std::vector<Rule> given = session::rulesIn(options.rules);
  const auto rules = static_cast<int>(
      std::min<BigInt>(given.empty() ? readCount(options.count, "--rules", 1) : given.size(),
                       1 << 30)
          .toDouble());
  const int dimensions = given.empty() ? options.dimensions : given.front().dimensions();
  if (std::any_of(given.begin(), given.end(),
                  [&](const Rule& rule) { return rule.dimensions() != dimensions; })) {
    throw Error(Subject::Rule, "rules that are ranked together must be all 2D or all 3D", {"-r"});
  }
  const std::uint64_t seed = seedOf(options.seed);
  const std::atomic<bool>& interrupted = catchInterrupts();
  Progress progress(rules, "rules");
  const Clock::time_point start = Clock::now();
  const Monitor monitor{&interrupted, [&](const BigInt& done) { progress.show(done); }};
  const std::vector<Survey> surveys =
      given.empty() ? petri::explore(dimensions, rules, seed, options.resources, monitor)
                    : petri::explore(given, seed, options.resources, monitor);
  progress.erase();
  if (options.json) {
    printJson(surveys, dimensions, seed, secondsSince(start));
  } else {
    printTable(surveys, dimensions, seed);
  }
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
