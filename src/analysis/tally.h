#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace petri {

/// What some soups came to. Adding tallies in any order gives the same.
struct Tally {
  static constexpr std::uint64_t noSoup = ~std::uint64_t{0};

  struct Count {
    Count() { samples.fill(noSoup); }

    /// One more, from a soup whose run ended at that generation.
    void add(std::uint64_t soup, std::int64_t ended) {
      ++count;
      if (soup < samples.back()) {
        addSample(soup, ended);
      }
    }
    void add(const Count& other);
    void addSample(std::uint64_t soup, std::int64_t ended);

    std::uint64_t count = 0;
    /// The first soups to make it, in order, as many as a haul lists.
    std::array<std::uint64_t, 10> samples;
    /// Where the first one's run ended.
    std::int64_t generation = 0;
  };

  void add(const Tally& other);
  void noteLife(std::int64_t generations, std::uint64_t soup);

  std::uint64_t soups = 0;
  std::uint64_t settled = 0;
  std::map<std::string, Count> objects;
  /// The longest runs to rest, as minus their generations and the soup's number, in order.
  std::vector<std::pair<std::int64_t, std::uint64_t>> longest;
};

} // namespace petri
