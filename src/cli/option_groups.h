#pragma once

// The options that several subcommands share.

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "commands.h"

namespace petri::cli {

/// `form` stands for the value in the help.
template <class Value>
CLI::Option* option(CLI::App& command, const char* names, Value& value, const char* form,
                    const std::string& help) {
  return command.add_option(names, value, help)->type_name(form);
}

template <class Number> CLI::Validator within(Number min, Number max) {
  return CLI::Range(min, max).description("");
}

inline void addCheckpointOptions(CLI::App& command, std::optional<std::string>& path,
                                 double& seconds, const char* help) {
  option(command, "--checkpoint", path, "FILE", help);
  option(command, "--checkpoint-every", seconds, "S",
         fmt::format("Seconds between checkpoints. Default: {}", seconds))
      ->check(within(0.0, 1e9));
}

/// It may be given again and again, with one value each time.
template <class Value>
CLI::Option* listOption(CLI::App& command, const char* names, std::vector<Value>& values,
                        const char* form, const std::string& help) {
  return option(command, names, values, form, help)->allow_extra_args(false);
}

inline void addRulesFolderOption(CLI::App& command, std::optional<std::string>& folder) {
  option(command, "--rules-dir", folder, "DIR",
         "Where .rule files are, besides any pattern's own folder")
      ->check(CLI::ExistingDirectory.description(""));
}

inline void addStartOptions(CLI::App& command, UniverseOptions& options) {
  Start& start = options.start;
  option(command, "PATTERN", options.pattern, "",
         "A file, - for stdin, a built-in name, an apgcode or text:WORDS. Default: a soup");
  option(command, "-r,--rule", start.rule, "RULE",
         "B36/S23, 345/2/4, 4555, HighLife... Default: B3/S23, or 4555 in 3D");
  addRulesFolderOption(command, options.rulesFolder);
  option(command, "--size", start.size, "WxH[xD]", "The grid's size, or infinite");
  option(command, "--edges", start.edges, "wrap|dead", "What lies beyond --size. Default: wrap");
  option(command, "--fill", start.fill, "P",
         "The soup's density, as 0.25 or 25%. Default: 0.5, or 0.2 in 3D");
  option(command, "--seed", start.seed, "S",
         "The seed of the soup and of any noise. Default: a random one, which is reported");
  option(command, "--soup", start.soupSize, "WxH[xD]",
         "The soup's extent. Default: the whole grid");
  option(command, "--noise", start.noise, "P",
         "On a bounded grid, the chance that a cell flips in a generation. Default: 0");
  option(command, "--update-rate", start.updateRate, "P",
         "On a bounded grid, the chance that a cell follows the rule. Default: 1");
}

inline void addMemoryOption(CLI::App& command, std::uint64_t& memory) {
  option(command, "--memory", memory, "SIZE", "A limit such as 2G. Default: 3/4 of the machine's")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->check(CLI::PositiveNumber.description(""));
}

inline void addFormatOption(CLI::App& command, std::optional<std::string>& format) {
  std::vector<std::string> names;
  for (const Format& each : formats()) {
    names.emplace_back(each.name);
  }
  option(command, "--format", format, "F",
         joined(names, ", ") +
             ". Default: by the output's extension. csv and points also say how to read a "
             "table of numbers");
}

inline void addTableOption(CLI::App& command, UniverseOptions& options) {
  option(command, "--format", options.table, "csv|points",
         "Whether a table of numbers is a matrix or a list of cells")
      ->check(CLI::IsMember({"csv", "points"}).description(""));
}

inline void addProcessorOptions(CLI::App& command, Resources& resources) {
  option(command, "-j,--threads", resources.threads, "N", "Default: every core")
      ->check(within(1, 1024));
  option(command, "--simd", resources.simd, "TARGET",
         "One of the targets that info lists. Default: the best");
}

inline void addResourceOptions(CLI::App& command, Resources& resources) {
  option(command, "--engine", resources.engine, "E",
         "auto, " + joined(engineNames(), ", ") + ". Default: auto");
  option(command, "--device", resources.device, "N", "A GPU's number, as info lists it. Default: 0")
      ->check(within(0, 1023));
  addMemoryOption(command, resources.memory);
  addProcessorOptions(command, resources);
}

/// `amongRanks` has acted on it before the command line is read.
inline void addMpiFlag(CLI::App& command) {
  command.add_flag("--mpi")
      ->description("Under mpirun or srun, share the work among the ranks")
      ->disable_flag_override();
}

} // namespace petri::cli
