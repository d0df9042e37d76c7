#include "terminal.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "petri/error.h"

namespace petri::cli {
namespace {

constexpr std::array fatalSignals{SIGHUP,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS,  SIGFPE,
                                  SIGSEGV, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

// Signal handlers can reach nothing else.
int keyboard = -1;
termios original{};
std::atomic<bool> disturbed = false;

void takeOver() {
  termios raw = original;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(keyboard, TCSANOW, &raw);
  Terminal::write("\x1b[?1049h\x1b[?25l"); // The other screen, with no cursor.
  disturbed = true;
}

void giveBack() {
  Terminal::write("\x1b[0m\x1b[?25h\x1b[?1049l");
  tcsetattr(keyboard, TCSANOW, &original);
}

void die(int number) {
  giveBack();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void suspend(int /*number*/) {
  giveBack();
  std::raise(SIGSTOP);
}

void handle(void (*onFatal)(int), void (*onSuspend)(int), void (*onResume)(int)) {
  for (const int number : fatalSignals) {
    std::signal(number, onFatal);
  }
  std::signal(SIGTSTP, onSuspend);
  std::signal(SIGCONT, onResume);
}

} // namespace

Terminal::Terminal() {
  // With a pattern on stdin, the keys come from the terminal itself.
  keyboard = isatty(STDIN_FILENO) != 0 ? STDIN_FILENO : open("/dev/tty", O_RDWR);
  keyboard = keyboard < 0 ? STDOUT_FILENO : keyboard;
  if (isatty(STDOUT_FILENO) == 0 || tcgetattr(keyboard, &original) != 0) {
    throw Error(Subject::Other, "watch needs a terminal; render writes a GIF, and run a report");
  }
  handle(die, suspend, [](int /*number*/) { takeOver(); });
  std::signal(SIGWINCH, [](int /*number*/) { disturbed = true; });
  takeOver();
}

Terminal::~Terminal() {
  giveBack();
  handle(SIG_DFL, SIG_DFL, SIG_DFL);
}

Terminal::Size Terminal::size() {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return {window.ws_col > 0 ? window.ws_col : 80, window.ws_row > 0 ? window.ws_row : 24};
}

bool Terminal::wasDisturbed() { return disturbed.exchange(false); }

Terminal::Keys Terminal::read(double seconds) {
  pollfd watched{keyboard, POLLIN, 0};
  if (poll(&watched, 1, static_cast<int>(std::ceil(seconds * 1000))) <= 0) {
    return {};
  }
  std::array<char, 256> bytes{};
  const ssize_t count = ::read(keyboard, bytes.data(), bytes.size());
  if (count <= 0) {
    return count < 0 && errno == EINTR ? "" : "q";
  }
  Keys keys;
  for (const char byte : std::string_view(bytes.data(), count)) {
    const bool opensSequence = pending_.size() == 1 && (byte == '[' || byte == 'O');
    if (byte == '\x1b') {
      pending_ = byte;
    } else if (opensSequence || (pending_.size() > 1 && byte < '@')) {
      pending_ += byte;
    } else {
      if (pending_.size() <= 1) {
        keys += byte;
      } else if (byte >= 'A' && byte <= 'D') {
        keys += "kjlh"[byte - 'A'];
      }
      pending_.clear();
    }
  }
  return keys;
}

void Terminal::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(STDOUT_FILENO, text.data(), text.size());
    if (count < 0 && errno != EINTR) {
      return;
    }
    text.remove_prefix(count < 0 ? 0 : count);
  }
}

} // namespace petri::cli
