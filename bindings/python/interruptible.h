#pragma once

// Long work with the GIL released and Ctrl-C honoured.

#include <future>
#include <mutex>
#include <pybind11/pybind11.h>
#include <utility>

#include "petri/universe.h"

namespace petri::python {

/// Does the work on another thread, while this one lets Python see its signals. If a handler
/// raises, the work is stopped, and the exception goes on.
template <class Work> auto runInterruptibly(Work work) {
  std::atomic<bool> stop = false;
  auto result = [&] {
    try {
      return std::async(std::launch::async, [&] { return work(Monitor{&stop}); });
    } catch (const std::system_error&) {
      throw std::bad_alloc(); // There is no room for the thread's stack.
    }
  }();
  const auto isDoneWithin = [&](std::chrono::milliseconds time) {
    const pybind11::gil_scoped_release released;
    return result.wait_for(time) == std::future_status::ready;
  };
  while (!isDoneWithin(std::chrono::milliseconds(20))) {
    if (PyErr_CheckSignals() != 0) {
      stop = true;
      while (!isDoneWithin(std::chrono::seconds(1))) {
      }
      throw pybind11::error_already_set();
    }
  }
  return result.get();
}

/// A universe that Python's threads take turns with. No thread waits for its lock with the GIL.
class Shared {
public:
  Shared(Universe universe, Resources resources)
      : universe_(std::move(universe)), resources_(std::move(resources)) {}

  /// Those that it was made with.
  const Resources& resources() const { return resources_; }

  /// For work that soon ends, and touches no Python object.
  template <class Work> auto briefly(Work work) {
    const Call call(this);
    const pybind11::gil_scoped_release released;
    const std::lock_guard turn(mutex_);
    return work(universe_);
  }

  template <class Work> auto atLength(Work work) {
    const Call call(this);
    return runInterruptibly([&](const Monitor& monitor) {
      const std::lock_guard turn(mutex_);
      return work(universe_, monitor);
    });
  }

private:
  /// A signal handler runs on the thread that waits for the work, so it must not wait for the lock.
  class Call {
  public:
    explicit Call(const Shared* shared) : outer_(std::exchange(current, shared)) {
      if (outer_ == shared) {
        throw Error(Subject::Other, "a signal handler cannot use a universe that is at work; "
                                    "raise an exception there, and use it afterwards");
      }
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { current = outer_; }

  private:
    static inline thread_local const Shared* current = nullptr;
    const Shared* outer_;
  };

  std::mutex mutex_;
  Universe universe_;
  Resources resources_;
};

} // namespace petri::python
