#pragma once

#include <optional>
#include <string>

#include "output.h"
#include "petri/petri.h"
#include "session/arguments.h"
#include "session/json.h"
#include "session/tables.h"
#include "signals.h"

namespace petri::cli {

using session::Fields;
using session::toJson;

enum ExitStatus { Done = 0, Failed = 1, BadUsage = 2, Interrupted = 130 };

/// The options that describe a universe.
struct UniverseOptions {
  std::optional<std::string> pattern;
  /// With no pattern yet.
  Start start;
  std::optional<std::string> rulesFolder;
  /// `csv` or `points`: how to read the pattern if it is a table of numbers.
  std::optional<std::string> table;
  /// Whether that holds only for a table that could be either.
  bool isTableTentative = false;
  Resources resources;
};

struct RunOptions {
  UniverseOptions universe;
  std::optional<std::string> generations;
  std::optional<std::string> every;
  std::optional<std::string> out;
  std::optional<std::string> format;
  std::optional<std::string> checkpoint;
  double checkpointSeconds = 180;
  bool resume = false;
  bool untilStable = false;
  std::optional<std::string> plot;
  bool json = false;
  bool csv = false;
};

struct SweepCommandOptions {
  /// With the fields that need no reading.
  SweepOptions sweep;
  std::string seeds = "1";
  std::string seed = "1";
  std::optional<std::string> generations;
  std::optional<std::string> rulesFolder;
  std::optional<std::string> checkpoint;
  double checkpointSeconds = 5;
  std::optional<std::string> plot;
  bool json = false;
  bool csv = false;
  Resources resources;
};

struct EditOptions {
  /// An option's name, and its value.
  using Step = std::pair<std::string, std::string>;

  UniverseOptions universe;
  std::vector<Step> steps;
  std::optional<std::string> out;
  std::optional<std::string> format;
};

struct ObjectsOptions {
  UniverseOptions universe;
  std::string generations = "0";
  std::optional<std::string> sought;
  bool json = false;
};

struct ConvertOptions {
  UniverseOptions in;
  std::string out;
  std::optional<std::string> format;
};

struct RenderOptions {
  UniverseOptions universe;
  std::string out;
  std::optional<std::string> generations;
  std::string from = "0";
  std::string step = "1";
  std::string theme = "green";
  std::string colour = "neighbours";
  std::vector<std::int64_t> view;
  std::vector<double> camera;
  std::vector<double> cuts;
  /// With the fields that need no reading.
  Shot shot;
};

struct WatchOptions {
  UniverseOptions universe;
  std::string generations = "0";
  std::string theme = "green";
  double speed = 15;
  bool braille = false;
  bool paused = false;
};

struct ServeOptions {
  UniverseOptions universe;
  std::string host = "127.0.0.1";
  std::optional<int> port;
  bool noOpen = false;
  bool native = false;
  std::optional<std::string> exportTo;
  char** commandLine = nullptr;
};

struct IdentifyOptions {
  UniverseOptions in;
  std::string generations = "100000";
  bool json = false;
};

struct CensusOptions {
  std::string rule = "B3/S23";
  std::string soups;
  std::optional<std::string> seed;
  std::string symmetry = "C1";
  int side = 16;
  std::optional<std::string> fill;
  std::optional<std::string> root;
  std::optional<std::string> haul;
  std::optional<std::string> folder;
  std::vector<std::string> merged;
  std::optional<std::string> checkpoint;
  double checkpointSeconds = 1;
  bool json = false;
  bool csv = false;
  Resources resources;
};

struct ExploreOptions {
  int dimensions = 3;
  std::string count;
  std::vector<std::string> rules;
  std::optional<std::string> seed;
  bool json = false;
  Resources resources;
};

struct SearchOptions {
  /// With the fields that need no reading.
  Search sought;
  std::string goal;
  /// A predecessor's pattern, and the rule.
  UniverseOptions in;
  std::optional<std::string> box;
  std::vector<std::int64_t> move;
  std::optional<std::string> templateFile;
  std::optional<double> timeout;
  std::optional<std::string> dimacs;
  std::optional<std::string> out;
  bool json = false;
};

inline constexpr std::string_view watchKeys =
    "q quit  space pause  n step  arrows pan  +- zoom  f fit  [] speed  b dots  ,. z";

/// Runs the program, which must not throw. With `--mpi` only rank 0 does, and is given the network
/// and its share of the machine.
int amongRanks(int argc, char** argv, const std::function<int(const Resources&)>& program);

/// Reads the command line, and does what it asks.
ExitStatus dispatch(int argc, char** argv, const Resources& share);

/// With the pattern read, and rule files sought beside it and in the folder.
Start startOf(const UniverseOptions& options);
/// Both print the universe's warnings.
Universe openUniverse(const Setup& setup, const Resources& resources);
Universe openUniverse(const UniverseOptions& options);
/// `--format` names the output's format, but `csv` and `points` also say how to read a table, and
/// only that if the output's name asks for something else. Returns what is left for the output.
std::optional<std::string> shareFormat(const std::optional<std::string>& format,
                                       const std::optional<std::string>& out,
                                       UniverseOptions& input);
/// Says on stderr which seed was drawn, if one was.
void tellSeed(const Universe& universe, const UniverseOptions& options);
/// From X,Y,W,H or X,Y,Z,W,H,D. Nothing if the numbers are too many or too few.
std::optional<Box> boxOf(const std::vector<std::int64_t>& numbers, int dimensions);
BigInt readCount(const std::string& text, const char* option, int min);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
/// The seed that is asked for, or a random one.
std::uint64_t seedOf(const std::optional<std::string>& text);

ExitStatus run(const RunOptions& options);
ExitStatus sweep(const SweepCommandOptions& options);
ExitStatus edit(const EditOptions& options);
ExitStatus objects(const ObjectsOptions& options);
ExitStatus identify(const IdentifyOptions& options);
ExitStatus census(const CensusOptions& options);
ExitStatus explore(const ExploreOptions& options);
ExitStatus search(const SearchOptions& options);
ExitStatus convert(const ConvertOptions& options);
/// Ctrl-C gives it up.
ExitStatus writeOnePattern(const Output& output, const Pattern& pattern);
ExitStatus render(const RenderOptions& options);
ExitStatus watch(const WatchOptions& options);
ExitStatus serve(const ServeOptions& options);
ExitStatus exportApp(const ServeOptions& options);
ExitStatus info(bool json);

} // namespace petri::cli
