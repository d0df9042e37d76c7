#include "checkpoint.h"

#include <fmt/format.h>

#include "complaints.h"
#include "input.h"

namespace petri::cli {
namespace {

constexpr std::string_view labelStart = "petri-resume ";

/// Removes any label from the comments, and returns it.
std::string takeLabel(Pattern& pattern) {
  std::string label;
  std::erase_if(pattern.comments, [&](const std::string& comment) {
    label = comment.starts_with(labelStart) ? comment : label;
    return comment.starts_with(labelStart);
  });
  return label;
}

std::optional<std::string> valueIn(const std::string& label, const std::string& key) {
  const std::size_t at = label.find(" " + key + "=");
  if (at == std::string::npos) {
    return std::nullopt;
  }
  const std::string rest = label.substr(at + key.size() + 2);
  return rest.substr(0, rest.find(' '));
}

bool asksForChance(const Start& start) { return start.noise || start.updateRate; }

/// FNV-1a over the cells from their box's corner, or 0 if they are too many to visit.
std::uint64_t hashOf(const Cells& cells, const Bounds& bounds) {
  const auto isNear = [](const BigInt& place) {
    return -maxCoordinate < place && place < maxCoordinate;
  };
  if (cells.population() > 1 << 24 || !std::all_of(bounds.min.begin(), bounds.min.end(), isNear) ||
      !std::all_of(bounds.max.begin(), bounds.max.end(), isNear)) {
    return 0;
  }
  const Point corner = bounds.box().first;
  std::uint64_t hash = 0xcbf29ce484222325;
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      const auto [first, y, z] = run.first - corner;
      for (std::int64_t x = first; x < first + run.length; ++x) {
        for (const std::int64_t word : {x, y, z, std::int64_t{run.state}}) {
          hash = (hash ^ static_cast<std::uint64_t>(word)) * 0x100000001b3;
        }
      }
    }
  });
  return hash;
}

std::string labelOfCells(const Setup& setup) {
  const std::string opening = fmt::format("{}1 from=", labelStart);
  if (!setup.pattern) {
    const auto [x, y, z] = setup.soupSize.value_or(Point{});
    return fmt::format("{}0 seed={}{}{}", opening, setup.seed.value_or(0),
                       setup.fill ? fmt::format(" fill={}", *setup.fill) : "",
                       setup.soupSize ? fmt::format(" soup={}x{}x{}", x, y, z) : "");
  }
  const Bounds bounds = setup.pattern->cells->bounds().value_or(Bounds());
  const auto side = [&](int axis) { return (bounds.max[axis] - bounds.min[axis] + 1).toString(); };
  return fmt::format("{}{} cells={} box={}x{}x{} hash={:x}", opening,
                     setup.pattern->generation.toString(),
                     setup.pattern->cells->population().toString(), side(0), side(1), side(2),
                     hashOf(*setup.pattern->cells, bounds));
}

/// Enough of a start to tell it from another. The rule and the grid are in the file anyway.
std::string labelOf(const Setup& setup) {
  const double noise = setup.noise.value_or(0);
  const double rate = setup.updateRate.value_or(1);
  if (noise == 0 && rate == 1) {
    return labelOfCells(setup);
  }
  return fmt::format("{} noise={} rate={}{}", labelOfCells(setup), noise, rate,
                     setup.pattern ? fmt::format(" seed={}", setup.seed.value_or(0)) : "");
}

std::string describe(const Rule& rule, const Grid& grid) {
  return fmt::format("{} on the grid {}", rule.text() + grid.suffix(), grid.sizeText());
}

} // namespace

Checkpoint::Checkpoint(const RunOptions& options, Start& start)
    : options_(options), path_(options.checkpoint.value_or("")),
      origin_(start.pattern ? start.pattern->generation : 0) {
  if (start.pattern) {
    takeLabel(*start.pattern);
  }
  if (options.resume) {
    const std::string_view format = FileType::forPath(path_).format.name;
    if (format != "rle" && format != "rle3" && format != "macrocell") {
      throw Error(Subject::Pattern,
                  "--resume needs a checkpoint that keeps the generation: .rle, .rle3 or .mc",
                  {path_});
    }
    const std::string file = Saver::findFallback(path_).value_or(path_);
    if (std::filesystem::exists(file)) {
      resume(file, start);
    }
  }
  // A run with noise is labelled in any case, since it cannot be resumed without its seed.
  if (label_.empty() && (options.resume || (options.checkpoint && asksForChance(start)))) {
    if (!start.pattern || asksForChance(start)) {
      start.seed = std::to_string(seedOf(start.seed));
    }
    label_ = labelOf(Setup::parse(start));
  }
  if (start.pattern) {
    notes_ = *start.pattern;
    notes_.cells = nullptr;
  }
}

