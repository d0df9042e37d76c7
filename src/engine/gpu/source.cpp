#include "engine/gpu/source.h"

#include <algorithm>
#include <bit>

#include "engine/gpu/wire.h"
#include "kernel/kernel.h"
#include "rule/neighbourhood.h"

namespace petri::gpu {
namespace {

constexpr std::array kernelFiles{
#include "kernels.inc"
};
constexpr const char* commonKernels = kernelFiles[0];
constexpr const char* stepKernel = kernelFiles[1];

using Bits = Wire;
template <std::size_t bits> using Number = std::array<Bits, bits>;

Number<2> add(const Bits& a, const Bits& b) { return {a ^ b, a & b}; }
Number<2> add(const Bits& a, const Bits& b, const Bits& c) {
  return {gate<0x96>(a, b, c), gate<0xe8>(a, b, c)};
}

#define PETRI_TERNARY_LOGIC 1
#define PETRI_CIRCUIT
#define PETRI_UNROLL
#include "kernel/circuits-inl.h"

enum class Fate { Dead, Alive, Impossible };

/// A function of the inputs, the first of which is the highest bit of an index of `fates`. As in
/// outcomes-inl.h, it is a tree of selections whose leaves are single gates.
Wire decide(std::span<const Wire> inputs, const std::vector<Fate>& fates) {
  if (inputs.size() == 3) {
    int table = 0;
    for (int index = 0; index < 8; ++index) {
      table |= fates[index] == Fate::Alive ? 1 << index : 0;
    }
    return table % 255 == 0 ? inputs[0].listing->constant(table != 0)
                            : gate(table, inputs[0], inputs[1], inputs[2]);
  }
  const std::vector low(fates.begin(), fates.begin() + std::ssize(fates) / 2);
  const std::vector high(fates.begin() + std::ssize(low), fates.end());
  std::vector<Fate> both = low;
  for (std::size_t index = 0; index < both.size(); ++index) {
    if (low[index] != high[index] && std::max(low[index], high[index]) != Fate::Impossible) {
      const Wire ifSet = decide(inputs.subspan(1), high);
      return gate<0xca>(inputs[0], ifSet, decide(inputs.subspan(1), low));
    }
    both[index] = std::min(low[index], high[index]);
  }
  return decide(inputs.subspan(1), both);
}

/// A word of cells: which are alive, and with more than two states the bits of each.
struct Cells {
  Wire alive;
  std::vector<Wire> state;
};

/// By row, and then by word.
using Slice = std::vector<std::vector<Cells>>;

/// The slice before the newest, one generation on. In 3D it loses a row on either side.
class Generation {
public:
  Generation(const kernel::Program& program, const Slice& newest)
      : program_(program), newest_(newest), reach_(program.dimensions == 3 ? 1 : 0) {}

  Wire verdict(int row, int word) {
    row_ = row + reach_;
    word_ = word;
    if (program_.circuit == kernel::Program::Circuit::Table) {
      return byTable();
    }
    switch (Offsets(program_.neighbourhood, program_.dimensions).count) {
    case 4:
      return byList<4>();
    case 6:
      return byList<6>();
    case 12:
      return byList<12>();
    default:
      return program_.neighbourhood == Neighbourhood::Corners ? byList<8>() : bySums();
    }
  }

private:
  /// In the newest slice.
  Wire cell(std::int64_t dx, std::int64_t dy) const {
    const std::vector<Cells>& row = newest_[row_ + dy];
    const std::int64_t word = word_ + dx;
    if (word < 0 || word == std::ssize(row)) {
      return combined((word < 0 ? row.back() : row.front()).alive, word < 0 ? "<<" : ">>", "1");
    }
    return row[word].alive;
  }

  Wire neighbour(Point offset) const {
    const std::int64_t along = reach_ == 1 ? offset.z : offset.y;
    const Wire wire = cell(offset.x, reach_ * offset.y);
    return along > 0 ? wire : along == 0 ? earlier(wire) : earlier(earlier(wire));
  }

  template <std::size_t bits> static Number<bits> before(Number<bits> number) {
    std::transform(number.begin(), number.end(), number.begin(), earlier);
    return number;
  }

  Number<2> rowSum(int dy) const { return add(cell(-1, dy), cell(0, dy), cell(1, dy)); }

  Wire bySums() const {
    if (reach_ == 0) {
      const Number<2> below = rowSum(0);
      const Number<2> here = before(below);
      return program_.circuit == kernel::Program::Circuit::Life
                 ? life(before(here), here, below, neighbour({}))
                 : outcome(add(before(here), here, below), 9);
    }
    const Number<4> below = add(rowSum(-1), rowSum(0), rowSum(1));
    const Number<4> here = before(below);
    return !program_.saturates() ? outcome(add<true>(before(here), here, below), 27)
                                 : outcome(add<false>(before(here), here, below), 27);
  }

  template <std::size_t count> Wire byList() const {
    const Offsets offsets(program_.neighbourhood, program_.dimensions);
    std::array<Wire, count> terms;
    std::transform(offsets.items.begin(), offsets.items.begin() + count, terms.begin(),
                   [&](Point offset) { return neighbour(offset); });
    return outcome(addAll(terms), count);
  }

