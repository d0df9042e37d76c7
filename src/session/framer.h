#pragma once

#include "session/lens.h"
#include "session/pictures.h"

namespace petri::session {

/// How the page wants to see the cells.
struct View {
  Viewport viewport;
  FlatCamera camera;
  /// The last fitting that the page has seen. A camera from before a later one is out of date.
  int fitting = 0;
  /// Counts the page's changes of view.
  int serial = 0;
  bool follows = false;
  /// The layer of a 3D universe to show flat.
  std::optional<std::int64_t> layer;
  SolidLook solid;
  Colours colours;
};

/// All that the page shows of one moment. It must be described before the session changes.
struct Scene {
  const Session* session = nullptr;
  BigInt population;
  Frame frame;
  /// Only when they have changed.
  std::optional<Palettes> palettes;
  /// The view that it was taken with.
  View view;
  /// Generations a second.
  double rate = 0;
};

/// Takes the pictures that the page's view asks for, and fits and follows with its camera.
class Framer {
public:
  void look(const View& view);
  /// The next scene shows all the cells, or takes that camera.
  void fit() { wanted_ = Fit::Cells; }
  void use(const FlatCamera& camera);
  /// The next scene has its palettes, whether or not they are new.
  void resendPalettes() { palettesFor_ = {}; }

  const std::optional<View>& view() const { return view_; }
  /// Nothing until there is a view.
  std::optional<Scene> scene(Session& session);

private:
  enum class Fit { None, Given, Start, Cells };

  void aim(const Session& session, const Lens& lens, View& view);

  std::optional<View> view_;
  Fit wanted_ = Fit::None;
  FlatCamera given_;
  /// The startNumber, grid size and tiling that the camera was last fitted to.
  std::tuple<int, Point, bool> fittedTo_;
  std::tuple<int, std::string, Colours> palettesFor_;
};

} // namespace petri::session
