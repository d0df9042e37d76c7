#pragma once

// Catagolue's soups, and the names by which it gives soups and objects.

#include "formats/source.h"

namespace petri {

/// A cell of a soup, which is alive if that bit of its seed's hash is. A cell may be listed twice.
struct HashedCell {
  int bit;
  Point place;
};

/// The cells of the soups of a symmetry, from the corner of their box. Only the seed's first
/// letters matter. Throws if Catagolue has no such symmetry on squares.
std::vector<HashedCell> catagolueLayout(std::string_view symmetry, std::string_view seed);
/// Whether a cell of a layout is alive, given the SHA-256 of the seed.
inline bool isAlive(const HashedCell& cell, const std::array<std::uint8_t, 32>& hash) {
  return (hash[cell.bit / 8] >> (7 - cell.bit % 8) & 1) != 0;
}

/// Whether it can be a root or a seed, and so stand in an address or a command as it is.
bool isCatagolueSeed(std::string_view text);
/// Whether the text is just a soup's id, or Catagolue's address of a soup or an object.
bool isCatagolueName(std::string_view text);
Pattern readCatagolueName(Source& in);

} // namespace petri
