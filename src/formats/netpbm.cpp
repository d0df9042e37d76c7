// PBM, PGM and PPM, plain or raw, and PAM, in which the app sends what a browser has decoded.

#include <fmt/format.h>
#include <ostream>

#include "formats/formats.h"
#include "formats/raster.h"
#include "formats/threshold.h"

namespace petri {
namespace {

/// Moves past space and comments.
void skipToWord(std::string_view& text) {
  while (!text.empty() && (isSpace(text[0]) || text[0] == '#')) {
    text = text[0] == '#' ? splitOnce(text, '\n').second : text.substr(1);
  }
}

std::string_view takeWord(std::string_view& text, std::size_t maxLength = 32) {
  skipToWord(text);
  std::size_t length = 0;
  while (length < std::min(text.size(), maxLength) && !isSpace(text[length]) &&
         text[length] != '#') {
    ++length;
  }
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

class Netpbm {
public:
  explicit Netpbm(const Source& in) : in_(in), samples_(in.rest()) {
    kind_ = takeWord(samples_)[1] - '0';
    if (kind_ == 7) {
      readPamHeader();
    } else {
      width_ = takeNumber(samples_);
      height_ = takeNumber(samples_);
      maxValue_ = isBitmap() ? 1 : takeNumber(samples_);
      channels_ = kind_ % 3 == 0 ? 3 : 1;
    }
    requireModestPicture(width_, height_, {in.name()});
    if (maxValue_ < 1 || maxValue_ > 65535 || channels_ < 1 || channels_ > 4) {
      in.fail(nullptr, "a picture has 1 to 4 channels, whose greatest value is from 1 to 65535");
    }
    samples_.remove_prefix(std::min<std::size_t>(samples_.size(), 1));
  }

  Pattern read() {
    Pattern pattern = readPixels(
        in_, {width_, height_, [&](const auto& visit) { visitRows(visit); }, isBitmap()});
    if (skipToWord(after_); !after_.empty()) {
      pattern.warnings.emplace_back("only the first picture was read; more data follows it");
    }
    return pattern;
  }

private:
  bool isBitmap() const { return kind_ == 1 || kind_ == 4; }
  bool isPlain() const { return kind_ <= 3; }

  std::int64_t takeNumber(std::string_view& text, std::size_t maxLength = 32) const {
    const std::string_view word = takeWord(text, maxLength);
    const std::optional<std::uint32_t> number = parseInteger<std::uint32_t>(word);
    if (!number) {
      in_.fail(isPlain() ? word.data() : nullptr,
               word.empty() ? "the file is cut off" : "expected a number, not " + quote(word));
    }
    return *number;
  }

  void readPamHeader() {
    for (std::string_view key = takeWord(samples_); key != "ENDHDR"; key = takeWord(samples_)) {
      if (key == "TUPLTYPE") {
        samples_ = splitOnce(samples_, '\n').second;
        continue;
      }
      const std::int64_t value = takeNumber(samples_);
      width_ = key == "WIDTH" ? value : width_;
      height_ = key == "HEIGHT" ? value : height_;
      channels_ = key == "DEPTH" ? value : channels_;
      maxValue_ = key == "MAXVAL" ? value : maxValue_;
    }
  }

  /// From 0 to 255.
  int takeSample(std::string_view& text) const {
    std::int64_t value = 0;
    if (isPlain()) {
      value = takeNumber(text, isBitmap() ? 1 : 32);
    }
    for (int byte = 0; !isPlain() && byte < (maxValue_ > 255 ? 2 : 1); ++byte) {
      if (text.empty()) {
        in_.fail(nullptr, "the file is cut off");
      }
      value = value << 8 | static_cast<std::uint8_t>(text[0]);
      text.remove_prefix(1);
    }
    if (value > maxValue_) {
      in_.fail(isPlain() ? text.data() - 1 : nullptr,
               fmt::format("a pixel is {}, and the greatest allowed is {}", value, maxValue_));
    }
    return static_cast<int>(maxValue_ == 255 ? value : value * 255 / maxValue_);
  }

  Pixel takePixel(std::string_view& text) const {
    int grey = takeSample(text);
    if (channels_ >= 3) { // Rec. 709's weights, as libpng has them.
      const int green = takeSample(text);
      grey = (54 * grey + 183 * green + 19 * takeSample(text)) >> 8;
    }
    return {static_cast<std::uint8_t>(isBitmap() ? 255 - grey : grey),
            static_cast<std::uint8_t>(channels_ % 2 == 0 ? takeSample(text) : 255)};
  }

  void visitRows(const std::function<void(std::span<const Pixel>)>& visit) {
    std::vector<Pixel> row(width_);
    Source rest = in_;
    rest.skipTo(samples_.data());
    for (std::int64_t y = 0; y < height_; ++y) {
      if (kind_ == 4) {
        const std::string_view bits = rest.takeBytes((width_ + 7) / 8);
        for (std::int64_t x = 0; x < width_; ++x) {
          row[x].grey = (static_cast<std::uint8_t>(bits[x / 8]) >> (7 - x % 8) & 1) != 0 ? 0 : 255;
        }
      } else {
        std::string_view text = rest.rest();
        std::generate(row.begin(), row.end(), [&] { return takePixel(text); });
        rest.skipTo(text.data());
      }
      visit(row);
    }
    after_ = rest.rest();
  }

  const Source& in_;
  std::string_view samples_;
  std::string_view after_;
  int kind_ = 0;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::int64_t channels_ = 0;
  std::int64_t maxValue_ = 0;
};

} // namespace

bool isNetpbm(std::string_view bytes) {
  bytes = trim(bytes.substr(0, 4096));
  if (!bytes.starts_with('P')) {
    return false;
  }
  const std::string_view kind = takeWord(bytes);
  if (kind == "P7") {
    return bytes.find("\nENDHDR\n") != bytes.npos;
  }
  // "P2" could also be the title of an oscillator.
  return kind.size() == 2 && kind[1] >= '1' && kind[1] <= '6' &&
         parseInteger<std::int64_t>(takeWord(bytes)) && parseInteger<std::int64_t>(takeWord(bytes));
}

Pattern readNetpbm(Source& in) { return Netpbm(in).read(); }

void writePbm(std::ostream& out, const Pattern& pattern) {
  const Box box = rasterBoxOf(pattern);
  requireModestPicture(box.size.x, box.size.y, {});
  out << fmt::format("P4\n{} {}\n", box.size.x, box.size.y);
  std::string bits;
  forEachRasterRow(*pattern.cells, box, [&](std::span<const State> row) {
    packRow(row, bits);
    out << bits;
  });
}

} // namespace petri
