#include "formats/pastes.h"

#include <fmt/format.h>
#include <map>
#include <utility>

#include "formats/rle_items.h"
#include "pattern/run_list.h"
#include "pattern/transforms.h"
#include "rule/symmetry.h"

namespace petri {
namespace {

constexpr std::int64_t maxCellsPasted = 1 << 22;
/// Each paste counts as this many cells more, so that one limit bounds their number too.
constexpr std::int64_t costOfPaste = 64;
constexpr std::int64_t farthestPaste = std::int64_t{1} << 52;
constexpr std::size_t maxPasteWarnings = 5;

constexpr auto transforms = std::to_array<std::pair<std::string_view, Symmetry>>({
    {"IDENTITY", {}},
    {"FLIP", halfTurn},
    {"FLIPX", flipX},
    {"FLIPY", flipY},
    {"SWAPXY", flipDiagonal},
    {"SWAPXYFLIP", flipOtherDiagonal},
    {"RCW", quarterTurn},
    {"RCCW", {{0, -1}, {1, 0}}},
});

bool isPartOfRle(std::string_view word) {
  return !word.empty() &&
         word.find_first_not_of("0123456789bo.$!pqrstuvwxyABCDEFGHIJKLMNOPQRSTUVWX") == word.npos &&
         word.find_first_of("bo.$!") != word.npos;
}

template <class Entries> auto lastNamed(const Entries& entries, std::string_view name) {
  return std::find_if(entries.rbegin(), entries.rend(),
                      [&](const auto& entry) { return entry.first == name; });
}

/// Reads a place and a transform, each of which may be left out, and does those to the cells.
void place(ScriptReader& in, std::vector<Run>& cells) {
  Point offset;
  offset.x = in.whole().value_or(0);
  offset.y = in.whole().value_or(0);
  const auto found = lastNamed(transforms, in.peek());
  const Symmetry symmetry =
      found != transforms.rend() && in.accept(found->first) ? found->second : Symmetry();
  for (Run& cell : cells) {
    cell.first = symmetry(cell.first) + offset;
  }
}

/// Cells one by one, so that each of many small pastes costs little.
class Canvas {
public:
  /// Any mode but `Or` acts within the box around the cells.
  void paste(const Cells& cells, Point offset, Mode mode) {
    if (cells.population() + std::ssize(states_) > 2 * maxCellsPasted) {
      throw Error(Subject::Pattern, "a script can paste among up to 2^23 cells");
    }
    States own;
    cells.visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        for (std::int64_t x = 0; x < run.length; ++x) {
          own.emplace_hint(own.end(), std::pair(run.first.y + offset.y, run.first.x + x + offset.x),
                           run.state);
        }
      }
    });
    if (mode == Mode::Copy || mode == Mode::And) {
      const Box box = cells.bounds()->box();
      for (auto cell = states_.lower_bound({box.first.y, box.first.x});
           cell != states_.end() && cell->first.first <= box.last().y;) {
        const bool goes = box.contains(Point{cell->first.second, cell->first.first}) &&
                          !own.contains(cell->first);
        cell = goes ? states_.erase(cell) : std::next(cell);
      }
    }
    for (const auto& [place, state] : own) {
      if (mode != Mode::And && (mode != Mode::Xor || states_.erase(place) == 0)) {
        states_[place] = state;
      }
    }
  }

  std::shared_ptr<RunList> cellsFrom(Point origin) const {
    auto list = std::make_shared<RunList>();
    for (const auto& [place, state] : states_) {
      list->append({Point{place.second, place.first} - origin, 1, state});
    }
    return list;
  }

private:
  /// By y and x.
  using States = std::map<std::pair<std::int64_t, std::int64_t>, State>;
  States states_;
};

PasteReader allPastesIn(const std::vector<std::string>& comments) {
  PasteReader reader;
  for (ScriptReader in(comments); !in.atEnd();) {
    if (!reader.read(in)) {
      in.take();
    }
  }
  return reader;
}

} // namespace

