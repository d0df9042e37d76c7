#include "base/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <utility>
#include <vector>

#include "base/machine.h"

namespace petri {

/// The threads besides the caller's, and all that they share.
class ThreadPool::Helpers {
public:
  Helpers() = default;
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers();

  bool areOfThisProcess() const { return process_ == getpid(); }
  /// Returns how many members there can be, which is fewer if the system has no more threads.
  int start(int members);
  void run(std::int64_t count, int members, const Task& task);

private:
  void runTasks(const Task& task, int member);
  void serve(int member, std::uint64_t lastRound);
  template <class Condition> void await(std::condition_variable& signal, Condition condition);

  pid_t process_ = getpid();
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;

  // A round's details change only under the mutex while no helper is busy.
  const Task* task_ = nullptr; // Null once a round takes no more helpers.
  std::int64_t count_ = 0;
  int members_ = 0;
  bool isClosing_ = false;
  std::exception_ptr failure_;
  std::atomic<std::uint64_t> round_ = 0;
  std::atomic<std::int64_t> nextIndex_ = 0;
  std::atomic<int> busy_ = 0;
};

int ThreadPool::sizeFor(int threads) {
  return threads > 0 ? std::min(threads, maxSize) : usableCores();
}

ThreadPool::ThreadPool(int size) : size_(size) {}
ThreadPool::~ThreadPool() { forgetParentsHelpers(); }

void ThreadPool::forgetParentsHelpers() {
  if (helpers_ && !helpers_->areOfThisProcess()) {
    // To destroy them would be to wait for ever for threads that are not there.
    [[maybe_unused]] const Helpers* const abandoned = helpers_.release();
  }
}

void ThreadPool::forEach(std::int64_t count, int members, const Task& task) {
  members = static_cast<int>(std::min<std::int64_t>({members, size_, count}));
  if (members <= 1) {
    for (std::int64_t index = 0; index < count; ++index) {
      task(index, 0);
    }
    return;
  }
  forgetParentsHelpers();
  if (!helpers_) {
    helpers_ = std::make_unique<Helpers>();
  }
  if (const int started = helpers_->start(members); started < members) {
    size_ = started;
  }
  helpers_->run(count, members, task);
}

ThreadPool::Helpers::~Helpers() {
  {
    const std::lock_guard lock(mutex_);
    isClosing_ = true;
    ++round_;
  }
  started_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

/// Spins before it sleeps: rounds follow each other faster than the system can wake a thread.
template <class Condition>
void ThreadPool::Helpers::await(std::condition_variable& signal, Condition condition) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::microseconds(200);
  while (!condition()) {
    if (Clock::now() > deadline) {
      std::unique_lock lock(mutex_);
      signal.wait(lock, condition);
      return;
    }
    std::this_thread::yield();
  }
}

void ThreadPool::Helpers::run(std::int64_t count, int members, const Task& task) {
  {
    const std::lock_guard lock(mutex_);
    task_ = &task;
    count_ = count;
    members_ = members;
    nextIndex_ = 0;
    ++round_;
  }
  started_.notify_all();
  runTasks(task, 0);
  {
    // A helper that has not woken by now is not waited for.
    const std::lock_guard lock(mutex_);
    task_ = nullptr;
  }
  await(finished_, [&] { return busy_ == 0; });
  if (failure_) {
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }
}

void ThreadPool::Helpers::runTasks(const Task& task, int member) {
  try {
    for (std::int64_t index = nextIndex_++; index < count_; index = nextIndex_++) {
      task(index, member);
    }
  } catch (...) {
    nextIndex_ = count_;
    const std::lock_guard lock(mutex_);
    failure_ = failure_ ? failure_ : std::current_exception();
  }
}

int ThreadPool::Helpers::start(int members) {
  try {
    for (int member = static_cast<int>(threads_.size()) + 1; member < members; ++member) {
      threads_.emplace_back(&Helpers::serve, this, member, round_.load());
    }
  } catch (const std::system_error&) {
    return static_cast<int>(threads_.size()) + 1;
  }
  return members;
}

void ThreadPool::Helpers::serve(int member, std::uint64_t lastRound) {
  while (true) {
    await(started_, [&] { return round_ != lastRound; });
    std::unique_lock lock(mutex_);
    if (isClosing_) {
      return;
    }
    lastRound = round_;
    if (task_ == nullptr || member >= members_) {
      continue;
    }
    const Task& task = *task_;
    ++busy_;
    lock.unlock();
    runTasks(task, member);
    lock.lock();
    if (--busy_ == 0) {
      finished_.notify_one();
    }
  }
}

} // namespace petri
