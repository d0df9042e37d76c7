#include "report.h"

#include <array>
#include <cmath>
#include <fmt/format.h>
#include <iostream>
#include <unistd.h>
#include <utility>

#include "commands.h"

namespace petri::cli {
namespace {

std::vector<std::string> coordinates(const std::array<BigInt, 3>& point, int dimensions) {
  std::vector<std::string> texts{point[0].toString(), point[1].toString(), point[2].toString()};
  texts.resize(dimensions);
  return texts;
}

/// `1.25 M`, ready for a unit.
std::string scaled(double value) {
  constexpr std::array prefixes{"", "k", "M", "G", "T", "P", "E"};
  std::size_t prefix = 0;
  for (; value >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) {
    value /= 1000;
  }
  return fmt::format("{:.3g} {}", value, prefixes[prefix]);
}

std::string duration(double seconds) {
  constexpr std::array<std::pair<double, const char*>, 4> units{
      {{365.25 * 86400, "years"}, {86400, "days"}, {3600, "hours"}, {60, "minutes"}}};
  for (const auto& [length, name] : units) {
    if (seconds >= 2 * length) {
      return fmt::format("{:.3g} {}", seconds / length, name);
    }
  }
  return fmt::format("{:.0f} s", std::ceil(seconds));
}

} // namespace

std::string boundsText(const Bounds& bounds, int dimensions) {
  return fmt::format("({}) to ({})", joined(coordinates(bounds.min, dimensions), ", "),
                     joined(coordinates(bounds.max, dimensions), ", "));
}

std::string jsonReport(const Universe& universe, const RunStats& stats) {
  Fields field;
  describe(field, universe);
  field("seconds", std::round(stats.seconds * 1e6) / 1e6);
  if (stats.hasSoughtCycle) {
    session::describeSettling(field, stats.settling);
  }
  return toJson(field.take());
}

std::string briefReport(const Universe& universe) {
  return fmt::format("generation {}, population {}\n", universe.generation().toString(),
                     universe.population().toString());
}

std::string fullReport(const Universe& universe, const RunStats& stats) {
  const Grid& grid = universe.grid();
  std::string report;
  const auto line = [&](const char* label, const std::string& value) {
    report += fmt::format("{:<12}{}\n", label, value);
  };
  line("Generation", universe.generation().toString());
  line("Population", universe.population().toString());
  if (const std::optional<Bounds> bounds = universe.bounds()) {
    line("Bounds", boundsText(*bounds, grid.dimensions()));
  }
  line("Rule", universe.ruleText());
  const bool endless = grid == Grid::unbounded(grid.dimensions());
  line("Grid",
       grid.sizeText() + (endless ? "" : fmt::format(", {} edges", session::nameOf(grid.edges()))));
  if (const std::optional<Soup>& soup = universe.soup()) {
    line("Soup", fmt::format("fill {}, seed {}", soup->fill, soup->seed));
  }
  if (const std::optional<Noise>& noise = universe.noise()) {
    line("Chance", fmt::format("noise {}, update rate {}, seed {}", noise->flip, noise->updateRate,
                               noise->seed));
  }
  if (stats.settling) {
    line("Settled", fmt::format("at generation {}, with period {}",
                                stats.settling->generation.toString(), stats.settling->period));
  } else if (stats.hasSoughtCycle) {
    line("Settled", endless
                        ? "not yet; if ships fly off it never will, and identify gives its lifespan"
                        : "not yet");
  }
  if (stats.generations > 0) {
    const std::string_view simd = universe.simdTarget();
    line("Engine",
         fmt::format("{}{}{}", universe.engineName(), simd.empty() ? "" : ", SIMD ", simd));
    const auto [x, y, z] = grid.size();
    const double cells = static_cast<double>(x * y) * static_cast<double>(z);
    const double rate = stats.generations.toDouble() / stats.seconds;
    // No machine steps this fast, so such a run has skipped its cycles, and has no rate to speak
    // of.
    constexpr double maxCellsPerSecond = 1e15;
    const bool hasRate = grid.isBounded() && rate * cells < maxCellsPerSecond;
    line("Time", fmt::format("{:.3g} s", stats.seconds) +
                     (hasRate ? ", " + scaled(rate * cells) + "cell/s" : ""));
  }
  return report;
}

void Progress::show(const BigInt& done) {
  static const bool onTerminal = isatty(STDERR_FILENO) != 0;
  const Clock::time_point now = Clock::now();
  if (!onTerminal || now < next_ || done == 0) {
    return;
  }
  next_ = now + std::chrono::milliseconds(200);
  const double rate = done.toDouble() / secondsSince(start_);
  std::cerr << fmt::format("\r{:.1f}% done, {}{}/s, {} left\x1b[K",
                           100 * done.toDouble() / total_.toDouble(), scaled(rate), unit_,
                           duration((total_ - done).toDouble() / rate));
  shown_ = true;
}

void Progress::makeWay() {
  if (shown_ && isatty(STDOUT_FILENO) != 0) {
    erase();
    next_ = Clock::now();
  }
}

void Progress::erase() {
  if (std::exchange(shown_, false)) {
    std::cerr << "\r\x1b[K";
  }
}

} // namespace petri::cli
