#include "analysis/dealer.h"
#include "engine/cluster/cluster_engine.h"

namespace petri {

void followLeader(Network& network) {
  SlabKeeper slabs(network);
  SoupHand soups;
  while (true) {
    Letter letter(network.receive(0).bytes);
    const auto order = letter.take<Order>();
    if (order == Order::Dismiss) {
      return;
    }
    network.send({0, replyOf([&] {
                    return order == Order::Soups ? soups.obey(letter) : slabs.obey(order, letter);
                  })});
  }
}

void dismissFollowers(Network& network) {
  for (int rank = 1; rank < network.ranks(); ++rank) {
    network.send({rank, Letter::of(Order::Dismiss).bytes()});
  }
}

} // namespace petri
