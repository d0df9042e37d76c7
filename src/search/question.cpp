#include "search/question.h"

#include <algorithm>
#include <fmt/format.h>

#include "base/boxes.h"
#include "base/text.h"
#include "search/symmetries.h"
#include "search/template.h"

namespace petri::sat {
namespace {

using Goal = Search::Goal;

constexpr int maxPeriod = 1000;
constexpr int maxSide = 1 << 12;

void require(bool holds, const std::string& cause, Subject subject = Subject::Other) {
  if (!holds) {
    throw Error(subject, cause);
  }
}

void applyTemplate(Question& question) {
  const auto [size, fixed] = readTemplate(*question.templateText);
  const int dimensions = question.rule.dimensions();
  require(size.z == 1 || dimensions == 3,
          "an empty line begins another layer of the template, but the rule is 2D");
  require(question.box == Point{} || question.box == size,
          "the template gives the box, which is " + textOf(size, dimensions, "x"));
  question.box = size;
  question.fixed = fixed;
}

Box regionOfPredecessor(const Question& question) {
  require(question.target && question.target->cells->population() > 0,
          "a predecessor needs a pattern that has cells", Subject::Pattern);
  const Pattern& target = *question.target;
  const int dimensions = question.rule.dimensions();
  require(target.dimensions == dimensions, "the pattern and the rule must be both 2D or both 3D");
  require(target.cells->highestState() < question.rule.states(),
          "the pattern has a state that the rule lacks");
  require(target.grid.value_or(Grid::unbounded(dimensions)) == Grid::unbounded(dimensions),
          "a predecessor is sought in unbounded space, but this pattern has a grid; open it with "
          "the size infinite, and save that",
          Subject::Pattern);
  require(!question.templateText && question.box == Point{},
          "a predecessor takes a margin, and no box or template");
  require(question.margin >= 0 && question.margin <= maxSide, "the margin must be from 0 to 4096");
  const Box cells = target.cells->bounds()->box();
  return widened({cells.first + target.position.value_or(Point{}), cells.size}, question.margin,
                 dimensions);
}

} // namespace

Question::Question(const Search& asked) : Search(asked) {
  const int dimensions = rule.dimensions();
  require(
      rule.isKnown() && rule.family() == Rule::Family::Near && !rule.fillsEmptySpace(),
      "a search takes Life-like, isotropic, MAP and Generations rules of range 1 without B0, and " +
          quote(rule.text()) + " is none",
      Subject::Rule);
  require(period >= 1 && period <= maxPeriod,
          "the period or the generations must be from 1 to 1000");
  require(goal != Goal::Oscillator || period > 1, "an oscillator has a period of 2 or more");
  require(goal != Goal::StillLife || period == 1, "a still life has no period");
  require((goal == Goal::Ship) == (move != Point{}),
          "a ship must have a move, and nothing else may");
  require(!repeats() || !target, "only a predecessor is of a pattern");
  require(maxPopulation.value_or(1) > 0, "the greatest population must be 1 or more");
  if (repeats() && templateText) {
    applyTemplate(*this);
  }
  region = repeats() ? Box{{}, box} : regionOfPredecessor(*this);
  for (int axis = 0; axis < 3; ++axis) {
    require(region.size[axis] >= 1 && region.size[axis] <= maxSide,
            "a search needs a box with sides from 1 to 4096", Subject::Size);
    require(-period <= move[axis] && move[axis] <= period,
            "nothing moves more than one cell in a generation");
  }
  require(dimensions == 3 || (region.size.z == 1 && move.z == 0),
          "the rule is 2D, but the box or the move is 3D");
  forms = formsOfSymmetry(*this);
}

Box Question::regionAt(int time) const {
  if (repeats()) {
    return {time == period ? move : Point{}, region.size};
  }
  return widened(region, std::max(time, 0), rule.dimensions());
}

std::string Question::inWords() const {
  const int dimensions = rule.dimensions();
  const std::array<std::string, 4> goals{
      fmt::format("ship of period {} that moves {}", period, textOf(move, dimensions, ",")),
      fmt::format("oscillator of period {}", period), "still life",
      period == 1 ? "parent" : fmt::format("predecessor by {} generations", period)};
  return fmt::format("{} under {} in a {} box{}{}{}{}", goals[static_cast<int>(goal)], rule.text(),
                     textOf(region.size, dimensions, "x"), templateText ? ", to the template" : "",
                     forms.empty() ? "" : ", with the symmetry " + symmetry,
                     maxPopulation ? fmt::format(", of at most {} cells", *maxPopulation) : "",
                     repeats() && !several ? ", in one piece" : "");
}

} // namespace petri::sat