void Checkpoint::resume(const std::string& file, Start& start) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(Subject::Pattern,
                "cannot resume from it: " + cause + "; to start again, leave out --resume", {file});
  };
  const bool isOwnStart = isSameFile(options_.universe.pattern.value_or(""), file);
  Pattern saved = loadPattern(file, {.resources = options_.universe.resources}, start.findRule);
  if (saved.mayBeCutOff) {
    refuse("it may be cut short");
  }
  const std::string found = takeLabel(saved);
  if ((!start.pattern || asksForChance(start)) && !start.seed) {
    start.seed = valueIn(found, "seed");
  }
  const Setup setup = Setup::parse(start);
  const Pattern given = setup.pattern.value_or(Pattern());
  label_ = isOwnStart && !found.empty() ? found : labelOf(setup);
  origin_ = BigInt::parse(valueIn(label_, "from").value_or("")).value_or(origin_);

  // The default rule depends on the dimensions, so a setup with no pattern finds it.
  const Rule rule = setup.rule.value_or(
      given.rule.value_or(*Setup::parse({.size = given.dimensions == 3 ? "1x1x1" : "1x1"}).rule));
  const Grid grid = setup.grid.value_or(given.grid.value_or(Grid::unbounded(rule.dimensions())));
  const Grid savedGrid = saved.grid.value_or(Grid::unbounded(saved.dimensions));
  if (saved.rule.value_or(Rule()).text() != rule.text() || savedGrid != grid) {
    refuse(fmt::format("it is in {}, and this run is in {}",
                       describe(saved.rule.value_or(Rule()), savedGrid), describe(rule, grid)));
  }
  if (!found.empty() && found != label_) {
    refuse(fmt::format("its run started otherwise, as \"{}\", and this one would as \"{}\"", found,
                       label_));
  }
  if (saved.generation < origin_) {
    refuse(fmt::format("its generation, {}, is before the start", saved.generation.toString()));
  }
  say(fmt::format("resuming from {}, at generation {}", file, saved.generation.toString()));
  saved.rule = rule;
  saved.warnings.clear();
  start = {.pattern = std::move(saved),
           .seed = asksForChance(start) || start.pattern ? start.seed : std::nullopt,
           .findRule = start.findRule,
           .noise = start.noise,
           .updateRate = start.updateRate};
}

void Checkpoint::prepare(const Universe& universe, bool steps) {
  if (!options_.checkpoint) {
    return;
  }
  // A resumed run would prefer a stale fallback, so then that goes even if it is the pattern.
  const std::string input = options_.resume ? "" : options_.universe.pattern.value_or("");
  saver_.emplace(path_, std::nullopt, universe, steps,
                 std::vector{options_.out.value_or(""), input});
  if (!options_.resume && !saver_->isStdout()) {
    moveAside(path_);
    moveAside(Saver::findFallback(path_).value_or(""));
  }
  // What the reader of a macrocell holds for each cell of a random grid.
  const double treeBytesPerCell = universe.rule().states() == 2 ? 0.6 : 1.2;
  const auto [x, y, z] = universe.grid().size();
  const std::uint64_t memory = options_.universe.resources.memory;
  if (saver_->type().format.name == "macrocell" &&
      treeBytesPerCell * x * y > 1.25 * (memory > 0 ? memory : availableMemory())) {
    warn({"to open a macrocell of so large a grid may take more than --memory; .rle does not"});
  }
}

void Checkpoint::moveAside(const std::string& file) const {
  namespace fs = std::filesystem;
  if (!fs::exists(file) || isSameFile(file, options_.universe.pattern.value_or(""))) {
    return;
  }
  const fs::path real = fs::canonical(file); // A link stays, and leads to the new file.
  const std::string stem = fs::is_symlink(file) ? real.string() : file;
  int number = 1;
  while (fs::exists(fs::symlink_status(fmt::format("{}.{}", stem, number)))) {
    ++number;
  }
  fs::rename(real, fmt::format("{}.{}", stem, number));
  say(fmt::format("the older {} is now {}.{}; --resume would have carried on from it", file, stem,
                  number));
}

bool Checkpoint::save(Universe& universe) {
  if (!saver_ || savedGeneration_ == universe.generation()) {
    return true;
  }
  std::vector<std::string> labelled = notes_.comments;
  if (!label_.empty()) {
    labelled.push_back(label_);
  }
  universe.setNotes(notes_.name, notes_.author, labelled);
  const bool isSaved = saver_->save(universe);
  universe.setNotes(notes_.name, notes_.author, notes_.comments);
  savedGeneration_ = isSaved ? std::optional(universe.generation()) : std::nullopt;
  return isSaved;
}

} // namespace petri::cli
