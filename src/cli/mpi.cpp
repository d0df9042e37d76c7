// All that Petri knows of MPI. An error in it ends every rank, as MPI does by default.

#include <csignal>
#include <list>
#include <mpi.h>
#include <thread>
#include <unistd.h>

#include "commands.h"
#include "report.h"

namespace petri::cli {
namespace {

enum Tag { Messages, Halos };
/// MPI counts in an int.
constexpr std::size_t maxBytes = 1 << 30;

class MpiNetwork final : public Network {
public:
  MpiNetwork() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranksHere_);
    MPI_Comm_free(&machine);
  }
  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;

  ~MpiNetwork() override {
    for (Sending& sending : sendings_) {
      MPI_Wait(&sending.request, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }

  /// A rank's part of its machine.
  Resources share() {
    const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
    return {.threads = std::clamp(cores / ranksHere_, 1, availableThreads()),
            .memory = availableMemory() / ranksHere_,
            .network = this};
  }

  void send(Message message) override {
    sendings_.remove_if([](Sending& sending) {
      int isDone = 0;
      MPI_Test(&sending.request, &isDone, MPI_STATUS_IGNORE);
      return isDone != 0;
    });
    Sending& sending = sendings_.emplace_back(Sending{std::move(message.bytes)});
    MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE, message.rank,
              Messages, MPI_COMM_WORLD, &sending.request);
  }

  bool hasMessage() override { return probe(MPI_ANY_SOURCE).has_value(); }

  Message receive(int from) override {
    // MPI's own wait would spin, on a core that rank 0 may need while it writes a file.
    std::optional<MPI_Status> status;
    for (const Clock::time_point start = Clock::now();
         !(status = probe(from == anyRank ? MPI_ANY_SOURCE : from));) {
      if (secondsSince(start) < 0.02) {
        std::this_thread::yield();
      } else {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    }
    int size = 0;
    MPI_Get_count(&*status, MPI_BYTE, &size);
    Message message{status->MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.rank, Messages, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

  void beginExchange(std::span<const Message> outgoing, std::span<Message> incoming) override {
    const auto begin = [&](auto messages, auto transfer) {
      for (auto& [rank, bytes] : messages) {
        for (std::size_t at = 0; at < bytes.size(); at += maxBytes) {
          transfer(&bytes[at], static_cast<int>(std::min(maxBytes, bytes.size() - at)), MPI_BYTE,
                   rank, Halos, MPI_COMM_WORLD, &exchange_.emplace_back());
        }
      }
    };
    exchange_.clear();
    begin(incoming, MPI_Irecv);
    begin(outgoing, MPI_Isend);
  }

  bool isExchangeDone() override {
    int isDone = 0;
    MPI_Testall(static_cast<int>(exchange_.size()), exchange_.data(), &isDone, MPI_STATUSES_IGNORE);
    return isDone != 0;
  }

private:
  struct Sending {
    std::string bytes;
    MPI_Request request{};
  };

  static std::optional<MPI_Status> probe(int from) {
    int isThere = 0;
    MPI_Status status{};
    // A first look may only take in what has arrived.
    for (int look = 0; look < 2 && isThere == 0; ++look) {
      MPI_Iprobe(from, Messages, MPI_COMM_WORLD, &isThere, &status);
    }
    return isThere != 0 ? std::optional(status) : std::nullopt;
  }

  int rank_ = 0;
  int ranks_ = 1;
  int ranksHere_ = 1;
  std::list<Sending> sendings_;
  std::vector<MPI_Request> exchange_;
};

} // namespace

int amongRanks(int /*argc*/, char** /*argv*/, const std::function<int(const Resources&)>& program) {
  MpiNetwork network;
  if (network.rank() > 0) {
    // Rank 0 hears the same signal, and needs the others to save its work.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    followLeader(network);
    return Done;
  }
  const int status = program(network.share());
  dismissFollowers(network);
  return status;
}

} // namespace petri::cli