std::optional<std::int64_t> Paste::nextAfter(std::int64_t generation) const {
  const std::int64_t next =
      generation < first ? first : first + ((generation - first) / interval + 1) * interval;
  return next <= last ? std::optional(next) : std::nullopt;
}

Point Paste::offsetAt(std::int64_t generation) const {
  const auto along = [&](int axis) {
    const BigInt distance = BigInt(delta[axis]) * ((generation - first) / interval);
    return *std::clamp<BigInt>(distance, -maxCoordinate, maxCoordinate).toInt64();
  };
  return {along(0), along(1)};
}

bool PasteReader::read(ScriptReader& in) {
  if (in.peek() == "PASTE") {
    readPaste(in);
  } else if (in.accept("RLE")) {
    const std::string_view name = in.atEnd() ? "" : in.take().text;
    if (std::optional<std::vector<Run>> cells = readCells(in)) {
      named_.emplace_back(name, std::move(*cells));
    }
  } else if (in.accept("PASTEMODE")) {
    readMode(in);
  } else if (in.accept("PASTET")) {
    readTimes(in);
  } else if (in.accept("PASTEDELTA")) {
    delta_.x = in.whole().value_or(0);
    delta_.y = in.whole().value_or(0);
  } else if (in.accept("RECIPE")) {
    auto& gaps =
        recipes_.emplace_back(in.atEnd() ? "" : in.take().text, std::vector<std::int64_t>()).second;
    while (const std::optional<std::int64_t> gap = in.whole()) {
      gaps.push_back(*gap);
    }
  } else {
    return false;
  }
  return true;
}

/// By name, or as RLE that may be broken into words.
std::optional<std::vector<Run>> PasteReader::readCells(ScriptReader& in) {
  std::vector<Run> cells;
  if (const auto found = lastNamed(named_, in.peek()); found != named_.rend()) {
    in.take();
    cells = found->second;
  } else {
    std::string text(in.peek().empty() ? "" : in.take().text);
    while (!text.ends_with('!') && isPartOfRle(in.peek()) && !parseReal(in.peek())) {
      text += in.take().text;
    }
    Pattern pattern;
    try {
      Source source(text, "the script", maxCellsPasted * sizeof(Run));
      readItems(source, pattern, Dialect::Rle);
    } catch (const Error&) {
      warn("the script's " + quote(text) +
           " is no pattern that Petri reads, so its cells are missing");
      return std::nullopt;
    }
    if (pattern.cells->population() > maxCellsPasted) {
      throw Error(Subject::Pattern, "the script has more cells than the limit of 2^22");
    }
    pattern.cells->visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        for (std::int64_t x = 0; x < run.length; ++x) {
          cells.push_back({run.first + Point{x}, 1, run.state});
        }
      }
    });
  }
  cellsInAll_ += std::ssize(cells) + costOfPaste * std::ssize(times_);
  if (cellsInAll_ > maxCellsPasted) {
    throw Error(Subject::Pattern,
                "the script pastes more than the limit of 2^22 cells or 2^16 times");
  }
  place(in, cells);
  const auto isFar = [](const Run& cell) {
    return std::max(std::abs(cell.first.x), std::abs(cell.first.y)) > farthestPaste;
  };
  if (std::any_of(cells.begin(), cells.end(), isFar)) {
    throw Error(Subject::Pattern, "the script pastes beyond the limit of 2^52 from the origin");
  }
  return cells;
}

void PasteReader::readPaste(ScriptReader& in) {
  const std::size_t start = in.position();
  in.take();
  std::optional<std::vector<Run>> cells = readCells(in);
  if (!cells || !mode_ || cells->empty()) {
    return;
  }
  const Pattern pattern{.cells = listOf(std::move(*cells)), .position = Point{}};
  for (Paste paste : times_) {
    paste.cells = pattern;
    paste.mode = *mode_;
    paste.delta = delta_;
    paste.isSpent = times_.back().last == 0;
    pastes.push_back(paste);
  }
  if (times_.back().last == 0) {
    spent.insert(spent.end(), in.words().begin() + start, in.words().begin() + in.position());
  }
}

