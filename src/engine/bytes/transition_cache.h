#pragma once

#include "base/bits.h"
#include "base/split_mix.h"
#include "rule/neighbourhood.h"
#include "rule/parts.h"

namespace petri {

/// Steps rows of bytes under one phase of a rule of `Family::Tabled`. Few of the possible blocks
/// ever occur, so it remembers them, and every such rule then runs at one speed. Each thread needs
/// its own.
class TransitionCache {
public:
  explicit TransitionCache(const Rule& rule) : rule_(rule), entries_(std::size_t{1} << bits) {
    for (const Point offset : neighboursAt(rule, Grid(), {})) {
      masks_[offset.y + 1] |= std::uint64_t{0xff} << 8 * (offset.x + 1);
    }
    masks_[1] |= 0xff00;
  }

  /// The three rows start one cell to the west of `to`, and may be read 8 bytes past their ends.
  void stepRow(const State* above, const State* here, const State* below, State* to,
               std::int64_t count) {
    const std::array masks = masks_;
    Entry* const entries = entries_.data();
    for (std::int64_t x = 0; x < count; ++x) {
      const std::uint64_t upper = (loadWord(above + x) & masks[0]) | (loadWord(here + x) & masks[1])
                                                                         << 24;
      const auto lower = static_cast<std::uint32_t>(loadWord(below + x) & masks[2]) | isFilled;
      Entry& entry = entries[(upper * goldenGamma + lower * mixFactors[0]) >> (64 - bits)];
      if (entry.upper != upper || entry.lower != lower) {
        entry = {upper, lower, lookUp(upper, lower)};
      }
      to[x] = entry.next;
    }
  }

private:
  static constexpr int bits = 14;
  static constexpr std::uint32_t isFilled = 1U << 31;

  struct Entry {
    std::uint64_t upper;
    std::uint32_t lower;
    State next;
  };

  [[gnu::noinline]] State lookUp(std::uint64_t upper, std::uint32_t lower) const {
    Transitions::Block block;
    std::memcpy(block.data(), &upper, 6);
    std::memcpy(block.data() + 6, &lower, 3);
    const WideRule* wide = RuleParts::wide(rule_);
    return wide != nullptr ? wide->next(block) : RuleParts::transitions(rule_)->next(block);
  }

  Rule rule_;
  std::array<std::uint64_t, 3> masks_{};
  std::vector<Entry> entries_;
};

} // namespace petri
