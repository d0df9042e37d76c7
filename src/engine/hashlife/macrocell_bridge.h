#pragma once

#include "engine/hashlife/node_store.h"
#include "pattern/tree.h"

namespace petri {

/// The node with the tree's cells, whose root is above the store's leaves. Throws past `memory`.
std::uint32_t importTree(const Tree& tree, NodeStore<2>& store, std::uint64_t memory);
std::shared_ptr<Tree> exportTree(const NodeStore<2>& store, std::uint32_t root, int level);

} // namespace petri
