#include "session/session.h"

namespace petri::session {
namespace {

// Every change is written again at each new one, so only so many are kept, and only small ones.
constexpr std::size_t oldestKept = 8;
constexpr std::size_t newestKept = 24;
constexpr std::size_t maxBytesOfEach = 32 << 10;

/// Such as `Life drawing`, for cells that have no name.
std::string titleOf(const Origin& origin, const Rule& rule) {
  if (!origin.title.empty()) {
    return origin.title;
  }
  const NamedRule* preset = presetFor(rule);
  const std::string name = preset != nullptr ? std::string(preset->name) : rule.text();
  if (origin.isEdited()) {
    return name + " drawing";
  }
  return origin.seed ? name + " soup" : name;
}

} // namespace

Kept Session::keep(int knownEdition) const {
  const std::vector<Timeline::Mark>& marks = setting_.timeline.marks();
  Kept kept{.edition = lastEdition(), .workNumber = setting_.workNumber};
  if (!marks.empty() && marks.back().generation > universe_.generation()) {
    const Timeline::Mark& last = marks.back();
    kept.bytes = losslessFileOf(*last.snapshot);
    kept.generation = last.generation;
    kept.population = last.snapshot->cells->population();
    kept.isEdited = last.origin.isEdited();
    kept.title = titleOf(last.origin, last.snapshot->rule.value_or(universe_.rule()));
  } else {
    kept.bytes = write({}).bytes;
    kept.generation = universe_.generation();
    kept.population = universe_.population();
    kept.isEdited = setting_.origin.isEdited();
    kept.title = titleOf(setting_.origin, universe_.rule());
  }
  if (kept.edition != knownEdition) {
    kept.marks = keptMarks(kept.generation);
  }
  return kept;
}

std::vector<KeptMark> Session::keptMarks(const BigInt& latest) const {
  std::vector<Timeline::Mark> changes = setting_.timeline.changes();
  if (isUnmarked()) {
    changes.push_back({universe_.generation(), nullptr, setting_.origin});
  }
  std::vector<KeptMark> kept;
  int lastEdit = 0;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const Timeline::Mark& mark = changes[index];
    const bool isEdit = std::exchange(lastEdit, mark.origin.lastEdit) != mark.origin.lastEdit;
    const bool isNeeded = index == 0 || index + 1 == changes.size() ||
                          (isEdit && lastEdit == changes.back().origin.lastEdit);
    const bool isNearAnEnd = index < oldestKept || index + newestKept >= changes.size();
    if (isNeeded || (isNearAnEnd && mark.snapshot->cells->bytes() <= maxBytesOfEach)) {
      kept.push_back({mark.generation, std::nullopt, isEdit, mark.forgottenFrom});
      if (mark.generation != latest) {
        kept.back().bytes = losslessFileOf(*mark.snapshot);
      }
    } else if (!kept.back().forgottenFrom) {
      kept.back().forgottenFrom = mark.generation;
    }
  }
  return kept;
}

void Session::openKept(const Pattern& latest, const std::vector<KeptMark>& marks, bool isEdited) {
  std::vector<Snapshot> snapshots;
  for (const KeptMark& mark : marks) {
    const Pattern pattern =
        mark.bytes ? readPattern(mark.bytes->view, "the kept work", memory_) : latest;
    if (!snapshots.empty() && pattern.generation <= snapshots.back()->generation) {
      throw Error(Subject::Pattern, "the kept work's past is out of order");
    }
    snapshots.push_back(std::make_shared<Pattern>(pattern));
  }
  open({.pattern = latest});
  Origin origin = setting_.origin;
  setting_.origin.lastEdit = isEdited ? origin.edition : 0;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    origin.edition = ++serial_;
    origin.lastEdit = marks[index].isEdit ? origin.edition : origin.lastEdit;
    const Snapshot& snapshot = snapshots[index];
    setting_.timeline.add({snapshot->generation, snapshot, origin, marks[index].forgottenFrom});
  }
  if (const Timeline::Mark* last = setting_.timeline.markBefore(universe_.generation())) {
    setting_.origin = last->origin;
    mark();
  } else {
    setting_.timeline = {};
  }
}

} // namespace petri::session
