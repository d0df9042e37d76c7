#pragma once

// Many runs from one description, and plots of what was measured. docs/experiments.md has more.

#include <iosfwd>

#include "petri/universe.h"

namespace petri {

/// A soup for every combination of these and every seed. Each text may be a list with commas, and a
/// chance may be a range, `FIRST:LAST:STEP`. What is left empty takes its default.
struct SweepOptions {
  std::vector<std::string> rules;
  /// By default a rule's own grid, or else 128x128 or 32x32x32.
  std::vector<std::string> sizes;
  std::optional<std::string> edges;
  std::vector<std::string> fills;
  std::vector<std::string> noises;
  std::vector<std::string> updateRates;
  /// How many seeds, from the first.
  std::uint64_t seeds = 1;
  std::uint64_t firstSeed = 1;
  std::int64_t generations = 10'000;
  decltype(Start::findRule) findRule;
};

/// One run of a sweep, at its last generation.
struct SweepRow {
  /// With Golly's suffix only if the edges are not plain ones.
  std::string rule;
  std::string size;
  double fill = 0;
  Noise noise;
  std::int64_t generation = 0;
  std::int64_t population = 0;
  double density = 0;
  /// Nothing if the cells had not repeated by then, or chance plays a part.
  std::optional<Settling> settling;
  Edges edges = Edges::Wrap;
};

/// The rows depend on the options alone. The seed changes fastest, and then the update rate, the
/// noise, the fill, the size and the rule.
class Sweep {
public:
  explicit Sweep(const SweepOptions& options, const Resources& resources = {});
  Sweep(Sweep&&) noexcept;
  Sweep& operator=(Sweep&&) noexcept;
  ~Sweep();

  /// Goes on until all are done, or the monitor's `stop` is set. Its `progress` is told `done`.
  void run(const Monitor& monitor = {});

  std::uint64_t total() const;
  /// The rows that are done are always the first so many.
  std::uint64_t done() const;
  SweepRow row(std::uint64_t index) const;

  /// A text from which `resume` carries on.
  std::string checkpoint() const;
  /// Throws if the text is damaged or is of another sweep. `source` names it in errors.
  void resume(std::string_view checkpoint, const std::string& source = "checkpoint");

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// SVG of the mean final density and its standard error, against the first of the fill, noise,
/// update rate, size and rule that varies. Each combination of the others has a line.
void writePlot(std::ostream& out, const Sweep& sweep);
/// SVG of the population against the generation.
void writePlot(std::ostream& out, std::span<const Measurement> run, const std::string& title);

} // namespace petri
