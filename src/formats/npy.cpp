// NumPy's own file of one array: a signature, a Python dictionary that describes it, and the items.

#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <ostream>

#include "base/boxes.h"
#include "base/little_endian.h"
#include "formats/formats.h"
#include "formats/raster.h"
#include "formats/table.h"

namespace petri {
namespace {

constexpr std::string_view npySignature = "\x93NUMPY";

class Array {
public:
  explicit Array(Source& in) : in_(in) {
    in.takeBytes(npySignature.size());
    const std::size_t lengthBytes = in.takeBytes(2)[0] == 1 ? 2 : 4;
    header_ = in.takeBytes(readLittle(in.takeBytes(lengthBytes)));
    readType();
    readShape();
    isFortran_ = valueOf("'fortran_order'").starts_with("True");
    const double bytes = volumeOf(size_) * static_cast<double>(itemBytes_);
    items_ = in.takeBytes(static_cast<std::uint64_t>(std::min(bytes, 0x1p62)));
  }

  bool isSolid() const { return isSolid_; }
  /// Coordinates would need a wider type.
  bool holdsStates() const { return kind_ == 'b' || (kind_ == 'u' && itemBytes_ == 1); }

  void visitRows(const std::function<void(const Table::Row&)>& visit) const {
    in_.requireRoom(size_.x * sizeof(std::int64_t), nullptr);
    std::vector<std::int64_t> values(size_.x);
    for (std::int64_t row = 0; row < size_.y * size_.z; ++row) {
      for (Point at{0, row % size_.y, row / size_.y}; at.x < size_.x; ++at.x) {
        values[at.x] =
            itemAt(isFortran_ ? (at.x * size_.y + at.y) * size_.z + at.z : row * size_.x + at.x);
      }
      visit({values, row / size_.y});
    }
  }

private:
  /// The rest of the header after a key and its colon.
  std::string_view valueOf(std::string_view key) const {
    const std::size_t at = header_.find(key);
    if (at == header_.npos) {
      in_.fail(nullptr, fmt::format("the array's header has no {}", key));
    }
    return trim(splitOnce(header_.substr(at), ':').second);
  }

  void readType() {
    const std::string_view type = splitOnce(splitOnce(valueOf("'descr'"), '\'').second, '\'').first;
    constexpr std::array known{"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"};
    if (type.size() != 3 || std::find(known.begin(), known.end(), type.substr(1)) == known.end()) {
      in_.fail(nullptr, fmt::format("the array's type is {}; save it as integers, as with "
                                    "astype(\"uint8\")",
                                    quote(type)));
    }
    isBigEndian_ = type[0] == '>';
    kind_ = type[1];
    itemBytes_ = type[2] - '0';
  }

  void readShape() {
    const std::string_view shape = splitOnce(valueOf("'shape'").substr(0, 200), ')').first;
    std::vector<std::string_view> sides = split(splitOnce(shape, '(').second, ',');
    std::erase_if(sides, [](std::string_view side) { return trim(side).empty(); });
    if (sides.size() != 2 && sides.size() != 3) {
      in_.fail(nullptr,
               fmt::format("the array has {} axes, and a pattern needs 2 or 3", sides.size()));
    }
    isSolid_ = sides.size() == 3;
    for (int axis = 0; axis < std::ssize(sides); ++axis) {
      const std::string_view side = sides[sides.size() - 1 - axis];
      size_[axis] = parseInteger<std::int64_t>(trim(side)).value_or(0);
      if (size_[axis] < 1) {
        in_.fail(nullptr, "a side of the array must be a number from 1 up, not " + quote(side));
      }
    }
  }

  std::int64_t itemAt(std::int64_t index) const {
    std::uint64_t bits = readLittle(items_.substr(index * itemBytes_, itemBytes_));
    const int spare = 64 - 8 * itemBytes_;
    bits = isBigEndian_ ? __builtin_bswap64(bits) >> spare : bits;
    const std::int64_t whole = kind_ == 'i' ? static_cast<std::int64_t>(bits << spare) >> spare
                                            : std::min<std::uint64_t>(bits, 2 * maxCoordinate);
    if (kind_ != 'f' && whole >= -maxCoordinate && whole <= maxCoordinate) {
      return whole;
    }
    auto real = static_cast<double>(whole);
    if (kind_ == 'f') {
      float narrow = 0;
      std::memcpy(&narrow, &bits, sizeof narrow);
      std::memcpy(&real, &bits, sizeof real);
      real = itemBytes_ == sizeof narrow ? narrow : real;
    }
    if (real != std::floor(real) || std::abs(real) >= maxCoordinate) {
      in_.fail(nullptr,
               fmt::format("item {} of the array is {}, and not a whole number within 2^60 "
                           "of 0",
                           index, real));
    }
    return static_cast<std::int64_t>(real);
  }

  const Source& in_;
  std::string_view header_;
  std::string_view items_;
  char kind_ = 0;
  int itemBytes_ = 0;
  bool isBigEndian_ = false;
  bool isFortran_ = false;
  bool isSolid_ = false;
  Point size_{1, 1, 1};
};

} // namespace

bool isNpy(std::string_view bytes) { return bytes.starts_with(npySignature); }

Pattern readNpy(Source& in) {
  const Array array(in);
  Pattern pattern;
  readTable(in,
            {.visitRows = [&](const auto& visit) { array.visitRows(visit); },
             .isMatrix = array.holdsStates(),
             .isSolid = array.isSolid()},
            pattern);
  if (!in.atEnd()) {
    pattern.warnings.emplace_back("only the first array was read; more data follows it");
  }
  return pattern;
}

void writeNpy(std::ostream& out, const Pattern& pattern) {
  const Box box = rasterBoxOf(pattern);
  requireModestRaster(box, 8);
  std::string header = fmt::format(
      "{{'descr': '|u1', 'fortran_order': False, 'shape': ({}{}, {}), }}",
      pattern.dimensions == 3 ? fmt::format("{}, ", box.size.z) : "", box.size.y, box.size.x);
  // The items start at a multiple of 64 bytes.
  std::string start(npySignature);
  constexpr std::int64_t itemsStart = 128;
  appendLittle(start, 1, {1, 0});
  appendLittle(start, 2, {itemsStart - std::ssize(start) - 2});
  header.resize(itemsStart - start.size() - 1, ' ');
  out << start << header << '\n';
  forEachRasterRow(*pattern.cells, box, [&](std::span<const State> row) {
    out.write(reinterpret_cast<const char*>(row.data()), std::ssize(row));
  });
}

} // namespace petri
