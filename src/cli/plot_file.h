#pragma once

#include "complaints.h"
#include "output.h"
#include "signals.h"

namespace petri::cli {

/// The file of a `--plot`, which is checked before the work starts.
class PlotFile {
public:
  explicit PlotFile(const std::optional<std::string>& path) {
    if (path && !path->ends_with(".svg") && !path->ends_with(".SVG")) {
      throw Error(Subject::Other, "a plot's name must end in .svg", {*path});
    }
    if (path) {
      file_.emplace(*path);
    }
  }

  /// As `writePlot`, if there is a file. It says what went wrong, and is then false.
  template <class... Arguments> bool save(const Arguments&... arguments) const {
    try {
      if (file_) {
        file_->write([&](std::ostream& out) { writePlot(out, arguments...); }, isSaveGivenUp);
      }
      return true;
    } catch (const std::exception& error) {
      say(causeOf(error));
      return false;
    }
  }

private:
  std::optional<WholeFile> file_;
};

} // namespace petri::cli
