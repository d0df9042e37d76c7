#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "petri/petri.h"

namespace petri::cli {

/// A file that is replaced whole or not at all.
class WholeFile {
public:
  /// Throws at once if the path cannot be written.
  explicit WholeFile(const std::string& path);

  void write(const std::function<void(std::ostream&)>& writer) const;

private:
  std::filesystem::path temporary() const;
  [[noreturn]] void fail(int code) const;

  std::string name_;
  std::filesystem::path path_;
};

/// A pattern's file, or stdout if the path is `-`.
class Output {
public:
  using Writer = std::function<std::vector<std::string>(std::ostream&, const FileType&)>;

  /// Throws at once if the path cannot be written or cannot hold such a pattern.
  Output(const std::string& path, const std::optional<std::string>& format, int dimensions,
         int states);

  bool isStdout() const { return !file_; }
  /// Prints the warnings that the writer returns.
  void write(const Writer& writer) const;

private:
  FileType type_;
  std::optional<WholeFile> file_;
};

} // namespace petri::cli
