#include <chrono>
#include <fmt/format.h>
#include <set>

#include "analysis/names.h"
#include "analysis/soup_runner.h"
#include "base/split_mix.h"
#include "base/thread_pool.h"

namespace petri {
namespace {

constexpr int maxRules = 100'000;
constexpr int probes = 4;

/// Small soups, since most rules are not worth more. Mirrored ones make spaceships far more often.
struct Recipe {
  std::string_view symmetry;
  int side;
  int percent;
};
constexpr std::array<std::array<Recipe, 4>, 2> recipes{
    {{{{"C1", 16, 50}, {"C1", 16, 30}, {"D2_+1", 10, 40}, {"D2_+2", 10, 40}}},
     {{{"C1", 8, 25}, {"D2_+2", 5, 35}, {"D2_+1", 5, 25}, {"D4_+4", 4, 40}}}}};

class Dice {
public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  int between(int min, int max) {
    return min + static_cast<int>(splitMix(state_) % (max - min + 1));
  }
  std::vector<int> some(int min, int max, int percent) {
    std::vector<int> counts;
    for (int count = min; count <= max; ++count) {
      if (between(1, 100) <= percent) {
        counts.push_back(count);
      }
    }
    return counts;
  }

private:
  std::uint64_t state_;
};

/// Leans to where spaceships can exist: birth on too few neighbours always explodes, and with none
/// on 3 or fewer (9 in 3D) nothing can leave its box.
Rule drawRule(Dice& dice, int dimensions) {
  const bool isFlat = dimensions == 2;
  const int lowest = isFlat ? (dice.between(1, 8) == 1 ? 2 : 3) : dice.between(4, 7);
  std::vector<int> birth = dice.some(lowest + 1, isFlat ? 8 : 14, isFlat ? 35 : 20);
  birth.push_back(lowest);
  const std::vector<int> survival = isFlat ? dice.some(0, 8, 45) : dice.some(1, 12, 30);
  return Rule::fromCounts(birth, survival, dimensions);
}

/// Chaos that only creeps outwards boils. `isSlow` says that most soups took long to be decided.
Temper temperOf(const Tally& tally, const Survey& survey, bool isSlow) {
  if (2 * tally.settled < tally.soups) {
    return isSlow ? Temper::Boils : Temper::Explodes;
  }
  const bool hasLongPeriod =
      std::any_of(survey.oscillators.begin(), survey.oscillators.end(),
                  [](const Find& find) { return find.apgcode.substr(1, 3) != "p2_"; });
  std::uint64_t objects = 0;
  for (const auto& [code, count] : tally.objects) {
    objects += count.count;
  }
  if (!survey.spaceships.empty() || (hasLongPeriod && 10 * objects >= tally.soups)) {
    return Temper::Lively;
  }
  return 10 * objects < tally.soups ? Temper::Dies : Temper::Freezes;
}

void listShipsAndOscillators(const std::map<std::string, Find>& finds, Survey& survey) {
  for (const auto& [code, find] : finds) {
    if (code[1] == 'q' || code[1] == 'p') {
      (code[1] == 'q' ? survey.spaceships : survey.oscillators).push_back(find);
    }
  }
  for (std::vector<Find>* list : {&survey.oscillators, &survey.spaceships}) {
    sortCommonestFirst(*list);
    survey.exhibit =
        list->empty() ? survey.exhibit : list->front().apgcode + "/" + survey.rule.text();
  }
}

Survey surveyOf(const Rule& rule, std::uint64_t seed, const kernel::Routines& routines) {
  const bool isFlat = rule.dimensions() == 2;
  const Budget budget{isFlat ? 6000 : 1000, isFlat ? 6000 : 4000, 200'000};
  SoupRunner runner({rule}, routines);
  Survey survey{rule};
  Tally all;
  std::map<std::string, Find> finds;
  std::uint64_t maxMade = 0;
  std::uint64_t slowSoups = 0;
  for (const Recipe& recipe : recipes[isFlat ? 0 : 1]) {
    SoupMaker maker({rule, std::string(recipe.symmetry), seed, recipe.side, recipe.percent});
    Tally tally;
    // The soups double for as long as most of them settle.
    for (std::uint64_t end = probes;
         end <= (isFlat ? 256 : 128) && 4 * tally.settled >= 3 * tally.soups; end *= 2) {
      std::uint64_t soup = tally.soups;
      tally.add(runner.run(
          maker, budget, [&] { return soup < end ? std::optional(soup++) : std::nullopt; },
          [&](std::int64_t length) { slowSoups += length > budget.generations / 6 ? 1 : 0; }));
    }
    for (const auto& [code, count] : tally.objects) {
      const Find find = findOf(code, count, maker);
      const auto [entry, isNew] = finds.try_emplace(find.apgcode, find);
      entry->second.count += isNew ? 0 : find.count;
    }
    if (survey.exhibit.empty() || tally.objects.size() > maxMade) {
      maxMade = tally.objects.size();
      survey.exhibit = maker.sampleName(0);
      survey.percent = recipe.percent;
    }
    all.add(tally);
  }
  listShipsAndOscillators(finds, survey);
  survey.soups = all.soups;
  survey.temper = temperOf(all, survey, 2 * slowSoups > all.soups - all.settled);
  return survey;
}

} // namespace

std::vector<Survey> explore(int dimensions, int rules, std::uint64_t seed,
                            const Resources& resources, const Monitor& monitor) {
  // In 2D the draw would soon find few rules that it had not had.
  const int max = dimensions == 2 ? 10'000 : maxRules;
  if ((dimensions != 2 && dimensions != 3) || rules < 1 || rules > max) {
    throw Error(Subject::Other,
                fmt::format("exploring takes 2 or 3 dimensions, and from 1 to {} rules", max));
  }
  Dice dice(seed);
  std::vector<Rule> drawn;
  for (std::set<std::string> texts; std::ssize(drawn) < rules;) {
    if (const Rule rule = drawRule(dice, dimensions); texts.insert(rule.text()).second) {
      drawn.push_back(rule);
    }
  }
  return explore(drawn, seed, resources, monitor);
}

std::vector<Survey> explore(std::span<const Rule> rules, std::uint64_t seed,
                            const Resources& resources, const Monitor& monitor) {
  if (rules.empty() || rules.size() > maxRules) {
    throw Error(Subject::Rule, fmt::format("exploring takes from 1 to {} rules", maxRules));
  }
  std::vector<Survey> surveys;
  for (const Rule& rule : rules) {
    requireCensusRule(rule);
    surveys.push_back({rule});
  }
  const auto count = static_cast<int>(rules.size());
  using Clock = std::chrono::steady_clock;
  const kernel::Routines& routines = kernel::routinesFor(resources.simd);
  ThreadPool pool(ThreadPool::sizeFor(resources.threads));
  std::atomic<int> next = 0;
  while (next < count && !monitor.isStopped()) {
    const Clock::time_point end = Clock::now() + std::chrono::seconds(1);
    pool.forEach(pool.size(), pool.size(), [&](std::int64_t /*index*/, int /*member*/) {
      for (int index = next++; index < count; index = next++) {
        surveys[index] = surveyOf(surveys[index].rule, seed, routines);
        if (Clock::now() > end || monitor.isStopped()) {
          break;
        }
      }
    });
    if (monitor.progress) {
      monitor.progress(std::min<int>(next, count));
    }
  }
  surveys.resize(std::min<int>(next, count));
  const auto merit = [](const Survey& survey) {
    return std::tuple(survey.spaceships.size(), survey.temper == Temper::Lively,
                      survey.oscillators.size());
  };
  std::stable_sort(surveys.begin(), surveys.end(),
                   [&](const Survey& a, const Survey& b) { return merit(a) > merit(b); });
  return surveys;
}

} // namespace petri
