#include "server/sessions.h"

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>

#include "server/gate.h"

namespace petri::server {
namespace {

namespace websocket = boost::beast::websocket;

/// The app's limit on a file is 192 MiB.
constexpr std::size_t maxMessageBytes = 200 << 20;
constexpr std::size_t maxWaitingBytes = 2 * maxMessageBytes;
constexpr std::size_t maxSessions = 32;
constexpr std::chrono::minutes timeToReconnect{10};

} // namespace

/// One WebSocket. Its pending reads and writes keep it alive.
class Socket : public std::enable_shared_from_this<Socket> {
public:
  Socket(Sessions& sessions, boost::beast::tcp_stream stream, std::string id)
      : sessions_(sessions), stream_(std::move(stream)), id_(std::move(id)) {}

  const std::string& id() const { return id_; }

  void accept(const HttpRequest& request, bool resumes) {
    stream_.next_layer().expires_never();
    stream_.set_option(websocket::stream_base::timeout::suggested(boost::beast::role_type::server));
    stream_.read_message_max(maxMessageBytes);
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.async_accept(request, [self = shared_from_this(), resumes](Failure failure) {
      if (!failure) {
        self->sessions_.attach(self, resumes);
        self->read();
      }
    });
  }

  void send(std::string message) {
    if (!farewell_) {
      outbox_.push_back(std::move(message));
      flush();
    }
  }

  /// Closes it once what is queued has been sent. The page is shown the reason.
  void close(const char* reason) {
    if (!farewell_) {
      farewell_.emplace(websocket::close_code::policy_error, reason);
      flush();
    }
  }

private:
  using Failure = boost::beast::error_code;

  void read() {
    stream_.async_read(buffer_, [self = shared_from_this()](Failure failure, std::size_t) {
      if (failure) {
        // A closing tab gives its reason and hangs up, so the failure itself may be any.
        // Beast has itself closed a socket that broke the protocol or the limit on size.
        const bool isClosed = self->stream_.reason().code != websocket::close_code::none ||
                              failure == websocket::error::closed ||
                              failure == websocket::error::message_too_big ||
                              failure == websocket::condition::protocol_violation;
        self->sessions_.detach(*self, isClosed);
        return;
      }
      self->sessions_.receive(*self, boost::beast::buffers_to_string(self->buffer_.data()));
      self->buffer_ = {};
      self->read();
    });
  }

  /// Beast allows one write at a time.
  void flush() {
    if (isWriting_ || (outbox_.empty() && !farewell_)) {
      return;
    }
    isWriting_ = true;
    if (outbox_.empty() && farewell_) {
      stream_.async_close(*farewell_, [self = shared_from_this()](Failure) {});
      return;
    }
    stream_.async_write(boost::asio::buffer(outbox_.front()),
                        [self = shared_from_this()](Failure failure, std::size_t) {
                          self->outbox_.pop_front();
                          self->isWriting_ = failure.failed();
                          self->flush();
                        });
  }

  Sessions& sessions_;
  websocket::stream<boost::beast::tcp_stream, /*deflateSupported=*/false> stream_;
  std::string id_;
  boost::beast::flat_buffer buffer_;
  std::deque<std::string> outbox_;
  std::optional<websocket::close_reason> farewell_;
  bool isWriting_ = false;
};

Sessions::Entry::Entry(Sessions& sessions, const std::string& id)
    : thread(sessions.resources_,
             [&sessions, id](std::string report, bool isLast) {
               post(sessions.context_,
                    [&sessions, id, isLast, report = std::move(report)]() mutable {
                      sessions.deliver(id, std::move(report), isLast);
                    });
             }),
      expiry(sessions.context_) {}

void Sessions::upgrade(boost::beast::tcp_stream stream, const HttpRequest& request) {
  const std::string target(request.target());
  const std::string id(parameterOf(target, "id"));
  // No target can hold a space, so a session with no id is its socket's alone.
  std::make_shared<Socket>(*this, std::move(stream),
                           id.empty() ? " " + std::to_string(++unnamed_) : id)
      ->accept(request, parameterOf(target, "resume") == "1");
}

void Sessions::attach(const std::shared_ptr<Socket>& socket, bool resumes) {
  if (!entries_.contains(socket->id()) && (resumes || entries_.size() >= maxSessions)) {
    socket->close(resumes ? "the page was away for too long" : "too many pages are open");
    return;
  }
  const auto [place, isNew] = entries_.try_emplace(socket->id(), *this, socket->id());
  Entry& entry = place->second;
  entry.expiry.cancel();
  // The page may learn of a lost connection before the server does.
  if (const std::shared_ptr<Socket> old = std::exchange(entry.socket, socket)) {
    old->close("another connection has taken over");
  }
  if (!isNew) {
    entry.thread.resume();
  }
}

void Sessions::receive(const Socket& socket, std::string message) {
  Entry* entry = entryOf(socket);
  if (entry != nullptr && entry->thread.post(std::move(message)) > maxWaitingBytes) {
    entry->socket->close("too many requests were waiting");
    entries_.erase(socket.id());
  }
}

void Sessions::deliver(const std::string& id, std::string report, bool isLast) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) {
    return;
  }
  if (const std::shared_ptr<Socket>& socket = found->second.socket) {
    socket->send(std::move(report));
    if (isLast) {
      socket->close("the session has ended");
    }
  }
  if (isLast) {
    entries_.erase(found);
  }
}

void Sessions::detach(const Socket& socket, bool onPurpose) {
  Entry* entry = entryOf(socket);
  if (entry == nullptr) {
    return;
  }
  if (onPurpose) {
    entries_.erase(socket.id());
    return;
  }
  entry->socket = nullptr;
  entry->expiry.expires_after(timeToReconnect);
  entry->expiry.async_wait([this, id = socket.id()](boost::system::error_code cancelled) {
    if (const auto found = entries_.find(id);
        !cancelled && found != entries_.end() && !found->second.socket) {
      entries_.erase(found);
    }
  });
}

Sessions::Entry* Sessions::entryOf(const Socket& socket) {
  const auto found = entries_.find(socket.id());
  return found != entries_.end() && found->second.socket.get() == &socket ? &found->second
                                                                          : nullptr;
}

} // namespace petri::server
