#pragma once

#include "session/performer.h"
#include "session/value.h"

namespace petri::session {

/// A universe playing in a box on a page, with nobody to steer but its script. With none, the frame
/// grows with the pattern while cells stay large enough to see, and goes after one that leaves.
class EmbeddedView {
public:
  struct Order {
    /// How long it has played since the last.
    double seconds = 0;
    /// In the image's pixels, and how many of those make a CSS pixel.
    int width = 1;
    int height = 1;
    double pixelRatio = 1;
    /// These come before what a script says. The speed is in generations a second.
    std::optional<double> speed;
    std::optional<std::string> theme;
  };

  struct Frame {
    /// RGBA, or nothing if the last picture still holds.
    std::optional<Bytes> pixels;
    /// Their places and sizes are in the image's pixels.
    std::vector<Label> labels;
    std::string caption;
    /// Of text that has no colour of its own, and of what is behind it.
    std::string ink;
    std::string ground;
    /// Whether the script has just paused it.
    bool isStopped = false;
    /// Whether the script asks to play at once, and what it asks for in vain.
    bool starts = false;
    std::string note;
  };

  /// Advances, and gives the picture. A change of size keeps the frame.
  Frame show(Universe& universe, const Order& order);

private:
  Box frameFor(const Universe& universe, const Look& look, double pixelRatio) const;
  Look lookFor(const Order& order) const;
  std::int64_t generationsDue(const Order& order);
  void aim(const Universe& universe, const Look& look, double pixelRatio);

  std::optional<Camera> camera_;
  std::optional<Box> frame_;
  Point size_;
  std::optional<Performer> performer_;
  /// What a script that loops goes back to.
  std::optional<Pattern> start_;
  /// The part of a generation that is due.
  double owed_ = 0;
};

} // namespace petri::session
