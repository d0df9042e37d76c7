#pragma once

// A tile field keeps unbounded space as tiles of 48x48 cells, or 48x16x16, and steps only those
// near a change.
//
// In a *round*, each tile on the list is gathered with a margin from its neighbours, taken through
// up to 8 generations (4 in 3D), and stored. A tile has two phases, which rounds read and write in
// turn, so what a round overwrites is the tile as it was two rounds ago. If nothing within reach of
// a tile differs from then, its next result is already in place, and it is left off the list. So
// still lifes and oscillators whose period divides two rounds cost nothing. An empty tile that is
// left off is freed, and a change that reaches a missing tile creates it.
//
// For a two-state rule in 2D, the same is done for each row of a tile.
//
// That argument fails for two rounds after an edit or a change in the rounds' depth, so the tiles
// concerned are kept on the list for that long.
//
// A round only reads the current phase, so one that fails for lack of memory is simply forgotten.
// The lists are then made afresh, as after a change of depth. An edited tile's other phase is of no
// more use, so it holds the cells for undoing an edit that fails.
//
// Each thread has a `Worker`, with its own list, which it refills for the next round. Tiles thus
// stay in one core's cache, except that a thread which runs out takes work from the others.

#include <deque>
#include <utility>

#include "base/arithmetic.h"
#include "base/bits.h"
#include "base/buffer.h"
#include "engine/sparse/stepper.h"
#include "engine/tiles/tile_store.h"
#include "pattern/blocks.h"

