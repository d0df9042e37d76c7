#pragma once

#include <functional>
#include <memory>
#include <string>

#include "petri/resources.h"

namespace petri::server {

/// A session on a thread of its own, which plays the part that a worker has in the browser.
class SessionThread {
public:
  /// It is called on the session's thread with each report. After one that `isLast`, the session
  /// has ended, since it was sent a malformed message or cannot go on.
  using Receiver = std::function<void(std::string report, bool isLast)>;

  SessionThread(const Resources& resources, Receiver receiver);
  SessionThread(const SessionThread&) = delete;
  SessionThread& operator=(const SessionThread&) = delete;
  /// Interrupts the work in hand, and does not wait for it. The thread frees the cells as it ends.
  ~SessionThread();

  /// Gives the bytes that are now waiting to be obeyed.
  std::size_t post(std::string message);
  /// For a page that may have missed some reports.
  void resume();

private:
  struct Shared;

  std::shared_ptr<Shared> shared_;
};

} // namespace petri::server
