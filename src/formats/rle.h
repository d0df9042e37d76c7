#pragma once

#include "formats/source.h"
#include "petri/pattern.h"

namespace petri {

Pattern readRle(Source& in);
Pattern readRle3(Source& in);
void writeRle(std::ostream& out, const Pattern& pattern);
void writeRle3(std::ostream& out, const Pattern& pattern);

} // namespace petri
