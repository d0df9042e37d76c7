// From a cell and its count to its next state, for a rule that is known only at run time.

#if defined(PETRI_KERNEL_OUTCOMES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_OUTCOMES_INL_H
#undef PETRI_KERNEL_OUTCOMES_INL_H
#else
#define PETRI_KERNEL_OUTCOMES_INL_H
#endif

#include <bit>

#include "kernel/gates-inl.h"
#include "kernel/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

#if PETRI_TERNARY_LOGIC

struct Menus {};

/// A tree of selections over the higher bits of the count. Each leaf gives the outcomes for
/// `Leaves::span` counts. The rule gives no life above `highest`, and no count exceeds `greatest`.
template <int highest, int greatest, int level, int first = 0, class Leaves, std::size_t bits>
HWY_INLINE Bits descend(const Leaves& leaves, const Number<bits>& count) {
  constexpr int middle = first + (1 << level);
  if constexpr (2 << level == Leaves::span) {
    return leaves.template at<first>();
  } else if constexpr (middle > greatest) {
    return descend<highest, greatest, level - 1, first>(leaves, count);
  } else if constexpr (middle > highest) {
    return hn::AndNot(count[level], descend<highest, greatest, level - 1, first>(leaves, count));
  } else {
    return select(count[level], descend<highest, greatest, level - 1, middle>(leaves, count),
                  descend<highest, greatest, level - 1, first>(leaves, count));
  }
}

/// A leaf is a function of "alive" and the count's two lowest bits: a single gate.
template <int highest, int greatest> class Outcomes {
public:
  Outcomes(const Program& program, Menus& /*menus*/) {
    for (std::size_t count = 0; count < tables_.size() * 4; ++count) {
      tables_[count / 4] |= ((program.ifDead[count] & 1) | (program.ifAlive[count] & 16))
                            << count % 4;
    }
  }

  template <std::size_t bits> HWY_INLINE Bits operator()(Bits alive, const Number<bits>& count) {
    return descend<highest, greatest, bits - 1>(Leaves{*this, alive, count[1], count[0]}, count);
  }

private:
  struct Leaves {
    static constexpr int span = 4;
    const Outcomes& rule;
    Bits alive;
    Bits twos;
    Bits ones;

    template <int first> HWY_INLINE Bits at() const {
      return gate(rule.tables_[first / span], alive, twos, ones);
    }
  };

  std::array<std::uint64_t, highest / 4 + 1> tables_{};
};

#else

/// Each function of "alive", and the same where the count is odd. They are kept apart from the
/// pointers to them, which can then stay in registers.
struct Menus {
  std::array<Bits, 4> anyCount;
  std::array<Bits, 4> oddCount;
};

/// The rule's algebraic normal form, which is an exclusive-or of products of the count's bits, by
/// Horner's rule. A term's factor is one of the 16 functions of "alive" and "odd", and so is the
/// exclusive-or of an entry from each menu.
template <int highest, int greatest> class Outcomes {
public:
  Outcomes(const Program& program, Menus& menus) : menus_(&menus) {
    menus.anyCount[0] = menus.oddCount[0] = splat(0);
    menus.anyCount[3] = splat(~std::uint64_t{0});
    HWY_UNROLL(5)
    for (std::size_t term = 0; term < evens_.size(); ++term) {
      evens_[term] = &menus.anyCount[program.terms[2 * term]];
      odds_[term] = &menus.oddCount[program.terms[2 * term + 1]];
    }
  }

  template <std::size_t bits> HWY_INLINE Bits operator()(Bits alive, const Number<bits>& count) {
    menus_->anyCount[1] = hn::Not(alive);
    menus_->anyCount[2] = alive;
    menus_->oddCount[1] = without(count[0], alive);
    menus_->oddCount[2] = count[0] & alive;
    menus_->oddCount[3] = count[0];
    const Bits lives = sumOfTerms<bits - 1>(count);
    if constexpr (highest < greatest) {
      return without(lives, isTooHigh<bits - 1>(count));
    } else {
      return lives;
    }
  }

private:
  template <int level, int first = 0, std::size_t bits>
  HWY_INLINE Bits sumOfTerms(const Number<bits>& count) const {
    if constexpr (level == 0) {
      return first < highest ? *evens_[first / 2] ^ *odds_[first / 2] : *evens_[first / 2];
    } else if constexpr (first + (1 << level) > highest) {
      return sumOfTerms<level - 1, first>(count);
    } else {
      return sumOfTerms<level - 1, first>(count) ^
             (count[level] & sumOfTerms<level - 1, first + (1 << level)>(count));
    }
  }

  /// Whether the count's bits from `level` down are more than those of `highest`.
  template <int level, std::size_t bits>
  static HWY_INLINE Bits isTooHigh(const Number<bits>& count) {
    if constexpr (level == std::countr_one(unsigned{highest})) {
      return count[level];
    } else if constexpr ((highest >> level & 1) != 0) {
      return count[level] & isTooHigh<level - 1>(count);
    } else {
      return count[level] | isTooHigh<level - 1>(count);
    }
  }

  Menus* menus_;
  std::array<const Bits*, highest / 2 + 1> evens_;
  std::array<const Bits*, highest / 2 + 1> odds_;
};

#endif

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
