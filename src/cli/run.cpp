#include <csignal>
#include <fmt/format.h>
#include <iostream>
#include <utility>

#include "checkpoint.h"
#include "complaints.h"
#include "report.h"

namespace petri::cli {
namespace {

void explainInversion(const Universe& universe) {
  if (universe.rule().fillsEmptySpace() && !universe.grid().isBounded()) {
    say("note: B0 would fill unbounded space, so, as in Golly, a generation with a live background "
        "is stored and counted inverted; --size runs it as it is");
  }
}

/// The stepping of a run, with its reports and checkpoints on the way.
class Runner {
public:
  Runner(const RunOptions& options, Universe& universe, Checkpoint& checkpoint, std::ostream& out)
      : options_(options), universe_(universe), checkpoint_(checkpoint), out_(out),
        first_(universe.generation()) {}

  /// Returns why it stopped short, unless that was a signal. Throws if it could not even begin.
  std::optional<std::string> runTo(const BigInt& last, const std::optional<BigInt>& stride) {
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
    // A resumed run reports at the same generations as an unbroken one.
    BigInt next = stride ? nextMultiple(*stride) : last;
    try {
      for (; universe_.generation() < last && !*monitor.stop && out_; next += stride.value_or(0)) {
        if (stride) {
          out_ << (options_.json ? jsonReport(universe_, tally()) : briefReport(universe_))
               << std::flush;
          reported_ = universe_.generation();
        }
        stepping_ = Clock::now();
        universe_.advance(std::min(next, last) - universe_.generation(), monitor);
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

  void reportEnd() const {
    if (!options_.json) {
      out_ << fullReport(universe_, tally());
    } else if (reported_ != universe_.generation()) {
      out_ << jsonReport(universe_, tally());
    }
  }

private:
  Tally tally() const { return {universe_.generation() - first_, seconds_}; }

  void endStepping(Progress& progress) {
    seconds_ += stepping_ ? secondsSince(*std::exchange(stepping_, std::nullopt)) : 0;
    progress.erase();
  }

  /// The first generation after this one that is a whole number of strides from the origin.
  BigInt nextMultiple(const BigInt& stride) const {
    BigInt reached = checkpoint_.origin();
    for (int bit = (first_ - reached).bitWidth(); bit >= 0; --bit) {
      if (const BigInt further = reached + stride * BigInt::powerOfTwo(bit); further <= first_) {
        reached = further;
      }
    }
    return reached + stride;
  }

  const RunOptions& options_;
  Universe& universe_;
  Checkpoint& checkpoint_;
  std::ostream& out_;
  BigInt first_;
  double seconds_ = 0;
  std::optional<Clock::time_point> stepping_;
  std::optional<BigInt> reported_;
};

} // namespace

ExitStatus run(const RunOptions& options) {
  const BigInt total = readCount(options.generations, "--gens", 0);
  const std::optional<BigInt> stride =
      options.every ? std::optional(readCount(*options.every, "--every", 1)) : std::nullopt;
  UniverseOptions in = options.universe;
  const std::optional<std::string> format = shareFormat(options.format, options.out, in);
  Start start = startOf(in);
  Checkpoint checkpoint(options, start);
  Universe universe = openUniverse(Setup::parse(std::exchange(start, {})), in.resources);
  const BigInt last = checkpoint.origin() + total;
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
  if ((output && !fillsStdout) || options.checkpoint) {
    std::signal(SIGPIPE, SIG_IGN); // A closed pipe must not cost the files.
  }
  explainInversion(universe);

  const std::atomic<bool>& interrupted = catchInterrupts();
  Runner runner(options, universe, checkpoint, fillsStdout ? std::cerr : std::cout);
  const std::optional<std::string> failure = runner.runTo(last, stride);

  // Each output is tried, whatever became of the others.
  beginLastSaves();
  const bool hasCheckpoint = checkpoint.save(universe);
  const bool hasOutput = !output || output->save(universe);
  runner.reportEnd();
  if (failure || interrupted) {
    say(fmt::format("stopped at generation {}: {}", universe.generation().toString(),
                    failure.value_or("interrupted")));
    return failure ? Failed : Interrupted;
  }
  return hasCheckpoint && hasOutput ? Done : Failed;
}

} // namespace petri::cli
