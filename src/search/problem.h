#pragma once

// A question as a formula, with a variable for whether each cell is alive in each generation.
//
// That is enough for Generations too: a cell is dying just if it was alive a little earlier. What
// repeats has such a past already, and a predecessor is given one, which is free.

#include "base/boxes.h"
#include "search/encoder.h"
#include "search/question.h"

namespace petri::sat {

class Problem {
public:
  using Model = std::function<bool(Literal)>;
  using StopTest = std::function<bool()>;

  /// About what it and its solver take at the start.
  static double bytesFor(const Question& question);

  explicit Problem(const Question& question);
  /// False if it was stopped.
  bool build(Encoding encoding, const StopTest& isStopped);

  Formula& formula() { return formula_; }
  Literal alive(Event event) const;
  /// In reading order, a cell to a run.
  std::vector<Run> cellsAt(int time, const Model& model) const;

  /// That some cell there is alive at some time.
  void requireLifeIn(const Box& part);
  /// In some phase of a ship. For any other goal, or under a template, in the first phase.
  void limitPopulation(std::int64_t limit);
  void forbid(const Model& model);
  /// That if those places hold what the model has there, no cell outside them is alive.
  void requireAlone(std::span<const Point> places, const Model& model);

private:
  /// The generations for which a cell is dying.
  int decay() const { return question_.rule.states() - 2; }
  int firstTime() const { return question_.repeats() ? 0 : -decay(); }
  int lastTime() const { return question_.period - (question_.repeats() ? 1 : 0); }
  std::optional<std::size_t> slotOf(Event event) const;
  void assignOrbit(Event start);
  /// Whether it is alive in any generation from that many before.
  Literal aliveWithin(Event event, int generations);

  void requireStep(Encoder& encoder, Event event);
  void requireTarget();
  void requireExactPeriod();
  void requireObjectInBox();
  void requireSomeForm();

  const Question& question_;
  Formula formula_;
  Box frame_;
  std::vector<Literal> slots_;
  /// Of each phase whose population counts, once there is a limit.
  std::vector<Unary> populations_;
};

} // namespace petri::sat
