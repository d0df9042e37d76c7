#include "petri/universe.h"

#include <algorithm>
#include <fmt/core.h>

#include "base/machine.h"
#include "engine/engine.h"
#include "pattern/run_list.h"
#include "pattern/tree.h"
#include "petri/error.h"
#include "universe/opening.h"

namespace petri {
namespace {

constexpr int mostThreads = 1024;
/// Leaves a pattern room to grow within the deepest tree.
constexpr int mostGenerationBits = 4000;

int teamSize(int threads) {
  if (threads < 0 || threads > mostThreads) {
    throw Error(Subject::Other, fmt::format("the number of threads is from 1 to {}", mostThreads));
  }
  return threads == 0 ? usableCores() : threads;
}

void requireState(const Rule& rule, State state) {
  if (state >= rule.states()) {
    throw Error(Subject::Rule, fmt::format("a cell is in state {}, but {} has only {} states",
                                           state, rule.text(), rule.states()));
  }
}

void requireNear(Point position) {
  if (!Grid::unbounded(3).box().contains(position)) {
    throw Error(Subject::Other, "a position must lie within 2^60 of the origin");
  }
}

/// Everything that a restart replaces, so that it can be built in full before it takes over.
struct World {
  Rule rule;
  Grid grid;
  std::unique_ptr<Engine> engine;
  std::optional<Soup> soup;
  /// The name, comments and generation, with no cells.
  Pattern notes;
};

} // namespace

struct Universe::Impl {
  explicit Impl(const Resources& resources)
      : engineName(resources.engine), memory(memoryLimit(resources.memory)),
        routines(kernel::routinesFor(resources.simd)), team(teamSize(resources.threads)) {}

  World emptyWorld(const Rule& rule, const Grid& grid, const BigInt& generation = 0) {
    requireSameDimensions(rule, grid);
    return {
        rule,
        grid,
        makeEngine(engineName, {rule, grid, team, routines, memory, generation.remainder(2) != 0}),
        {},
        {}};
  }

