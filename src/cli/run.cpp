#include <csignal>
#include <fmt/format.h>
#include <iostream>
#include <utility>

#include "checkpoint.h"
#include "plot_file.h"
#include "report.h"

namespace petri::cli {
namespace {

void explainInversion(const Universe& universe) {
  if (universe.rule().fillsEmptySpace() && !universe.grid().isBounded()) {
    say("note: B0 would fill unbounded space, so, as in Golly, a generation with a live background "
        "is stored and counted inverted; --size runs it as it is");
  }
}

/// The generations from one report, or one point of a plot, to the next.
std::optional<BigInt> strideFor(const RunOptions& options, const BigInt& total) {
  constexpr int pointBits = 10;
  constexpr int maxPoints = 1 << 22;
  std::optional<BigInt> stride;
  if (options.every) {
    stride = readCount(*options.every, "--every", 1);
  } else if (options.csv || options.plot) {
    stride = BigInt::powerOfTwo(options.csv ? 0 : std::max(total.bitWidth() - pointBits, 0));
  }
  if (options.plot && total > *stride * maxPoints) {
    throw Error(Subject::Generations, "a plot is of up to 2^22 reports; give a longer --every",
                {"--plot"});
  }
  return stride;
}

/// The stepping of a run, with its reports and checkpoints on the way.
class Runner {
public:
  Runner(const RunOptions& options, Universe& universe, Checkpoint& checkpoint, std::ostream& out)
      : options_(options), universe_(universe), checkpoint_(checkpoint), out_(out),
        first_(universe.generation()) {}

  /// Returns why it stopped short, unless that was a signal. Throws if it could not even begin.
  std::optional<std::string> runTo(BigInt last, std::optional<BigInt> stride) {
    Progress progress(last - first_);
    Clock::time_point saved = Clock::now();
    const Monitor monitor{&catchInterrupts(), [&](const BigInt& /*done*/) {
                            progress.show(universe_.generation() - first_);
                            if (secondsSince(saved) >= options_.checkpointSeconds) {
                              checkpoint_.save(universe_);
                              saved = Clock::now();
                            }
                          }};
    // Even a small universe can meet a full system, and then this is what its files are written
    // with.
    constexpr std::size_t reserveBytes = 1 << 20;
    std::vector<char> reserve;
    reserve.reserve(reserveBytes);
    try {
      if (options_.untilStable) {
        last = seekCycle(last, stride.has_value(), progress);
        stride = stride && !options_.every ? strideFor(options_, last - first_) : stride;
      }
      // A resumed run reports at the same generations as an unbroken one.
      BigInt next = stride ? nextMultiple(*stride) : last;
      for (; universe_.generation() < last && !*monitor.stop && out_; next += stride.value_or(0)) {
        if (stride) {
          reportOnTheWay();
        }
        stepping_ = Clock::now();
        const BigInt generations = std::min(next, last) - universe_.generation();
        if (options_.csv) {
          measured_ = universe_.measureAfter(generations, monitor);
        } else {
          universe_.advance(generations, monitor);
        }
        endStepping(progress);
      }
    } catch (const std::exception& error) {
      endStepping(progress);
      if (universe_.generation() == first_) {
        throw;
      }
      return causeOf(error);
    }
    if (!out_ && universe_.generation() < last) {
      return "nothing reads the reports any more";
    }
    return std::nullopt;
  }

  void reportEnd() {
    if (options_.csv && reported_ != universe_.generation()) {
      reportOnTheWay();
    } else if (options_.json && reported_ != universe_.generation()) {
      out_ << jsonReport(universe_, finalStats());
    } else if (!options_.csv && !options_.json) {
      out_ << fullReport(universe_, finalStats());
    }
  }

  /// For a plot, up to the generation reached.
  std::span<const Measurement> points() {
    if (options_.plot && (points_.empty() || points_.back().generation != universe_.generation())) {
      points_.push_back({universe_.generation(), universe_.population()});
    }
    return points_;
  }

private:
  RunStats stats() const { return {universe_.generation() - first_, seconds_}; }
  RunStats finalStats() const {
    return {universe_.generation() - first_, seconds_, options_.untilStable, settling_};
  }

  /// Gives the generation at which the run ends. If there are to be reports on the way, a copy goes
  /// ahead to find it.
  BigInt seekCycle(const BigInt& last, bool hasReports, Progress& progress) {
    std::optional<Universe> scout = hasReports ? std::optional(universe_.clone()) : std::nullopt;
    Universe& seeker = scout ? *scout : universe_;
    stepping_ = Clock::now();
    settling_ = seeker.settle(
        last - first_, {&catchInterrupts(), [&](const BigInt& done) { progress.show(done); }});
    endStepping(progress);
    return seeker.generation();
  }

