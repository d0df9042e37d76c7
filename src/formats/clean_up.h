#pragma once

#include <string>
#include <string_view>

namespace petri {

/// Undoes what saving, mailing and posting do to a text, so that no reader need know. The result is
/// UTF-8 with `\n` and plain spaces, in which every character keeps its line and column. It lies in
/// `bytes` if that was clean already, and otherwise in `storage`. Throws if it is not text.
std::string_view cleanUp(std::string_view bytes, std::string& storage, const std::string& source);

} // namespace petri
