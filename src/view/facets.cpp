#include "view/facets.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/arithmetic.h"
#include "base/bits.h"
#include "base/split_mix.h"
#include "petri/error.h"
#include "view/shades.h"

namespace petri {
namespace {

/// In radians.
constexpr double fullTurn = 6.283185307179586;

/// Three planes of a picture at a time, with a border of one pixel.
class Slices {
public:
  explicit Slices(const Facets& source)
      : picture_(source.picture), kept_(source.kept), size_(picture_.size()), stride_(size_.x + 2),
        planeBytes_(stride_ * (size_.y + 2)), alive_(3 * planeBytes_ + 16), solid_(3 * planeBytes_),
        counts_(size_.x + 16) {
    const Grid& grid = source.universe.grid();
    if (grid.dimensions() != 3 || std::max({size_.x, size_.y, size_.z}) > Facet::maxSide) {
      throw Error(Subject::Size, "facets need a 3D picture of at most 1024 pixels a side");
    }
    wraps_ = grid.edges() == Edges::Wrap && size_ == grid.size();
    for (const Point offset : source.universe.rule().neighbours()) {
      neighbours_.push_back(distanceOf(offset));
    }
  }

  std::int64_t distanceOf(Point offset) const {
    return offset.z * planeBytes_ + offset.y * stride_ + offset.x;
  }

  /// Gives each pixel that is kept, and its place among bytes that say which are, until told to
  /// stop.
  template <class Visit> bool forEach(Visit visit) {
    std::array<std::uint16_t, Facet::maxSide + 1> columns;
    const bool isCoarse = picture_.zoom() > 0;
    shiftIn(-1);
    shiftIn(0);
    for (std::int64_t z = 0; z < size_.z; ++z) {
      shiftIn(z + 1);
      for (std::int64_t y = 0; y < size_.y; ++y) {
        const std::int64_t start = distanceOf({1, y + 1, 1});
        const std::uint8_t* solid = &solid_[start];
        const int found = findCells(solid, static_cast<int>(size_.x), columns.data());
        const State* states = &picture_.states()[(z * size_.y + y) * size_.x];
        const std::uint8_t* ages = &picture_.ages()[(z * size_.y + y) * size_.x];
        if (found > 0) {
          count(&alive_[start], states);
        }
        const auto row = static_cast<std::uint32_t>(y << 10 | z << 20);
        for (const std::uint16_t x : std::span(columns.data(), found)) {
          if (!visit(Facet{row | x, isCoarse ? State{1} : states[x], ages[x], counts_[x], 0},
                     solid + x)) {
            return false;
          }
        }
      }
    }
    return true;
  }

private:
  /// With no branch on a cell, which in a soup could not be foreseen.
  static int findCells(const std::uint8_t* row, int length, std::uint16_t* columns) {
    int found = 0;
    const bool hasAny =
        std::reduce(row, row + length, std::uint8_t{0}, std::bit_or<std::uint8_t>()) != 0;
    for (int x = 0; hasAny && x < length; ++x) {
      columns[found] = x;
      found += row[x];
    }
    return found;
  }

  /// A pixel of many cells has the count that its density would give.
  void count(const std::uint8_t* alive, const State* states) {
    if (picture_.zoom() > 0) {
      std::transform(states, states + size_.x, counts_.begin(),
                     [max = neighbours_.size()](State density) { return density * max / 255; });
      return;
    }
    // No count passes 26, so eight add up in a word with no carry between them.
    for (std::int64_t x = 0; x < size_.x; x += 16) {
      std::array<std::uint64_t, 2> sums{};
      for (const std::ptrdiff_t distance : neighbours_) {
        sums[0] += loadWord(alive + x + distance);
        sums[1] += loadWord(alive + x + distance + 8);
      }
      std::memcpy(&counts_[x], sums.data(), sizeof sums);
    }
  }

