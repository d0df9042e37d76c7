#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace petri {

/// The part of a request that an error is about, so that a shell can point at the right control.
enum class Subject { Pattern, Rule, Size, Fill, Seed, Generations, Engine, Other };

/// Where in a text an error lies. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string source;
  std::size_t line = 0;
  std::size_t column = 0;
};

/// The only exception that the library throws on bad input or at a limit.
/// `what()` reads "glider.rle, line 2, column 5: cause". A call that throws has changed nothing.
class Error : public std::runtime_error {
public:
  Error(Subject subject, std::string cause, Place place = {});

  Subject subject() const noexcept { return subject_; }
  const std::string& cause() const noexcept { return cause_; }
  const Place& place() const noexcept { return place_; }

private:
  Subject subject_;
  std::string cause_;
  Place place_;
};

} // namespace petri
