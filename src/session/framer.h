#pragma once

#include "session/lens.h"
#include "session/performer.h"
#include "session/pictures.h"
#include "session/strip.h"

namespace petri::session {

/// How the page wants to see the cells.
struct View {
  Viewport viewport;
  FlatCamera camera;
  /// The last fitting that the page has seen. A camera from before a later one is out of date.
  int fitting = 0;
  /// Counts the page's changes of view.
  int serial = 0;
  /// Like `fitting`, for the session's changes of `follows`, `layer` and the cuts.
  int posing = 0;
  /// While a hand is at work, the view does not follow.
  bool isHeld = false;
  bool follows = false;
  /// The layer of a 3D universe to show flat.
  std::optional<std::int64_t> layer;
  SolidLook solid;
  Colours colours;
};

/// How a start is to be seen, as a link gives it. What is left out is chosen to suit.
struct FirstView {
  std::optional<FlatCamera> camera;
  std::optional<bool> follows;
  std::optional<std::int64_t> layer;
  std::array<double, 3> cuts{};
  /// The generation by which a scene has come to rest. Played at a watchable speed, it then
  /// repeats.
  std::optional<int> endsBy;
};

/// For a built-in name or a code. A spaceship is followed, and a scene that ends repeats.
FirstView firstViewOf(std::string_view pattern);

/// All that the page shows of one moment. It must be described before the session changes.
struct Scene {
  const Session* session = nullptr;
  BigInt population;
  Frame frame;
  /// In a solid view, where the cells are, or where the first would go.
  std::optional<Box> cells;
  Strip strip;
  /// Only when they have changed.
  std::optional<Palettes> palettes;
  /// The view that it was taken with.
  View view;
  /// Null unless the pattern has a script.
  const Performer* performer = nullptr;
  /// Generations a second.
  double rate = 0;
};

/// Takes the pictures that the page's view asks for, and fits and follows with its camera.
class Framer {
public:
  void look(const View& view);
  /// The next scene shows all the cells.
  void fit() { wantsCells_ = true; }
  /// For the start that the session has just opened.
  void begin(const Session& session, const FirstView& first);
  /// The next scene has its palettes, whether or not they are new.
  void resendPalettes() { palettesFor_ = {}; }

  const std::optional<View>& view() const { return view_; }
  /// The layer that is shown flat, which in 2D is 0.
  std::optional<std::int64_t> layer(const Session& session) const;
  /// Nothing until there is a view.
  std::optional<Scene> scene(Session& session, const Performer* performer);
  /// The cells that can be seen, unless those are all of unbounded 3D space.
  std::optional<Box> cellsInView(Session& session) const;

private:
  /// What a view is of. When that changes, the view is chosen anew.
  struct Sight {
    int startNumber = 0;
    Point gridSize;
    bool fillsWindow = false;
    Tiling tiling = Tiling::Squares;

    friend bool operator==(const Sight&, const Sight&) = default;
  };
  /// How the camera was fitted, so that it can be fitted to another window in the same way.
  struct Fit {
    FlatCamera (Lens::*how)(const Box&) const = &Lens::showingStart;
    Box box{{}, {1, 1, 1}};
  };

  static Fit fitForStart(const Session& session, const Lens& lens);
  void pose(const Session& session, const Sight& sight, View& view) const;
  static void direct(const Performer& performer, View& view);
  void aim(const Session& session, const Sight& sight, const Lens& lens, View& view);

  std::optional<View> view_;
  Sight sight_;
  Fit fit_;
  /// A first view that no scene has taken up yet, and the startNumber that it is for.
  std::optional<FirstView> first_;
  int firstFor_ = 0;
  bool wantsCells_ = false;
  bool isResized_ = false;
  /// Whether a script has the camera, which it does until the user takes it.
  bool isDirected_ = false;
  /// The generation at which it last followed. Nothing while it does not follow.
  std::optional<BigInt> followedAt_;
  std::tuple<int, std::string, Colours> palettesFor_;
};

} // namespace petri::session
