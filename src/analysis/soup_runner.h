#pragma once

#include "analysis/stabiliser.h"
#include "analysis/tally.h"
#include "petri/analysis.h"
#include "universe/census_soups.h"

namespace petri {

/// Throws unless soups can be counted under the rule.
void requireCensusRule(const Rule& rule);

/// Runs soups on one thread. It keeps several going at once, since one soup alone has too few tiles
/// awake to fill the kernel's lanes. That changes no soup's outcome.
class SoupRunner {
public:
  /// Gives the number of a soup to begin, or nothing once there are no more.
  using Source = std::function<std::optional<std::uint64_t>()>;

  /// It serves all soups of that rule that are ours, or else all that are Catagolue's.
  SoupRunner(const Soups& soups, const kernel::Routines& routines);

  /// `noteEnd` is told the generations that it took to tell each outcome.
  Tally run(SoupMaker& maker, const Budget& budget, const Source& next,
            const std::function<void(std::int64_t)>& noteEnd = {});

private:
  void count(Stabiliser& stabiliser, Outcome outcome, std::uint64_t soup, const SoupMaker& maker,
             const Budget& budget);

  Classifier classifier_;
  std::deque<Stabiliser> stabilisers_;
  Tally tally_;
  /// By the classifier's numbers for objects.
  std::vector<Tally::Count> counts_;
};

/// An entry of a tally as a find.
Find findOf(const std::string& apgcode, const Tally::Count& count, const SoupMaker& maker);

} // namespace petri
