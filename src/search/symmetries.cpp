#include "search/symmetries.h"

#include <algorithm>
#include <set>

#include "base/boxes.h"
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

/// The same turn, as it acts on a pattern that a symmetry of the square has turned.
Symmetry conjugate(const Symmetry& turn, const Symmetry& by) {
  const Symmetry inverse{{by.stepX.x, by.stepY.x, 0}, {by.stepX.y, by.stepY.y, 0}};
  return {by(turn(inverse.stepX)), by(turn(inverse.stepY)), by(turn(inverse.stepZ))};
}

/// It is the same for any generators of one group.
std::set<Point, decltype(&readsBefore)> orbitOfProbe(const Form& form) {
  std::set<Point, decltype(&readsBefore)> orbit({probe}, readsBefore);
  for (std::size_t known = 0; known < orbit.size();) {
    known = orbit.size();
    for (const Point place : std::vector(orbit.begin(), orbit.end())) {
      for (const Isometry& isometry : form) {
        orbit.insert(isometry(place));
      }
    }
  }
  return orbit;
}

/// Nothing if the centre, in half cells, is not of the kind that the extent names.
std::optional<Form> formAbout(Point centre, std::string_view extent, const SymmetryGroup& group,
                              const Symmetry& by) {
  for (int axis = 0; axis < 3; ++axis) {
    if (extent[axis] != '1' && ((by(centre)[axis] & 1) == 0) != (extent[axis] == 'o')) {
      return std::nullopt;
    }
  }
  Form form;
  for (const Symmetry& generator : group.generators) {
    const std::optional<Isometry> isometry = about(centre, conjugate(generator, by));
    if (!isometry) {
      return std::nullopt;
    }
    form.push_back(*isometry);
  }
  return form;
}

std::vector<Form> formsOfGroup(const Question& question, const SymmetryGroup& group) {
  const bool namesCentre = question.symmetry.find('_') != std::string::npos;
  const Point middle = question.region.first + question.region.last();
  const Box offsets{{}, {2, 2, question.rule.dimensions() - 1}};
  std::vector<Form> forms;
  for (const Symmetry& by : symmetriesOf(Rule())) {
    forEachPlace(offsets, [&](Point offset) {
      const auto form = formAbout(middle - offset, namesCentre ? group.extent : "111", group, by);
      const auto isSame = [&](const Form& other) {
        return orbitOfProbe(other) == orbitOfProbe(*form);
      };
      if (form && std::none_of(forms.begin(), forms.end(), isSame)) {
        forms.push_back(*form);
      }
    });
  }
  return forms;
}

std::vector<Form> formsOfGlide(const Question& question) {
  if (!question.repeats() || question.period % 2 != 0) {
    throw Error(Subject::Other, "a glide reflection is for a ship or an oscillator of even period");
  }
  const Point middle = question.region.first + question.region.last();
  std::vector<Form> forms;
  // Offsets count across the mirror, in half cells.
  const auto add = [&](const Symmetry& turn, Point across, std::int64_t first, std::int64_t last) {
    const Isometry central = *about(about(middle, turn) ? middle : middle - Point{1}, turn);
    for (std::int64_t offset = first; offset <= last; ++offset) {
      const Point shift = central.shift + Point{offset * across.x, offset * across.y};
      if (const std::optional<Isometry> glide = glideOf(question, {turn, shift})) {
        forms.push_back({*glide});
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
  return forms;
}

} // namespace

std::vector<Form> formsOfSymmetry(const Question& question) {
  const int dimensions = question.rule.dimensions();
  const bool isGlide = lower(question.symmetry) == "glide";
  if (!isGlide && groupNamed(question.symmetry, dimensions).name == "C1") {
    return {};
  }
  std::vector<Form> forms = isGlide
                                ? formsOfGlide(question)
                                : formsOfGroup(question, groupNamed(question.symmetry, dimensions));
  const auto keepOnly = [&](const auto& isAllowed, const std::string& otherwise) {
    std::erase_if(
        forms, [&](const Form& form) { return !std::all_of(form.begin(), form.end(), isAllowed); });
    if (forms.empty()) {
      throw Error(Subject::Other, otherwise);
    }
  };
  const std::string name = "the symmetry " + quote(question.symmetry);
  keepOnly([&](const Isometry& isometry) { return isometry.turn(question.move) == question.move; },
           "nothing with " + name + " can move that way");
  const std::vector<Symmetry> own = symmetriesOf(question.rule);
  keepOnly(
      [&](const Isometry& isometry) {
        return std::any_of(own.begin(), own.end(), [&](const Symmetry& turn) {
          return turn(probe) == isometry.turn(probe);
        });
      },
      "the rule lacks " + name + ", which here is one of the square array of cells");
  return forms;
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

std::vector<Form> symmetricCases(const Question& question) {
  const std::vector<Isometry> group = symmetriesOfBox(question);
  std::vector<Form> cases;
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
