#include "petri/universe.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "base/machine.h"
#include "pattern/run_list.h"
#include "pattern/tree.h"
#include "petri/error.h"
#include "rule/parts.h"
#include "universe/engines.h"
#include "universe/noise.h"
#include "universe/parts.h"
#include "universe/setup.h"
#include "universe/world.h"

namespace petri {
namespace {

/// Leaves a pattern room to grow within the deepest tree.
constexpr int maxGenerationBits = 4000;

int poolSize(int threads) {
  if (threads < 0 || threads > ThreadPool::maxSize) {
    throw Error(Subject::Other,
                fmt::format("the number of threads is from 1 to {}", ThreadPool::maxSize));
  }
  return ThreadPool::sizeFor(threads);
}

void requireNear(Point position) {
  if (!Grid::unbounded(3).box().contains(position)) {
    throw Error(Subject::Other, "a position must lie within 2^60 of the origin");
  }
}

void readRow(const World& world, Point first, std::span<State> states) {
  const auto length = static_cast<std::int64_t>(states.size());
  const std::optional<Run> inside = clip({first, length}, world.grid.box());
  if (!inside || inside->length < length) {
    std::fill(states.begin(), states.end(), 0);
  }
  if (inside) {
    world.engine->readRow(inside->first, states.subspan(inside->first.x - first.x, inside->length));
  }
}

Pattern describedBy(const World& world, const PlacedCells& placed) {
  Pattern pattern = world.notes;
  pattern.generation = world.generation();
  pattern.cells = placed.cells;
  pattern.position = placed.position;
  pattern.dimensions = world.grid.dimensions();
  pattern.rule = world.rule;
  pattern.grid = world.grid;
  pattern.noise = world.noise;
  return pattern;
}

bool fitsGrid(const Paste& paste, std::int64_t generation, const Grid& grid) {
  const Box box = paste.cells.cells->bounds()->box();
  return grid.box().contains(Box{box.first + paste.offsetAt(generation), box.size});
}

/// A paste may replace the world by a new one, which then has the same list.
void pasteDue(Universe& universe, const World& world, std::int64_t generation) {
  for (std::size_t index = 0; index < world.pastes.size(); ++index) {
    if (world.pastes[index].nextAfter(generation - 1) != generation) {
      continue;
    }
    if (const Paste paste = world.pastes[index]; fitsGrid(paste, generation, world.grid)) {
      universe.paste(paste.cells, paste.offsetAt(generation), paste.mode);
    }
  }
}

std::vector<Paste> pastesOn(const Grid& grid, const std::vector<std::string>& comments) {
  return grid.dimensions() == 2 ? laterPastesIn(comments) : std::vector<Paste>();
}

/// A paste moves in a straight line, so its first and last places tell.
void warnOfPastesOffGrid(World& world) {
  const auto leaves = [&](const Paste& paste) {
    return !fitsGrid(paste, paste.first, world.grid) || !fitsGrid(paste, paste.last, world.grid);
  };
  if (world.grid != Grid() && std::any_of(world.pastes.begin(), world.pastes.end(), leaves)) {
    world.warnings.emplace_back("the script's pastes that reach beyond the grid are left out");
  }
}

/// Counting may take memory that the system has only if the reserve is given back.
template <class Count> auto countWithReserve(const World& world, Count count) {
  try {
    return count();
  } catch (const std::bad_alloc&) {
    world.budget->releaseReserve();
    return count();
  }
}

} // namespace

const BigInt& World::generation() const {
  if (uncounted.toInt64() != 0) {
    counted += uncounted;
    uncounted = 0;
  }
  return counted;
}

std::optional<std::int64_t> World::nextPaste() const {
  std::optional<std::int64_t> next;
  for (const Paste& paste : pastes) {
    const std::optional<std::int64_t> own =
        paste.nextAfter(*std::clamp<BigInt>(generation(), -1, maxCoordinate).toInt64());
    next = own && (!next || own < next) ? own : next;
  }
  return next;
}

Pattern World::snapshot() const { return describedBy(*this, engine->snapshot()); }

Pattern World::current() const {
  return engine->abilities().savesFreely ? snapshot() : describedBy(*this, {engine, {}});
}

Universe::Impl::Impl(const Resources& resources)
    : engineName(resources.engine), memory(memoryLimit(resources.memory)),
      routines(kernel::routinesFor(resources.simd)), pool(poolSize(resources.threads)),
      device(resources.device), network(resources.network) {}

World Universe::Impl::emptyWorld(const Rule& rule, const Grid& grid, const BigInt& generation,
                                 const std::optional<Noise>& noise,
                                 std::shared_ptr<MemoryBudget> budget) {
  requireSameDimensions(rule, grid);
  if (noise && !grid.isBounded()) {
    throw Error(Subject::Size, "noise and an update rate need a bounded grid; give a size");
  }
  if (noise && (generation < 0 || generation > maxCoordinate)) {
    throw Error(Subject::Generations, "noise can start only at a generation from 0 to 2^60");
  }
  const std::int64_t start = noise ? *generation.toInt64() : phaseAt(generation);
  budget = budget ? budget : std::make_shared<MemoryBudget>(memory);
  return {.rule = rule,
          .grid = grid,
          .budget = budget,
          .engine = makeEngine(engineName, {rule, grid, pool, routines, cellMemory, start, device,
                                            network, budget, noise}),
          .noise = noise,
          .counted = generation};
}

void Universe::Impl::replaceCells(const Pattern& cells, const BigInt& generation,
                                  const std::optional<Noise>& noise) {
  World next = emptyWorld(world.rule, world.grid, generation, noise);
  next.engine->load(cells.cells, cells.position.value_or(Point{}));
  next.soup = world.soup;
  next.notes = std::move(world.notes);
  next.pastes = std::move(world.pastes);
  next.warnings = std::move(world.warnings);
  world = std::move(next);
}

void Universe::Impl::replaceCells(const std::shared_ptr<const Cells>& tree) {
  replaceCells({.cells = tree, .position = treeOrigin(2)}, world.generation(), world.noise);
}

Universe::Universe(const Rule& rule, const Grid& grid, const Resources& resources)
    : impl_(std::make_unique<Impl>(resources)) {
  impl_->world = impl_->emptyWorld(rule, grid, 0, {});
}

Universe::Universe(const Start& start, const Resources& resources)
    : impl_(std::make_unique<Impl>(resources)) {
  restart(start);
}

Universe Universe::from(const Setup& setup, const Resources& resources) {
  Universe universe;
  universe.impl_ = std::make_unique<Impl>(resources);
  universe.setUp(setup);
  return universe;
}

Universe::Universe() = default;
Universe::Universe(Universe&&) noexcept = default;
Universe& Universe::operator=(Universe&&) noexcept = default;
Universe::~Universe() = default;

Resources Universe::Impl::resources() const {
  return {engineName, pool.size(), memory, std::string(routines.name), device, network};
}

Universe Universe::clone() const {
  Universe twin({.pattern = snapshot()}, impl_->resources());
  twin.impl_->world.soup = soup();
  return twin;
}

const std::shared_ptr<MemoryBudget>& UniverseParts::budget(const Universe& universe) {
  return universe.impl_->world.budget;
}

const std::vector<std::string>& UniverseParts::comments(const Universe& universe) {
  return universe.impl_->world.notes.comments;
}

Universe UniverseParts::cloneWithinBudget(const Universe& universe) {
  const World& world = universe.impl_->world;
  Universe twin;
  twin.impl_ = std::make_unique<Universe::Impl>(universe.impl_->resources());
  World copy =
      twin.impl_->emptyWorld(world.rule, world.grid, world.generation(), world.noise, world.budget);
  // A grid of bits is copied fastest whole. Any other snapshot may be larger than the engine.
  const Rule::Family family = world.rule.family();
  const bool isBits =
      world.grid.isBounded() && (family == Rule::Family::Near || family == Rule::Family::Parity);
  const Pattern cells = isBits ? world.snapshot() : world.current();
  copy.engine->load(cells.cells, *cells.position);
  if (cells.cells == world.engine) {
    State state = 0;
    copy.engine->readRow({}, {&state, 1}); // An engine may wait for that to take the cells in.
  }
  copy.pastes = world.pastes;
  twin.impl_->world = std::move(copy);
  return twin;
}

bool UniverseParts::memoises(const Universe& universe) {
  return universe.impl_->world.engine->abilities().memoises;
}

bool UniverseParts::hasPastesToCome(const Universe& universe) {
  return universe.impl_->world.nextPaste().has_value();
}

void UniverseParts::setAside(Universe& universe, std::uint64_t bytes) {
  universe.impl_->cellMemory = universe.impl_->memory - bytes;
}

void Universe::restart(const Start& start) { setUp(Setup::parse(start)); }

void Universe::setUp(const Setup& setup) {
  const ResolvedSetup resolved(setup);
  World world = impl_->emptyWorld(resolved.rule, resolved.grid,
                                  setup.pattern ? setup.pattern->generation : 0, resolved.noise);
  world.soup = resolved.soup;
  if (resolved.soup) {
    world.engine->fill(resolved.soupBox, *resolved.soup);
  } else if (setup.pattern) {
    requireState(world.rule, setup.pattern->cells->highestState());
    world.notes = *setup.pattern;
    world.notes.cells = nullptr;
    std::erase_if(world.notes.comments, isNoiseComment);
    world.notes.mayBeCutOff = false;
    world.pastes = pastesOn(world.grid, world.notes.comments);
    world.warnings = std::exchange(world.notes.warnings, {});
    warnOfPastesOffGrid(world);
    world.engine->load(resolved.cellsOnGrid(*setup.pattern, world.warnings), resolved.offset);
  }
  world.warnings.insert(world.warnings.end(), setup.warnings.begin(), setup.warnings.end());
  impl_->world = std::move(world);
}

void Universe::reshape(const Rule& rule, const Grid& grid) {
  World world = impl_->emptyWorld(rule, grid, generation(), noise());
  const Engine& old = *impl_->world.engine;
  const bool keepsAll =
      (grid == this->grid() || grid == Grid()) && rule.states() >= this->rule().states();
  if (keepsAll && old.abilities().savesTree) {
    const auto [tree, position] = old.snapshot();
    world.engine->load(tree, position);
  } else {
    const Lattice lattice = latticeOf(rule);
    copyCells(old, *world.engine, evenCellOf(grid, lattice) - evenCellOf(this->grid(), lattice),
              grid.box(), rule.states());
  }
  world.notes = impl_->world.notes;
  world.pastes = impl_->world.pastes;
  world.soup = impl_->world.soup;
  impl_->world = std::move(world);
}

void Universe::setNotes(std::string name, std::string author, std::vector<std::string> comments) {
  std::erase_if(comments, isNoiseComment); // The universe's own noise is written in its place.
  impl_->world.pastes = pastesOn(grid(), comments);
  Pattern& notes = impl_->world.notes;
  notes.name = std::move(name);
  notes.author = std::move(author);
  notes.comments = std::move(comments);
}

void Universe::setNoise(const Noise& noise) {
  impl_->replaceCells(snapshot(), generation(), checkedNoise(noise));
}

void Universe::setThreads(int threads) { impl_->pool.resize(poolSize(threads)); }

State Universe::get(Point position) const {
  requireNear(position);
  State state = 0;
  if (const std::optional<Point> cell = grid().resolve(position)) {
    impl_->world.engine->readRow(*cell, {&state, 1});
  }
  return state;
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
  if (zoom > 0 || !grid().isBounded() || !rule().isKnown()) {
    Region region(pixels, zoom, zoom > 0 ? treeOrigin(dimensions) : Point{}, dimensions, image);
    impl_->world.engine->readRegion(region);
    region.finish();
    return;
  }
  for (std::int64_t row = 0; row < y * z; ++row) {
    readRow(impl_->world, rowStart(pixels, row), image.subspan(row * x, x));
  }
}

Point Universe::pixelOf(Point cell, int zoom) const {
  const Point at = cell - (zoom > 0 ? treeOrigin(grid().dimensions()) : Point{});
  zoom = std::clamp(zoom, 0, 63);
  return {at.x >> zoom, at.y >> zoom, at.z >> zoom};
}

int Universe::countNeighbours(Point position) const {
  requireNear(position);
  const std::vector<Point> offsets = neighboursAt(rule(), grid(), position);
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

void Universe::clear() { impl_->world = impl_->emptyWorld(rule(), grid(), 0, noise()); }

BigInt Universe::advance(const BigInt& generations, const Monitor& monitor) {
  if (generations < 0) {
    return impl_->rewind(*this, BigInt() - generations, monitor);
  }
  if (generations.bitWidth() > maxGenerationBits) {
    throw Error(Subject::Generations,
                fmt::format("a run must be shorter than 2^{} generations", maxGenerationBits));
  }
  const std::atomic<bool> never = false;
  const Stop stop = Stop{monitor.stop != nullptr ? *monitor.stop : never}.within(
      monitor.seconds.value_or(std::numeric_limits<double>::infinity()));
  World& world = impl_->world;
  BigInt done;
  try {
    while (done < generations && !stop) {
      world.budget->keepReserve();
      world.generation(); // Adds in the last step's count, which the next step overwrites.
      const std::optional<std::int64_t> due = world.nextPaste();
      const BigInt left =
          due ? std::min(generations - done, *due - world.generation()) : generations - done;
      const BigInt taken = world.uncounted = world.engine->advance(left, stop);
      done += taken;
      if (due && world.generation() == *due) {
        pasteDue(*this, world, *due);
      }
      if (monitor.progress) {
        monitor.progress(done);
      }
      if (stop.isOverdue()) {
        break;
      }
    }
  } catch (...) {
    world.budget->releaseReserve();
    throw;
  }
  return done;
}

const BigInt& Universe::generation() const { return impl_->world.generation(); }

BigInt Universe::population() const {
  return countWithReserve(impl_->world, [&] { return impl_->world.engine->population(); });
}

std::optional<Bounds> Universe::bounds() const {
  return countWithReserve(impl_->world, [&] { return impl_->world.engine->bounds(); });
}

const Rule& Universe::rule() const { return impl_->world.rule; }
const Grid& Universe::grid() const { return impl_->world.grid; }
const std::optional<Soup>& Universe::soup() const { return impl_->world.soup; }
const std::optional<Noise>& Universe::noise() const { return impl_->world.noise; }
const std::vector<std::string>& Universe::warnings() const { return impl_->world.warnings; }
std::string Universe::ruleText() const { return rule().text() + grid().suffix(); }
std::string_view Universe::engineName() const { return impl_->world.engine->name(); }
int Universe::threads() const { return impl_->pool.size(); }

std::string_view Universe::simdTarget() const {
  return usesSimd(engineName()) ? impl_->routines.name : "";
}

Pattern Universe::snapshot() const { return impl_->world.snapshot(); }

std::vector<std::string> Universe::write(std::ostream& out, const FileType& type) const {
  impl_->world.budget->releaseReserve();
  return writePattern(out, impl_->world.current(), type);
}

FileType Universe::losslessType() const {
  const bool isTree = impl_->world.engine->abilities().savesTree;
  FileType type = isTree ? "macrocell" : FileType::usual(grid().dimensions());
  type.withRuleFile = true;
  return type;
}

} // namespace petri
