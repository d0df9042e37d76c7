#include "analysis/tally.h"

#include <algorithm>

namespace petri {
namespace {

constexpr std::size_t longLivesKept = 10;

} // namespace

void Tally::Count::addSample(std::uint64_t soup, std::int64_t ended) {
  const std::ptrdiff_t rank =
      std::lower_bound(samples.begin(), samples.end(), soup) - samples.begin();
  if (rank < std::ssize(samples) && samples[rank] != soup) {
    std::copy_backward(samples.begin() + rank, samples.end() - 1, samples.end());
    samples[rank] = soup;
    generation = rank == 0 ? ended : generation;
  }
}

void Tally::Count::add(const Count& other) {
  count += other.count;
  for (const std::uint64_t soup : other.samples) {
    addSample(soup, other.generation);
  }
}

void Tally::add(const Tally& other) {
  soups += other.soups;
  settled += other.settled;
  for (const auto& [code, count] : other.objects) {
    objects[code].add(count);
  }
  for (const auto& [generations, soup] : other.longest) {
    noteLife(-generations, soup);
  }
}

void Tally::noteLife(std::int64_t generations, std::uint64_t soup) {
  const std::pair entry(-generations, soup);
  if (longest.size() < longLivesKept || entry < longest.back()) {
    longest.insert(std::lower_bound(longest.begin(), longest.end(), entry), entry);
    longest.resize(std::min(longest.size(), longLivesKept));
  }
}

} // namespace petri
