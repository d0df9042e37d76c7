#include "session/chart.h"

#include <utility>

namespace petri::session {
namespace {

constexpr std::int64_t maxBins = 512;
/// A chart that is cut down to fewer is too coarse to keep.
constexpr std::int64_t minWideBins = 64;

Chart::Bin merged(Chart::Bin a, Chart::Bin b) {
  return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

} // namespace

void Chart::reach(const BigInt& generation) {
  while (generation >= startOf(maxBins)) {
    const std::vector<Bin> narrow = std::exchange(bins_, std::vector<Bin>((bins_.size() + 1) / 2));
    for (std::size_t index = 0; index < narrow.size(); ++index) {
      bins_[index / 2] = merged(bins_[index / 2], narrow[index]);
    }
    width_ += width_;
  }
  bins_.resize(std::max<std::size_t>(bins_.size(), binOf(generation) + 1));
}

void Chart::note(const BigInt& generation, const BigInt& population) {
  reach(generation);
  const double cells = std::min(population.toDouble(), 1e308);
  Bin& bin = bins_[binOf(generation)];
  bin = merged(bin, {cells, cells});
  uncounted_ += generation == uncounted_ ? 1 : 0;
}

void Chart::cutAt(const BigInt& generation) {
  reach(generation);
  const std::int64_t bin = binOf(generation);
  if (width_ > 1 && bin < minWideBins) {
    *this = Chart(first_);
    reach(generation);
    return;
  }
  bins_.resize(bin + 1);
  bins_.back() = {};
  uncounted_ = std::min(uncounted_, startOf(bin));
}

std::int64_t Chart::binOf(const BigInt& generation) const {
  return *((generation - first_) / width_).toInt64();
}

} // namespace petri::session
