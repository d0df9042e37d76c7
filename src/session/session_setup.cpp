#include <algorithm>
#include <utility>

#include "session/session.h"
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

Setup soupOn(const Grid& grid, const Rule& rule, const Soup& soup) {
  return {.rule = rule, .grid = grid, .fill = soup.fill, .seed = soup.seed};
}

/// The least size from `size` up whose grid holds the cells where they are.
Point grownToHold(Point size, const std::optional<Bounds>& bounds) {
  for (int axis = 0; bounds && axis < 3; ++axis) {
    const Box box = bounds->box();
    size[axis] = std::max({size[axis], -2 * box.first[axis], 2 * box.last()[axis] + 1});
  }
  return size;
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
      universe_(emptyUniverse(resources)) {}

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
    begin(setup, false);
  } else if (starts_ == 0) {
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
  begin(setup, followsScreen);
  if (ignoresEdges) {
    setting_.warnings.emplace_back("the edges are ignored, since there is no size to go with them");
  }
}

void Session::begin(const Setup& setup, bool followsScreen) {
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
    restart(setup);
    setting_.followsScreen = followsScreen;
    setting_.startNumber = ++starts_;
    setting_.title =
        notes.name + (notes.name.empty() || notes.author.empty() ? "" : " \u00b7 ") + notes.author;
    setting_.warnings = notes.warnings;
  });
}

void Session::restart(const Setup& setup) {
  universe_.setUp(setup);
  setting_ = {.soup = universe_.soup(),
              .followsScreen = setting_.followsScreen,
              .startNumber = setting_.startNumber};
  viewer_.forget();
  halt();
}

void Session::reshape(const Rule& rule, const Grid& grid) {
  requireDrawable(grid);
  if (const auto cells = nearBounds(universe_);
      cells && !grid.box().contains(*cells) && !setting_.soup) {
    throw Error(Subject::Size, "the cells do not fit a " + grid.sizeText() + " grid");
  }
  const bool sameShades = rule.states() == universe_.rule().states();
  universe_.reshape(rule, grid);
  sameShades ? viewer_.noteEdit() : viewer_.forget();
}

void Session::setScreen(Point size) {
  screen_ = size;
  if (setting_.followsScreen) {
    // Cells that the window no longer shows live on beyond it.
    size = grownToHold(size, universe_.bounds());
    if (size != universe_.grid().size()) {
      reshape(universe_.rule(), gridOf(size, 2, universe_.grid().edges()));
      noteChange();
    }
  }
}

void Session::setRule(const std::string& text) {
  const Grid grid = universe_.grid();
  const std::size_t colon = text.find(':');
  const std::optional<Rule> filed = ruleNamed(text.substr(0, colon));
  const Rule rule = filed ? *filed : Rule::parse(text.substr(0, colon), grid.dimensions());
  if (rule.dimensions() != grid.dimensions()) {
    open({.rule = text});
    return;
  }
  change([&] {
    reshape(rule, colon == std::string::npos ? grid : Grid::parseSuffix(text.substr(colon + 1)));
    setting_.followsScreen = setting_.followsScreen && colon == std::string::npos;
  });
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
  const Rule rule =
      Rule::fromCounts(birth, survival, old.dimensions(), old.neighbourhood(), old.states());
  change([&] { reshape(rule, universe_.grid()); });
}

void Session::setSize(const std::string& text) {
  const bool follows = text.empty() && isFlat();
  Grid grid = Grid::unbounded(universe_.grid().dimensions());
  if (text != "infinite") {
    grid = follows ? gridOf(screen_, 2) : Grid::parseSize(text);
    if (grid.dimensions() != universe_.grid().dimensions()) {
      throw Error(Subject::Size,
                  isFlat() ? "a 2D size looks like 200x150" : "a 3D size looks like 48x48x48");
    }
    const Edges edges = universe_.grid().edges();
    const bool suits = edges != Edges::Sphere || (grid.size().x == grid.size().y && !follows);
    grid = gridOf(grid.size(), grid.dimensions(), suits ? edges : Edges::Wrap);
  }
  requireDrawable(grid);
  change([&] {
    if (setting_.soup && grid.isBounded()) {
      restart(soupOn(grid, universe_.rule(), *setting_.soup));
    } else {
      reshape(universe_.rule(), grid);
    }
    setting_.followsScreen = follows;
  });
}

void Session::setEdges(Edges edges) {
  const Grid grid = universe_.grid();
  if (grid == Grid::unbounded(grid.dimensions())) {
    throw Error(Subject::Size, "unbounded space has no edges; give a size first");
  }
  change([&] {
    reshape(universe_.rule(), gridOf(grid.size(), grid.dimensions(), edges));
    setting_.followsScreen = setting_.followsScreen && edges != Edges::Sphere;
  });
}

void Session::randomise(const Soup& soup) {
  const Grid grid =
      setting_.followsScreen ? gridOf(screen_, 2, universe_.grid().edges()) : universe_.grid();
  change([&] {
    restart(soupOn(grid, universe_.rule(), soup));
    setting_.startNumber = ++starts_;
  });
}

void Session::clear() {
  change([&] {
    universe_.clear();
    setting_ = {.followsScreen = setting_.followsScreen, .startNumber = setting_.startNumber};
    viewer_.forget();
    halt();
  });
}

} // namespace petri::session
