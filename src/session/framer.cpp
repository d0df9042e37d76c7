#include "session/framer.h"

#include <utility>

#include "base/boxes.h"
#include "base/text.h"
#include "view/facets.h"

namespace petri::session {
namespace {

/// The least CSS pixels to a cell at which a hand can draw.
constexpr double minDrawingScale = 2;
/// The share of the way to the cells that a camera which follows goes in each scene.
constexpr double easing = 1.0 / 8;

} // namespace

void Framer::look(const View& view) {
  View next = view;
  if (view_ && view.fitting != view_->fitting) {
    next.camera = view_->camera;
  }
  if (view_ && view.posing != view_->posing) {
    next.follows = view_->follows;
    next.layer = view_->layer;
    next.solid.cuts = view_->solid.cuts;
  }
  next.fitting = view_ ? view_->fitting : 0;
  next.posing = view_ ? view_->posing : 0;
  isResized_ = isResized_ || (view_ && view.viewport != view_->viewport);
  view_ = next;
}

void Framer::begin(const Session& session, const FirstView& first) {
  first_ = first;
  firstFor_ = session.setting().startNumber;
}

std::optional<std::int64_t> Framer::layer(const Session& session) const {
  if (session.isFlat()) {
    return 0;
  }
  return view_ ? view_->layer : std::nullopt;
}

std::optional<Scene> Framer::scene(Session& session, const Performer* performer) {
  if (!view_) {
    return std::nullopt;
  }
  View& view = *view_;
  const Universe& universe = session.universe();
  const Lens lens(view.viewport, session.tiling());
  const Sight sight{session.setting().startNumber, universe.grid().size(),
                    session.setting().origin.followsScreen, session.tiling()};
  if (first_ && firstFor_ != sight.startNumber) {
    first_ = FirstView();
  }
  const bool isNewStart = sight.startNumber != sight_.startNumber && !(first_ && first_->camera);
  isDirected_ = isNewStart || (isDirected_ && view.camera.fitted && !wantsCells_ && !view.follows);
  if (performer != nullptr && isNewStart && performer->script().follows) {
    first_ = first_.value_or(FirstView());
    first_->follows = true;
  }
  pose(session, sight, view);
  aim(session, sight, lens, view);
  if (performer != nullptr && isDirected_) {
    direct(*performer, view);
  }
  sight_ = sight;
  first_.reset();
  session.confineSelectionTo(layer(session)); // Undo may have brought back one of another layer.

  Scene scene{.session = &session,
              .population = session.countCells(),
              .view = view,
              .performer = performer};
  scene.strip = stripOf(session);
  if (const std::optional<std::int64_t> z = layer(session)) {
    const Box cells = lens.visible(view.camera, universe.grid().box(), *z);
    const int zoom = Lens::zoomOf(view.camera);
    scene.frame = session.isFlat() || zoom > 0
                      ? flatFrame(session.viewer().show(universe, cells, zoom))
                      : sliceFrame(universe.rule(), session.viewer().around(universe, cells), *z);
  } else {
    scene.frame = solidFrame(universe, session.viewer().solid(universe), view.solid);
    scene.cells = boundsOrOrigin(universe);
  }
  const std::tuple palettesNow{sight.startNumber, universe.rule().text(), view.colours};
  if (palettesNow != palettesFor_) {
    scene.palettes =
        palettesFor(universe.rule(), view.colours,
                    performer != nullptr ? performer->script().stateColours : StateColours());
    palettesFor_ = palettesNow;
  }
  return scene;
}

std::optional<Box> Framer::cellsInView(Session& session) const {
  const Grid& grid = session.universe().grid();
  if (!view_) {
    return std::nullopt;
  }
  if (const std::optional<std::int64_t> z = layer(session)) {
    return Lens(view_->viewport, session.tiling()).uncovered(view_->camera, grid.box(), *z);
  }
  const Picture& picture = session.viewer().solid(session.universe());
  Box cells = keptBy(view_->solid.cuts, picture.size());
  if (volumeOf(cells) == 0) {
    throw Error(Subject::Other, "the cuts leave nothing in view");
  }
  if (cells.size == picture.size() && !grid.isBounded()) {
    return std::nullopt;
  }
  for (int axis = 0; axis < 3; ++axis) {
    cells.first[axis] = picture.corner()[axis] + (cells.first[axis] << picture.zoom());
    cells.size[axis] <<= picture.zoom();
  }
  return common(cells, grid.box());
}

void Framer::pose(const Session& session, const Sight& sight, View& view) const {
  const Grid& grid = session.universe().grid();
  const std::tuple old{view.follows, view.layer, view.solid.cuts};
  const bool isDeepSpace = !session.isFlat() && !grid.isBounded();
  if (sight.startNumber != sight_.startNumber) {
    view.follows = isDeepSpace;
    view.solid.cuts = {};
  } else if (sight.gridSize != sight_.gridSize && isDeepSpace) {
    view.follows = true;
  }
  if (first_) {
    view.follows = first_->follows.value_or(view.follows);
    view.layer = first_->layer;
    view.solid.cuts = first_->cuts;
  }
  if (session.isFlat()) {
    view.layer.reset();
  } else if (view.layer) {
    view.layer = std::clamp(*view.layer, grid.box().first.z, grid.box().last().z);
  }
  view.posing += old != std::tuple(view.follows, view.layer, view.solid.cuts) ? 1 : 0;
}

Framer::Fit Framer::fitForStart(const Session& session, const Lens& lens) {
  const Grid& grid = session.universe().grid();
  const std::optional<Box> cells = nearBounds(session.universe());
  if (session.setting().origin.followsScreen && session.tiling() == Tiling::Squares) {
    // A window that has turned shows only a band of the grid, which might miss a drawing.
    const bool isDrawing = cells && 2 * volumeOf(*cells) < volumeOf(grid.box());
    return isDrawing && !lens.suits(grid.box()) ? Fit{&Lens::showingStart, *cells}
                                                : Fit{&Lens::covering, grid.box()};
  }
  if (grid.isBounded() && (cells || lens.showingGrid(grid.box()).scale >= minDrawingScale)) {
    return {&Lens::showingGrid, grid.box()};
  }
  if (!session.isFlat()) {
    // A slice is for drawing in, so it starts closer.
    return {&Lens::showingCells, widened(cells.value_or(Fit().box), 4, 2)};
  }
  return cells ? Fit{&Lens::showingStart, *cells} : Fit();
}

void Framer::direct(const Performer& performer, View& view) {
  if (const std::optional<Performer::Cue> cue = performer.cue()) {
    view.camera = {Coordinate() + cue->x, Coordinate() + cue->y,
                   cue->zoom.value_or(view.camera.scale), true};
  }
}

void Framer::aim(const Session& session, const Sight& sight, const Lens& lens, View& view) {
  const Universe& universe = session.universe();
  // After Clear, the hand draws where it was looking.
  const bool staysPut = sight != sight_ && !first_ && sight.gridSize == sight_.gridSize &&
                        view.camera.scale >= minDrawingScale && !universe.bounds();
  const bool isNew = sight != sight_ && !staysPut;
  const bool wantsCells = std::exchange(wantsCells_, false);
  const bool refits = std::exchange(isResized_, false) && view.camera.fitted;
  const std::optional<BigInt> followedAt = std::exchange(
      followedAt_, view.follows ? std::optional(universe.generation()) : std::nullopt);

  if (isNew && first_ && first_->camera) {
    view.camera = *first_->camera;
    ++view.fitting;
  } else if (isNew || wantsCells || refits) {
    if (const auto cells = wantsCells ? nearBounds(universe) : std::nullopt) {
      fit_ = {&Lens::showingCells, *cells};
    } else if (isNew || wantsCells || (sight.fillsWindow && fit_.how != &Lens::showingCells)) {
      fit_ = fitForStart(session, lens);
    }
    view.camera = (lens.*fit_.how)(fit_.box);
    view.camera.fitted = true;
    ++view.fitting;
  } else if (view.follows && !view.isHeld && followedAt != universe.generation()) {
    if (const std::optional<Box> cells = nearBounds(universe)) {
      view.camera = lens.following(view.camera, *cells, followedAt ? easing : 1);
    }
  }
}

FirstView firstViewOf(std::string_view pattern) {
  const std::span<const BuiltIn> library = builtInPatterns();
  const auto entry = std::find_if(library.begin(), library.end(),
                                  [&](const BuiltIn& each) { return each.name == pattern; });
  const std::string_view behaviour = entry != library.end() ? entry->behaviour : "";
  FirstView view;
  if (behaviour.starts_with("spaceship") || pattern.starts_with("xq") ||
      pattern.starts_with("vq")) {
    view.follows = true;
  }
  constexpr std::string_view ending = " by ";
  if (const std::size_t at = behaviour.rfind(ending);
      behaviour.starts_with("scene") && at != behaviour.npos) {
    view.endsBy = parseInteger<int>(behaviour.substr(at + ending.size()));
  }
  return view;
}

} // namespace petri::session
