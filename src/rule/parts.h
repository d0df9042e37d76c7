#pragma once

#include "rule/lattice.h"
#include "rule/phases.h"
#include "rule/transitions.h"
#include "rule/wide.h"

namespace petri {

/// The inside of rules that are not of `Family::Near`, for the notations and the engines.
struct RuleParts {
  static Rule of(WideRule wide);
  static Rule of(const std::shared_ptr<const Transitions>& transitions);
  static Rule of(const TriangleRule& triangles, int states);
  static Rule of(const BlockRule& blocks);
  /// Of phases that agree in their states and dimensions. If all are one rule, it is that.
  static Rule of(Alternation alternation);
  /// As `Rule::fromTable`, but it stays on hexagons even if it minds only some of the six.
  static Rule onHexagons(const Rule::Table& table, int states);

  /// A rule that is only a name.
  static Rule unknown(std::string_view name, int dimensions = 2);
  /// The same rule, whose text is that.
  static Rule spelt(Rule rule, std::string text);

  /// Each is null for a rule of another kind.
  static const WideRule* wide(const Rule& rule) { return part<WideRule>(rule); }
  static const Transitions* transitions(const Rule& rule) { return part<Transitions>(rule); }
  static const TriangleRule* triangles(const Rule& rule) { return part<TriangleRule>(rule); }
  static const BlockRule* blocks(const Rule& rule) { return part<BlockRule>(rule); }
  static const Alternation* alternation(const Rule& rule) { return part<Alternation>(rule); }

private:
  template <class Part> static const Part* part(const Rule& rule) {
    const auto* held = std::get_if<std::shared_ptr<const Part>>(&rule.definition_);
    return held != nullptr ? held->get() : nullptr;
  }
};

} // namespace petri
