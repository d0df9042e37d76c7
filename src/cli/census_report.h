#pragma once

#include "petri/petri.h"

namespace petri::cli {

/// As against a class of soups.
bool isObject(const Find& find);
std::uint64_t objectsIn(const std::vector<Find>& finds);

void printJson(const Census& census, double seconds);
void printCsv(const Census& census);
/// `origin` says where the soups are from. The rate is left out if it is 0.
void printTable(const Census& census, const std::string& origin, double rate);

} // namespace petri::cli
