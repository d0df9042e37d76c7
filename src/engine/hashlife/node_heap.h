#pragma once

#include <optional>

#include "engine/engine.h"
#include "engine/hashlife/intern_table.h"
#include "engine/hashlife/node_id.h"

namespace petri::hashlife {

/// Thrown in a round when a table needs room, which cannot be made while threads are using it.
struct TableFull {};

/// The memory of the nodes and the leaves: how it grows up to a limit, and how it is collected.
///
/// Both can take seconds, so they are done in short parts by `tidy`, between which the caller may
/// return. Records can be read meanwhile, and whatever must intern finishes the work first.
class NodeHeap {
public:
  NodeHeap(int children, int leafKeyBytes, const EngineSetup& setup);

  /// An id means the same cells for as long as this stays the same.
  std::uint64_t collections() const { return collections_; }
  /// Numbers the nodes and then the leaves, for an array with a place for each.
  std::size_t indexOf(Id id) const {
    return isLeaf(id) ? nodes.extent() + leafIndex(id) : nodeIndex(id);
  }
  std::size_t indexExtent() const { return nodes.extent() + leaves.extent(); }

  /// The bytes for records. The rest of the engine's memory is for counting and saving them.
  std::uint64_t limit() const { return limit_; }
  /// Takes in what other engines have claimed or given back since.
  void updateLimit();
  /// Claims what it holds. Throws if the reserve for saving that much cannot be kept.
  void claim();

  /// In a round, that many threads may intern, and a full table throws `TableFull`. At other times
  /// it grows, past the limit if it must.
  void beginRound(int members);
  void endRound();

  /// Lets the tables that are full hold more. False if the limit does not allow it.
  bool tryGrow();
  /// Whether the limit has been passed since the last collection, or that left too little free.
  bool isOverfull() const { return isOverfull_; }
  /// Starts to mark and sweep. What the roots do not lead to is freed. Remembered results are kept
  /// if there is room.
  void collect(std::vector<Id> roots);
  /// For when the cells do not fit even after a collection.
  [[noreturn]] void failForRoom() const;

  /// Carries on with any collection or rehashing, and says whether it has finished.
  bool tidy(const Stop& stop);
  void tidy() {
    while (isUntidy_) {
      tidyPart();
    }
  }

protected:
  InternTable nodes;
  InternTable leaves;

private:
  struct Marking {
    std::vector<Id> roots;
    bool keepsResults = true;
    RecordSet nodes;
    RecordSet leaves;
    /// Marked, but their children not yet.
    std::vector<Id> open;
    /// How many nodes have been made to forget results that were not marked.
    std::size_t checked = 0;

    bool has(Id id) const {
      return isLeaf(id) ? leaves.has(leafIndex(id)) : nodes.has(nodeIndex(id));
    }
    void add(Id id);
  };

  std::uint64_t allowedBytes() const;
  bool tryGrow(InternTable& table);
  void whenFull(InternTable& table);
  Marking markingFrom(std::vector<Id> roots, bool keepsResults) const;
  std::size_t quotaAfter(const InternTable& table, const RecordSet& kept) const;
  void tidyPart();
  void markPart(Marking& marking);
  void forgetPart(Marking& marking);
  void sweep(Marking& marking);

  const EngineSetup& setup_;
  int children_;
  Claim claim_;
  /// Arrays with room to grow, and the reserve, take addresses that they do not touch.
  std::uint64_t addressable_;
  std::uint64_t limit_ = 0;
  std::uint64_t collections_ = 0;
  bool isInRound_ = false;
  bool isOverfull_ = false;
  bool isUntidy_ = false;
  /// In the last round.
  int members_ = 1;
  std::optional<Marking> marking_;
};

} // namespace petri::hashlife
