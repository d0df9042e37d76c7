#include "pattern/tree.h"

#include <algorithm>

#include "pattern/run_list.h"
#include "petri/error.h"

namespace petri {
namespace {

constexpr std::int64_t mostFlattened = std::int64_t{1} << 32;
constexpr std::size_t mostNodesInStrip = 1 << 24;

[[noreturn]] void failToFlatten() {
  throw Error(Subject::Pattern, "the pattern is too large to list cell by cell (the limit is 2^32 "
                                "cells); only a macrocell (.mc) can hold it");
}

/// The nodes of one level that lie side by side, each with its x.
using Strip = std::vector<std::pair<std::int64_t, Tree::Id>>;

void visitLeaves(const Tree& tree, const Strip& strip, std::int64_t top, RunBatcher& batcher) {
  for (int y = 0; y < 8; ++y) {
    Run run{{0, top + y}, 0, 0};
    for (const auto& [left, id] : strip) {
      const State* row = &tree.leaf(id)[8 * y];
      for (int x = 0; x < 8; ++x) {
        if (row[x] == run.state && left + x == run.first.x + run.length) {
          ++run.length;
          continue;
        }
        if (run.state != 0) {
          batcher.add(run);
        }
        run = {{left + x, top + y}, 1, row[x]};
      }
    }
    if (run.state != 0) {
      batcher.add(run);
    }
  }
}

/// Coordinates are taken modulo 2^64, which is exact since every cell is near the origin.
std::int64_t beyond(std::int64_t start, int level) {
  return static_cast<std::int64_t>(start + (level < 64 ? std::uint64_t{1} << level : 0));
}

void visitStrip(const Tree& tree, const Strip& strip, std::int64_t top, RunBatcher& batcher) {
  const int level = tree.level(strip[0].second);
  if (level == Tree::leafLevel) {
    visitLeaves(tree, strip, top, batcher);
    return;
  }
  if (strip.size() > mostNodesInStrip) {
    failToFlatten();
  }
  for (const int half : {0, 2}) {
    Strip finer;
    for (const auto& [left, id] : strip) {
      for (const int east : {0, 1}) {
        if (const Tree::Id child = tree.children(id)[half + east]; child != 0) {
          finer.emplace_back(east != 0 ? beyond(left, level - 1) : left, child);
        }
      }
    }
    if (!finer.empty()) {
      visitStrip(tree, finer, half != 0 ? beyond(top, level - 1) : top, batcher);
    }
  }
}

} // namespace

Tree::Id Tree::add(const Leaf& leaf) {
  if (leaf == Leaf{}) {
    return root_ = 0;
  }
  nodes_.push_back({leafLevel, {static_cast<Id>(leaves_.size())}});
  leaves_.push_back(leaf);
  return root_ = static_cast<Id>(nodes_.size() - 1);
}

Tree::Id Tree::add(int level, const Children& children) {
  if (children == Children{}) {
    return root_ = 0;
  }
  nodes_.push_back({level, children});
  return root_ = static_cast<Id>(nodes_.size() - 1);
}

std::vector<bool> Tree::reachable() const {
  std::vector<bool> marks(nodes_.size());
  marks[root_] = true;
  for (Id id = root_; id > 0; --id) {
    for (int i = 0; i < 4 && marks[id] && level(id) > leafLevel; ++i) {
      marks[children(id)[i]] = true;
    }
  }
  marks[0] = false;
  return marks;
}

State Tree::highestState() const {
  const std::vector<bool> used = reachable();
  State highest = 0;
  for (Id id = 1; id <= root_; ++id) {
    if (used[id] && level(id) == leafLevel) {
      highest = std::max(highest, *std::max_element(leaf(id).begin(), leaf(id).end()));
    }
  }
  return highest;
}

BigInt Tree::population() const {
  std::vector<BigInt> counts(root_ + 1);
  for (Id id = 1; id <= root_; ++id) {
    if (level(id) == leafLevel) {
      counts[id] = 64 - std::count(leaf(id).begin(), leaf(id).end(), 0);
      continue;
    }
    for (const Id child : children(id)) {
      counts[id] += counts[child];
    }
  }
  return counts[root_];
}

/// The least (side 0) or greatest (side 1) coordinate. It follows, level by level, the nodes that
/// touch that side of the pattern.
BigInt Tree::extreme(int axis, int side) const {
  std::vector<Id> touching{root_};
  BigInt position;
  BigInt half = 4;
  for (int at = level(root_); at > leafLevel; --at, half += half) {
    std::array<std::vector<Id>, 2> halves;
    for (const Id id : touching) {
      for (int quarter = 0; quarter < 4; ++quarter) {
        if (children(id)[quarter] != 0) {
          halves[quarter >> axis & 1].push_back(children(id)[quarter]);
        }
      }
    }
    const int taken = halves[side].empty() ? 1 - side : side;
    position = position + position + taken;
    touching = std::move(halves[taken]);
    std::sort(touching.begin(), touching.end());
    touching.erase(std::unique(touching.begin(), touching.end()), touching.end());
  }
  int within = side == 0 ? 7 : 0;
  for (const Id id : touching) {
    for (int cell = 0; cell < 64; ++cell) {
      const int along = cell >> 3 * axis & 7;
      if (leaf(id)[cell] != 0) {
        within = side == 0 ? std::min(within, along) : std::max(within, along);
      }
    }
  }
  return position * 8 + within - half;
}

std::optional<Bounds> Tree::bounds() const {
  if (root_ == 0) {
    return std::nullopt;
  }
  return Bounds{{extreme(0, 0), extreme(1, 0), 0}, {extreme(0, 1), extreme(1, 1), 0}};
}

void Tree::visitRuns(const RunVisitor& visit) const {
  if (root_ == 0) {
    return;
  }
  requireListable(*this);
  bounds()->box(); // Throws if a cell is too far away.
  const auto corner = static_cast<std::int64_t>(-static_cast<std::uint64_t>(beyond(0, level(root_) - 1)));
  RunBatcher batcher(visit);
  visitStrip(*this, {{corner, root_}}, corner, batcher);
  batcher.flush();
}

void requireListable(const Cells& cells) {
  if (dynamic_cast<const Tree*>(&cells) != nullptr && cells.population() > mostFlattened) {
    failToFlatten();
  }
}

State highestState(const Cells& cells) {
  if (const auto* tree = dynamic_cast<const Tree*>(&cells)) {
    return tree->highestState();
  }
  if (const auto* list = dynamic_cast<const RunList*>(&cells)) {
    return list->highestState();
  }
  State highest = 0;
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      highest = std::max(highest, run.state);
    }
  });
  return highest;
}

} // namespace petri
