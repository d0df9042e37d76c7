#pragma once

#include "pattern/tree.h"

namespace petri {

/// Up to this many cells are edited one by one, even if they come as a tree.
inline constexpr std::int64_t fewCells = 1 << 18;

/// A 2D pattern's cells as a tree whose centre is at `treeOrigin`, moved by `offset`.
std::shared_ptr<const Tree> treeOf(const Pattern& pattern, Point offset = {});
/// The same, node by node.
void sendTree(const Pattern& pattern, Point offset, TreeSink& sink);

/// Cells in any order, as runs.
std::shared_ptr<RunList> listOf(std::vector<Run> cells);

} // namespace petri
