// Builds a tree from runs: leaves a band of eight rows at a time, then each level from the last.

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "pattern/tree.h"
#include "petri/error.h"

namespace petri {
namespace {

/// A node, and where it lies in units of its own size.
struct Placed {
  std::int64_t y;
  std::int64_t x;
  Tree::Id id;
};

std::vector<Placed> addLeaves(Tree& tree, const Cells& cells, Point offset) {
  constexpr std::int64_t longestRun = 1 << 24;
  std::vector<Placed> placed;
  std::unordered_map<Tree::Leaf, Tree::Id, BytesHash> known;
  std::unordered_map<std::int64_t, Tree::Leaf> band;
  std::int64_t bandY = 0;
  const auto finishBand = [&] {
    for (const auto& [x, leaf] : band) {
      Tree::Id& id = known[leaf];
      id = id != 0 ? id : tree.add(leaf);
      placed.push_back({bandY, x, id});
    }
    band = {};
  };
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      const Point first = run.first + offset;
      if (run.length > longestRun) {
        throw Error(Subject::Pattern, "a run of over 2^24 cells is too long to make into a tree");
      }
      if (first.y >> 3 != bandY) {
        finishBand();
        bandY = first.y >> 3;
      }
      for (std::int64_t x = first.x, end = x + run.length; x < end; x = (x | 7) + 1) {
        std::fill_n(&band[x >> 3][(first.y & 7) * 8 + (x & 7)], std::min(end, (x | 7) + 1) - x,
                    run.state);
      }
    }
  });
  finishBand();
  return placed;
}

std::vector<Placed> addParents(Tree& tree, int level, std::vector<Placed> nodes) {
  const auto parentOf = [](const Placed& node) { return std::pair(node.y >> 1, node.x >> 1); };
  std::sort(nodes.begin(), nodes.end(),
            [&](const Placed& a, const Placed& b) { return parentOf(a) < parentOf(b); });
  std::unordered_map<Tree::Children, Tree::Id, BytesHash> known;
  std::vector<Placed> parents;
  for (auto node = nodes.begin(); node != nodes.end();) {
    const auto parent = parentOf(*node);
    Tree::Children children{};
    for (; node != nodes.end() && parentOf(*node) == parent; ++node) {
      children[(node->y & 1) * 2 + (node->x & 1)] = node->id;
    }
    Tree::Id& id = known[children];
    id = id != 0 ? id : tree.add(level, children);
    parents.push_back({parent.first, parent.second, id});
  }
  return parents;
}

} // namespace

Tree Tree::of(const Cells& cells, Point offset) {
  constexpr std::int64_t maxCells = std::int64_t{1} << 34;
  if (cells.population() > maxCells) {
    throw Error(Subject::Pattern, "a pattern of over 2^34 cells is too large to make into a tree");
  }
  Tree tree;
  std::vector<Placed> nodes = addLeaves(tree, cells, offset);
  const auto isFar = [](const Placed& node) {
    return std::min(node.x, node.y) < -1 || std::max(node.x, node.y) > 0;
  };
  int level = leafLevel + 1;
  for (; std::any_of(nodes.begin(), nodes.end(), isFar); ++level) {
    nodes = addParents(tree, level, std::move(nodes));
  }
  Children quarters{};
  for (const Placed& node : nodes) {
    quarters[(node.y + 1) * 2 + node.x + 1] = node.id;
  }
  tree.add(level, quarters);
  return tree;
}

} // namespace petri
