#include "engine/soup.h"

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "base/split_mix.h"

namespace petri {
namespace {

constexpr unsigned certain = 65536;

} // namespace

void pourSoup(const Soup& soup, const Box& box, const kernel::Routines& routines,
              const std::function<void(const SoupStretch&)>& receive) {
  const auto chance = static_cast<unsigned>(std::lround(soup.fill * certain));
  // Short rows share a batch, so that vectors are full; long ones are cut, so that it stays cached.
  constexpr std::int64_t batchWords = 512;
  std::array<std::uint64_t, batchWords + 8> words{};
  std::int64_t used = 0;
  // Nothing here allocates, so a fill cannot fail half-way.
  std::array<SoupStretch, batchWords> stretches;
  std::size_t stretchCount = 0;
  const auto flush = [&] {
    if (chance == certain) {
      words.fill(~std::uint64_t{0});
    } else {
      routines.randomise({words.data(), static_cast<std::size_t>(roundUp(used, 8))}, chance);
    }
    std::for_each_n(stretches.begin(), stretchCount, std::cref(receive));
    stretchCount = 0;
    used = 0;
  };
  const Point end = box.first + box.size;
  for (std::int64_t z = box.first.z; z < end.z; ++z) {
    const std::uint64_t planeKey = absorb(absorb(0, soup.seed), z);
    for (std::int64_t y = box.first.y; y < end.y; ++y) {
      const std::uint64_t rowKey = absorb(planeKey, y);
      for (std::int64_t x = box.first.x; x < end.x;) {
        const std::int64_t firstWord = floorDiv(x, 64);
        const std::int64_t count = std::min(ceilDiv(end.x, 64) - firstWord, batchWords - used);
        const std::int64_t next = std::min(end.x, (firstWord + count) * 64);
        stretches[stretchCount++] = {{x, y, z},
                                     next - x,
                                     reinterpret_cast<const std::uint8_t*>(&words[used]),
                                     floorMod(x, 64)};
        std::uint64_t counter = rowKey + firstWord * (2 * goldenGamma);
        for (std::int64_t i = 0; i < count; ++i, counter += 2 * goldenGamma) {
          words[used + i] = counter;
        }
        used += count;
        x = next;
        if (used == batchWords) {
          flush();
        }
      }
    }
  }
  flush();
}

} // namespace petri
