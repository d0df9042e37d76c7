#include "session.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace petri::app {
namespace {

constexpr std::int64_t usualSide3d = 48;

Grid gridOf(Point size, int dimensions, Edges edges = Edges::Wrap) {
  return dimensions == 2 ? Grid::flat(size.x, size.y, edges) : Grid::solid(size, edges);
}

/// Wrap or dead, whichever is nearer to the grid's edges.
Edges plainEdges(const Grid& grid) {
  return grid.edges() == Edges::Dead ? Edges::Dead : Edges::Wrap;
}

/// Every picture visits every cell, which sets a limit long before memory does.
void requireDrawable(const Grid& grid) {
  const auto [x, y, z] = grid.size();
  const bool flat = grid.dimensions() == 2;
  if (!grid.isBounded() ||
      static_cast<double>(x * y) * static_cast<double>(z) > (1 << (flat ? 28 : 27))) {
    throw Error(Subject::Size, std::string("the app shows grids of up to ") +
                                   (flat ? "16384x16384" : "512x512x512") +
                                   " cells; the command line runs larger ones");
  }
}

/// The least size from `size` up whose grid holds the cells where they are.
Point grownToHold(Point size, const std::optional<Bounds>& bounds) {
  for (int axis = 0; bounds && axis < 3; ++axis) {
    const Box box = bounds->box();
    size[axis] = std::max({size[axis], -2 * box.first[axis], 2 * box.last()[axis] + 1});
  }
  return size;
}

} // namespace

Point Session::sizeFor(Start& start) const {
  const Universe unsized(start, {.threads = 1, .memory = memory});
  const int dimensions = unsized.grid().dimensions();
  if (unsized.grid().isBounded()) {
    requireDrawable(unsized.grid());
    return {};
  }
  Point size = start.pattern ? screen_.forPattern : screen_.forSoup;
  if (dimensions == 3) {
    const std::int64_t side = start.pattern ? usualSide3d / 3 : usualSide3d;
    size = {side, side, side};
  }
  if (const std::optional<Bounds> bounds = unsized.bounds(); bounds && start.pattern) {
    start.pattern->position.reset();
    for (int axis = 0; axis < dimensions; ++axis) {
      size[axis] = std::max(size[axis], bounds->box().size[axis] * 5 / 4);
    }
  }
  return size;
}

void Session::open(Start start) {
  const Pattern notes = start.pattern.value_or(Pattern());
  if (!start.rule && notes.rule && !notes.rule->isKnown()) {
    throw Error(Subject::Pattern, "Petri cannot run this pattern's rule, " + notes.rule->text());
  }
  bool follows = false;
  if (!start.size || start.size == "infinite") {
    const std::optional<std::string> edges = std::exchange(start.edges, std::nullopt);
    if (const Point size = sizeFor(start); size != Point{}) {
      start.size = gridOf(size, size.z > 1 ? 3 : 2).sizeText();
      start.edges = edges;
      follows = size.z == 1 && !start.pattern;
    }
  }
  if (start.size) {
    requireDrawable(Grid::parseSize(*start.size));
  }
  universe_.restart(start);
  followsScreen_ = follows;
  forgetPast();
  title_ = notes.name + (notes.name.empty() || notes.author.empty() ? "" : " \u00b7 ") + notes.author;
  warnings_ = notes.warnings;
}

void Session::forgetPast() {
  title_.clear();
  warnings_.clear();
  if (isFlat()) {
    picture_.reset(universe_);
  }
  pictureIsBehind_ = false;
}

void Session::reshape(const Rule& rule, const Grid& grid) {
  requireDrawable(grid);
  if (const auto bounds = universe_.bounds(); bounds && !grid.box().contains(bounds->box())) {
    if (!universe_.soup()) {
      throw Error(Subject::Size, "the cells do not fit a " + grid.sizeText() + " grid");
    }
  }
  const bool sameShades = isFlat() && rule.states() == universe_.rule().states();
  universe_.reshape(rule, grid);
  if (sameShades && !pictureIsBehind_) {
    picture_.reframe(universe_);
  } else {
    forgetPast();
  }
}

