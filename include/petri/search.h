#pragma once

// Asks a SAT solver for a pattern. docs/search.md has the details.

#include <iosfwd>

#include "petri/universe.h"

namespace petri {

/// What is sought.
struct Search {
  enum class Goal { Ship, Oscillator, StillLife, Predecessor };

  Goal goal = Goal::StillLife;
  Rule rule;
  /// The size of the box, at the origin, in which every phase of one period lies. A template or a
  /// `target` gives its own.
  Point box;
  /// For a predecessor, how many generations earlier it is.
  int period = 1;
  /// How far a ship goes in a period.
  Point move;
  /// What a predecessor becomes, and how far beyond that pattern's box it may reach.
  std::optional<Pattern> target;
  int margin = 1;
  /// One of `symmetryNames`, or `glide`.
  std::string symmetry = "C1";
  /// Rows of `o`, `.` and `?`, for cells of the first phase that are on, off or free.
  std::optional<std::string> templateText;
  std::optional<std::int64_t> maxPopulation;
  bool smallest = false;
  bool all = false;
  /// Whether objects side by side may count as a result.
  bool several = false;
  std::uint64_t seed = 0;
};

/// A pattern that was found, and confirmed on the reference engine.
struct Solution {
  Pattern pattern;
  std::int64_t population = 0;
  /// These are empty for a predecessor.
  std::string apgcode;
  std::string name;
};

struct SearchResult {
  /// The smallest first.
  std::vector<Solution> solutions;
  /// Whether it ran to the end. Only then is there proof that there are none, none smaller or no
  /// others.
  bool isComplete = false;
  /// What was sought and where, in words.
  std::string scope;
};

/// The monitor is told how many solutions there are so far. Throws in a build without CaDiCaL.
SearchResult search(const Search& sought, const Resources& resources = {},
                    const Monitor& monitor = {});
/// The clauses for another solver. They do not say that a result is one object.
void writeDimacs(std::ostream& out, const Search& sought, const Resources& resources = {});

} // namespace petri
