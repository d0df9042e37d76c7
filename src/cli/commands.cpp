#include "commands.h"

#include <fmt/format.h>
#include <random>

#include "complaints.h"
#include "input.h"

namespace petri::cli {

Start startOf(const UniverseOptions& options) {
  std::vector<std::string> folders;
  std::error_code ignored;
  if (options.pattern && std::filesystem::is_regular_file(*options.pattern, ignored)) {
    const std::string folder = std::filesystem::path(*options.pattern).parent_path();
    folders.push_back(folder.empty() ? "." : folder);
  }
  if (options.rulesFolder) {
    folders.push_back(*options.rulesFolder);
  }
  Start start = options.start;
  start.findRule = [folders](std::string_view name) { return Rule::fromFolders(name, folders); };
  if (options.pattern) {
    start.pattern = loadPattern(*options.pattern, options, start.findRule);
  } else if (options.table && !options.isTableTentative) {
    warn({"--format is ignored, since there is no table of numbers to read"});
  }
  return start;
}

Universe openUniverse(const Setup& setup, const Resources& resources) {
  Universe universe = Universe::from(setup, resources);
  warn(universe.warnings());
  return universe;
}

Universe openUniverse(const UniverseOptions& options) {
  return openUniverse(Setup::parse(startOf(options)), options.resources);
}

std::optional<std::string> shareFormat(const std::optional<std::string>& format,
                                       const std::optional<std::string>& out,
                                       UniverseOptions& input) {
  const auto isTable = [](const FileType& type) {
    return type.format.name == "csv" || type.format.name == "points";
  };
  if (!format || !isTable(FileType(*format))) {
    if (format && !out) {
      warn({"--format is ignored, since there is no -o"});
    }
    return format;
  }
  const auto namesOtherFormat = [&] {
    try {
      return !isTable(FileType::forPath(*out)) && !out->ends_with(".txt");
    } catch (const Error&) {
      return false;
    }
  };
  input.table = FileType(*format).format.name;
  input.isTableTentative = out && !namesOtherFormat();
  return input.isTableTentative ? format : std::nullopt;
}

void tellSeed(const Universe& universe, const UniverseOptions& options) {
  if (const std::optional<std::uint64_t> seed = session::seedOf(universe);
      seed && !options.start.seed) {
    say(fmt::format("the seed is {}", *seed));
  }
}

std::optional<Box> boxOf(const std::vector<std::int64_t>& numbers, int dimensions) {
  if (std::ssize(numbers) != 2 * dimensions) {
    return std::nullopt;
  }
  Box box{{}, {1, 1, 1}};
  for (int axis = 0; axis < dimensions; ++axis) {
    box.first[axis] = numbers[axis];
    box.size[axis] = numbers[dimensions + axis];
  }
  return box;
}

BigInt readCount(const std::string& text, const char* option, int min) {
  const std::optional<BigInt> count = BigInt::parse(text);
  if (!count || *count < min) {
    throw Error(Subject::Generations,
                fmt::format("expected a whole number from {} up, such as 5206, 1e12 or 2^64", min),
                {fmt::format("{} \"{}\"", option, text.substr(0, 40))});
  }
  return *count;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    text.append(&item == items.data() ? "" : separator).append(item);
  }
  return text;
}

std::uint64_t seedOf(const std::optional<std::string>& text) {
  const std::optional<std::uint64_t> seed = Setup::parse({.seed = text}).seed;
  return seed ? *seed : std::random_device()();
}

} // namespace petri::cli
