#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "base/boxes.h"
#include "base/streams.h"
#include "session/session.h"

namespace petri::session {
namespace {

Orientation orientationOf(Turn turn) {
  const bool swaps = turn == Turn::Left || turn == Turn::Right;
  return {{swaps ? 1 : 0, swaps ? 0 : 1, 2},
          {turn == Turn::Right || turn == Turn::FlipX, turn == Turn::Left || turn == Turn::FlipY}};
}

/// In the layer of the first cell.
std::vector<Point> lineBetween(Point from, Point to) {
  const Point span = to - from;
  const std::int64_t steps = std::max(std::abs(span.x), std::abs(span.y));
  if (steps > 1 << 16) {
    throw Error(Subject::Other, "zoom in to draw");
  }
  std::vector<Point> cells{from};
  for (std::int64_t step = 1; step <= steps; ++step) {
    const auto along = [&](std::int64_t length) {
      return std::llround(static_cast<double>(length * step) / static_cast<double>(steps));
    };
    cells.push_back(from + Point{along(span.x), along(span.y)});
  }
  return cells;
}

/// A pattern's comments, but for the library's description of it.
std::vector<std::string> ownComments(const Pattern& pattern) {
  std::vector<std::string> comments = pattern.comments;
  for (const BuiltIn& entry : builtInPatterns()) {
    std::erase(comments, entry.description);
  }
  return comments;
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
    // The cells are no longer what the pattern's name and author were given for.
    if (!setting_.origin.isEdited()) {
      universe_.setNotes("", "", snapshot_ ? ownComments(*snapshot_) : std::vector<std::string>());
    }
  });
  noteEdit();
}

void Session::noteEdit() {
  setting_.origin.title.clear();
  setting_.origin.seed.reset();
  setting_.origin.lastEdit = setting_.origin.edition;
  viewer_.noteEdit();
}

void Session::stroke(Point from, Point to, State state, bool continues) {
  isInStroke_ = isInStroke_ && continues;
  state = std::min<int>(state, universe_.rule().states() - 1);
  std::vector<Point> cells = lineBetween(from, to);
  std::erase_if(cells, [&](Point cell) {
    return !universe_.grid().box().contains(cell) || universe_.get(cell) == state;
  });
  if (cells.empty()) {
    return;
  }
  const auto draw = [&] {
    for (const Point cell : cells) {
      universe_.set(cell, state);
      viewer_.noteCell(cell);
    }
  };
  if (isInStroke_) {
    noteChange();
    noteEdit();
    draw();
  } else {
    edit(draw);
    isInStroke_ = true;
  }
}

void Session::cancelStroke() {
  if (isInStroke_ && history_.canUndo()) {
    restore(history_.retract());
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
  if (const auto part = selectionOnGrid(); part && selectedCells().cells->bounds()) {
    edit([&] { universe_.erase(*part); });
    if (!universe_.bounds()) {
      setting_.workNumber = ++serial_; // As after Clear, what was there stays in the gallery.
    }
  }
}

void Session::fillSelection(std::uint64_t seed) {
  if (const std::optional<Box> part = selectionOnGrid()) {
    if (volumeOf(*part) > 1 << 28) {
      throw Error(Subject::Other, "a random fill covers at most 2^28 cells");
    }
    edit([&] { universe_.fill({setting_.recipe.fill, seed}, part); });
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

  std::ostringstream text = strictStream();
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
  remarks_.insert(remarks_.end(), pattern.warnings.begin(), pattern.warnings.end());
  if (pattern.rule && pattern.rule != universe_.rule()) {
    remarks_.push_back(fmt::format("this pattern is for {}, and may behave otherwise in {}",
                                   pattern.rule->text(), universe_.rule().text()));
  }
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

void Session::stamp(Point at, bool selects) {
  if (held_) {
    edit([&] { universe_.paste(*held_, at - heldBox_.first); });
    selects ? select(at, Box{at, heldBox_.size}.last()) : deselect();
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

} // namespace petri::session
