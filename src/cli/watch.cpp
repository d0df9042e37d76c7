#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "glyphs.h"
#include "report.h"
#include "terminal.h"

namespace petri::cli {
namespace {

constexpr double frameSeconds = 1.0 / 30;
constexpr int maxZoom = 44;
constexpr std::int64_t reach = maxCoordinate / 2;

Point pixelsOn(Terminal::Size size, bool braille) {
  const Point glyph = pixelsPerGlyph(braille);
  return {size.columns * glyph.x, std::max(size.rows - 2, 1) * glyph.y, 1};
}

/// A 2D soup that has no size fills the terminal.
Universe openOnScreen(const UniverseOptions& options, bool braille) {
  const auto screen = [&](int dimensions, Edges edges) {
    const Point pixels = pixelsOn(Terminal::size(), braille);
    return dimensions == 2 && !options.start.soupSize ? Grid::flat(pixels.x, pixels.y, edges)
                                                      : Grid::unbounded(dimensions);
  };
  return openUniverse(Setup::parse(startOf(options), screen), options.resources);
}

class Player {
public:
  Player(Universe& universe, const WatchOptions& options, const Theme& theme)
      : universe_(universe), theme_(theme), speed_(options.speed), braille_(options.braille),
        playing_(!options.paused) {
    fit();
    picture_.reset(universe_, inView(), zoom_);
  }

  bool isPlaying() const { return playing_; }

  void handleKey(char key) {
    const Point pixels = pixelsOn(size_, braille_);
    const auto move = [&](int axis, int direction) {
      const std::int64_t cells =
          axis == 2 ? 1 : std::max<std::int64_t>(pixels[axis] / 8, 1) << zoom_;
      const Box grid = universe_.grid().box();
      centre_[axis] =
          std::clamp(centre_[axis] + direction * cells, std::max(grid.first[axis], -reach),
                     std::min(grid.last()[axis], reach));
    };
    if (const std::size_t way = std::string_view("hlkj,.").find(key); way != std::string::npos) {
      move(static_cast<int>(way / 2), way % 2 != 0 ? 1 : -1);
    } else if (key == ' ' || key == 'n') {
      playing_ = key == ' ' && !playing_;
      due_ = key == 'n' ? std::floor(due_) + 1 : 0;
    } else if (key == '+' || key == '=' || key == '-') {
      zoom_ = std::clamp(zoom_ + (key == '-' ? 1 : -1), 0, isFlat() ? maxZoom : 4);
    } else if (key == '[' || key == ']') {
      speed_ = std::clamp(speed_ * (key == ']' ? 2 : 0.5), 0.1, 1e12);
    } else if (key == 'b') {
      braille_ = !braille_;
    } else if (key == 'f') {
      fit();
    }
    reframe();
  }

  /// Lets that much time pass, and works for no longer than a frame.
  void pass(double seconds, const std::atomic<bool>& stop) {
    if (playing_) {
      due_ = std::min(due_ + seconds * speed_, std::max(speed_ / 8, 1.0));
    }
    const Clock::time_point start = Clock::now();
    while (due_ >= 1 && !stop && secondsSince(start) < frameSeconds) {
      // Beyond a few generations to a frame, ages count frames.
      const auto count = static_cast<std::int64_t>(due_ > Picture::memory ? due_ : 1);
      const BigInt done = universe_.advance(count, {.stop = &stop, .seconds = frameSeconds});
      due_ -= done.toDouble();
      if (done > 0) {
        picture_.age(universe_);
      }
    }
  }

  bool owesWork() const { return due_ >= 1; }

