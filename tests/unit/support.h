#pragma once

#include <gtest/gtest.h>
#include <random>
#include <sstream>

#include "petri/petri.h"

namespace petri {

inline std::ostream& operator<<(std::ostream& out, Point point) {
  return out << point.x << ',' << point.y << ',' << point.z;
}

/// The cells with their position, rule, grid and generation.
inline std::string textOf(const Universe& universe) {
  std::ostringstream out;
  universe.write(out, FileType::usual(universe.grid().dimensions()));
  return out.str();
}

inline std::vector<Run> runsOf(const Pattern& pattern) {
  std::vector<Run> all;
  pattern.cells->visitRuns(
      [&](std::span<const Run> runs) { all.insert(all.end(), runs.begin(), runs.end()); });
  return all;
}

inline std::vector<Run> runsOf(const Universe& universe) {
  const Pattern pattern = readPattern(textOf(universe));
  std::vector<Run> runs = runsOf(pattern);
  for (Run& run : runs) {
    run.first = run.first + pattern.position.value_or(Point{});
  }
  return runs;
}

inline Box boxOf(const Universe& universe) {
  const std::optional<Bounds> bounds = universe.bounds();
  return bounds ? bounds->box() : Box{};
}

/// The message of the Error that the action throws.
template <class Action> std::string errorOf(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

using Runs = std::vector<Run>;

inline Runs placedRuns(const Pattern& pattern) {
  Runs runs = runsOf(pattern);
  for (Run& run : runs) {
    run.first = run.first + pattern.position.value_or(Point{});
  }
  return runs;
}

inline std::string written(const Pattern& pattern, const FileType& type) {
  std::ostringstream out;
  writePattern(out, pattern, type);
  return out.str();
}

inline std::string refusal(const std::string& text, std::uint64_t memory = 0) {
  return errorOf([&] { readPattern(text, "f", memory); });
}

inline testing::AssertionResult says(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

/// Seeded, and the same with every standard library.
class Dice {
public:
  explicit Dice(std::uint64_t seed) : source_(seed) {}

  int between(int min, int max) { return min + static_cast<int>(source_() % (max - min + 1)); }
  bool oneIn(int count) { return between(1, count) == 1; }
  template <class T> T pick(std::initializer_list<T> items) {
    return items.begin()[between(0, static_cast<int>(items.size()) - 1)];
  }

private:
  std::mt19937_64 source_;
};

} // namespace petri
