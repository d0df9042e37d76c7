#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace petri {

/// A fork-join pool. Threads are started on first need and then kept, so that sharing out a
/// generation costs microseconds. The calling thread is member 0 and works too.
class ThreadPool {
public:
  /// No two tasks run at once with the same `member`.
  using Task = std::function<void(std::int64_t index, int member)>;

  static constexpr int maxSize = 1024;
  /// For a count of threads as `Resources` has it, where 0 means every core.
  static int sizeFor(int threads);

  explicit ThreadPool(int size);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return size_; }
  void resize(int size) { size_ = size; }

  /// Runs the task for each index below `count` on at most `members` threads, and waits for all.
  /// If a task throws, those not yet begun are skipped, and the first exception is thrown here.
  void forEach(std::int64_t count, int members, const Task& task);

private:
  class Helpers;

  /// A forked process has a copy of the pool, but none of its threads.
  void forgetParentsHelpers();

  int size_;
  std::unique_ptr<Helpers> helpers_;
};

} // namespace petri
