#include "rare_finds.h"

#include <fmt/format.h>
#include <iostream>

#include "census_report.h"
#include "commands.h"
#include "complaints.h"
#include "output.h"

namespace petri::cli {
namespace {

/// A find is rare if it is at most one in this many objects.
constexpr std::uint64_t rarity = 10'000;

/// A code can be longer than a file's name may be.
std::string stemOf(const Find& find) {
  constexpr std::size_t maxLength = 100;
  if (find.apgcode.size() <= maxLength) {
    return find.apgcode;
  }
  return fmt::format("{}-{:x}", find.apgcode.substr(0, maxLength),
                     std::hash<std::string>()(find.apgcode));
}

} // namespace

RareFinds::RareFinds(const std::optional<std::string>& folder) : folder_(folder) {
  if (folder_) {
    std::error_code code;
    std::filesystem::create_directories(*folder_, code);
    if (code) {
      failOn(*folder_, "write", code.value());
    }
    const WholeFile trial(*folder_ / "find.rle");
  }
}

void RareFinds::look(const Census& census, Progress* progress) {
  const std::vector<Find> finds = census.finds();
  const std::uint64_t total = objectsIn(finds);
  for (const Find& find : finds) {
    const bool isStill = isObject(find) && find.apgcode[1] == 's';
    const std::int64_t cells = isStill ? std::strtoll(&find.apgcode[2], nullptr, 10) : 0;
    // Most rare finds are still lifes, so only one that sets a record of size is worth a line.
    const bool isNotable = !isStill || cells > largestStillLife_;
    largestStillLife_ = std::max(largestStillLife_, cells);
    if (find.count > total / rarity || find.sample.empty() || !seen_.insert(find.apgcode).second) {
      continue;
    }
    if (progress != nullptr && isNotable) {
      progress->erase();
      std::cerr << fmt::format("petri: rare find: {}, {} in {} objects so far, from {}\n",
                               find.name.empty() ? find.apgcode : find.name, find.count, total,
                               find.sample);
    }
    if (folder_) {
      keep(find);
    }
  }
}

/// A file from an earlier census is left as it is.
void RareFinds::keep(const Find& find) const {
  Pattern soup = builtInPattern(find.sample);
  const FileType type = FileType::usual(soup.dimensions);
  const std::filesystem::path path = *folder_ / (stemOf(find) + std::string(type.format.ending));
  if (std::filesystem::exists(path)) {
    return;
  }
  soup.name = find.sample;
  soup.comments = {fmt::format("This soup makes {}{}.", find.apgcode,
                               find.name.empty() ? "" : " (" + find.name + ")")};
  WholeFile(path).write([&](std::ostream& out) { writePattern(out, soup, type); }, isSaveGivenUp);
}

void RareFinds::report() const {
  if (folder_) {
    std::cerr << fmt::format(
        "petri: {} has the soups of {} rare find{}, which are those under 1 in "
        "10,000 objects\n",
        session::forTerminal(folder_->string()), seen_.size(), seen_.size() == 1 ? "" : "s");
  }
}

} // namespace petri::cli
