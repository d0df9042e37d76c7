// The command line's grammar. Each subcommand's work is in a file of its name.

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "commands.h"
#include "manual.h"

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
  command
      .add_option("--rules-dir", options.rulesFolder,
                  "Where .rule files are, besides the pattern's own folder")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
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
  command.add_option("--device", resources.device, "A GPU's number, as info lists it. Default: 0")
      ->type_name("N")
      ->check(CLI::Range(0, 1023).description(""));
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
  addMpiFlag(*command);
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
  addMpiFlag(*command);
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

void addThemeOption(CLI::App& command, std::string& theme) {
  command.add_option("--theme", theme, "Default: green")->type_name("green|light|colour-blind");
}

CLI::App* addRender(CLI::App& app, RenderOptions& options) {
  CLI::App* command = app.add_subcommand("render", "Make a picture, a looping GIF or a 3D model");
  const auto add = [&](const char* names, auto& value, const char* form, const char* help) {
    return command->add_option(names, value, help)->type_name(form);
  };
  const CLI::Validator positive = CLI::PositiveNumber.description("");
  Look& look = options.shot.look;
  add("-o,--out", options.out, "FILE", "A .png, .gif, .stl or .vox file")->required();
  add("-g,--gens", options.generations, "N",
      "Generations to film, to stack, or to run before a still. Default: 0; for a GIF, a period "
      "or 100 steps");
  add("--from", options.from, "N", "Generations to let pass first. Default: 0");
  add("--step", options.step, "N", "Generations between frames or layers. Default: 1");
  add("--fps", options.shot.rate, "N", "A GIF's frames a second, from 1 to 50")->check(positive);
  add("--width", look.width, "PIXELS", "Default: about 720")->check(positive);
  add("--height", look.height, "PIXELS", "Default: about 720")->check(positive);
  add("--scale", look.scale, "N", "Pixels to a cell: 8, 1, 0.25. For STL, millimetres")
      ->check(positive);
  add("--view", options.view, "X,Y,W,H", "The cells to show; in 3D, X,Y,Z,W,H,D. Default: all")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--camera", options.camera, "YAW,PITCH", "In 3D, in degrees. Default: 35,25")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--spin", options.shot.spin, "DEGREES", "How far the camera circles in a 3D GIF");
  add("--colour", options.colour, "neighbours|age", "What colours a 3D cell. Default: neighbours")
      ->check(CLI::IsMember({"neighbours", "age"}).description(""));
  addThemeOption(*command, options.theme);
  addStartOptions(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  return command;
}

CLI::App* addWatch(CLI::App& app, WatchOptions& options) {
  CLI::App* command = app.add_subcommand("watch", "Play a pattern or a soup in the terminal");
  command->add_option("-g,--gens", options.generations, "Generations to let pass first. Default: 0")
      ->type_name("N");
  command->add_option("--speed", options.speed, "Generations a second. Default: 15")
      ->type_name("N")
      ->check(CLI::Range(0.1, 1e12).description(""));
  command->add_flag("--braille", options.braille, "Eight cells to a character, and not two");
  command->add_flag("--paused", options.paused, "Wait for a key before playing");
  addThemeOption(*command, options.theme);
  addStartOptions(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  command->footer("Keys: " + std::string(watchKeys));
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
  CLI::App* command = app.add_subcommand(
      "info", "List the SIMD target, threads, GPUs, and built-in patterns and rules");
  command->add_flag("--json", json, "Report as JSON");
  return command;
}

CLI::App* addCompletions(CLI::App& app, std::string& shell) {
  CLI::App* command = app.add_subcommand("completions", "Print a shell's completions for petri");
  command->add_option("SHELL", shell, "The shell that is to read them")
      ->required()
      ->type_name("bash|zsh|fish")
      ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""));
  return command;
}

ExitStatus dispatch(int argc, char** argv, const Resources& share) {
  CLI::App app("Petri: Conway's Game of Life and its relatives, in 2D and 3D", "petri");
  app.set_version_flag("--version", "petri " + std::string(version()),
                       "Print the version and exit");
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
  add(addServe, serveOptions, serve);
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
             "  petri serve gosper-gun");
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

/// Turns whatever goes wrong into a message and a status.
int guarded(const std::function<int()>& work) {
  try {
    const int status = work();
    if (std::cout.flush()) {
      return status;
    }
    std::cerr << "petri: cannot write to stdout\n";
  } catch (const std::bad_alloc&) {
    std::cerr << "petri: the system ran out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "petri: " + std::string(error.what()) + '\n';
  }
  return Failed;
}

} // namespace
} // namespace petri::cli

int main(int argc, char** argv) {
  using namespace petri::cli;
  std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error like a full disk.
  const auto program = [&](const petri::Resources& share) {
    return guarded([&] { return dispatch(argc, argv, share); });
  };
  return guarded([&] { return amongRanks(argc, argv, program); });
}
