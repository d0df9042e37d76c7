#pragma once

#include "rule/transitions.h"
#include "rule/wide.h"

namespace petri {

/// The inside of rules that are not of `Family::Near`, for the notations and the engines.
struct RuleParts {
  static Rule of(WideRule wide);
  static Rule of(const std::shared_ptr<const Transitions>& transitions);

  /// A rule that is only a name.
  static Rule unknown(std::string_view name, int dimensions = 2);

  /// Each is null for a rule of another family.
  static const WideRule* wide(const Rule& rule) { return part<WideRule>(rule); }
  static const Transitions* transitions(const Rule& rule) { return part<Transitions>(rule); }

private:
  template <class Part> static const Part* part(const Rule& rule) {
    const auto* held = std::get_if<std::shared_ptr<const Part>>(&rule.definition_);
    return held != nullptr ? held->get() : nullptr;
  }
};

} // namespace petri
