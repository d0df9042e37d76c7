#include <csignal>
#include <iostream>

#include "commands.h"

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
  } catch (const std::bad_alloc&) {
    std::cerr << "petri: the system ran out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "petri: " + std::string(error.what()) + '\n';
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
