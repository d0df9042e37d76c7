#pragma once

#include <functional>

#include "petri/rule.h"

namespace petri {

/// Whether the name ends as that of a rule file does: in `.rule`, `.table` or `.tree`.
bool isRuleFileName(std::string_view fileName);
/// Whether the text starts as a rule file does, after any blank lines and byte order mark.
bool startsRuleFile(std::string_view text);

/// Gives the text of the file of that name, if there is one, and says where it is.
using FileFinder = std::function<std::optional<std::string>(const std::string& name, Place& place)>;

/// The rule from the file that is named after it.
std::optional<Rule> ruleAmongFiles(std::string_view name, const FileFinder& find);

} // namespace petri
