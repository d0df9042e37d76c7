#pragma once

#include "engine/cluster/packet.h"
#include "engine/cluster/partition.h"
#include "engine/dense/dense_engine.h"

namespace petri {

/// One rank's part of a grid, in the grid's own coordinates. Between passes its halo is empty.
class Slab {
public:
  /// From the rest of an order to open.
  Slab(Network& network, Packet& command);

  /// Any order from `Write` to `Rows`.
  Packet obey(Command command, Packet& packet);

private:
  /// The pieces that go in each of some messages.
  struct Traffic {
    void add(int rank, std::vector<Piece> list, int planes);

    std::vector<Network::Message> messages;
    std::vector<std::vector<Piece>> pieces;
  };

  void planTraffic();
  void advance(int generations);
  void pack();
  void unpack();
  std::uint8_t* rowOf(int plane, Point cell) const;
  Packet rows(const Box& box) const;

  Network& network_;
  Partition partition_;
  Box own_;
  Box frame_;
  ThreadPool pool_;
  std::unique_ptr<BitEngine> cells_;
  Traffic outgoing_;
  Traffic incoming_;
};

} // namespace petri