  void shiftIn(std::int64_t z) {
    for (std::vector<std::uint8_t>* planes : {&alive_, &solid_}) {
      std::fill(std::copy(planes->begin() + planeBytes_, planes->end(), planes->begin()),
                planes->end(), 0);
    }
    const std::int64_t left = std::clamp<std::int64_t>(kept_.first.x, 0, size_.x);
    const std::int64_t right = std::clamp<std::int64_t>(kept_.last().x + 1, left, size_.x);
    for (std::int64_t y = -1; y <= size_.y; ++y) {
      const bool isInside = Box{{}, size_}.contains(Point{0, y, z});
      if (!isInside && !wraps_) {
        continue;
      }
      const State* cells =
          &picture_.states()[(floorMod(z, size_.z) * size_.y + floorMod(y, size_.y)) * size_.x];
      const std::int64_t start = distanceOf({1, y + 1, 2});
      std::transform(cells, cells + size_.x, &alive_[start], [](State s) { return s == 1; });
      alive_[start - 1] = wraps_ ? alive_[start + size_.x - 1] : 0;
      alive_[start + size_.x] = wraps_ ? alive_[start] : 0;
      if (isInside && kept_.contains(Point{left, y, z})) {
        std::transform(cells + left, cells + right, &solid_[start + left],
                       [](State s) { return s != 0; });
      }
    }
  }

  const Picture& picture_;
  Box kept_;
  Point size_;
  std::int64_t stride_;
  std::int64_t planeBytes_;
  bool wraps_;
  std::vector<std::ptrdiff_t> neighbours_;
  std::vector<std::uint8_t> alive_;
  std::vector<std::uint8_t> solid_;
  std::vector<std::uint8_t> counts_;
};

/// `front` is the empty pixel that a face looks into, and `u` and `v` are steps along the face.
std::uint8_t shadowsAt(const std::uint8_t* front, std::int64_t u, std::int64_t v) {
  unsigned shadows = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const std::int64_t a = corner % 2 != 0 ? u : -u;
    const std::int64_t b = corner / 2 != 0 ? v : -v;
    shadows |= (front[a] + front[b] + (front[a + b] | (front[a] & front[b]))) << 2 * corner;
  }
  return shadows;
}

/// Soft shadows from straight above. Each cell darkens its column, and light seeps back with depth.
class Sunlight {
public:
  explicit Sunlight(std::int64_t width) : columns_(width) {}

  /// From 0 to 7. Cells must come in reading order.
  int shadeAt(Point cell) {
    Column& column = columns_[cell.x];
    const std::int64_t faded = column.shade - (cell.y - column.last.y);
    const int shade = cell.z == column.last.z ? std::max<std::int64_t>(faded, 0) : 0;
    column = {cell, std::min(shade + perCell, maxShade)};
    return shade * 8 / (maxShade + 1);
  }

private:
  static constexpr int perCell = 4;
  static constexpr int maxShade = 23;

  struct Column {
    Point last;
    int shade = 0;
  };

  std::vector<Column> columns_;
};

} // namespace

Box keptBy(const std::array<double, 3>& cuts, Point size) {
  Box box{{}, size};
  for (int axis = 0; axis < 3; ++axis) {
    const double share = std::clamp(cuts[axis], 0.0, 1.0);
    const auto cut = static_cast<std::int64_t>(share * static_cast<double>(size[axis]));
    box.size[axis] -= cut;
    box.first[axis] = axis == 2 ? 0 : cut;
  }
  return box;
}

int crowdedCount(const Rule& rule) {
  int highest = rule.isTotalistic() ? 2 : 26;
  for (const std::vector<int>& counts : {rule.birth(), rule.survival()}) {
    highest = std::max(highest, counts.empty() ? 0 : counts.back());
  }
  return std::min(highest + 5, static_cast<int>(rule.neighbours().size()));
}

