// One stencil for each kind of neighbourhood. `read` takes in one vector of a slice and does all
// the work that the three slices using it can share. `next` gives the middle slice's new cells. In
// 3D it gives only their counts, which solids-inl.h then decides on.
//
// Two slices that follow each other both count both of them. A stencil that gains by adding those
// only once can `share` them, and `finish` each with its third slice.
//
// A 2D stencil also names a slice's work `Row`. It can `take` one from cells that are already
// shifted, and `zip` two with a function of vectors, which is all that blocks-inl.h needs.

#if defined(PETRI_KERNEL_STENCILS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_STENCILS_INL_H
#undef PETRI_KERNEL_STENCILS_INL_H
#else
#define PETRI_KERNEL_STENCILS_INL_H
#endif

#include <utility>

#include "kernel/outcomes-inl.h"
#include "rule/neighbourhood.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

template <class Stencil, class Slice>
HWY_INLINE auto share(const Slice& upper, const Slice& lower) {
  if constexpr (requires { Stencil::share(upper, lower); }) {
    return Stencil::share(upper, lower);
  } else {
    return nullptr;
  }
}

/// As `next`, given what `here` shares with the slice below it, or else with the one above.
template <bool isWithBelow, class Stencil, class Shared, class Slice>
HWY_INLINE auto finish(Stencil& stencil, const Shared& shared, const Slice& above,
                       const Slice& here, const Slice& below) {
  if constexpr (std::is_null_pointer_v<Shared>) {
    return stencil.next(above, here, below);
  } else {
    return stencil.finish(shared, here, isWithBelow ? above : below);
  }
}

/// What decides a cell's fate under a totalistic rule.
template <std::size_t bits> struct Counted {
  Bits alive;
  Number<bits> count;
};

template <class Stencil> HWY_INLINE auto readRow(const std::uint8_t* at) {
  const Bits alive = load(at);
  return Stencil::take(westOf(alive, load(at - 8)), alive, eastOf(alive, load(at + 8)));
}

struct ShiftedRows {
  /// Cells, and the neighbour on either side of each.
  struct Row {
    Bits west;
    Bits alive;
    Bits east;
  };

  static HWY_INLINE Row take(Bits west, Bits alive, Bits east) { return {west, alive, east}; }
  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<ShiftedRows>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.west, b.west), f(a.alive, b.alive), f(a.east, b.east)};
  }
};

struct SummedRows {
  /// Cells, and the sum of the three around each.
  struct Row {
    Bits alive;
    Number<2> sum;
  };
  static constexpr bool interleaves = true;

  static HWY_INLINE Row take(Bits west, Bits alive, Bits east) {
    return {alive, add(west, alive, east)};
  }
  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<SummedRows>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.alive, b.alive), {f(a.sum[0], b.sum[0]), f(a.sum[1], b.sum[1])}};
  }
};

/// Conway's rule, in the fewest gates known.
struct LifeStencil : SummedRows {
  LifeStencil(const Program& /*program*/, Menus& /*menus*/) {}

#if PETRI_TERNARY_LOGIC
  static HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    return life(above.sum, here.sum, below.sum, here.alive);
  }
#else
  // These gates were found by simulated annealing, and most have no meaning of their own.
  using Shared = std::array<Bits, 3>;

  static HWY_INLINE Shared share(const Row& upper, const Row& lower) {
    const Bits twosDiffer = upper.sum[1] ^ lower.sum[1];
    const Bits mixed = twosDiffer ^ (upper.sum[0] | lower.sum[0]);
    return {upper.sum[0] ^ lower.sum[0], mixed, (lower.sum[1] ^ mixed) | twosDiffer};
  }

  static HWY_INLINE Bits finish(const Shared& shared, const Row& here, const Row& third) {
    const Bits odd = shared[0] ^ third.sum[0];
    const Bits twos = shared[1] ^ third.sum[1];
    const Bits fits = shared[2] ^ without(twos, shared[1]);
    return without(fits & (odd | here.alive), (odd & third.sum[0]) ^ twos);
  }

  static HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    return finish(share(here, below), here, above);
  }
#endif
};

/// Any totalistic rule on the 8 neighbours that gives no life above `highest`.
template <int highest> struct SquareStencil : SummedRows {
  Outcomes<highest, 9> outcomes;

  SquareStencil(const Program& program, Menus& menus) : outcomes(program, menus) {}

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    return outcomes(here.alive, add(above.sum, here.sum, below.sum));
  }

#if !PETRI_TERNARY_LOGIC
  static HWY_INLINE Number<3> share(const Row& upper, const Row& lower) {
    Number<2> ones = add(upper.sum[0], lower.sum[0]);
    Number<2> twos = add(upper.sum[1], lower.sum[1], ones[1]);
    return {ones[0], twos[0], twos[1]};
  }

  HWY_INLINE Bits finish(const Number<3>& shared, const Row& here, const Row& third) {
    Number<2> ones = add(shared[0], third.sum[0]);
    Number<2> twos = add(shared[1], third.sum[1], ones[1]);
    Number<2> fours = add(shared[2], twos[1]);
    return outcomes(here.alive, Number<4>{ones[0], twos[0], fours[0], fours[1]});
  }
#endif
};

