#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "petri/petri.h"

namespace petri::cli {

/// Asked again and again during a save.
using StopTest = std::function<bool()>;

/// A save was stopped, and its file is as it was.
class GivenUp : public Error {
public:
  explicit GivenUp(const std::string& name)
      : Error(Subject::Other, "interrupted, so it is not written", {name}) {}
};

/// A file that is replaced whole or not at all.
class WholeFile {
public:
  /// Throws at once if the path cannot be written.
  explicit WholeFile(const std::string& path);

  void write(const std::function<void(std::ostream&)>& writer, const StopTest& isStopped) const;

private:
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
  const FileType& type() const { return type_; }
  /// Prints the warnings that the writer returns.
  void write(const Writer& writer, const StopTest& isStopped) const;

private:
  FileType type_;
  std::optional<WholeFile> file_;
};

/// Whether two paths lead to one file, which need not exist yet.
bool isSameFile(const std::string& a, const std::string& b);
/// Throws if an output would replace a file of another kind that the command needs.
void requireApart(const std::optional<std::string>& needed,
                  const std::optional<std::string>& output);

} // namespace petri::cli
