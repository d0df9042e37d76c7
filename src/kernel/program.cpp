#include <algorithm>

#include "kernel/kernel.h"
#include "rule/parts.h"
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

void compileCounts(const std::vector<int>& birth, const std::vector<int>& survival, int itself,
                   Program& program) {
  for (const int count : birth) {
    program.ifDead[count] = ~std::uint64_t{0};
    program.highestLivingCount = std::max(program.highestLivingCount, count);
  }
  for (const int count : survival) {
    program.ifAlive[count + itself] = ~std::uint64_t{0};
    program.highestLivingCount = std::max(program.highestLivingCount, count + itself);
  }
  // The Möbius transform.
  for (std::size_t count = 0; count < program.terms.size(); ++count) {
    for (std::size_t subset = 0; subset <= count; ++subset) {
      program.terms[count] ^=
          (subset & ~count) == 0 ? (program.ifDead[subset] & 1) | (program.ifAlive[subset] & 2) : 0;
    }
  }
}

/// Has the bit of each cell of whose place that is true.
template <class Holds> Program::Mask maskOf(Point origin, Holds holds) {
  constexpr std::uint64_t evenBits = 0x5555555555555555;
  Program::Mask mask{};
  for (std::int64_t row = 0; row < std::ssize(mask); ++row) {
    mask[row] = (holds(origin + Point{0, row}) ? evenBits : 0) |
                (holds(origin + Point{1, row}) ? ~evenBits : 0);
  }
  return mask;
}

void compileTriangles(const TriangleRule& rule, Point origin, Program& program) {
  program.circuit = Program::Circuit::Triangles;
  compileCounts(rule.birth, rule.survival, 0, program);
  program.isUpper = maskOf(origin, [](Point cell) { return isOn(Lattice::Triangles, cell); });
  for (int part = 0; part < TriangleRule::partCount; ++part) {
    program.masks[part].fill((rule.parts >> part & 1) != 0 ? ~std::uint64_t{0} : 0);
  }
}

void compileBlocks(const BlockRule& rule, Point origin, Program& program) {
  program.circuit = Program::Circuit::Blocks;
  origin = origin + (rule.isOffset ? Point{1, 1} : Point{});
  program.isUpper = maskOf(origin, [](Point cell) { return (cell.y & 1) == 0; });
  program.isLeft = maskOf(origin, [](Point cell) { return (cell.x & 1) == 0; });
  for (unsigned term = 0; term < program.masks.size(); ++term) {
    program.masks[term] = maskOf(origin, [&](Point cell) {
      const auto own = static_cast<unsigned>((cell.x & 1) + 2 * (cell.y & 1));
      bool isTerm = false;
      for (unsigned subset = 0; subset <= term; ++subset) {
        unsigned block = 0;
        for (unsigned bit = 0; bit < 4; ++bit) {
          block |= (subset >> bit & 1) << (bit ^ own);
        }
        isTerm = isTerm != ((subset & ~term) == 0 && (rule.table[block] >> own & 1) != 0);
      }
      return isTerm;
    });
  }
}

} // namespace

Program::Program(const Rule& rule, Point origin)
    : dimensions(rule.dimensions()), neighbourhood(rule.neighbourhood()) {
  if (const TriangleRule* triangles = RuleParts::triangles(rule)) {
    compileTriangles(*triangles, origin, *this);
    return;
  }
  if (const BlockRule* blocks = RuleParts::blocks(rule)) {
    compileBlocks(*blocks, origin, *this);
    return;
  }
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
  compileCounts(rule.birth(), rule.survival(), itself, *this);
  if (dimensions == 3) {
    formula = formulaOf(*this, static_cast<int>(rule.neighbours().size()), itself);
  }
}

} // namespace petri::kernel
