#include "engine/noise/chance.h"

#include <cmath>

#include "base/arithmetic.h"
#include "base/split_mix.h"
#include "engine/soup.h"

namespace petri {
namespace {

// What a seed gives depends on all of these.
constexpr std::int64_t minChunkBytes = 64;
constexpr std::int64_t maxChunkBytes = 2048;
constexpr int maxChanceDigits = 8;
/// To set one bit in this many costs about as much as a digit does.
constexpr double bitsPerDigit = 320;

constexpr int guideShift = 55;

} // namespace

Chance::Chance(double chance, std::uint64_t stream, const EngineSetup& setup)
    : routines_(setup.routines), key_(absorb(absorb(0, ~setup.noise->seed), stream)),
      isInverted_(chance > 0.5) {
  const auto [x, y, z] = setup.grid.size();
  const double gridBytes = volumeOf(Point{ceilDiv(x, 8), y, z});
  chunkBytes_ = static_cast<std::int64_t>(std::bit_ceil(
      static_cast<std::uint64_t>(std::clamp<double>(gridBytes, minChunkBytes, maxChunkBytes))));

  const double rare = isInverted_ ? 1 - chance : chance;
  double rest = rare;
  for (int digits = 1; digits <= maxChanceDigits; ++digits) {
    const double numerator = std::floor(std::ldexp(rare, digits));
    const double part = std::ldexp(numerator, -digits);
    const double left = (rare - part) / (1 - part);
    if (digits - digits_ < bitsPerDigit * (rest - left)) {
      digits_ = digits;
      numerator_ = static_cast<unsigned>(numerator);
      rest = left;
    }
  }
  numerator_ = isInverted_ ? (1U << digits_) - numerator_ : numerator_;
  tabulate(-8.0 * static_cast<double>(chunkBytes_) * std::log1p(-rest));
}

void Chance::tabulate(double mean) {
  constexpr double negligible = 0x1p-60;
  double term = std::exp(-mean);
  double sum = term;
  for (int count = 1; mean > 0 && (count <= mean || term > negligible); ++count) {
    atMost_.push_back(static_cast<std::uint64_t>(std::ldexp(std::min(sum, 1.0), 63)));
    term *= mean / count;
    sum += term;
  }
  atMost_.push_back(~std::uint64_t{0});
  for (std::uint64_t top = 0; top < guide_.size(); ++top) {
    guide_[top] =
        std::upper_bound(atMost_.begin(), atMost_.end(), top << guideShift) - atMost_.begin();
  }
}

void Chance::draw(std::int64_t generation, std::int64_t chunk, std::uint8_t* bits) const noexcept {
  const std::uint64_t key = absorb(absorb(key_, generation), chunk);
  if (digits_ > 0) {
    routines_.drawBits({bits, static_cast<std::size_t>(chunkBytes_)}, key, numerator_, digits_);
  } else {
    std::memset(bits, isInverted_ ? 0xff : 0, chunkBytes_);
  }
  const std::uint64_t drawn = absorb(key, 0) >> 1;
  std::uint64_t count = guide_[drawn >> guideShift];
  while (atMost_[count] <= drawn) {
    ++count;
  }
  const std::uint64_t lastBit = 8 * chunkBytes_ - 1;
  const auto mark = [&](auto change) {
    std::uint64_t places = 0;
    for (std::uint64_t index = 0; index < count; ++index, places >>= 16) {
      places = index % 4 == 0 ? absorb(key, index + 1) : places;
      std::uint8_t* const word = bits + (places & lastBit) / 64 * 8;
      storeWord(change(loadWord(word), std::uint64_t{1} << places % 64), word);
    }
  };
  if (isInverted_) {
    mark([](std::uint64_t word, std::uint64_t bit) { return word & ~bit; });
  } else {
    mark(std::bit_or());
  }
}

ChanceReader::ChanceReader(const std::optional<Chance>& chance, std::int64_t maxBytes)
    : chance_(chance ? &*chance : nullptr),
      bits_(chance ? Buffer(maxBytes + 2 * chance->chunkBytes() + 64) : Buffer()) {}

const std::uint8_t* ChanceReader::read(std::int64_t generation, std::int64_t firstByte,
                                       std::int64_t bytes) noexcept {
  if (chance_ == nullptr) {
    return nullptr;
  }
  const std::int64_t size = chance_->chunkBytes();
  const int shift = std::countr_zero(static_cast<std::uint64_t>(size));
  const std::int64_t first = firstByte >> shift;
  const std::int64_t end = (firstByte + bytes + size - 1) >> shift;
  if (generation != generation_ || first < first_ || first >= end_) {
    generation_ = generation;
    first_ = end_ = first;
  } else if (end > end_ && first > first_) {
    std::memmove(bits_.data(), bits_.data() + (first - first_) * size, (end_ - first) * size);
    first_ = first;
  }
  for (; end_ < end; ++end_) {
    chance_->draw(generation, end_, bits_.data() + (end_ - first_) * size);
  }
  return bits_.data() + firstByte - first_ * size;
}

Chances::Chances(const EngineSetup& setup) {
  if (setup.noise->updateRate < 1) {
    waits.emplace(1 - setup.noise->updateRate, 0, setup);
  }
  if (setup.noise->flip > 0) {
    flips.emplace(setup.noise->flip, 1, setup);
  }
}

} // namespace petri
