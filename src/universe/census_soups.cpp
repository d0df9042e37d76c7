#include "universe/census_soups.h"

#include <fmt/format.h>
#include <numeric>
#include <utility>

#include "base/arithmetic.h"
#include "base/digests.h"
#include "base/split_mix.h"
#include "base/text.h"
#include "pattern/run_list.h"
#include "petri/error.h"
#include "rule/symmetry.h"
#include "universe/groups.h"

namespace petri {
namespace {

constexpr int defaultSide = 16;

/// For each cell, the first in its orbit, whose random draw it shares.
std::vector<std::uint32_t> sourcesFor(const SymmetryGroup& group, Point size) {
  std::vector<std::uint32_t> sources(size.x * size.y * size.z);
  std::iota(sources.begin(), sources.end(), 0);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Symmetry& symmetry : group.generators) {
      for (std::int64_t index = 0; index < std::ssize(sources); ++index) {
        const Point cell{index % size.x, index / size.x % size.y, index / size.x / size.y};
        // In half cells the soup's centre is a whole number, and is moved to the origin and back.
        const Point centre = size - Point{1, 1, 1};
        const Point halves = symmetry(cell + cell - centre) + centre;
        const Point image{halves.x / 2, halves.y / 2, halves.z / 2};
        const std::uint32_t other = sources[(image.z * size.y + image.y) * size.x + image.x];
        changed = changed || other < sources[index];
        sources[index] = std::min(sources[index], other);
      }
    }
  }
  return sources;
}

int defaultPercent(int dimensions) { return dimensions == 2 ? 50 : 20; }

} // namespace

std::string catagolueSpellingOf(const Rule& rule) {
  std::string text = lower(rule.text());
  if (rule.dimensions() != 2 || rule.family() != Rule::Family::Near || text.starts_with("map") ||
      text.find('/') == text.npos) {
    throw Error(Subject::Rule, "Catagolue's soups are for 2D rules that are written with B and S, "
                               "or as Generations, and " +
                                   rule.text() + " is none");
  }
  if (rule.states() == 2) {
    std::erase(text, '/');
    return text;
  }
  const std::vector<std::string_view> parts = split(text, '/');
  const std::string_view suffix = parts[2].substr(std::to_string(rule.states()).size());
  return fmt::format("g{}b{}s{}{}", rule.states(), parts[1], parts[0], suffix);
}

void SoupMaker::useCatagolueLayout() {
  constexpr std::size_t maxRootLength = 100;
  if (!isCatagolueSeed(soups_.root) || soups_.root.size() > maxRootLength) {
    throw Error(Subject::Other,
                "a root has up to 100 letters, digits, hyphens and underscores, unlike " +
                    quote(soups_.root));
  }
  catagolueSpellingOf(soups_.rule);
  if (const SymmetryGroup* group = findGroup(soups_.symmetry, 2)) {
    soups_.symmetry = group->name;
  }
  soups_.seed = 0;
  soups_.side = defaultSide;
  soups_.percent = defaultPercent(2);
  layout_ = catagolueLayout(soups_.symmetry, soups_.root);
  for (const HashedCell& cell : layout_) {
    size_ = {std::max(size_.x, cell.place.x + 1), std::max(size_.y, cell.place.y + 1), 1};
  }
  const std::int64_t words = ceilDiv(size_.x, std::int64_t{cellsPerWord});
  rows_.resize(size_.y * words);
  // Each place becomes a bit and its word's index.
  for (HashedCell& cell : layout_) {
    cell.place = {cell.place.x % cellsPerWord, cell.place.y * words + cell.place.x / cellsPerWord};
  }
}

