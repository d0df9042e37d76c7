#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "base/bits.h"
#include "base/machine.h"

namespace petri {

/// Hash consing. Gives each distinct key one lasting number, with 0 for the key that is all zeros.
///
/// Records lie in one array, so that those made together are cached together. They are found by
/// open addressing in a table of 32-bit slots, each a record's number with spare bits of its hash
/// above, so a probe almost never touches a record that is not the one wanted.
class InternTable {
public:
  using Id = std::uint32_t;

  /// A record is its key, which is whole 16-byte units, and then other words that start as 0.
  InternTable(int keyWords, int otherWords) : keyWords_(keyWords), words_(keyWords + otherWords) {
    rehash(1 << 10);
    grow(); // Last, since a constructor that throws frees no records.
    std::fill_n(records_, words_, 0);
  }
  InternTable(const InternTable&) = delete;
  InternTable& operator=(const InternTable&) = delete;
  ~InternTable() { std::free(records_); }

  /// Valid until the next `intern`. The size may be given to spare a multiplication.
  template <int words = 0> Id* record(Id id) const {
    return records_ + std::size_t{id} * (words != 0 ? words : words_);
  }
  /// Asks for both ends, since a record may straddle two cache lines.
  template <int words> void prefetchRecord(Id id) const {
    prefetch(record<words>(id));
    prefetch(record<words>(id) + words - 1);
  }
  /// One more than the highest number given so far.
  Id extent() const { return extent_; }
  std::size_t size() const { return size_; }
  /// Counting the table at its emptiest.
  std::size_t bytesEach() const { return 4 * words_ + 13; }
  /// The records that the last sweep made room for: as many as there were at the first, or a good
  /// share more than it kept. The extent would not do, since each batch that overshoots adds to it.
  std::size_t quota() const { return quota_; }
  bool isFull() const { return size_ >= quota_; }

  /// Known sizes may be given, so that the loops unroll.
  template <int keyWords = 0, int words = 0> Id intern(const Id* key) {
    return intern<keyWords, words>(key, hashOf(key, keyWords != 0 ? keyWords : keyWords_));
  }

  /// Interns keys that lie end to end. It asks for all their slots and then for all their records,
  /// so that the waits for memory overlap.
  template <int keyWords, int words> void internAll(const Id* keys, std::span<Id> ids) {
    hashes_.resize(std::max(hashes_.size(), ids.size()));
    std::uint64_t* const hashes = hashes_.data();
    for (std::size_t i = 0; i < ids.size(); ++i) {
      hashes[i] = hashOf(keys + i * keyWords, keyWords);
      prefetchSlot(hashes[i]);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      ids[i] = guess(hashes[i]);
      prefetchRecord<words>(ids[i]);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (std::memcmp(record<words>(ids[i]), keys + i * keyWords, sizeof(Id) * keyWords) != 0) {
        ids[i] = intern<keyWords, words>(keys + i * keyWords, hashes[i]);
      }
    }
  }

  /// For when the limit has risen, so that the next sweep makes room for as many as there are then.
  void forgetQuota() { firstExtent_ = quota_ = 0; }

  /// Frees every record that is not marked. It allocates nothing.
  void sweep(const std::vector<bool>& marks) {
    free_ = 0;
    size_ = 0;
    for (Id id = extent_ - 1; id > 0; --id) {
      if (marks[id]) {
        ++size_;
      } else {
        std::fill_n(record(id), words_, 0);
        record(id)[0] = std::exchange(free_, id);
      }
    }
    firstExtent_ = firstExtent_ != 0 ? firstExtent_ : extent_;
    quota_ = std::max<std::size_t>(firstExtent_, size_ + size_ / 4 + 64);
    std::memset(slots_, 0, table_.size());
    fillSlots(&marks);
  }

private:
  /// Below this many slots, rehashing costs more than empty ones do.
  static constexpr Id smallTable = 1 << 16;

  static constexpr int slotsGuessedFrom = 4;

  static std::uint64_t hashOf(const Id* key, int words) {
    std::uint64_t hash = 0;
    for (int word = 0; word < words; word += 4) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(key + word);
      hash = ((hash ^ hash >> 29) + loadWord(bytes)) * 0x9e3779b97f4a7c15 +
             loadWord(bytes + 8) * 0xbf58476d1ce4e5b9;
    }
    return (hash ^ hash >> 32) * 0x94d049bb133111eb;
  }

