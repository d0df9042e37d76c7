// Each thread makes an attempt with solvers of its own, and they differ in encoding and seed. Such
// a portfolio shares nothing, and the first to finish has the answer.
//
// Most known objects are small or symmetric, and either makes a problem far easier. So while any
// one solution will do, a share of the effort goes to special cases. Each kind of symmetry, and
// none, has a *ladder* of ever larger boxes, which it climbs as each is refuted: iterative
// deepening. Effort is counted in conflicts, so that one thread always gives the same answer.

#include "petri/search.h"

#include <algorithm>
#include <fmt/format.h>
#include <list>
#include <ostream>

#include "base/stopwatch.h"
#include "base/thread_pool.h"
#include "search/searcher.h"
#include "search/symmetries.h"

namespace petri::sat {
namespace {

using Solutions = std::vector<Solution>;

class Ladder {
public:
  /// `kind` is an index into `symmetricCases`, or nothing for no symmetry.
  Ladder(const Question& question, std::optional<std::size_t> kind)
      : question_(&question), kind_(kind) {
    constexpr int leastSide = 3;
    const Point size = question.region.size;
    const bool isFlat = question.rule.dimensions() == 2;
    shortfall_ =
        std::max<std::int64_t>(std::min({size.x, size.y, isFlat ? size.x : size.z}) - leastSide, 0);
  }

  /// Goes up until it finds a solution, or a box takes more than that many conflicts. Says whether
  /// any box is left to try.
  bool climb(int conflicts, const Attempt& attempt, Solutions& solutions) {
    // With no symmetry, the top would be the question itself.
    for (; shortfall_ >= (kind_ ? 0 : 1); --shortfall_) {
      if (!Searcher(*question_, rung(), attempt).run(conflicts, solutions) || !solutions.empty()) {
        return true;
      }
    }
    return false;
  }

private:
  Question rung() const {
    Question narrower = *question_;
    for (int axis = 0; axis < narrower.rule.dimensions(); ++axis) {
      narrower.region.size[axis] -= shortfall_;
    }
    if (kind_) {
      narrower.forms = {symmetricCases(narrower).at(*kind_)};
    }
    return narrower;
  }

  const Question* question_;
  std::optional<std::size_t> kind_;
  /// How many cells each side of the present box lacks.
  std::int64_t shortfall_;
};

std::list<Ladder> laddersFor(const Question& question) {
  std::list<Ladder> ladders;
  if (question.isUnconstrained() && !question.all && !question.smallest) {
    ladders.emplace_back(question, std::nullopt);
    for (std::size_t kind = 0, count = symmetricCases(question).size(); kind < count; ++kind) {
      ladders.emplace_back(question, kind);
    }
  }
  return ladders;
}

/// One for each form, since cells that share a variable are far cheaper than a choice of forms.
std::list<Searcher> searchersOfWhole(const Question& question, const Attempt& attempt) {
  std::list<Searcher> searchers;
  if (question.forms.empty()) {
    searchers.emplace_back(question, question, attempt);
  }
  for (const Form& form : question.forms) {
    Question posed = question;
    posed.forms = {form};
    searchers.emplace_back(question, std::move(posed), attempt);
  }
  return searchers;
}

/// Whether it got to the end.
bool answer(const Question& question, const Attempt& attempt, Solutions& solutions) {
  constexpr int firstConflicts = 8000;
  constexpr int maxConflicts = 1 << 29;
  std::list<Ladder> ladders = laddersFor(question);
  // Together they get half the conflicts that the whole gets.
  const int parts = 2 * static_cast<int>(ladders.size());
  std::list<Searcher> whole;
  for (int conflicts = firstConflicts; !attempt.isStopped();
       conflicts = std::min(2 * conflicts, maxConflicts)) {
    for (auto ladder = ladders.begin(); ladder != ladders.end() && !attempt.isStopped();) {
      const bool goesOn = ladder->climb(conflicts / parts, attempt, solutions);
      if (!solutions.empty()) {
        return true;
      }
      ladder = goesOn ? std::next(ladder) : ladders.erase(ladder);
    }
    if (whole.empty()) {
      whole = searchersOfWhole(question, attempt);
    }
    whole.remove_if([&](Searcher& searcher) { return searcher.run(conflicts, solutions); });
    if (whole.empty() || (!solutions.empty() && !question.all && !question.smallest)) {
      return true;
    }
  }
  return false;
}

/// As many as are asked for and fit.
int searchersFor(const Question& question, const Resources& resources) {
  const double bytes = Problem::bytesFor(question) * std::max<double>(question.forms.size(), 1);
  const auto memory =
      static_cast<double>(resources.memory != 0 ? resources.memory : availableMemory());
  if (bytes > memory) {
    throw Error(
        Subject::Size,
        fmt::format(
            "this search would take about {:.0f} MiB, and the limit of memory is {:.0f} MiB",
            bytes / (1 << 20), memory / (1 << 20)));
  }
  return static_cast<int>(std::min<double>(ThreadPool::sizeFor(resources.threads), memory / bytes));
}

/// Of two searchers' results.
bool isWorse(const SearchResult& a, const SearchResult& b, bool wantsSmallest) {
  const auto merit = [&](const SearchResult& result) {
    const bool hasAny = !result.solutions.empty();
    return std::tuple(result.isComplete, hasAny,
                      hasAny && wantsSmallest ? -result.solutions[0].population : 0,
                      result.solutions.size());
  };
  return merit(a) < merit(b);
}

} // namespace
} // namespace petri::sat