  void reportOnTheWay() {
    points();
    if (options_.csv) {
      if (!measured_ || measured_->generation != universe_.generation()) {
        measured_ = universe_.measureAfter(0);
      }
      const session::Value row = session::toValue(*measured_);
      out_ << (reported_ ? "" : session::csvLine(session::namesIn(row)))
           << session::csvLine(session::textsIn(row));
    } else if (options_.every) {
      out_ << (options_.json ? jsonReport(universe_, stats()) : briefReport(universe_));
    } else {
      return;
    }
    out_ << std::flush;
    reported_ = universe_.generation();
  }

  void endStepping(Progress& progress) {
    seconds_ += stepping_ ? secondsSince(*std::exchange(stepping_, std::nullopt)) : 0;
    progress.erase();
  }

  /// The first generation after this one that is a whole number of strides from the origin.
  BigInt nextMultiple(const BigInt& stride) const {
    const BigInt& origin = checkpoint_.origin();
    return origin + ((first_ - origin) / stride + 1) * stride;
  }

  const RunOptions& options_;
  Universe& universe_;
  Checkpoint& checkpoint_;
  std::ostream& out_;
  BigInt first_;
  double seconds_ = 0;
  std::optional<Clock::time_point> stepping_;
  std::optional<BigInt> reported_;
  std::optional<Measurement> measured_;
  std::optional<Settling> settling_;
  std::vector<Measurement> points_;
};

} // namespace

ExitStatus run(const RunOptions& options) {
  const std::string count = options.generations.value_or(options.untilStable ? "1e6" : "0");
  const bool goesBack = count.starts_with('-');
  const BigInt total = goesBack ? 0 : readCount(count, "--gens", 0);
  if (goesBack &&
      (options.every || options.csv || options.plot || options.checkpoint || options.untilStable)) {
    throw Error(Subject::Generations, "a run backwards has no reports or checkpoints on the way",
                {"--gens"});
  }
  const std::optional<BigInt> stride = strideFor(options, total);
  const PlotFile plot(options.plot);
  UniverseOptions in = options.universe;
  const std::optional<std::string> format = shareFormat(options.format, options.out, in);
  Start start = startOf(in);
  Checkpoint checkpoint(options, start);
  Universe universe = openUniverse(Setup::parse(std::exchange(start, {})), in.resources);
  if (goesBack) {
    universe.advance(BigInt() - readCount(count.substr(1), "--gens", 0), {&catchInterrupts()});
  }
  const BigInt last = goesBack ? universe.generation() : checkpoint.origin() + total;
  if (universe.generation() > last) {
    throw Error(Subject::Generations,
                fmt::format("it is already at generation {}, which is beyond -g",
                            universe.generation().toString()),
                {options.checkpoint.value_or("")});
  }
  std::optional<Saver> output;
  if (options.out) {
    output.emplace(*options.out, format, universe, total > 0,
                   std::vector{in.pattern.value_or(""), options.checkpoint.value_or("")});
  }
  checkpoint.prepare(universe, total > 0);
  const bool fillsStdout = output && output->isStdout();
  if ((output && !fillsStdout) || options.checkpoint || options.plot) {
    std::signal(SIGPIPE, SIG_IGN); // A closed pipe must not cost the files.
  }
  explainInversion(universe);
  if (options.csv) {
    tellSeed(universe, in);
  }

  const std::atomic<bool>& interrupted = catchInterrupts();
  Runner runner(options, universe, checkpoint, fillsStdout ? std::cerr : std::cout);
  const std::optional<std::string> failure = runner.runTo(last, stride);

  // Each output is tried, whatever became of the others.
  beginLastSaves();
  const bool hasCheckpoint = checkpoint.save(universe);
  const bool hasOutput = !output || output->save(universe);
  runner.reportEnd();
  const bool hasPlot = plot.save(runner.points(), universe.ruleText());
  if (failure || interrupted) {
    say(fmt::format("stopped at generation {}: {}", universe.generation().toString(),
                    failure.value_or("interrupted")));
    return failure ? Failed : Interrupted;
  }
  return hasCheckpoint && hasOutput && hasPlot ? Done : Failed;
}

} // namespace petri::cli
