#include "rule/phases.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "rule/parts.h"

namespace petri {
namespace {

// Each of these gives a phase as it acts on cells that may be inverted before it and after it.

Rule::Table inverted(const Rule::Table& plain, bool before, bool after) {
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    table[index] = plain[before ? table.size() - 1 - index : index] != after;
  }
  return table;
}

/// For the counts of live neighbours, from 0 to `max`, at which a dead or a live cell lives.
std::array<std::vector<int>, 2> inverted(const std::array<std::vector<int>, 2>& plain, int max,
                                         bool before, bool after) {
  std::array<std::vector<int>, 2> lists;
  for (const bool alive : {false, true}) {
    const std::vector<int>& counts = plain[alive != before ? 1 : 0];
    for (int count = 0; count <= max; ++count) {
      if (std::binary_search(counts.begin(), counts.end(), before ? max - count : count) != after) {
        lists[alive ? 1 : 0].push_back(count);
      }
    }
  }
  return lists;
}

WideRule inverted(WideRule rule, bool before, bool after) {
  const WideRule::Counts all = rule.possibleCounts();
  if (before) {
    std::swap(rule.birth, rule.survival);
  }
  // States that have weights can trade them, and the sums then stay as they were.
  const bool mirrorsSums = before && rule.stateWeights.empty();
  if (before && !mirrorsSums) {
    std::swap(rule.stateWeights[0], rule.stateWeights[1]);
  }
  for (std::vector<WideRule::Counts>* list : {&rule.birth, &rule.survival}) {
    if (mirrorsSums) {
      std::reverse(list->begin(), list->end());
      for (WideRule::Counts& counts : *list) {
        counts = {all.min + all.max - counts.max, all.min + all.max - counts.min};
      }
    }
    if (after) {
      std::vector<WideRule::Counts> gaps{all};
      for (const auto [min, max] : *list) {
        gaps.back().max = min - 1;
        gaps.push_back({max + 1, all.max});
      }
      std::erase_if(gaps, [](WideRule::Counts gap) { return gap.min > gap.max; });
      *list = gaps;
    }
  }
  return rule;
}

Rule inverted(const Rule& rule, bool before, bool after) {
  if (const WideRule* wide = RuleParts::wide(rule)) {
    return RuleParts::of(inverted(*wide, before, after));
  }
  if (const BlockRule* plain = RuleParts::blocks(rule)) {
    BlockRule blocks = *plain;
    for (unsigned block = 0; block < blocks.table.size(); ++block) {
      blocks.table[block] =
          plain->table[before ? block ^ BlockRule::full : block] ^ (after ? BlockRule::full : 0);
    }
    return RuleParts::of(blocks);
  }
  const auto neighbours = static_cast<int>(rule.neighbours().size());
  if (const TriangleRule* plain = RuleParts::triangles(rule)) {
    const auto lists = inverted({plain->birth, plain->survival}, neighbours, before, after);
    return RuleParts::of(TriangleRule{plain->parts, lists[0], lists[1]}, 2);
  }
  if (rule.dimensions() == 2) {
    return Rule::fromTable(inverted(rule.table(), before, after));
  }
  const auto lists = inverted({rule.birth(), rule.survival()}, neighbours, before, after);
  return Rule::fromCounts(lists[0], lists[1], 3, rule.neighbourhood());
}

bool fillsSpace(const Rule& phase, bool before, bool after) {
  return inverted(phase, before, after).fillsEmptySpace();
}

std::optional<Rule> undoing(const Rule& phase) {
  if (const Transitions* transitions = RuleParts::transitions(phase)) {
    const std::shared_ptr<const Transitions> inverse = transitions->inverse();
    return inverse ? std::optional(RuleParts::of(inverse)) : std::nullopt;
  }
  const BlockRule* blocks = RuleParts::blocks(phase);
  const std::optional<BlockTable> table =
      blocks != nullptr ? inverseOf(blocks->table) : std::nullopt;
  return table ? std::optional(RuleParts::of(BlockRule{*table, blocks->isOffset})) : std::nullopt;
}

} // namespace

std::span<const Rule> phasesOf(const Rule& rule) {
  const Alternation* alternation = RuleParts::alternation(rule);
  return alternation != nullptr ? std::span(alternation->phases) : std::span(&rule, 1);
}

const Rule& phaseOf(const Rule& rule, std::int64_t generation) {
  const std::span<const Rule> phases = phasesOf(rule);
  return phases[floorMod(generation, std::ssize(phases))];
}

int phaseAt(const BigInt& generation) {
  return static_cast<int>(floorMod(generation.remainder(maxPhases), maxPhases));
}

Rule storedRule(const Rule& rule, const Grid& grid) {
  if (grid.isBounded() || !rule.fillsEmptySpace()) {
    return rule;
  }
  const Rule& even = phaseOf(rule, 0);
  const Rule& odd = phaseOf(rule, 1);
  const bool isTable = RuleParts::transitions(even) != nullptr;
  if (rule.states() > 2 && !isTable) {
    throw Error(Subject::Rule,
                "a B0 rule with more than two states needs a bounded grid; give a size");
  }
  if (grid.edges() == Edges::Dead) {
    throw Error(Subject::Rule, "a B0 rule cannot run on an endless grid with dead edges");
  }
  // The background is dead and alive in turns, or else alive throughout.
  for (const bool isEvenAlive : {false, true}) {
    if (!isTable && !fillsSpace(even, isEvenAlive, true) && !fillsSpace(odd, true, isEvenAlive)) {
      const Alternation stored{
          {inverted(even, isEvenAlive, true), inverted(odd, true, isEvenAlive)}};
      return RuleParts::spelt(RuleParts::of(stored), rule.text());
    }
  }
  throw Error(Subject::Rule,
              "this rule would fill empty space, so it needs a bounded grid; give a size");
}

int strideOf(const Rule& rule, const Grid& grid) {
  const Rule stored = storedRule(rule, grid);
  return static_cast<int>(phasesOf(stored).size());
}

std::optional<Rule> reversed(const Rule& rule) {
  Alternation backwards;
  for (std::int64_t phase = 0; phase < std::ssize(phasesOf(rule)); ++phase) {
    const std::optional<Rule> inverse = undoing(phaseOf(rule, -1 - phase));
    if (!inverse) {
      return std::nullopt;
    }
    backwards.phases.push_back(*inverse);
  }
  return RuleParts::spelt(RuleParts::of(std::move(backwards)), rule.text());
}

bool Rule::isReversible() const { return reversed(*this).has_value(); }

} // namespace petri
