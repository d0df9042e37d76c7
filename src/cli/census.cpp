#include <fmt/format.h>
#include <iostream>

#include "census_report.h"
#include "commands.h"
#include "input.h"
#include "output.h"
#include "rare_finds.h"

namespace petri::cli {
namespace {

void print(const Census& census, const CensusOptions& options, const std::string& origin,
           std::uint64_t soupsRun, Clock::time_point start) {
  if (options.csv) {
    printCsv(census);
    return;
  }
  census.longestLived(); // Its time counts too.
  const double seconds = secondsSince(start);
  if (options.json) {
    printJson(census, seconds);
  } else {
    printTable(census, origin, static_cast<double>(soupsRun) / seconds);
  }
}

ExitStatus merge(const CensusOptions& options) {
  const Clock::time_point start = Clock::now();
  RareFinds rare(options.folder);
  const std::vector<std::string>& paths = options.merged;
  const std::string first = readFile(paths[0], largestFile(0));
  Census census(Census::soupsOf(first, paths[0]), {.threads = 1});
  census.resume(first, paths[0]);
  for (std::size_t i = 1; i < paths.size(); ++i) {
    census.merge(readFile(paths[i], largestFile(0)), paths[i]);
  }
  rare.look(census, nullptr);
  print(census, options, fmt::format("from {} file{}", paths.size(), paths.size() > 1 ? "s" : ""),
        0, start);
  rare.report();
  return Done;
}

Soups soupsFor(const CensusOptions& options, const std::optional<std::string>& saved) {
  if (options.root && options.root->empty()) {
    throw Error(Subject::Other, "a root cannot be empty", {"--catagolue"});
  }
  const Soups before = saved ? Census::soupsOf(*saved, *options.checkpoint) : Soups();
  const bool isCarriedOn = saved && !options.seed;
  return {Rule::parse(options.rule),
          options.symmetry,
          isCarriedOn ? before.seed : seedOf(options.seed),
          options.side,
          options.fill ? session::percentOf(*Setup::parse({.fill = options.fill}).fill) : 0,
          options.root.value_or("")};
}

} // namespace

ExitStatus census(const CensusOptions& options) {
  if (!options.merged.empty()) {
    return merge(options);
  }
  const std::optional<std::int64_t> total = readCount(options.soups, "--soups", 1).toInt64();
  if (!total) {
    throw Error(Subject::Other, "the limit is 2^63 - 1", {"--soups"});
  }
  requireApart(options.checkpoint, options.haul);
  const std::optional<WholeFile> haul(options.haul);
  const std::optional<WholeFile> file(options.checkpoint);
  const std::optional<std::string> saved = file && std::filesystem::exists(*options.checkpoint)
                                               ? std::optional(readFile(*options.checkpoint))
                                               : std::nullopt;
  Census census(soupsFor(options, saved), options.resources);
  if (saved) {
    census.resume(*saved, *options.checkpoint);
    if (census.done() > static_cast<std::uint64_t>(*total)) {
      throw Error(Subject::Other,
                  fmt::format("the checkpoint already holds {} soups, which is more than --soups",
                              census.done()),
                  {*options.checkpoint});
    }
  }
  const auto save = [&] {
    if (file) {
      file->write([&](std::ostream& out) { out << census.checkpoint(); }, isSaveGivenUp);
    }
  };
  RareFinds rare(options.folder);
  rare.look(census, nullptr);

  const std::atomic<bool>& interrupted = catchInterrupts();
  const std::uint64_t before = census.done();
  Progress progress(*total - before, "soups");
  const Clock::time_point start = Clock::now();
  Clock::time_point savedAt = start;
  save();
  // A file that cannot be written ends the run, but what has been counted is still reported.
  std::exception_ptr failure;
  const auto attempt = [&](const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      failure = failure ? failure : std::current_exception();
    }
  };
  const auto watch = [&](const BigInt& done) {
    rare.look(census, &progress);
    progress.show(done - before);
    if (secondsSince(savedAt) >= options.checkpointSeconds) {
      save();
      savedAt = Clock::now();
    }
  };
  attempt([&] { census.run(*total, {&interrupted, watch}); });
  attempt([&] { rare.look(census, &progress); });
  progress.erase();
  attempt(save);
  if (haul) {
    attempt([&] { haul->write([&](std::ostream& out) { out << census.haul(); }, isSaveGivenUp); });
  }

  const std::uint64_t seed = census.soups().seed;
  print(census, options, options.root ? "root " + *options.root : fmt::format("seed {}", seed),
        census.done() - before, start);
  if (options.csv && !options.seed && !options.root) {
    std::cerr << fmt::format("petri: the seed was {}\n", seed);
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
  rare.report();
  if (interrupted) {
    std::cerr << "petri: stopped after " << census.done() << " soups\n";
  }
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
