#include "analysis/parallel_soups.h"
#include "analysis/sweep_runner.h"
#include "engine/cluster/cluster_engine.h"

namespace petri {
namespace {

/// Runs the batches that a scheduler assigns, and keeps the jobs for as long as their terms hold.
class BatchWorker {
public:
  Packet obey(Packet& packet) {
    if (const auto text = packet.take<std::string>(); text != terms_) {
      terms_.clear();
      Packet terms(text);
      jobs_ = terms.take<Jobs::Kind>() == Jobs::Kind::Soups ? ParallelSoups::from(terms)
                                                            : SweepRunner::from(terms);
      terms_ = text;
    }
    const auto first = packet.take<std::uint64_t>();
    return replyTo(*jobs_, first, packet.take<std::uint64_t>());
  }

private:
  std::string terms_;
  std::unique_ptr<Jobs> jobs_;
};

} // namespace

void followLeader(Network& network) {
  SlabKeeper slabs(network);
  BatchWorker batches;
  while (true) {
    Packet packet(network.receive(0).bytes);
    const auto command = packet.take<Command>();
    if (command == Command::Dismiss) {
      return;
    }
    network.send({0, replyOf([&] {
                    return command == Command::Batch ? batches.obey(packet)
                                                     : slabs.obey(command, packet);
                  })});
  }
}

void dismissFollowers(Network& network) {
  for (int rank = 1; rank < network.ranks(); ++rank) {
    network.send({rank, Packet::of(Command::Dismiss).bytes()});
  }
}

} // namespace petri
