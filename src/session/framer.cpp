#include "session/framer.h"

#include <utility>

namespace petri::session {

void Framer::look(const View& view) {
  View next = view;
  next.fitting = view_ ? view_->fitting : 0;
  if (view_ && view.fitting != view_->fitting) {
    next.camera = view_->camera;
  }
  if (view_ && next.camera.fitted && view.viewport != view_->viewport && wanted_ == Fit::None) {
    wanted_ = Fit::Start;
  }
  view_ = next;
}

void Framer::use(const FlatCamera& camera) {
  wanted_ = Fit::Given;
  given_ = camera;
}

std::optional<Scene> Framer::scene(Session& session) {
  if (!view_) {
    return std::nullopt;
  }
  View& view = *view_;
  const Universe& universe = session.universe();
  const Lens lens(view.viewport, session.isHexagonal());
  aim(session, lens, view);

  Scene scene{.session = &session, .population = universe.population(), .view = view};
  if (const auto layer = session.isFlat() ? 0 : view.layer) {
    const Box cells = lens.visible(view.camera, universe.grid().box(), *layer);
    scene.frame = flatFrame(session.viewer().show(universe, cells, Lens::zoomOf(view.camera)));
  } else {
    scene.frame = solidFrame(universe, session.viewer().solid(universe), view.solid);
  }
  const std::tuple palettesNow{session.setting().startNumber, universe.rule().text(), view.colours};
  if (palettesNow != palettesFor_) {
    scene.palettes = palettesFor(universe.rule(), view.colours);
    palettesFor_ = palettesNow;
  }
  return scene;
}

void Framer::aim(const Session& session, const Lens& lens, View& view) {
  const Grid& grid = session.universe().grid();
  const bool fillsWindow = session.setting().followsScreen;
  const std::tuple subject{session.setting().startNumber, fillsWindow ? Point{} : grid.size(),
                           session.isHexagonal()};
  const bool isNew = std::exchange(fittedTo_, subject) != subject;
  const Fit wanted = std::exchange(wanted_, Fit::None);
  if (wanted == Fit::None && !isNew) {
    if (const auto cells = view.follows ? nearBounds(session.universe()) : std::nullopt) {
      view.camera = lens.following(view.camera, *cells);
    }
    return;
  }
  ++view.fitting;
  const auto cells = [&] { return nearBounds(session.universe()).value_or(Box{{}, {1, 1, 1}}); };
  if (wanted == Fit::Given) {
    view.camera = given_;
  } else if (wanted == Fit::Cells && !fillsWindow) {
    view.camera = lens.showingCells(cells());
  } else {
    if (fillsWindow && !session.isHexagonal()) {
      view.camera = lens.covering(grid.box());
    } else {
      view.camera = grid.isBounded() ? lens.showingGrid(grid.box()) : lens.showingStart(cells());
    }
    view.camera.fitted = true;
  }
}

} // namespace petri::session
