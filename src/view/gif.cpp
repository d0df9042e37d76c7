#include "view/gif.h"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "base/boxes.h"
#include "base/little_endian.h"

namespace petri {
namespace {

/// The transparent index, through which the frame before shows.
constexpr std::uint8_t unchanged = 255;

// The numbers of the GIF89a specification.
constexpr int indexBits = 8;
constexpr int maxCodeBits = 12;
constexpr int maxCodes = 1 << maxCodeBits;
constexpr std::size_t maxBlockBytes = 255;
constexpr int extensionIntroducer = 0x21;
constexpr int graphicControlLabel = 0xf9;
constexpr int graphicControlBytes = 4;
constexpr int imageSeparator = 0x2c;
constexpr int globalTableOf256 = 0xf7;
constexpr int doNotDispose = 4;
constexpr int restoreBackground = 8;
constexpr int hasTransparency = 1;

/// Fibonacci hashing: the top bits of a product with 2^32 over the golden ratio.
constexpr std::uint32_t hashOf(std::uint32_t key, int bits) {
  return key * 0x9e3779b1 >> (32 - bits);
}

constexpr int colourCacheBits = 16;

/// LZW as GIF has it: codes of 9 to 12 bits, lowest bit first.
class Compressor {
public:
  Compressor() { restart(); }

  void add(std::uint8_t index) {
    if (prefix_ < 0) {
      prefix_ = index;
      return;
    }
    const std::uint32_t key = prefix_ << indexBits | index;
    std::uint32_t slot = hashOf(key, tableBits);
    for (; table_[slot] != 0; slot = (slot + 1) % table_.size()) {
      if (table_[slot] >> maxCodeBits == key) {
        prefix_ = static_cast<int>(table_[slot] % maxCodes);
        return;
      }
    }
    table_[slot] = key << maxCodeBits | next_;
    flush();
    prefix_ = index;
    if (next_ == maxCodes) {
      restart();
    }
  }

  /// The codes in blocks, each after its length.
  std::string finish() {
    flush();
    emit(endCode);
    bytes_ += static_cast<char>(bits_);
    std::string blocks;
    for (std::size_t at = 0; at < bytes_.size(); at += maxBlockBytes) {
      const std::string block = bytes_.substr(at, maxBlockBytes);
      blocks += static_cast<char>(block.size()) + block;
    }
    return blocks + '\0';
  }

private:
  static constexpr int clearCode = 1 << indexBits;
  static constexpr int endCode = clearCode + 1;
  /// So the table is never more than half full.
  static constexpr int tableBits = maxCodeBits + 1;

  void flush() {
    emit(prefix_);
    width_ += next_++ == 1 << width_ ? 1 : 0;
  }

  void restart() {
    emit(clearCode);
    std::fill(table_.begin(), table_.end(), 0);
    next_ = endCode + 1;
    width_ = indexBits + 1;
  }

  void emit(int code) {
    bits_ |= code << filled_;
    for (filled_ += width_; filled_ >= 8; filled_ -= 8, bits_ >>= 8) {
      bytes_ += static_cast<char>(bits_);
    }
  }

  /// Open addressing with linear probing. An entry is a string's prefix and last index, above its
  /// code.
  std::vector<std::uint32_t> table_ = std::vector<std::uint32_t>(1 << tableBits);
  std::string bytes_;
  std::uint32_t bits_ = 0;
  int filled_ = 0;
  int width_ = indexBits + 1;
  int next_ = 0;
  int prefix_ = -1;
};

} // namespace

GifWriter::GifWriter(std::ostream& out, std::vector<Colour> colours, double rate)
    : out_(out), colours_(std::move(colours)),
      hundredths_(static_cast<int>(std::lround(100 / rate))),
      recent_(1 << colourCacheBits, unchanged) {}

void GifWriter::begin(const Image& image) {
  std::string bytes = "GIF89a";
  appendLittle(bytes, 2, {image.width, image.height});
  appendLittle(bytes, 1, {globalTableOf256, 0, 0});
  for (std::size_t index = 0; index < 256; ++index) {
    const Colour colour = colours_[index < colours_.size() ? index : 0];
    appendLittle(bytes, 1, {colour.red, colour.green, colour.blue});
  }
  bytes += "\x21\xff\x0bNETSCAPE2.0";
  appendLittle(bytes, 1, {3, 1, 0, 0, 0}); // Loop for ever.
  out_ << bytes;
  shown_.assign(image.pixels.size(), unchanged);
}

std::uint8_t GifWriter::indexOf(Colour colour) {
  const std::uint32_t key = colour.red << 16 | colour.green << 8 | colour.blue;
  std::uint32_t& entry = recent_[hashOf(key, colourCacheBits)];
  if (entry >> 8 != key || (entry & 255) == unchanged) {
    // Weighted, since the eye is most sensitive to green and least to blue.
    const auto distance = [&](Colour other) {
      const int red = colour.red - other.red;
      const int green = colour.green - other.green;
      const int blue = colour.blue - other.blue;
      return 2 * red * red + 4 * green * green + blue * blue;
    };
    const auto nearest =
        std::min_element(colours_.begin(), colours_.end(),
                         [&](Colour a, Colour b) { return distance(a) < distance(b); });
    entry = key << 8 | (nearest - colours_.begin());
  }
  return entry & 255;
}

void GifWriter::add(const Image& image) {
  const bool isFirst = shown_.empty();
  if (isFirst) {
    begin(image);
  }
  std::vector<std::uint8_t> changes(shown_.size(), unchanged);
  std::optional<Box> changed;
  // A pixel cannot be made transparent again, so such frames are whole, and each clears the last.
  const bool isClear = !image.alphas.empty();
  if (isClear) {
    std::fill(shown_.begin(), shown_.end(), unchanged);
    changed = Box{{}, {image.width, image.height, 1}};
  }
  for (std::int64_t y = 0, at = 0; y < image.height; ++y) {
    for (std::int64_t x = 0; x < image.width; ++x, ++at) {
      const bool isSeen = !isClear || image.alphas[at] >= 128;
      if (const std::uint8_t index = isSeen ? indexOf(image.pixels[at]) : unchanged;
          index != shown_[at]) {
        changes[at] = shown_[at] = index;
        const Box pixel{{x, y}, {1, 1, 1}};
        changed = hull(changed.value_or(pixel), pixel);
      }
    }
  }
  const auto [first, size] = changed.value_or(Box{{}, {1, 1, 1}});
  Compressor compressor;
  for (std::int64_t y = first.y; y < first.y + size.y; ++y) {
    for (std::int64_t x = first.x; x < first.x + size.x; ++x) {
      compressor.add(changes[y * image.width + x]);
    }
  }
  // A frame stays in place, and the next shows it through one transparent index.
  std::string bytes;
  appendLittle(
      bytes, 1,
      {extensionIntroducer, graphicControlLabel, graphicControlBytes,
       (isClear ? restoreBackground : doNotDispose) | (isFirst && !isClear ? 0 : hasTransparency),
       hundredths_, 0, unchanged, 0, imageSeparator});
  appendLittle(bytes, 2, {first.x, first.y, size.x, size.y});
  appendLittle(bytes, 1, {0, indexBits});
  out_ << bytes << compressor.finish();
}

void GifWriter::finish() { out_ << ';'; }

} // namespace petri
