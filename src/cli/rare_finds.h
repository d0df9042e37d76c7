#pragma once

#include <filesystem>
#include <set>

#include "report.h"

namespace petri::cli {

/// Flags the finds that are rare against a census's counts so far, and may keep their soups.
class RareFinds {
public:
  /// Makes the folder, and throws at once if it cannot be written to.
  explicit RareFinds(const std::optional<std::string>& folder);

  /// Deals with those that it has not seen yet. With a line of progress, it flags them too.
  void look(const Census& census, Progress* progress);
  /// Says how many the folder has.
  void report() const;

private:
  void keep(const Find& find) const;

  std::optional<std::filesystem::path> folder_;
  std::set<std::string> seen_;
  std::int64_t largestStillLife_ = 0;
};

} // namespace petri::cli
