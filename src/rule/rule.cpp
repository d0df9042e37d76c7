#include "petri/rule.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

#include "base/text.h"
#include "petri/error.h"
#include "rule/parts.h"
#include "rule/symmetry.h"

namespace petri {
namespace {

std::uint32_t toSet(const std::vector<int>& counts, std::size_t neighbours) {
  std::uint32_t set = 0;
  for (const int count : counts) {
    if (count < 0 || count > static_cast<int>(neighbours)) {
      throw Error(Subject::Rule, fmt::format("a cell has from 0 to {} live neighbours, never {}",
                                             neighbours, count));
    }
    set |= 1U << count;
  }
  return set;
}

std::vector<int> toList(std::uint32_t set) {
  std::vector<int> counts;
  for (; set != 0; set &= set - 1) {
    counts.push_back(std::countr_zero(set));
  }
  return counts;
}

bool dependsOnlyOn(const Rule::Table& table, Neighbourhood shape) {
  const unsigned mask = tableMask(shape) | centreBit;
  for (unsigned index = 0; index < table.size(); ++index) {
    if (table[index] != table[index & mask]) {
      return false;
    }
  }
  return true;
}

/// The totalistic rule that gives life at every count at which the table ever does.
Rule totalisticCover(const Rule::Table& table, Neighbourhood shape, int states) {
  std::vector<int> birth;
  std::vector<int> survival;
  const unsigned mask = tableMask(shape);
  for (unsigned index = 0; index < table.size(); ++index) {
    if (table[index]) {
      ((index & centreBit) != 0 ? survival : birth).push_back(std::popcount(index & mask));
    }
  }
  return Rule::fromCounts(birth, survival, 2, shape, states);
}

} // namespace

// Life is made once, since every pattern and result starts with a rule.
Rule::Rule()
    : Rule([]() -> const Rule& {
        static const Rule life = fromCounts({3}, {2, 3});
        return life;
      }()) {}

Rule::Rule(int dimensions, Neighbourhood neighbourhood, int states, Definition definition)
    : dimensions_(dimensions), neighbourhood_(neighbourhood), states_(states),
      definition_(std::move(definition)) {
  if (dimensions != 2 && dimensions != 3) {
    throw Error(Subject::Rule, fmt::format("a rule has 2 or 3 dimensions, not {}", dimensions));
  }
  if (dimensions == 2 &&
      (neighbourhood == Neighbourhood::Edges || neighbourhood == Neighbourhood::Corners)) {
    throw Error(Subject::Rule, "the edge and corner neighbourhoods exist only in 3D");
  }
  if (states < 2 || states > maxStates) {
    throw Error(Subject::Rule,
                fmt::format("a rule has from 2 to {} states, not {}", maxStates, states));
  }
}

Rule Rule::fromCounts(const std::vector<int>& birth, const std::vector<int>& survival,
                      int dimensions, Neighbourhood neighbourhood, int states) {
  if (neighbourhood == Neighbourhood::Disc) {
    throw Error(Subject::Rule, "only a wide rule has a disc for its neighbourhood");
  }
  if (neighbourhood == Neighbourhood::Triangular) {
    throw Error(Subject::Rule, "a rule on triangles is made from its text, such as B456/S34L");
  }
  Rule rule(dimensions, neighbourhood, states, Totalistic{});
  auto& counts = std::get<Totalistic>(rule.definition_);
  const std::size_t neighbours = Offsets(neighbourhood, dimensions).count;
  counts.birth = toSet(birth, neighbours);
  counts.survival = toSet(survival, neighbours);
  if (dimensions == 2) {
    const unsigned mask = tableMask(neighbourhood);
    for (unsigned index = 0; index < counts.table.size(); ++index) {
      const std::uint32_t living = (index & centreBit) != 0 ? counts.survival : counts.birth;
      counts.table[index] = (living >> std::popcount(index & mask) & 1) != 0;
    }
  }
  return rule;
}

Rule Rule::fromTable(const Table& table, int states) {
  Neighbourhood smallest = Neighbourhood::Moore;
  for (const auto shape :
       {Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann}) {
    if (dependsOnlyOn(table, shape)) {
      smallest = shape;
      if (const Rule cover = totalisticCover(table, shape, states); cover.table() == table) {
        return cover;
      }
    }
  }
  return {2, isIsotropic(table) ? Neighbourhood::Moore : smallest, states, table};
}

Rule RuleParts::unknown(std::string_view name, int dimensions) {
  return {dimensions, Neighbourhood::Moore, Rule::maxStates,
          Rule::Unknown{name.empty() ? "unnamed" : printable(name)}};
}

Rule RuleParts::of(WideRule wide) {
  const auto held = std::make_shared<const WideRule>(std::move(wide));
  return {held->dimensions, held->shape, held->states, held};
}

Rule RuleParts::of(const std::shared_ptr<const Transitions>& transitions) {
  return {transitions->dimensions, transitions->shape, transitions->states, transitions};
}

Rule RuleParts::of(const TriangleRule& triangles, int states) {
  return {2, Neighbourhood::Triangular, states, std::make_shared<const TriangleRule>(triangles)};
}

Rule RuleParts::of(const BlockRule& blocks) {
  return {2, Neighbourhood::Moore, 2, std::make_shared<const BlockRule>(blocks)};
}

Rule RuleParts::of(Alternation alternation) {
  const Rule first = alternation.phases[0];
  Neighbourhood shape = first.neighbourhood();
  bool isOneRule = true;
  for (const Rule& phase : alternation.phases) {
    shape = phase.neighbourhood() == shape ? shape : Neighbourhood::Moore;
    isOneRule = isOneRule && phase == first;
  }
  return isOneRule ? first
                   : Rule(first.dimensions(), shape, first.states(),
                          std::make_shared<const Alternation>(std::move(alternation)));
}

Rule RuleParts::onHexagons(const Rule::Table& table, int states) {
  if (!dependsOnlyOn(table, Neighbourhood::Hexagonal)) {
    return Rule::fromTable(table, states);
  }
  const Rule cover = totalisticCover(table, Neighbourhood::Hexagonal, states);
  return cover.table() == table ? cover : Rule(2, Neighbourhood::Hexagonal, states, table);
}

Rule RuleParts::spelt(Rule rule, std::string text) {
  rule.spelling_ = std::make_shared<const std::string>(std::move(text));
  return rule;
}

Rule::Family Rule::family() const {
  if (const WideRule* wide = RuleParts::wide(*this)) {
    const bool isTable = wide->range == 1 && dimensions_ == 2 && latticeOf(*this) == Lattice::Cells;
    return isTable ? Family::Tabled : Family::Wide;
  }
  if (const Transitions* transitions = RuleParts::transitions(*this)) {
    return transitions->isTable() ? Family::Tabled : Family::Wide;
  }
  if (const Alternation* alternation = RuleParts::alternation(*this)) {
    const Family first = alternation->phases[0].family();
    return first == Family::Near ? Family::Parity : first;
  }
  return latticeOf(*this) == Lattice::Cells ? Family::Near : Family::Parity;
}

int Rule::range() const {
  if (const WideRule* wide = RuleParts::wide(*this)) {
    return wide->range;
  }
  if (const Transitions* transitions = RuleParts::transitions(*this)) {
    return transitions->range;
  }
  if (const Alternation* alternation = RuleParts::alternation(*this)) {
    return std::max(alternation->phases[0].range(), alternation->phases[1].range());
  }
  return RuleParts::triangles(*this) != nullptr ? TriangleRule::range : 1;
}

const Rule::Table& Rule::table() const {
  static constexpr Table none;
  if (const auto* counts = std::get_if<Totalistic>(&definition_)) {
    return counts->table;
  }
  const auto* table = std::get_if<Table>(&definition_);
  return table != nullptr ? *table : none;
}

bool Rule::fillsEmptySpace() const {
  if (const WideRule* wide = RuleParts::wide(*this)) {
    std::int64_t sum = 0;
    if (wide->weightOf(0) != 0) {
      wide->forEachOffset([&](Point /*offset*/, int weight) { sum += weight; });
    }
    return wide->lives(false, sum * wide->weightOf(0));
  }
  if (const Transitions* transitions = RuleParts::transitions(*this)) {
    return transitions->fillsEmptySpace();
  }
  if (const TriangleRule* triangles = RuleParts::triangles(*this)) {
    return !triangles->birth.empty() && triangles->birth[0] == 0;
  }
  if (const BlockRule* blocks = RuleParts::blocks(*this)) {
    return blocks->table[0] != 0;
  }
  if (const Alternation* alternation = RuleParts::alternation(*this)) {
    return std::any_of(alternation->phases.begin(), alternation->phases.end(),
                       [](const Rule& phase) { return phase.fillsEmptySpace(); });
  }
  const auto* counts = std::get_if<Totalistic>(&definition_);
  return counts != nullptr ? (counts->birth & 1) != 0 : table()[0];
}

std::string_view Rule::file() const {
  const Transitions* transitions = RuleParts::transitions(*this);
  return transitions != nullptr ? transitions->file : std::string_view();
}

std::optional<std::uint32_t> Rule::colourOf(State state) const {
  const Transitions* transitions = RuleParts::transitions(phaseOf(*this, 0));
  return transitions != nullptr && state < transitions->colours.size() ? transitions->colours[state]
                                                                       : std::nullopt;
}

bool operator==(const Rule& a, const Rule& b) {
  if (a.definition_.index() != b.definition_.index() || a.dimensions_ != b.dimensions_ ||
      a.neighbourhood_ != b.neighbourhood_ || a.states_ != b.states_) {
    return false;
  }
  if (const WideRule* wide = RuleParts::wide(a)) {
    return *wide == *RuleParts::wide(b);
  }
  if (const Transitions* transitions = RuleParts::transitions(a)) {
    return transitions->name == RuleParts::transitions(b)->name && a.file() == b.file();
  }
  if (const TriangleRule* triangles = RuleParts::triangles(a)) {
    return *triangles == *RuleParts::triangles(b);
  }
  if (const BlockRule* blocks = RuleParts::blocks(a)) {
    return *blocks == *RuleParts::blocks(b);
  }
  if (const Alternation* alternation = RuleParts::alternation(a)) {
    return alternation->phases == RuleParts::alternation(b)->phases;
  }
  return a.definition_ == b.definition_;
}

std::vector<Point> Rule::neighbours() const {
  if (const TriangleRule* triangles = RuleParts::triangles(phaseOf(*this, 0))) {
    return triangles->offsets();
  }
  const Offsets offsets(neighbourhood_, dimensions_);
  return {offsets.items.data(), offsets.items.data() + offsets.count};
}

std::vector<int> Rule::birth() const {
  return toList(isTotalistic() ? std::get<Totalistic>(definition_).birth : 0);
}

std::vector<int> Rule::survival() const {
  return toList(isTotalistic() ? std::get<Totalistic>(definition_).survival : 0);
}

} // namespace petri
