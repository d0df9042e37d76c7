#include "search/symmetries.h"

#include <algorithm>

#include "base/text.h"
#include "universe/groups.h"

namespace petri::sat {
namespace {

/// No two symmetries take it to the same place.
constexpr Point probe{1, 10, 100};

/// A turn about a point, which is given in half cells. Nothing if it takes cells off the lattice.
std::optional<Isometry> about(Point middle, const Symmetry& turn) {
  const Point shift = middle - turn(middle);
  if (((shift.x | shift.y | shift.z) & 1) != 0) {
    return std::nullopt;
  }
  return Isometry{turn, {shift.x / 2, shift.y / 2, shift.z / 2}};
}

/// After half a period it is its own mirror image, and half way.
std::optional<Isometry> glideOf(const Question& question, Isometry mirror) {
  const Point move = question.move;
  const Point half{move.x - move.x / 2, move.y / 2, move.z / 2};
  if (question.period % 2 != 0 || mirror.turn(half) + half != move) {
    return std::nullopt;
  }
  return Isometry{mirror.turn, mirror.shift + half, question.period / 2};
}

/// Whether it takes the box onto itself.
bool keeps(const Isometry& isometry, const Box& box) {
  for (int corner = 0; corner < 8; ++corner) {
    Point place;
    for (int axis = 0; axis < 3; ++axis) {
      place[axis] = ((corner >> axis & 1) == 0 ? box.first : box.last())[axis];
    }
    if (!box.contains(isometry(place))) {
      return false;
    }
  }
  return true;
}

} // namespace

std::vector<Isometry> imposedSymmetries(const Question& question) {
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
  std::vector<Isometry> symmetries;
  for (const Symmetry& turn : turns) {
    if (turn(question.move) != question.move) {
      throw Error(Subject::Other,
                  "nothing with the symmetry " + quote(question.symmetry) + " can move that way");
    }
    if (turn(probe) != probe) {
      symmetries.push_back(about(middle, turn).value());
    }
  }
  return symmetries;
}

std::vector<Isometry> possibleGlides(const Question& question) {
  if (!question.repeats() || question.period % 2 != 0) {
    throw Error(Subject::Other, "a glide reflection needs an even period");
  }
  const Point middle = question.region.first + question.region.last();
  std::vector<Isometry> glides;
  // Offsets count across the mirror, in half cells.
  const auto add = [&](const Symmetry& turn, Point across, std::int64_t first, std::int64_t last) {
    const Isometry central = *about(about(middle, turn) ? middle : middle - Point{1}, turn);
    for (std::int64_t offset = first; offset <= last; ++offset) {
      const Point shift = central.shift + Point{offset * across.x, offset * across.y};
      if (const std::optional<Isometry> glide = glideOf(question, {turn, shift})) {
        glides.push_back(*glide);
      }
    }
  };
  // An upright mirror may lie along cells or between them. The cells that a diagonal ship covers
  // are not symmetric, so its mirror may have to lie aside by up to half its move.
  add(flipX, {1, 0}, -1, 0);
  add(flipY, {0, 1}, -1, 0);
  const std::int64_t aside = question.move.x == 0 ? 0 : std::abs(question.move.x) / 2 + 1;
  add(flipDiagonal, {1, -1}, -aside, aside);
  add(flipOtherDiagonal, {1, 1}, -aside, aside);
  if (glides.empty()) {
    throw Error(Subject::Other, "no glide reflection, done twice, gives that move");
  }
  return glides;
}

std::vector<Isometry> symmetriesOfBox(const Question& question) {
  const Box box = question.region;
  std::vector<Isometry> group;
  for (const Symmetry& turn : symmetriesOf(question.rule)) {
    const std::optional<Isometry> isometry = about(box.first + box.last(), turn);
    if (isometry && turn(probe) != probe && turn(question.move) == question.move &&
        keeps(*isometry, box)) {
      group.push_back(*isometry);
    }
  }
  return group;
}

std::vector<std::vector<Isometry>> symmetricCases(const Question& question) {
  const std::vector<Isometry> group = symmetriesOfBox(question);
  std::vector<std::vector<Isometry>> cases;
  if (group.size() > 1) {
    cases.push_back(group);
  }
  for (auto next = group.begin(); next != group.end(); ++next) {
    // Conjugate symmetries give the same patterns, turned.
    const bool isNew = std::none_of(group.begin(), next, [&](const Isometry& earlier) {
      return std::any_of(group.begin(), group.end(), [&](const Isometry& by) {
        return by.turn(earlier.turn(probe)) == next->turn(by.turn(probe));
      });
    });
    if (!isNew) {
      continue;
    }
    cases.push_back({*next});
    if (const std::optional<Isometry> glide = glideOf(question, *next)) {
      cases.push_back({*glide});
    }
  }
  return cases;
}

} // namespace petri::sat
