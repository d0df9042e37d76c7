#pragma once

#include <cstdint>

namespace petri::shades {

// Under a two-state rule, a dead cell's shade falls from `justDied` to 0, and a live cell's rises
// from `newborn` to `oldest`.
inline constexpr std::uint8_t justDied = 7;
inline constexpr std::uint8_t newborn = justDied + 1;
inline constexpr std::uint8_t oldest = newborn + 20;

} // namespace petri::shades
