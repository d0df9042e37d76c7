#pragma once

#include "output.h"

namespace petri::cli {

/// A file that a run writes, which is checked before the run starts. A result that has outgrown its
/// format is not thrown away: it goes to the *fallback*, the same name with `.mc` or `.rle3` added.
class Saver {
public:
  /// `spared` are the other files of the run, which it never removes as stale.
  Saver(const std::string& path, const std::optional<std::string>& format, const Universe& universe,
        bool steps, std::vector<std::string> spared);

  bool isStdout() const { return output_.isStdout(); }
  const FileType& type() const { return output_.type(); }
  /// Says what went wrong, if anything, and never throws. False unless the file itself was written.
  bool save(const Universe& universe) const;

  /// The fallback that is there from an earlier run, if any.
  static std::optional<std::string> findFallback(const std::string& path);

private:
  void write(const Universe& universe) const;
  bool isSpared(const std::string& path) const;

  std::string path_;
  Output output_;
  bool steps_;
  std::vector<std::string> spared_;
};

} // namespace petri::cli