namespace petri {

template <int dimensions> class TileField {
public:
  using Store = TileStore<dimensions>;
  using Shape = typename Store::Shape;
  using Tile = typename Store::Tile;

  explicit TileField(const EngineSetup& setup)
      : stepper_(setup.rule, setup.routines, Shape::blockRows), planes_(stepper_.planes()),
        kernel_(setup.routines.tiles[dimensions - 2]), pool_(setup.pool), memory_(setup.memory),
        budget_(setup.budget), store_(planes_), odd_(setup.generation % 2 != 0),
        depth_(maxDepth()) {
    workers_.emplace_back(stepper_.makeBlock());
  }

  const Store& tiles() const { return store_; }
  int planes() const { return planes_; }
  int depth() const { return depth_; }
  int maxDepth() const { return Shape::margin / stepper_.range(); }
  /// The tiles that the first thread will step next.
  const std::vector<Tile*>& awake() const { return workers_[0].next; }

  /// Back to an empty, even generation, keeping the memory.
  void clear() {
    store_.clear();
    for (Worker& worker : workers_) {
      worker.next.clear();
    }
    edited_.clear();
    painted_ = nullptr;
    odd_ = false;
  }

  static Point firstCell(Point index) {
    return {index.x * Shape::size.x, index.y * Shape::size.y, index.z * Shape::size.z};
  }

  static Point indexOf(Point cell) {
    return {floorDiv(cell.x, Shape::size.x), floorDiv(cell.y, Shape::size.y),
            floorDiv(cell.z, Shape::size.z)};
  }

  int phase() const { return static_cast<int>(round_ % 2); }
  std::uint64_t* rowsOf(Tile& tile, int phase) const {
    return tile.cells() + phase * planes_ * Shape::rows;
  }

  std::uint64_t populationOf(Tile& tile) const {
    std::int16_t& known = tile.population[phase()];
    if (known < 0) {
      known = stepper_.routines().countCells(
          reinterpret_cast<const std::uint8_t*>(rowsOf(tile, phase())), 8 * Shape::rows,
          8 * Shape::rows, planes_);
    }
    return known;
  }

  RowBits rowOf(Tile& tile, int row) const {
    RowBits bits;
    for (int plane = 0; plane < planes_; ++plane) {
      bits[plane] = rowsOf(tile, phase())[plane * Shape::rows + row] >> Shape::firstBit;
    }
    return bits;
  }

  void paint(Point block, int row, std::uint64_t cells, State state) {
    if (painted_ == nullptr || painted_->index != block) {
      painted_ = store_.find(block);
    }
    if (cells == 0 || (painted_ == nullptr && state == 0)) {
      return;
    }
    if (painted_ == nullptr) {
      painted_ = make(block);
    }
    if (!painted_->isEdited) {
      edited_.push_back(painted_);
      painted_->isEdited = true;
      painted_->awakeUntil = round_ + 2;
    }
    if (isEditing_ && !painted_->isBackedUp) {
      backedUp_.push_back(painted_);
      painted_->isBackedUp = true;
      copyPhase(*painted_, phase());
    }
    for (int plane = 0; plane < planes_; ++plane) {
      std::uint64_t& word = rowsOf(*painted_, phase())[plane * Shape::rows + row];
      word = (state >> plane & 1) != 0 ? word | cells << Shape::firstBit
                                       : word & ~(cells << Shape::firstBit);
    }
    painted_->occupied[phase()] = true;
    painted_->population[phase()] = -1;
  }

  /// Keeps all that `paints` paints, or none of it if it throws.
  void edit(const std::function<void()>& paints) {
    const auto finish = [&](bool undoes) {
      for (Tile* tile : backedUp_) {
        tile->isBackedUp = false;
        if (undoes) {
          copyPhase(*tile, 1 - phase());
        }
      }
      backedUp_.clear();
      isEditing_ = false;
    };
    isEditing_ = true;
    try {
      paints();
    } catch (...) {
      finish(true);
      throw;
    }
    finish(false);
  }

  std::size_t listed() const {
    std::size_t count = 0;
    for (const Worker& worker : workers_) {
      count += worker.next.size();
    }
    return count;
  }

  /// Sets the generations in a round. It must follow any painting.
  void prepare(int depth) {
    painted_ = nullptr;
    const bool everything = !std::exchange(areListsSound_, false) || depth_ != depth;
    depth_ = depth;
    if (everything) {
      for (Worker& worker : workers_) {
        worker.next.clear();
        worker.missing.clear();
        worker.emptied.clear();
      }
      edited_.assign(store_.begin(), store_.end());
      for (Tile* tile : edited_) {
        tile->listedFor = 0;
      }
    }
    std::sort(edited_.begin(), edited_.end(),
              [](Tile* a, Tile* b) { return readsBefore(a->index, b->index); });
    for (Tile* tile : edited_) {
      tile->isEdited = false;
    }
    for (Tile* tile : std::exchange(edited_, {})) {
      tile->awakeUntil = round_ + 2;
      const std::uint32_t reach = reachOf(*tile);
      for (int direction = 0; direction < Shape::around; ++direction) {
        if ((reach >> direction & 1) != 0 || store_.neighbour(*tile, direction) != nullptr) {
          wake(*tile, direction, round_).awakeUntil = round_ + 2;
        }
      }
    }
    areListsSound_ = true;
  }

  /// If it throws, the cells are as they were, and `prepare` must come next.
  [[gnu::noinline]] void runRound() {
    const auto members =
        static_cast<int>(std::clamp<std::size_t>(listed() / minTilesPerThread, 1, pool_.size()));
    beginRound(members);
    if (members == 1) {
      work(0, false);
    } else {
      pool_.forEach(members, members,
                    [&](std::int64_t /*index*/, int member) { work(member, true); });
    }
    endRound();
  }

  /// Whether `runRounds` serves the rule.
  bool stepsBands() const { return stepper_.isPlain(); }

  /// A round of each, in which their bands share the kernel's lanes. The fields have one thread,
  /// and the same rule, depth and phase.
  static void runRounds(std::span<TileField* const> fields) {
    const TileField& first = *fields[0];
    kernel::Bands& bands = fields[0]->workers_[0].bands;
    std::array<std::pair<TileField*, Tile*>, kernel::Bands::capacity> owners;
    const auto flush = [&] {
      first.stepper_.runBands(bands);
      for (int index = 0; index < bands.count; ++index) {
        const auto [field, tile] = owners[index];
        field->spreadChanges(*tile, bands.items[index], field->workers_.front(), false);
      }
      bands.count = 0;
    };
    first.beginBands(bands);
    for (TileField* field : fields) {
      field->beginRound(1);
      for (Tile* tile : field->workers_.front().now) {
        owners[bands.count] = {field, tile};
        field->addBand(*tile, bands);
        if (bands.count == kernel::Bands::capacity) {
          flush();
        }
      }
    }
    flush();
    for (TileField* field : fields) {
      field->endRound();
    }
  }

private:
  static constexpr std::size_t tilesPerBatch = dimensions == 2 ? 32 : 1;
  /// A thread that had fewer would cost more to wake than it saved.
  static constexpr std::size_t minTilesPerThread = dimensions == 2 ? 128 : 6;

  // NOLINTNEXTLINE(*.Padding): what other threads take from has a cache line of its own.
  struct alignas(64) Worker {
    explicit Worker(Buffer room) : block(std::move(room)) {}

    std::vector<Tile*> now;
    std::atomic<std::size_t> taken = 0;
    alignas(64) std::vector<Tile*> next;
    /// A tile, the direction in which it has no neighbour, and the rows that it has dirtyRows
    /// there.
    std::vector<std::tuple<Tile*, int, std::uint64_t>> missing;
    std::vector<Tile*> emptied;
    Buffer block;
    kernel::Bands bands;
  };

  void beginRound(int members) {
    areListsSound_ = false;
    while (static_cast<int>(workers_.size()) < members) {
      workers_.emplace_back(stepper_.makeBlock());
    }
    for (Worker& worker : workers_) {
      worker.now.swap(worker.next);
      worker.next.clear();
      worker.taken.store(0, std::memory_order_relaxed);
    }
  }

  void endRound() {
    for (Worker& worker : workers_) {
      for (const auto& [tile, direction, rows] : worker.missing) {
        wake(*tile, direction, round_ + 1).dirtyRows[1 - phase()] |= rows;
      }
      worker.missing.clear();
    }
    areListsSound_ = true;
    ++round_;
    odd_ = odd_ != (depth_ % 2 != 0);
    for (Worker& worker : workers_) {
      for (Tile* tile : worker.emptied) {
        if (tile->listedFor != round_) {
          store_.remove(tile);
        }
      }
      worker.emptied.clear();
    }
  }

  Tile* make(Point index) {
    const std::uint64_t bytes = (store_.size() + 1) * store_.tileBytes();
    if (bytes > std::min(memory_, claim_.room())) {
      throw OutOfRoom(*budget_);
    }
    claim_.grow(bytes, store_.size() * sizeof(PlacedBlock<Tile*>));
    return store_.make(index);
  }

  void copyPhase(Tile& tile, int from) const {
    std::copy_n(rowsOf(tile, from), planes_ * Shape::rows, rowsOf(tile, 1 - from));
    tile.occupied[1 - from] = tile.occupied[from];
    tile.population[1 - from] = tile.population[from];
  }

  /// The directions in which either phase has cells near the border.
  std::uint32_t reachOf(Tile& tile) const {
    std::array<std::uint64_t, Shape::rows> rows{};
    for (int word = 0; word < 2 * planes_ * Shape::rows; ++word) {
      rows[word % Shape::rows] |= tile.cells()[word];
    }
    return kernel_.settle(stepper_.plane(blank_, 0), rows.data());
  }

  /// Lists a tile's neighbour for a round, creating it if need be. Only between rounds.
  Tile& wake(Tile& tile, int direction, std::uint64_t round) {
    Tile* other = store_.neighbour(tile, direction);
    other = other != nullptr ? other : make(tile.index + Store::offsetOf(direction));
    list(*other, round, workers_[0], false);
    return *other;
  }

  static void list(Tile& tile, std::uint64_t round, Worker& worker, bool shared) {
    constexpr auto relaxed = std::memory_order_relaxed;
    if (tile.listedFor.load(relaxed) == round ||
        (shared && tile.listedFor.exchange(round, relaxed) == round)) {
      return;
    }
    tile.listedFor.store(round, relaxed);
    worker.next.push_back(&tile);
  }

  void work(std::size_t member, bool shared) {
    for (std::size_t turn = 0; turn < workers_.size(); ++turn) {
      Worker& source = workers_[(member + turn) % workers_.size()];
      const std::size_t count = source.now.size();
      const std::size_t take = shared ? tilesPerBatch : kernel::Bands::capacity;
      const auto claim = [&](std::size_t alone) {
        return shared ? source.taken.fetch_add(take) : alone;
      };
      for (std::size_t first = claim(0); first < count; first = claim(first + take)) {
        const std::span<Tile*> tiles(&source.now[first], std::min(take, count - first));
        if (stepper_.isPlain()) {
          stepBands(tiles, workers_[member], shared);
          continue;
        }
        for (Tile* tile : tiles) {
          stepTile(*tile, workers_[member], shared);
        }
      }
    }
  }

  void beginBands(kernel::Bands& bands) const {
    bands.count = 0;
    bands.generations = depth_;
    bands.offset = phase() * Shape::rows;
  }

  /// The same argument lets a tile's rows sleep one by one.
  void addBand(Tile& tile, kernel::Bands& bands) const {
    constexpr auto relaxed = std::memory_order_relaxed;
    const int from = phase();
    const std::uint64_t rows =
        tile.awakeUntil > round_ ? lowBits(Shape::size.y) : tile.dirtyRows[from].load(relaxed);
    tile.dirtyRows[from].store(0, relaxed);
    tile.population[1 - from] = -1;
    bands.items[bands.count++] = {tile.around.data(),
                                  rowsOf(tile, 1 - from),
                                  std::countr_zero(rows),
                                  64 - std::countl_zero(rows),
                                  {},
                                  false};
  }

  void stepBands(std::span<Tile*> tiles, Worker& worker, bool shared) {
    kernel::Bands& bands = worker.bands;
    beginBands(bands);
    for (Tile* tile : tiles) {
      addBand(*tile, bands);
    }
    stepper_.runBands(bands);
    for (int index = 0; index < bands.count; ++index) {
      spreadChanges(*tiles[index], bands.items[index], worker, shared);
    }
  }

  /// Lists the tiles that a band's changes can reach in the next round, and stirs those rows.
  void spreadChanges(Tile& tile, const kernel::Band& band, Worker& worker, bool shared) {
    constexpr auto relaxed = std::memory_order_relaxed;
    constexpr int side = Shape::size.y;
    constexpr std::uint64_t all = lowBits(side);
    const int from = phase();
    const std::array<std::uint64_t, 3>& changed = band.changed;
    const bool isOccupied = band.isOccupied;
    tile.occupied[1 - from] = isOccupied;
    if (tile.awakeUntil > round_ + 1) {
      list(tile, round_ + 1, worker, shared);
    } else if (changed[1] == 0 && !isOccupied && !tile.occupied[from]) {
      worker.emptied.push_back(&tile);
    }
    // Worked out for all nine first, since a branch for each could not be foreseen.
    std::array<std::uint64_t, 9> reached;
    unsigned directions = 0;
    for (int x = 0; x < 3; ++x) {
      // Bit `margin` of this stands for the tile's first row.
      const std::uint64_t highest = changed[x] << (Shape::margin + depth_);
      const std::uint64_t lowest = changed[x] << (Shape::margin - depth_);
      const std::uint64_t span =
          (~std::uint64_t{0} >> std::countl_zero(highest | 1)) & (lowest | (0 - lowest));
      reached[x] = span << (side - Shape::margin) & all;
      reached[3 + x] = span >> Shape::margin & all;
      reached[6 + x] = span >> (side + Shape::margin);
      directions |= (unsigned{reached[x] != 0} | unsigned{span != 0} << 3 |
                     unsigned{reached[6 + x] != 0} << 6)
                    << x;
    }
    for (; directions != 0; directions &= directions - 1) {
      const int direction = std::countr_zero(directions);
      if (Tile* other = store_.neighbour(tile, direction)) {
        std::atomic<std::uint64_t>& dirtyRows = other->dirtyRows[1 - from];
        shared ? void(dirtyRows.fetch_or(reached[direction], relaxed))
               : dirtyRows.store(dirtyRows.load(relaxed) | reached[direction], relaxed);
        list(*other, round_ + 1, worker, shared);
      } else {
        worker.missing.push_back({&tile, direction, reached[direction]});
      }
    }
  }

  void stepTile(Tile& tile, Worker& worker, bool shared) {
    const int from = phase();
    tile.population[1 - from] = -1;
    for (int plane = 0; plane < planes_; ++plane) {
      kernel_.gather(tile.around.data(), (from * planes_ + plane) * Shape::rows,
                     stepper_.plane(worker.block, plane));
    }
    stepper_.run(worker.block, depth_, odd_);
    std::uint32_t reach = tile.awakeUntil > round_ + 1 ? 1U << Store::itself : 0;
    for (int plane = 0; plane < planes_; ++plane) {
      reach |= kernel_.settle(stepper_.plane(worker.block, plane),
                              rowsOf(tile, 1 - from) + plane * Shape::rows);
    }
    tile.occupied[1 - from] = (reach & kernel::tileIsOccupied) != 0;
    if (reach == 0 && !tile.occupied[from]) {
      worker.emptied.push_back(&tile);
    }
    for (reach &= ~kernel::tileIsOccupied; reach != 0; reach &= reach - 1) {
      if (Tile* other = store_.neighbour(tile, std::countr_zero(reach))) {
        list(*other, round_ + 1, worker, shared);
      } else {
        worker.missing.push_back({&tile, std::countr_zero(reach), 0});
      }
    }
  }

  Stepper stepper_;
  int planes_;
  const kernel::TileRoutines& kernel_;
  ThreadPool& pool_;
  std::uint64_t memory_;
  std::shared_ptr<MemoryBudget> budget_;
  Claim claim_{budget_};
  Store store_;
  Buffer blank_ = stepper_.makeBlock();
  std::deque<Worker> workers_;
  std::vector<Tile*> edited_;
  std::vector<Tile*> backedUp_;
  Tile* painted_ = nullptr;
  bool isEditing_ = false;
  bool areListsSound_ = true;
  std::uint64_t round_ = 2;
  bool odd_;
  int depth_;
};

} // namespace petri
