#include <fcntl.h>
#include <fmt/format.h>
#include <iostream>
#include <spawn.h>
#include <unistd.h>

#ifdef __APPLE__
extern char** environ;
#endif

#include "server/server.h"
#include "site.h"

namespace petri::cli {
namespace {

void openBrowser(std::string url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) {
    return;
  }
#endif
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const std::array<char*, 3> arguments{opener.data(), url.data(), nullptr};
  pid_t child = 0;
  // With no opener, the printed URL will do.
  posix_spawnp(&child, opener.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
}

} // namespace

ExitStatus serve(const ServeOptions& options) {
  server::Options settings{readSite(options.native), options.host, options.port};
  const std::string query = prepareStart(options.universe, settings.site);
  if (options.native) {
    settings.native = options.universe.resources;
  }
  server::serve(std::move(settings), [&](int port, const std::string& token) {
    const bool isIpv6 = options.host.find(':') != std::string::npos;
    std::string url = fmt::format("http://{}:{}/{}",
                                  isIpv6 ? "[" + options.host + "]" : options.host, port, query);
    url += options.native ? (query.empty() ? "?token=" : "&token=") + token : "";
    std::cout << url << '\n' << std::flush;
    std::cerr << (options.native ? "Serving Petri, on this process's own engine."
                                 : "Serving Petri.")
              << " Press Ctrl-C to stop.\n";
    if (!options.noOpen) {
      openBrowser(url);
    }
  });
  return Done;
}

} // namespace petri::cli