  template <std::size_t bits> Wire outcome(const Number<bits>& count, unsigned greatest) const {
    std::vector<Wire> inputs(count.rbegin(), count.rend());
    inputs.insert(inputs.end() - 2, neighbour({}));
    std::vector<Fate> fates(2 << bits, Fate::Impossible);
    for (unsigned sum = 0; sum <= greatest && sum < 1U << bits; ++sum) {
      const unsigned index = sum / 4 * 8 + sum % 4;
      fates[index] = program_.ifDead[sum] != 0 ? Fate::Alive : Fate::Dead;
      fates[index + 4] = program_.ifAlive[sum] != 0 ? Fate::Alive : Fate::Dead;
    }
    return decide(inputs, fates);
  }

  Wire byTable() const {
    std::vector<Wire> inputs;
    for (const int y : {0, -1, 1}) {
      for (const int x : {1, 0, -1}) {
        inputs.push_back(neighbour({x, y}));
      }
    }
    std::vector<Fate> fates(512);
    for (unsigned index = 0; index < fates.size(); ++index) {
      fates[index] = (program_.table[index / 8] >> index % 8 & 1) != 0 ? Fate::Alive : Fate::Dead;
    }
    return decide(inputs, fates);
  }

  const kernel::Program& program_;
  const Slice& newest_;
  int reach_;
  int row_ = 0;
  int word_ = 0;
};

/// Writes the CIRCUIT of step.cl.
class Circuit {
public:
  Circuit(const Rule& rule, const Layout& layout, int depth)
      : program_(rule), layout_(layout), spareRows_(layout.dimensions == 3 ? depth : 0),
        sliceInside_(inside(layout.words + layout.rows + 2 * spareRows_)) {
    for (int plane = 0; plane < layout.planes; ++plane) {
      notInLast_.push_back(listing_.constant(((rule.states() - 1) >> plane & 1) == 0));
    }
    Slice slice = input();
    for (int generation = 1; generation <= depth; ++generation) {
      slice = advanced(slice, layout.dimensions == 3 ? generation : 0);
    }
    for (int row = 0; row < layout.rows; ++row) {
      for (int i = 0; i < layout.planes * layout.words; ++i) {
        const Cells& cells = slice[row][i % layout.words];
        outputs_ +=
            fmt::format("  out[{}] = {};\n", row * layout.planes * layout.words + i,
                        (layout.planes > 1 ? cells.state[i / layout.words] : cells.alive).name);
      }
    }
  }

  std::string kernel(const char* name, int depth) const {
    return fmt::format("#define STEP {0}\n#define CIRCUIT {0}Circuit\n#define DEPTH {1}\n"
                       "#define HELD {2}\n"
                       "FUNCTION void CIRCUIT(const Word* in, const Word* inside, Word* held, "
                       "Word* out) {{\n{3}{4}}}\n{5}",
                       name, depth, listing_.held(), listing_.text(), outputs_, stepKernel);
  }

private:
  Wire inside(int index) { return listing_.named(fmt::format("inside[{}]", index)); }

  Wire masked(const Wire& wire, int line, int word) {
    if (!layout_.hasDeadEdges) {
      return wire;
    }
    const Wire rowInside =
        spareRows_ > 0 ? sliceInside_ & inside(layout_.words + line) : sliceInside_;
    return gate<0x80>(wire, inside(word), rowInside);
  }

  Slice input() {
    Slice slice(layout_.rows + 2 * spareRows_, std::vector<Cells>(layout_.words));
    for (int line = 0; line < std::ssize(slice); ++line) {
      for (int word = 0; word < layout_.words; ++word) {
        Cells& cells = slice[line][word];
        for (int plane = 0; plane < layout_.planes; ++plane) {
          const int index = (line * layout_.planes + plane) * layout_.words + word;
          const Wire bit = masked(listing_.named(fmt::format("in[{}]", index)), line, word);
          cells.state.push_back(bit);
          cells.alive = plane == 0 ? bit : without(cells.alive, bit);
        }
      }
    }
    return slice;
  }

  /// `firstLine` is that of the result's first row.
  Slice advanced(const Slice& newest, int firstLine) {
    const int lost = spareRows_ > 0 ? 1 : 0;
    Generation generation(program_, newest);
    sliceInside_ = earlier(sliceInside_);
    Slice next(newest.size() - 2 * lost, std::vector<Cells>(layout_.words));
    for (int row = 0; row < std::ssize(next); ++row) {
      for (int word = 0; word < layout_.words; ++word) {
        Cells& cells = next[row][word];
        cells.alive = masked(generation.verdict(row, word), firstLine + row, word);
        if (layout_.planes > 1) {
          const std::vector<Wire>& state = newest[row + lost][word].state;
          std::transform(state.begin(), state.end(), std::back_inserter(cells.state), earlier);
          cells.alive = moveOn(cells.state, cells.alive, notInLast_);
        }
      }
    }
    return next;
  }

  kernel::Program program_;
  const Layout& layout_;
  Listing listing_;
  int spareRows_;
  Wire sliceInside_;
  std::vector<Wire> notInLast_;
  std::string outputs_;
};

} // namespace

std::string sourceFor(const Rule& rule, const Layout& layout) {
  return fmt::format("#define DIMENSIONS {}\n#define PLANES {}\n#define WORDS {}\n"
                     "#define MARGIN {}\n#define ROWS {}\n#define TURN {}\n{}",
                     layout.dimensions, layout.planes, layout.words, layout.margin, layout.rows,
                     layout.turn, commonKernels) +
         Circuit(rule, layout, layout.depth).kernel("leap", layout.depth) +
         Circuit(rule, layout, 1).kernel("creep", 1);
}

} // namespace petri::gpu
