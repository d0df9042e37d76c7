#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace petri {

/// Lines through points, on labelled axes.
struct Plot {
  struct Mark {
    double x = 0;
    double y = 0;
    /// How far its error bar reaches either way.
    double error = 0;
  };

  struct Line {
    std::string name;
    std::vector<Mark> marks;
  };

  std::string title;
  std::string xLabel;
  std::string yLabel;
  /// If there are any, x is an index into them.
  std::vector<std::string> categories;
  /// Whether x may be on a logarithmic scale, if that spreads the marks better.
  bool mayBeLogarithmic = false;
  std::vector<Line> lines;
};

void writeSvg(std::ostream& out, const Plot& plot);

} // namespace petri
