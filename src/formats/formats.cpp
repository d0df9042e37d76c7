#include <fmt/core.h>

#include "formats/rle.h"

namespace petri {
namespace {

void requireDimensions(Format format, int dimensions) {
  if ((format == Format::Rle3) != (dimensions == 3)) {
    throw Error(Subject::Pattern, fmt::format("a {}D pattern is written as {}", dimensions,
                                              dimensions == 3 ? ".rle3" : ".rle"));
  }
}

} // namespace

Pattern readPattern(std::string_view text, const std::string& source) {
  Source in(text, source);
  while (!in.atEnd() && in.peekLine().empty()) {
    in.takeLine();
  }
  return in.peekLine().starts_with("3D ") ? readRle3(in) : readRle(in);
}

void writePattern(std::ostream& out, const Pattern& pattern, Format format) {
  requireDimensions(format, pattern.dimensions);
  (format == Format::Rle3 ? writeRle3 : writeRle)(out, pattern);
}

Format formatForPath(std::string_view path, int dimensions) {
  const std::string name = lower(path);
  if (!name.ends_with(".rle") && !name.ends_with(".rle3")) {
    throw Error(Subject::Pattern, quote(path) + " must end in .rle or .rle3");
  }
  const Format format = name.ends_with(".rle") ? Format::Rle : Format::Rle3;
  requireDimensions(format, dimensions);
  return format;
}

} // namespace petri
