#pragma once

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <map>

#include "server/session_thread.h"

namespace petri::server {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

class Socket;

/// The pages' sessions, and the WebSockets that reach them. A session outlives a socket that
/// drops, so that its page can come back to the same cells. All of this runs on one thread.
class Sessions {
public:
  Sessions(boost::asio::io_context& context, Resources resources)
      : context_(context), resources_(std::move(resources)) {}

  /// Takes over a connection that has been let in. The target's `id` names the session, and with
  /// `resume=1` it must exist already.
  void upgrade(boost::beast::tcp_stream stream, const HttpRequest& request);

private:
  friend class Socket;

  struct Entry {
    Entry(Sessions& sessions, const std::string& id);

    SessionThread thread;
    /// Null while the page is away, and then the timer runs.
    std::shared_ptr<Socket> socket;
    boost::asio::steady_timer expiry;
  };

  void attach(const std::shared_ptr<Socket>& socket, bool resumes);
  void receive(const Socket& socket, std::string message);
  void deliver(const std::string& id, std::string report, bool isLast);
  /// A socket that was closed on purpose ends its session at once.
  void detach(const Socket& socket, bool onPurpose);
  /// Null if the socket has been replaced, or its session has ended.
  Entry* entryOf(const Socket& socket);

  boost::asio::io_context& context_;
  Resources resources_;
  std::map<std::string, Entry> entries_;
  std::uint64_t unnamed_ = 0;
};

} // namespace petri::server
