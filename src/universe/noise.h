#pragma once

#include "petri/pattern.h"

namespace petri {

/// Nothing if it leaves nothing to chance. Throws unless its chances are from 0 to 1.
std::optional<Noise> checkedNoise(const Noise& noise);

/// A file has its noise in a comment: `petri-noise 1 FLIP RATE SEED`.
std::string commentOf(const Noise& noise);
bool isNoiseComment(const std::string& comment);
/// The pattern's own, or that of such a comment.
std::optional<Noise> noiseOf(const Pattern& pattern);

} // namespace petri
