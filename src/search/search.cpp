// Each thread is a *searcher* with a solver of its own, and they differ in encoding and seed. Such
// a portfolio shares nothing, and the first to finish has the answer.
//
// Most known objects are symmetric, and a symmetry halves the variables. So while any one solution
// will do, a searcher gives a share of its effort to the question's symmetric cases. Effort is
// counted in conflicts, so that one thread always gives the same answer.

#include "petri/search.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <list>
#include <ostream>

#include "base/boxes.h"
#include "base/thread_pool.h"
#include "pattern/run_list.h"
#include "search/problem.h"
#include "search/referee.h"
#include "search/solver.h"

namespace petri::sat {
namespace {

using Places = std::set<Point, decltype(&readsBefore)>;

/// Cells further apart than this have no neighbour in common.
constexpr int reachOfInfluence = 2;

/// Takes one island out of the places, and gives it with all that is within its reach, in reading
/// order.
std::vector<Point> takeIsland(Places& places, int dimensions) {
  Places reach(readsBefore);
  const int depth = dimensions == 3 ? reachOfInfluence : 0;
  constexpr int side = 2 * reachOfInfluence + 1;
  for (std::vector<Point> open{places.extract(places.begin()).value()}; !open.empty();) {
    const Point corner = open.back() - Point{reachOfInfluence, reachOfInfluence, depth};
    open.pop_back();
    for (int index = 0; index < side * side * (2 * depth + 1); ++index) {
      const Point near = corner + Point{index % side, index / side % side, index / side / side};
      reach.insert(near);
      if (places.erase(near) > 0) {
        open.push_back(near);
      }
    }
  }
  return {reach.begin(), reach.end()};
}

Encoding encodingFor(const Rule& rule, std::int64_t searcher) {
  const bool countsSums = rule.dimensions() == 3 || (rule.isTotalistic() && searcher % 2 == 0);
  return countsSums ? Encoding::Sums : Encoding::Implicants;
}

class Searcher {
public:
  Searcher(const Question& question, std::int64_t index, const Problem::StopTest& isStopped)
      : question_(question), problem_(question),
        solver_(static_cast<int>((question.seed + index) % 1'000'000'000), isStopped),
        isBuilt_(problem_.build(encodingFor(question.rule, index), isStopped)) {}

  /// Goes on for about that many conflicts, and says whether it got to the end.
  bool run(int conflicts, std::vector<Solution>& solutions) {
    constexpr int conflictsPerModel = 100;
    while (solutions.empty() || question_.all || question_.smallest) {
      const std::optional<bool> isFound =
          isBuilt_ && conflicts > 0 ? solver_.solve(problem_.formula(), conflicts) : std::nullopt;
      if (isFound != true) {
        return isFound.has_value();
      }
      conflicts -= conflictsPerModel;
      for (const std::vector<Run>& cells :
           takeCandidates([&](Literal literal) { return solver_.isTrue(literal); })) {
        keep(cells, solutions);
      }
    }
    return true;
  }

private:
  /// Forbids the model, and gives what in it may be a solution. A solver readily strews still lifes
  /// round what it was asked for, so each island that repeats alone is forbidden all company.
  std::vector<std::vector<Run>> takeCandidates(const Problem::Model& model) {
    const std::vector<Run> whole = problem_.cellsAt(0, model);
    if (confirmedPeriod(question_, whole) != question_.period) {
      throw Error(Subject::Other,
                  "the solver's pattern fails on the reference engine, which is a fault in Petri");
    }
    problem_.forbid(model);
    Places places(readsBefore);
    for (int time = 0; time < question_.period && question_.repeats() && !question_.several;
         ++time) {
      for (const Run& cell : problem_.cellsAt(time, model)) {
        places.insert(cell.first);
      }
    }
    std::vector<std::vector<Run>> candidates{whole};
    while (!places.empty()) {
      const std::vector<Point> reach = takeIsland(places, question_.rule.dimensions());
      std::vector<Run> island = whole;
      std::erase_if(island, [&](const Run& cell) {
        return !std::binary_search(reach.begin(), reach.end(), cell.first, readsBefore);
      });
      const int period = confirmedPeriod(question_, island);
      if (period > 0) {
        problem_.forbidCompany(reach, model);
      }
      if (period == question_.period && island.size() < whole.size() && question_.isFree()) {
        candidates.push_back(island);
      }
    }
    return candidates;
  }

  void keep(const std::vector<Run>& cells, std::vector<Solution>& solutions) {
    const std::optional<Solution> solution = solutionOf(question_, cells);
    if (!solution || (!solution->apgcode.empty() && !codes_.insert(solution->apgcode).second)) {
      return;
    }
    const std::int64_t population = solution->population;
    const bool isSmallest = solutions.empty() || population < solutions[0].population;
    if (isSmallest && (question_.smallest || !question_.all)) {
      solutions.clear();
    }
    if (isSmallest && question_.smallest) {
      problem_.limitPopulation(question_.all ? population : population - 1);
    }
    if (isSmallest ||
        (question_.all && (!question_.smallest || population == solutions[0].population))) {
      const auto place =
          std::find_if(solutions.begin(), solutions.end(),
                       [&](const Solution& other) { return other.population > population; });
      solutions.insert(place, *solution);
    }
  }

  const Question& question_;
  Problem problem_;
  Solver solver_;
  bool isBuilt_;
  std::set<std::string> codes_;
};

/// Whether it got to the end.
bool answer(const Question& question, std::int64_t index, const Problem::StopTest& isStopped,
            std::vector<Solution>& solutions) {
  constexpr int firstConflicts = 8000;
  constexpr int maxConflicts = 1 << 29;
  /// In each round the cases together get the conflicts of the whole over this.
  constexpr int shareOfCases = 2;
  std::list<Question> cases;
  if (question.isFree() && !question.all && !question.smallest) {
    const std::vector<Question> all = question.symmetricCases();
    cases.assign(all.begin(), all.end());
  }
  Searcher whole(question, index, isStopped);
  for (int conflicts = firstConflicts; !isStopped();
       conflicts = std::min(2 * conflicts, maxConflicts)) {
    if (whole.run(conflicts, solutions)) {
      return true;
    }
    const int each = conflicts / shareOfCases / std::max(static_cast<int>(cases.size()), 1);
    cases.remove_if([&](const Question& narrower) {
      return !solutions.empty() || isStopped() ||
             Searcher(narrower, index, isStopped).run(each, solutions);
    });
    if (!solutions.empty() && !question.all && !question.smallest) {
      return true;
    }
  }
  return false;
}

/// As many as are asked for and fit.
int searchersFor(const Question& question, const Resources& resources) {
  const double bytes = Problem::bytesFor(question);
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
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const sat::Question question(sought);
  const int count = sat::searchersFor(question, resources);
  std::vector<SearchResult> results(count, {.scope = question.inWords()});
  std::atomic<bool> isOver = false;
  ThreadPool(count).forEach(count, count, [&](std::int64_t index, int member) {
    SearchResult& result = results[index];
    constexpr double secondsBetweenReports = 0.1;
    double nextReport = 0;
    const auto isStopped = [&] {
      const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
      if (member == 0 && monitor.progress && seconds > nextReport) {
        nextReport = seconds + secondsBetweenReports;
        monitor.progress(result.solutions.size());
      }
      return isOver || (monitor.stop != nullptr && *monitor.stop) ||
             (monitor.seconds && seconds >= *monitor.seconds);
    };
    try {
      result.isComplete = sat::answer(question, index, isStopped, result.solutions);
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
  const sat::Question question(sought);
  sat::searchersFor(question, resources); // Throws if there is no room for one.
  sat::Problem problem(question);
  problem.build(sat::encodingFor(question.rule, 0), [] { return false; });
  out << "c petri-search 1: " << question.inWords() << '\n';
  for (const Run& cell :
       problem.cellsAt(0, [](sat::Literal literal) { return literal != sat::no; })) {
    const auto [x, y, z] = cell.first;
    out << fmt::format("c cell {} {} {} is {}\n", x, y, z, problem.alive({0, cell.first}));
  }
  const std::vector<sat::Literal> clauses = problem.formula().takeClauses();
  out << fmt::format("p cnf {} {}\n", problem.formula().variables(),
                     std::count(clauses.begin(), clauses.end(), 0));
  for (const sat::Literal literal : clauses) {
    out << literal << (literal == 0 ? '\n' : ' ');
  }
}

} // namespace petri
