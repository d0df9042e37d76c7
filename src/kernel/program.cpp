#include <algorithm>

#include "kernel/kernel.h"
#include "rule/symmetry.h"

namespace petri::kernel {

namespace {

/// Counts that cannot arise are left free.
Formula formulaOf(const Program& program, int neighbours, int itself) {
  constexpr int greatestSaturated = 15;
  Formula::Cases on = 0;
  Formula::Cases off = 0;
  for (int count = 0; count <= (program.saturates() ? greatestSaturated : neighbours + itself);
       ++count) {
    if (count <= neighbours) {
      (program.ifDead[count] != 0 ? on : off) |= Formula::Cases{1} << 2 * count;
    }
    if (count >= itself) {
      (program.ifAlive[count] != 0 ? on : off) |= Formula::Cases{2} << 2 * count;
    }
  }
  return Formula::minimised(on, off);
}

} // namespace

Program::Program(const Rule& rule)
    : dimensions(rule.dimensions()), neighbourhood(rule.neighbourhood()) {
  if (!rule.isTotalistic()) {
    for (unsigned index = 0; index < rule.table().size(); ++index) {
      const unsigned westLowest = flipX.ofBlock(index);
      const unsigned entry = westLowest >> 6 | (westLowest & 0b111'000);
      table[entry] |= rule.table()[index] ? 1U << (westLowest & 0b111) : 0;
    }
    return;
  }
  circuit = dimensions == 2 && rule.table() == Rule().table() ? Circuit::Life : Circuit::Counting;
  const int itself = neighbourhood == Neighbourhood::Moore ? 1 : 0;
  for (const int count : rule.birth()) {
    ifDead[count] = ~std::uint64_t{0};
    highestLivingCount = std::max(highestLivingCount, count);
  }
  for (const int count : rule.survival()) {
    ifAlive[count + itself] = ~std::uint64_t{0};
    highestLivingCount = std::max(highestLivingCount, count + itself);
  }
  // The Möbius transform.
  for (std::size_t count = 0; count < terms.size(); ++count) {
    for (std::size_t subset = 0; subset <= count; ++subset) {
      terms[count] ^= (subset & ~count) == 0 ? (ifDead[subset] & 1) | (ifAlive[subset] & 2) : 0;
    }
  }
  if (dimensions == 3) {
    formula = formulaOf(*this, static_cast<int>(rule.neighbours().size()), itself);
  }
}

} // namespace petri::kernel