  /// Writes the lines that have changed.
  void draw() {
    std::string text;
    if (Terminal::wasDisturbed() || size_ != Terminal::size()) {
      size_ = Terminal::size();
      shown_.clear();
      text = "\x1b[2J";
      reframe();
    }
    const Palette palette = paletteFor(picture_.shading(), universe_.rule(), theme_);
    std::vector<std::string> lines = linesOf(picture_, palette, braille_, depth_);
    for (const std::string& line : {status(), std::string(watchKeys)}) {
      lines.push_back(line.substr(0, size_.columns - 1) + "\x1b[K");
    }
    lines.resize(size_.rows);
    shown_.resize(size_.rows);
    for (int row = 0; row < size_.rows; ++row) {
      if (lines[row] != shown_[row]) {
        text += fmt::format("\x1b[{};1H{}", row + 1, lines[row]);
      }
    }
    shown_ = std::move(lines);
    Terminal::write(text);
  }

private:
  bool isFlat() const { return universe_.grid().dimensions() == 2; }

  Box inView() const {
    const Point pixels = pixelsOn(size_, braille_);
    return {centre_ - Point{pixels.x / 2 << zoom_, pixels.y / 2 << zoom_},
            {((pixels.x - 1) << zoom_) + 1, ((pixels.y - 1) << zoom_) + 1, 1}};
  }

  void reframe() { picture_.reframe(universe_, inView(), zoom_); }

  void fit() {
    const Grid& grid = universe_.grid();
    const Point pixels = pixelsOn(size_, braille_);
    const bool showsGrid =
        grid.isBounded() && grid.size().x <= pixels.x && grid.size().y <= pixels.y;
    const Bounds all = Bounds::of(grid.isBounded() ? grid.box() : Box{{}, {1, 1, 1}});
    const Bounds bounds = showsGrid && isFlat() ? all : universe_.bounds().value_or(all);
    zoom_ = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const std::int64_t min = *std::clamp<BigInt>(bounds.min[axis], -reach, reach).toInt64();
      const std::int64_t max = *std::clamp<BigInt>(bounds.max[axis], -reach, reach).toInt64();
      centre_[axis] = min + (max - min + 1) / 2;
      while (isFlat() && zoom_ < maxZoom && (max - min) >> zoom_ >= pixels[axis]) {
        ++zoom_;
      }
    }
  }

  std::string status() const {
    return fmt::format("Generation {}  Population {}  {}{}{}  {}",
                       universe_.generation().toString(), universe_.population().toString(),
                       playing_ ? fmt::format("{:.6g}/s", speed_) : "paused",
                       zoom_ > 0 ? fmt::format("  1:{}", std::int64_t{1} << zoom_) : "",
                       isFlat() ? "" : fmt::format("  z {}", centre_.z), universe_.rule().text());
  }

  Universe& universe_;
  Theme theme_;
  ColourDepth depth_ = terminalColourDepth();
  Terminal::Size size_ = Terminal::size();
  Picture picture_;
  std::vector<std::string> shown_;
  Point centre_;
  int zoom_ = 0;
  double speed_;
  /// The generations that are due.
  double due_ = 0;
  bool braille_;
  bool playing_;
};

void play(Player& player, const std::atomic<bool>& interrupted) {
  Terminal terminal;
  Clock::time_point last = Clock::now();
  while (!interrupted) {
    player.draw();
    const double rest = player.isPlaying() ? frameSeconds - secondsSince(last) : 0.25;
    const Terminal::Keys keys = terminal.read(player.owesWork() ? 0 : std::max(rest, 0.0));
    for (const char key : keys) {
      if (key == 'q') {
        return;
      }
      player.handleKey(key);
    }
    const double seconds = std::min(secondsSince(last), 4 * frameSeconds);
    last = Clock::now();
    player.pass(seconds, interrupted);
  }
}

} // namespace

ExitStatus watch(const WatchOptions& options) {
  const Theme theme = Theme::named(options.theme);
  const BigInt skipped = readCount(options.generations, "--gens", 0);
  Universe universe = openOnScreen(options.universe, options.braille);
  const std::atomic<bool>& interrupted = catchInterrupts();
  universe.advance(skipped, {&interrupted});
  Player player(universe, options, theme);
  play(player, interrupted);
  std::cout << fullReport(universe, {});
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
