// One thread runs all the sockets, by Asio's callbacks. Each session computes on another.

#include "server/server.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <iostream>

#include "base/text.h"
#include "server/files.h"
#include "server/gate.h"
#include "server/sessions.h"
#include "session/links.h"
#include "session/results.h"
#include "session/session.h"

namespace petri::server {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using Failure = boost::system::error_code;
using Response = http::response<http::span_body<const char>>;

constexpr std::chrono::seconds timeToAsk{30};
constexpr std::chrono::minutes timeToReceive{10};
/// Room for a query with the longest of rules, and for other local programs' cookies.
constexpr std::uint32_t maxHeaderBytes = 64 << 10;
/// Compressing a larger file would hold up the sessions' sockets.
constexpr std::size_t maxBytesToCompress = 8 << 20;

struct Server {
  std::map<std::string, File, std::less<>> files;
  Gate gate;
  std::optional<Sessions> sessions;
};

Response responseOf(http::status status, const char* contentType, std::string_view body) {
  Response response(status, /*version=*/11);
  response.set("Cross-Origin-Opener-Policy", "same-origin");
  response.set("Cross-Origin-Embedder-Policy", "require-corp");
  response.set("X-Content-Type-Options", "nosniff");
  response.set(http::field::cache_control, "no-cache");
  response.set(http::field::content_type, contentType);
  response.body() = {body.data(), body.size()};
  response.content_length(body.size());
  return response;
}

Response refusal(http::status status, const char* reason) {
  return responseOf(status, "text/plain", reason);
}

Response responseWith(File& file, std::string_view path, const HttpRequest& request) {
  const bool deflates = file.bytes().size() <= maxBytesToCompress &&
                        http::ext_list(request[http::field::accept_encoding]).exists("deflate") &&
                        !file.deflated().empty();
  Response response =
      responseOf(http::status::ok, file.contentType(), deflates ? file.deflated() : file.bytes());
  if (deflates) {
    response.set(http::field::content_encoding, "deflate");
  }
  response.set(http::field::vary, "Accept-Encoding");
  // Any page may embed a view, and nothing else.
  response.set("Cross-Origin-Resource-Policy",
               path == "/petri-view.js" ? "cross-origin" : "same-origin");
  return response;
}

/// One HTTP connection. Its pending read or write keeps it alive.
class Connection : public std::enable_shared_from_this<Connection> {
public:
  Connection(Server& server, tcp::socket socket) : server_(server), stream_(std::move(socket)) {}

  /// No request has a body that we want, so only the header is read.
  void read() {
    parser_ = std::make_unique<http::request_parser<http::empty_body>>();
    parser_->header_limit(maxHeaderBytes);
    stream_.expires_after(timeToAsk);
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](Failure failure, std::size_t) {
                              if (!failure) {
                                self->route(self->parser_->get());
                              }
                            });
  }

private:
  void route(const HttpRequest& request) {
    const std::string host(request[http::field::host]);
    const std::string target(request.target());
    const std::string_view path = splitOnce(target, '?').first;
    const auto file = server_.files.find(path == "/" ? "/index.html" : path);
    // The app's own files are no secret, but the user's pattern is.
    const bool needsToken = server_.sessions && (path == "/session" || path == "/served-pattern");
    if (!server_.gate.knowsHost(host)) {
      write(refusal(http::status::forbidden, "Petri does not answer to that host name\n"));
    } else if (request.method() != http::verb::get && request.method() != http::verb::head) {
      write(refusal(http::status::method_not_allowed, "Only GET and HEAD are allowed\n"));
    } else if (needsToken && !server_.gate.hasToken(target)) {
      write(refusal(http::status::forbidden, "This needs the token that petri printed\n"));
    } else if (file != server_.files.end()) {
      write(responseWith(file->second, path, request));
    } else if (!server_.sessions || path != "/session") {
      write(refusal(http::status::not_found, "Not found\n"));
    } else if (!boost::beast::websocket::is_upgrade(request) ||
               lower(std::string(request[http::field::origin])) != "http://" + lower(host)) {
      write(refusal(http::status::forbidden, "Only the app's own page may open this WebSocket\n"));
    } else {
      server_.sessions->upgrade(std::move(stream_), request);
    }
  }

  void write(Response response) {
    response_ = std::move(response);
    response_.keep_alive(parser_->get().keep_alive() && parser_->is_done());
    if (parser_->get().method() == http::verb::head) {
      response_.body() = {};
    }
    stream_.expires_after(timeToReceive);
    http::async_write(stream_, response_,
                      [self = shared_from_this()](Failure failure, std::size_t) {
                        if (!failure && self->response_.keep_alive()) {
                          self->read();
                        }
                      });
  }

  Server& server_;
  boost::beast::tcp_stream stream_;
  boost::beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::empty_body>> parser_;
  Response response_;
};

tcp::acceptor listenOn(boost::asio::io_context& context, const Options& options) {
  const int wanted = options.port.value_or(session::defaultPort);
  Failure unknownName;
  const auto addresses = tcp::resolver(context).resolve(options.host, "0", unknownName);
  for (const int port : {wanted, options.port.value_or(0)}) {
    for (const auto& entry : addresses) {
      const tcp::endpoint endpoint(entry.endpoint().address(), static_cast<std::uint16_t>(port));
      if (options.native && !endpoint.address().is_loopback()) {
        throw Error(Subject::Other,
                    "--native listens on loopback only; from elsewhere, reach it by ssh -L",
                    {"--host " + printable(options.host)});
      }
      try {
        return {context, endpoint};
      } catch (const boost::system::system_error&) {
        continue;
      }
    }
  }
  throw Error(Subject::Other,
              "cannot listen there: the port is in use, or the address is not this machine's",
              {fmt::format("{}:{}", printable(options.host), wanted)});
}

void acceptNext(tcp::acceptor& acceptor, Server& server) {
  acceptor.async_accept([&](Failure failure, tcp::socket socket) {
    if (failure) {
      // Most likely there are no descriptors left, and trying again at once would spin.
      const auto pause = std::make_shared<boost::asio::steady_timer>(
          acceptor.get_executor(), std::chrono::milliseconds(100));
      pause->async_wait([&, pause](Failure) { acceptNext(acceptor, server); });
      return;
    }
    acceptNext(acceptor, server);
    socket.set_option(tcp::no_delay(true)); // Nagle's algorithm would hold small answers back.
    std::make_shared<Connection>(server, std::move(socket))->read();
  });
}

} // namespace

void serve(Options options, const std::function<void(int, const std::string&)>& announce) {
  boost::asio::io_context context;
  tcp::acceptor acceptor = listenOn(context, options);
  // The browser that `announce` starts would otherwise hold the port after this process ends.
  fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
  Server server{.gate = {options.host, acceptor.local_endpoint().address().is_loopback()}};
  for (auto& [path, bytes] : options.site) {
    server.files.try_emplace(path, path, std::move(bytes));
  }
  if (options.native) {
    // An engine or a device that cannot be had is refused here, and not in each page.
    const session::Session trial(*options.native);
    server.sessions.emplace(context, *options.native);
  }
  acceptNext(acceptor, server);
  announce(acceptor.local_endpoint().port(), server.gate.token());
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception& error) {
      // That ends one connection. The other pages keep their cells.
      std::cerr << "petri: warning: a connection failed: " << error.what() << '\n';
    }
  }
}

} // namespace petri::server
