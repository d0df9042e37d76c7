#pragma once

#include "petri/universe.h"

namespace petri {

/// How a pattern behaves. docs/discover.md defines each.
enum class Kind { Empty, StillLife, Oscillator, Spaceship, Gun, Puffer, Settles, Dies, Unknown };

/// `still-life`, `oscillator` and so on.
std::string_view nameOf(Kind kind);

/// An object, and how many of it there are.
struct Find {
  /// In a census, `zz_EXPLOSIVE`, `zz_LINEAR` and `PATHOLOGICAL` count the soups that outgrew the
  /// budget, grew steadily, or did none of these and never settled.
  std::string apgcode;
  /// Empty if it has no common one.
  std::string name;
  std::uint64_t count = 0;
  /// In a census, the first soup that made it, as `builtInPattern` takes it, and the generation by
  /// which it had.
  std::string sample;
  std::int64_t generation = 0;
};

/// What a pattern is. Fields that do not apply to its kind are empty.
struct Identity {
  Kind kind = Kind::Unknown;
  Rule rule;
  std::string apgcode;
  std::string name;
  std::optional<std::int64_t> period;
  /// In the pattern's own axes, and as a speed such as `c/4 diagonal`.
  std::optional<Point> displacement;
  std::string speed;
  /// The first generation from which all that remains is periodic or escaping.
  std::optional<std::int64_t> lifespan;
  std::optional<std::int64_t> finalPopulation;
  /// What it leaves.
  std::vector<Find> objects;
  /// The least and the most cells, over a period or a lifespan.
  std::optional<std::array<std::int64_t, 2>> population;
  /// How many cells change in a generation, on average.
  std::optional<double> heat;
  /// The least and the greatest rule in which it behaves the same.
  std::optional<std::array<Rule, 2>> rules;
  /// For an unknown one, the budget that ran out.
  std::string reason;

  /// Labels and values, for people.
  std::vector<std::array<std::string, 2>> facts() const;
};

/// Runs a pattern in unbounded space, for at most that many generations.
Identity identify(const Pattern& pattern, std::int64_t generations = 100'000,
                  const Monitor& monitor = {});

/// An object among a universe's cells.
struct PlacedObject {
  /// These are empty for cells that do not repeat by themselves.
  std::string apgcode;
  std::string name;
  std::optional<std::int64_t> period;
  std::optional<Point> displacement;
  /// Of its cells as they are now. One that lies across a joined edge reaches beyond the grid.
  Box box;
  std::int64_t population = 0;
  int dimensions = 2;
};

/// Splits the cells into objects, as a census does, in the reading order of their first cells. It
/// finds periods of up to 1,000, among up to 2^24 cells, and throws if the monitor stops it.
std::vector<PlacedObject> objectsIn(const Universe& universe, const Monitor& monitor = {});
/// Each place at which a pattern lies with no other cell touching it, in any of its phases, and in
/// any orientation that the universe's rule cannot tell from its own.
std::vector<PlacedObject> findIn(const Universe& universe, const Pattern& sought,
                                 const Monitor& monitor = {});

/// A soup that took long to settle.
struct LongLife {
  std::string sample;
  std::int64_t lifespan;
};

/// Runs soups to rest and counts what they leave. The result depends on the soups and their number
/// alone.
class Census {
public:
  explicit Census(const Soups& soups, const Resources& resources = {});
  Census(Census&&) noexcept;
  Census& operator=(Census&&) noexcept;
  ~Census();

  /// Goes on until that many soups are done in all, or the monitor stops it.
  void run(std::uint64_t total, const Monitor& monitor = {});

  /// With every default filled in.
  const Soups& soups() const;
  /// The number of soups run so far.
  std::uint64_t done() const;
  /// How many came to rest. The others are among the finds.
  std::uint64_t settled() const;
  /// The commonest first.
  std::vector<Find> finds() const;
  std::vector<LongLife> longestLived() const;

  /// A text from which `resume` carries on.
  std::string checkpoint() const;
  /// Throws if the text is damaged or is of other soups. `source` names it in errors.
  void resume(std::string_view checkpoint, const std::string& source = "checkpoint");
  /// The soups that a checkpoint is of.
  static Soups soupsOf(std::string_view checkpoint, const std::string& source = "checkpoint");

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// What most soups do under a rule.
enum class Temper { Dies, Freezes, Boils, Explodes, Lively };

std::string_view nameOf(Temper temper);

/// What soups do under a rule.
struct Survey {
  Rule rule;
  Temper temper = Temper::Dies;
  std::uint64_t soups = 0;
  /// The commonest first.
  std::vector<Find> spaceships;
  std::vector<Find> oscillators;
  /// The best thing to look at, as `builtInPattern` takes it.
  std::string exhibit;
  /// The density at which its soups made the most.
  int percent = 0;
};

/// Surveys that many different rules, drawn by the seed, and ranks them by what they make. If the
/// monitor stops it, there are fewer.
std::vector<Survey> explore(int dimensions, int rules, std::uint64_t seed,
                            const Resources& resources = {}, const Monitor& monitor = {});
/// The same for the rules given.
std::vector<Survey> explore(std::span<const Rule> rules, std::uint64_t seed,
                            const Resources& resources = {}, const Monitor& monitor = {});

} // namespace petri
