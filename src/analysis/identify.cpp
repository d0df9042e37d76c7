#include <fmt/format.h>

#include "analysis/growth.h"
#include "analysis/measures.h"
#include "analysis/tally.h"
#include "base/arithmetic.h"
#include "formats/formats.h"
#include "pattern/run_list.h"
#include "petri/library.h"
#include "rule/notation.h"
#include "universe/world.h"

namespace petri {
namespace {

constexpr std::int64_t maxCells = 1'000'000;
constexpr std::int64_t maxGenerations = 1'000'000;
constexpr std::int64_t workPerGeneration = 300;

/// The live cells alone, if the pattern's other states are only notes on them.
std::optional<Pattern> withoutAnnotations(const Pattern& pattern) {
  const Transitions* transitions = pattern.rule ? RuleParts::transitions(*pattern.rule) : nullptr;
  const std::optional<Rule> rule = transitions != nullptr ? transitions->beneath({}) : std::nullopt;
  if (!rule) {
    return {};
  }
  requireState(*pattern.rule, pattern.cells->highestState());
  if (pattern.cells->population() > 100 * maxCells) {
    throw Error(Subject::Pattern, "identifying takes up to 10^8 cells, trails and marks included");
  }
  std::bitset<256> states;
  const auto live = std::make_shared<RunList>();
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      states.set(run.state);
      if (run.state % 2 != 0) {
        live->append({run.first, run.length});
      }
    }
  });
  if (!transitions->beneath(states)) {
    throw Error(Subject::Pattern, "only a pattern with no wall (state 6) can be identified");
  }
  return Pattern{.cells = live, .rule = rule};
}

/// Centred on the origin.
Shape shapeOf(const Cells& source) {
  const Box box = source.bounds()->box();
  Shape cells;
  source.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        cells.push_back(
            cellAt(run.first + Point{x} - box.first + Box::centred(box.size).first, run.state));
      }
    }
  });
  return cells;
}

bool isWithinReach(const Cells& cells) {
  const Bounds bounds = *cells.bounds();
  const auto fits = [&](int axis) {
    return bounds.max[axis] - bounds.min[axis] < shapeSpace.size[axis] / 2;
  };
  return cells.population() <= maxCells && fits(0) && fits(1) && fits(2);
}

struct UncodedPattern {
  BuiltIn entry;
  Rule rule;
  Shape cells;
};

/// Those of the library that have no apgcode. Reading them takes far longer than most identifying.
const std::vector<UncodedPattern>& uncodedPatterns() {
  static const std::vector<UncodedPattern> all = [] {
    std::vector<UncodedPattern> patterns;
    for (const BuiltIn& entry : builtInPatterns()) {
      if (entry.apgcode.empty() && !entry.behaviour.starts_with("scene")) {
        patterns.push_back(
            {entry, Rule::parse(entry.rule), shapeOf(*builtInPattern(entry.name).cells)});
      }
    }
    return patterns;
  }();
  return all;
}

class Identifier {
public:
  Identifier(Shape cells, Identity& identity, const Monitor& monitor)
      : cells_(std::move(cells)), identity_(identity), monitor_(monitor),
        stabiliser_(identity.rule, kernel::routinesFor("")) {}

