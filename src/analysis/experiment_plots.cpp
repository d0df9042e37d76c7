// What the plots of a sweep and of a run show. plot.h draws them.

#include <cmath>
#include <fmt/format.h>
#include <map>

#include "analysis/plot.h"
#include "base/text.h"
#include "petri/experiments.h"

namespace petri {
namespace {

/// A sweep's parameters, in the order in which they are preferred for the x axis. Those before
/// `firstCategory` are numbers.
constexpr std::array parameterLabels{"Initial density", "Noise", "Update rate", "Size", "Rule"};
constexpr std::array parameterWords{"fill ", "noise ", "update rate ", "", ""};
constexpr std::array unremarkableValues{"", "0", "1", "", ""};
constexpr std::size_t firstCategory = 3;

using Parameters = std::array<std::string, parameterLabels.size()>;

/// The runs that differ only in their seeds. Welford's algorithm keeps their mean and variance.
struct Replicates {
  void add(double density) {
    const double deviation = density - mean;
    mean += deviation / ++count;
    squares += deviation * (density - mean);
  }
  double standardError() const { return count > 1 ? std::sqrt(squares / (count - 1) / count) : 0; }

  Parameters parameters;
  double count = 0;
  double mean = 0;
  double squares = 0;
};

std::vector<Replicates> replicatesIn(const Sweep& sweep) {
  std::vector<Replicates> all;
  for (std::uint64_t index = 0; index < sweep.done(); ++index) {
    const SweepRow row = sweep.row(index);
    const Parameters parameters{fmt::format("{}", row.fill), fmt::format("{}", row.noise.flip),
                                fmt::format("{}", row.noise.updateRate),
                                row.size + (row.edges == Edges::Dead ? " with dead edges" : ""),
                                row.rule};
    if (all.empty() || all.back().parameters != parameters) {
      all.push_back({parameters});
    }
    all.back().add(row.density);
  }
  return all;
}

std::string wordsFor(const Parameters& parameters,
                     const std::function<bool(std::size_t)>& isWanted) {
  std::vector<std::string> words;
  for (std::size_t index = parameters.size(); index-- > 0;) {
    if (isWanted(index)) {
      words.push_back(parameterWords[index] + parameters[index]);
    }
  }
  return join(words, ", ");
}

/// Numbers the texts as they come.
std::size_t numberOf(const std::string& text, std::map<std::string, std::size_t>& numbers) {
  return numbers.try_emplace(text, numbers.size()).first->second;
}

} // namespace

void writePlot(std::ostream& out, const Sweep& sweep) {
  const std::vector<Replicates> all = replicatesIn(sweep);
  if (all.empty()) {
    throw Error(Subject::Other, "no run is done, so there is nothing to plot");
  }
  const Parameters& first = all.front().parameters;
  std::array<bool, parameterLabels.size()> varies{};
  for (const Replicates& replicates : all) {
    for (std::size_t index = 0; index < varies.size(); ++index) {
      varies[index] = varies[index] || replicates.parameters[index] != first[index];
    }
  }
  const std::size_t across =
      (std::find(varies.begin(), varies.end(), true) - varies.begin()) % varies.size();
  const std::string fixed = wordsFor(first, [&](std::size_t index) {
    return !varies[index] && index != across && first[index] != unremarkableValues[index];
  });
  const std::string share = sweep.done() < sweep.total()
                                ? fmt::format(" ({} of {} runs)", sweep.done(), sweep.total())
                                : "";
  // One value alone gets a label, and no scale.
  const bool hasCategories = across >= firstCategory || !varies[across];
  Plot plot{.title = fmt::format("{}, {} generations{}", fixed, sweep.row(0).generation, share),
            .xLabel = parameterLabels[across],
            .yLabel = all.front().count > 1
                          ? fmt::format("Final density (mean of {} seeds \u00b1 standard error)",
                                        all.front().count)
                          : "Final density",
            .mayBeLogarithmic = across == 1};
  std::map<std::string, std::size_t> lines;
  std::map<std::string, std::size_t> categories;
  for (const Replicates& replicates : all) {
    const std::string name = wordsFor(
        replicates.parameters, [&](std::size_t index) { return varies[index] && index != across; });
    if (numberOf(name, lines) == plot.lines.size()) {
      plot.lines.push_back({name});
    }
    const std::string& value = replicates.parameters[across];
    if (hasCategories && numberOf(value, categories) == plot.categories.size()) {
      plot.categories.push_back(value);
    }
    const double x = hasCategories ? static_cast<double>(categories[value]) : *parseReal(value);
    plot.lines[lines[name]].marks.push_back({x, replicates.mean, replicates.standardError()});
  }
  for (Plot::Line& line : plot.lines) {
    std::stable_sort(line.marks.begin(), line.marks.end(),
                     [](const Plot::Mark& a, const Plot::Mark& b) { return a.x < b.x; });
  }
  writeSvg(out, plot);
}

void writePlot(std::ostream& out, std::span<const Measurement> run, const std::string& title) {
  constexpr std::size_t maxStretches = 2000;
  constexpr int maxBits = 1000;
  Plot plot{.title = title, .xLabel = "Generation", .yLabel = "Population", .lines = {{}}};
  // Of a long run, each stretch keeps its least and its most, so that no peak is lost.
  const std::size_t length = 1 + run.size() / maxStretches;
  for (std::size_t first = 0; first < run.size(); first += length) {
    const std::span stretch = run.subspan(first, std::min(length, run.size() - first));
    const auto [least, most] = std::minmax_element(
        stretch.begin(), stretch.end(),
        [](const Measurement& a, const Measurement& b) { return a.population < b.population; });
    if (std::max(most->population, stretch.back().generation).bitWidth() > maxBits) {
      throw Error(Subject::Generations, "a plot shows numbers of up to 2^1000");
    }
    const auto mark = [&](const Measurement& at) {
      plot.lines[0].marks.push_back({at.generation.toDouble(), at.population.toDouble()});
    };
    mark(*std::min(least, most));
    if (least != most) {
      mark(*std::max(least, most));
    }
  }
  writeSvg(out, plot);
}

} // namespace petri
