#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "base/bits.h"
#include "base/buffer.h"
#include "base/machine.h"
#include "base/split_mix.h"
#include "base/thread_pool.h"

namespace petri {

/// A bit for each record.
class RecordSet {
public:
  void resize(std::size_t count) { words.resize(count / 64); }
  bool has(std::uint32_t index) const { return (words[index / 64] >> index % 64 & 1) != 0; }
  void add(std::uint32_t index) { words[index / 64] |= std::uint64_t{1} << index % 64; }
  std::size_t count() const;

  std::vector<std::uint64_t> words;
};

/// Hash consing. Gives each distinct key one lasting index, with 0 for the key that is all zeros.
///
/// Records lie in one array, so that those made together are cached together. They are found by
/// open addressing in a table of 32-bit slots, each a record's index with spare bits of its hash
/// above, so a probe almost never touches a record that is not the one wanted.
///
/// Many threads may intern at once, with no lock. Each leases a chunk of records, writes a key in
/// the next free one, and publishes it by a compare-and-swap on an empty slot. All that moves or
/// frees a record happens while no thread interns.
class InternTable { // NOLINT(*.Padding): the one shared counter has a cache line of its own.
public:
  using Index = std::uint32_t;

  /// The records in a lease. A quota is a multiple of it.
  static constexpr std::size_t chunk = 256;

  /// A record is its key, which is whole 16-byte units, and then other words that start as 0.
  /// `whenFull` must raise the quota and rebuild, or else throw.
  InternTable(int keyWords, int otherWords, std::function<void()> whenFull);

  /// Valid until the quota changes. The size may be given to spare a multiplication.
  template <int words = 0> std::uint32_t* record(Index index) const {
    return records_.get() + std::size_t{index} * (words != 0 ? words : words_);
  }
  /// Asks for both ends, since a record may straddle two cache lines.
  template <int words> void prefetchRecord(Index index) const {
    prefetch(record<words>(index));
    prefetch(record<words>(index) + words - 1);
  }

  /// No index so far is as high.
  std::size_t extent() const { return std::max(extentAtSweep_, nextChunk_.load()); }
  /// No index may be as high.
  std::size_t quota() const { return quota_; }
  bool isExhausted() const { return nextChunk_ == quota_; }
  /// With its share of the slots.
  std::size_t bytesEach() const { return 4 * words_ + 6; }
  /// With that many records.
  std::uint64_t bytesFor(std::size_t records) const {
    return std::uint64_t{records} * words_ * 4 + table_.size();
  }

  /// Says how many threads may intern from now on. Each gives its own number as `member`.
  void share(int members);

  /// Known sizes may be given, so that the loops unroll.
  template <int keyWords = 0, int words = 0> Index intern(const std::uint32_t* key, int member) {
    return intern<keyWords, words>(key, hashOf(key, keyWords != 0 ? keyWords : keyWords_), member);
  }

  /// Interns keys that lie end to end. It asks for all their slots and then for all their records,
  /// so that the waits for memory overlap.
  template <int keyWords, int words>
  void internAll(const std::uint32_t* keys, std::span<Index> indices, int member) {
    constexpr std::size_t maxInFlight = 256;
    std::array<std::uint64_t, maxInFlight> hashes;
    for (std::size_t first = 0; first < indices.size(); first += maxInFlight) {
      const std::size_t count = std::min(maxInFlight, indices.size() - first);
      const std::uint32_t* const part = keys + first * keyWords;
      Index* const found = &indices[first];
      const Slots slots = slots_;
      const std::uint32_t* const records = records_.get();
      for (std::size_t i = 0; i < count; ++i) {
        hashes[i] = hashOf(part + i * keyWords, keyWords);
        prefetch(slots.first + slots.homeOf(hashes[i]));
      }
      for (std::size_t i = 0; i < count; ++i) {
        found[i] = slots.guess(hashes[i]);
        prefetch(records + std::size_t{found[i]} * words);
        prefetch(records + std::size_t{found[i]} * words + words - 1);
      }
      std::array<std::uint8_t, maxInFlight> wrong;
      std::size_t wrongCount = 0;
      for (std::size_t i = 0; i < count; ++i) {
        wrong[wrongCount] = static_cast<std::uint8_t>(i);
        wrongCount +=
            differ(records + std::size_t{found[i]} * words, part + i * keyWords, keyWords);
      }
      for (const std::size_t i : std::span(wrong.data(), wrongCount)) {
        found[i] = intern<keyWords, words>(part + i * keyWords, hashes[i], member);
      }
    }
  }

  // After either of these, the slots must be rebuilt before anything is interned.

  /// If the slots are too few, it makes enough for `roomFor` records.
  void raiseQuota(std::size_t quota, std::size_t roomFor);
  /// Frees every record that is not in the set, which is as long as the quota.
  void sweep(RecordSet&& kept);