namespace petri {

SearchResult search(const Search& sought, const Resources& resources, const Monitor& monitor) {
  const Stopwatch watch;
  const sat::Question question(sought);
  const int count = sat::searchersFor(question, resources);
  std::vector<SearchResult> results(count, {.scope = question.inWords()});
  std::atomic<bool> isOver = false;
  ThreadPool(count).forEach(count, count, [&](std::int64_t index, int member) {
    SearchResult& result = results[index];
    constexpr double secondsBetweenReports = 0.1;
    double nextReport = 0;
    const auto isStopped = [&] {
      const double seconds = watch.seconds();
      if (member == 0 && monitor.progress && seconds > nextReport) {
        nextReport = seconds + secondsBetweenReports;
        monitor.progress(result.solutions.size());
      }
      return isOver || monitor.isStopped() || (monitor.seconds && seconds >= *monitor.seconds);
    };
    try {
      result.isComplete = sat::answer(question, {index, isStopped}, result.solutions);
    } catch (...) {
      isOver = true;
      throw;
    }
    isOver = true;
  });
  return *std::max_element(results.begin(), results.end(),
                           [&](const SearchResult& a, const SearchResult& b) {
                             return sat::isWorse(a, b, question.smallest);
                           });
}

void writeDimacs(std::ostream& out, const Search& sought, const Resources& resources) {
  sat::Question question(sought);
  question.several = true;
  sat::searchersFor(question, resources); // Throws if there is no room for one.
  sat::Problem problem(question);
  problem.build(sat::encodingFor(question.rule, 0), [] { return false; });
  out << "c petri-search 1: " << question.inWords() << '\n';
  // A dying cell is one that was alive a little earlier.
  for (int age = 0; age <= question.rule.states() - 2; ++age) {
    const std::string verb = age == 0 ? "is" : fmt::format("{} ago was", age);
    forEachPlace(question.region, [&](Point at) {
      if (const sat::Literal cell = problem.alive({-age, at}); cell != sat::no) {
        out << fmt::format("c cell {} {} {} {} {}\n", at.x, at.y, at.z, verb, cell);
      }
    });
  }
  const std::vector<sat::Literal> clauses = problem.formula().takeClauses();
  out << fmt::format("p cnf {} {}\n", problem.formula().variables(),
                     std::count(clauses.begin(), clauses.end(), 0));
  for (const sat::Literal literal : clauses) {
    out << literal << (literal == 0 ? '\n' : ' ');
  }
}

} // namespace petri
