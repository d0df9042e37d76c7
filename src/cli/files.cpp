#include "files.h"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <iostream>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace petri::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failOn(const std::string& name, const char* action, int code) {
  throw Error(Subject::Pattern,
              fmt::format("cannot {} it: {}", action, std::generic_category().message(code)),
              {name});
}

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

/// A large file as the system already has it in memory. Copying it would take as long as parsing.
class Mapping {
public:
  explicit Mapping(const fs::path& path) {
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(path, failure);
    const int descriptor = !failure && size >= 1 << 20 ? open(path.c_str(), O_RDONLY) : -1;
    if (descriptor >= 0) {
      start_ = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
      size_ = start_ != MAP_FAILED ? size : 0;
      close(descriptor);
    }
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (size_ > 0) {
      munmap(start_, size_);
    }
  }

  /// Empty if the file is better read, or cannot be mapped.
  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

private:
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

/// As in Catagolue's addresses, `xq4_153/b3s23`, or a census's sample.
bool isCodeWithRule(const std::string& argument) {
  const std::size_t slash = argument.find('/');
  const bool isCode = (argument.find_first_of("xv") == 0 && argument.find('_') < slash) ||
                      argument.starts_with("soup-");
  std::error_code ignored;
  return isCode && argument.find('.') > slash &&
         !fs::is_directory(argument.substr(0, slash), ignored);
}

Pattern findPattern(const std::string& argument, std::uint64_t memory) {
  if (argument == "-") {
    return readPattern(readAll(stdin, "stdin", largestFile(memory)), "stdin", memory);
  }
  std::error_code ignored;
  const bool isFile = fs::exists(argument, ignored) && !fs::is_directory(argument, ignored);
  if (isFile || (argument.find_first_of("./") != std::string::npos && !isCodeWithRule(argument))) {
    const Mapping mapping(argument);
    const std::string read = mapping.bytes().empty() ? readFile(argument, largestFile(memory)) : "";
    return readPattern(mapping.bytes().empty() ? read : mapping.bytes(), argument, memory);
  }
  return builtInPattern(argument);
}

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    std::cerr << "petri: warning: " << warning << '\n';
  }
}

FileType typeFor(const std::string& path, const std::optional<std::string>& format,
                 int dimensions) {
  if (format) {
    return {formatNamed(*format), path.ends_with(".gz")};
  }
  if (path == "-") {
    return dimensions == 3 ? Format::Rle3 : Format::Rle;
  }
  return fileTypeFor(path);
}

/// Makes sure that the bytes are on the disk before the name points to them.
bool synchronise(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY);
  const bool done = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL);
  close(descriptor);
  return done;
}

} // namespace

fs::path programFolder() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return fs::canonical(path.data()).parent_path();
#else
  return fs::canonical("/proc/self/exe").parent_path();
#endif
}

void handOver(const char* program, char** commandLine) {
  const fs::path path = programFolder() / program;
  execv(path.c_str(), commandLine);
  failOn(path, "start", errno);
}

std::string readFile(const fs::path& path, std::uint64_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) {
    failOn(path, "read", errno);
  }
  return readAll(file.get(), path, limit);
}

Pattern loadPattern(const std::string& argument, std::uint64_t memory, bool streams) {
  std::error_code ignored;
  const std::optional<Pattern> streamed =
      streams && fs::is_regular_file(argument, ignored) ? streamPattern(argument) : std::nullopt;
  Pattern pattern = streamed ? *streamed : findPattern(argument, memory);
  warn(pattern.warnings);
  return pattern;
}

Output::Output(const std::string& path, const std::optional<std::string>& format, int dimensions,
               int states)
    : type_(typeFor(path, format, dimensions)) {
  requireFormatHolds(type_.format, dimensions, states);
  if (path != "-") {
    file_.emplace(path);
  }
}

void Output::write(const Writer& writer) const {
  const auto write = [&](std::ostream& out) { warn(writer(out, type_)); };
  file_ ? file_->write(write) : write(std::cout);
}

WholeFile::WholeFile(const std::string& path) : name_(path) {
  std::error_code code;
  path_ = fs::weakly_canonical(path, code); // Writes through a link, not over it.
  if (code) {
    fail(code.value());
  }
  if (fs::exists(path_, code) && !fs::is_regular_file(path_, code)) {
    throw Error(Subject::Pattern, "cannot write it: it is not an ordinary file", {name_});
  }
  if ((fs::exists(path_, code) && access(path_.c_str(), W_OK) != 0) ||
      !std::ofstream(temporary())) {
    fail(errno);
  }
  fs::remove(temporary(), code);
}

fs::path WholeFile::temporary() const {
  return path_.parent_path() / fmt::format(".petri-{}.tmp", getpid());
}

void WholeFile::fail(int code) const { failOn(name_, "write", code); }

void WholeFile::write(const std::function<void(std::ostream&)>& writer) const {
  std::error_code code;
  try {
    std::ofstream out(temporary(), std::ios::binary);
    writer(out);
    out.close();
    if (!out || !synchronise(temporary())) {
      fail(errno);
    }
    if (const fs::file_status old = fs::status(path_, code); fs::exists(old)) {
      fs::permissions(temporary(), old.permissions(), code);
    }
    if (std::rename(temporary().c_str(), path_.c_str()) != 0) {
      fail(errno);
    }
  } catch (...) {
    fs::remove(temporary(), code);
    throw;
  }
}

} // namespace petri::cli
