#include "analysis/plot.h"

#include <array>
#include <cmath>
#include <fmt/format.h>
#include <ostream>

#include "base/text.h"

namespace petri {
namespace {

// In pixels.
constexpr double plotWidth = 720;
constexpr double plotLeft = 84;
constexpr double plotRight = 692;
constexpr double plotTop = 48;
constexpr double plotBottom = 400;
constexpr double legendTop = 468;
constexpr double legendRow = 20;

/// A line with more marks than this shows no dots.
constexpr std::size_t maxDots = 120;
/// Okabe and Ito's, which every kind of colour blindness leaves distinct. Further lines are dashed.
constexpr std::array lineColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                 "#e69f00", "#56b4e9", "#000000"};
constexpr std::array lineDashes{"none", "7 4", "2 3"};

struct Axis {
  /// Round numbers that hold the range: multiples of 1, 2 or 5 times a power of ten.
  static Axis over(double min, double max) {
    max = max > min ? max : min + std::max(std::abs(min), 1.0);
    const double rough = (max - min) / 7;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    double step = 10 * power;
    for (const double factor : {5, 2, 1}) {
      step = factor * power >= rough ? factor * power : step;
    }
    const double first = std::floor(min / step + 1e-9);
    const auto steps =
        static_cast<int>(std::clamp(std::ceil(max / step - 1e-9) - first, 1.0, 10.0));
    Axis axis{first * step, (first + steps) * step};
    for (int index = 0; index <= steps; ++index) {
      const double value = (first + index) * step;
      axis.ticks.emplace_back(value, fmt::format("{:.9g}", value));
    }
    return axis;
  }

  static Axis logarithmic(double min, double max) {
    Axis axis{std::floor(std::log10(min)), std::ceil(std::log10(max)), true};
    const auto decades = static_cast<int>(axis.max - axis.min);
    for (int decade = 0; decade <= decades; decade += 1 + decades / 10) {
      const double value = std::pow(10, axis.min + decade);
      axis.ticks.emplace_back(value, fmt::format("{:g}", value));
    }
    return axis;
  }

  static Axis of(const std::vector<std::string>& categories) {
    Axis axis{-0.5, static_cast<double>(categories.size()) - 0.5};
    for (std::size_t index = 0; index < categories.size(); index += 1 + categories.size() / 9) {
      axis.ticks.emplace_back(index, categories[index]);
    }
    return axis;
  }

  double shareOf(double value) const {
    return ((isLogarithmic ? std::log10(value) : value) - min) / (max - min);
  }

  double min;
  double max;
  bool isLogarithmic = false;
  std::vector<std::pair<double, std::string>> ticks;
};

class PlotWriter {
public:
  PlotWriter(std::ostream& out, const Plot& plot) : out_(out), plot_(plot) {
    std::optional<std::pair<double, double>> xs;
    double highest = 0;
    for (const Plot::Line& line : plot.lines) {
      for (const auto [x, y, error] : line.marks) {
        xs = xs ? std::pair(std::min(xs->first, x), std::max(xs->second, x)) : std::pair(x, x);
        highest = std::max(highest, y + error);
      }
    }
    const auto [min, max] = xs.value_or(std::pair(0.0, 1.0));
    const bool isLogarithmic = plot.mayBeLogarithmic && min > 0 && max >= 100 * min;
    x_ = isLogarithmic ? Axis::logarithmic(min, max) : Axis::over(min, max);
    x_ = plot.categories.empty() ? x_ : Axis::of(plot.categories);
    y_ = Axis::over(0, highest);
  }

  void write() {
    const std::size_t named = plot_.lines.size() > 1 ? plot_.lines.size() : 0;
    out_ << fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="13"><title>{2}</title>)"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n",
        plotWidth, legendTop - 8 + legendRow * static_cast<double>(named),
        escapedForXml(plot_.title));
    writeAxes();
    for (std::size_t index = 0; index < plot_.lines.size(); ++index) {
      writeLine(index);
    }
    out_ << "</svg>\n";
  }

private:
  double left(double x) const { return plotLeft + x_.shareOf(x) * (plotRight - plotLeft); }
  double top(double y) const { return plotBottom - y_.shareOf(y) * (plotBottom - plotTop); }

  void writeText(double x, double y, const char* anchor, const std::string& text,
                 const char* more = "") {
    out_ << fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)"
                        "\n",
                        x, y, anchor, more, escapedForXml(text));
  }

  void writeAxes() {
    std::string grid;
    for (const auto& [value, label] : x_.ticks) {
      grid += fmt::format("M{:.1f} {}V{}", left(value), plotTop, plotBottom);
      writeText(left(value), plotBottom + 20, "middle", label);
    }
    for (const auto& [value, label] : y_.ticks) {
      grid += fmt::format("M{} {:.1f}H{}", plotLeft, top(value), plotRight);
      writeText(plotLeft - 8, top(value) + 4, "end", label);
    }
    out_ << fmt::format(
        R"(<path d="{}" stroke="#e3e3e3"/><path d="M{} {}V{}H{}" stroke="#333" fill="none"/>)"
        "\n",
        grid, plotLeft, plotTop, plotBottom, plotRight);
    const double middle = (plotLeft + plotRight) / 2;
    writeText(middle, plotTop - 20, "middle", plot_.title, R"( font-size="15")");
    writeText(middle, plotBottom + 44, "middle", plot_.xLabel);
    writeText(-(plotTop + plotBottom) / 2, 18, "middle", plot_.yLabel,
              R"x( transform="rotate(-90)")x");
  }

  void writeLine(std::size_t index) {
    const Plot::Line& line = plot_.lines[index];
    const char* const colour = lineColours[index % lineColours.size()];
    std::string path;
    std::string bars;
    std::string dots;
    for (const auto [x, y, error] : line.marks) {
      const bool isJoined = !path.empty() && plot_.categories.empty();
      path += fmt::format("{}{:.1f} {:.1f}", isJoined ? 'L' : 'M', left(x), top(y));
      if (error > 0) {
        bars += fmt::format("M{:.1f} {:.1f}h8m-4 0V{:.1f}m-4 0h8", left(x) - 4, top(y + error),
                            top(std::max(y - error, 0.0)));
      }
      if (line.marks.size() <= maxDots) {
        dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5"/>)", left(x), top(y));
      }
    }
    if (plot_.lines.size() > 1) {
      const double y = legendTop + legendRow * static_cast<double>(index);
      path += fmt::format("M{} {}h28", plotLeft, y);
      writeText(plotLeft + 36, y + 4, "start", line.name);
    }
    out_ << fmt::format(
        R"(<g stroke="{0}" fill="{0}"><path d="{1}" fill="none" stroke-width="1.5" )"
        R"(stroke-dasharray="{2}"/><path class="error-bars" d="{3}" fill="none"/>{4}</g>)"
        "\n",
        colour, path, lineDashes[index / lineColours.size() % lineDashes.size()], bars, dots);
  }

  std::ostream& out_;
  const Plot& plot_;
  Axis x_{};
  Axis y_{};
};

} // namespace

void writeSvg(std::ostream& out, const Plot& plot) { PlotWriter(out, plot).write(); }

} // namespace petri
