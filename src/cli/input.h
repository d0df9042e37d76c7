#pragma once

#include <filesystem>
#include <string>

#include "petri/petri.h"

namespace petri::cli {

/// Throws if the file has more than `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::uint64_t limit = largestFile());

/// Reads a PATTERN argument: a file, `-`, a built-in name or an apgcode. Prints its warnings.
/// One that `streams` is left in its file if it can be.
Pattern loadPattern(const std::string& argument, std::uint64_t memory, bool streams = false);

} // namespace petri::cli
