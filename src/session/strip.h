#pragma once

#include "session/session.h"

namespace petri::session {

/// The time line as a page draws it. Places along it are whole steps, and a step is a chart's bin.
struct Strip {
  BigInt first;
  BigInt last;
  std::int64_t steps = 0;
  std::int64_t present = 0;
  /// Where the cells, rule or grid were changed.
  std::vector<std::int64_t> changes;
  /// For each bin, its least and greatest population, from 1 for none to 255 for `most`. Both are 0
  /// where nothing is known.
  Bytes heights;
  double most = 0;
  /// Whether every generation has been counted.
  bool isExact = false;
};

Strip stripOf(const Session& session);
/// The generation at a share of the way along the strip.
BigInt generationAlong(const Timeline& timeline, double share);

} // namespace petri::session
