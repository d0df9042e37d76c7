#pragma once

#include "petri/rule.h"

namespace petri {

/// Catagolue's code for the object that has this one of ours, or nothing if it is the same. They
/// differ under Generations rules of more than three states.
std::string catagolueCodeIfOther(std::string_view apgcode, const Rule& rule);
/// The other way, and always a code.
std::string ourCodeFor(std::string_view catagolueCode, const Rule& rule);

} // namespace petri
