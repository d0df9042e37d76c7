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

/// Every picture of a bounded grid visits every cell, which sets a limit long before memory does.
void requireDrawable(const Grid& grid) {
  const auto [x, y, z] = grid.size();
  const bool flat = grid.dimensions() == 2;
  if (static_cast<double>(x * y) * static_cast<double>(z) > (1 << (flat ? 28 : 27))) {
    throw Error(Subject::Size, std::string("the app shows grids of up to ") +
                                   (flat ? "16384x16384" : "512x512x512") +
                                   " cells; the command line runs larger ones");
  }
}

/// The part of the cells' bounds that has coordinates which can be shown.
std::optional<Box> nearBounds(const Universe& universe) {
  std::optional<Bounds> bounds = universe.bounds();
  const BigInt reach = maxCoordinate / 4;
  for (int axis = 0; bounds && axis < 3; ++axis) {
    bounds->min[axis] = std::clamp(bounds->min[axis], 0 - reach, reach);
    bounds->max[axis] = std::clamp(bounds->max[axis], 0 - reach, reach);
  }
  return bounds ? std::optional(bounds->box()) : std::nullopt;
}

Box around(const Box& cells, Point size) {
  return {cells.first - Box::centred(cells.size).first + Box::centred(size).first, size};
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

Box Session::viewFor(const Universe& universe) const {
  const Grid& grid = universe.grid();
  const Box cells = nearBounds(universe).value_or(Box{{}, {1, 1, 1}});
  constexpr std::int64_t least3d = usualSide3d / 3;
  constexpr std::int64_t most3d = 256;
  Point size = grid.dimensions() == 2 ? screen_.forPattern : Point{least3d, least3d, least3d};
  while (size.x < cells.size.x * 9 / 8 || size.y < cells.size.y * 9 / 8 || size.z < cells.size.z) {
    size =
        size + Point{size.x / 4 + 1, size.y / 4 + 1, grid.dimensions() == 3 ? size.z / 4 + 1 : 0};
    if (size.z > most3d || std::max(size.x, size.y) > maxCoordinate / 2) {
      break;
    }
  }
  Box view = around(cells, size);
  for (int axis = 0; axis < 3; ++axis) {
    if (grid.size()[axis] > 0) {
      view.first[axis] = grid.box().first[axis];
      view.size[axis] = grid.size()[axis];
    }
  }
  return view;
}

void Session::open(Start start) {
  const Pattern notes = start.pattern.value_or(Pattern());
  if (!start.rule && notes.rule && !notes.rule->isKnown()) {
    throw Error(Subject::Pattern, "Petri cannot run this pattern's rule, " + notes.rule->text());
  }
  bool follows = false;
  if (start.size && start.size != "infinite") {
    requireDrawable(Grid::parseSize(*start.size));
  } else {
    const std::optional<std::string> edges = std::exchange(start.edges, std::nullopt);
    const Universe trial(start, {.threads = 1, .memory = memory});
    const Grid& grid = trial.grid();
    requireDrawable(grid);
    trial.get({}); // Makes the engine take the cells in, which may fail.
    if (!start.size && !start.pattern && grid == Grid::unbounded(grid.dimensions())) {
      follows = grid.dimensions() == 2;
      start.size = gridOf(follows ? screen_.forSoup : Point{usualSide3d, usualSide3d, usualSide3d},
                          grid.dimensions())
                       .sizeText();
      start.edges = edges;
    }
  }
  universe_.restart(start);
  followsScreen_ = follows;
  view_ = viewFor(universe_);
  forgetPast();
  title_ =
      notes.name + (notes.name.empty() || notes.author.empty() ? "" : " \u00b7 ") + notes.author;
  warnings_ = notes.warnings;
}

void Session::forgetPast() {
  title_.clear();
  warnings_.clear();
  if (isFlat()) {
    picture_.reset(universe_, view_);
  }
  pictureIsBehind_ = false;
}

void Session::reshape(const Rule& rule, const Grid& grid) {
  requireDrawable(grid);
  const bool sameGrid = grid == universe_.grid();
  if (const auto cells = nearBounds(universe_);
      cells && !grid.box().contains(*cells) && !universe_.soup()) {
    throw Error(Subject::Size, "the cells do not fit a " + grid.sizeText() + " grid");
  }
  const bool sameShades = isFlat() && rule.states() == universe_.rule().states();
  universe_.reshape(rule, grid);
  view_ = sameGrid ? view_ : viewFor(universe_);
  if (sameShades && !pictureIsBehind_) {
    picture_.reframe(universe_, view_);
  } else {
    forgetPast();
  }
}

/// Keeps a small pattern, such as a glider, from flying out of sight.
void Session::follow() {
  if (universe_.grid() != Grid::unbounded(universe_.grid().dimensions()) ||
      universe_.population() > 1000) {
    return;
  }
  const std::optional<Box> cells = nearBounds(universe_);
  if (cells && !view_.contains(*cells) && 2 * cells->size.x <= view_.size.x &&
      2 * cells->size.y <= view_.size.y && cells->size.z <= view_.size.z) {
    view_ = around(*cells, view_.size);
    if (isFlat()) {
      picture_.reframe(universe_, view_);
    }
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
  Grid grid = Grid::unbounded(universe_.grid().dimensions());
  if (text != "infinite") {
    grid = follows ? gridOf(screen_.forSoup, 2, edges) : Grid::parseSize(text, edges);
  }
  if (grid.dimensions() != universe_.grid().dimensions()) {
    throw Error(Subject::Size,
                isFlat() ? "a 2D size looks like 200x150" : "a 3D size looks like 48x48x48");
  }
  reshape(universe_.rule(), grid);
  followsScreen_ = follows;
  if (const std::optional<Soup> soup = universe_.soup(); soup && grid.isBounded()) {
    randomise(soup->fill, soup->seed);
  }
}

void Session::setEdges(Edges edges) {
  const Grid& grid = universe_.grid();
  if (grid == Grid::unbounded(grid.dimensions())) {
    throw Error(Subject::Size, "unbounded space has no edges; give a size first");
  }
  reshape(universe_.rule(), gridOf(grid.size(), grid.dimensions(), edges));
}

void Session::randomise(double fill, std::uint64_t seed) {
  if (universe_.grid() == Grid::unbounded(universe_.grid().dimensions())) {
    open({.rule = universe_.rule().text(),
          .fill = std::to_string(fill),
          .seed = std::to_string(seed)});
    return;
  }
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
  view_ = viewFor(universe_);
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
  const std::int64_t scale = std::int64_t{1} << picture_.zoom();
  const Point span = to - from;
  const std::int64_t steps = std::max<std::int64_t>({std::abs(span.x), std::abs(span.y), 1});
  for (std::int64_t step = 0; step <= steps; ++step) {
    const auto along = [&](std::int64_t length) {
      return std::llround(static_cast<double>(length * step) / static_cast<double>(steps));
    };
    const Point pixel = from + Point{along(span.x), along(span.y)};
    if (Box{{}, {picture_.width(), picture_.height(), 1}}.contains(pixel)) {
      const Point cell{std::min(view_.first.x + pixel.x * scale, view_.last().x),
                       std::min(view_.first.y + pixel.y * scale, view_.last().y)};
      universe_.set(cell, state);
      picture_.touch(universe_, cell);
    }
  }
}

void Session::advance(std::int64_t generations, bool watched) {
  constexpr std::int64_t cheapCells = 1 << 18;
  constexpr std::int64_t fewGenerations = 4;
  const bool isCheap = picture_.zoom() == 0 && picture_.width() * picture_.height() <= cheapCells &&
                       universe_.engineName() != "hashlife";
  const bool affordable = generations <= fewGenerations || isCheap;
  const std::int64_t traced =
      watched && affordable && isFlat() ? std::min<std::int64_t>(generations, Picture::memory) : 0;
  universe_.advance(generations - traced);
  for (std::int64_t i = 0; i < traced; ++i) {
    universe_.step();
    picture_.age(universe_);
  }
  pictureIsBehind_ = traced == 0;
  follow();
}

const Picture& Session::picture() {
  if (std::exchange(pictureIsBehind_, false)) {
    picture_.age(universe_);
  }
  return picture_;
}

const Particles& Session::particles() {
  particles_.update(universe_, view_);
  return particles_;
}

} // namespace petri::app
