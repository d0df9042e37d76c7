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
  /// budget, grew steadily, or did none of these and never settled. With Catagolue's soups, there
  /// are also its codes for what grows and for long lives.
  std::string apgcode;
  /// Empty if it has no common one.
  std::string name;
  std::uint64_t count = 0;
  /// In a census, the first soup that made it, as `builtInPattern` takes it, and the generation by
  /// which it had.
  std::string sample;
  std::int64_t generation = 0;
  /// Catagolue's code for it, if that is another.
  std::string catagolueCode;
};

/// Objects of one kind that a gun or a puffer sends one way, or leaves behind, in each period.
struct Emission {
  std::string apgcode;
  std::string name;
  std::uint64_t count = 0;
  /// Such as `c/4 diagonal` and `south-east`. Both are empty for what stays put.
  std::string speed;
  std::string direction;
};

/// How a population rises with time.
enum class Growth { Linear, Quadratic, Other };

std::string_view nameOf(Growth growth);

/// What becomes of a pattern on its own grid.
struct GridFate {
  /// Such as `64x64 torus`.
  std::string grid;
  /// No spaceship, gun or puffer: what moves comes round again, or meets an edge.
  Kind kind = Kind::Unknown;
  /// The first generation whose cells come back, unless that is the start, and how soon they do.
  std::optional<std::int64_t> lifespan;
  std::optional<std::int64_t> period;
};

/// The cells of an oscillator that repeat with one period, from the corner of its box.
struct CellsOfPeriod {
  std::int64_t period = 1;
  std::vector<Point> cells;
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
  std::string catagolueCode;

  std::vector<Emission> emits;
  std::optional<Growth> growth;
  /// After t generations it has gained about this many cells times t, or t² if that is its growth.
  std::optional<double> growthRate;
  /// Where the growth is only an estimate, the power of t that fits it best.
  std::optional<double> growthExponent;

  /// The least number of generations after which it is back in some orientation.
  std::optional<std::int64_t> mod;
  /// Such as `D4_+1`.
  std::string symmetry;
  /// How many cells change in a period, and how many are there throughout.
  std::optional<std::int64_t> rotor;
  std::optional<std::int64_t> stator;
  /// Of all those, the share in the rotor, the share that has the full period, and the mean share
  /// that changes in a generation.
  std::optional<double> volatility;
  std::optional<double> strictVolatility;
  std::optional<double> temperature;
  /// In rising order of period.
  std::vector<CellsOfPeriod> periodMap;

  std::optional<GridFate> onGrid;
  /// Whether cells lie against an edge, so that all of this is about the pattern on its grid.
  bool isOnGrid = false;

  /// Labels and values, for people.
  std::vector<std::array<std::string, 2>> facts() const;
};

/// Runs a pattern for at most that many generations: in unbounded space, unless it touches an edge
/// of its own grid.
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
/// any orientation that the universe's rule cannot tell from its own. Unless that rule is near, it
/// is the one phase in every orientation.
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
  /// The same as Catagolue takes it. Throws unless the soups have a root.
  std::string haul() const;
  /// Takes either. Throws if the text is damaged or is of other soups. `source` names it in errors.
  void resume(std::string_view checkpoint, const std::string& source = "checkpoint");
  /// Adds to the results those of another seed or root. They stay out of `checkpoint` and `haul`,
  /// and out of the total that `run` goes on to.
  void merge(std::string_view checkpoint, const std::string& source = "checkpoint");
  /// The soups that a checkpoint or a haul is of.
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
