#pragma once

#include <array>
#include <vector>

#include "base/boxes.h"
#include "base/buffer.h"
#include "petri/pattern.h"

namespace petri {

/// Runs in reading order, each stored as its distance from the one before: four bytes for most.
class RunList final : public Cells {
public:
  /// The run's state is not 0, and it lies after all that the list holds, in reading order.
  void append(const Run& run);
  void append(std::span<const Run> runs);
  State highestState() const override { return highest_; }
  std::size_t bytes() const override { return bytes_; }

  BigInt population() const override;
  std::optional<Bounds> bounds() const override;
  void visitRuns(const RunVisitor& visit) const override;

private:
  static constexpr Point endOf(const Run& run) { return run.first + Point{run.length}; }
  void add(const Run& run);
  void pack(const Run& run);
  void packRare(const Run& run);

  /// Room for that many more words in one chunk.
  std::uint32_t* reserve(std::ptrdiff_t words);

  /// Chunks are never moved, so a long list is not copied as it grows.
  struct Chunk {
    Buffer memory;
    std::uint32_t* end;
  };

  std::vector<Chunk> chunks_;
  std::uint32_t* next_ = nullptr;
  std::uint32_t* limit_ = nullptr;
  std::size_t bytes_ = 0;
  /// Not packed yet, since the next run may lengthen it.
  Run last_{{}, 0, 0};
  /// Where the last packed run ends.
  Point cursor_;
  State highest_ = 0;
  Point least_;
  Point max_;
  std::uint64_t shortCells_ = 0;
  BigInt longCells_;
};

/// Collects runs for a visitor, so that it is called once for many.
class RunBatcher {
public:
  explicit RunBatcher(const RunVisitor& visit) : visit_(visit) {}

  void add(const Run& run) {
    runs_[count_++] = run;
    if (count_ == runs_.size()) {
      flush();
    }
  }

  /// As `add`, but lengthens the last run if this one goes on from it.
  void join(const Run& run) {
    if (count_ > 0) {
      if (Run& last = runs_[count_ - 1];
          run.first == last.first + Point{last.length} && run.state == last.state) {
        last.length += run.length;
        return;
      }
    }
    if (count_ == runs_.size()) {
      flush();
    }
    runs_[count_++] = run;
  }

  /// The runs in a row of states.
  void addRow(Point first, std::span<const State> states) {
    for (std::int64_t x = 0, end = 0; x < std::ssize(states); x = end) {
      while (end < std::ssize(states) && states[end] == states[x]) {
        ++end;
      }
      if (states[x] != 0) {
        add({first + Point{x}, end - x, states[x]});
      }
    }
  }

  void flush() {
    if (count_ > 0) {
      visit_({runs_.data(), count_});
    }
    count_ = 0;
  }

private:
  const RunVisitor& visit_;
  std::array<Run, 256> runs_;
  std::size_t count_ = 0;
};

/// The part of a run that lies in a box.
std::optional<Run> clip(const Run& run, const Box& box);

} // namespace petri
