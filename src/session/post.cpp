#include "session/post.h"

#include "base/streams.h"
#include "formats/script_words.h"
#include "view/image.h"

namespace petri::session {

std::string postOf(const Session& session, const View& view, const Speed& speed, bool hasLines,
                   bool plays) {
  constexpr std::int64_t maxCellsPosted = 1 << 20;
  // These are LifeViewer's limits.
  constexpr double minZoom = 1.0 / 32;
  constexpr double maxZoom = 64;
  constexpr double maxPostedRate = 60;
  constexpr std::int64_t maxPostedStep = 64;
  const Universe& universe = session.universe();
  if (!session.isFlat() || universe.population() > maxCellsPosted) {
    throw Error(Subject::Other, "a post holds a 2D pattern of up to 2^20 cells");
  }
  Pattern pattern = universe.snapshot();
  pattern.comments = withoutScripts(pattern.comments);
  const auto placeOf = [](Coordinate at) { return static_cast<double>(at.cell) + at.fraction; };
  const double zoom = std::clamp(view.camera.scale, minZoom, maxZoom);
  pattern.comments.push_back(fmt::format(
      "[[ X {:.1f} Y {:.1f} ZOOM {:.3g}{}{} ]]", placeOf(view.camera.x), placeOf(view.camera.y),
      zoom < 1 ? -1 / zoom : zoom, view.follows ? " AUTOFIT" : "", hasLines ? " GRID" : ""));
  const double rate =
      speed.rate.value_or(maxPostedRate * maxPostedStep) * static_cast<double>(speed.step);
  const std::int64_t step =
      std::clamp<std::int64_t>(std::llround(std::min(rate, 1e9) / maxPostedRate), 1, maxPostedStep);
  pattern.comments.push_back(fmt::format("[[ GPS {:.0f} STEP {}{} ]]",
                                         std::clamp(rate, 1.0, maxPostedRate), step,
                                         plays ? " AUTOSTART" : ""));
  const Theme theme = view.colours.toTheme();
  if (universe.rule().states() == 2) {
    pattern.comments.push_back(fmt::format("[[ COLOR BACKGROUND {} COLOR DEAD {} ]]",
                                           hexOf(theme.background), hexOf(theme.trail)));
    pattern.comments.push_back(fmt::format("[[ COLOR ALIVE {} COLOR ALIVERAMP {} ]]",
                                           hexOf(theme.young), hexOf(theme.old)));
  }
  FileType type("rle");
  type.withRuleFile = true;
  std::ostringstream text = strictStream();
  writePattern(text, pattern, type);
  return std::move(text).str();
}

} // namespace petri::session