  /// Each question is tried with a little of the budget first, since any may be the costly one.
  void run(std::int64_t generations) {
    std::int64_t allowed = 0;
    for (std::int64_t stage = 256; identity_.kind == Kind::Unknown && identity_.reason.empty();
         stage *= 4) {
      allowed = std::min(stage, generations);
      const Budget budget{allowed, 2 * std::ssize(cells_) + maxCells,
                          workPerGeneration * std::max<std::int64_t>(generations, 10'000)};
      if (const Cycle* cycle = classifier().cycleOf(cells_, allowed)) {
        describe(*cycle);
        return;
      }
      tryToSettle(budget);
      if (identity_.reason.empty() && (allowed == generations || isStopped())) {
        identity_.reason = isStopped()
                               ? "it was stopped"
                               : fmt::format("it showed no period in {} generations", generations);
      }
    }
    identity_.reason = identity_.kind == Kind::Unknown ? identity_.reason : "";
    identity_.name = libraryName();
  }

private:
  Classifier& classifier() { return stabiliser_.classifier(); }
  bool isStopped() const { return monitor_.stop != nullptr && *monitor_.stop; }

  void describe(const Cycle& cycle) {
    const Kind resting = cycle.period() == 1 ? Kind::StillLife : Kind::Oscillator;
    describeMotion(cycle.moves() ? Kind::Spaceship : resting, cycle.period(), cycle.displacement);
    identity_.apgcode = classifier().codeOf(cycle);
    identity_.name = commonName(identity_.apgcode, identity_.rule);
    for (const Shape& phase : cycle.phases) {
      notePopulation(std::ssize(phase));
    }
    if (!identity_.rule.fillsEmptySpace()) {
      identity_.heat = heatOf(cycle);
      identity_.rules = rulesFor(cycle, classifier());
    }
  }

  void describeMotion(Kind kind, std::int64_t period, Point displacement) {
    identity_.kind = kind;
    identity_.period = period;
    identity_.displacement = displacement;
    identity_.speed = displacement != Point{} ? speedOf(displacement, period) : "";
  }

  void notePopulation(std::int64_t count) {
    const auto [min, max] = identity_.population.value_or(std::array{count, count});
    identity_.population = {std::min(min, count), std::max(max, count)};
  }

  void tryToSettle(const Budget& budget) {
    stabiliser_.universe().clear();
    stabiliser_.universe().add(cells_, {});
    const Outcome outcome = stabiliser_.run(budget, monitor_.stop);
    if (outcome == Outcome::Settled) {
      describeRemains(budget.generations);
    } else if (outcome == Outcome::Explodes) {
      identity_.reason = fmt::format("it grew past {} cells", budget.population);
    } else if (!tryGrowth(budget) && outcome == Outcome::Unsettled &&
               stabiliser_.generation() < budget.generations && !isStopped()) {
      identity_.reason =
          fmt::format("the work allowed ran out at generation {}", stabiliser_.generation());
    }
  }

  /// The lifespan is the first generation from which the cells are just those of the final groups,
  /// traced back.
  void describeRemains(std::int64_t allowed) {
    const std::span<const Group> groups = stabiliser_.groups();
    const Point back = Point{} - classifier().load(cells_);
    std::vector<std::int64_t> populations;
    std::int64_t lifespan = 0;
    Shape now;
    for (std::int64_t generation = 0; generation < stabiliser_.generation(); ++generation) {
      populations.push_back(classifier().universe().population());
      std::int64_t foretold = 0;
      for (const Group& group : groups) {
        foretold += std::ssize(
            group.cycle->phases[floorMod(generation - group.generation, group.cycle->period())]);
      }
      const bool matches = foretold == populations.back() && classifier().universe().read(now) &&
                           moved(now, back) == cellsOf(groups, generation);
      lifespan = matches ? lifespan : generation + 1;
      classifier().universe().step();
    }
    populations.push_back(classifier().universe().population());
    const bool isOne =
        !groups.empty() && std::all_of(groups.begin(), groups.end(), [&](const Group& group) {
          return group.keepsPaceWith(groups[0]);
        });
    if (lifespan == 0 && isOne) {
      describeEnsemble(groups);
      return;
    }
    if (lifespan > allowed) {
      return;
    }
    std::for_each(populations.begin(), populations.begin() + lifespan + 1,
                  [&](std::int64_t count) { notePopulation(count); });
    identity_.kind = groups.empty() ? Kind::Dies : Kind::Settles;
    identity_.lifespan = lifespan;
    identity_.finalPopulation = populations[lifespan];
    listRemains(groups);
  }

  /// Parts that each repeat, with a joint period too long to have been run through yet.
  void describeEnsemble(std::span<const Group> groups) {
    std::int64_t period = 1;
    for (const Group& group : groups) {
      period = std::lcm(period, group.cycle->period());
      if (period > std::int64_t{1} << 40) {
        identity_.reason = "its parts repeat, but together their period is beyond 2^40";
        return;
      }
    }
    if (const Cycle* whole = period <= 100'000 ? classifier().cycleOf(cells_, period) : nullptr) {
      describe(*whole);
      return;
    }
    const Cycle& part = *groups[0].cycle;
    const std::int64_t laps = period / part.period();
    describeMotion(
        part.moves() ? Kind::Spaceship : Kind::Oscillator, period,
        {part.displacement.x * laps, part.displacement.y * laps, part.displacement.z * laps});
    listRemains(groups);
  }

  void listRemains(std::span<const Group> groups) {
    std::map<std::string, std::uint64_t> counts;
    for (const Group& group : groups) {
      for (const std::uint32_t object : classifier().objectsOf(*group.cycle)) {
        ++counts[classifier().codeOfObject(object)];
      }
    }
    for (const auto& [code, count] : counts) {
      identity_.objects.push_back({code, commonName(code, identity_.rule), count});
    }
    std::stable_sort(identity_.objects.begin(), identity_.objects.end(),
                     [](const Find& a, const Find& b) { return a.count > b.count; });
  }

  static Shape cellsOf(std::span<const Group> groups, std::int64_t generation) {
    Shape cells;
    for (const Group& group : groups) {
      const Shape own = group.at(generation);
      cells.insert(cells.end(), own.begin(), own.end());
    }
    std::sort(cells.begin(), cells.end());
    return cells;
  }

  bool tryGrowth(const Budget& budget) {
    classifier().load(cells_);
    std::vector<std::int64_t> populations;
    for (std::int64_t work = 0;
         populations.size() % 2 != 0 ||
         (std::ssize(populations) < budget.generations && work < budget.work && !isStopped());) {
      populations.push_back(classifier().universe().population());
      work += classifier().universe().step();
    }
    Shape now;
    const std::optional<std::int64_t> lag =
        isStopped() ? std::nullopt : steadyGrowthOf(populations);
    const std::optional<Drive> drive = lag && classifier().universe().read(now)
                                           ? findDrive(now, *lag, classifier())
                                           : std::nullopt;
    if (drive) {
      describeMotion(drive->displacement == Point{} ? Kind::Gun : Kind::Puffer, drive->period,
                     drive->displacement);
    }
    return drive.has_value();
  }

  /// For a pattern with no apgcode, which must then be in the library's own phase.
  std::string libraryName() {
    const auto spelling = [&](const Shape& cells) {
      return apgcodeOf({runsOf(cells)}, 1, false, classifier().symmetries(),
                       identity_.rule.dimensions());
    };
    for (const auto& [entry, rule, known] : uncodedPatterns()) {
      if (identity_.name.empty() && known.size() == cells_.size() && rule == identity_.rule &&
          spelling(known) == spelling(cells_)) {
        return commonName(entry);
      }
    }
    return identity_.name;
  }

  Shape cells_;
  Identity& identity_;
  const Monitor& monitor_;
  Stabiliser stabiliser_;
};

} // namespace

Identity identify(const Pattern& pattern, std::int64_t generations, const Monitor& monitor) {
  if (generations < 1 || generations > maxGenerations) {
    throw Error(Subject::Generations,
                fmt::format("identifying runs for 1 to {} generations", maxGenerations));
  }
  if (const std::optional<Pattern> plain = withoutAnnotations(pattern)) {
    return identify(*plain, generations, monitor);
  }
  Identity identity{.rule = pattern.rule.value_or(defaultRule(pattern.dimensions))};
  requireRunnable(identity.rule);
  if (identity.rule.dimensions() != pattern.dimensions) {
    throw Error(Subject::Rule, fmt::format("the pattern is {}D, but the rule is {}D",
                                           pattern.dimensions, identity.rule.dimensions()));
  }
  requireState(identity.rule, pattern.cells->highestState());
  if (pattern.cells->population() == 0) {
    identity.kind = Kind::Empty;
  } else if (!isWithinReach(*pattern.cells)) {
    identity.reason = "it has over a million cells, or is over 2^18 across (2^11 in depth)";
  } else {
    Shape cells = shapeOf(*pattern.cells);
    if (identity.rule.fillsEmptySpace() && pattern.generation.remainder(2) != 0) {
      // An odd generation may be stored inverted, and analysis starts from even ones.
      Universe universe({.pattern = pattern, .size = "infinite"}, {.threads = 1});
      universe.step();
      return identify(universe.snapshot(), generations, monitor);
    }
    Identifier(std::move(cells), identity, monitor).run(generations);
  }
  return identity;
}

} // namespace petri
