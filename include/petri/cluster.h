#pragma once

// Sharing a universe or a census among processes. Rank 0 leads: it uses the library as usual, with
// the network in its `Resources`. Every other rank calls `followLeader`.

#include <span>
#include <string>

namespace petri {

/// The link between ranks. The command line has one over MPI. Only the thread that calls the
/// library uses it, and a link that fails is expected to end the process.
class Network {
public:
  struct Message {
    /// Where it goes to, or comes from.
    int rank = 0;
    std::string bytes;
  };

  static constexpr int anyRank = -1;

  virtual ~Network() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;

  /// Does not wait. Messages from one rank to another keep their order.
  virtual void send(Message message) = 0;
  virtual bool hasMessage() = 0;
  virtual Message receive(int from) = 0;

  /// Starts to send some messages and to fill others, whose sizes are set, apart from those above.
  /// A rank may name itself. All stay in place until the exchange is done.
  virtual void beginExchange(std::span<const Message> outgoing, std::span<Message> incoming) = 0;
  /// Helps it along, and says whether it is done.
  virtual bool isExchangeDone() = 0;
};

/// Works for rank 0 until it calls `dismissFollowers`. Errors go to rank 0, which throws them.
void followLeader(Network& network);
/// Rank 0 calls this last, once its universes and censuses are gone.
void dismissFollowers(Network& network);

} // namespace petri
