#pragma once

#include <ccadical.h>
#include <functional>
#include <memory>
#include <optional>

#include "search/formula.h"

namespace petri::sat {

/// CaDiCaL, through its C interface, which is the same for every compiler and release.
class Solver {
public:
  /// `isStopped` is asked many times a second.
  Solver(int seed, std::function<bool()> isStopped) : isStopped_(std::move(isStopped)) {
    ccadical_set_option(solver_.get(), "quiet", 1);
    // Later releases would add variables of their own among ours.
    ccadical_set_option(solver_.get(), "factor", 0);
    // Most cells are dead.
    ccadical_set_option(solver_.get(), "phase", 0);
    // Chronological backtracking measured slower here, by about a seventh.
    ccadical_set_option(solver_.get(), "chrono", 0);
    ccadical_set_option(solver_.get(), "seed", seed);
    ccadical_set_option(solver_.get(), "shuffle", seed != 0 ? 1 : 0);
    ccadical_set_option(solver_.get(), "shufflerandom", 1);
    ccadical_set_terminate(solver_.get(), this, [](void* self) {
      return static_cast<Solver*>(self)->isStopped_() ? 1 : 0;
    });
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Takes the formula's new clauses, and says whether all so far can be met. Nothing if it was
  /// stopped, or met that many conflicts first.
  std::optional<bool> solve(Formula& formula, int conflicts) {
    // A variable that is in no clause must have a value too.
    for (const Literal literal : {formula.variables(), -formula.variables(), 0}) {
      ccadical_add(solver_.get(), literal);
    }
    for (const Literal literal : formula.takeClauses()) {
      ccadical_add(solver_.get(), literal);
      if (literal == 0 && isStopped_()) {
        return std::nullopt;
      }
    }
    ccadical_limit(solver_.get(), "conflicts", conflicts);
    constexpr int satisfiable = 10;
    const int answer = isStopped_() ? 0 : ccadical_solve(solver_.get());
    return answer == 0 ? std::nullopt : std::optional(answer == satisfiable);
  }

  /// In the solution that was just found.
  bool isTrue(Literal literal) const {
    return (ccadical_val(solver_.get(), std::abs(literal)) > 0) == (literal > 0);
  }

private:
  std::function<bool()> isStopped_;
  std::unique_ptr<CCaDiCaL, void (*)(CCaDiCaL*)> solver_{ccadical_init(), ccadical_release};
};

} // namespace petri::sat
