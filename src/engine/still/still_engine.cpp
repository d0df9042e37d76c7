// The still engine holds a pattern just as it was read, and cannot step or edit it. So a pattern
// is counted or converted at no cost in memory, even if its rule is unknown.
//
// It keeps a share in the pattern's cells, which never change, and the offset that places them.

#include "engine/still/still_engine.h"

#include "base/text.h"

namespace petri {
namespace {

class StillEngine final : public Engine {
public:
  explicit StillEngine(Rule rule) : rule_(std::move(rule)) {}

  std::string_view name() const override { return "none"; }
  BigInt advance(const BigInt& /*maxGenerations*/, const Stop& /*stop*/) override { refuse(); }
  void write(std::span<const Run> /*runs*/, Point /*offset*/) override { refuse(); }
  void fill(const Box& /*box*/, const Soup& /*soup*/) override { refuse(); }

  void load(const std::shared_ptr<const Cells>& cells, Point offset) override {
    cells_ = cells;
    offset_ = offset;
  }

  PlacedCells snapshot() const override { return {cells_, offset_}; }
  Abilities abilities() const override {
    return {.savesTree = cells_->asTree() != nullptr, .savesFreely = true};
  }

  void readRow(Point first, std::span<State> states) const override {
    Region region({first, {static_cast<std::int64_t>(states.size()), 1, 1}}, 0, {},
                  rule_.dimensions(), states);
    readRegion(region);
  }

  BigInt population() const override { return cells_->population(); }

  std::optional<Bounds> bounds() const override {
    const std::optional<Bounds> own = cells_->bounds();
    return own ? std::optional(own->movedBy(offset_)) : std::nullopt;
  }

  void visitRuns(const RunVisitor& visit) const override {
    RunBatcher batcher(visit);
    cells_->visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        batcher.add({run.first + offset_, run.length, run.state});
      }
    });
    batcher.flush();
  }

private:
  [[noreturn]] void refuse() const {
    if (rule_.text().starts_with("MCell-userdll")) {
      throw Error(Subject::Rule,
                  "the rule " + quote(rule_.text()) +
                      " is a program for MCell, and Petri runs no code from a pattern");
    }
    throw Error(Subject::Rule,
                "Petri cannot run the rule " + quote(rule_.text()) +
                    ", only convert its patterns, unless it is given a .rule file of that name");
  }

  Rule rule_;
  std::shared_ptr<const Cells> cells_ = std::make_shared<RunList>();
  Point offset_;
};

} // namespace

std::unique_ptr<Engine> makeStillEngine(const EngineSetup& setup) {
  return std::make_unique<StillEngine>(setup.rule);
}

} // namespace petri
