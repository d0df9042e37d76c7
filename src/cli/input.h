#pragma once

#include <filesystem>
#include <string>

#include "commands.h"

namespace petri::cli {

/// Throws if the file has more than `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::uint64_t limit = largestFile());

/// Whether a PATTERN argument is a file or a pipe, and not a name.
bool isPath(const std::string& argument);

using RuleFinder = decltype(ReadOptions::findRule);

/// Reads a PATTERN argument: a file, `-`, a built-in name or an apgcode. Under MPI, a large file is
/// left on the disk if it can be.
Pattern loadPattern(const std::string& argument, const UniverseOptions& options,
                    const RuleFinder& findRule);

} // namespace petri::cli
