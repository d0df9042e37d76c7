// Vectors of cells and the logic on them. Nearly all that differs between instruction sets is
// here. Like every -inl.h file, Highway includes it once for each.

#if defined(PETRI_KERNEL_GATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_GATES_INL_H
#undef PETRI_KERNEL_GATES_INL_H
#else
#define PETRI_KERNEL_GATES_INL_H
#endif

#include <array>
#include <bit>
#include <hwy/highway.h>

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
#undef PETRI_TERNARY_LOGIC
#define PETRI_TERNARY_LOGIC 1
#else
#undef PETRI_TERNARY_LOGIC
#define PETRI_TERNARY_LOGIC 0
#endif

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::ScalableTag<std::uint64_t>;
using Bits = hn::Vec<Words>;
inline constexpr std::ptrdiff_t vectorBytes = hn::MaxLanes(Words()) * 8;

HWY_INLINE Bits load(const std::uint8_t* at) {
  return hn::LoadU(Words(), reinterpret_cast<const std::uint64_t*>(at));
}

/// Otherwise g++ loads a vector again for each gate that takes it, and loads are the scarcer.
HWY_INLINE Bits loadOnce(const std::uint8_t* at) {
  Bits bits = load(at);
#if HWY_ARCH_X86 && HWY_TARGET < HWY_EMU128
  asm("" : "+v"(bits.raw));
#endif
  return bits;
}

HWY_INLINE void store(Bits bits, std::uint8_t* at) {
  hn::StoreU(bits, Words(), reinterpret_cast<std::uint64_t*>(at));
}

HWY_INLINE Bits splat(std::uint64_t word) { return hn::Set(Words(), word); }

HWY_INLINE Bits select(Bits choice, Bits ifSet, Bits ifClear) {
#if PETRI_TERNARY_LOGIC
  // This order overwrites `ifSet`, which is spent, and keeps `choice`, which is not.
  return Bits{_mm512_ternarylogic_epi64(ifSet.raw, ifClear.raw, choice.raw, 0xe4)};
#elif (HWY_ARCH_ARM || HWY_ARCH_WASM) && HWY_TARGET < HWY_EMU128
  return hn::IfVecThenElse(choice, ifSet, ifClear); // Elsewhere this picks whole lanes, not bits.
#else
  return ifClear ^ (choice & (ifSet ^ ifClear));
#endif
}

#if PETRI_TERNARY_LOGIC
/// Any function of three bits: bit `a << 2 | b << 1 | c` of the truth table.
template <int truthTable> HWY_INLINE Bits gate(Bits a, Bits b, Bits c) {
  return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, truthTable)};
}

/// The same for a table that is known only at run time. The instruction's table is a constant, so
/// this jumps into a row of all 256 instructions, 16 bytes apart; the jump is always predicted.
HWY_INLINE Bits gate(std::uint64_t truthTable, Bits a, Bits b, Bits c) {
  std::uint64_t target = 0;
  asm("lea 1f(%%rip), %[target]\n"
      "add %[offset], %[target]\n"
      "notrack jmp *%[target]\n"
      ".p2align 4\n"
      "1: .set .Ltable, 0\n"
      ".rept 256\n"
      "vpternlogq $.Ltable, %[c], %[b], %[a]\n"
      "jmp 2f\n"
      ".p2align 4\n"
      ".set .Ltable, .Ltable + 1\n"
      ".endr\n"
      "2:"
      : [a] "+v"(a.raw), [target] "=&r"(target)
      : [b] "v"(b.raw), [c] "v"(c.raw), [offset] "rm"(truthTable * 16)
      : "cc");
  return a;
}
#endif

/// Each cell's west neighbour, given also the vector that starts one word earlier.
HWY_INLINE Bits westOf(Bits cells, Bits earlier) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  // Zen 5 makes this shift wait for the old value of its destination, which can chain each row to
  // the last and quarter the speed. Only assembly can pick a destination that is needed anyway.
  asm("vpshldq $1, %0, %1, %0" : "+v"(earlier.raw) : "v"(cells.raw));
  return earlier;
#else
  return hn::Add(cells, cells) | hn::ShiftRight<63>(earlier);
#endif
}

/// Each cell's east neighbour, given also the vector that starts one word later.
HWY_INLINE Bits eastOf(Bits cells, Bits later) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  asm("vpshrdq $1, %0, %1, %0" : "+v"(later.raw) : "v"(cells.raw));
  return later;
#else
  return hn::ShiftRight<1>(cells) | hn::ShiftLeft<63>(later);
#endif
}

