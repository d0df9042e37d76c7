#include <charconv>
#include <fmt/format.h>
#include <iostream>
#include <map>
#include <utility>

#include "commands.h"
#include "complaints.h"
#include "output.h"

namespace petri::cli {
namespace {

/// Nothing unless the text is whole numbers with commas between them.
std::optional<std::vector<std::int64_t>> numbersIn(std::string_view text) {
  std::vector<std::int64_t> numbers;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data();; ++at) {
    at = std::find_if(at, end, [](char c) { return c != ' ' && c != '+'; });
    const auto [next, failure] = std::from_chars(at, end, numbers.emplace_back());
    if (failure != std::errc() || (next != end && *next != ',')) {
      return std::nullopt;
    }
    at = next;
    if (at == end) {
      return numbers;
    }
  }
}

class Editor {
public:
  Editor(const UniverseOptions& options, Pattern pattern)
      : options_(options), pattern_(std::move(pattern)), dimensions_(pattern_.dimensions) {}

  const Pattern& pattern() const { return pattern_; }

  /// Gives what there is to print.
  std::string take(const std::string& name, const std::string& value) {
    if (name == "--compare") {
      return haveSameCells(pattern_, other(value)) ? "same\n" : "different\n";
    }
    pattern_ = after(name, value);
    warn(std::exchange(pattern_.warnings, {}));
    return "";
  }

private:
  Pattern after(const std::string& name, const std::string& value) const {
    if (name == "--rotate") {
      const std::size_t colon = value.find(':');
      const std::int64_t degrees = numbers(value.substr(0, colon), 1, "90, or 90:x in 3D")[0];
      return rotated(
          pattern_, static_cast<int>(degrees % 360),
          session::axisNamed(colon == std::string::npos ? "z" : value.substr(colon + 1)));
    }
    if (name == "--flip") {
      return flipped(pattern_, session::axisNamed(value));
    }
    if (name == "--move") {
      return moved(pattern_, offsetIn(value));
    }
    if (name == "--crop") {
      return cropped(pattern_, *boxOf(numbers(value, 2 * dimensions_,
                                              dimensions_ == 2 ? "X,Y,W,H" : "X,Y,Z,W,H,D"),
                                      dimensions_));
    }
    if (name == "--advance") {
      Universe universe = Universe::from({pattern_}, options_.resources);
      universe.advance(readCount(value, "--advance", 0), {&catchInterrupts()});
      return universe.snapshot();
    }
    const std::map<std::string, Mode> modes{{"--add", Mode::Or},
                                            {"--remove", Mode::Subtract},
                                            {"--intersect", Mode::And},
                                            {"--xor", Mode::Xor}};
    return combined(pattern_, other(value), modes.at(name));
  }

  static std::vector<std::int64_t> numbers(const std::string& text, int count, const char* form) {
    const std::optional<std::vector<std::int64_t>> found = numbersIn(text);
    if (!found || std::ssize(*found) != count) {
      throw Error(Subject::Other, fmt::format("expected whole numbers, as {}", form));
    }
    return *found;
  }

  Point offsetIn(const std::string& text) const {
    const std::vector<std::int64_t> given =
        numbers(text, dimensions_, dimensions_ == 2 ? "X,Y" : "X,Y,Z");
    return {given[0], given[1], dimensions_ == 3 ? given[2] : 0};
  }

  /// Reads `PATTERN` or `PATTERN@X,Y`. Its own grid only places it.
  Pattern other(const std::string& text) const {
    const std::size_t at = text.rfind('@');
    const bool isMoved = at != std::string::npos && numbersIn(text.substr(at + 1));
    Pattern pattern =
        openUniverse({.pattern = isMoved ? text.substr(0, at) : text,
                      .rulesFolder = options_.rulesFolder,
                      .resources = {.threads = 1, .memory = options_.resources.memory}})
            .snapshot();
    pattern.grid.reset();
    return isMoved ? moved(pattern, offsetIn(text.substr(at + 1))) : pattern;
  }

  const UniverseOptions& options_;
  Pattern pattern_;
  int dimensions_;
};

} // namespace

ExitStatus edit(const EditOptions& options) {
  const bool compares =
      std::any_of(options.steps.begin(), options.steps.end(),
                  [](const EditOptions::Step& step) { return step.first == "--compare"; });
  const std::optional<std::string> path = compares ? options.out : options.out.value_or("-");
  UniverseOptions in = options.universe;
  const std::optional<std::string> format = shareFormat(options.format, path, in);
  const Universe start = openUniverse(in);
  tellSeed(start, in);
  Editor editor(in, start.snapshot());
  std::optional<Output> output;
  if (path) {
    output.emplace(*path, format, start.grid().dimensions(), 2);
  }
  const std::atomic<bool>& interrupted = catchInterrupts();
  for (const auto& [name, value] : options.steps) {
    try {
      (path == "-" ? std::cerr : std::cout) << (interrupted ? "" : editor.take(name, value));
    } catch (const Error& error) {
      throw error.place().source.empty()
          ? Error(error.subject(), error.cause(), {fmt::format("{} {}", name, value.substr(0, 40))})
          : error;
    }
  }
  if (interrupted) {
    say("interrupted, so nothing is written");
    return Interrupted;
  }
  return output ? writeOnePattern(*output, editor.pattern()) : Done;
}

} // namespace petri::cli
