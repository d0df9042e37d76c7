#include "kernel/kernel.h"

#include "base/text.h"
#include "kernel/targets.h"
#include "petri/error.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/kernel.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for each instruction set.

#include "base/split_mix.h"
#include "kernel/bands-inl.h"
#include "kernel/blocks-inl.h"
#include "kernel/bulk-inl.h"
#include "kernel/parities-inl.h"
#include "kernel/quads-inl.h"
#include "kernel/slabs-inl.h"
#include "kernel/solids-inl.h"
#include "kernel/tallies-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

template <class Stencil> Steps flatSteps() {
  Steps steps{stepFlatSlab<Stencil, false>, nullptr, stepSquare<Stencil>, stepLanes<Stencil>,
              stepQuads<Stencil>};
  if constexpr (requires { Stencil::interleaves; }) {
    steps.interleavedSlab = stepFlatSlab<Stencil, true>;
  }
  return steps;
}

/// The cheapest of the forms that covers every count at which the rule gives life.
template <int highest, int... higher> Steps covering(const Program& program) {
  if constexpr (sizeof...(higher) > 0) {
    if (program.highestLivingCount > highest) {
      return covering<higher...>(program);
    }
  }
  return flatSteps<SquareStencil<highest>>();
}

template <Neighbourhood shape> Steps listed(const Program& program) {
  return program.dimensions == 2 ? flatSteps<FlatListedStencil<shape>>()
                                 : Steps{stepListedSlab<shape>};
}

template <template <Layout> class Stencil> Steps withParity() {
  return {stepFlatSlab<Stencil<Layout::Slab>, false>, nullptr, stepSquare<Stencil<Layout::Square>>};
}

Steps chooseSteps(const Program& program) {
  if (program.circuit == Program::Circuit::Triangles) {
    return withParity<TriangleStencil>();
  }
  if (program.circuit == Program::Circuit::Blocks) {
    return withParity<BlockStencil>();
  }
  if (program.circuit != Program::Circuit::Counting) {
    return program.circuit == Program::Circuit::Life ? flatSteps<LifeStencil>()
                                                     : flatSteps<TableStencil>();
  }
  switch (program.neighbourhood) {
  case Neighbourhood::VonNeumann:
    return listed<Neighbourhood::VonNeumann>(program);
  case Neighbourhood::Hexagonal:
    return listed<Neighbourhood::Hexagonal>(program);
  case Neighbourhood::Edges:
    return {stepListedSlab<Neighbourhood::Edges>};
  case Neighbourhood::Corners:
    return {stepListedSlab<Neighbourhood::Corners>};
  case Neighbourhood::Disc: // No near rule has these.
  case Neighbourhood::Triangular:
  case Neighbourhood::Moore:
    break;
  }
  if (program.dimensions == 3) {
    return {cubeStepFor(program)};
  }
  return covering<5, 7, 9>(program);
}

const Routines* routines() {
  static const Routines all{
      hwy::TargetName(HWY_TARGET),
      vectorBytes,
      chooseSteps,
      {{{Tiles<2>::gather, Tiles<2>::settle}, {Tiles<3>::gather, Tiles<3>::settle}}},
      stepBands,
      joinLeaves,
      interleave,
      flank,
      decay,
      maskSlices,
      countCells,
      packGrids,
      unpackGrids,
      randomise,
      drawBits,
      disturb,
      lookUp,
      TallyRoutines<std::uint8_t>::all,
      TallyRoutines<std::uint16_t>::all,
      TallyRoutines<std::uint32_t>::all};
  return &all;
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::kernel {

#if HWY_ARCH_X86_64 && (HWY_TARGETS & (HWY_TARGETS - 1)) != 0

// Highway's own detection is in a library whose loading takes 4 ms, which is most of a short run.
std::vector<const Routines*> availableRoutines() {
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
                    __builtin_cpu_supports("pclmul");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  const bool avx3Dl = avx3 && __builtin_cpu_supports("avx512vbmi2") &&
                      __builtin_cpu_supports("avx512bitalg") &&
                      __builtin_cpu_supports("avx512vpopcntdq");
  const std::array<std::pair<bool, const Routines* (*)()>, 5> candidates{
      {{avx3Dl, HWY_CHOOSE_AVX3_DL(routines)},
       {avx3, HWY_CHOOSE_AVX3(routines)},
       {avx2, HWY_CHOOSE_AVX2(routines)},
       {sse4, HWY_CHOOSE_SSE4(routines)},
       {true, HWY_STATIC_DISPATCH(routines)}}};
  std::vector<const Routines*> all;
  for (const auto& [supported, get] : candidates) {
    if (supported && get != nullptr && std::find(all.begin(), all.end(), get()) == all.end()) {
      all.push_back(get());
    }
  }
  return all;
}

#else

HWY_EXPORT(routines);

std::vector<const Routines*> availableRoutines() { return {HWY_DYNAMIC_DISPATCH(routines)()}; }

#endif

const Routines& routinesOrBest(std::string_view name) {
  for (const Routines* routines : availableRoutines()) {
    if (routines->name == name) {
      return *routines;
    }
  }
  return routinesFor("");
}

const Routines& routinesFor(std::string_view name) {
  std::vector<std::string> names;
  for (const Routines* candidate : availableRoutines()) {
    if (name.empty() || lower(candidate->name) == lower(name)) {
      return *candidate;
    }
    names.emplace_back(candidate->name);
  }
  throw Error(Subject::Engine,
              "this machine has no SIMD target " + quote(name) + "; it has " + join(names, ", "));
}

} // namespace petri::kernel
#endif
