#include "files.h"

#include <cerrno>
#include <cstdio>
#include <fmt/core.h>
#include <fstream>
#include <iostream>
#include <sys/stat.h>
#include <unistd.h>

namespace petri::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failOn(const std::string& name, const char* action, int code) {
  throw Error(Subject::Pattern,
              fmt::format("cannot {} it: {}", action, std::generic_category().message(code)),
              {name});
}

std::string readAll(std::FILE* file, const std::string& name) {
  struct stat status{};
  const std::size_t expected = fstat(fileno(file), &status) == 0 ? status.st_size : 0;
  std::string bytes;
  for (std::size_t room = expected + 4096; std::feof(file) == 0; room = bytes.size() * 2) {
    const std::size_t used = bytes.size();
    bytes.resize(room);
    bytes.resize(used + std::fread(&bytes[used], 1, room - used, file));
    if (std::ferror(file) != 0) {
      failOn(name, "read", errno);
    }
  }
  return bytes;
}

Pattern findPattern(const std::string& argument) {
  if (argument == "-") {
    return readPattern(readAll(stdin, "stdin"), "stdin");
  }
  std::error_code ignored;
  const bool isFile = fs::exists(argument, ignored) && !fs::is_directory(argument, ignored);
  if (isFile || argument.find_first_of("./") != std::string::npos) {
    return readPattern(readFile(argument), argument);
  }
  return builtInPattern(argument);
}

} // namespace

std::string readFile(const fs::path& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) {
    failOn(path, "read", errno);
  }
  return readAll(file.get(), path);
}

Pattern loadPattern(const std::string& argument) {
  Pattern pattern = findPattern(argument);
  for (const std::string& warning : pattern.warnings) {
    std::cerr << "petri: warning: " << warning << '\n';
  }
  return pattern;
}

Output::Output(const std::string& path, int dimensions)
    : name_(path), format_(dimensions == 3 ? Format::Rle3 : Format::Rle) {
  if (isStdout()) {
    return;
  }
  format_ = formatForPath(path, dimensions);
  std::error_code code;
  path_ = fs::weakly_canonical(path, code); // Writes through a link, not over it.
  if (code) {
    fail(code.value());
  }
  if (fs::is_directory(path_, code)) {
    fail(EISDIR);
  }
  if ((fs::exists(path_, code) && access(path_.c_str(), W_OK) != 0) ||
      !std::ofstream(temporary())) {
    fail(errno);
  }
  fs::remove(temporary(), code);
}

fs::path Output::temporary() const {
  return path_.parent_path() / fmt::format(".petri-{}.tmp", getpid());
}

void Output::fail(int code) const { failOn(name_, "write", code); }

void Output::write(const std::function<void(std::ostream&, Format)>& writer) const {
  if (isStdout()) {
    writer(std::cout, format_);
    return;
  }
  std::error_code code;
  try {
    std::ofstream out(temporary(), std::ios::binary);
    writer(out, format_);
    out.close();
    if (!out) {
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
