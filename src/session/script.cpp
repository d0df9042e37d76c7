#include "session/script.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/pastes.h"
#include "view/colour_names.h"

namespace petri::session {
namespace {

constexpr std::size_t maxLabels = 2000;
constexpr std::size_t maxCaption = 500;
constexpr std::size_t maxListed = 12;
constexpr double maxPause = 3600;
constexpr double maxRate = 1000;

/// In the order of their numbers, each with the colours of `Script::colours`.
constexpr auto scriptThemes = std::to_array<std::string_view>({
    "mono 000 fff fff 000",
    "blues 000 0ff fff 00f",
    "fire 000 ff9000 ff0 a00000",
    "poison 000 0ff fff 008000",
    "yellow 002080 ff0 fff 800080",
    "gray 000 b0b0b0 f0f0f0 686868",
    "inverse fff 000 000 fff",
    "day fff 00f 000 0ff",
    "occupied 000 f0f0f0 f0f0f0 f0f0f0",
    "red 000 f0f0f0 f0f0f0 a00000",
    "lifehistory 000 00f000 10ff10 0000a0",
    "generations 000 ff0 fff f00",
    "golly 303030 fff fff 303030",
    "mcell 000 ff0 ff0 000",
    "catagolue c0ffee 000 000 a0ddcc",
    "caterer 36393e fff fff 36393e",
    "life32 fff 000080 000080 fff",
    "margolus 000 ff0 fff 000080",
    "pca 000 b0b0b0 f0f0f0 404040",
    "book fff 000 000 c0dcff",
});

std::array<Colour, 4> coloursOfTheme(std::string_view theme) {
  const std::vector<std::string_view> words = splitWords(theme);
  return {*colourNamed(words[1]), *colourNamed(words[2]), *colourNamed(words[3]),
          *colourNamed(words[4])};
}

bool isCommand(std::string_view word) {
  return !word.empty() &&
         std::all_of(word.begin(), word.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
}

class ScriptParser {
public:
  explicit ScriptParser(ScriptReader& in) : in_(in) {}

  Script run() {
    while (!in_.atEnd()) {
      if (const std::optional<std::string> caption = in_.quotation()) {
        waypoint().caption = shortened(*caption);
      } else if (!pastes_.read(in_)) {
        readCommand(in_.take().text);
      }
    }
    if (!unknown_.empty()) {
      script_.note = "the script has commands that Petri does not play: " + join(unknown_, ", ");
    }
    return std::move(script_);
  }

private:
  static std::string shortened(std::string_view text) {
    std::string_view rest = text;
    while (text.size() - rest.size() < maxCaption && takeUtf8(rest)) {
    }
    return std::string(text.substr(0, text.size() - rest.size()));
  }

  /// What follows a point of interest describes that, and not the waypoint.
  Script::Waypoint& waypoint() { return isAside_ ? aside_ : script_.waypoints.back(); }

  void readCommand(std::string_view word) {
    if (readCamera(word) || readTime(word) || readLabel(word) || readLook(word)) {
      return;
    }
    isAside_ = isAside_ || word == "POI";
    if (isCommand(word)) {
      noteUnknown(word);
    }
    while (!in_.atEnd() && (!isCommand(in_.peek()) || in_.peek() == "OFF")) {
      in_.take();
    }
  }

  void noteUnknown(std::string_view word) {
    const std::string name = printable(word.substr(0, 40));
    if (unknown_.size() <= maxListed && std::count(unknown_.begin(), unknown_.end(), name) == 0) {
      unknown_.push_back(unknown_.size() < maxListed ? name : "and more");
    }
  }

  /// Below 0 it is that many cells to a pixel.
  std::optional<double> readZoom() {
    const std::optional<double> zoom = in_.number();
    if (!zoom || *zoom == 0) {
      return std::nullopt;
    }
    return std::clamp(*zoom < 0 ? -1 / *zoom : *zoom, 0x1p-30, 256.0);
  }

  std::array<double, 2> readPair() {
    const double first = in_.number().value_or(0);
    return {first, in_.number().value_or(0)};
  }

  bool readCamera(std::string_view word) {
    if (word == "X" || word == "Y") {
      (word == "X" ? waypoint().x : waypoint().y) = in_.number();
    } else if (word == "Z" || word == "ZOOM") {
      waypoint().zoom = readZoom();
    } else if (word == "AUTOFIT") {
      script_.follows = !in_.accept("OFF");
    } else if (word == "TRACK" || word == "TRACKLOOP") {
      script_.loop = word == "TRACKLOOP" ? readGeneration() : script_.loop;
      script_.track = readPair();
    } else if (word == "TRACKBOX") { // The moves of its east, south, west and north sides.
      const std::array<double, 2> far = readPair();
      const std::array<double, 2> near = readPair();
      script_.track = {(far[0] + near[0]) / 2, (far[1] + near[1]) / 2};
      script_.follows = script_.follows || far != near;
    } else {
      return false;
    }
    return true;
  }

  /// Nothing for `OFF`.
  std::optional<std::int64_t> readGeneration() {
    const std::optional<std::int64_t> generation = in_.accept("OFF") ? std::nullopt : in_.whole();
    return generation > 0 ? generation : std::nullopt;
  }

  bool readTime(std::string_view word) {
    if (word == "T" || word == "PAUSE") {
      readWaypoint(word == "PAUSE");
    } else if (word == "GPS") {
      waypoint().rate = std::clamp(in_.number().value_or(1), 0.01, maxRate);
    } else if (word == "STEP") {
      waypoint().step = std::clamp<std::int64_t>(in_.whole().value_or(1), 1, 1 << 20);
    } else if (word == "AUTOSTART") {
      script_.starts = !in_.accept("OFF");
    } else if (word == "STOP" || word == "LOOP") {
      (word == "STOP" ? script_.stop : script_.loop) = readGeneration();
    } else {
      return false;
    }
    return true;
  }

  /// Their generations never fall. One at generation 0 with nothing before it is the start itself.
  void readWaypoint(bool isPause) {
    isAside_ = false;
    if (isPause) {
      script_.waypoints.push_back({.pause = std::clamp(in_.number().value_or(0), 0.0, maxPause)});
      return;
    }
    latest_ = std::max(latest_, in_.whole().value_or(0));
    if (latest_ > 0 || script_.waypoints.size() > 1) {
      script_.waypoints.push_back({.generation = latest_});
    }
  }

  bool readLabel(std::string_view word) {
    if (word == "LABEL") {
      const std::array<double, 2> place = readPair();
      label_.x = place[0];
      label_.y = place[1];
      label_.zoom = readZoom().value_or(1);
      in_.accept("FIXED");
      label_.text = shortened(in_.quotation().value_or(""));
      if (script_.labels.size() < maxLabels) {
        script_.labels.push_back(label_);
      } else {
        noteUnknown(fmt::format("LABEL after the first {}", maxLabels));
      }
    } else if (word == "LABELSIZE") {
      label_.size = std::clamp(in_.number().value_or(label_.size), 4.0, 128.0);
      in_.accept("FIXED");
    } else if (word == "LABELALPHA") {
      label_.alpha = std::clamp(in_.number().value_or(1), 0.0, 1.0);
    } else if (word == "LABELT") {
      in_.accept("ALL");
      label_.first = in_.whole().value_or(0);
      label_.last = in_.whole().value_or(maxCoordinate);
      in_.number(); // How long it takes to fade.
    } else if (word == "LABELTRACK") {
      in_.accept("FIXED");
      label_.drift = readPair();
    } else {
      return false;
    }
    return true;
  }

  bool readLook(std::string_view word) {
    if (word == "GRID") {
      script_.hasLines = !in_.accept("OFF");
    } else if (word == "THEME") {
      readTheme();
    } else if (word == "COLOR" || word == "COLOUR") {
      readColouring();
    } else {
      return false;
    }
    return true;
  }

  void readTheme() {
    const std::string name = in_.atEnd() ? "" : lower(in_.take().text);
    for (std::size_t number = 0; number < scriptThemes.size(); ++number) {
      if (name == std::to_string(number) || name == splitOnce(scriptThemes[number], ' ').first) {
        script_.colours = coloursOfTheme(scriptThemes[number]);
        return;
      }
    }
    if (name != "custom") {
      noteUnknown("THEME " + name);
    }
  }

  /// Three numbers, a name, or hexadecimal digits.
  std::optional<Colour> readColour() {
    if (const std::optional<std::int64_t> red = in_.whole()) {
      const std::array<double, 2> rest = readPair();
      const auto part = [](double value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0));
      };
      return Colour{part(static_cast<double>(*red)), part(rest[0]), part(rest[1])};
    }
    return in_.atEnd() ? std::nullopt : colourNamed(in_.take().text);
  }

