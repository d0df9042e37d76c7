#include <csignal>
#include <iostream>

#include "commands.h"
#include "complaints.h"

namespace petri::cli {
namespace {

/// Turns whatever goes wrong into a message and a status.
int guarded(const std::function<int()>& work) {
  try {
    const int status = work();
    if (std::cout.flush()) {
      return status;
    }
    std::cerr << "petri: cannot write to stdout\n";
  } catch (const std::bad_alloc& error) {
    std::cerr << "petri: " << causeOf(error) << '\n';
  } catch (const std::exception& error) {
    say(error.what());
  }
  return Failed;
}

} // namespace
} // namespace petri::cli

int main(int argc, char** argv) {
  using namespace petri::cli;
  std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error like a full disk.
  const auto program = [&](const petri::Resources& share) {
    return guarded([&] { return dispatch(argc, argv, share); });
  };
  return guarded([&] { return amongRanks(argc, argv, program); });
}
