#include "input.h"

#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <sys/stat.h>

#include "complaints.h"

namespace petri::cli {
namespace {

namespace fs = std::filesystem;

std::string readAll(std::FILE* file, const std::string& name, std::uint64_t limit) {
  struct stat status{};
  const std::uint64_t expected = fstat(fileno(file), &status) == 0 ? status.st_size : 0;
  std::string bytes;
  bytes.reserve(expected <= limit ? expected : 0);
  std::vector<char> chunk(1 << 16);
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file);
    if (std::ferror(file) != 0) {
      failOn(name, "read", errno);
    }
    if (std::max<std::uint64_t>(expected, bytes.size() + count) > limit) {
      throw Error(Subject::Pattern,
                  fmt::format("it is beyond the limit of {} bytes, a quarter of --memory", limit),
                  {name});
    }
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

} // namespace

bool isPath(const std::string& argument) {
  std::error_code ignored;
  const std::size_t slash = argument.find('/');
  const bool isInFolder =
      slash != argument.npos && fs::is_directory(argument.substr(0, slash), ignored);
  return (fs::exists(argument, ignored) && !fs::is_directory(argument, ignored)) || isInFolder ||
         !isPatternName(argument);
}

std::string readFile(const fs::path& path, std::uint64_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) {
    failOn(path, "read", errno);
  }
  return readAll(file.get(), path, limit);
}

Pattern loadPattern(const std::string& argument, const UniverseOptions& options,
                    const RuleFinder& findRule) {
  if (argument != "-" && !isPath(argument)) {
    Pattern pattern = builtInPattern(argument);
    if (options.table && !options.isTableTentative) {
      pattern.warnings.emplace_back(
          "--format is ignored, since the pattern is no table of numbers");
    }
    return pattern;
  }
  const std::uint64_t memory = options.resources.memory;
  std::error_code ignored;
  std::optional<std::string> piped;
  if (argument == "-") {
    piped = readAll(stdin, "stdin", largestFile(memory));
  } else if (!fs::is_regular_file(argument, ignored)) {
    piped = readFile(argument, largestFile(memory));
  } else if (options.resources.network != nullptr) {
    if (std::optional<Pattern> streamed = streamPattern(argument)) {
      return *streamed;
    }
  }
  const auto read = [&](const std::string& format) {
    return piped ? readPattern(*piped, argument == "-" ? "stdin" : argument, memory,
                               {format, findRule})
                 : readPatternFile(argument, memory, {format, findRule});
  };
  if (!options.isTableTentative) {
    return read(options.table.value_or(""));
  }
  try {
    return read("");
  } catch (const Error& doubt) {
    try {
      return read(*options.table);
    } catch (const Error&) {
      throw doubt;
    }
  }
}

} // namespace petri::cli
