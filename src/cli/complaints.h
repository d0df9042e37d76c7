#pragma once

#include <iostream>
#include <system_error>

#include "petri/petri.h"

namespace petri::cli {

/// `code` is as `errno` has it.
[[noreturn]] inline void failOn(const std::string& file, const std::string& action, int code) {
  throw Error(Subject::Pattern,
              "cannot " + action + " it: " + std::generic_category().message(code), {file});
}

inline void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    std::cerr << "petri: warning: " << warning << '\n';
  }
}

} // namespace petri::cli