void Session::setScreen(const Screen& screen) {
  if (followsScreen_) {
    // Cells that the window no longer shows live on beyond it.
    const Point size = grownToHold(screen.forSoup, universe_.bounds());
    if (size != universe_.grid().size()) {
      reshape(universe_.rule(), gridOf(size, 2, universe_.grid().edges()));
    }
  }
  screen_ = screen;
}

void Session::setRule(const std::string& text) {
  const Grid& grid = universe_.grid();
  const std::size_t colon = text.find(':');
  const Rule rule = Rule::parse(text.substr(0, colon), grid.dimensions());
  if (rule.dimensions() != grid.dimensions()) {
    open({.rule = text});
  } else if (colon == std::string::npos) {
    reshape(rule, grid);
  } else {
    reshape(rule, Grid::parseSuffix(text.substr(colon + 1)));
    followsScreen_ = false;
  }
}

void Session::setCounts(const std::vector<int>& birth, const std::vector<int>& survival) {
  const Rule& old = universe_.rule();
  reshape(Rule::fromCounts(birth, survival, old.dimensions(), old.neighbourhood(), old.states()),
          universe_.grid());
}

void Session::setSize(const std::string& text) {
  const Edges edges = plainEdges(universe_.grid());
  const bool follows = text.empty() && isFlat();
  const Grid grid = follows ? gridOf(screen_.forSoup, 2, edges) : Grid::parseSize(text, edges);
  if (grid.dimensions() != universe_.grid().dimensions()) {
    throw Error(Subject::Size,
                isFlat() ? "a 2D size looks like 200x150" : "a 3D size looks like 48x48x48");
  }
  reshape(universe_.rule(), grid);
  followsScreen_ = follows;
  if (const std::optional<Soup> soup = universe_.soup()) {
    randomise(soup->fill, soup->seed);
  }
}

void Session::setEdges(Edges edges) {
  const Grid& grid = universe_.grid();
  reshape(universe_.rule(), gridOf(grid.size(), grid.dimensions(), edges));
}

void Session::randomise(double fill, std::uint64_t seed) {
  const Grid grid =
      followsScreen_ ? gridOf(screen_.forSoup, 2, universe_.grid().edges()) : universe_.grid();
  Start start{.rule = universe_.rule().text() + grid.suffix(),
              .fill = std::to_string(fill),
              .seed = std::to_string(seed)};
  if (!isFlat()) {
    start.size = grid.sizeText();
    start.edges = grid.edges() == Edges::Dead ? "dead" : "wrap";
  }
  universe_.restart(start);
  forgetPast();
}

void Session::clear() {
  universe_.clear();
  forgetPast();
}

void Session::stroke(Point from, Point to, State state) {
  if (!isFlat()) {
    return;
  }
  picture();
  const Box box = universe_.grid().box();
  const Point span = to - from;
  const std::int64_t steps = std::max<std::int64_t>({std::abs(span.x), std::abs(span.y), 1});
  for (std::int64_t step = 0; step <= steps; ++step) {
    const auto along = [&](std::int64_t length) {
      return std::llround(static_cast<double>(length * step) / static_cast<double>(steps));
    };
    if (const Point cell = box.first + from + Point{along(span.x), along(span.y)};
        box.contains(cell)) {
      universe_.set(cell, state);
      picture_.touch(universe_, cell);
    }
  }
}

void Session::advance(std::int64_t generations, bool watched) {
  constexpr std::int64_t cheapCells = 1 << 18;
  constexpr std::int64_t fewGenerations = 4;
  const Point size = universe_.grid().size();
  const bool affordable = generations <= fewGenerations || size.x * size.y <= cheapCells;
  const std::int64_t traced =
      watched && affordable && isFlat() ? std::min<std::int64_t>(generations, Picture::memory) : 0;
  universe_.advance(generations - traced);
  for (std::int64_t i = 0; i < traced; ++i) {
    universe_.step();
    picture_.age(universe_);
  }
  pictureIsBehind_ = traced == 0;
}

const Picture& Session::picture() {
  if (std::exchange(pictureIsBehind_, false)) {
    picture_.age(universe_);
  }
  return picture_;
}

const Particles& Session::particles() {
  particles_.update(universe_);
  return particles_;
}

} // namespace petri::app
