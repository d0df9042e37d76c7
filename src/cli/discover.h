#pragma once

// What identify, census and explore share.

#include <nlohmann/json.hpp>

#include "commands.h"

namespace petri::cli {

using Json = nlohmann::ordered_json;

Json jsonOf(const Find& find);
/// The seed that is asked for, or a random one.
std::uint64_t seedOf(const std::optional<std::string>& text);

} // namespace petri::cli
