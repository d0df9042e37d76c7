#include "commands.h"
#include "complaints.h"
#include "output.h"

namespace petri::cli {

ExitStatus convert(const ConvertOptions& options) {
  UniverseOptions in = options.in;
  const std::optional<std::string> format = shareFormat(options.format, options.out, in);
  const Pattern pattern = *startOf(in).pattern;
  warn(pattern.warnings);
  return writeOnePattern(Output(options.out, format, pattern.dimensions, 2), pattern);
}

ExitStatus writeOnePattern(const Output& output, const Pattern& pattern) {
  const std::atomic<bool>& interrupted = catchInterrupts();
  try {
    output.write(
        [&](std::ostream& out, const FileType& type) { return writePattern(out, pattern, type); },
        [&] { return interrupted.load(); });
  } catch (const GivenUp& error) {
    say(error.what());
    return Interrupted;
  }
  return Done;
}

} // namespace petri::cli