/// The vector that starts `words` into the first of two that follow each other.
template <int words> HWY_INLINE Bits wordsFrom(Bits first, Bits second) {
  if constexpr (words == 0 || 8 * words == vectorBytes) {
    return words == 0 ? first : second;
  } else {
#if PETRI_TERNARY_LOGIC
    return Bits{_mm512_alignr_epi64(second.raw, first.raw, words)};
#elif HWY_MAX_BYTES == 32
    const Bits middle = hn::ConcatLowerUpper(Words(), second, first);
    if constexpr (words == 2) {
      return middle;
    }
    return words == 1 ? hn::CombineShiftRightBytes<8>(Words(), middle, first)
                      : hn::CombineShiftRightBytes<8>(Words(), second, middle);
#elif HWY_TARGET != HWY_SCALAR
    return hn::CombineShiftRightBytes<8>(Words(), second, first);
#endif
  }
}

/// A step of a transposition: in each group of twice that many bits, swaps the upper half of the
/// first vector with the lower half of the second.
template <int bits> HWY_INLINE void deltaSwap(Bits& first, Bits& second) {
  const Bits lower = splat(~std::uint64_t{0} / ((std::uint64_t{1} << bits) + 1));
  const Bits difference = (hn::ShiftRight<bits>(first) ^ second) & lower;
  first = first ^ hn::ShiftLeft<bits>(difference);
  second = second ^ difference;
}

/// The cells that lie `dx` to the east of those at an address.
template <int dx> HWY_INLINE Bits loadShifted(const std::uint8_t* at) {
  if constexpr (dx < 0) {
    return westOf(load(at), load(at - 8));
  } else if constexpr (dx > 0) {
    return eastOf(load(at), load(at + 8));
  } else {
    return load(at);
  }
}

/// A small number for each cell, lowest bit first.
template <std::size_t bits> using Number = std::array<Bits, bits>;

HWY_INLINE Number<2> add(Bits a, Bits b) { return {a ^ b, a & b}; }

HWY_INLINE Number<2> add(Bits a, Bits b, Bits c) {
#if PETRI_TERNARY_LOGIC
  // The carry is found from the sum, so that each instruction may overwrite a spent input.
  const Bits sum = gate<0x96>(a, b, c);
  return {sum, gate<0xd4>(c, b, sum)};
#elif HWY_ARCH_ARM
  return {a ^ b ^ c, select(a ^ b, c, a)};
#else
  return {a ^ b ^ c, (a & b) | ((a ^ b) & c)};
#endif
}

HWY_INLINE Bits without(Bits a, Bits b) { return hn::AndNot(b, a); }

#define PETRI_CIRCUIT HWY_INLINE
#define PETRI_UNROLL HWY_UNROLL(8)
#include "kernel/circuits-inl.h"

#if HWY_TARGET != HWY_SCALAR
using Octets = hn::Repartition<std::uint8_t, Words>;
using Bytes = hn::Vec<Octets>;

/// A table of 64 bytes, read by the low six bits of each byte of a vector.
class ByteTable {
public:
  explicit ByteTable(const std::uint8_t* entries) {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      parts_[part] = parts_.size() == 1 ? hn::LoadU(Octets(), entries)
                                        : hn::LoadDup128(Octets(), entries + 16 * part);
    }
  }

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  HWY_INLINE Bytes operator[](Bytes index) const {
    return Bytes{_mm512_permutexvar_epi8(index.raw, parts_[0].raw)};
  }
  /// For a table that repeats every 16 entries.
  HWY_INLINE Bytes repeating(Bytes index) const { return (*this)[index]; }

private:
  std::array<Bytes, 1> parts_;
#else
  HWY_INLINE Bytes operator[](Bytes index) const {
    const Bytes low = index & hn::Set(Octets(), 15);
    const auto odd = hn::TestBit(index, hn::Set(Octets(), 16));
    const Bytes lower = hn::IfThenElse(odd, hn::TableLookupBytes(parts_[1], low),
                                       hn::TableLookupBytes(parts_[0], low));
    const Bytes upper = hn::IfThenElse(odd, hn::TableLookupBytes(parts_[3], low),
                                       hn::TableLookupBytes(parts_[2], low));
    return hn::IfThenElse(hn::TestBit(index, hn::Set(Octets(), 32)), upper, lower);
  }
  HWY_INLINE Bytes repeating(Bytes index) const {
    return hn::TableLookupBytes(parts_[0], index & hn::Set(Octets(), 15));
  }

private:
  std::array<Bytes, 4> parts_;
#endif
};
#endif

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
