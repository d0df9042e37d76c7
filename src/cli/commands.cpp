#include "commands.h"

#include <csignal>
#include <fmt/format.h>
#include <random>

#include "input.h"

namespace petri::cli {

const std::atomic<bool>& catchInterrupts() {
  static std::atomic<bool> interrupted = false;
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int /*number*/) { interrupted = true; });
  }
  return interrupted;
}

Start startOf(const UniverseOptions& options) {
  Start start = options.start;
  std::vector<std::string> folders;
  if (options.pattern) {
    start.pattern = loadPattern(*options.pattern, options.resources.memory,
                                options.resources.network != nullptr);
    if (std::error_code ignored; std::filesystem::is_regular_file(*options.pattern, ignored)) {
      const std::string folder = std::filesystem::path(*options.pattern).parent_path();
      folders.push_back(folder.empty() ? "." : folder);
    }
  }
  if (options.rulesFolder) {
    folders.push_back(*options.rulesFolder);
  }
  start.findRule = [folders](std::string_view name) { return Rule::fromFolders(name, folders); };
  return start;
}

Universe openUniverse(const UniverseOptions& options) {
  return Universe(startOf(options), options.resources);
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
