#include "analysis/soup_runner.h"

#include <utility>

#include "analysis/catagolue_counts.h"
#include "analysis/names.h"
#include "petri/library.h"

namespace petri {
namespace {

/// The code under which a soup that did not settle is counted.
std::string codeOf(Outcome outcome) {
  if (outcome == Outcome::Unsettled) {
    return "PATHOLOGICAL";
  }
  return outcome == Outcome::Grows ? "zz_LINEAR" : "zz_EXPLOSIVE";
}

} // namespace

SoupRunner::SoupRunner(const Soups& soups, const kernel::Routines& routines)
    : classifier_(soups.rule, routines) {
  if (soups.root.empty()) {
    classifier_.leaveLargeCyclesWhole();
  }
  while (stabilisers_.size() < classifier_.universe().bestTogether()) {
    stabilisers_.emplace_back(classifier_);
  }
}

Tally SoupRunner::run(SoupMaker& maker, const Budget& budget, const Source& next,
                      const std::function<void(std::int64_t)>& noteEnd) {
  // The first so many are running, each with its soup.
  std::vector<Stabiliser*> all;
  all.reserve(stabilisers_.size());
  for (Stabiliser& stabiliser : stabilisers_) {
    all.push_back(&stabiliser);
  }
  std::vector<std::uint64_t> soups;
  for (bool hasMore = true; hasMore || !soups.empty();) {
    if (soups.empty()) {
      classifier_.tidy();
    }
    while (hasMore && soups.size() < all.size() && !classifier_.isCrowded()) {
      const std::optional<std::uint64_t> soup = next();
      hasMore = soup.has_value();
      if (soup) {
        all[soups.size()]->start().addRows(maker.make(*soup), maker.size());
        soups.push_back(*soup);
      }
    }
    if (!soups.empty()) {
      Stabiliser::advance({all.data(), soups.size()});
    }
    for (std::size_t i = soups.size(); i-- > 0;) {
      if (const std::optional<Outcome> outcome = all[i]->review(budget)) {
        count(*all[i], *outcome, soups[i], maker, budget);
        if (noteEnd) {
          noteEnd(all[i]->generation());
        }
        std::swap(all[i], all[soups.size() - 1]);
        soups[i] = soups.back();
        soups.pop_back();
      }
    }
  }
  for (std::uint32_t object = 0; object < counts_.size(); ++object) {
    if (counts_[object].count > 0) {
      tally_.objects[classifier_.codeOfObject(object)].add(counts_[object]);
    }
  }
  counts_.clear();
  return std::exchange(tally_, {});
}

void SoupRunner::count(Stabiliser& stabiliser, Outcome outcome, std::uint64_t soup,
                       const SoupMaker& maker, const Budget& budget) {
  const auto countAll = [&](const std::vector<std::string>& codes) {
    for (const std::string& code : codes) {
      tally_.objects[code].add(soup, stabiliser.generation());
    }
  };
  ++tally_.soups;
  const bool isCatagolues = !maker.soups().root.empty();
  while (isCatagolues && outcome != Outcome::Settled) {
    if (const auto codes = codesOfGrowingSoup(stabiliser, classifier_)) {
      countAll(*codes);
      return;
    }
    if (stabiliser.hasSpent(budget)) {
      break;
    }
    outcome = stabiliser.run(budget);
  }
  if (outcome != Outcome::Settled) {
    countAll({codeOf(outcome)});
    return;
  }
  ++tally_.settled;
  tally_.noteLife(stabiliser.generation(), soup);
  for (const Group& group : stabiliser.groups()) {
    for (const std::uint32_t object : classifier_.objectsOf(*group.cycle)) {
      if (object >= counts_.size()) {
        counts_.resize(object + 1);
      }
      counts_[object].add(soup, stabiliser.generation());
    }
  }
  if (isCatagolues && classifier_.rule() == Rule()) {
    countAll(codesOfNotableLife(stabiliser.generation(), stabiliser.populations().back(), [&] {
      return identify(builtInPattern(maker.sampleName(soup)), budget.generations)
          .lifespan.value_or(0);
    }));
  }
}

Find findOf(const std::string& apgcode, const Tally::Count& count, const SoupMaker& maker) {
  Find find = findsOf({{apgcode, count.count}}, maker.soups().rule)[0];
  find.sample = count.samples[0] != Tally::noSoup ? maker.sampleName(count.samples[0]) : "";
  find.generation = count.generation;
  return find;
}

void requireCensusRule(const Rule& rule) {
  if (rule.isKnown() && rule.family() == Rule::Family::Wide) {
    throw Error(Subject::Rule,
                "Petri can run " + rule.text() + ", but counts soups only under rules of range 1");
  }
  requireRunnable(rule);
}

} // namespace petri
