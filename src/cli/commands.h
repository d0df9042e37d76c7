#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "petri/petri.h"

namespace petri::cli {

enum ExitStatus { Done = 0, Failed = 1, BadUsage = 2, Interrupted = 130 };

/// The options that describe a universe.
struct UniverseOptions {
  std::optional<std::string> pattern;
  /// With no pattern yet.
  Start start;
  Resources resources;
};

struct RunOptions {
  UniverseOptions universe;
  std::string generations = "0";
  std::optional<std::string> every;
  std::optional<std::string> out;
  std::optional<std::string> format;
  std::optional<std::string> checkpoint;
  double checkpointSeconds = 180;
  bool json = false;
};

struct ConvertOptions {
  std::string in;
  std::string out;
  std::optional<std::string> format;
  std::uint64_t memory = 0;
};

struct ServeOptions {
  UniverseOptions universe;
  std::string host = "127.0.0.1";
  std::optional<int> port;
  bool noOpen = false;
  std::optional<std::string> exportTo;
  char** commandLine = nullptr;
};

ExitStatus run(const RunOptions& options);
ExitStatus convert(const ConvertOptions& options);
ExitStatus serve(const ServeOptions& options);
ExitStatus info(bool json);

} // namespace petri::cli
