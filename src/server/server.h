#pragma once

// The web server. It is given the app's files in memory, and a request can only name one of those,
// so no path from the network ever reaches the file system.

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "petri/resources.h"

namespace petri::server {

struct Options {
  /// The app's files, by their paths from `/`.
  std::map<std::string, std::string> site;
  std::string host;
  /// With none, the default port if it is free. With 0, any.
  std::optional<int> port;
  /// If given, pages can open sessions at `/session`, and each has these resources.
  std::optional<Resources> native;
};

/// Listens, and then calls `announce` with the port, and with the token that sessions ask for.
/// It serves until the process ends.
void serve(Options options,
           const std::function<void(int port, const std::string& token)>& announce);

} // namespace petri::server
