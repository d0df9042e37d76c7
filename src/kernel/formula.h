#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace petri::kernel {

/// A Boolean function of up to six inputs, as instructions for a machine with one accumulator. The
/// machine's memory holds the inputs and then some temporaries.
class Formula {
public:
  static constexpr int maxInputs = 6;
  static constexpr int memorySize = 2 * maxInputs;

  /// `AndNot` inverts the operand, and `NotAnd` the accumulator.
  enum class Gate : std::uint8_t { Load, Store, And, AndNot, NotAnd, Or, Xor, Not };
  struct Instruction {
    Gate gate;
    std::uint8_t operand;
  };

  /// A bit for each case, whose number has input i as its bit i.
  using Cases = std::uint64_t;

  /// A short formula that is true in the cases of `on` and false in those of `off`.
  static Formula minimised(Cases on, Cases off);

  std::span<const Instruction> instructions() const { return {instructions_.data(), size_}; }
  std::size_t size() const { return size_; }
  void add(Gate gate, int operand) {
    instructions_.at(size_++) = {gate, static_cast<std::uint8_t>(operand)};
  }

private:
  /// Two inputs need 2 instructions, and each further one at most twice as many and 3 more.
  std::array<Instruction, 80> instructions_{};
  std::size_t size_ = 0;
};

} // namespace petri::kernel
