#include <fmt/format.h>
#include <iostream>
#include <unistd.h>

#include "commands.h"
#include "complaints.h"
#include "input.h"
#include "report.h"
#include "session/links.h"

namespace petri::cli {
namespace {

Search searchOf(const SearchOptions& options) {
  Search sought = options.sought;
  sought.goal = session::chosen<Search::Goal>(options.goal);
  sought.target = startOf(options.in).pattern;
  if (sought.target) {
    warn(sought.target->warnings);
  }
  if (options.templateFile) {
    sought.templateText = readFile(*options.templateFile);
  }
  return session::searchOf(sought, options.in.start.rule, options.box, options.move);
}

void printSolutions(std::ostream& out, const Search& sought, const SearchResult& result,
                    bool isInterrupted) {
  if (result.solutions.empty()) {
    const std::string cause = isInterrupted ? "interrupted" : "timeout";
    out << (result.isComplete ? "none: there is no "
                              : cause + ": it is still open whether there is any ")
        << result.scope << '\n';
    if (result.isComplete && !sought.several && sought.goal != Search::Goal::Predecessor) {
      out << "Objects side by side count only with --several.\n";
    }
    return;
  }
  out << fmt::format("found {}: {}\n", result.solutions.size(), result.scope);
  if (sought.all || sought.smallest) {
    out << (result.isComplete ? "There is no " : "The search was cut short, so there may be an")
        << (result.isComplete ? "other" : "other one") << (sought.all ? "" : " that is smaller")
        << (sought.all && sought.smallest ? " as small.\n" : ".\n");
  }
  for (const Solution& solution : result.solutions) {
    out << fmt::format("\n{} cells{}{}\n", solution.population,
                       solution.apgcode.empty() ? "" : ", " + solution.apgcode,
                       solution.name.empty() ? "" : ", " + solution.name)
        << session::linkTo(solution) << (solution.apgcode.empty() ? "" : "\n")
        << session::textOf(solution);
  }
}

} // namespace

ExitStatus search(const SearchOptions& options) {
  requireApart(options.templateFile, options.dimacs);
  requireApart(options.templateFile, options.out);
  const Search sought = searchOf(options);
  const Resources& resources = options.in.resources;
  if (options.dimacs) {
    WholeFile(*options.dimacs)
        .write([&](std::ostream& out) { writeDimacs(out, sought, resources); },
               [] { return false; });
    return Done;
  }
  std::optional<Output> output;
  if (options.out) {
    output.emplace(*options.out, std::nullopt, sought.rule.dimensions(), sought.rule.states());
  }
  const std::atomic<bool>& interrupted = catchInterrupts();
  const Clock::time_point start = Clock::now();
  const bool showsProgress = isatty(STDERR_FILENO) != 0;
  const auto show = [&](const BigInt& found) {
    if (showsProgress && secondsSince(start) > 0.5) {
      std::cerr << fmt::format("\r\033[Ksearching for {:.0f} s, {} found", secondsSince(start),
                               found.toString());
    }
  };
  const SearchResult result =
      petri::search(sought, resources, {&interrupted, show, options.timeout});
  std::cerr << (showsProgress ? "\r\033[K" : "");
  std::ostream& report = output && output->isStdout() ? std::cerr : std::cout;
  if (options.json) {
    report << toJson(session::toValue(result));
  } else {
    printSolutions(report, sought, result, interrupted);
  }
  if (output && !result.solutions.empty()) {
    const Pattern& first = result.solutions[0].pattern;
    output->write(
        [&](std::ostream& out, const FileType& type) { return writePattern(out, first, type); },
        [] { return false; });
  }
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
