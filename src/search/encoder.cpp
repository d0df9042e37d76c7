#include "search/encoder.h"

#include <algorithm>

#include "pattern/run_list.h"
#include "rule/neighbourhood.h"

namespace petri::sat {
namespace {

constexpr unsigned blockCount = 512;

} // namespace

Encoder::Encoder(const Rule& rule, Encoding encoding, Formula& formula)
    : formula_(formula), isTotalistic_(rule.isTotalistic()), offsets_(rule.neighbours()) {
  offsets_.emplace_back();
  std::sort(offsets_.begin(), offsets_.end(), readsBefore);
  if (encoding == Encoding::Implicants) {
    cover_ = coverOf(rule.table());
    return;
  }
  const std::array lists{rule.birth(), rule.survival()};
  const auto endOf = [&](int own) { return lists[own].empty() ? 1 : lists[own].back() + own + 1; };
  for (const int own : {0, 1}) {
    outcomes_[own].resize(std::max(endOf(0), endOf(1)) + 1);
    for (const int count : lists[own]) {
      outcomes_[own][count + own] = true;
    }
  }
}

/// By Quine and McCluskey's method: a set of blocks has one outcome if both its halves have that.
std::vector<Encoder::Implicant> Encoder::primesOf(const Rule::Table& table) {
  constexpr char mixed = 2;
  std::vector<std::array<char, blockCount>> outcomes(blockCount);
  for (unsigned mask = blockCount; mask-- > 0;) {
    const unsigned free = ~mask & (mask + 1);
    for (unsigned bits = 0; bits < blockCount; ++bits) {
      if (free == blockCount) {
        outcomes[mask][bits] = table[bits] ? 1 : 0;
      } else {
        const auto& halves = outcomes[mask | free];
        outcomes[mask][bits] = halves[bits & ~free] == halves[bits | free] ? halves[bits] : mixed;
      }
    }
  }
  std::vector<Implicant> primes;
  for (unsigned index = 0; index < blockCount * blockCount; ++index) {
    const unsigned mask = index / blockCount;
    const unsigned bits = index % blockCount;
    bool isPrime = (bits & ~mask) == 0 && outcomes[mask][bits] != mixed;
    for (unsigned bit = 1; isPrime && bit < blockCount; bit *= 2) {
      isPrime = (mask & bit) == 0 || outcomes[mask & ~bit][bits] == mixed;
    }
    if (isPrime) {
      primes.push_back({mask, bits, outcomes[mask][bits] != 0});
    }
  }
  return primes;
}

/// Greedily takes the prime that covers the most blocks that are still open.
std::vector<Encoder::Implicant> Encoder::coverOf(const Rule::Table& table) {
  const std::vector<Implicant> primes = primesOf(table);
  std::vector<Rule::Table> blocks(primes.size());
  for (std::size_t prime = 0; prime < primes.size(); ++prime) {
    for (unsigned block = 0; block < blockCount; ++block) {
      blocks[prime][block] = (block & primes[prime].mask) == primes[prime].bits;
    }
  }
  std::vector<Implicant> cover;
  for (Rule::Table open = ~Rule::Table(); open.any();) {
    const auto best =
        std::max_element(blocks.begin(), blocks.end(), [&](const auto& a, const auto& b) {
          return (a & open).count() < (b & open).count();
        });
    cover.push_back(primes[best - blocks.begin()]);
    open &= ~*best;
  }
  return cover;
}

void Encoder::requireOutcome(const Cells& cells, Point place, Literal lives) {
  std::vector<Point> places;
  std::vector<Literal> key{lives, cells(place)};
  for (const Point offset : offsets_) {
    key.push_back(cells(places.emplace_back(place + offset)));
  }
  const std::vector<Literal> block(key.begin() + 2, key.end());
  if (isTotalistic_) {
    std::sort(key.begin() + 2, key.end());
  }
  if (!done_.insert(key).second) {
    return;
  }
  if (cover_.empty()) {
    requireByCount(sumOf(cells, places, 2), cells(place), lives);
  }
  for (const auto& [mask, bits, outcome] : cover_) {
    std::vector<Literal> clause{outcome ? lives : -lives};
    for (std::size_t index = 0; index < offsets_.size(); ++index) {
      if (const unsigned bit = tableBit(offsets_[index]); (mask & bit) != 0) {
        clause.push_back((bits & bit) != 0 ? -block[index] : block[index]);
      }
    }
    formula_.require(std::move(clause));
  }
}

/// The places are in reading order, and differ along no higher axis.
Unary Encoder::sumOf(const Cells& cells, std::span<const Point> places, int axis) {
  const std::size_t cap = outcomes_[0].size() - 1;
  if (places.size() == 1) {
    const Literal cell = cells(places[0]);
    return formula_.count({&cell, 1}, cap);
  }
  const std::int64_t first = places.front()[axis];
  const std::int64_t last = places.back()[axis];
  if (first == last) {
    return sumOf(cells, places, axis - 1);
  }
  const std::int64_t cut = last - first == 1 ? last : last & ~std::int64_t{1};
  const auto before =
      std::count_if(places.begin(), places.end(), [&](Point place) { return place[axis] < cut; });
  const Unary lower = sumOf(cells, places.first(before), axis);
  return formula_.sum(lower, sumOf(cells, places.subspan(before), axis), cap);
}

/// A clause for each stretch of counts that has one outcome: for a dead cell, a live one, and
/// either. The last kind follows from the others, but lets the solver see more before it chooses.
void Encoder::requireByCount(const Unary& count, Literal own, Literal lives) {
  const std::size_t size = outcomes_[0].size();
  for (const auto& [low, high, otherwise] : {std::array{0, 0, own}, {1, 1, -own}, {0, 1, no}}) {
    for (std::size_t first = 0; first < size; ++first) {
      const bool outcome = outcomes_[low][first];
      std::size_t end = first;
      while (end < size && outcomes_[low][end] == outcome && outcomes_[high][end] == outcome) {
        ++end;
      }
      if (end > first) {
        formula_.require(
            {otherwise, -atLeast(count, first), atLeast(count, end), outcome ? lives : -lives});
        first = end - 1;
      }
    }
  }
}

} // namespace petri::sat
