#include "engine/hashlife/node_heap.h"

#include <new>

#include "base/machine.h"

namespace petri::hashlife {
namespace {

/// Beyond this, ids would run out.
constexpr std::uint64_t maxHeapBytes = std::uint64_t{36} << 30;
constexpr std::size_t maxRecords = indexMask + 1 - InternTable::chunk;
constexpr int memoWords = sizeof(Memo) / sizeof(Id);
/// Below this many records, rehashing costs more than empty slots do.
constexpr std::size_t smallTable = 1 << 16;
constexpr std::size_t nodesPerPart = 1 << 16;

std::size_t wholeChunks(std::uint64_t records) {
  return std::min<std::uint64_t>(records, maxRecords) / InternTable::chunk * InternTable::chunk;
}

Memo memoIn(const std::uint32_t* words) {
  Memo memo{};
  std::memcpy(&memo, words, sizeof memo);
  return memo;
}

} // namespace

NodeHeap::NodeHeap(int children, int leafKeyBytes, const EngineSetup& setup)
    : nodes(children, memoWords, [this] { whenFull(nodes); }),
      leaves(leafKeyBytes / 4, 0, [this] { whenFull(leaves); }), setup_(setup), children_(children),
      claim_(setup.budget), addressable_(std::min(addressSpace() / 3, maxHeapBytes)) {
  updateLimit();
}

std::uint64_t NodeHeap::allowedBytes() const {
  return nodes.bytesFor(nodes.quota()) + leaves.bytesFor(leaves.quota());
}

void NodeHeap::updateLimit() {
  // Another engine may have taken what was left beside the records that there are.
  limit_ = std::max(std::min(setup_.roomFor(claim_), addressable_) / 4 * 3,
                    std::min(limit_, allowedBytes()));
}

void NodeHeap::claim() {
  const std::uint64_t held = nodes.bytesFor(nodes.extent()) + leaves.bytesFor(leaves.extent());
  claim_.grow(held, held / 3);
}

void NodeHeap::failForRoom() const {
  if (addressable_ < std::min(setup_.memory, maxHeapBytes)) {
    throw std::bad_alloc();
  }
  throw OutOfRoom(*setup_.budget);
}

void NodeHeap::beginRound(int members) {
  nodes.share(members);
  leaves.share(members);
  members_ = members;
  isInRound_ = true;
}

void NodeHeap::endRound() {
  nodes.share(1);
  leaves.share(1);
  isInRound_ = false;
}

bool NodeHeap::tryGrow() {
  claim();
  return (!nodes.isExhausted() || tryGrow(nodes)) && (!leaves.isExhausted() || tryGrow(leaves));
}

/// A table takes at most half of what is spare, since the other may need some.
bool NodeHeap::tryGrow(InternTable& table) {
  const std::uint64_t spare = limit_ - std::min(limit_, allowedBytes());
  const std::uint64_t possible = spare / table.bytesEach();
  const std::uint64_t quota = table.quota();
  const std::uint64_t wanted = quota * (quota < smallTable ? 4 : 2);
  const std::size_t raised = wholeChunks(std::min(wanted, quota + possible / 2));
  if (spare < limit_ / 32 || raised == quota) {
    return false;
  }
  isUntidy_ = true;
  table.raiseQuota(raised, wholeChunks(std::min(wanted, quota + possible)));
  return true;
}

void NodeHeap::whenFull(InternTable& table) {
  if (isInRound_) {
    throw TableFull();
  }
  claim();
  if (!tryGrow(table)) {
    const std::size_t quota = wholeChunks(table.quota() + table.quota() / 16 + InternTable::chunk);
    if (quota == table.quota()) {
      failForRoom();
    }
    isUntidy_ = isOverfull_ = true;
    table.raiseQuota(quota, quota);
  }
  tidy();
}

void NodeHeap::Marking::add(Id id) {
  if (isLeaf(id)) {
    leaves.add(leafIndex(id));
  } else if (!nodes.has(nodeIndex(id))) {
    open.push_back(id);
    nodes.add(nodeIndex(id));
  }
}

NodeHeap::Marking NodeHeap::markingFrom(std::vector<Id> roots, bool keepsResults) const {
  Marking marking{.roots = std::move(roots), .keepsResults = keepsResults};
  marking.nodes.resize(nodes.quota());
  marking.leaves.resize(leaves.quota());
  marking.nodes.add(0);
  marking.leaves.add(0);
  for (const Id root : marking.roots) {
    marking.add(root);
  }
  return marking;
}

void NodeHeap::collect(std::vector<Id> roots) {
  tidy();
  marking_ = markingFrom(std::move(roots), true);
  isUntidy_ = true;
}

bool NodeHeap::tidy(const Stop& stop) {
  for (bool isFirst = true; isUntidy_ && !stop && (isFirst || !stop.isOverdue()); isFirst = false) {
    tidyPart();
  }
  return !isUntidy_;
}

void NodeHeap::tidyPart() {
  if (marking_) {
    try {
      if (!marking_->open.empty()) {
        markPart(*marking_);
      } else if (!marking_->keepsResults && marking_->checked < nodes.extent()) {
        forgetPart(*marking_);
      } else {
        sweep(*marking_);
      }
    } catch (...) {
      marking_.reset(); // Its marks may be incomplete, and nothing has been freed by them.
      throw;
    }
  } else if (!nodes.isBuilt()) {
    nodes.rebuildPart(setup_.pool, setup_.pool.size());
  } else if (!leaves.isBuilt()) {
    leaves.rebuildPart(setup_.pool, setup_.pool.size());
  }
  isUntidy_ = marking_ || !nodes.isBuilt() || !leaves.isBuilt();
}

/// It opens several nodes at a time, so that they wait for memory together.
void NodeHeap::markPart(Marking& marking) {
  std::array<const std::uint32_t*, 32> records{};
  for (std::size_t done = 0; done < nodesPerPart && !marking.open.empty();) {
    const std::size_t count = std::min(records.size(), marking.open.size());
    for (std::size_t i = 0; i < count; ++i, ++done) {
      records[i] = nodes.record(nodeIndex(marking.open.back()));
      prefetch(records[i]);
      prefetch(records[i] + children_);
      marking.open.pop_back();
    }
    for (const std::uint32_t* words : std::span(records.data(), count)) {
      for (int index = 0; index < children_; ++index) {
        marking.add(words[index]);
      }
      if (const Memo memo = memoIn(words + children_); marking.keepsResults && memo.hasResult()) {
        marking.add(memo.result);
      }
    }
  }
}

void NodeHeap::forgetPart(Marking& marking) {
  const std::size_t end = std::min(marking.checked + 4 * nodesPerPart, nodes.extent());
  for (; marking.checked < end; ++marking.checked) {
    const auto index = static_cast<std::uint32_t>(marking.checked);
    if (marking.nodes.has(index)) {
      std::uint32_t* words = nodes.record(index) + children_;
      if (const Memo memo = memoIn(words); memo.hasResult() && !marking.has(memo.result)) {
        std::fill_n(words, memoWords, 0);
      }
    }
  }
}

/// A good share of the records must be free, or the next collection would come too soon.
std::size_t NodeHeap::quotaAfter(const InternTable& table, const RecordSet& kept) const {
  const std::uint64_t count = kept.count();
  return std::max(table.quota(),
                  wholeChunks(count + count / 4 + (members_ + 1) * InternTable::chunk));
}

void NodeHeap::sweep(Marking& marking) {
  const std::size_t nodeQuota = quotaAfter(nodes, marking.nodes);
  const std::size_t leafQuota = quotaAfter(leaves, marking.leaves);
  const std::uint64_t needed =
      std::uint64_t{nodeQuota} * nodes.bytesEach() + std::uint64_t{leafQuota} * leaves.bytesEach();
  const bool fits =
      needed <= limit_ + limit_ / 8 || (nodeQuota == nodes.quota() && leafQuota == leaves.quota());
  if (!fits && marking.keepsResults) {
    marking = markingFrom(marking.roots, false);
    return;
  }
  ++collections_;
  nodes.sweep(std::move(marking.nodes));
  leaves.sweep(std::move(marking.leaves));
  marking_.reset();
  isOverfull_ = !fits;
  if (fits) {
    nodes.raiseQuota(nodeQuota, nodeQuota);
    leaves.raiseQuota(leafQuota, leafQuota);
  }
}

} // namespace petri::hashlife