/// The count for any rule on the 26 neighbours.
template <bool saturates> struct CubeStencil {
  /// Where a slice's cells are, and the sum of the nine around each.
  struct Square {
    const std::uint8_t* cells;
    Number<4> sum;
  };
  static constexpr std::size_t bits = saturates ? 4 : 5;

  template <std::size_t given>
  static HWY_INLINE Number<bits> plus(const Number<given>& a, const Number<4>& b) {
    Number<2> ones = add(a[0], b[0]);
    Number<2> twos = add(a[1], b[1], ones[1]);
    Number<2> fours = add(a[2], b[2], twos[1]);
    if constexpr (saturates) {
      return {ones[0], twos[0], fours[0], a[3] | b[3] | fours[1]};
    } else {
      Number<2> eights = add(a[3], b[3], fours[1]);
      return {ones[0], twos[0], fours[0], eights[0], given > 4 ? a.back() | eights[1] : eights[1]};
    }
  }

  static HWY_INLINE Number<bits> share(const Square& upper, const Square& lower) {
    return plus(upper.sum, lower.sum);
  }

  static HWY_INLINE Counted<bits> finish(const Number<bits>& shared, const Square& here,
                                         const Square& third) {
    return {load(here.cells), plus(shared, third.sum)};
  }

  static HWY_INLINE Counted<bits> next(const Square& above, const Square& here,
                                       const Square& below) {
    return finish(share(here, below), here, above);
  }
};

/// The smaller neighbourhoods, whose cells are simply added.
template <Neighbourhood shape> struct FlatListedStencil : ShiftedRows {
  static constexpr Offsets offsets{shape, 2};
  static constexpr bool interleaves = true;
  Outcomes<offsets.count, offsets.count> outcomes;

  FlatListedStencil(const Program& program, Menus& menus) : outcomes(program, menus) {}

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    if constexpr (shape == Neighbourhood::Hexagonal) {
      return outcomes(here.alive, addAll<6>({above.west, above.alive, here.west, here.east,
                                             below.alive, below.east}));
    } else {
      return outcomes(here.alive, addAll<4>({above.alive, here.west, here.east, below.alive}));
    }
  }
};

template <Neighbourhood shape> struct SolidListedStencil {
  static constexpr Offsets offsets{shape, 3};
  std::ptrdiff_t yBytes;
  std::ptrdiff_t zBytes;

  template <std::size_t... i>
  HWY_INLINE auto count(const std::uint8_t* at, std::index_sequence<i...> /*all*/) const {
    return addAll<sizeof...(i)>({loadShifted<offsets.items[i].x>(at + offsets.items[i].y * yBytes +
                                                                 offsets.items[i].z * zBytes)...});
  }

  HWY_INLINE Counted<std::bit_width(std::size_t{offsets.count})>
  next(const std::uint8_t* /*above*/, const std::uint8_t* here,
       const std::uint8_t* /*below*/) const {
    return {load(here), count(here, std::make_index_sequence<offsets.count>())};
  }
};

/// Any function of the 3x3 block, by byte shuffles: eight rounds, each for one cell of every byte.
/// The upper two rows pick a byte of the table, and the lowest row picks a bit of it.
class TableStencil {
public:
  /// Bits i to i+2 of `west` are the three cells around cell i, and so are i-2 to i of `east`.
  struct Row {
    Bits west;
    Bits east;
  };

  static HWY_INLINE Row take(Bits west, Bits /*alive*/, Bits east) { return {west, east}; }
  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<TableStencil>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.west, b.west), f(a.east, b.east)};
  }

#if HWY_TARGET == HWY_SCALAR
  TableStencil(const Program& program, Menus& /*menus*/) : table_(program.table) {}

  Bits next(const Row& above, const Row& here, const Row& below) const {
    std::uint64_t result = 0;
    for (int cell = 0; cell < 64; ++cell) {
      const auto around = [cell](const Row& row) {
        return (cell < 2 ? row.west.raw >> cell : row.east.raw >> (cell - 2)) & 7;
      };
      result |= std::uint64_t{table_[around(above) | around(here) << 3] >> around(below) & 1U}
                << cell;
    }
    return splat(result);
  }

private:
  std::array<std::uint8_t, 64> table_;
#else
  TableStencil(const Program& program, Menus& /*menus*/)
      : table_(program.table.data()), singleBits_(singleBitEntries().data()) {}

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) const {
    return hn::BitCast(Words(), rounds<7>(above, here, below));
  }

private:
  static constexpr std::array<std::uint8_t, 64> singleBitEntries() {
    std::array<std::uint8_t, 64> entries{};
    for (std::size_t i = 0; i < entries.size(); ++i) {
      entries[i] = 1U << i % 8;
    }
    return entries;
  }

  /// Moves the three cells around each byte's `cell` to that byte's bits from `target` upwards.
  template <int cell, int target> static HWY_INLINE Bits window(const Row& row) {
    constexpr int distance = (cell < 6 ? cell : cell - 2) - target;
    const Bits source = cell < 6 ? row.west : row.east;
    if constexpr (distance > 0) {
      return hn::ShiftRight<distance>(source);
    } else if constexpr (distance < 0) {
      return hn::ShiftLeft<-distance>(source);
    } else {
      return source;
    }
  }

  template <int cell>
  HWY_INLINE Bytes rounds(const Row& above, const Row& here, const Row& below) const {
    if constexpr (cell < 0) {
      return hn::Zero(Octets());
    } else {
      const Bits entry =
          select(splat(0x0707070707070707), window<cell, 0>(above), window<cell, 3>(here));
      const auto lives =
          hn::TestBit(table_[hn::BitCast(Octets(), entry)],
                      singleBits_.repeating(hn::BitCast(Octets(), window<cell, 0>(below))));
      return rounds<cell - 1>(above, here, below) |
             hn::IfThenElseZero(lives, hn::Set(Octets(), 1U << cell));
    }
  }

  ByteTable table_;
  ByteTable singleBits_;
#endif
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
