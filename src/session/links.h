#pragma once

// Addresses that open a find in the app.

#include "petri/analysis.h"
#include "petri/search.h"

namespace petri::session {

inline constexpr int defaultPort = 8023;

std::string percentEncoded(std::string_view text);
/// Opens a survey's best find in an app that is served on the default port.
std::string linkTo(const Survey& survey);
/// Empty if it has no code.
std::string linkTo(const Solution& solution);

} // namespace petri::session
