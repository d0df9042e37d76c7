#include "output.h"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

#include "complaints.h"

namespace petri::cli {
namespace {

namespace fs = std::filesystem;

FileType typeFor(const std::string& path, const std::optional<std::string>& format,
                 int dimensions) {
  return path == "-" && !format ? FileType::usual(dimensions) : FileType::forPath(path, format);
}

/// Throws as soon as a write fails or is stopped, so that no writer carries on in vain.
class DescriptorBuffer final : public std::streambuf {
public:
  DescriptorBuffer(int descriptor, const std::string& name, const StopTest& isStopped)
      : descriptor_(descriptor), name_(name), isStopped_(isStopped) {
    setp(bytes_.data(), bytes_.data() + bytes_.size());
  }

  void fill(const std::function<void(std::ostream&)>& writer) {
    std::ostream out(this);
    out.exceptions(std::ios::badbit);
    writer(out);
    drain();
  }

private:
  int_type overflow(int_type next) override {
    drain();
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }

  void drain() {
    for (const char* next = pbase(); next < pptr();) {
      if (isStopped_()) {
        throw GivenUp(name_);
      }
      // A pipe's reader may be slow.
      constexpr int pollMilliseconds = 100;
      pollfd wanted{descriptor_, POLLOUT, 0};
      if (poll(&wanted, 1, pollMilliseconds) <= 0) {
        continue;
      }
      const ssize_t count = ::write(descriptor_, next, pptr() - next);
      if (count < 0 && errno != EINTR && errno != EAGAIN) {
        failOn(name_, "write", errno);
      }
      next += std::max<ssize_t>(count, 0);
    }
    setp(bytes_.data(), bytes_.data() + bytes_.size());
  }

  int descriptor_;
  const std::string& name_;
  const StopTest& isStopped_;
  std::vector<char> bytes_ = std::vector<char>(1 << 16);
};

/// A new file in the folder of another, whose mode it has from the start. Where the system allows,
/// it has no name until it is whole, so that not even a kill can leave it behind.
class TemporaryFile {
public:
  TemporaryFile(const fs::path& target, const std::string& name) : target_(target), name_(name) {
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    const mode_t mode = replaces ? old.st_mode & 07777 : 0666;
#ifdef O_TMPFILE
    if (access("/proc/self/fd", F_OK) == 0) {
      descriptor_ = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    }
#endif
    if (descriptor_ < 0) {
      const fs::path path = unusedPath();
      descriptor_ = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
      require(descriptor_ >= 0);
      path_ = path;
    }
    if (replaces) {
      // Only a privileged user can keep another's ownership, and the umask may have cut the mode.
      [[maybe_unused]] const int owned = fchown(descriptor_, old.st_uid, old.st_gid);
      fchmod(descriptor_, mode);
    }
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    close(descriptor_);
    if (!path_.empty()) {
      unlink(path_.c_str());
    }
  }

  int descriptor() const { return descriptor_; }

  /// Makes sure that the bytes are on the disk before the name points to them.
  void replaceTarget() {
    require(fsync(descriptor_) == 0 || errno == EINVAL);
    if (path_.empty()) {
      fs::path path = unusedPath();
      require(linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor_).c_str(), AT_FDCWD,
                     path.c_str(), AT_SYMLINK_FOLLOW) == 0);
      path_ = std::move(path);
    }
    require(std::rename(path_.c_str(), target_.c_str()) == 0);
    path_.clear();
  }

private:
  fs::path unusedPath() const {
    std::random_device random;
    return target_.parent_path() / fmt::format(".petri-{:08x}{:08x}.tmp", random(), random());
  }

  void require(bool succeeded) const {
    if (!succeeded) {
      failOn(name_, "write", errno);
    }
  }

  const fs::path& target_;
  const std::string& name_;
  int descriptor_ = -1;
  /// Empty while it has no name.
  fs::path path_;
};

} // namespace

Output::Output(const std::string& path, const std::optional<std::string>& format, int dimensions,
               int states)
    : type_(typeFor(path, format, dimensions)) {
  type_.requireHolds(dimensions, states);
  if (path != "-") {
    file_.emplace(path);
  }
}

void Output::write(const Writer& writer, const StopTest& isStopped) const {
  std::vector<std::string> warnings;
  const auto write = [&](std::ostream& out) { warnings = writer(out, type_); };
  if (file_) {
    file_->write(write, isStopped);
  } else {
    DescriptorBuffer(STDOUT_FILENO, "stdout", isStopped).fill(write);
  }
  warn(warnings);
}

bool isSameFile(const std::string& a, const std::string& b) {
  std::error_code ignored;
  const auto real = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  return !a.empty() && !b.empty() && (fs::equivalent(a, b, ignored) || real(a) == real(b));
}

void requireApart(const std::optional<std::string>& needed,
                  const std::optional<std::string>& output) {
  if (needed && output && isSameFile(*needed, *output)) {
    throw Error(Subject::Other, "two options name this file, and one would overwrite it",
                {*output});
  }
}

WholeFile::WholeFile(const std::string& path) : name_(path) {
  if (path == "-") {
    throw Error(Subject::Other, "this output needs a file, and cannot go to stdout", {path});
  }
  std::error_code code;
  path_ =
      fs::weakly_canonical(fs::absolute(path, code), code); // Writes through a link, not over it.
  if (code) {
    failOn(name_, "write", code.value());
  }
  if (fs::exists(path_, code) && !fs::is_regular_file(path_, code)) {
    throw Error(Subject::Pattern, "cannot write it: it is not an ordinary file", {name_});
  }
  if (fs::exists(path_, code) && access(path_.c_str(), W_OK) != 0) {
    failOn(name_, "write", errno);
  }
  const TemporaryFile trial(path_, name_);
}

void WholeFile::write(const std::function<void(std::ostream&)>& writer,
                      const StopTest& isStopped) const {
  TemporaryFile file(path_, name_);
  DescriptorBuffer(file.descriptor(), name_, isStopped).fill(writer);
  file.replaceTarget();
}

} // namespace petri::cli
