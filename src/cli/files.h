#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "petri/petri.h"

namespace petri::cli {

std::string readFile(const std::filesystem::path& path);

/// Reads a PATTERN argument: a file, `-`, or a built-in name. Prints its warnings.
Pattern loadPattern(const std::string& argument);

/// A file that is replaced whole or not at all, or stdout if the path is `-`.
class Output {
public:
  /// Throws at once if the path cannot be written or cannot hold such a pattern.
  Output(const std::string& path, int dimensions);

  bool isStdout() const { return name_ == "-"; }
  void write(const std::function<void(std::ostream&, Format)>& writer) const;

private:
  std::filesystem::path temporary() const;
  [[noreturn]] void fail(int code) const;

  std::string name_;
  std::filesystem::path path_;
  Format format_;
};

} // namespace petri::cli
