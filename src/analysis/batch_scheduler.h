#pragma once

#include <chrono>
#include <map>
#include <vector>

#include "engine/cluster/packet.h"

namespace petri {

/// Numbered jobs that any rank can run: the soups of a census, or the runs of a sweep.
class Jobs {
public:
  enum class Kind { Soups, Sweep };

  virtual ~Jobs() = default;

  /// Its `Kind`, and all else that another rank needs to make the same jobs.
  virtual Packet terms() const = 0;
  virtual int threads() const = 0;
  /// What came of the jobs from `first` up to `end`.
  virtual Packet runBatch(std::uint64_t first, std::uint64_t end) = 0;
};

/// Dynamic load balancing: hands batches of jobs to ranks as they fall free, and runs some itself.
/// Batches come back in any order, but are added in their own, so what has been added is always of
/// the first so many jobs.
class BatchScheduler {
public:
  using Clock = std::chrono::steady_clock;

  BatchScheduler(Network& network, Jobs& jobs, std::uint64_t first, std::uint64_t total,
                 std::function<void(Packet&)> add);
  BatchScheduler(const BatchScheduler&) = delete;
  BatchScheduler& operator=(const BatchScheduler&) = delete;
  /// Waits for the batches that are still out.
  ~BatchScheduler();

  void workUntil(Clock::time_point deadline);
  /// Assigns no more, and adds what is out.
  void finish();

private:
  /// The next batch's first job and end.
  std::pair<std::uint64_t, std::uint64_t> nextBatch(int rank);
  void assign(int rank);
  void takeReply();
  void record(int rank, Packet reply);

  Network& network_;
  Jobs& jobs_;
  std::function<void(Packet&)> add_;
  std::uint64_t added_;
  std::uint64_t next_;
  std::uint64_t total_;
  int out_ = 0;
  /// The size of each rank's batches.
  std::vector<double> sizes_;
  /// Batches that wait for earlier ones, by their first jobs, with their ends.
  std::map<std::uint64_t, std::pair<std::uint64_t, Packet>> early_;
};

/// Runs a batch, and gives the reply that a scheduler expects.
Packet replyTo(Jobs& jobs, std::uint64_t first, std::uint64_t end);

} // namespace petri
