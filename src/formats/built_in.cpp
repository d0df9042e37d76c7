#include <array>

#include "formats/formats.h"

namespace petri {
namespace {

struct File {
  std::string_view name;
  std::string_view text;
};

constexpr auto files = std::to_array<File>({
#include "built_in_patterns.inc" // Made by CMake from the patterns folder.
});

} // namespace

std::vector<std::string> builtInPatternNames() {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const File& file : files) {
    names.emplace_back(file.name);
  }
  return names;
}

Pattern builtInPattern(std::string_view name) {
  if (isApgcode(name)) {
    return readPattern(name, "apgcode");
  }
  for (const File& file : files) {
    if (nameKey(file.name) == nameKey(name)) {
      return readPattern(file.text, std::string(file.name));
    }
  }
  throw Error(Subject::Pattern, "there is no built-in pattern " + quote(name) +
                                    suggestion(name, builtInPatternNames()));
}

} // namespace petri
