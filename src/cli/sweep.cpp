#include <cmath>
#include <csignal>
#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "input.h"
#include "plot_file.h"
#include "report.h"

namespace petri::cli {
namespace {

std::int64_t readSmallCount(const std::string& text, const char* option, int min) {
  return *std::min<BigInt>(readCount(text, option, min), 2 * maxCoordinate).toInt64();
}

SweepOptions sweepOptionsOf(const SweepCommandOptions& options) {
  SweepOptions sweep = options.sweep;
  sweep.seeds = readSmallCount(options.seeds, "--seeds", 1);
  sweep.firstSeed = seedOf(options.seed);
  if (options.generations) {
    sweep.generations = readSmallCount(*options.generations, "--gens", 0);
  }
  sweep.findRule = startOf({.rulesFolder = options.rulesFolder}).findRule;
  return sweep;
}

/// Prints the rows as they come, so that a sweep which is killed has still given them.
class RowPrinter {
public:
  RowPrinter(const SweepCommandOptions& options, const Sweep& sweep)
      : options_(options), sweep_(sweep) {
    if (!options.json) {
      printLine(session::namesIn(session::toValue(SweepRow())));
    }
  }

  bool isBehind() const { return printed_ < sweep_.done(); }

  void catchUp() {
    for (; isBehind(); ++printed_) {
      SweepRow row = sweep_.row(printed_);
      if (options_.json) {
        std::cout << toJson(session::toValue(row));
        continue;
      }
      row.density = options_.csv ? row.density : std::round(row.density * 1e6) / 1e6;
      printLine(session::textsIn(session::toValue(row)));
    }
    std::cout << std::flush;
  }

private:
  void printLine(const std::vector<std::string>& fields) const {
    std::string line;
    for (const std::string& field : fields) {
      line += fmt::format("{:<10} ", field.empty() ? "-" : field);
    }
    line.resize(line.find_last_not_of(' ') + 1);
    std::cout << (options_.csv ? session::csvLine(fields) : line + '\n');
  }

  const SweepCommandOptions& options_;
  const Sweep& sweep_;
  std::uint64_t printed_ = 0;
};

} // namespace

ExitStatus sweep(const SweepCommandOptions& options) {
  Sweep sweep(sweepOptionsOf(options), options.resources);
  const PlotFile plot(options.plot);
  std::optional<WholeFile> file;
  if (options.checkpoint) {
    file.emplace(*options.checkpoint);
    if (std::filesystem::exists(*options.checkpoint)) {
      sweep.resume(readFile(*options.checkpoint), *options.checkpoint);
      say(fmt::format("resuming from {}, after {} runs", *options.checkpoint, sweep.done()));
    }
  }
  if (options.checkpoint || options.plot) {
    std::signal(SIGPIPE, SIG_IGN); // A closed pipe must not cost the files.
  }
  Clock::time_point savedAt = Clock::now();
  const auto save = [&] {
    try {
      if (file) {
        file->write([&](std::ostream& out) { out << sweep.checkpoint(); }, isSaveGivenUp);
      }
    } catch (const Error& error) {
      say(error.what());
      return false;
    }
    return true;
  };

  const std::atomic<bool>& interrupted = catchInterrupts();
  const std::uint64_t before = sweep.done();
  Progress progress(sweep.total() - before, "runs");
  RowPrinter printer(options, sweep);
  std::optional<std::string> failure;
  try {
    sweep.run({&interrupted, [&](const BigInt& done) {
                 if (printer.isBehind()) {
                   progress.makeWay();
                   printer.catchUp();
                 }
                 progress.show(done - before);
                 if (secondsSince(savedAt) >= options.checkpointSeconds) {
                   save();
                   savedAt = Clock::now();
                 }
               }});
  } catch (const std::exception& error) {
    failure = causeOf(error);
  }
  progress.erase();
  printer.catchUp();
  beginLastSaves();
  const bool hasCheckpoint = save();
  const bool hasPlot = sweep.done() == 0 || plot.save(sweep);
  if (failure || interrupted) {
    say(fmt::format("stopped after {} of {} runs: {}", sweep.done(), sweep.total(),
                    failure.value_or("interrupted")));
    return failure ? Failed : Interrupted;
  }
  return hasCheckpoint && hasPlot ? Done : Failed;
}

} // namespace petri::cli