  bool isBuilt() const { return rebuilt_ == allRebuilt; }
  /// Does some milliseconds of rebuilding, on that many of the pool's threads.
  void rebuildPart(ThreadPool& pool, int members);

private:
  static constexpr std::size_t allRebuilt = ~std::size_t{0};
  static constexpr int slotsGuessedFrom = 4;

  struct Slots {
    std::uint32_t* first = nullptr;
    std::size_t count = 0;
    /// The bits of a slot that hold the index.
    std::uint32_t mask = 0;

    std::size_t homeOf(std::uint64_t hash) const { return (hash >> 32) * count >> 32; }
    std::size_t after(std::size_t at) const { return at + 1 < count ? at + 1 : 0; }
    std::uint32_t tagOf(std::uint64_t hash) const {
      return static_cast<std::uint32_t>(hash) & ~mask;
    }
    std::uint32_t operator[](std::size_t at) const {
      return __atomic_load_n(first + at, __ATOMIC_ACQUIRE);
    }

    /// A record with the hash's tag in one of its first slots, or else 0. It takes no branch, since
    /// none could be predicted.
    Index guess(std::uint64_t hash) const {
      const std::size_t home = homeOf(hash);
      const std::uint32_t tag = tagOf(hash);
      std::uint32_t min = (*this)[home] ^ tag;
#pragma GCC unroll 4
      for (int at = 1; at < slotsGuessedFrom; ++at) {
        min = std::min(min, (*this)[home + at] ^ tag);
      }
      return min & -static_cast<std::uint32_t>(min <= mask);
    }

    /// Fills an empty slot, unless another thread just has.
    bool tryFill(std::size_t at, std::uint32_t slot, bool isShared) const {
      if (!isShared) {
        first[at] = slot;
        return true;
      }
      std::uint32_t empty = 0;
      return __atomic_compare_exchange_n(first + at, &empty, slot, false, __ATOMIC_ACQ_REL,
                                         __ATOMIC_ACQUIRE);
    }
  };

  /// The records that one thread may use: those of `free` from `first` on, and then the others up
  /// to `end` that are not live.
  struct alignas(64) Lease {
    std::uint64_t free = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  static std::uint64_t hashOf(const std::uint32_t* key, int words) {
    std::uint64_t hash = 0;
    for (int word = 0; word < words; word += 4) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(key + word);
      hash = ((hash ^ hash >> 29) + loadWord(bytes)) * goldenGamma +
             loadWord(bytes + 8) * mixFactors[0];
    }
    return (hash ^ hash >> 32) * mixFactors[1];
  }

  static bool differ(const std::uint32_t* a, const std::uint32_t* b, int words) {
    std::uint64_t difference = 0;
    for (int word = 0; word < words; word += 2) {
      difference |= loadWord(reinterpret_cast<const std::uint8_t*>(a + word)) ^
                    loadWord(reinterpret_cast<const std::uint8_t*>(b + word));
    }
    return difference != 0;
  }

  template <int keyWords, int words>
  Index intern(const std::uint32_t* key, std::uint64_t hash, int member) {
    const int length = keyWords != 0 ? keyWords : keyWords_;
    if (!differ(record<words>(0), key, length)) {
      return 0;
    }
    Lease& lease = leases_[member];
    if (lease.free == 0) {
      renew(lease);
    }
    const Slots slots = slots_;
    const std::uint32_t tag = slots.tagOf(hash);
    for (std::size_t at = slots.homeOf(hash);; at = slots.after(at)) {
      if (slots[at] == 0) {
        const auto index = static_cast<Index>(lease.first + std::countr_zero(lease.free));
        std::memcpy(record<words>(index), key, sizeof *key * length);
        std::fill_n(record<words>(index) + length, (words != 0 ? words : words_) - length, 0);
        if (slots.tryFill(at, tag | index, isShared_)) {
          lease.free &= lease.free - 1;
          return index;
        }
      }
      if (const Index index = slots[at] ^ tag;
          index <= slots.mask && !differ(record<words>(index), key, length)) {
        return index;
      }
    }
  }

  /// Finds the lease a free record.
  void renew(Lease& lease);
  void noteUseOf(const Lease& lease);
  void enterRecords(std::size_t first, std::size_t end, bool isShared);

  int keyWords_;
  int words_;
  std::unique_ptr<std::uint32_t, void (*)(void*)> records_{nullptr, std::free};
  Slots slots_;
  bool isShared_ = false;
  std::vector<Lease> leases_{1};

  std::function<void()> whenFull_;
  Buffer table_;
  /// Lags behind the leases.
  RecordSet live_;
  std::size_t capacity_ = 0;
  std::size_t quota_ = 0;
  std::size_t extentAtSweep_ = 0;
  /// How many slots have been cleared, and then also how many records entered.
  std::size_t rebuilt_ = allRebuilt;
  bool isNew_ = false;
  alignas(64) std::atomic<std::size_t> nextChunk_ = 0;
};

} // namespace petri
