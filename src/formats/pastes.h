#pragma once

// The commands of a script that add cells: RLE, PASTE, PASTEMODE, PASTET, PASTEDELTA and RECIPE.

#include "formats/script_words.h"

namespace petri {

struct Paste {
  Pattern cells;
  Mode mode = Mode::Or;
  /// It is made at the first generation, and then at each interval up to the last, further on by
  /// the delta each time.
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::int64_t interval = 1;
  Point delta;
  /// Whether its command has no later time, and so is taken out of the script once it is made.
  bool isSpent = false;

  /// The first generation after that one at which it is made.
  std::optional<std::int64_t> nextAfter(std::int64_t generation) const;
  /// How far it has moved by then.
  Point offsetAt(std::int64_t generation) const;
};

/// Reads those commands one at a time, as they come among the others.
class PasteReader {
public:
  /// Whether the reader's next word began one, which it has then taken.
  bool read(ScriptReader& in);

  std::vector<Paste> pastes;
  /// The words of those that are made only at generation 0.
  std::vector<ScriptWord> spent;
  std::vector<std::string> warnings;

private:
  std::optional<std::vector<Run>> readCells(ScriptReader& in);
  void readPaste(ScriptReader& in);
  void readMode(ScriptReader& in);
  void readTimes(ScriptReader& in);
  void warn(const std::string& warning);

  std::vector<std::pair<std::string_view, std::vector<Run>>> named_;
  std::vector<std::pair<std::string_view, std::vector<std::int64_t>>> recipes_;
  /// These hold for the pastes that follow. There is no mode if it is one that Petri lacks.
  std::optional<Mode> mode_ = Mode::Or;
  std::vector<Paste> times_{Paste()};
  Point delta_;
  std::int64_t cellsInAll_ = 0;
};

/// Adds the cells that the pattern's script pastes at the start, and takes those commands out of
/// it.
void pasteAtStart(Pattern& pattern);
/// The pastes that come later.
std::vector<Paste> laterPastesIn(const std::vector<std::string>& comments);

} // namespace petri
