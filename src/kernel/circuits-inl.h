// The circuits that the CPU runs on vectors, and that the GPU engine writes down as source.
//
// This is included within a namespace that has `Bits`, `Number`, `without`, and `add` for two and
// for three bits; with PETRI_TERNARY_LOGIC, `gate` too. PETRI_CIRCUIT marks a function, and
// PETRI_UNROLL a loop.

/// The sum of three numbers that are at most 3 each.
PETRI_CIRCUIT Number<4> add(const Number<2>& a, const Number<2>& b, const Number<2>& c) {
  const auto [ones, carry] = add(a[0], b[0], c[0]);
  const auto [twos, fours] = add(a[1], b[1], c[1]);
  return {ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry};
}

/// The sum of three numbers that are at most 9 each. Unless it is to be exact, its fourth and last
/// bit just says that it is 8 or more.
template <bool exact>
PETRI_CIRCUIT auto add(const Number<4>& a, const Number<4>& b, const Number<4>& c) {
  const Number<2> ones = add(a[0], b[0], c[0]);
  const Number<2> twos = add(a[1], b[1], c[1]);
  const Number<2> fours = add(a[2], b[2], c[2]);
  const Number<2> second = add(twos[0], ones[1]);
  const Number<2> third = add(fours[0], twos[1], second[1]);
  if constexpr (exact) {
    const Number<2> eights = add(a[3], b[3], c[3]);
    const Number<2> fourth = add(eights[0], fours[1], third[1]);
    return Number<5>{ones[0], second[0], third[0], fourth[0], eights[1] | fourth[1]};
  } else {
    return Number<4>{ones[0], second[0], third[0], a[3] | b[3] | c[3] | fours[1] | third[1]};
  }
}

/// The sum of any number of single bits, by a tree of adders.
template <std::size_t n> PETRI_CIRCUIT auto addAll(const std::array<Bits, n>& terms) {
  Number<std::bit_width(n)> total;
  total[0] = terms[0];
  if constexpr (n > 1) {
    std::array<Bits, n / 2> carries;
    PETRI_UNROLL
    for (std::size_t i = 0; i < n / 2; ++i) {
      const Number<2> partial = 2 * i + 2 < n ? add(total[0], terms[2 * i + 1], terms[2 * i + 2])
                                              : add(total[0], terms[n - 1]);
      total[0] = partial[0];
      carries[i] = partial[1];
    }
    const auto higher = addAll(carries);
    PETRI_UNROLL
    for (std::size_t i = 0; i < higher.size(); ++i) {
      total[i + 1] = higher[i];
    }
  }
  return total;
}

#if PETRI_TERNARY_LOGIC
/// Conway's rule from three rows' sums, in six gates that were found by simulated annealing. Those
/// in between have no meaning of their own.
PETRI_CIRCUIT Bits life(const Number<2>& above, const Number<2>& here, const Number<2>& below,
                        const Bits& alive) {
  const Bits odd = gate<0x96>(above[0], here[0], below[0]);
  const Bits alike = gate<0x81>(above[0], here[0], below[0]);
  const Bits first = gate<0xe8>(above[0], above[1], below[1]);
  const Bits second = gate<0x19>(first, here[1], alike);
  const Bits third = gate<0xd6>(above[1], below[1], second);
  return gate<0x32>(odd, third, alive);
}
#endif

/// Moves states on by a generation, given the rule's verdict, and returns the cells now alive.
/// `notInLast` is all ones for each bit that the last state lacks. No state exceeds the last, so
/// having all of its bits is enough to be it.
template <class Planes>
PETRI_CIRCUIT Bits moveOn(Planes& state, const Bits& verdict, const Planes& notInLast) {
  Bits dying = state[1];
  Bits last = state.back();
  PETRI_UNROLL
  for (std::size_t plane = 1; plane < state.size(); ++plane) {
    dying = plane > 1 ? dying | state[plane] : dying;
    last = last & (state[plane - 1] | notInLast[plane - 1]);
  }
  Bits alive = without(verdict, dying);
  const Bits movesOn = without(dying | state[0], last | alive);
  Bits carry = state[0];
  state[0] = without(movesOn, state[0]) | alive;
  PETRI_UNROLL
  for (std::size_t plane = 1; plane < state.size(); ++plane) {
    const Bits sum = state[plane] ^ carry;
    carry = carry & state[plane];
    state[plane] = sum & movesOn;
  }
  return alive;
}
