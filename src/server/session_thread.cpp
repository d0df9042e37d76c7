#include "server/session_thread.h"

#include <condition_variable>
#include <mutex>
#include <pthread.h>
#include <system_error>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "session/dispatcher.h"

namespace petri::server {

using session::Problem;
using session::Report;

struct SessionThread::Shared {
  void run() {
    const std::optional<Problem> problem = session::problemIn([&] {
      session::Player player(resources);
      // The pointer is withdrawn before the player goes, however the loop ends.
      const std::shared_ptr<void> withdraw(nullptr, [&](void* /*nothing*/) { publish(nullptr); });
      publish(&player.session());
      while (takeTurn(player)) {
      }
    });
    if (problem) {
      send({.problem = Problem{Problem::Cause::Fatal, problem->message}});
    }
#ifdef __GLIBC__
    malloc_trim(0); // Otherwise glibc keeps a closed tab's memory for this process.
#endif
  }

  void publish(const session::Session* running) {
    const std::scoped_lock lock(mutex);
    session = running;
  }

  /// Waits for a request or for the next generation to be due. Says whether to go on.
  bool takeTurn(session::Player& player) {
    std::unique_lock lock(mutex);
    const auto hasNews = [&] { return isEnded || isResumed || !inbox.empty(); };
    if (const std::optional<double> wait = player.wait()) {
      changed.wait_for(lock, std::chrono::duration<double, std::milli>(*wait), hasNews);
    } else {
      changed.wait(lock, hasNews);
    }
    if (isEnded) {
      return false;
    }
    if (std::exchange(isResumed, false)) {
      player.reconnect();
    }
    const std::vector<std::string> messages = std::exchange(inbox, {});
    inboxBytes = 0;
    lock.unlock();
    const auto obey = [&](const std::string& message) { return send(dispatch(player, message)); };
    return std::all_of(messages.begin(), messages.end(), obey) && send(player.turn());
  }

  bool send(const Report& report) const {
    const bool isLast = report.problem && (report.problem->subject == Problem::Cause::Malformed ||
                                           report.problem->subject == Problem::Cause::Fatal);
    if (!report.isEmpty()) {
      receiver(encode(report), isLast);
    }
    return !isLast;
  }

  Resources resources;
  Receiver receiver;
  /// Guards what follows.
  std::mutex mutex;
  std::condition_variable changed;
  const session::Session* session = nullptr;
  std::vector<std::string> inbox;
  std::size_t inboxBytes = 0;
  bool isResumed = false;
  bool isEnded = false;
};

SessionThread::SessionThread(const Resources& resources, Receiver receiver)
    : shared_(std::make_shared<Shared>()) {
  shared_->resources = resources;
  shared_->receiver = std::move(receiver);
  // HashLife recurses deeply. On macOS std::thread would give it only 512 KiB of stack.
  constexpr std::size_t stackBytes = 8 << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  using Owner = std::shared_ptr<Shared>;
  const auto start = [](void* owner) -> void* {
    (*std::unique_ptr<Owner>(static_cast<Owner*>(owner)))->run();
    return nullptr;
  };
  auto* owner = new Owner(shared_);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, start, owner);
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    delete owner;
    throw std::system_error(failure, std::generic_category(), "cannot start a session's thread");
  }
}

SessionThread::~SessionThread() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->isEnded = true;
  if (shared_->session != nullptr) {
    shared_->session->interrupt();
  }
  shared_->changed.notify_one();
}

std::size_t SessionThread::post(std::string message) {
  constexpr std::size_t overheadBytes = 64; // So that empty messages count too.
  const std::scoped_lock lock(shared_->mutex);
  shared_->inboxBytes += overheadBytes + message.size();
  shared_->inbox.push_back(std::move(message));
  shared_->changed.notify_one();
  return shared_->inboxBytes;
}

void SessionThread::resume() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->isResumed = true;
  shared_->changed.notify_one();
}

} // namespace petri::server
