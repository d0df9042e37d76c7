#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace petri {

/// Union-find: sets of numbers, each known by its least.
class Unions {
public:
  void reset(std::size_t count) {
    parents_.resize(count);
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  std::uint32_t rootOf(std::size_t item) {
    while (parents_[item] != item) {
      item = parents_[item] = parents_[parents_[item]];
    }
    return item;
  }
  void join(std::size_t a, std::size_t b) {
    const std::uint32_t one = rootOf(a);
    const std::uint32_t other = rootOf(b);
    parents_[std::max(one, other)] = std::min(one, other);
  }

private:
  std::vector<std::uint32_t> parents_;
};

} // namespace petri