  void readColouring() {
    const std::string part = in_.atEnd() ? "" : lower(in_.take().text);
    const std::optional<Colour> colour = readColour();
    const std::optional<State> state = parseInteger<State>(part);
    // Each sets one of the four colours, and perhaps the next.
    constexpr auto parts =
        std::to_array<std::tuple<std::string_view, int, int>>({{"background", 0, 0},
                                                               {"0", 0, 0},
                                                               {"alive", 1, 2},
                                                               {"1", 1, 2},
                                                               {"aliveramp", 2, 2},
                                                               {"dead", 3, 3}});
    const auto found = std::find_if(parts.begin(), parts.end(),
                                    [&](const auto& entry) { return std::get<0>(entry) == part; });
    if (!colour || (found == parts.end() && !state && part != "label")) {
      noteUnknown("COLOR " + part);
      return;
    }
    if (found != parts.end()) {
      script_.colours = script_.colours.value_or(coloursOfTheme(scriptThemes[0]));
      (*script_.colours)[std::get<1>(*found)] = (*script_.colours)[std::get<2>(*found)] = *colour;
    }
    if (state > 0) {
      script_.stateColours.emplace_back(*state, *colour);
    }
    label_.colour = part == "label" ? colour : label_.colour;
  }

  ScriptReader& in_;
  PasteReader pastes_;
  Script script_;
  /// The next label, as far as it is known.
  Script::Label label_;
  Script::Waypoint aside_;
  bool isAside_ = false;
  std::int64_t latest_ = 0;
  std::vector<std::string> unknown_;
};

} // namespace

std::optional<Script> Script::among(const std::vector<std::string>& comments) {
  ScriptReader in(comments);
  return in.atEnd() ? std::nullopt : std::optional(ScriptParser(in).run());
}

} // namespace petri::session
