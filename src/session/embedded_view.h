#pragma once

#include "view/camera.h"

namespace petri::session {

/// A universe playing in a box on a page, with nobody to steer. The frame grows with the pattern
/// while cells stay large enough to see, and goes after one that leaves.
class EmbeddedView {
public:
  /// Advances, and gives the picture. A change of size keeps the frame.
  Image show(Universe& universe, int generations, const Look& look);

private:
  Box frameFor(const Universe& universe, const Look& look) const;

  std::optional<Camera> camera_;
  std::optional<Box> frame_;
  Point size_;
};

} // namespace petri::session
