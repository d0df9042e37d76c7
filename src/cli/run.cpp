#include <csignal>
#include <fmt/core.h>
#include <iostream>

#include "commands.h"
#include "files.h"
#include "report.h"

namespace petri::cli {
namespace {

std::atomic<bool> interrupted = false;

void catchInterrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int /*number*/) { interrupted = true; });
  }
}

BigInt readCount(const std::string& text, const char* option, int least) {
  const std::optional<BigInt> count = BigInt::parse(text);
  if (!count || *count < least) {
    throw Error(
        Subject::Generations,
        fmt::format("expected a whole number from {} up, such as 5206, 1e12 or 2^64", least),
        {fmt::format("{} \"{}\"", option, text.substr(0, 40))});
  }
  return *count;
}

Universe open(const UniverseOptions& options) {
  Start start = options.start;
  if (options.pattern) {
    start.pattern = loadPattern(*options.pattern, options.resources.memory);
  }
  return Universe(start, options.resources);
}

} // namespace

ExitStatus run(const RunOptions& options) {
  const BigInt total = readCount(options.generations, "--gens", 0);
  const BigInt stride = options.every ? readCount(*options.every, "--every", 1) : total;
  Universe universe = open(options.universe);
  std::optional<Output> output;
  if (options.out) {
    output.emplace(*options.out, options.format, universe.grid().dimensions(), total > 0 ? universe.rule().states() : 2);
  }
  std::ostream& out = output && output->isStdout() ? std::cerr : std::cout;

  catchInterrupts();
  Tally tally;
  Progress progress(total);
  const Monitor monitor{&interrupted,
                        [&](const BigInt& done) { progress.show(tally.generations + done); }};
  std::optional<BigInt> reported;
  while (tally.generations < total && !interrupted && out) {
    if (options.every) {
      out << (options.json ? jsonReport(universe, tally) : briefReport(universe)) << std::flush;
      reported = universe.generation();
    }
    const Clock::time_point start = Clock::now();
    tally.generations += universe.advance(std::min(stride, total - tally.generations), monitor);
    tally.seconds += std::chrono::duration<double>(Clock::now() - start).count();
    progress.erase();
  }

  if (output) {
    output->write([&](std::ostream& file, FileType type) { return universe.write(file, type); });
  }
  if (!options.json) {
    out << fullReport(universe, tally);
  } else if (reported != universe.generation()) {
    out << jsonReport(universe, tally);
  }
  if (interrupted) {
    std::cerr << "petri: interrupted at generation " << universe.generation() << '\n';
  }
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
