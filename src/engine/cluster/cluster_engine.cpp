// The cluster engine uses domain decomposition with halo exchange. It shares a bounded grid among
// ranks, as slabs (partition.h).
//
// Rank 0 holds the engine, and the others obey its orders (packet.h). So options, files, errors and
// Ctrl-C are one process's business, and all else is as it is with no cluster. Rank 0 has a slab
// too, which it orders about in the same way.
//
// In a pass, each rank starts to exchange halos with its neighbours, steps the interior that does
// not need them, and then steps the two strips that do (slab.cpp). Cells pass through rank 0 only
// when they are read or written, a little at a time.

#include "engine/cluster/cluster_engine.h"

#include "base/arithmetic.h"

namespace petri {
namespace {

constexpr std::int64_t packetBytes = 1 << 20;

Partition partitionFor(const EngineSetup& setup) {
  Partition partition{setup.grid};
  Point share = setup.grid.size();
  std::int64_t& slices = share[partition.axis()];
  partition.ranks = static_cast<int>(std::min<std::int64_t>(setup.network->ranks(), slices));
  slices /= partition.ranks;
  // Each strip is computed with a margin of its own, so deep halos cost about 2 * depth slices. A
  // twisted halo is copied a cell at a time.
  const std::int64_t maxDepth =
      hasPlainSides(setup.grid) ? std::max<std::int64_t>(slices / 64, 4) : 8;
  partition.depth =
      bestDepthFor(setup, share, static_cast<int>(std::min<std::int64_t>(maxDepth, 128)));
  return partition;
}

class ClusterEngine final : public Engine {
public:
  explicit ClusterEngine(const EngineSetup& setup)
      : network_(*setup.network), states_(setup.rule.states()), partition_(partitionFor(setup)),
        own_(network_) {}

  ~ClusterEngine() override {
    try {
      ask(0, partition_.ranks, command(Command::Close));
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): they close at exit anyway
    }
  }

  void open(const EngineSetup& setup) {
    askAll(command(Command::Open, partition_, setup.pool.size(), setup.rule.text(),
                   std::string(setup.routines.name), setup.memory));
  }

  std::string_view name() const override { return "cluster"; }

  BigInt advance(const BigInt& maxGenerations, const Stop& /*stop*/) override {
    const auto generations =
        static_cast<int>(*std::min<BigInt>(maxGenerations, partition_.depth).toInt64());
    flush();
    isTorn_ = true;
    ask(0, partition_.ranks, command(Command::Advance, generations));
    isTorn_ = false;
    return generations;
  }

  void write(std::span<const Run> runs, Point offset) override {
    for (Run run : runs) {
      run.first = run.first + offset;
      if (!addressee_.contains(run.first) || std::ssize(unsent_.bytes()) >= packetBytes) {
        flush();
        addressee_ = partition_.slab(partition_.ownerOf(run.first));
      }
      if (unsent_.bytes().empty()) {
        unsent_ = command(Command::Write);
      }
      unsent_.put(run);
    }
  }

  void fill(const Box& box, const Soup& soup) override {
    askAll(command(Command::Fill, box, soup));
  }

  BigInt population() const override {
    BigInt total;
    for (Packet& reply : askAll(command(Command::Population))) {
      total += reply.take<std::int64_t>();
    }
    return total;
  }

  std::optional<Bounds> bounds() const override {
    std::optional<Box> all;
    for (Packet& reply : askAll(command(Command::Bounds))) {
      if (!reply.isRead()) {
        const auto box = reply.take<Box>();
        all = hull(all.value_or(box), box);
      }
    }
    return boundsOf(all);
  }

  void readRow(Point first, std::span<State> states) const override {
    if (!states.empty()) {
      fetch({first, {std::ssize(states), 1, 1}}).readRow({}, states);
    }
  }

  void visitRuns(const RunVisitor& visit) const override {
    const std::int64_t maxRows = ceilDiv(packetBytes, ceilDiv(partition_.grid.size().x, 8));
    for (int rank = 0; rank < partition_.ranks; ++rank) {
      const Box slab = partition_.slab(rank);
      for (Point at = slab.first; at.z <= slab.last().z; ++at.z) {
        for (at.y = slab.first.y; at.y <= slab.last().y; at.y += maxRows) {
          fetch({at, {slab.size.x, std::min(maxRows, slab.last().y - at.y + 1), 1}})
              .visitRuns(at, visit);
        }
      }
    }
  }

private:
  template <class... Values> Packet command(Command kind, const Values&... values) const {
    return Packet::of(kind, reinterpret_cast<std::uintptr_t>(this), values...);
  }

  /// Every reply is taken before any error is thrown, so none is left for a later question.
  std::vector<Packet> ask(int first, int end, Packet packet) const {
    for (int rank = std::max(first, 1); rank < end; ++rank) {
      network_.send({rank, packet.bytes()});
    }
    std::vector<std::string> replies;
    for (int rank = first; rank < end; ++rank) {
      replies.push_back(rank > 0 ? network_.receive(rank).bytes : replyOf([&] {
        return own_.obey(packet.take<Command>(), packet);
      }));
    }
    std::vector<Packet> opened;
    opened.reserve(replies.size());
    for (std::string& reply : replies) {
      opened.push_back(openReply(std::move(reply)));
    }
    return opened;
  }

  std::vector<Packet> askAll(Packet packet) const {
    flush();
    return ask(0, partition_.ranks, std::move(packet));
  }

  void flush() const {
    if (isTorn_) {
      throw Error(Subject::Size, "a rank failed during a step, so the cells are lost");
    }
    if (!unsent_.bytes().empty()) {
      const int rank = partition_.ownerOf(addressee_.first);
      ask(rank, rank + 1, std::exchange(unsent_, Packet()));
    }
  }

  /// Some rows of one layer of one slab.
  BitGrid fetch(const Box& box) const {
    flush();
    const int rank = partition_.ownerOf(box.first);
    const auto bytes = ask(rank, rank + 1, command(Command::Rows, box))[0].take<std::string>();
    BitGrid rows(box.size, states_);
    const std::size_t planeBytes = bytes.size() / rows.planes();
    for (int plane = 0; plane < rows.planes(); ++plane) {
      std::memcpy(rows.row(plane, 0, 0), &bytes[plane * planeBytes], planeBytes);
    }
    return rows;
  }

  Network& network_;
  int states_;
  Partition partition_;
  mutable SlabKeeper own_;
  /// Runs that wait for more to the same slab.
  mutable Packet unsent_;
  Box addressee_;
  /// Whether a pass has failed, which may leave the slabs at different generations.
  bool isTorn_ = false;
};

} // namespace

Packet SlabKeeper::obey(Command command, Packet& packet) {
  const auto engine = packet.take<std::uintptr_t>();
  if (command == Command::Open) {
    slabs_.try_emplace(engine, network_, packet);
  } else if (command == Command::Close) {
    slabs_.erase(engine);
  } else {
    return slabs_.at(engine).obey(command, packet);
  }
  return Packet();
}

std::unique_ptr<Engine> makeClusterEngine(const EngineSetup& setup) {
  if (!setup.grid.isBounded()) {
    throw Error(Subject::Size, "ranks can share only a bounded grid; give --size");
  }
  auto engine = std::make_unique<ClusterEngine>(setup);
  engine->open(setup);
  return engine;
}

} // namespace petri
