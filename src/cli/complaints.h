#pragma once

#include <iostream>
#include <system_error>

#include "petri/petri.h"
#include "session/results.h"

namespace petri::cli {

/// `code` is as `errno` has it.
[[noreturn]] inline void failOn(const std::string& file, const std::string& action, int code) {
  throw Error(Subject::Pattern,
              "cannot " + action + " it: " + std::generic_category().message(code), {file});
}

/// One line on stderr.
inline void say(std::string_view text) {
  std::cerr << "petri: " + session::forTerminal(text) + '\n';
}

inline void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    say("warning: " + warning);
  }
}

/// It allocates nothing, so it serves when memory has run out.
inline const char* causeOf(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "the system ran out of memory"
                                                                : error.what();
}

} // namespace petri::cli
