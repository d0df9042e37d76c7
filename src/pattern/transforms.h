#pragma once

#include "pattern/tree_edits.h"

namespace petri {

/// Up to this many cells are edited one by one, even if they come as a tree.
inline constexpr std::int64_t fewCells = 1 << 18;

/// A 2D pattern's cells as a tree whose centre is at `treeOrigin`, moved by `offset`.
std::shared_ptr<const Tree> treeOf(const Pattern& pattern, Point offset = {});
/// The same, node by node.
void sendTree(const Pattern& pattern, Point offset, TreeSink& sink);

/// Cells in any order, as runs.
std::shared_ptr<RunList> listOf(std::vector<Run> cells);
/// The cells within a box.
std::shared_ptr<RunList> listWithin(const Cells& cells, const Box& box);

/// Whether a pattern is a tree of too many cells, or too distant ones, to be edited one by one.
bool needsTree(const Pattern& pattern);
Blend blendOf(Mode mode);
/// Just the cells and their position. Only the second is held as a list meanwhile.
Pattern blended(const Pattern& under, const Pattern& over, Blend blend);

} // namespace petri
