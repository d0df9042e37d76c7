// The command line's grammar. Each subcommand's work is in a file of its name.

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "commands.h"

namespace petri::cli {
namespace {

void addStartOptions(CLI::App& command, UniverseOptions& options) {
  const auto text = [&](const char* names, std::optional<std::string>& value, const char* form,
                        const char* help) {
    command.add_option(names, value, help)->type_name(form);
  };
  Start& start = options.start;
  text("PATTERN", options.pattern, "",
       "A file, - for stdin, a built-in name or an apgcode. Default: a soup");
  text("-r,--rule", start.rule, "RULE",
       "B36/S23, 345/2/4, 4555, HighLife... Default: B3/S23, or 4555 in 3D");
  text("--size", start.size, "WxH[xD]", "The grid's size, or infinite");
  text("--edges", start.edges, "wrap|dead", "What lies beyond --size. Default: wrap");
  text("--fill", start.fill, "P", "The soup's density, as 0.25 or 25%. Default: 0.5, or 0.2 in 3D");
  text("--seed", start.seed, "S", "The soup's seed. Default: a random one, which is reported");
  text("--soup", start.soupSize, "WxH[xD]", "The soup's extent. Default: the whole grid");
}

void addMemoryOption(CLI::App& command, std::uint64_t& memory) {
  command.add_option("--memory", memory, "A limit such as 2G. Default: 3/4 of the machine's")
      ->type_name("SIZE")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->check(CLI::PositiveNumber.description(""));
}

void addFormatOption(CLI::App& command, std::optional<std::string>& format) {
  command
      .add_option("--format", format,
                  "rle, rle3, macrocell, plaintext, life105, life106 or apgcode. Default: by the "
                  "output's extension")
      ->type_name("F");
}

void addProcessorOptions(CLI::App& command, Resources& resources) {
  command.add_option("-j,--threads", resources.threads, "Default: every core")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  command
      .add_option("--simd", resources.simd, "One of the targets that info lists. Default: the best")
      ->type_name("TARGET");
}

void addResourceOptions(CLI::App& command, Resources& resources) {
  std::string engines = "auto";
  for (const std::string& name : engineNames()) {
    engines += ", " + name;
  }
  command.add_option("--engine", resources.engine, engines + ". Default: auto")->type_name("E");
  addMemoryOption(command, resources.memory);
  addProcessorOptions(command, resources);
}

CLI::App* addRun(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Advance a pattern or a soup, and report on it");
  command->add_option("-g,--gens", options.generations, "Generations: 5206, 1e12, 2^64. Default: 0")
      ->type_name("N");
  command->add_option("--every", options.every, "Also report at the start and every N generations")
      ->type_name("N");
  command
      ->add_option("-o,--out", options.out,
                   "Write the result; the extension picks the format, and - is stdout")
      ->type_name("FILE");
  addFormatOption(*command, options.format);
  command
      ->add_option("--checkpoint", options.checkpoint,
                   "Save here as the run goes on; run this file to carry on")
      ->type_name("FILE");
  command
      ->add_option("--checkpoint-every", options.checkpointSeconds,
                   "Seconds between checkpoints. Default: 180")
      ->type_name("S")
      ->check(CLI::Range(0.0, 1e9).description(""));
  command->add_flag("--json", options.json, "Report as lines of JSON");
  addStartOptions(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  return command;
}

CLI::App* addConvert(CLI::App& app, ConvertOptions& options) {
  CLI::App* command = app.add_subcommand("convert", "Write a pattern in another format");
  command->add_option("IN", options.in, "A file, - for stdin, a built-in name or an apgcode")
      ->required()
      ->type_name("");
  command
      ->add_option(
          "OUT", options.out,
          "A .rle, .rle3, .mc, .cells, .lif or .apg file, perhaps with .gz; or - for stdout")
      ->required()
      ->type_name("");
  addFormatOption(*command, options.format);
  addMemoryOption(*command, options.memory);
  return command;
}

CLI::App* addIdentify(CLI::App& app, IdentifyOptions& options) {
  CLI::App* command = app.add_subcommand("identify", "Say what a pattern is");
  command
      ->add_option("PATTERN", options.pattern, "A file, - for stdin, a built-in name or an apgcode")
      ->required()
      ->type_name("");
  command->add_option("-r,--rule", options.rule, "Overrides the file's")->type_name("RULE");
  command
      ->add_option("-g,--gens", options.generations,
                   "The most generations to run, up to 1e6. Default: 1e5")
      ->type_name("N");
  command->add_flag("--json", options.json, "Report as JSON");
  return command;
}

CLI::App* addCensus(CLI::App& app, CensusOptions& options) {
  CLI::App* command = app.add_subcommand("census", "Run soups to rest, and count what they leave");
  command->add_option("--soups", options.soups, "How many: 5000, 1e6")->required()->type_name("N");
  command->add_option("-r,--rule", options.rule, "In 2D or 3D. Default: B3/S23")->type_name("RULE");
  command->add_option("--seed", options.seed, "Default: the checkpoint's, or a random one")
      ->type_name("S");
  command
      ->add_option("--symmetry", options.symmetry,
                   "C1, C2, C4, D2, D4, D8, or a full name such as D2_+1. Default: C1")
      ->type_name("NAME");
  command->add_option("--side", options.side, "Of a soup, from 2 to 24. Default: 16")
      ->type_name("N");
  command->add_option("--fill", options.fill, "Default: 50%, or 20% in 3D")->type_name("P");
  command
      ->add_option("--checkpoint", options.checkpoint,
                   "Save here, and carry on from here if it exists")
      ->type_name("FILE");
  command
      ->add_option("--checkpoint-every", options.checkpointSeconds,
                   "Seconds between checkpoints. Default: 1")
      ->type_name("S")
      ->check(CLI::Range(0.0, 1e9).description(""));
  CLI::Option* json = command->add_flag("--json", options.json, "Report as JSON");
  command->add_flag("--csv", options.csv, "List every object as CSV")->excludes(json);
  addProcessorOptions(*command, options.resources);
  return command;
}

CLI::App* addExplore(CLI::App& app, ExploreOptions& options) {
  CLI::App* command =
      app.add_subcommand("explore", "Try random rules, and rank them by what their soups make");
  command->add_option("--rules", options.rules, "How many")->required()->type_name("N");
  command->add_option("--dimensions", options.dimensions, "Default: 3")
      ->type_name("2|3")
      ->check(CLI::Range(2, 3).description(""));
  command->add_option("--seed", options.seed, "Default: a random one, which is reported")
      ->type_name("S");
  command->add_flag("--json", options.json, "Report as JSON");
  addProcessorOptions(*command, options.resources);
  return command;
}

CLI::App* addServe(CLI::App& app, ServeOptions& options) {
  CLI::App* command = app.add_subcommand("serve", "Serve the browser app, and open it");
  command->add_option("--port", options.port, "0 picks a free one. Default: 8023, if it is free")
      ->type_name("N")
      ->check(CLI::Range(0, 65535).description(""));
  command->add_option("--host", options.host, "The address to listen on. Default: 127.0.0.1")
      ->type_name("H");
  command->add_flag("--no-open", options.noOpen, "Do not open a browser");
  command
      ->add_option("--export", options.exportTo,
                   "Write the app there as a static site, and do not serve")
      ->type_name("DIR");
  addStartOptions(*command, options.universe);
  return command;
}

CLI::App* addInfo(CLI::App& app, bool& json) {
  CLI::App* command =
      app.add_subcommand("info", "List the SIMD target, threads, and built-in patterns and rules");
  command->add_flag("--json", json, "Report as JSON");
  return command;
}

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Petri: Conway's Game of Life and its relatives, in 2D and 3D", "petri");
  app.set_version_flag("--version", "petri " + std::string(version()),
                       "Print the version and exit");
  app.require_subcommand(0, 1);
  app.footer("Examples:\n"
             "  petri run acorn -g 5206\n"
             "  petri run -r 4555 --size 64x64x64 --fill 0.25 -g 100 -o soup.rle3\n"
             "  petri identify pulsar\n"
             "  petri census --soups 1e5\n"
             "  petri serve gosper-gun");
  ExitStatus status = BadUsage;
  const auto add = [&](auto addCommand, auto& options, auto action) {
    addCommand(app, options)->callback([&, action] { status = action(options); });
  };
  RunOptions runOptions;
  ConvertOptions convertOptions;
  IdentifyOptions identifyOptions;
  CensusOptions censusOptions;
  ExploreOptions exploreOptions;
  ServeOptions serveOptions{.commandLine = argv};
  bool infoAsJson = false;
  add(addRun, runOptions, run);
  add(addConvert, convertOptions, convert);
  add(addIdentify, identifyOptions, identify);
  add(addCensus, censusOptions, census);
  add(addExplore, exploreOptions, explore);
  add(addServe, serveOptions, serve);
  add(addInfo, infoAsJson, info);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Done : BadUsage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
  }
  return status;
}

} // namespace
} // namespace petri::cli

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error like a full disk.
  try {
    const petri::cli::ExitStatus status = petri::cli::dispatch(argc, argv);
    if (std::cout.flush()) {
      return status;
    }
    std::cerr << "petri: cannot write to stdout\n";
  } catch (const std::bad_alloc&) {
    std::cerr << "petri: the system ran out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "petri: " << error.what() << '\n';
  }
  return petri::cli::Failed;
}
