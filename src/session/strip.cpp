#include "session/strip.h"

namespace petri::session {
namespace {

/// The end has a step to itself, even within a bin.
std::int64_t stepOf(const Timeline& timeline, const BigInt& generation) {
  const std::int64_t bin = timeline.chart().binOf(generation);
  return bin + (generation == timeline.end() && generation > timeline.chart().startOf(bin) ? 1 : 0);
}

} // namespace

Strip stripOf(const Session& session) {
  const Timeline& timeline = session.setting().timeline;
  Strip strip{timeline.start(), timeline.end(), stepOf(timeline, timeline.end()),
              stepOf(timeline, session.universe().generation())};
  for (const Timeline::Mark& mark : timeline.changes()) {
    if (mark.generation > timeline.start() || mark.origin.isEdited()) {
      strip.changes.push_back(stepOf(timeline, mark.generation));
    }
  }
  if (session.isUnmarked() && (strip.steps > 0 || session.setting().origin.isEdited())) {
    strip.changes.push_back(strip.present);
  }
  for (const Chart::Bin& bin : timeline.chart().bins()) {
    strip.most = std::max(strip.most, bin.max);
  }
  std::vector<std::uint8_t> heights;
  for (const Chart::Bin& bin : timeline.chart().bins()) {
    for (const double cells : {bin.min, bin.max}) {
      heights.push_back(bin.isKnown() ? 1 + std::lround(254 * (cells / std::max(strip.most, 1.0)))
                                      : 0);
    }
  }
  strip.heights = Bytes::of(std::move(heights));
  strip.isExact = timeline.chart().uncounted() > timeline.end();
  return strip;
}

BigInt generationAlong(const Timeline& timeline, double share) {
  const auto steps = static_cast<double>(stepOf(timeline, timeline.end()));
  const std::int64_t step = std::llround(std::clamp(share, 0.0, 1.0) * steps);
  BigInt generation = std::min(timeline.chart().startOf(step), timeline.end());
  // A step that holds a change stops just on it.
  for (const Timeline::Mark& mark : timeline.changes()) {
    generation =
        step > 0 && stepOf(timeline, mark.generation) == step ? mark.generation : generation;
  }
  return generation;
}

} // namespace petri::session
