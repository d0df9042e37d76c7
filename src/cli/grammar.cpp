// The command line's grammar. Each subcommand's work is in a file of its name.

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "manual.h"

namespace petri::cli {
namespace {

/// `form` stands for the value in the help.
template <class Value>
CLI::Option* option(CLI::App& command, const char* names, Value& value, const char* form,
                    const std::string& help) {
  return command.add_option(names, value, help)->type_name(form);
}

template <class Number> CLI::Validator within(Number min, Number max) {
  return CLI::Range(min, max).description("");
}

void addCheckpointOptions(CLI::App& command, std::optional<std::string>& path, double& seconds,
                          const char* help) {
  option(command, "--checkpoint", path, "FILE", help);
  option(command, "--checkpoint-every", seconds, "S",
         fmt::format("Seconds between checkpoints. Default: {}", seconds))
      ->check(within(0.0, 1e9));
}

void addStartOptions(CLI::App& command, UniverseOptions& options) {
  Start& start = options.start;
  option(command, "PATTERN", options.pattern, "",
         "A file, - for stdin, a built-in name or an apgcode. Default: a soup");
  option(command, "-r,--rule", start.rule, "RULE",
         "B36/S23, 345/2/4, 4555, HighLife... Default: B3/S23, or 4555 in 3D");
  option(command, "--rules-dir", options.rulesFolder, "DIR",
         "Where .rule files are, besides the pattern's own folder")
      ->check(CLI::ExistingDirectory.description(""));
  option(command, "--size", start.size, "WxH[xD]", "The grid's size, or infinite");
  option(command, "--edges", start.edges, "wrap|dead", "What lies beyond --size. Default: wrap");
  option(command, "--fill", start.fill, "P",
         "The soup's density, as 0.25 or 25%. Default: 0.5, or 0.2 in 3D");
  option(command, "--seed", start.seed, "S",
         "The soup's seed. Default: a random one, which is reported");
  option(command, "--soup", start.soupSize, "WxH[xD]",
         "The soup's extent. Default: the whole grid");
}

void addMemoryOption(CLI::App& command, std::uint64_t& memory) {
  option(command, "--memory", memory, "SIZE", "A limit such as 2G. Default: 3/4 of the machine's")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->check(CLI::PositiveNumber.description(""));
}

void addFormatOption(CLI::App& command, std::optional<std::string>& format) {
  std::string names;
  for (const Format& each : formats()) {
    names += (names.empty() ? "" : ", ") + std::string(each.name);
  }
  option(command, "--format", format, "F",
         names + ". Default: by the output's extension. csv and points also say how to read a "
                 "table of numbers");
}

void addTableOption(CLI::App& command, UniverseOptions& options) {
  option(command, "--format", options.table, "csv|points",
         "Whether a table of numbers is a matrix or a list of cells")
      ->check(CLI::IsMember({"csv", "points"}).description(""));
}

void addProcessorOptions(CLI::App& command, Resources& resources) {
  option(command, "-j,--threads", resources.threads, "N", "Default: every core")
      ->check(within(1, 1024));
  option(command, "--simd", resources.simd, "TARGET",
         "One of the targets that info lists. Default: the best");
}

void addResourceOptions(CLI::App& command, Resources& resources) {
  option(command, "--engine", resources.engine, "E",
         "auto, " + joined(engineNames(), ", ") + ". Default: auto");
  option(command, "--device", resources.device, "N", "A GPU's number, as info lists it. Default: 0")
      ->check(within(0, 1023));
  addMemoryOption(command, resources.memory);
  addProcessorOptions(command, resources);
}

/// `amongRanks` has acted on it before the command line is read.
void addMpiFlag(CLI::App& command) {
  command.add_flag("--mpi")
      ->description("Under mpirun or srun, share the work among the ranks")
      ->disable_flag_override();
}

CLI::App* addRun(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Advance a pattern or a soup, and report on it");
  option(*command, "-g,--gens", options.generations, "N",
         "Generations: 5206, 1e12, 2^64. Default: 0");
  option(*command, "--every", options.every, "N",
         "Also report at the start and every N generations");
  option(*command, "-o,--out", options.out, "FILE",
         "Write the result; the extension picks the format, and - is stdout");
  addFormatOption(*command, options.format);
  addCheckpointOptions(*command, options.checkpoint, options.checkpointSeconds,
                       "Save here as the run goes on. An older file is moved aside");
  command
      ->add_flag("--resume", options.resume,
                 "Carry on from the checkpoint if it is there, to the same -g")
      ->needs("--checkpoint");
  command->add_flag("--json", options.json, "Report as lines of JSON");
  addStartOptions(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  addMpiFlag(*command);
  return command;
}

CLI::App* addConvert(CLI::App& app, ConvertOptions& options) {
  CLI::App* command = app.add_subcommand("convert", "Write a pattern in another format");
  option(*command, "IN", options.in.pattern, "",
         "A file, - for stdin, a built-in name or an apgcode")
      ->required();
  option(*command, "OUT", options.out, "",
         "A .rle, .rle3, .mc, .cells, .lif, .csv, .npy or .png file, perhaps with .gz; or - for "
         "stdout")
      ->required();
  addFormatOption(*command, options.format);
  addMemoryOption(*command, options.in.resources.memory);
  return command;
}

CLI::App* addIdentify(CLI::App& app, IdentifyOptions& options) {
  CLI::App* command = app.add_subcommand("identify", "Say what a pattern is");
  option(*command, "PATTERN", options.in.pattern, "",
         "A file, - for stdin, a built-in name or an apgcode")
      ->required();
  option(*command, "-r,--rule", options.rule, "RULE", "Overrides the file's");
  addTableOption(*command, options.in);
  option(*command, "-g,--gens", options.generations, "N",
         "The most generations to run, up to 1e6. Default: 1e5");
  command->add_flag("--json", options.json, "Report as JSON");
  return command;
}

CLI::App* addCensus(CLI::App& app, CensusOptions& options) {
  CLI::App* command = app.add_subcommand("census", "Run soups to rest, and count what they leave");
  option(*command, "--soups", options.soups, "N", "How many: 5000, 1e6")->required();
  option(*command, "-r,--rule", options.rule, "RULE", "In 2D or 3D. Default: B3/S23");
  option(*command, "--seed", options.seed, "S", "Default: the checkpoint's, or a random one");
  option(*command, "--symmetry", options.symmetry, "NAME",
         "C1, C2, C4, D2, D4, D8, or a full name such as D2_+1. Default: C1");
  option(*command, "--side", options.side, "N", "Of a soup, from 2 to 24. Default: 16");
  option(*command, "--fill", options.fill, "P", "Default: 50%, or 20% in 3D");
  addCheckpointOptions(*command, options.checkpoint, options.checkpointSeconds,
                       "Save here, and carry on from here if it exists");
  CLI::Option* json = command->add_flag("--json", options.json, "Report as JSON");
  command->add_flag("--csv", options.csv, "List every object as CSV")->excludes(json);
  addProcessorOptions(*command, options.resources);
  addMpiFlag(*command);
  return command;
}

CLI::App* addExplore(CLI::App& app, ExploreOptions& options) {
  CLI::App* command =
      app.add_subcommand("explore", "Try random rules, and rank them by what their soups make");
  option(*command, "--rules", options.rules, "N", "How many")->required();
  option(*command, "--dimensions", options.dimensions, "2|3", "Default: 3")->check(within(2, 3));
  option(*command, "--seed", options.seed, "S", "Default: a random one, which is reported");
  command->add_flag("--json", options.json, "Report as JSON");
  addProcessorOptions(*command, options.resources);
  return command;
}

void addThemeOption(CLI::App& command, std::string& theme) {
  option(command, "--theme", theme, "green|light|colour-blind", "Default: green");
}

CLI::App* addRender(CLI::App& app, RenderOptions& options) {
  CLI::App* command = app.add_subcommand("render", "Make a picture, a looping GIF or a 3D model");
  const CLI::Validator positive = CLI::PositiveNumber.description("");
  Look& look = options.shot.look;
  option(*command, "-o,--out", options.out, "FILE", "A .png, .gif, .stl or .vox file")->required();
  option(
      *command, "-g,--gens", options.generations, "N",
      "Generations to animate, to stack, or to run before a still. Default: 0; for a GIF, a period "
      "or 100 steps");
  option(*command, "--from", options.from, "N", "Generations to let pass first. Default: 0");
  option(*command, "--step", options.step, "N", "Generations between frames or layers. Default: 1");
  option(*command, "--fps", options.shot.fps, "N", "A GIF's frames a second, from 1 to 50")
      ->check(positive);
  option(*command, "--width", look.width, "PIXELS", "Default: about 720")->check(positive);
  option(*command, "--height", look.height, "PIXELS", "Default: about 720")->check(positive);
  option(*command, "--scale", look.scale, "N", "Pixels to a cell: 8, 1, 0.25. For STL, millimetres")
      ->check(positive);
  option(*command, "--view", options.view, "X,Y,W,H",
         "The cells to show; in 3D, X,Y,Z,W,H,D. Default: all")
      ->delimiter(',')
      ->allow_extra_args(false);
  option(*command, "--camera", options.camera, "YAW,PITCH", "In 3D, in degrees. Default: 35,25")
      ->delimiter(',')
      ->allow_extra_args(false);
  option(*command, "--spin", options.shot.spin, "DEGREES",
         "How far the camera circles in a 3D GIF");
  option(*command, "--colour", options.colour, "neighbours|age",
         "What colours a 3D cell. Default: neighbours")
      ->check(CLI::IsMember({"neighbours", "age"}).description(""));
  command->add_flag("--plain", look.plain, "In 2D, no ages or trails, and from --scale 4 a grid");
  addThemeOption(*command, options.theme);
  addStartOptions(*command, options.universe);
  addTableOption(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  return command;
}

CLI::App* addWatch(CLI::App& app, WatchOptions& options) {
  CLI::App* command = app.add_subcommand("watch", "Play a pattern or a soup in the terminal");
  option(*command, "-g,--gens", options.generations, "N",
         "Generations to let pass first. Default: 0");
  option(*command, "--speed", options.speed, "N", "Generations a second. Default: 15")
      ->check(within(0.1, 1e12));
  command->add_flag("--braille", options.braille, "Eight cells to a character, and not two");
  command->add_flag("--paused", options.paused, "Wait for a key before playing");
  addThemeOption(*command, options.theme);
  addStartOptions(*command, options.universe);
  addTableOption(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  command->footer("Keys: " + std::string(watchKeys));
  return command;
}

CLI::App* addServe(CLI::App& app, ServeOptions& options) {
  CLI::App* command = app.add_subcommand("serve", "Serve the browser app, and open it");
  option(*command, "--port", options.port, "N", "0 picks a free one. Default: 8023, if it is free")
      ->check(within(0, 65535));
  option(*command, "--host", options.host, "H", "The address to listen on. Default: 127.0.0.1");
  command->add_flag("--no-open", options.noOpen, "Do not open a browser");
  CLI::Option* native = command->add_flag(
      "--native", options.native, "Let the page use this process's engine, and not WebAssembly");
  option(*command, "--export", options.exportTo, "DIR",
         "Write the app there as a static site, and do not serve")
      ->excludes(native);
  addStartOptions(*command, options.universe);
  addTableOption(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  for (const char* name : {"--engine", "--device", "--memory", "--threads", "--simd"}) {
    command->get_option(name)->needs(native);
  }
  return command;
}

CLI::App* addInfo(CLI::App& app, bool& json) {
  CLI::App* command = app.add_subcommand(
      "info", "List the SIMD target, threads, GPUs, and built-in patterns and rules");
  command->add_flag("--json", json, "Report as JSON");
  return command;
}

CLI::App* addCompletions(CLI::App& app, std::string& shell) {
  CLI::App* command = app.add_subcommand("completions", "Print a shell's completions for petri");
  option(*command, "SHELL", shell, "bash|zsh|fish", "The shell that is to read them")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""));
  return command;
}

} // namespace

ExitStatus dispatch(int argc, char** argv, const Resources& share) {
  CLI::App app("Petri: Conway's Game of Life and its relatives, in 2D and 3D", "petri");
  app.set_version_flag("--version", "petri " + std::string(version()),
                       "Print the version and exit");
  app.formatter_fn([](const CLI::App* command, const std::string& name, CLI::AppFormatMode) {
    return helpPage(*command, name);
  });
  app.require_subcommand(0, 1);
  ExitStatus status = BadUsage;
  const auto add = [&](auto addCommand, auto& options, auto action) {
    addCommand(app, options)->callback([&, action] { status = action(options); });
  };
  RunOptions runOptions{.universe = {.resources = share}};
  ConvertOptions convertOptions;
  IdentifyOptions identifyOptions;
  CensusOptions censusOptions{.resources = share};
  ExploreOptions exploreOptions;
  ServeOptions serveOptions{.commandLine = argv};
  RenderOptions renderOptions;
  WatchOptions watchOptions;
  bool infoAsJson = false;
  std::string shell;
  add(addRun, runOptions, run);
  add(addConvert, convertOptions, convert);
  add(addIdentify, identifyOptions, identify);
  add(addCensus, censusOptions, census);
  add(addExplore, exploreOptions, explore);
  add(addRender, renderOptions, render);
  add(addWatch, watchOptions, watch);
  add(addServe, serveOptions, [](const ServeOptions& options) {
    return options.exportTo ? exportApp(options) : serve(options);
  });
  add(addInfo, infoAsJson, info);
  add(addCompletions, shell, [&](const std::string& name) {
    std::cout << completions(app, name);
    return Done;
  });
  app.add_subcommand("manual", "Print the man page")->callback([&] {
    std::cout << manualPage(app);
    status = Done;
  });
  // Set last, since a subcommand would take it for its own.
  app.footer("Examples:\n"
             "  petri run acorn -g 5206\n"
             "  petri run -r 4555 --size 64x64x64 --fill 0.25 -g 100 -o soup.rle3\n"
             "  petri render pulsar -o pulsar.gif\n"
             "  petri identify pulsar\n"
             "  petri census --soups 1e5\n"
             "  petri serve --native gosper-gun");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    // The message may quote an argument.
    const CLI::ParseError shown(session::forTerminal(error.what()), error.get_exit_code());
    return app.exit(error.get_exit_code() == 0 ? error : shown) == 0 ? Done : BadUsage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
  }
  return status;
}

} // namespace petri::cli