  std::string engineName;
  std::uint64_t memory;
  const kernel::Routines& routines;
  Team team;
  World world;
};

Universe::Universe(const Rule& rule, const Grid& grid, const Resources& resources)
    : impl_(std::make_unique<Impl>(resources)) {
  impl_->world = impl_->emptyWorld(rule, grid);
}

Universe::Universe(const Start& start, const Resources& resources)
    : impl_(std::make_unique<Impl>(resources)) {
  restart(start);
}

Universe::Universe(Universe&&) noexcept = default;
Universe& Universe::operator=(Universe&&) noexcept = default;
Universe::~Universe() = default;

void Universe::restart(const Start& start) {
  const Opening opening(start);
  World world =
      impl_->emptyWorld(opening.rule, opening.grid, start.pattern ? start.pattern->generation : 0);
  world.soup = opening.soup;
  if (opening.soup) {
    world.engine->fill(opening.soupBox, *opening.soup);
  } else if (start.pattern) {
    requireState(world.rule, highestState(*start.pattern->cells));
    world.engine->load(start.pattern->cells, opening.offset);
    world.notes = *start.pattern;
    world.notes.cells = nullptr;
  }
  impl_->world = std::move(world);
}

void Universe::reshape(const Rule& rule, const Grid& grid) {
  World world = impl_->emptyWorld(rule, grid, generation());
  Pattern kept;
  if (grid == this->grid() && rule.states() >= this->rule().states()) {
    impl_->world.engine->save(kept, true);
  }
  if (dynamic_cast<const Tree*>(kept.cells.get()) != nullptr) {
    world.engine->load(kept.cells, *kept.position);
  } else {
    copyCells(*impl_->world.engine, *world.engine, {}, grid.box(), rule.states());
  }
  world.notes = impl_->world.notes;
  world.soup = impl_->world.soup;
  impl_->world = std::move(world);
}

void Universe::setThreads(int threads) { impl_->team.resize(teamSize(threads)); }

State Universe::get(Point position) const {
  requireNear(position);
  State state = 0;
  if (const std::optional<Point> cell = grid().resolve(position)) {
    impl_->world.engine->readRow(*cell, {&state, 1});
  }
  return state;
}

void Universe::readRow(Point first, std::span<State> states) const {
  requireNear(first);
  const auto length = static_cast<std::int64_t>(states.size());
  const std::optional<Run> inside = clip({first, length}, grid().box());
  if (!inside || inside->length < length) {
    std::fill(states.begin(), states.end(), 0);
  }
  if (inside) {
    impl_->world.engine->readRow(inside->first,
                                 states.subspan(inside->first.x - first.x, inside->length));
  }
}

void Universe::readRegion(const Box& pixels, int zoom, std::span<State> image) const {
  const int dimensions = grid().dimensions();
  const auto [x, y, z] = pixels.size;
  const std::int64_t reach = zoom >= 0 && zoom <= 60 ? 2 * (maxCoordinate >> zoom) : 0;
  const auto isNear = [&](int axis) {
    return pixels.size[axis] > 0 && pixels.first[axis] >= -reach &&
           pixels.first[axis] <= reach - pixels.size[axis];
  };
  if (!isNear(0) || !isNear(1) || !isNear(2) || 1.0 * x * y * z != 1.0 * image.size()) {
    throw Error(Subject::Other,
                "a region must match its image and lie within 2^61 cells of the origin");
  }
  if (zoom > 0 || !grid().isBounded()) {
    impl_->world.engine->readRegion({pixels, zoom, zoom > 0 ? treeOrigin(dimensions) : Point{}},
                                    image);
    return;
  }
  for (std::int64_t row = 0; row < y * z; ++row) {
    readRow(pixels.first + Point{0, row % y, row / y}, image.subspan(row * x, x));
  }
}

Point Universe::pixelOf(Point cell, int zoom) const {
  return zoom > 0 ? Region{{}, std::min(zoom, 63), treeOrigin(grid().dimensions())}.pixelOf(cell)
                  : cell;
}

int Universe::countNeighbours(Point position) const {
  requireNear(position);
  const std::vector<Point> offsets = rule().neighbours();
  return static_cast<int>(std::count_if(offsets.begin(), offsets.end(),
                                        [&](Point offset) { return get(position + offset) == 1; }));
}

void Universe::set(Point cell, State state) {
  requireState(rule(), state);
  if (!grid().box().contains(cell)) {
    throw Error(Subject::Size, fmt::format("the cell {},{},{} is outside the {} grid", cell.x,
                                           cell.y, cell.z, grid().sizeText()));
  }
  const Run run{cell, 1, state};
  impl_->world.engine->write({&run, 1}, {});
}

void Universe::clear() { impl_->world = impl_->emptyWorld(rule(), grid()); }

void Universe::fill(const Soup& soup, const std::optional<Box>& box) {
  if (!(soup.fill >= 0 && soup.fill <= 1)) { // NOLINT(readability-simplify-boolean-expr): NaN
    throw Error(Subject::Fill, "a fill is from 0 to 1");
  }
  if (!box && !grid().isBounded()) {
    throw Error(Subject::Size, "a soup on an endless grid needs a box");
  }
  const Box all = grid().box();
  const auto fits = [&](int axis) {
    return box->size[axis] > 0 && box->size[axis] <= all.last()[axis] - box->first[axis] + 1;
  };
  if (box && !(all.contains(box->first) && fits(0) && fits(1) && fits(2))) {
    throw Error(Subject::Size, "a soup's box must hold a cell and lie within the grid");
  }
  impl_->world.engine->fill(box.value_or(all), soup);
}

BigInt Universe::advance(const BigInt& generations, const Monitor& monitor) {
  if (generations < 0) {
    throw Error(Subject::Generations, "a universe cannot run backwards");
  }
  if (generations.bitWidth() > mostGenerationBits) {
    throw Error(Subject::Generations,
                fmt::format("the limit is 2^{} generations", mostGenerationBits));
  }
  const std::atomic<bool> never = false;
  const std::atomic<bool>& stop = monitor.stop != nullptr ? *monitor.stop : never;
  BigInt done;
  while (done < generations && !stop) {
    const BigInt taken = impl_->world.engine->advance(generations - done, stop);
    done += taken;
    impl_->world.notes.generation += taken;
    if (monitor.progress) {
      monitor.progress(done);
    }
  }
  return done;
}

const BigInt& Universe::generation() const { return impl_->world.notes.generation; }
BigInt Universe::population() const { return impl_->world.engine->population(); }
std::optional<Bounds> Universe::bounds() const { return impl_->world.engine->bounds(); }
const Rule& Universe::rule() const { return impl_->world.rule; }
const Grid& Universe::grid() const { return impl_->world.grid; }
const std::optional<Soup>& Universe::soup() const { return impl_->world.soup; }
std::string_view Universe::engineName() const { return impl_->world.engine->name(); }
int Universe::threads() const { return impl_->team.size(); }

std::string_view Universe::simdTarget() const {
  return engineName() == "reference" || engineName() == "none" ? "" : impl_->routines.name;
}

std::vector<std::string> Universe::write(std::ostream& out, FileType type) const {
  Pattern pattern = impl_->world.notes;
  impl_->world.engine->save(pattern, type.format == Format::Macrocell);
  pattern.dimensions = grid().dimensions();
  pattern.rule = rule();
  pattern.grid = grid();
  return writePattern(out, pattern, type);
}

std::vector<std::string> engineNames() {
  std::vector<std::string> names;
  for (const EngineKind& kind : engineKinds()) {
    names.emplace_back(kind.name);
  }
  return names;
}

std::vector<std::string> simdTargets() {
  std::vector<std::string> names;
  for (const kernel::Routines* routines : kernel::availableRoutines()) {
    names.emplace_back(routines->name);
  }
  return names;
}

int availableThreads() { return usableCores(); }

std::string_view version() { return PETRI_VERSION; }

} // namespace petri
