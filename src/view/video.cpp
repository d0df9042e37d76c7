// MP4 and WebM, which the user's ffmpeg encodes from raw frames.

#include <ostream>

#include "view/film.h"

#ifdef __EMSCRIPTEN__

namespace petri {

Rendering renderVideo(const RenderJob& /*job*/, std::ostream& /*out*/, Medium /*medium*/) {
  throw Error(Subject::Other, "a video needs ffmpeg, which this build of Petri cannot run");
}

} // namespace petri

#else

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"

extern char** environ; // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace petri {
namespace {

[[noreturn]] void failToEncode(const std::string& action, int code) {
  throw Error(Subject::Other, "cannot " + action + ": " + std::generic_category().message(code));
}

/// A private folder, since ffmpeg must seek in what it writes.
class ScratchFolder {
public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "petri-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      failToEncode("make a temporary folder for the video", errno);
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string file(const char* name) const { return path_ + "/" + name; }

private:
  std::string path_;
};

/// The process. It reads from a socket and not a pipe, so that its death raises no SIGPIPE here.
class Ffmpeg {
public:
  Ffmpeg(std::vector<std::string> words, const std::string& log) {
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
      failToEncode("start ffmpeg", errno);
    }
    for (const int end : ends) {
      fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int failure =
        posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    input_ = ends[1];
    if (failure != 0) {
      close(input_);
      if (failure == ENOENT) {
        throw Error(Subject::Other, "a video needs ffmpeg, and there is none on the PATH; install "
                                    "it, or make a GIF or numbered PNG frames");
      }
      failToEncode("start ffmpeg", failure);
    }
  }
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg() {
    if (input_ >= 0) {
      kill(process_, SIGKILL);
      finish();
    }
  }

  /// False if it has stopped reading.
  bool feed(std::span<const std::uint8_t> bytes) const {
    while (!bytes.empty()) {
      const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) {
        return false;
      }
      bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
  }

  /// Waits for it, and says whether it succeeded.
  bool finish() {
    shutdown(input_, SHUT_WR);
    close(std::exchange(input_, -1));
    int status = -1;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
  }

private:
  pid_t process_ = 0;
  int input_ = -1;
};

std::vector<std::string> ffmpegCommand(const Shot& shot, Point size, Medium medium,
                                       const std::string& output) {
  constexpr double defaultRate = 25;
  const bool isClear = shot.look.transparent;
  // Players need even sides, since two pixels each way share their colour.
  const std::string options = fmt::format(
      "ffmpeg -v error -f rawvideo -pix_fmt rgba -s {}x{} -r {} -i - "
      "-vf pad={}:{}:color={}@{},scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt {} {}",
      size.x, size.y, shot.fps > 0 ? shot.fps : defaultRate, size.x + size.x % 2,
      size.y + size.y % 2, hexOf(shot.look.theme.background), isClear ? 0 : 1,
      isClear ? "yuva420p" : "yuv420p",
      medium == Medium::Mp4 ? "-crf 16 -movflags +faststart -f mp4"
                            : "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm");
  const std::vector<std::string_view> words = splitWords(options);
  std::vector<std::string> command(words.begin(), words.end());
  command.push_back("file:" + output);
  return command;
}

} // namespace

Rendering renderVideo(const RenderJob& job, std::ostream& out, Medium medium) {
  if (medium == Medium::Mp4 && job.shot.look.transparent) {
    throw Error(Subject::Other, "an MP4 cannot be transparent; a WebM can");
  }
  Film film(job, {.bytesPerPixel = 4});
  const ScratchFolder folder;
  Ffmpeg ffmpeg(ffmpegCommand(job.shot, film.size(), medium, folder.file("video")),
                folder.file("log"));
  bool isFed = false;
  do {
    isFed = ffmpeg.feed(film.shoot().rgba());
  } while (isFed && film.advance());
  const bool hasSucceeded = ffmpeg.finish() && isFed;
  requireNotStopped(job.monitor); // Ctrl-C reaches ffmpeg too.
  std::ifstream video(folder.file("video"), std::ios::binary);
  if (!hasSucceeded || video.peek() == std::ifstream::traits_type::eof()) {
    std::string complaint = "it gave no reason";
    std::getline(std::ifstream(folder.file("log")) >> std::ws, complaint);
    throw Error(Subject::Other, "ffmpeg failed: " + printable(complaint));
  }
  std::vector<char> piece(1 << 16);
  while (video.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    out.write(piece.data(), video.gcount());
  }
  const auto [width, height, frames] = film.size();
  return {{width + width % 2, height + height % 2, frames}, film.isSeamless()};
}

} // namespace petri

#endif
