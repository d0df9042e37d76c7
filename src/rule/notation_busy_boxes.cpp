// Busy Boxes, the reversible 3D rule of Ed Fredkin and Daniel B. Miller.
//
// It has six phases. Each moves only the cells of one parity, and only within the planes xy, yz or
// xz in turn. Two such cells that meet at a corner change places if a cell a knight's move from
// both is alive, unless that would give either of them another swap too.

#include <algorithm>

#include "rule/notation.h"

namespace petri {
namespace {

constexpr std::array<Point, 4> diagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

struct BusyBoxes final : RowTransitions {
  using Row = std::array<State, maxLength>;

  void stepRow(const Window& window, State* __restrict to) const override {
    std::copy_n(window.cells, window.length, to);
    const Point place = window.place - window.grid.box().first;
    const auto odd = static_cast<State>((place.x ^ place.y ^ place.z ^ phase) & 1);
    Row own;
    findPulls(window, {}, own);
    for (int x = 0, length = window.length; x < length; ++x) {
      own[x] = (static_cast<State>(x) & 1) == odd ? own[x] : 0;
    }
    for (std::size_t way = 0; way < diagonals.size(); ++way) {
      Row theirs;
      findPulls(window, diagonals[way], theirs);
      const State* const partners = window.at(inSpace(diagonals[way]));
      const auto there = static_cast<State>(1 << way);
      const auto back = static_cast<State>(1 << (way + 2) % 4);
      const auto [first, end] = reachOf(window, inSpace(diagonals[way]));
      for (std::int64_t x = first; x < end; ++x) {
        const State swaps = ((own[x] ^ there) | (theirs[x] ^ back)) == 0 ? 1 : 0;
        to[x] ^= swaps & (to[x] ^ partners[x]);
      }
    }
  }

  /// For each cell at that offset, a bit for each diagonal that has a live cell a knight's move
  /// from both its ends.
  void findPulls(const Window& window, Point from, Row& pulls) const {
    std::array<std::array<const State*, 2>, 4> knights{};
    for (std::size_t way = 0; way < diagonals.size(); ++way) {
      const Point diagonal = diagonals[way];
      knights[way] = {window.at(inSpace(from + Point{2 * diagonal.x, -diagonal.y})),
                      window.at(inSpace(from + Point{-diagonal.x, 2 * diagonal.y}))};
    }
    State* __restrict const out = pulls.data();
    for (int x = 0, length = window.length; x < length; ++x) {
      State bits = 0;
      for (int way = 3; way >= 0; --way) {
        bits = (bits + bits) | knights[way][0][x] | knights[way][1][x];
      }
      out[x] = bits;
    }
  }

  /// The first and the end of the cells whose partners at that offset are not behind a wall.
  std::array<std::int64_t, 2> reachOf(const Window& window, Point offset) const {
    if (!window.grid.isBounded() || (!mirrors && window.grid.edges() != Edges::Dead)) {
      return {0, window.length};
    }
    const Box box = window.grid.box();
    const Point first = window.place + offset;
    if (!box.contains(Point{box.first.x, first.y, first.z})) {
      return {};
    }
    return {std::max<std::int64_t>(box.first.x - first.x, 0),
            std::min<std::int64_t>(box.last().x + 1 - first.x, window.length)};
  }

  Point inSpace(Point offset) const {
    const std::array planes{offset, Point{0, offset.x, offset.y}, Point{offset.x, 0, offset.y}};
    return planes[phase % planes.size()];
  }

  std::shared_ptr<const Transitions> inverse() const override {
    return std::make_shared<BusyBoxes>(*this);
  }

  std::vector<Point> farNeighbours() const override {
    std::vector<Point> offsets;
    for (int y = -range; y <= range; ++y) {
      for (int x = -range; x <= range; ++x) {
        if ((x + y) % 2 != 0 || (std::abs(x) == 1 && std::abs(y) == 1)) {
          offsets.push_back(inSpace({x, y}));
        }
      }
    }
    return offsets;
  }

  int phase = 0;
  /// Whether cells are kept from crossing an edge that wraps.
  bool mirrors = true;
};

bool recognises(std::string_view text, int dimensions) {
  const std::string key = nameKey(text.substr(0, 20));
  return key == "busyboxes" || key == "busyboxesw" ||
         (dimensions == 3 && (key == "bb" || key == "bbw"));
}

Rule read(Scanner& in) {
  const bool wraps = lower(takeRest(in)).ends_with('w');
  const std::string name = wraps ? "BusyBoxesW" : "BusyBoxes";
  Alternation alternation;
  for (int phase = 0; phase < maxPhases; ++phase) {
    const auto rule = std::make_shared<BusyBoxes>();
    rule->name = name + std::to_string(phase);
    rule->dimensions = 3;
    rule->range = 3;
    rule->lattice = Lattice::Chequers;
    rule->phase = phase;
    rule->mirrors = !wraps;
    alternation.phases.push_back(RuleParts::of(rule));
  }
  return RuleParts::spelt(RuleParts::of(alternation), name);
}

} // namespace

const Notation busyBoxesNotation{recognises, read, nullptr};

} // namespace petri
