#include "engine/still/still_engine.h"

#include <algorithm>

#include "base/text.h"
#include "engine/soup.h"
#include "pattern/run_list.h"
#include "petri/error.h"

namespace petri {
namespace {

[[noreturn]] void needSize(const std::string& action) {
  throw Error(Subject::Size, action + " needs a bounded grid: give one with --size, as in --size "
                                      "512x512 or --size 64x64x64");
}

class StillEngine final : public Engine {
public:
  explicit StillEngine(const EngineSetup& setup) : setup_(setup) {}

  BigInt advance(const BigInt& /*most*/, const std::atomic<bool>& /*stop*/) override {
    if (!setup_.rule.isKnown()) {
      throw Error(Subject::Rule, "Petri cannot run the rule " + quote(setup_.rule.text()) + ", only convert its patterns");
    }
    needSize("stepping");
  }

  void load(const std::shared_ptr<const Cells>& cells, Point offset) override {
    loaded_ = cells;
    offset_ = offset;
  }

  void save(Pattern& pattern) const override {
    Engine::save(pattern);
    if (loaded_) {
      pattern.cells = loaded_;
      pattern.position = offset_;
    }
  }

  void write(std::span<const Run> runs, Point offset) override {
    for (const Run& run : runs) {
      if (loaded_ || !cells_.endsBefore(run.first + offset)) {
        needSize("editing");
      }
      if (run.state != 0) {
        cells_.append({run.first + offset, run.length, run.state});
      }
    }
  }

  void fill(const Box& box, const Soup& soup) override {
    if (box == setup_.grid.box() && soup.fill == 0) {
      cells_ = {};
      loaded_ = nullptr;
      return;
    }
    if (box == setup_.grid.box() || loaded_ || !cells_.endsBefore(box.first)) {
      needSize("filling");
    }
    requireRoom(setup_, "unbounded",
                2 * static_cast<double>(box.size.x) * static_cast<double>(box.size.y) *
                    static_cast<double>(box.size.z));
    pourSoup(soup, box, setup_.routines, [&](const SoupStretch& stretch) {
      for (std::int64_t i = 0; i < stretch.length; ++i) {
        if (stretch.isAlive(i)) {
          cells_.append({stretch.first + Point{i}});
        }
      }
    });
  }

  void readRow(Point first, std::span<State> states) const override {
    std::fill(states.begin(), states.end(), 0);
    const Box wanted{first, {static_cast<std::int64_t>(states.size()), 1, 1}};
    visitRuns([&](std::span<const Run> runs) {
      for (const Run& whole : runs) {
        if (const std::optional<Run> run = clip(whole, wanted)) {
          std::fill_n(&states[run->first.x - first.x], run->length, run->state);
        }
      }
    });
  }

  BigInt population() const override { return loaded_ ? loaded_->population() : cells_.population(); }

  std::optional<Bounds> bounds() const override {
    const std::optional<Bounds> own = loaded_ ? loaded_->bounds() : cells_.bounds();
    return own && loaded_ ? own->movedBy(offset_) : own;
  }

  void visitRuns(const RunVisitor& visit) const override {
    if (!loaded_) {
      cells_.visitRuns(visit);
      return;
    }
    RunBatcher batcher(visit);
    loaded_->visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        batcher.add({run.first + offset_, run.length, run.state});
      }
    });
    batcher.flush();
  }

private:
  EngineSetup setup_;
  RunList cells_;
  std::shared_ptr<const Cells> loaded_;
  Point offset_;
};

} // namespace

std::unique_ptr<Engine> makeStillEngine(const EngineSetup& setup) {
  return std::make_unique<StillEngine>(setup);
}

} // namespace petri
