#pragma once

#include <string_view>

namespace petri {

/// Of a text that is no rule that Petri knows: whether it could be the name of a rule file, or a
/// rule of a family that Petri lacks. Otherwise it is more likely to be a slip.
bool isOfAnotherFamily(std::string_view text, int dimensions);

} // namespace petri