  Id tagOf(std::uint64_t hash) const { return static_cast<Id>(hash >> 8) & ~mask_; }
  void prefetchSlot(std::uint64_t hash) const { prefetch(&slots_[hash >> shift_]); }

  /// A record with the hash's tag in one of its first slots, or else 0. It takes no branch, since
  /// none could be predicted.
  Id guess(std::uint64_t hash) const {
    const Id* const first = &slots_[hash >> shift_];
    const Id tag = tagOf(hash);
    Id min = first[0] ^ tag;
    for (int at = 1; at < slotsGuessedFrom; ++at) {
      min = std::min(min, first[at] ^ tag);
    }
    return min & -static_cast<Id>(min <= mask_);
  }

  template <int keyWords, int words> Id intern(const Id* key, std::uint64_t hash) {
    const std::size_t keyBytes = 4 * (keyWords != 0 ? keyWords : keyWords_);
    if (std::memcmp(record<words>(0), key, keyBytes) == 0) {
      return 0;
    }
    const Id tag = tagOf(hash);
    std::size_t at = hash >> shift_;
    for (Id slot = slots_[at]; slot != 0; slot = slots_[at = (at + 1) & mask_]) {
      if ((slot ^ tag) <= mask_ && std::memcmp(record<words>(slot ^ tag), key, keyBytes) == 0) {
        return slot ^ tag;
      }
    }
    if (size_ >= mask_ / 8 * 5) {
      rehash((mask_ < smallTable ? 4 : 2) * (std::size_t{mask_} + 1));
      at = emptySlotFor(hash);
    }
    const Id id = allocate();
    std::memcpy(record<words>(id), key, keyBytes);
    std::fill_n(record<words>(id) + keyBytes / 4, (words != 0 ? words : words_) - keyBytes / 4, 0);
    slots_[at] = tagOf(hash) | id;
    ++size_;
    return id;
  }

  std::size_t emptySlotFor(std::uint64_t hash) const {
    std::size_t at = hash >> shift_;
    while (slots_[at] != 0) {
      at = (at + 1) & mask_;
    }
    return at;
  }

  Id allocate() {
    if (free_ != 0) {
      return std::exchange(free_, record(free_)[0]);
    }
    if (extent_ == capacity_) {
      grow();
    }
    return extent_++;
  }

  void grow() {
    // realloc moves pages, not bytes, where the system can.
    // But that splits huge pages, so where addresses are plentiful the early steps are long.
    const bool arePlentiful = sizeof(void*) == 8 && addressSpace() >> 32 != 0;
    const std::size_t leap = arePlentiful ? std::min(16 * capacity_, std::size_t{1} << 22) : 0;
    const std::size_t capacity = std::max({capacity_ + capacity_ / 2, leap, std::size_t{1} << 10});
    void* larger = std::realloc(records_, capacity * words_ * 4);
    if (larger == nullptr) {
      throw std::bad_alloc();
    }
    records_ = static_cast<Id*>(larger);
    capacity_ = capacity;
    preferHugePages(larger, capacity * words_ * 4);
  }

  /// No record is free now, since the table never outgrows its size while one is.
  void rehash(std::size_t count) {
    // The old table is freed before any page of the new one is touched.
    table_ = Buffer((count + slotsGuessedFrom) * sizeof(Id));
    slots_ = reinterpret_cast<Id*>(table_.data());
    mask_ = static_cast<Id>(count - 1);
    shift_ = 64 - std::countr_zero(count);
    fillSlots(nullptr);
  }

  void fillSlots(const std::vector<bool>* marks) {
    constexpr Id ahead = 16;
    for (Id id = 1; id < extent_; ++id) {
      if (id + ahead < extent_) {
        prefetchSlot(hashOf(record(id + ahead), keyWords_));
      }
      if (marks == nullptr || (*marks)[id]) {
        const std::uint64_t hash = hashOf(record(id), keyWords_);
        slots_[emptySlotFor(hash)] = tagOf(hash) | id;
      }
    }
  }

  int keyWords_;
  int words_;
  Id* records_ = nullptr;
  std::size_t capacity_ = 0;
  Id extent_ = 1;
  std::size_t size_ = 0;
  Id firstExtent_ = 0;
  std::size_t quota_ = 0;
  Id free_ = 0;
  Buffer table_;
  Id* slots_ = nullptr;
  Id mask_ = 0;
  int shift_ = 0;
  std::vector<std::uint64_t> hashes_;
};

} // namespace petri
