#pragma once

#include "search/problem.h"
#include "search/solver.h"

namespace petri::sat {

/// One thread's part in a race. Its number chooses the encoding and the seed.
struct Attempt {
  std::int64_t number;
  Problem::StopTest isStopped;
};

Encoding encodingFor(const Rule& rule, std::int64_t attempt);

/// One problem and its solver, whose models it turns into solutions.
class Searcher {
public:
  /// It looks among the solutions of `posed`, which is what was `asked` or a special case of that.
  Searcher(const Question& asked, Question posed, const Attempt& attempt);

  /// Goes on for about that many conflicts, and says whether it got to the end.
  bool run(int conflicts, std::vector<Solution>& solutions);

private:
  std::vector<std::vector<Run>> takeCandidates(const Problem::Model& model);
  void keep(const std::vector<Run>& cells, std::vector<Solution>& solutions);

  const Question& question_;
  Question posed_;
  Problem problem_;
  Solver solver_;
  bool isBuilt_;
  /// The population that its clauses already ask to match or beat.
  std::int64_t least_ = -1;
};

} // namespace petri::sat
