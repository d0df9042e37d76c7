#include "search/question.h"

#include <algorithm>
#include <fmt/format.h>

#include "base/boxes.h"
#include "base/text.h"
#include "formats/clean_up.h"
#include "universe/groups.h"

namespace petri::sat {
namespace {

using Goal = Search::Goal;

constexpr int maxPeriod = 1000;
constexpr int maxSide = 1 << 12;
constexpr Symmetry flipOtherDiagonal{{0, -1, 0}, {-1, 0, 0}};

void require(bool holds, const std::string& cause, Subject subject = Subject::Other) {
  if (!holds) {
    throw Error(subject, cause);
  }
}

std::string textOf(Point point, int dimensions, const char* between) {
  const std::string flat = fmt::format("{}{}{}", point.x, between, point.y);
  return dimensions == 2 ? flat : fmt::format("{}{}{}", flat, between, point.z);
}

/// An empty line ends a layer, and a row that is short is dead beyond its end.
void readStencil(Question& question) {
  std::vector<std::pair<Point, std::string_view>> rows;
  Point next;
  Point size;
  int line = 0;
  std::string storage;
  for (const std::string_view raw :
       split(cleanUp(*question.stencil, storage, "the template"), '\n')) {
    const std::string_view row = trim(raw);
    ++line;
    if (row.empty() || row.starts_with('!')) {
      next = row.empty() && next.y > 0 ? Point{0, 0, next.z + 1} : next;
      continue;
    }
    const std::size_t bad = row.find_first_not_of("oO*.?");
    require(bad == row.npos, fmt::format("line {} of the template, column {}: expected o, . or ?",
                                         line, bad + 1 + (row.data() - raw.data())));
    rows.emplace_back(next, row);
    ++next.y;
    size = {std::max(size.x, std::ssize(row)), std::max(size.y, next.y), next.z + 1};
  }
  require(!rows.empty(), "the template has no cells");
  require(size.z == 1 || question.rule.dimensions() == 3,
          "an empty line begins another layer of the template, but the rule is 2D");
  require(question.box == Point{} || question.box == size,
          "the template gives the box, which is " + textOf(size, question.rule.dimensions(), "x"));
  require(size.x * size.y * size.z <= std::int64_t{maxSide} * maxSide, "the template is too large");
  question.box = size;
  for (std::int64_t index = 0, row = 0; index < size.y * size.z; ++index) {
    const Point first{0, index % size.y, index / size.y};
    const bool isGiven = row < std::ssize(rows) && rows[row].first == first;
    const std::string_view text = isGiven ? rows[row++].second : "";
    for (std::int64_t x = 0; x < size.x; ++x) {
      if (const char tag = x < std::ssize(text) ? text[x] : '.'; tag != '?') {
        question.fixed.emplace_back(first + Point{x}, tag != '.');
      }
    }
  }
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
          "a predecessor is sought in unbounded space, but this pattern has a grid",
          Subject::Pattern);
  require(!question.stencil && question.box == Point{},
          "a predecessor takes a margin, and no box or template");
  require(question.margin >= 0 && question.margin <= maxSide, "the margin must be from 0 to 4096");
  const Box cells = target.cells->bounds()->box();
  return widened({cells.first + target.position.value_or(Point{}), cells.size}, question.margin,
                 dimensions);
}

/// A turn about a point, which is given in half cells. Nothing if it takes cells off the lattice.
std::optional<Question::Likeness> about(Point middle, const Symmetry& turn) {
  const Point shift = middle - turn(middle);
  if (((shift.x | shift.y | shift.z) & 1) != 0) {
    return std::nullopt;
  }
  return Question::Likeness{turn, {shift.x / 2, shift.y / 2, shift.z / 2}};
}

/// After half a period it is its own mirror image, and half way.
std::optional<Question::Likeness> glideOf(const Question& question, Question::Likeness mirror) {
  const Point move = question.move;
  const Point half{move.x - move.x / 2, move.y / 2, move.z / 2};
  if (question.period % 2 != 0 || mirror.turn(half) + half != move) {
    return std::nullopt;
  }
  return Question::Likeness{mirror.turn, mirror.shift + half, question.period / 2};
}

Question::Likeness firstGlideOf(const Question& question) {
  require(question.repeats() && question.period % 2 == 0,
          "a glide reflection needs an even period");
  const Point middle = question.region.first + question.region.last();
  for (const Symmetry& turn : {flipX, flipY, flipDiagonal, flipOtherDiagonal}) {
    const auto mirror = about(about(middle, turn) ? middle : middle - Point{1}, turn);
    if (const auto glide = glideOf(question, *mirror)) {
      return *glide;
    }
  }
  throw Error(Subject::Other, "no glide reflection, done twice, gives that move");
}

/// About the box's middle, or half a cell from it if the name or a quarter turn asks for that.
std::vector<Question::Likeness> likenessesOf(const Question& question) {
  if (lower(question.symmetry) == "glide") {
    return {firstGlideOf(question)};
  }
  const SymmetryGroup& group = groupNamed(question.symmetry, question.rule.dimensions());
  std::array turns = group.generators;
  std::string extent(lower(question.symmetry) == lower(group.name) ? group.extent : "111");
  if (group.name.starts_with("D2_+") &&
      question.move.y != 0) { // The mirror lies along the ship's way.
    turns[0] = flipX;
    std::swap(extent[0], extent[1]);
  } else if (group.name == "D2_x" && question.move.x != question.move.y) {
    turns[0] = flipOtherDiagonal;
  }
  Point middle = question.region.first + question.region.last();
  for (int axis = 0; axis < question.rule.dimensions(); ++axis) {
    const bool isOnCell = (middle[axis] & 1) == 0;
    const bool follows = extent[axis] == '1' || group.name.find('_') == std::string_view::npos;
    middle[axis] -= follows || isOnCell == (extent[axis] == 'o') ? 0 : 1;
  }
  const auto fits = [&](const Symmetry& turn) { return about(middle, turn).has_value(); };
  for (int axis = 1;
       axis < question.rule.dimensions() && !std::all_of(turns.begin(), turns.end(), fits);
       ++axis) {
    middle[axis] -= (middle[axis] ^ middle.x) & 1;
  }
  std::vector<Question::Likeness> likenesses;
  for (const Symmetry& turn : turns) {
    require(turn(question.move) == question.move,
            "nothing with the symmetry " + quote(question.symmetry) + " can move that way");
    if (turn({1, 2, 3}) != Point{1, 2, 3}) {
      likenesses.push_back(about(middle, turn).value());
    }
  }
  return likenesses;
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
  if (repeats() && stencil) {
    readStencil(*this);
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
  likenesses = likenessesOf(*this);
}

std::vector<Question> Question::symmetricCases() const {
  std::vector<Question> cases;
  const auto add = [&](const std::optional<Likeness>& likeness) {
    if (likeness && likeness->turn(move) == move) {
      cases.emplace_back(*this).likenesses = {*likeness};
    }
  };
  const Point middle = region.first + region.last();
  std::vector<Symmetry> turns{flipX, flipY, flipDiagonal, flipOtherDiagonal, halfTurn};
  if (rule.dimensions() == 3) {
    turns.insert(turns.begin(), flipZ);
  }
  for (const Symmetry& turn : turns) {
    // Its axis may run through cells or between them.
    for (const Point centre : {middle, middle - Point{1, turn(Point{1}) == Point{1} ? 1 : 0, 1}}) {
      if (const std::optional<Likeness> still = about(centre, turn)) {
        add(still);
        add(glideOf(*this, *still));
      }
    }
  }
  return cases;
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
  return fmt::format("{} under {} in a {} box{}{}{}", goals[static_cast<int>(goal)], rule.text(),
                     textOf(region.size, dimensions, "x"), stencil ? ", to the template" : "",
                     likenesses.empty() ? "" : ", with the symmetry " + symmetry,
                     maxPopulation ? fmt::format(", of at most {} cells", *maxPopulation) : "");
}

} // namespace petri::sat
