#include "engine/hashlife/intern_table.h"

#include <new>

#include "base/arithmetic.h"
#include "base/buffer.h"
#include "base/machine.h"

namespace petri {
namespace {

/// Linear probing slows sharply when more than about seven slots in ten are full.
std::size_t slotsFor(std::size_t records) { return records / 7 * 10 + 10; }

} // namespace

std::size_t RecordSet::count() const {
  std::size_t count = 0;
  for (const std::uint64_t word : words) {
    count += std::popcount(word);
  }
  return count;
}

InternTable::InternTable(int keyWords, int otherWords, std::function<void()> whenFull)
    : keyWords_(keyWords), words_(keyWords + otherWords), whenFull_(std::move(whenFull)) {
  raiseQuota(2 * chunk, 2 * chunk);
  std::fill_n(record(0), words_, 0);
  live_.add(0);
  rebuilt_ = allRebuilt;
}

void InternTable::share(int members) {
  leases_.resize(std::max<std::size_t>(leases_.size(), members));
  isShared_ = members > 1;
}

void InternTable::noteUseOf(const Lease& lease) {
  if (lease.first < lease.end) {
    live_.words[lease.first / 64] = ~lease.free;
  }
}

void InternTable::renew(Lease& lease) {
  while (lease.free == 0) {
    noteUseOf(lease);
    if (lease.first + 64 < lease.end) {
      lease.first += 64;
    } else {
      std::size_t first = nextChunk_;
      if (first == quota_) {
        whenFull_();
        continue;
      }
      if (!nextChunk_.compare_exchange_weak(first, first + chunk)) {
        continue;
      }
      lease.first = first;
      lease.end = first + chunk;
    }
    lease.free = ~live_.words[lease.first / 64];
  }
}

void InternTable::raiseQuota(std::size_t quota, std::size_t roomFor) {
  if (quota > capacity_) {
    // realloc moves pages, not bytes, where the system can.
    // But that splits huge pages, so where addresses are plentiful the early steps are long.
    const bool arePlentiful = sizeof(void*) == 8 && addressSpace() >> 32 != 0;
    const std::size_t leap = arePlentiful ? std::min(64 * capacity_, std::size_t{1} << 24) : 0;
    const std::size_t capacity = std::max(quota, leap);
    void* larger = std::realloc(records_.get(), capacity * words_ * 4);
    if (larger == nullptr) {
      throw std::bad_alloc();
    }
    [[maybe_unused]] const void* const moved = records_.release();
    records_.reset(static_cast<std::uint32_t*>(larger));
    capacity_ = capacity;
    preferHugePages(larger, capacity * words_ * 4);
  }
  live_.resize(quota);
  if (slotsFor(quota) > slots_.count) {
    // The old table is freed before any page of the new one is touched.
    const std::size_t count = slotsFor(roomFor);
    table_ = Buffer((count + slotsGuessedFrom) * sizeof(std::uint32_t));
    slots_ = {reinterpret_cast<std::uint32_t*>(table_.data()), count,
              static_cast<std::uint32_t>(std::bit_ceil(roomFor + chunk) - 1)};
    rebuilt_ = 0;
    isNew_ = true;
  }
  quota_ = quota;
}

void InternTable::sweep(RecordSet&& kept) {
  live_ = std::move(kept);
  live_.add(0);
  std::fill(leases_.begin(), leases_.end(), Lease());
  extentAtSweep_ = extent();
  nextChunk_ = 0;
  isNew_ = false;
  rebuilt_ = 0;
}

void InternTable::rebuildPart(ThreadPool& pool, int members) {
  constexpr std::int64_t slotsPerTask = 1 << 21;
  constexpr std::size_t slotsPerPage = 1024;
  constexpr std::int64_t recordsPerTask = 1 << 17;
  const bool isClearing = rebuilt_ < slots_.count;
  const std::size_t first = isClearing ? rebuilt_ : rebuilt_ - slots_.count;
  const std::int64_t size = isClearing ? slotsPerTask : recordsPerTask;
  const std::size_t end = std::min<std::size_t>(first + size * members, //
                                                isClearing ? slots_.count : extent());
  const std::int64_t tasks = ceilDiv(static_cast<std::int64_t>(end - first), size);
  for (const Lease& lease : leases_) {
    noteUseOf(lease);
  }
  // If this throws, it has started no task.
  pool.forEach(tasks, members, [&](std::int64_t task, int /*member*/) {
    const std::size_t from = first + task * size;
    const std::size_t to = std::min<std::size_t>(from + size, end);
    if (isClearing) {
      // A new table is zero already, but touching its pages in order spreads out their cost.
      for (std::size_t at = from; isNew_ && at < to; at += slotsPerPage) {
        slots_.first[at] = 0;
      }
      std::fill(slots_.first + from, slots_.first + (isNew_ ? from : to), 0);
    } else {
      enterRecords(from, to, tasks > 1);
    }
  });
  rebuilt_ = !isClearing && end == extent() ? allRebuilt : rebuilt_ + (end - first);
}

void InternTable::enterRecords(std::size_t first, std::size_t end, bool isShared) {
  const Slots slots = slots_;
  std::array<std::pair<std::uint64_t, Index>, 64> entries;
  for (; first < end; first += 64) {
    std::size_t count = 0;
    const std::uint64_t emptyKey = first == 0 ? 1 : 0;
    for (std::uint64_t live = live_.words[first / 64] & ~emptyKey; live != 0; live &= live - 1) {
      const auto index = static_cast<Index>(first + std::countr_zero(live));
      const std::uint64_t hash = hashOf(record(index), keyWords_);
      prefetch(slots.first + slots.homeOf(hash));
      entries[count++] = {hash, index};
    }
    for (const auto& [hash, index] : std::span(entries.data(), count)) {
      std::size_t at = slots.homeOf(hash);
      while (slots[at] != 0 || !slots.tryFill(at, slots.tagOf(hash) | index, isShared)) {
        at = slots.after(at);
      }
    }
  }
}

} // namespace petri
