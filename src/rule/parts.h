#pragma once

#include "rule/transitions.h"
#include "rule/wide.h"

namespace petri {

/// The inside of rules that are not of `Family::Near`, for the notations and the engines.
struct RuleParts {
  static Rule of(WideRule wide);
  static Rule of(std::shared_ptr<const Transitions> transitions);

  /// A 2D rule that is only a name.
  static Rule unknown(std::string_view name);

  /// Each is null for a rule of another family.
  static const WideRule* wide(const Rule& rule) { return rule.wide_.get(); }
  static const Transitions* transitions(const Rule& rule) { return rule.transitions_.get(); }
};

} // namespace petri
