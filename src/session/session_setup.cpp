#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "base/text.h"
#include "rule/notation.h"
#include "session/results.h"
#include "session/session.h"
#include "universe/parts.h"
#include "universe/setup.h"

namespace petri::session {
namespace {

constexpr Point defaultSize3d{48, 48, 48};

Grid gridOf(Point size, int dimensions, Edges edges = Edges::Wrap) {
  return dimensions == 2 ? Grid::flat(size.x, size.y, edges) : Grid::solid(size, edges);
}

/// A picture of a whole grid visits every cell, which sets a limit long before memory does.
void requireDrawable(const Grid& grid) {
  const auto [x, y, z] = grid.size();
  const bool flat = grid.dimensions() == 2;
  if (static_cast<double>(x * y) * static_cast<double>(z) > (1 << (flat ? 28 : 27))) {
    throw Error(Subject::Size, std::string("the app shows grids of up to ") +
                                   (flat ? "16384x16384" : "512x512x512") +
                                   " cells; the command line runs larger ones");
  }
}

/// What a session holds until something is opened. Some engines serve only bounded grids.
Universe emptyUniverse(const Resources& resources) {
  try {
    return {Rule(), Grid(), resources};
  } catch (const Error&) {
    return {Rule(), Grid::flat(64, 64, Edges::Wrap), resources};
  }
}

} // namespace

Session::Session(const Resources& resources)
    : memory_(resources.memory > 0 ? resources.memory : availableMemory()),
      universe_(emptyUniverse(resources)) {
  UniverseParts::setAside(universe_, memory_ / 4);
}

std::optional<Rule> Session::ruleNamed(std::string_view name) const {
  const auto found = std::find_if(ruleFiles_.rbegin(), ruleFiles_.rend(),
                                  [&](const Rule& rule) { return rule.text() == name; });
  return found != ruleFiles_.rend() ? std::optional(*found) : std::nullopt;
}

void Session::addRule(const Rule& rule) {
  ruleFiles_.push_back(rule);
  if (waiting_ && waiting_->pattern->rule->text() == rule.text()) {
    Setup setup = *waiting_;
    setup.rule = rule;
    begin(setup, false, false);
  } else if (!isOpen()) {
    open({.rule = rule.text()});
  } else {
    setRule(rule.text());
  }
}

void Session::open(Start start) {
  start.findRule = [this](std::string_view name) { return ruleNamed(name); };
  const bool bringsGrid = start.pattern || start.rule.value_or("").find(':') != std::string::npos;
  const bool ignoresEdges = bringsGrid && !start.size && std::exchange(start.edges, std::nullopt);
  bool followsScreen = false;
  const Setup setup = Setup::parse(start, [&](int dimensions, Edges edges) {
    followsScreen = dimensions == 2;
    return gridOf(followsScreen ? screen_ : defaultSize3d, dimensions, edges);
  });
  begin(setup, followsScreen, start.size.has_value());
  if (ignoresEdges) {
    setting_.warnings.emplace_back("the edges are ignored, since there is no size to go with them");
  }
}

void Session::begin(const Setup& setup, bool followsScreen, bool isGridChosen) {
  const Pattern notes = setup.pattern.value_or(Pattern());
  if (!setup.rule && notes.rule && !notes.rule->isKnown()) {
    waiting_ = setup;
    throw Error(Subject::Pattern, "Petri lacks this pattern's rule; open " + notes.rule->text() +
                                      ".rule now, and it will run");
  }
  waiting_.reset();
  if (notes.holdsRule && ruleNamed(notes.rule->text()) != notes.rule) {
    ruleFiles_.push_back(*notes.rule);
  }
  requireDrawable(ResolvedSetup(setup).grid);
  if (!setup.grid || !setup.grid->isBounded()) {
    // An engine takes the cells in when they are first read, which may fail. So this is a trial.
    Universe::from(setup, {.threads = 1, .memory = memory_}).get({});
  }
  change([&] {
    universe_.setUp(setup);
    startOver(followsScreen);
    const std::optional<Soup>& soup = universe_.soup();
    setting_.recipe = soup ? Recipe{soup->fill, setup.soupSize} : Recipe::of(universe_.rule());
    setting_.isGridChosen = isGridChosen;
    setting_.origin.title =
        notes.name + (notes.name.empty() || notes.author.empty() ? "" : " \u00b7 ") + notes.author;
    setting_.warnings = universe_.warnings();
  });
  if (setup.pattern && universe_.warnings().empty() && notes.generation == 0 &&
      !notes.cells->bounds()) {
    remarks_.emplace_back("that pattern has no live cells");
  }
}

void Session::startOver(bool followsScreen) {
  const std::optional<Soup>& soup = universe_.soup();
  ++serial_;
  setting_ = {.origin = {.seed = soup ? std::optional(soup->seed) : std::nullopt,
                         .followsScreen = followsScreen},
              .recipe = setting_.recipe,
              .isGridChosen = setting_.isGridChosen,
              .startNumber = serial_,
              .workNumber = serial_};
  viewer_.forget();
  halt();
}

void Session::makeSoup(const Rule& rule, const Grid& grid, bool followsScreen, const Recipe& recipe,
                       std::uint64_t seed) {
  Setup setup = recipe.setupOn(followsScreen ? evened(grid, rule) : grid, rule, seed);
  if (const std::optional<Noise>& noise = universe_.noise()) {
    setup.noise = noise->flip;
    setup.updateRate = noise->updateRate;
  }
  change([&] {
    universe_.setUp(setup);
    startOver(followsScreen);
    setting_.recipe = recipe;
  });
}

Grid Session::nextGrid() const {
  const Grid& grid = universe_.grid();
  return setting_.origin.followsScreen ? evened(gridOf(screen_, 2, grid.edges()), universe_.rule())
                                       : grid;
}

void Session::reshape(const Rule& rule, const Grid& asked, bool followsScreen,
                      const Recipe& recipe) {
  const Grid grid = followsScreen ? evened(asked, rule) : asked;
  const Origin& origin = setting_.origin;
  if (rule == universe_.rule() && grid == universe_.grid() &&
      followsScreen == origin.followsScreen) {
    setting_.recipe = recipe;
    return;
  }
  requireDrawable(grid);
  if (origin.seed && grid.isBounded() && grid.size() != universe_.grid().size()) {
    makeSoup(rule, grid, followsScreen, recipe, *origin.seed);
    remarks_.push_back("the soup was made again, for a grid of " + grid.sizeText());
    return;
  }
  if (const auto cells = nearBounds(universe_); cells && !grid.box().contains(*cells)) {
    throw Error(Subject::Size, "the cells do not fit a " + grid.sizeText() + " grid");
  }
  const int states = universe_.rule().states();
  const BigInt before = rule.states() < states ? universe_.population() : 0;
  change([&] {
    universe_.reshape(rule, grid);
    setting_.origin.followsScreen = followsScreen;
    setting_.recipe = recipe;
  });
  rule.states() == states ? viewer_.noteEdit() : viewer_.forget();
  if (const BigInt lost = before > 0 ? before - universe_.population() : 0; lost > 0) {
    remarks_.push_back(fmt::format("cells in states that {} lacks were dropped: {} in all",
                                   rule.text(), lost.toString()));
  }
}

void Session::changeRule(const Rule& rule, const Recipe& recipe) {
  reshape(rule, universe_.grid(), setting_.origin.followsScreen, recipe);
}

void Session::setRule(const std::string& text) {
  const int dimensions = universe_.grid().dimensions();
  const std::size_t colon = text.find(':');
  const std::string name = text.substr(0, colon);
  const std::optional<Rule> filed = ruleNamed(name);
  const Rule rule = filed ? *filed : Rule::parse(name, dimensions);
  if (rule.dimensions() != dimensions) {
    if (setting_.origin.isEdited()) {
      throw Error(Subject::Rule,
                  fmt::format("{0} is a {1}D rule, and your cells are {2}D; switch to {1}D first",
                              rule.text(), rule.dimensions(), dimensions));
    }
    open({.rule = text});
    return;
  }
  if (const std::optional<std::string> doubt = doubtAboutCounts(name, rule)) {
    throw Error(Subject::Rule, *doubt + "; type one of those, or switch to 2D");
  }
  // A small soup in the middle suited the old rule, and may not suit this one.
  const Recipe recipe =
      setting_.recipe.size && rule != universe_.rule() ? Recipe::of(rule) : setting_.recipe;
  if (colon == std::string::npos) {
    changeRule(rule, recipe);
  } else {
    reshape(rule, Grid::parseSuffix(text.substr(colon + 1)), false, recipe);
  }
}

void Session::choosePreset(const std::string& name, std::uint64_t seed) {
  const Rule rule = Rule::parse(name);
  const int dimensions = universe_.grid().dimensions();
  requireSameDimensions(rule, universe_.grid());
  if (setting_.origin.isEdited()) {
    changeRule(rule, Recipe::of(rule));
    remarks_.emplace_back("your cells stay, and Randomise makes this rule's own soup");
  } else if (universe_.grid().isBounded() || setting_.isGridChosen) {
    makeSoup(rule, nextGrid(), setting_.origin.followsScreen, Recipe::of(rule), seed);
  } else {
    makeSoup(rule, gridOf(isFlat() ? screen_ : defaultSize3d, dimensions), isFlat(),
             Recipe::of(rule), seed);
  }
}

void Session::toggleCount(int count, bool isBirth) {
  const Rule& old = universe_.rule();
  if (!old.isTotalistic()) {
    throw Error(Subject::Rule, old.text() + " has no counts to switch");
  }
  std::vector<int> birth = old.birth();
  std::vector<int> survival = old.survival();
  if (std::vector<int>& counts = isBirth ? birth : survival; std::erase(counts, count) == 0) {
    counts.push_back(count);
  }
  changeRule(Rule::fromCounts(birth, survival, old.dimensions(), old.neighbourhood(), old.states()),
             setting_.recipe);
}

void Session::setSize(const std::string& text) {
  const bool follows = text.empty() && isFlat();
  Grid grid = Grid::unbounded(universe_.grid().dimensions());
  if (!isInfinite(text)) {
    grid = follows ? gridOf(screen_, 2) : Grid::parseSize(text);
    if (grid.dimensions() != universe_.grid().dimensions()) {
      throw Error(Subject::Size,
                  isFlat() ? "a 2D size looks like 200x150" : "a 3D size looks like 48x48x48");
    }
    const Edges edges = universe_.grid().edges();
    const bool suits = edges != Edges::Sphere || (grid.size().x == grid.size().y && !follows);
    grid = gridOf(grid.size(), grid.dimensions(), suits ? edges : Edges::Wrap);
  }
  reshape(universe_.rule(), grid, follows, setting_.recipe);
  setting_.isGridChosen = true;
}

void Session::setEdges(Edges edges) {
  const Grid grid = universe_.grid();
  if (grid == Grid::unbounded(grid.dimensions())) {
    throw Error(Subject::Size, "unbounded space has no edges; give a size first");
  }
  reshape(universe_.rule(), gridOf(grid.size(), grid.dimensions(), edges),
          setting_.origin.followsScreen && edges != Edges::Sphere, setting_.recipe);
}

void Session::setFill(double fill) {
  if (fill < 0 || fill > 1) {
    throw Error(Subject::Fill, "a fill is from 0 to 1");
  }
  Recipe recipe = setting_.recipe.withRoomForChance();
  recipe.fill = fill;
  // With a selection, the fill is meant for that.
  if (const Origin& origin = setting_.origin; origin.seed && !setting_.selection) {
    makeSoup(universe_.rule(), nextGrid(), origin.followsScreen, recipe, *origin.seed);
  }
  setting_.recipe = recipe;
}

void Session::setChance(double Noise::* which, double chance, std::uint64_t seed) {
  Noise noise = universe_.noise().value_or(Noise{.seed = seedOf(universe_).value_or(seed)});
  if (std::exchange(noise.*which, chance) != chance) {
    change([&] { universe_.setNoise(noise); });
  }
}

void Session::randomise(std::uint64_t seed) {
  makeSoup(universe_.rule(), nextGrid(), setting_.origin.followsScreen,
           setting_.recipe.withRoomForChance(), seed);
}

void Session::clear() {
  const Grid grid = nextGrid();
  if (universe_.generation() == 0 && !universe_.bounds() && grid == universe_.grid()) {
    setting_.startNumber = ++serial_; // Only the view may need to start over.
    return;
  }
  change([&] {
    universe_.clear();
    if (grid != universe_.grid()) {
      universe_.reshape(universe_.rule(), grid);
    }
    startOver(setting_.origin.followsScreen);
  });
}

} // namespace petri::session
