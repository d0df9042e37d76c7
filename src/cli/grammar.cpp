// The command line's grammar. Each subcommand's work is in a file of its name.

#include <iostream>
#include <map>

#include "manual.h"
#include "option_groups.h"

namespace petri::cli {
namespace {

CLI::App* addRun(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Advance a pattern or a soup, and report on it");
  option(*command, "-g,--gens", options.generations, "N",
         "Generations: 5206, 1e12, 2^64. Default: 0, or 1e6 with --until-stable");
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
  command->add_flag("--until-stable", options.untilStable, "Stop when the cells repeat, or at -g")
      ->excludes("--checkpoint");
  CLI::Option* json = command->add_flag("--json", options.json, "Report as lines of JSON");
  command->add_flag("--csv", options.csv, "Report population, births, deaths and density as CSV")
      ->excludes(json);
  option(*command, "--plot", options.plot, "FILE", "Draw the population in an .svg file");
  addStartOptions(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  addMpiFlag(*command);
  return command;
}

CLI::App* addSweep(CLI::App& app, SweepCommandOptions& options) {
  CLI::App* command =
      app.add_subcommand("sweep", "Run a soup for every combination of settings, and measure each");
  SweepOptions& sweep = options.sweep;
  option(*command, "-r,--rule", sweep.rules, "RULE,...", "Default: B3/S23, or 4555 in 3D");
  option(*command, "--size", sweep.sizes, "WxH[xD],...", "Default: 128x128, or 32x32x32");
  option(*command, "--edges", sweep.edges, "wrap|dead", "Default: wrap");
  option(*command, "--fill", sweep.fills, "P,...",
         "A list, or a range such as 0.1:0.9:0.1. Default: 0.5, or 0.2 in 3D");
  option(*command, "--noise", sweep.noises, "P,...",
         "The same for the chance of a flip. Default: 0");
  option(*command, "--update-rate", sweep.updateRates, "P,...",
         "The same for the chance that a cell follows the rule. Default: 1");
  option(*command, "--seeds", options.seeds, "N", "Runs for each combination. Default: 1");
  option(*command, "--seed", options.seed, "S", "The first of the seeds. Default: 1");
  option(*command, "-g,--gens", options.generations, "N",
         fmt::format("Generations in each run. Default: {}", sweep.generations));
  CLI::Option* json = command->add_flag("--json", options.json, "Report as lines of JSON");
  command->add_flag("--csv", options.csv, "Report as CSV")->excludes(json);
  option(*command, "--plot", options.plot, "FILE", "Draw the mean final density in an .svg file");
  addCheckpointOptions(*command, options.checkpoint, options.checkpointSeconds,
                       "Save here, and carry on from here if it exists");
  command->add_flag("--resume")
      ->description("Changes nothing, since a sweep always carries on from its checkpoint")
      ->needs("--checkpoint");
  addRulesFolderOption(*command, options.rulesFolder);
  addResourceOptions(*command, options.resources);
  addMpiFlag(*command);
  return command;
}

constexpr const char* editSteps = "Steps, which are taken in order";

CLI::App* addEdit(CLI::App& app, EditOptions& options) {
  CLI::App* command = app.add_subcommand("edit", "Turn, move, crop and combine patterns");
  const auto step = [&](const char* name, const char* form, const char* help) {
    command->add_option(name)
        ->description(help)
        ->type_name(form)
        ->group(editSteps)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  };
  step("--rotate", "DEGREES", "Clockwise by a multiple of 90; about another axis in 3D as 90:x");
  step("--flip", "x|y|z", "Mirror, so that the axis runs backwards");
  step("--move", "X,Y[,Z]", "Move; on a torus the cells wrap round");
  step("--crop", "X,Y,W,H", "Keep the cells in a box; in 3D, X,Y,Z,W,H,D");
  step("--advance", "N", "Run for that many generations");
  step("--add", "PATTERN@X,Y", "Add another pattern's cells, moved by X,Y if that is given");
  step("--remove", "PATTERN@X,Y", "Take them away");
  step("--intersect", "PATTERN@X,Y", "Keep only the cells that both have");
  step("--xor", "PATTERN@X,Y", "Keep the cells that only one has");
  step("--compare", "PATTERN@X,Y", "Print \"same\" or \"different\"");
  option(*command, "-o,--out", options.out, "FILE",
         "The extension picks the format. Default: stdout, unless there is a --compare");
  addFormatOption(*command, options.format);
  addStartOptions(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
  return command;
}

std::vector<EditOptions::Step> stepsGivenTo(const CLI::App& command) {
  std::vector<EditOptions::Step> steps;
  std::map<const CLI::Option*, std::size_t> taken;
  for (const CLI::Option* given : command.parse_order()) {
    if (given->get_group() == editSteps) {
      steps.emplace_back(given->get_name(), given->results().at(taken[given]++));
    }
  }
  return steps;
}

CLI::App* addObjects(CLI::App& app, ObjectsOptions& options) {
  CLI::App* command = app.add_subcommand("objects", "List a pattern's objects, with their places");
  option(*command, "--find", options.sought, "PATTERN",
         "List only where this lies, in any phase and orientation");
  option(*command, "-g,--gens", options.generations, "N",
         "Generations to let pass first. Default: 0");
  command->add_flag("--json", options.json, "Report as JSON");
  addStartOptions(*command, options.universe);
  addTableOption(*command, options.universe);
  addResourceOptions(*command, options.universe.resources);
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
  Start& start = options.in.start;
  option(*command, "-r,--rule", start.rule, "RULE", "Overrides the file's");
  addRulesFolderOption(*command, options.in.rulesFolder);
  option(*command, "--size", start.size, "WxH[xD]",
         "Overrides the file's grid. With infinite, no grid is asked about");
  option(*command, "--edges", start.edges, "wrap|dead", "What lies beyond --size. Default: wrap");
  addTableOption(*command, options.in);
  option(*command, "-g,--gens", options.generations, "N",
         "The most generations to run, up to 1e12. Default: 1e5");
  command->add_flag("--json", options.json, "Report as JSON");
  return command;
}

CLI::App* addCensus(CLI::App& app, CensusOptions& options) {
  CLI::App* command = app.add_subcommand("census", "Run soups to rest, and count what they leave");
  option(*command, "--soups", options.soups, "N", "How many: 5000, 1e6");
  option(*command, "-r,--rule", options.rule, "RULE", "In 2D or 3D. Default: B3/S23");
  option(*command, "--seed", options.seed, "S", "Default: the checkpoint's, or a random one");
  option(*command, "--symmetry", options.symmetry, "NAME",
         "C1, C2, C4, D2, D4, D8, or a full name such as D2_+1. Default: C1");
  option(*command, "--side", options.side, "N", "Of a soup, from 2 to 24. Default: 16");
  option(*command, "--fill", options.fill, "P", "Default: 50%, or 20% in 3D");
  CLI::Option* root = option(*command, "--catagolue", options.root, "ROOT",
                             "Run Catagolue's soups for that root, from number 0")
                          ->excludes("--seed", "--side", "--fill");
  option(*command, "--haul", options.haul, "FILE", "Write the counts as Catagolue's haul")
      ->needs(root);
  option(*command, "--save", options.folder, "DIR", "Keep the soup of each rare find there");
  addCheckpointOptions(*command, options.checkpoint, options.checkpointSeconds,
                       "Save here, and carry on from here if it exists");
  option(*command, "--merge", options.merged, "FILE...",
         "Run no soups, but report the sum of these hauls or checkpoints")
      ->excludes("--soups", "--rule", "--seed", "--symmetry", "--side", "--fill", "--catagolue",
                 "--checkpoint");
  CLI::Option* json = command->add_flag("--json", options.json, "Report as JSON");
  command->add_flag("--csv", options.csv, "List every object as CSV")->excludes(json);
  addProcessorOptions(*command, options.resources);
  addMpiFlag(*command);
  return command;
}

CLI::App* addExplore(CLI::App& app, ExploreOptions& options) {
  CLI::App* command =
      app.add_subcommand("explore", "Try rules, and rank them by what their soups make");
  CLI::Option* count = option(*command, "--rules", options.count, "N", "How many, drawn at random");
  CLI::Option* dimensions =
      option(*command, "--dimensions", options.dimensions, "2|3", "Of those. Default: 3")
          ->check(within(2, 3));
  option(*command, "-r,--rule", options.rules, "RULE,...", "These rules instead")
      ->excludes(count)
      ->excludes(dimensions);
  option(*command, "--seed", options.seed, "S", "Default: a random one, which is reported");
  command->add_flag("--json", options.json, "Report as JSON");
  addProcessorOptions(*command, options.resources);
  return command;
}

CLI::App* addSearch(CLI::App& app, SearchOptions& options) {
  CLI::App* command = app.add_subcommand(
      "search", "Find a ship, an oscillator or a parent, or prove that there is none");
  Search& sought = options.sought;
  option(*command, "GOAL", options.goal, "ship|oscillator|still-life|predecessor", "What to find")
      ->required();
  option(*command, "PATTERN", options.in.pattern, "", "What a predecessor is to become");
  option(*command, "-r,--rule", options.in.start.rule, "RULE",
         "Default: the pattern's, or B3/S23, or 4555 in 3D");
  option(*command, "--box", options.box, "WxH[xD]", "Every phase of one period lies in this box");
  option(*command, "--period", sought.period, "P", "The exact period");
  listOption(*command, "--move", options.move, "X,Y[,Z]", "How far a ship goes in a period")
      ->delimiter(',');
  option(*command, "-g,--gens", sought.period, "N", "How much earlier a predecessor is. Default: 1")
      ->needs("PATTERN")
      ->excludes("--period");
  option(*command, "--margin", sought.margin, "N",
         "How far it may reach beyond the pattern's box. Default: 1")
      ->needs("PATTERN");
  option(*command, "--template", options.templateFile, "FILE",
         "Rows of o, . and ?, for cells that are on, off or free. It gives the box");
  option(*command, "--symmetry", sought.symmetry, "NAME", "As for a census, or glide. Default: C1");
  option(*command, "--max-population", sought.maxPopulation, "N", "In its smallest phase");
  command->add_flag("--smallest", sought.smallest, "Go on to the one with the fewest cells");
  command->add_flag("--all", sought.all, "List all, up to phase, position and symmetry");
  command->add_flag("--several", sought.several, "Accept objects that lie side by side");
  option(*command, "--timeout", options.timeout, "SECONDS", "Give up after that long")
      ->check(within(0.0, 1e9));
  option(*command, "--seed", sought.seed, "S",
         "Another one sends the solver another way. Default: 0");
  option(*command, "-o,--out", options.out, "FILE",
         "Write the first solution; the extension picks the format");
  command->add_flag("--json", options.json, "Report as JSON");
  CLI::Option* dimacs = option(*command, "--dimacs", options.dimacs, "FILE",
                               "Write the problem for another solver, and do not solve it");
  for (const char* name : {"--smallest", "--all", "--timeout", "--out", "--json"}) {
    dimacs->excludes(name);
  }
  addMemoryOption(*command, options.in.resources.memory);
  option(*command, "-j,--threads", options.in.resources.threads, "N", "Default: every core")
      ->check(within(1, 1024));
  return command;
}

void addThemeOption(CLI::App& command, std::string& theme) {
  option(command, "--theme", theme, "green|light|colour-blind",
         "Or 2 to 4 colours, such as #fff,#147: background, young, old, trail. Default: green");
}

CLI::App* addRender(CLI::App& app, RenderOptions& options) {
  CLI::App* command = app.add_subcommand("render", "Make a picture, a film or a 3D model");
  const CLI::Validator positive = CLI::PositiveNumber.description("");
  Look& look = options.shot.look;
  option(*command, "-o,--out", options.out, "FILE",
         "A .png, .svg, .gif, .mp4, .webm, .stl, .glb, .gltf or .vox file; or numbered frames, as "
         "f%04d.png")
      ->required();
  option(*command, "-g,--gens", options.generations, "N",
         "Generations to animate, to stack, or to run before a still. Default: 0; for a film, 100 "
         "steps or a GIF's period");
  option(*command, "--from", options.from, "N", "Generations to let pass first. Default: 0");
  option(*command, "--step", options.step, "N", "Generations between frames or layers. Default: 1");
  option(*command, "--fps", options.shot.fps, "N",
         "Frames a second, from 1 to 60, or to 50 in a GIF")
      ->check(positive);
  option(*command, "--width", look.width, "PIXELS", "Default: about 720")->check(positive);
  option(*command, "--height", look.height, "PIXELS", "Default: about 720")->check(positive);
  option(*command, "--scale", look.scale, "N",
         "Pixels to a cell: 8, 1, 0.25. For STL, millimetres, and for glTF, metres")
      ->check(positive);
  listOption(*command, "--view", options.view, "X,Y,W,H",
             "The cells to show; in 3D, X,Y,Z,W,H,D. Default: all")
      ->delimiter(',');
  listOption(*command, "--camera", options.camera, "YAW,PITCH", "In 3D, in degrees. Default: 35,25")
      ->delimiter(',');
  option(*command, "--spin", options.shot.spin, "DEGREES",
         "How far the camera circles in a 3D film. With -g 0 the cells stand still");
  option(*command, "--colour", options.colour, "neighbours|age|state|position",
         "What colours a 3D cell. Default: neighbours")
      ->check(CLI::IsMember({"neighbours", "age", "state", "position"}).description(""));
  command->add_flag("--particles", look.particles, "In 3D, balls and not cubes");
  listOption(*command, "--cut", options.cuts, "SIDE,TOP,FRONT",
             "In 3D, the share of each axis to cut away, such as 0,0,0.5")
      ->delimiter(',');
  command->add_flag("--slice", look.slice, "In 3D, the first layer of --view as a 2D picture");
  command->add_flag("--transparent", look.transparent, "Leave the background out");
  command->add_flag("--sheet", options.shot.sheet, "A contact sheet of generations, with captions");
  option(*command, "--columns", options.shot.columns, "N", "Of a sheet")->check(positive);
  command->add_flag("--base", options.shot.base, "Stand a model on a plate");
  command->add_flag("--loose", options.shot.loose,
                    "In an STL, leave cubes that meet only at an edge or a corner unjoined");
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
  SweepCommandOptions sweepOptions{.resources = share};
  EditOptions editOptions;
  ObjectsOptions objectsOptions;
  ConvertOptions convertOptions;
  IdentifyOptions identifyOptions;
  CensusOptions censusOptions{.resources = share};
  ExploreOptions exploreOptions;
  SearchOptions searchOptions;
  ServeOptions serveOptions{.commandLine = argv};
  RenderOptions renderOptions;
  WatchOptions watchOptions;
  bool infoAsJson = false;
  std::string shell;
  add(addRun, runOptions, run);
  add(addSweep, sweepOptions, sweep);
  add(addEdit, editOptions, [&](EditOptions& options) {
    options.steps = stepsGivenTo(*app.get_subcommand("edit"));
    return edit(options);
  });
  add(addConvert, convertOptions, convert);
  add(addObjects, objectsOptions, objects);
  add(addIdentify, identifyOptions, identify);
  add(addCensus, censusOptions, [](const CensusOptions& options) {
    if (options.soups.empty() && options.merged.empty()) {
      throw CLI::RequiredError("--soups");
    }
    return census(options);
  });
  add(addExplore, exploreOptions, [](const ExploreOptions& options) {
    if (options.count.empty() && options.rules.empty()) {
      throw CLI::RequiredError("--rules or -r");
    }
    return explore(options);
  });
  add(addSearch, searchOptions, search);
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
             "  petri edit glider --rotate 90 --add block@9,9 -o crash.rle\n"
             "  petri sweep --fill 0.1:0.9:0.1 --seeds 10 --plot density.svg\n"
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
