#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "petri/files.h"
#include "petri/resources.h"

namespace petri {

/// A start as a user asks for it, on a command line or in a link. Texts follow docs/cli.md, and
/// whatever is left out takes its default.
struct Start {
  /// With none, the start is a soup.
  std::optional<Pattern> pattern;
  std::optional<std::string> rule;
  std::optional<std::string> size;
  std::optional<std::string> edges;
  std::optional<std::string> fill;
  std::optional<std::string> seed;
  std::optional<std::string> soupSize;
  /// Asked for a rule that the pattern only names, and first for `rule`. See `Rule::fromFolders`.
  std::function<std::optional<Rule>(std::string_view name)> findRule;
  /// The two chances of a `Noise`, whose seed is `seed`.
  std::optional<std::string> noise;
  std::optional<std::string> updateRate;
};

/// A start as typed values. Whatever is left out takes its default.
struct Setup {
  /// Chooses the grid for a soup that names none, given its dimensions and edges.
  using DefaultGrid = std::function<Grid(int dimensions, Edges edges)>;

  /// Reads every text of a start, and seeks its rule.
  static Setup parse(const Start& start, const DefaultGrid& defaultGrid = {});

  /// With none, the start is a soup.
  std::optional<Pattern> pattern;
  /// These two override the pattern's.
  std::optional<Rule> rule;
  std::optional<Grid> grid;
  std::optional<double> fill;
  std::optional<std::uint64_t> seed;
  /// In 2D, its z is 1.
  std::optional<Point> soupSize;
  /// Doubts about the texts that it was parsed from.
  std::vector<std::string> warnings;
  /// These override the chances of the pattern's `Noise`.
  std::optional<double> noise;
  std::optional<double> updateRate;
};

/// A way to watch and stop a long `advance`.
struct Monitor {
  bool isStopped() const { return stop != nullptr && *stop; }

  /// May be set from another thread or a signal handler.
  const std::atomic<bool>* stop = nullptr;
  /// Called now and then with the generations done so far.
  std::function<void(const BigInt&)> progress;
  /// Ends the call after about this long. Unlike `stop`, it wastes no work if another call follows.
  std::optional<double> seconds;
};

/// A cell that is not 0.
struct ListedCell {
  Point place;
  State state = 1;
  /// How many of the rule's neighbours are in state 1, if that was asked for.
  int neighbours = 0;
};

/// A universe at one generation.
struct Measurement {
  BigInt generation;
  BigInt population;
  /// The cells that left state 0, and that came to it, in the step that led to this generation.
  BigInt births;
  BigInt deaths;
  /// The population's share of a bounded grid, or else of the box around the cells.
  double density = 0;
};

/// The first generation whose cells come back in the same places, and how soon they do.
struct Settling {
  BigInt generation;
  std::int64_t period = 1;
};

/// Cells on a grid, a rule, and a generation count. One thread at a time may use a universe. A call
/// that throws, even `std::bad_alloc`, has changed nothing, except as `advance` and `settle` say.
class Universe {
public:
  /// An empty universe.
  Universe(const Rule& rule, const Grid& grid, const Resources& resources = {});
  /// A pattern or a soup.
  explicit Universe(const Start& start, const Resources& resources = {});
  /// The same from typed values. It is no constructor, since `{.pattern = p}` would be ambiguous.
  static Universe from(const Setup& setup, const Resources& resources = {});
  Universe(Universe&&) noexcept;
  Universe& operator=(Universe&&) noexcept;
  ~Universe();

  /// Another universe with the same cells, rule, grid, generation and resources.
  Universe clone() const;
  /// Replaces everything but the resources.
  void restart(const Start& start);
  void setUp(const Setup& setup);
  /// Changes rule and grid, keeping the generation and the cells at their coordinates. Cells
  /// outside the grid or in a state that the rule lacks are dropped.
  void reshape(const Rule& rule, const Grid& grid);
  /// Replaces what a file of the universe says about it.
  void setNotes(std::string name, std::string author, std::vector<std::string> comments);
  /// Keeps the cells and the generation. Throws unless the grid is bounded or there is no chance.
  void setNoise(const Noise& noise);
  /// 0 means every core.
  void setThreads(int threads);

  /// A position beyond an edge stands for the cell that the grid joins to it.
  State get(Point position) const;

