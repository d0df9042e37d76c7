#include "formats/threshold.h"

#include <fmt/format.h>
#include <numeric>

#include "formats/raster.h"

namespace petri {
namespace {

/// How many opaque pixels have each shade.
class Histogram {
public:
  void add(Pixel pixel) { ++(isOpaque(pixel) ? counts_[pixel.grey] : transparent_); }

  static bool isOpaque(Pixel pixel) { return pixel.alpha >= 128; }
  bool hasTransparency() const { return transparent_ > 0; }

  /// Midway between the darkest shade and the lightest. Nothing if they are one.
  std::optional<int> threshold() const {
    const auto isUsed = [](std::int64_t count) { return count > 0; };
    const auto darkest = std::find_if(counts_.begin(), counts_.end(), isUsed) - counts_.begin();
    const auto lightest =
        counts_.rend() - std::find_if(counts_.rbegin(), counts_.rend(), isUsed) - 1;
    return darkest < lightest ? std::optional((darkest + lightest + 1) / 2) : std::nullopt;
  }

  /// The share of all pixels that are darker than that.
  double shareBelow(int shade) const {
    const auto sum = [&](int end) {
      return std::accumulate(&counts_[0], counts_.data() + end, 0.0);
    };
    return sum(shade) / (sum(256) + static_cast<double>(transparent_));
  }

private:
  std::array<std::int64_t, 256> counts_{};
  std::int64_t transparent_ = 0;
};

} // namespace

void requireModestPicture(std::int64_t width, std::int64_t height, const Place& place) {
  constexpr std::int64_t maxSide = 1'000'000;
  constexpr std::int64_t maxPixels = std::int64_t{1} << 32;
  if (std::min(width, height) < 1 || std::max(width, height) > maxSide ||
      width * height > maxPixels) {
    throw Error(Subject::Pattern,
                fmt::format("the picture is {}x{}, and the limit is from 1 to a million pixels "
                            "a side, and 2^32 in all",
                            width, height),
                place);
  }
}

Pattern readPixels(const Source& in, const Pixels& pixels) {
  Histogram all;
  Histogram border;
  std::int64_t y = 0;
  pixels.visitRows([&](std::span<const Pixel> row) {
    const bool isEdge = y == 0 || y == pixels.height - 1;
    for (std::size_t x = 0; x < row.size(); ++x) {
      all.add(row[x]);
      if (isEdge || x == 0 || x == row.size() - 1) {
        border.add(row[x]);
      }
    }
    ++y;
  });

  Pattern pattern;
  // A figure of one shade on nothing is alive, however light it is.
  const int threshold = all.threshold().value_or(all.hasTransparency() ? 256 : 128);
  constexpr double darkBorder = 0.75;
  const bool isLightAlive = !pixels.isDarkAlive && all.threshold() &&
                            all.shareBelow(threshold) > 0.5 &&
                            border.shareBelow(threshold) > darkBorder;
  if (isLightAlive) {
    pattern.warnings.emplace_back(
        "the picture has a dark background, so its light pixels are read as alive");
  } else if (!pixels.isDarkAlive && all.shareBelow(threshold) > 0.5) {
    pattern.warnings.emplace_back(
        "dark pixels are read as alive, though most of the picture is dark");
  }

  RasterBuilder cells(in);
  y = 0;
  pixels.visitRows([&](std::span<const Pixel> row) {
    for (std::int64_t x = 0; x < pixels.width; ++x) {
      const bool isAlive = Histogram::isOpaque(row[x]) && (row[x].grey < threshold) != isLightAlive;
      cells.add({x, y}, isAlive ? 1 : 0, nullptr);
    }
    ++y;
  });
  cells.finish({pixels.width, pixels.height}, pattern);
  return pattern;
}

} // namespace petri
