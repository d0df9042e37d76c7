#pragma once

#include <exception>

#include "base/machine.h"
#include "base/team.h"
#include "petri/error.h"
#include "petri/universe.h"

namespace petri {

/// A team whose members all run one task, which may throw.
class Crew {
public:
  explicit Crew(const Resources& resources)
      : team_(resources.threads > 0 ? std::min(resources.threads, 1024) : usableCores()) {}

  int size() const { return team_.size(); }

  /// The task is given a number that no other call has.
  void run(const std::function<void(int)>& task) {
    std::vector<std::exception_ptr> failures(size());
    team_.forEach(size(), size(), [&](std::int64_t index, int /*member*/) {
      try {
        task(static_cast<int>(index));
      } catch (...) {
        failures[index] = std::current_exception();
      }
    });
    for (const std::exception_ptr& failure : failures) {
      if (failure) {
        std::rethrow_exception(failure);
      }
    }
  }

private:
  Team team_;
};

inline void requireRunnable(const Rule& rule) {
  if (!rule.isKnown()) {
    throw Error(Subject::Rule, "Petri cannot run the rule " + rule.text());
  }
  if (rule.family() != Rule::Family::Near) {
    throw Error(
        Subject::Rule,
        "Petri can run " + rule.text() +
            ", but identifies and counts objects only under rules of range 1 that are no table");
  }
  if (rule.fillsEmptySpace() && rule.states() > 2) {
    throw Error(Subject::Rule, "a B0 rule with more than two states cannot run in unbounded space");
  }
}

} // namespace petri