  /// Reads a box of pixels, in reading order, each 2^`zoom` cells a side. At zoom 0 a pixel is its
  /// cell's state. Further out it is 0 if empty, or else 1 + 254 times the share that is not 0.
  /// Cells outside the grid read as 0.
  void readRegion(const Box& pixels, int zoom, std::span<State> image) const;
  /// Replaces the cells of a box with states in reading order: x fastest, then y, then z.
  void writeRegion(const Box& box, std::span<const State> states);
  /// The pixel that holds a cell.
  Point pixelOf(Point cell, int zoom) const;
  /// The number of the rule's neighbours that are in state 1.
  int countNeighbours(Point position) const;
  /// Hands over the cells in batches, in reading order. The limit is 2^30 cells.
  void visitCells(bool countsNeighbours,
                  const std::function<void(std::span<const ListedCell>)>& visit) const;
  /// Throws for a cell outside the grid or a state that the rule lacks.
  void set(Point cell, State state);
  /// Kills every cell and goes back to generation 0.
  void clear();
  /// Replaces the cells of a box, or of the whole of a bounded grid, with a soup.
  void fill(const Soup& soup, const std::optional<Box>& box = std::nullopt);

  /// The cells within a box, where they are. Like the next two, it does not flatten a tree.
  Pattern copy(const Box& box) const;
  void erase(const Box& box);
  /// Adds a pattern's non-zero cells, moved by `offset`. Throws if one would leave the grid. Any
  /// other mode acts within the pattern's bounded grid, or else within the box around its cells.
  void paste(const Pattern& pattern, Point offset = {}, Mode mode = Mode::Or);

  /// Returns the generations done, which are fewer than asked only if the monitor stopped it. If
  /// memory runs out it throws, and the universe is at the last whole generation that it reached.
  /// A count below 0 goes backwards, if the universe can.
  BigInt advance(const BigInt& generations, const Monitor& monitor = {});
  /// Whether the rule is reversible, and no cells are lost to noise or at an edge.
  bool canRunBackwards() const;
  /// One generation.
  void step() { advance(1); }
  /// Advances, and measures. There are no births or deaths if it takes no step or is stopped.
  Measurement measureAfter(const BigInt& generations, const Monitor& monitor = {});
  /// Advances until the cells are first the same as at an earlier generation, and else by that
  /// many. It looks ahead and goes back, so `Monitor::seconds` has no effect. Throws if there is
  /// noise. If it is stopped or runs out of memory, the universe is at some whole generation, which
  /// may lie beyond that many.
  std::optional<Settling> settle(const BigInt& generations, const Monitor& monitor = {});

  const BigInt& generation() const;
  /// The number of non-zero cells.
  BigInt population() const;
  /// Nothing when there are no such cells.
  std::optional<Bounds> bounds() const;
  const Rule& rule() const;
  const Grid& grid() const;
  /// The rule as files give it, with Golly's suffix on a bounded 2D grid.
  std::string ruleText() const;
  /// The soup that the universe started as, if it did.
  const std::optional<Soup>& soup() const;
  /// Nothing if chance plays no part.
  const std::optional<Noise>& noise() const;
  /// The doubts about its start: the pattern's, the setup's, and any cells left off the grid.
  const std::vector<std::string>& warnings() const;
  /// The engine at work now, which `auto` may change.
  std::string_view engineName() const;
  /// The instruction set that steps the cells, or nothing if the engine uses no SIMD.
  std::string_view simdTarget() const;
  int threads() const;

  /// A lasting copy of the cells, rule, grid and generation, which `restart` brings back.
  Pattern snapshot() const;
  /// Writes the cells with their position, rule, grid and generation, as `writePattern` does.
  std::vector<std::string> write(std::ostream& out, const FileType& type) const;
  /// A type of file that loses nothing, does not flatten a tree, and needs no rule file beside it.
  FileType losslessType() const;

private:
  friend struct UniverseParts;

  Universe();

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Advances many tori of one size, whose states lie end to end, each in reading order. `to` is as
/// long as `from`. If the monitor stops it, `to` is incomplete.
void stepMany(const Rule& rule, Point size, std::span<const State> from, std::span<State> to,
              std::int64_t generations, const Resources& resources = {},
              const Monitor& monitor = {});

} // namespace petri
