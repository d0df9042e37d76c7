#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

/// The rule that people call so. Case, spaces and punctuation matter only where two names differ in
/// nothing else.
std::optional<std::string_view> notationNamed(std::string_view name);
/// Those of `namedRules` come first.
std::vector<std::string> allRuleNames();

} // namespace petri
