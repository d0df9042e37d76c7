#pragma once

#include <filesystem>

namespace petri::cli {

std::filesystem::path programFolder();

/// Becomes another program of that folder.
[[noreturn]] void handOver(const char* program, char** commandLine);

} // namespace petri::cli
