#pragma once

#include <string>
#include <string_view>

namespace petri::server {

/// Decides who is let in. Any page that the user has open can send requests to this machine, and
/// so can its other users.
class Gate {
public:
  /// `host` is what the server was told to listen on.
  Gate(std::string_view host, bool isLoopback);

  /// Stops DNS rebinding, in which another site points a name of its own at this machine.
  /// The port is not compared, since a tunnel may change it.
  bool knowsHost(std::string_view header) const;
  /// Whether a request's target has the token in its query.
  bool hasToken(std::string_view target) const;
  const std::string& token() const { return token_; }

private:
  std::string host_;
  bool isLoopback_;
  std::string token_;
};

/// A parameter of a target's query, as it is written there. Empty if there is none.
std::string_view parameterOf(std::string_view target, std::string_view name);

} // namespace petri::server
