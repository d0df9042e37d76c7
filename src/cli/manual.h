#pragma once

// Help that is made from the grammar itself, and so cannot fall behind it.

#include <CLI/App.hpp>

namespace petri::cli {

/// In roff.
std::string manualPage(const CLI::App& app);
/// For `bash`, `zsh` or `fish`.
std::string completions(const CLI::App& app, std::string_view shell);

/// `-g` and `--gens`. A positional argument has none.
std::vector<std::string> flagsOf(const CLI::Option& option);
/// How the help shows an option's value, such as `N` or `wrap|dead`. Empty if it takes none.
std::string formOf(const CLI::Option& option);

} // namespace petri::cli
