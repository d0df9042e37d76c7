#pragma once

#include "petri/petri.h"

namespace petri::app {

/// The grids that would fill the window.
struct Screen {
  Point forSoup{64, 64, 1};
  /// Of larger cells, since a pattern is something to look into.
  Point forPattern{64, 64, 1};
};

/// One universe as the app plays it, with its picture kept in step. A call that throws has changed
/// nothing.
class Session {
public:
  static constexpr std::uint64_t memory = std::uint64_t{768} << 20;

  void open(Start start);
  void setScreen(const Screen& screen);
  /// Keeps the cells, unless the rule has other dimensions.
  void setRule(const std::string& text);
  void setCounts(const std::vector<int>& birth, const std::vector<int>& survival);
  /// An empty text means the screen's size, and `infinite` unbounded space.
  void setSize(const std::string& text);
  void setEdges(Edges edges);
  void setThreads(int threads) { universe_.setThreads(threads); }
  void randomise(double fill, std::uint64_t seed);
  void clear();
  /// Sets the cells under a line of the picture's pixels.
  void stroke(Point from, Point to, State state);
  /// If `watched`, ages are kept true where that costs little; if not, they follow the pictures.
  void advance(std::int64_t generations, bool watched);

  const Universe& universe() const { return universe_; }
  bool followsScreen() const { return followsScreen_; }
  /// The name and author of the pattern that was opened, and any doubts about its file.
  const std::string& title() const { return title_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// In the picture's pixels, or in cells in 3D.
  Point extent() const {
    return isFlat() ? Point{picture_.width(), picture_.height(), 1} : view_.size;
  }
  const Picture& picture();
  const Particles& particles();

private:
  bool isFlat() const { return universe_.grid().dimensions() == 2; }
  Box viewFor(const Universe& universe) const;
  void follow();
  void reshape(const Rule& rule, const Grid& grid);
  void forgetPast();

  Universe universe_{Rule(), Grid::flat(1, 1), {.threads = 1, .memory = memory}};
  std::string title_;
  std::vector<std::string> warnings_;
  Screen screen_;
  Box view_{{}, {1, 1, 1}};
  bool followsScreen_ = false;
  Picture picture_;
  bool pictureIsBehind_ = false;
  Particles particles_;
};

} // namespace petri::app