void PasteReader::readMode(ScriptReader& in) {
  constexpr auto modes = std::to_array<std::pair<std::string_view, Mode>>({{"OR", Mode::Or},
                                                                           {"COPY", Mode::Copy},
                                                                           {"XOR", Mode::Xor},
                                                                           {"AND", Mode::And},
                                                                           {"7", Mode::Or},
                                                                           {"3", Mode::Copy},
                                                                           {"6", Mode::Xor},
                                                                           {"1", Mode::And}});
  const std::string_view name = in.atEnd() ? "" : in.take().text;
  const auto found = lastNamed(modes, name);
  mode_ = found != modes.rend() ? std::optional(found->second) : std::nullopt;
  if (!mode_) {
    warn("Petri lacks the script's PASTEMODE " + quote(name) + ", so those pastes are left out");
  }
}

/// `EVERY interval [first [last]]`, or a first generation and then gaps, or recipes of gaps.
void PasteReader::readTimes(ScriptReader& in) {
  const auto time = [&](std::int64_t otherwise) {
    return std::max<std::int64_t>(in.whole().value_or(otherwise), 0);
  };
  if (in.accept("EVERY")) {
    const std::int64_t interval = std::max<std::int64_t>(time(1), 1);
    const std::int64_t first = time(0);
    times_ = {{.first = first, .last = time(maxCoordinate), .interval = interval}};
    return;
  }
  times_.clear();
  const auto addAfter = [&](std::int64_t gap) {
    if (std::ssize(times_) > maxCellsPasted / costOfPaste) {
      throw Error(Subject::Pattern, "the script pastes more than the limit of 2^16 times");
    }
    const std::int64_t when = std::clamp<std::int64_t>(
        (times_.empty() ? 0 : times_.back().first) + gap, 0, maxCoordinate);
    times_.push_back({.first = when, .last = when});
  };
  addAfter(time(0));
  while (true) {
    if (const auto recipe = lastNamed(recipes_, in.peek());
        recipe != recipes_.rend() && !in.atEnd()) {
      in.take();
      std::for_each(recipe->second.begin(), recipe->second.end(), addAfter);
    } else if (const std::optional<std::int64_t> gap = in.whole()) {
      addAfter(*gap);
    } else {
      return;
    }
  }
}

void PasteReader::warn(const std::string& warning) {
  if (warnings.size() < maxPasteWarnings) {
    warnings.push_back(warning);
  }
}

void pasteAtStart(Pattern& pattern) {
  const PasteReader reader = allPastesIn(pattern.comments);
  pattern.warnings.insert(pattern.warnings.end(), reader.warnings.begin(), reader.warnings.end());
  if (reader.pastes.empty() || pattern.dimensions != 2) {
    return;
  }
  // A script counts from the middle of a bounded grid, where the pattern's own cells go.
  if (!pattern.position && pattern.grid.value_or(Grid()) != Grid()) {
    pattern.position = Box::centred({pattern.declaredSize.x, pattern.declaredSize.y, 1}).first;
  }
  for (const Paste& paste : reader.pastes) {
    if (pattern.rule && paste.cells.cells->highestState() >= pattern.rule->states()) {
      throw Error(Subject::Pattern,
                  fmt::format("the script pastes a state that {} lacks", pattern.rule->text()));
    }
  }
  const Point origin = pattern.position.value_or(Point{});
  Canvas canvas;
  bool hasCanvas = false;
  for (const Paste& paste : reader.pastes) {
    if (paste.first == 0 && (paste.isSpent || pattern.generation == 0)) {
      if (!std::exchange(hasCanvas, true)) {
        canvas.paste(*pattern.cells, origin, Mode::Or);
      }
      canvas.paste(*paste.cells.cells, {}, paste.mode);
    }
  }
  pattern.cells = hasCanvas ? canvas.cellsFrom(origin) : pattern.cells;
  pattern.comments = withoutWords(pattern.comments, reader.spent);
}

std::vector<Paste> laterPastesIn(const std::vector<std::string>& comments) {
  std::vector<Paste> pastes = allPastesIn(comments).pastes;
  std::erase_if(pastes, [](const Paste& paste) { return paste.last == 0; });
  return pastes;
}

} // namespace petri
