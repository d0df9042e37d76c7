#pragma once

#include <map>

#include "commands.h"

namespace petri::cli {

/// The app's files, by their paths from `/`.
using Site = std::map<std::string, std::string>;

/// For the native engine the page is marked so, and needs no WebAssembly beside it.
Site readSite(bool isNative);
/// Checks the start, adds a pattern that the app would not know to the site, and returns the query.
std::string prepareStart(const UniverseOptions& options, Site& site);

} // namespace petri::cli