Tints::Tints(const Rule& rule, const Look& look, Point size)
    : colouring_(colouringOf(look)), size_(size),
      dying_(paletteFor(Shading::States, rule, look.theme)) {
  if (colouring_ == Look::Colouring::Neighbours) {
    const Palette heat = paletteFor(Shading::Heat, rule, look.theme);
    for (int count = 0, crowded = crowdedCount(rule); count <= crowded; ++count) {
      living_.push_back(heat[count * 255 / crowded]);
    }
  } else if (colouring_ == Look::Colouring::Age) {
    const Palette ages = paletteFor(Shading::Age, rule, look.theme);
    living_.assign(&ages[shades::newborn], &ages[shades::oldest + 1]);
  } else if (colouring_ == Look::Colouring::State) {
    living_ = {dying_[1]};
  } else {
    // A cosine palette: each channel is the same wave, a third of a turn behind the last.
    for (int level = 0; level < maxLevels; ++level) {
      const auto wave = [&](double lag) {
        return static_cast<std::uint8_t>(153 + 102 * std::cos(fullTurn * level / maxLevels + lag));
      };
      living_.push_back({wave(0), wave(fullTurn / 3), wave(2 * fullTurn / 3)});
    }
  }
}

int Tints::levelOf(const Facet& facet) const {
  if (colouring_ == Look::Colouring::Position) {
    const auto [x, y, z] = facet.place();
    const double angle = 3.0 * x / size_.x + 7.0 * y / size_.y + 2.0 * z / size_.z;
    return static_cast<int>(std::lround(angle / fullTurn * maxLevels) % maxLevels);
  }
  const int level =
      colouring_ == Look::Colouring::Age ? facet.age - shades::newborn : facet.neighbours();
  return std::clamp(level, 0, static_cast<int>(living_.size()) - 1);
}

std::vector<Facet> Facets::points() const {
  const std::span<const State> states = picture.states();
  const std::size_t all = states.size() - std::count(states.begin(), states.end(), 0);
  const bool tooMany = all > max;
  constexpr int allSides = 63;
  Slices slices(*this);
  const std::int64_t y = slices.distanceOf({0, 1});
  const std::int64_t z = slices.distanceOf({0, 0, 1});
  std::vector<Facet> list;
  list.reserve(all);
  Sunlight sunlight(picture.size().x);
  slices.forEach([&](Facet facet, const std::uint8_t* solid) {
    facet.neighboursAndSide |= sunlight.shadeAt(facet.place()) << 5;
    facet.shadows =
        solid[-1] | solid[1] << 1 | solid[-y] << 2 | solid[y] << 3 | solid[-z] << 4 | solid[z] << 5;
    if (!tooMany || facet.shadows != allSides) {
      list.push_back(facet);
    }
    return true;
  });
  if (list.size() > max) {
    // Chosen by place, so that what stays still does not flicker.
    const std::uint64_t share = (std::uint64_t{max} << 32) / list.size();
    std::erase_if(list,
                  [&](Facet facet) { return (facet.packedPlace * goldenGamma >> 32) >= share; });
    list.resize(std::min(list.size(), max));
  }
  return list;
}

namespace {

/// Calls `visit` with each face, until it returns false after a pixel.
template <class Visit> bool visitFacesOf(const Facets& facets, Visit visit) {
  Slices slices(facets);
  const std::array steps{slices.distanceOf({1}), slices.distanceOf({0, 1}),
                         slices.distanceOf({0, 0, 1})};
  return slices.forEach([&](Facet cell, const std::uint8_t* solid) {
    bool goesOn = true;
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      const std::uint8_t* front = solid + (side % 2 != 0 ? steps[axis] : -steps[axis]);
      if (*front == 0) {
        Facet face = cell;
        face.neighboursAndSide |= side << 5;
        face.shadows = shadowsAt(front, steps[(axis + 1) % 3], steps[(axis + 2) % 3]);
        goesOn = visit(face);
      }
    }
    return goesOn;
  });
}

} // namespace

std::optional<std::vector<Facet>> Facets::faces() const {
  std::vector<Facet> list;
  const bool fits = visitFacesOf(*this, [&](const Facet& face) {
    list.push_back(face);
    return list.size() <= max;
  });
  return fits ? std::optional(std::move(list)) : std::nullopt;
}

void Facets::visitFaces(const std::function<void(const Facet&)>& visit) const {
  visitFacesOf(*this, [&](const Facet& face) {
    visit(face);
    return true;
  });
}

} // namespace petri
