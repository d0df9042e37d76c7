#include "universe/setup.h"

#include <cmath>
#include <fmt/format.h>
#include <random>

#include "base/boxes.h"
#include "pattern/transforms.h"
#include "rule/notation.h"
#include "universe/noise.h"

namespace petri {
namespace {

Edges readEdges(const std::string& text) {
  if (lower(text) != "wrap" && lower(text) != "dead") {
    throw Error(Subject::Size, "edges are \"wrap\" or \"dead\", not " + quote(text));
  }
  return lower(text) == "wrap" ? Edges::Wrap : Edges::Dead;
}

std::uint64_t readSeed(const std::string& text) {
  const auto seed = parseInteger<std::uint64_t>(trim(text));
  if (!seed) {
    throw Error(Subject::Seed, "a seed is a whole number from 0 to 2^64 - 1, not " + quote(text));
  }
  return *seed;
}

/// What the start says about its dimensions apart from its rule, which may need to know.
int likelyDimensions(const Start& start) {
  if (start.size && !isInfinite(*start.size)) {
    return Grid::parseSize(*start.size).dimensions();
  }
  if (start.pattern) {
    return start.pattern->dimensions;
  }
  return start.soupSize ? Grid::parseSize(*start.soupSize).dimensions() : 2;
}

/// The rule file that a pattern names and does not hold.
std::optional<Rule> ruleFileFor(const Pattern& pattern, const RuleFinder& find) {
  const bool isOnlyNamed =
      pattern.rule &&
      (!pattern.rule->isKnown() || machineNotation.recognises(lower(pattern.rule->text()), 2));
  return isOnlyNamed ? find(pattern.rule->text()) : std::nullopt;
}

/// Where a pattern with no position goes. On its own grid, that is where Golly puts it.
Point defaultOffset(const Pattern& pattern, const Box& cells, const Grid& grid, bool ownGrid) {
  if (grid == Grid::unbounded(grid.dimensions())) {
    return {};
  }
  Point size = pattern.declaredSize;
  if (!ownGrid) {
    for (int axis = 0; axis < 3; ++axis) {
      size[axis] = std::max(size[axis], cells.first[axis] + cells.size[axis]);
    }
    // A header's box may be too large for the grid while the cells are not.
    return grid.box().contains(Box::centred(size)) ? Box::centred(size).first
                                                   : Box::centred(cells.size).first - cells.first;
  }
  size.z = 1;
  if (pattern.dimensions == 2 && size.x > 0 && size.y > 0 &&
      grid.box().contains(Box::centred(size))) {
    return Box::centred(size).first;
  }
  return Box::centred(grid.size()).first;
}

/// Golly clips a pattern to its file's own grid, and some files rely on that.
bool mayClip(const Grid& grid, bool ownGrid) {
  return ownGrid && grid != Grid::unbounded(grid.dimensions());
}

/// The nearest offset at which the pattern's cells have the parity that they are meant to have. One
/// with no position starts at an even place, as in LifeViewer.
Point withParity(Point offset, const Pattern& pattern, const Box& cells, const Grid& grid,
                 Lattice lattice) {
  const Grid own = pattern.grid.value_or(Grid::unbounded(pattern.dimensions));
  const Point meant = pattern.position ? *pattern.position - own.box().first : Point{};
  const Point shift = offset - grid.box().first - meant;
  const Point slip = shift - roundedDown(shift, lattice);
  const bool fitsBefore = grid.box().contains(Box{cells.first + offset - slip, cells.size});
  return fitsBefore ? offset - slip : offset + slip;
}

Point place(const Pattern& pattern, const Grid& grid, bool ownGrid, Lattice lattice) {
  const std::optional<Bounds> bounds = pattern.cells->bounds();
  if (!bounds ||
      (grid == Grid::unbounded(grid.dimensions()) && pattern.cells->asTree() != nullptr)) {
    return pattern.position.value_or(Point{});
  }
  const Box cells = bounds->box();
  const Point offset =
      withParity(pattern.position.value_or(defaultOffset(pattern, cells, grid, ownGrid)), pattern,
                 cells, grid, lattice);
  const Point first = cells.first + offset;
  if (!grid.box().contains(Box{first, cells.size}) && !mayClip(grid, ownGrid)) {
    throw Error(
        Subject::Size,
        fmt::format("the pattern is {} cells, starting at {},{}{}, and does not fit the {} grid",
                    textOf(cells.size, grid.dimensions(), "x"), first.x, first.y,
                    grid.dimensions() == 3 ? fmt::format(",{}", first.z) : "", grid.sizeText()));
  }
  return offset;
}

Box soupBoxFor(const std::optional<Point>& asked, const Grid& grid) {
  const int dimensions = grid.dimensions();
  Point size = grid.size();
  for (int axis = 0; axis < dimensions; ++axis) {
    if (size[axis] == 0) {
      size[axis] = dimensions == 2 ? 256 : 32;
    }
  }
  if (asked) {
    size = *asked;
    if (std::min({size.x, size.y, size.z}) < 1 || !grid.box().contains(Box::centred(size))) {
      throw Error(Subject::Size,
                  fmt::format("a {} soup does not fit the {} grid in {}D",
                              textOf(size, dimensions, "x"), grid.sizeText(), dimensions));
    }
  }
  return grid == Grid::unbounded(dimensions) ? Box{{}, size} : Box::centred(size);
}

/// The seed is the setup's, the soup's or the pattern's, and failing those a random one.
std::optional<Noise> noiseFor(const Setup& setup, const std::optional<Soup>& soup) {
  const std::optional<Noise> own = setup.pattern ? noiseOf(*setup.pattern) : std::nullopt;
  if (!setup.noise && !setup.updateRate && !setup.seed) {
    return own;
  }
  Noise noise = own.value_or(Noise());
  noise.flip = setup.noise.value_or(noise.flip);
  noise.updateRate = setup.updateRate.value_or(noise.updateRate);
  if (soup || setup.seed) {
    noise.seed = soup ? soup->seed : *setup.seed;
  } else if (!own) {
    noise.seed = std::random_device()();
  }
  return checkedNoise(noise);
}

} // namespace

double readChance(std::string_view text, const char* what, Subject subject) {
  std::string_view number = trim(text);
  const bool percent = number.ends_with('%');
  number = trim(number.substr(0, number.size() - (percent ? 1 : 0)));
  const double chance = parseReal(number).value_or(-1) / (percent ? 100 : 1);
  if (chance < 0 || chance > 1) {
    throw Error(subject,
                fmt::format("{} is from 0 to 1, or from 0% to 100%, not {}", what, quote(text)));
  }
  return chance;
}

bool isInfinite(std::string_view size) {
  const std::string word = lower(trim(size));
  return word == "infinite" || word == "unbounded";
}

void requireState(const Rule& rule, State state) {
  if (state >= rule.states()) {
    throw Error(Subject::Rule, fmt::format("a cell is in state {}, but {} has only {} states",
                                           state, rule.text(), rule.states()));
  }
}

void requireSameDimensions(const Rule& rule, const Grid& grid) {
  if (rule.dimensions() != grid.dimensions()) {
    throw Error(Subject::Rule, fmt::format("{} is a {}D rule, but the grid is {}D", rule.text(),
                                           rule.dimensions(), grid.dimensions()));
  }
}

Setup Setup::parse(const Start& start, const DefaultGrid& defaultGrid) {
  const RuleFinder find = [&](std::string_view name) {
    std::optional<Rule> own = start.pattern ? start.pattern->rule : std::nullopt;
    if (own && !own->file().empty() && own->text() == name) {
      return own;
    }
    return start.findRule ? start.findRule(name) : std::nullopt;
  };
  Setup setup{start.pattern};
  if (start.rule) {
    const RuleAndGrid asked = parseRuleAndGrid(*start.rule, likelyDimensions(start), find);
    setup.rule = asked.rule;
    setup.grid = asked.grid;
    warnOfCounts(*start.rule, asked.rule, setup.warnings);
  } else if (start.pattern) {
    setup.rule = ruleFileFor(*start.pattern, find);
  } else {
    setup.rule = defaultRule(likelyDimensions(start));
  }
  const int dimensions = setup.rule ? setup.rule->dimensions() : likelyDimensions(start);

  const Edges edges = readEdges(start.edges.value_or("wrap"));
  const bool takesDefaultGrid = defaultGrid && !start.pattern && !start.size && !setup.grid;
  if (start.size) {
    setup.grid =
        isInfinite(*start.size) ? Grid::unbounded(dimensions) : Grid::parseSize(*start.size, edges);
  } else if (takesDefaultGrid) {
    setup.grid = evened(defaultGrid(dimensions, edges), *setup.rule);
  }
  if (start.edges && !start.size && !(takesDefaultGrid && setup.grid->isBounded())) {
    throw Error(Subject::Size, "edges can be chosen only together with a size");
  }
  if (start.size && isInfinite(*start.size) && edges == Edges::Dead) {
    setup.warnings.emplace_back("the edges are ignored, since unbounded space has none");
  }

  if (start.fill) {
    setup.fill = readChance(*start.fill, "a fill", Subject::Fill);
  }
  if (start.noise) {
    setup.noise = readChance(*start.noise, "noise");
  }
  if (start.updateRate) {
    setup.updateRate = readChance(*start.updateRate, "an update rate");
  }
  setup.seed = start.seed ? std::optional(readSeed(*start.seed)) : std::nullopt;
  if (start.soupSize) {
    const Grid soup = Grid::parseSize(*start.soupSize);
    if (soup.dimensions() != dimensions) {
      throw Error(Subject::Size,
                  fmt::format("a {} soup does not fit a grid in {}D", soup.sizeText(), dimensions));
    }
    setup.soupSize = soup.size();
  }
  return setup;
}

std::shared_ptr<const Cells> ResolvedSetup::cellsOnGrid(const Pattern& pattern,
                                                        std::vector<std::string>& warnings) const {
  const Box room{grid.box().first - offset, grid.box().size};
  const std::optional<Bounds> bounds = mayClip(grid, true) ? pattern.cells->bounds() : std::nullopt;
  if (!bounds || room.contains(bounds->box())) {
    return pattern.cells;
  }
  std::shared_ptr<const Cells> kept = listWithin(*pattern.cells, room);
  const BigInt all = pattern.cells->population();
  warnings.push_back(
      fmt::format("{} of the pattern's {} cells lie outside its own {} grid, and are "
                  "left out; a larger size keeps them",
                  (all - kept->population()).toString(), all.toString(), grid.sizeText()));
  return kept;
}

ResolvedSetup::ResolvedSetup(const Setup& setup) {
  const Pattern none;
  const Pattern& pattern = setup.pattern ? *setup.pattern : none;
  const int dimensions = setup.grid ? setup.grid->dimensions() : pattern.dimensions;
  rule = setup.rule.value_or(pattern.rule.value_or(defaultRule(dimensions)));
  grid = setup.grid.value_or(pattern.grid.value_or(Grid::unbounded(rule.dimensions())));
  if (setup.pattern && pattern.dimensions != rule.dimensions()) {
    throw Error(setup.rule ? Subject::Rule : Subject::Size,
                fmt::format("the pattern is {}D, but the {} is {}D", pattern.dimensions,
                            setup.rule ? "rule" : "grid", rule.dimensions()));
  }
  requireSameDimensions(rule, grid);
  if (!setup.pattern) {
    soup = Soup{setup.fill.value_or(rule.dimensions() == 2 ? 0.5 : 0.2),
                setup.seed ? *setup.seed : std::random_device()()};
    if (std::isnan(soup->fill) || soup->fill < 0 || soup->fill > 1) {
      throw Error(Subject::Fill, "a fill is from 0 to 1");
    }
    soupBox = soupBoxFor(setup.soupSize, grid);
  } else if (setup.fill || setup.soupSize ||
             (setup.seed && !setup.noise && !setup.updateRate && !noiseOf(pattern))) {
    throw Error(Subject::Fill, "a fill, seed or soup size describes a random soup, so it cannot "
                               "go with a pattern");
  } else {
    offset = place(pattern, grid, !setup.grid, latticeOf(rule));
  }
  noise = noiseFor(setup, soup);
}

} // namespace petri
