#pragma once

#include "view/camera.h"
#include "view/render_job.h"

namespace petri {

/// The frames of a run, one after another. Where their framing depends on the run, a copy runs
/// ahead to find it, so that no frame need be kept.
class Film {
public:
  struct Kind {
    std::int64_t defaultSteps = 100;
    std::int64_t maxFrames = 100'000;
    /// Whether an oscillator's film is made of whole periods.
    bool loops = false;
    /// What the writer of the frames needs for each of their pixels.
    std::size_t bytesPerPixel = 0;
  };

  Film(const RenderJob& job, const Kind& kind);

  /// A frame's pixels, and the number of frames.
  Point size() const { return {camera_.width(), camera_.height(), frames_}; }
  bool isSeamless() const { return isSeamless_; }
  std::vector<Colour> colours() const { return camera_.colours(universe_.rule()); }

  // The frame in hand.
  std::int64_t frame() const { return frame_; }
  const BigInt& generation() const { return universe_.generation(); }
  Image shoot() const { return camera_.shoot(universe_, turn()); }
  std::string draw() const { return camera_.draw(universe_, turn()); }

  /// Goes on to the next frame, if there is one.
  bool advance();

private:
  double turn() const { return job_.shot.spin * frame_ / frames_; }
  void roundToPeriods(std::int64_t period);

  const RenderJob& job_;
  /// Whether only the eye moves.
  bool isTurntable_;
  std::int64_t frames_;
  Camera camera_;
  Universe universe_;
  std::int64_t frame_ = 0;
  bool isSeamless_ = false;
};

} // namespace petri
