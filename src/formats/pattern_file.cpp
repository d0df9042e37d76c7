#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sys/mman.h>
#include <unistd.h>

#include "base/machine.h"
#include "formats/formats.h"

namespace petri {
namespace {

/// A file's bytes. A large one is mapped, since copying it would take as long as parsing.
class FileBytes {
public:
  FileBytes(const std::string& path, std::uint64_t memory) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (!failure && size > largestFile(memory)) {
      throw TooLarge("the file is", largestFile(memory), memory, {path});
    }
    if (!failure && (size < 1 << 20 || !map(path, size))) {
      copy_.resize(size);
      errno = EIO;
      if (!std::ifstream(path, std::ios::binary).read(copy_.data(), std::ssize(copy_))) {
        failure = {errno, std::generic_category()};
      }
    }
    if (failure) {
      throw Error(Subject::Pattern, "cannot read it: " + failure.message(), {path});
    }
  }
  FileBytes(const FileBytes&) = delete;
  FileBytes& operator=(const FileBytes&) = delete;
  ~FileBytes() {
    if (!mapped_.empty()) {
      munmap(mapped_.data(), mapped_.size());
    }
  }

  std::string_view bytes() const {
    return mapped_.empty() ? copy_ : std::string_view(mapped_.data(), mapped_.size());
  }

private:
  bool map(const std::string& path, std::size_t size) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
      return false;
    }
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    mapped_ = start != MAP_FAILED ? std::span(static_cast<char*>(start), size) : mapped_;
    return start != MAP_FAILED;
  }

  std::span<char> mapped_;
  std::string copy_;
};

} // namespace

Pattern readPatternFile(const std::string& path, std::uint64_t memory, const ReadOptions& options) {
  memory = memoryLimit(memory);
  try {
    return readPattern(FileBytes(path, memory).bytes(), path, memory, options);
  } catch (const TooLarge&) {
    if (std::optional<Pattern> pattern = readInParts(path, memory, options)) {
      return *pattern;
    }
    throw;
  }
}

} // namespace petri
