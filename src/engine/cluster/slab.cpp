#include "engine/cluster/slab.h"

#include <map>
#include <thread>

#include "base/arithmetic.h"
#include "base/bits.h"

namespace petri {
namespace {

/// `copyBits` reads beyond its last bit.
constexpr std::int64_t copyOverread = 16;

std::uint8_t* bitsOf(std::string& bytes) { return reinterpret_cast<std::uint8_t*>(bytes.data()); }

} // namespace

Slab::Slab(Network& network, Packet& command)
    : network_(network), partition_(command.take<Partition>()),
      own_(partition_.slab(network.rank())), frame_(partition_.frame(network.rank())),
      pool_(command.take<int>()) {
  const Grid& whole = partition_.grid;
  const Rule rule = Rule::parse(command.take<std::string>(), whole.dimensions());
  const auto simd = command.take<std::string>();
  const kernel::Routines& routines = kernel::routinesOrBest(simd);
  const Edges edges = hasPlainSides(whole) ? whole.edges() : Edges::Dead;
  const Grid grid = whole.dimensions() == 2 ? Grid::flat(frame_.size.x, frame_.size.y, edges)
                                            : Grid::solid(frame_.size, edges);
  try {
    cells_ =
        makeBitEngine({rule, grid, pool_, routines, command.take<std::uint64_t>()}, frame_.first);
  } catch (const Error& error) {
    throw Error(error.subject(), "a rank's share is too large: " + error.cause());
  }
  planTraffic();
}

void Slab::Traffic::add(int rank, std::vector<Piece> list, int planes) {
  std::int64_t cells = 0;
  for (const Piece& piece : list) {
    cells += piece.length;
  }
  if (cells > 0) {
    messages.push_back({rank, std::string(ceilDiv(cells * planes, 8) + copyOverread, '\0')});
    pieces.push_back(std::move(list));
  }
}

void Slab::planTraffic() {
  const int planes = cells_->current().planes();
  std::map<int, std::vector<Piece>> wanted;
  partition_.forEachPiece(network_.rank(), [&](const Piece& piece) {
    wanted[partition_.ownerOf(piece.source)].push_back(piece);
  });
  for (int rank = 0; rank < partition_.ranks; ++rank) {
    // On a plain grid, those who want cells of this rank are those whom it wants some of.
    std::vector<Piece> owed;
    if (wanted.contains(rank) || !hasPlainSides(partition_.grid)) {
      partition_.forEachPiece(rank, [&](const Piece& piece) {
        if (own_.contains(piece.source)) {
          owed.push_back(piece);
        }
      });
    }
    outgoing_.add(rank, std::move(owed), planes);
    incoming_.add(rank, std::move(wanted[rank]), planes);
  }
}

std::uint8_t* Slab::rowOf(int plane, Point cell) const {
  return cells_->current().row(plane, cell.y - frame_.first.y, cell.z - frame_.first.z);
}

void Slab::pack() {
  for (std::size_t index = 0; index < outgoing_.messages.size(); ++index) {
    std::uint8_t* bits = bitsOf(outgoing_.messages[index].bytes);
    std::int64_t at = 0;
    for (int plane = 0; plane < cells_->current().planes(); ++plane) {
      for (const Piece& piece : outgoing_.pieces[index]) {
        const std::int64_t stretch = piece.step == Point{1} ? piece.length : 1;
        Point cell = piece.source;
        for (const std::int64_t end = at + piece.length; at < end; at += stretch) {
          copyBits(bits, at, rowOf(plane, cell), cell.x - frame_.first.x, stretch);
          cell = cell + piece.step;
        }
      }
    }
  }
}

void Slab::unpack() {
  for (std::size_t index = 0; index < incoming_.messages.size(); ++index) {
    std::int64_t at = 0;
    for (int plane = 0; plane < cells_->current().planes(); ++plane) {
      for (const Piece& piece : incoming_.pieces[index]) {
        copyBits(rowOf(plane, piece.target), piece.target.x - frame_.first.x,
                 bitsOf(incoming_.messages[index].bytes), at, piece.length);
        at += piece.length;
      }
    }
  }
}

void Slab::advance(int generations) {
  const int axis = partition_.axis();
  const std::int64_t first = own_.first[axis] - frame_.first[axis];
  const std::int64_t slices = own_.size[axis];
  const bool hasInterior = hasPlainSides(partition_.grid) && slices > 2 * generations;
  const auto awaitHalos = [&] {
    while (!network_.isExchangeDone()) {
      std::this_thread::yield();
    }
  };
  pack();
  network_.beginExchange(outgoing_.messages, incoming_.messages);
  try {
    if (hasInterior) {
      cells_->stepSlices(first + generations, slices - 2 * generations, generations,
                         [&] { network_.isExchangeDone(); });
    }
  } catch (...) {
    awaitHalos();
    throw;
  }
  awaitHalos();
  unpack();
  cells_->stepSlices(first, hasInterior ? generations : slices, generations, {});
  if (hasInterior) {
    cells_->stepSlices(first + slices - generations, generations, generations, {});
  }
  cells_->swap();
  for (const std::vector<Piece>& pieces : incoming_.pieces) {
    for (const Piece& piece : pieces) {
      cells_->current().write({piece.target - frame_.first, piece.length, 0});
    }
  }
}

Packet Slab::rows(const Box& box) const {
  const int planes = cells_->current().planes();
  const std::int64_t rowBytes = ceilDiv(box.size.x, 8);
  std::string bytes(rowBytes * box.size.y * planes, '\0');
  for (std::int64_t row = 0; row < box.size.y * planes; ++row) {
    copyBits(bitsOf(bytes) + row * rowBytes, 0,
             rowOf(static_cast<int>(row / box.size.y), box.first + Point{0, row % box.size.y}),
             box.first.x - frame_.first.x, box.size.x);
  }
  return Packet::of(bytes);
}

Packet Slab::obey(Command command, Packet& packet) {
  if (command == Command::Write) {
    while (!packet.isRead()) {
      Run run = packet.take<Run>();
      run.first = run.first - frame_.first;
      cells_->current().write(run);
    }
  } else if (command == Command::Fill) {
    const auto box = packet.take<Box>();
    if (overlap(box, own_)) {
      cells_->fill(common(box, own_), packet.take<Soup>());
    }
  } else if (command == Command::Advance) {
    advance(packet.take<int>());
  } else if (command == Command::Population) {
    return Packet::of(*cells_->population().toInt64());
  } else if (command == Command::Bounds) {
    const std::optional<Bounds> bounds = cells_->bounds();
    return bounds ? Packet::of(bounds->box()) : Packet();
  } else {
    return rows(packet.take<Box>());
  }
  return Packet();
}

} // namespace petri