SoupMaker::SoupMaker(const Soups& soups) : soups_(soups), size_{1, 1, 1} {
  if (!soups.root.empty()) {
    useCatagolueLayout();
    return;
  }
  const int dimensions = soups.rule.dimensions();
  const SymmetryGroup& group = groupNamed(soups.symmetry, dimensions);
  soups_.symmetry = group.name;
  soups_.percent = soups.percent != 0 ? soups.percent : defaultPercent(dimensions);
  if (soups.side < 2 || soups.side > 24 || soups_.percent < 1 || soups_.percent > 99) {
    throw Error(Subject::Fill, "a census's soups have a side from 2 to 24, and are 1% to 99% full");
  }
  for (int axis = 0; axis < dimensions; ++axis) {
    const char extent = group.extent[axis];
    size_[axis] = extent == '1' ? soups.side : 2 * soups.side - (extent == 'o' ? 1 : 0);
  }
  sources_ = sourcesFor(group, size_);
  draws_.resize(sources_.size() + 4);
  for (std::int64_t cell = 0; group.name.starts_with("C2") && cell < std::ssize(sources_); ++cell) {
    // Two squares meet at a corner, and the rest takes the last draw, which stays dead.
    const std::int64_t x = cell % size_.x;
    const std::int64_t y = cell / size_.x % size_.y;
    if (std::max(x, y) >= soups.side && std::max(size_.x - x, size_.y - y) > soups.side) {
      sources_[cell] = draws_.size() - 1;
    }
  }
  rows_.resize(size_.y * size_.z);
}

std::span<const std::uint64_t> SoupMaker::make(std::uint64_t number) {
  if (!layout_.empty()) {
    const std::array<std::uint8_t, 32> hash = sha256(soups_.root + std::to_string(number));
    std::fill(rows_.begin(), rows_.end(), 0);
    for (const HashedCell& cell : layout_) {
      rows_[cell.place.y] |= std::uint64_t{isAlive(cell, hash)} << cell.place.x;
    }
    return rows_;
  }
  std::uint64_t state = soups_.seed;
  state = splitMix(state) + number;
  state = splitMix(state);
  const std::uint64_t chance = (soups_.percent * 65536 + 50) / 100;
  std::uint8_t* draws = draws_.data();
  for (std::size_t cell = 0, count = sources_.size(); cell < count; cell += 4) {
    const std::uint64_t word = splitMix(state);
    for (int part = 0; part < 4; ++part) {
      draws[cell + part] = (word >> 16 * part & 0xffff) < chance ? 1 : 0;
    }
  }
  const std::uint32_t* source = sources_.data();
  for (std::uint64_t& row : rows_) {
    std::uint64_t cells = 0;
    for (std::int64_t x = size_.x; x-- > 0;) {
      cells = 2 * cells + draws[source[x]];
    }
    row = cells;
    source += size_.x;
  }
  return rows_;
}

std::string SoupMaker::sampleName(std::uint64_t number) const {
  if (!layout_.empty()) {
    return fmt::format("hashsoup/{}/{}{}/{}", soups_.symmetry, soups_.root, number,
                       catagolueSpellingOf(soups_.rule));
  }
  const bool isDefault =
      soups_.side == defaultSide && soups_.percent == defaultPercent(soups_.rule.dimensions());
  return fmt::format("soup-{}-{}-{}{}/{}", soups_.symmetry, soups_.seed, number,
                     isDefault ? "" : fmt::format("-{}-{}", soups_.side, soups_.percent),
                     soups_.rule.text());
}

Pattern readSample(std::string_view name) {
  const auto [code, rule] = splitOnce(name, '/');
  const std::vector<std::string_view> parts = split(code, '-');
  const auto number = [&](std::size_t index, std::uint64_t otherwise) {
    const auto value = index < parts.size() ? parseInteger<std::uint64_t>(parts[index]) : otherwise;
    if (!value || (parts.size() != 4 && parts.size() != 6)) {
      throw Error(Subject::Pattern,
                  "a census's sample looks like soup-C1-7-1234/B3/S23, not " + quote(name));
    }
    return *value;
  };
  const auto small = [&](std::size_t index, int otherwise) {
    return static_cast<int>(std::min<std::uint64_t>(number(index, otherwise), 1000));
  };
  const std::uint64_t seed = number(2, 0);
  SoupMaker maker(
      {Rule::parse(rule), std::string(parts[1]), seed, small(4, defaultSide), small(5, 0)});
  auto cells = std::make_shared<RunList>();
  std::int64_t index = 0;
  for (const std::uint64_t row : maker.make(number(3, 0))) {
    for (std::int64_t x = 0; x < maker.size().x; ++x) {
      if ((row >> x & 1) != 0) {
        cells->append({{x, index % maker.size().y, index / maker.size().y}});
      }
    }
    ++index;
  }
  return {.cells = cells,
          .dimensions = maker.soups().rule.dimensions(),
          .declaredSize = maker.size(),
          .rule = maker.soups().rule,
          .name = std::string(code)};
}

} // namespace petri
