#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/boxes.h"
#include "session/session.h"

namespace petri::session {
namespace {

Orientation orientationOf(Turn turn) {
  const bool swaps = turn == Turn::Left || turn == Turn::Right;
  return {{swaps ? 1 : 0, swaps ? 0 : 1, 2},
          {turn == Turn::Right || turn == Turn::FlipX, turn == Turn::Left || turn == Turn::FlipY}};
}

} // namespace

void Session::edit(const std::function<void()>& action) {
  change([&] {
    try {
      action();
    } catch (const Error&) {
      if (snapshot_) {
        universe_.setUp({*snapshot_});
      }
      throw;
    }
  });
  viewer_.noteEdit();
}

void Session::stroke(Point from, Point to, State state, bool continues) {
  const Point span = to - from;
  const std::int64_t steps = std::max<std::int64_t>({std::abs(span.x), std::abs(span.y), 1});
  if (steps > 1 << 16) {
    throw Error(Subject::Other, "zoom in to draw");
  }
  const auto draw = [&] {
    for (std::int64_t step = 0; step <= steps; ++step) {
      const auto along = [&](std::int64_t length) {
        return std::llround(static_cast<double>(length * step) / static_cast<double>(steps));
      };
      const Point cell = from + Point{along(span.x), along(span.y)};
      if (universe_.grid().box().contains(cell)) {
        universe_.set(cell, std::min<int>(state, universe_.rule().states() - 1));
        viewer_.noteCell(cell);
      }
    }
  };
  if (continues) {
    draw();
    noteChange();
    viewer_.noteEdit();
  } else {
    edit(draw);
  }
}

void Session::select(Point from, Point to) {
  setting_.selection = hull({from, {1, 1, 1}}, {{to.x, to.y, from.z}, {1, 1, 1}});
}

void Session::confineSelectionTo(std::optional<std::int64_t> layer) {
  if (setting_.selection && setting_.selection->first.z != layer) {
    deselect();
  }
}

std::optional<Box> Session::selectionOnGrid() const {
  const std::optional<Box>& box = setting_.selection;
  const Box all = universe_.grid().box();
  return box && overlap(*box, all) ? std::optional(common(*box, all)) : std::nullopt;
}

Pattern Session::selectedCells() const {
  if (const std::optional<Box> part = selectionOnGrid()) {
    return universe_.copy(*part);
  }
  throw Error(Subject::Other,
              setting_.selection ? "the selection lies off the grid" : "nothing is selected");
}

void Session::eraseSelection() {
  if (const std::optional<Box> part = selectionOnGrid()) {
    edit([&] { universe_.erase(*part); });
  }
}

void Session::fillSelection(const Soup& soup) {
  if (const std::optional<Box> part = selectionOnGrid()) {
    if (volumeOf(*part) > 1 << 28) {
      throw Error(Subject::Other, "a random fill covers at most 2^28 cells");
    }
    edit([&] { universe_.fill(soup, part); });
  }
}

void Session::moveSelection(Point from, Point to) {
  if (const std::optional<Box> box = setting_.selection; box && from != to) {
    relocateSelection({}, box->first + Point{to.x - from.x, to.y - from.y});
  }
}

void Session::turnSelection(Turn turn) {
  if (const std::optional<Box> box = setting_.selection) {
    const Orientation orientation = orientationOf(turn);
    const Point spare = box->size - orientation(*box).size;
    relocateSelection(orientation, box->first + Point{spare.x / 2, spare.y / 2});
  }
}

void Session::relocateSelection(const Orientation& turn, Point to) {
  if (const std::optional<Box> part = selectionOnGrid(); part && setting_.selection) {
    const Box turned = turn(*setting_.selection);
    const Pattern cells = oriented(universe_.copy(*part), turn);
    edit([&] {
      universe_.erase(*part);
      universe_.paste(cells, to - turned.first);
      setting_.selection = {to, turned.size};
    });
  }
}

std::string Session::copySelection() const {
  const Pattern pattern = selectedCells();
  const bool isVast = isFlat() && pattern.cells->population() > 1 << 22;

  std::ostringstream text;
  writePattern(text, pattern, isVast ? "macrocell" : FileType::usual(pattern.dimensions));
  // Where the cells came from would only be noise in a forum's post.
  const std::string all = text.str();
  return all.starts_with("#CXRLE") ? all.substr(all.find('\n') + 1) : all;
}

void Session::hold(const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.cells->bounds();
  if (!bounds) {
    throw Error(Subject::Pattern, "there are no cells to place");
  }
  if (pattern.dimensions > universe_.grid().dimensions()) {
    throw Error(Subject::Pattern, "a 3D pattern cannot go into a 2D universe");
  }
  heldBox_ = bounds->movedBy(pattern.position.value_or(Point{})).box();
  held_ = pattern;
}

void Session::holdSelection() {
  held_ = selectedCells();
  heldBox_ = setting_.selection.value_or(Box());
}

void Session::turnHeld(Turn turn) {
  if (held_) {
    held_ = oriented(*held_, orientationOf(turn));
    heldBox_ = orientationOf(turn)(heldBox_);
  }
}

void Session::stamp(Point at) {
  if (held_) {
    edit([&] { universe_.paste(*held_, at - heldBox_.first); });
  }
}

std::pair<Picture, Box> Session::held() const {
  Picture picture;
  if (held_) {
    // Only the shape matters, so any rule with room for its states will do.
    const Setup setup{held_, Rule::parse(held_->dimensions == 2 ? "//256" : "4/4/256/M"),
                      Grid::unbounded(held_->dimensions)};
    const Universe alone = Universe::from(setup, {.threads = 1, .memory = memory_});
    picture.reset(alone, heldBox_, Picture::zoomToFit(heldBox_, 160));
  }
  return {picture, heldBox_};
}

std::optional<Insight> Session::explain(Point cell) const {
  if (!universe_.grid().box().contains(cell) || universe_.rule().family() != Rule::Family::Near) {
    return std::nullopt;
  }
  Insight insight{cell, universe_.get(cell), fateOf(cell)};
  for (const Point offset : universe_.rule().neighbours()) {
    insight.around.push_back({offset, universe_.get(cell + offset) == 1});
  }
  return insight;
}

State Session::fateOf(Point cell) const {
  // The engine itself steps a copy of the neighbourhood, so the answer cannot differ from its own.
  const Grid& grid = universe_.grid();
  const Grid small = isFlat() ? Grid::flat(3, 3, Edges::Dead) : Grid::solid({3, 3, 3}, Edges::Dead);
  Universe around(universe_.rule(), grid.isBounded() ? small : Grid::unbounded(grid.dimensions()),
                  {.threads = 1});
  if (!grid.isBounded()) {
    around.advance(universe_.generation().remainder(2)); // Under B0, odd generations differ.
  }
  around.set({}, universe_.get(cell));
  for (const Point offset : universe_.rule().neighbours()) {
    around.set(offset, universe_.get(cell + offset));
  }
  around.step();
  return around.get({});
}

} // namespace petri::session
