#include "commands.h"
#include "input.h"
#include "output.h"

namespace petri::cli {

ExitStatus convert(const ConvertOptions& options) {
  const Pattern pattern = loadPattern(options.in, options.memory);
  const Output output(options.out, options.format, pattern.dimensions, 2);
  output.write(
      [&](std::ostream& out, const FileType& type) { return writePattern(out, pattern, type); });
  return Done;
}

} // namespace petri::cli
