#include "analysis/batch_scheduler.h"

#include <algorithm>

#include "base/stopwatch.h"

namespace petri {

BatchScheduler::BatchScheduler(Network& network, Jobs& jobs, std::uint64_t first,
                               std::uint64_t total, std::function<void(Packet&)> add)
    : network_(network), jobs_(jobs), add_(std::move(add)), added_(first), next_(first),
      total_(total), sizes_(network.ranks(), jobs.threads()) {
  // With a second in hand, a rank never waits for the scheduler.
  for (int batch = 0; batch < 2 * (network.ranks() - 1); ++batch) {
    assign(1 + batch % (network.ranks() - 1));
  }
}

BatchScheduler::~BatchScheduler() {
  for (; out_ > 0; --out_) {
    network_.receive(Network::anyRank);
  }
}

std::pair<std::uint64_t, std::uint64_t> BatchScheduler::nextBatch(int rank) {
  // Batches shrink towards the end, so that all ranks finish together.
  const std::uint64_t share = (total_ - next_) / (4 * sizes_.size()) + jobs_.threads();
  const std::uint64_t size =
      std::min({static_cast<std::uint64_t>(sizes_[rank]), share, total_ - next_});
  next_ += size;
  return {next_ - size, next_};
}

void BatchScheduler::assign(int rank) {
  if (next_ < total_) {
    const auto [first, end] = nextBatch(rank);
    network_.send({rank, Packet::of(Command::Batch, jobs_.terms().bytes(), first, end).bytes()});
    ++out_;
  }
}

void BatchScheduler::record(int rank, Packet reply) {
  const auto first = reply.take<std::uint64_t>();
  const auto end = reply.take<std::uint64_t>();
  const auto seconds = reply.take<double>();
  // The scheduler looks up often. The more ranks it has to hear, the more rarely each may speak.
  const double wanted = rank == 0 ? 0.02 : std::max(0.1, 0.002 * network_.ranks());
  const double fitting = static_cast<double>(end - first) * wanted / std::max(seconds, 1e-6);
  sizes_[rank] = std::clamp<double>(fitting, jobs_.threads(), 4 * sizes_[rank]);
  early_.try_emplace(first, end, Packet(reply.take<std::string>()));
  while (auto due = early_.extract(added_)) {
    add_(due.mapped().second);
    added_ = due.mapped().first;
  }
}

void BatchScheduler::takeReply() {
  Network::Message message = network_.receive(Network::anyRank);
  --out_;
  record(message.rank, openReply(std::move(message.bytes)));
  assign(message.rank);
}

void BatchScheduler::workUntil(Clock::time_point deadline) {
  do {
    if (next_ < total_) {
      const auto [first, end] = nextBatch(0);
      record(0, replyTo(jobs_, first, end));
    }
    while (out_ > 0 && (next_ == total_ || network_.hasMessage())) {
      takeReply();
    }
  } while (next_ < total_ && Clock::now() < deadline);
}

void BatchScheduler::finish() {
  total_ = next_;
  workUntil({});
}

Packet replyTo(Jobs& jobs, std::uint64_t first, std::uint64_t end) {
  const Stopwatch watch;
  const Packet results = jobs.runBatch(first, end);
  return Packet::of(first, end, watch.seconds(), results.bytes());
}

} // namespace petri
