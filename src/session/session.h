#pragma once

#include <utility>

#include "session/history.h"
#include "session/replay.h"
#include "session/value.h"
#include "session/viewer.h"
#include "view/tiling.h"

namespace petri::session {

enum class Turn { Left, Right, FlipX, FlipY };

/// A pattern file, and the generation and edition that it is of.
struct Written {
  Bytes bytes;
  std::vector<std::string> warnings;
  std::string_view ending;
  BigInt generation;
  int edition = 0;
};

/// A mark of the time line, as a pattern file.
struct KeptMark {
  BigInt generation;
  /// With none, it is the same as the latest state.
  std::optional<Bytes> bytes;
  bool isEdit = false;
  std::optional<BigInt> forgottenFrom;
};

/// What a page stores of a work. Its latest state is the furthest on the time line.
struct Kept {
  Bytes bytes;
  /// Only if the page does not have those of this edition.
  std::optional<std::vector<KeptMark>> marks;
  int edition = 0;
  int workNumber = 0;
  bool isEdited = false;
  std::string title;
  BigInt generation;
  BigInt population;
  std::optional<Bytes> thumbnail;
};

Bytes losslessFileOf(const Pattern& pattern);
/// The page's rule without its grid, for a session that has none of its rule files.
Rule ruleOfJob(const std::string& text);
/// Reads `5206`, `5,206`, `1e12` or `2^64`.
BigInt parseGeneration(const std::string& text);

/// One universe as a user works on it: its cells, rule, grid, selection, past and origin. Each
/// method is something that the user meant to do. One that throws has changed nothing, and one that
/// has nothing to change is not a thing to undo.
class Session {
public:
  /// A quarter of the resources' memory is for undo, and the rest for the cells.
  explicit Session(const Resources& resources = {.threads = 1});

  // Rule and grid: session_setup.cpp. Only a soup that no hand has touched is ever made again.

  /// A soup with no size gets the screen's.
  void open(Start start);
  /// Takes in a rule file. It opens the pattern that was waiting for it, or else becomes the rule.
  void addRule(const Rule& rule);
  /// Among the rule files that it has taken in.
  std::optional<Rule> ruleNamed(std::string_view name) const;
  /// The grid that would fill the window. It is used from the next start on.
  void setScreen(Point size) { screen_ = size; }
  /// Keeps the cells, unless the rule has other dimensions.
  void setRule(const std::string& text);
  /// One of `namedRules`, with its own soup unless the cells are edited.
  void choosePreset(const std::string& name, std::uint64_t seed);
  void toggleBirth(int count) { toggleCount(count, true); }
  void toggleSurvival(int count) { toggleCount(count, false); }
  /// An empty text means the screen's size, and `infinite` unbounded space.
  void setSize(const std::string& text);
  void setEdges(Edges edges);
  void setFill(double fill);
  /// These keep the seed of any noise or soup, and else take the one given.
  void setNoise(double chance, std::uint64_t seed) { setChance(&Noise::flip, chance, seed); }
  void setUpdateRate(double chance, std::uint64_t seed) {
    setChance(&Noise::updateRate, chance, seed);
  }
  void setThreads(int threads) { universe_.setThreads(std::clamp(threads, 1, maxThreads_)); }
  void randomise(std::uint64_t seed);
  void clear();

  // Cells: session_edits.cpp. Whatever of the selection lies off the grid is ignored.

  /// One that `continues` is undone with the one before.
  void stroke(Point from, Point to, State state, bool continues);
  /// Takes back the stroke under way, as if it had not been made.
  void cancelStroke();
  /// Selects between two corners, in the layer of the first.
  void select(Point from, Point to);
  void deselect() { setting_.selection.reset(); }
  /// Drops the selection unless it lies in that layer.
  void confineSelectionTo(std::optional<std::int64_t> layer);
  void eraseSelection();
  void fillSelection(std::uint64_t seed);
  /// Moves it as far as a drag between two cells.
  void moveSelection(Point from, Point to);
  /// Turns it about its middle.
  void turnSelection(Turn turn);
  /// As RLE, or as a macrocell if that would be vast.
  std::string copySelection() const;
  /// What is held follows the pointer until it is stamped.
  void hold(const Pattern& pattern);
  void holdSelection();
  void turnHeld(Turn turn);
  /// Puts the first cell of what is held at a place. The selection goes there too, or else goes.
  void stamp(Point at, bool selects);
  /// A picture of what is held, and the box that it covers.
  std::pair<Picture, Box> held() const;

  // Time: session_time.cpp. Going back keeps the future. A change then drops it, and so does a run
  // that passes a later change.

  /// Whatever runs from here on is a new thing to undo.
  void beginRun() { isInRun_ = false; }
  /// Sets the generation that `work` makes for. An earlier one is computed again from the past.
  void aimAt(const BigInt& generation);
  /// The goal, if one is still to be reached.
  BigInt destination() const { return goal_.value_or(universe_.generation()); }
  /// Like `aimAt`, but it takes up any later changes on the way, and so drops none.
  void goTo(const BigInt& generation);
  /// Aims at a generation on the time line as it was then, with the changes made on the way.
  void revisit(const BigInt& generation);
  void rewind();
  void halt() { goal_.reset(); }
  /// Works for about that long, and says whether the goal is reached. If `watched`, ages are kept
  /// true where that costs little; if not, they count pictures.
  bool work(double seconds, bool watched);
  /// Counts the cells, and puts that on the time line's chart.
  BigInt countCells();
  /// Whether `fillChart` has anything to do.
  bool hasChartHoles() const;
  void fillChart(double seconds);
  /// Whether there is a change that the time line has no mark for yet.
  bool isUnmarked() const;
  /// Of the last change on the time line, which may lie ahead.
  int lastEdition() const;

  // Undo: session_undo.cpp.

  void undo();
  void redo();

  // Analysis and export: session_exports.cpp.

  /// The first call starts the census, and each takes it a little further.
  const Census& countSoups(const std::string& rule, const std::string& symmetry,
                           std::uint64_t seed);
  /// A file for the app to save. With no format, one that loses nothing and keeps a tree.
  Written write(const std::optional<std::string>& format) const;
  /// The selection if there is one, and else all.
  Written writeChosen() const;

  // Kept work: session_keeping.cpp.

  /// The marks always include the start, the last edit by hand and the last change of all.
  Kept keep(int knownEdition) const;
  /// Opens a pattern as the latest state of a work, with its past.
  void openKept(const Pattern& latest, const std::vector<KeptMark>& marks, bool isEdited);

  /// What the user should be told of the last requests, though they were obeyed.
  std::vector<std::string> takeRemarks() { return std::exchange(remarks_, {}); }
  /// Ends any long call for good. This alone may be called from another thread.
  void interrupt() const { isInterrupted_ = true; }
  Monitor monitor() const { return {&isInterrupted_}; }
  std::uint64_t memory() const { return memory_; }
  int maxThreads() const { return maxThreads_; }
  bool isOpen() const { return setting_.startNumber > 0; }
  bool isFlat() const { return universe_.grid().dimensions() == 2; }
  Tiling tiling() const { return tilingOf(universe_.rule()); }
  const Universe& universe() const { return universe_; }
  /// For a change that is not to be undone, and so needs no snapshot.
  Universe& untracked();
  const Setting& setting() const { return setting_; }
  const History& history() const { return history_; }
  Viewer& viewer() { return viewer_; }

private:
  void begin(const Setup& setup, bool followsScreen, bool isGridChosen);
  /// Forgets what was known of the old cells.
  void startOver(bool followsScreen);
  void makeSoup(const Rule& rule, const Grid& grid, bool followsScreen, const Recipe& recipe,
                std::uint64_t seed);
  /// The grid for another start, which is the same unless it follows the screen.
  Grid nextGrid() const;
  void reshape(const Rule& rule, const Grid& asked, bool followsScreen, const Recipe& recipe);
  void changeRule(const Rule& rule, const Recipe& recipe);
  void toggleCount(int count, bool isBirth);
  void setChance(double Noise::* which, double chance, std::uint64_t seed);

  std::optional<Box> selectionOnGrid() const;
  Pattern selectedCells() const;
  /// Turns the selected cells, and puts the turned box's first cell at `to`.
  void relocateSelection(const Orientation& turn, Point to);

  /// Null if the universe is too large for one.
  Snapshot snapshot();
  /// Does something that can be undone.
  void change(const std::function<void()>& action);
  /// The same for an edit of cells by hand, which is taken back if it fails half-way.
  void edit(const std::function<void()>& action);
  void record(const Moment& before);
  void noteChange();
  void noteEdit();
  void noteProgress();
  void dropFutureFrom(const BigInt& generation);
  void restore(const Moment& moment);
  void mark();
  void returnTo(const BigInt& generation);
  /// Runs a reversible rule backwards from the start of the time line, which then starts there.
  void undoGenerations(const BigInt& generation);
  std::vector<KeptMark> keptMarks(const BigInt& latest) const;
  BigInt lastToChart() const;
  std::int64_t generationsToTrace(const BigInt& left) const;

  std::uint64_t memory_;
  Universe universe_;
  int maxThreads_ = universe_.threads();
  mutable std::atomic<bool> isInterrupted_ = false;
  Setting setting_;
  /// The last number that a start, a work or an edition was given.
  int serial_ = 0;
  Point screen_{64, 64, 1};
  History history_{memory_ / 4};
  Viewer viewer_;
  Replay replay_;
  std::vector<std::string> remarks_;
  std::optional<Census> census_;
  /// Of the universe as it is now, if one has been made.
  Snapshot snapshot_;
  std::vector<Rule> ruleFiles_;
  /// A start whose rule file has not come yet.
  std::optional<Setup> waiting_;
  std::optional<Pattern> held_;
  Box heldBox_;

  /// Whether the last thing to undo is the stroke, or the run, that is under way.
  bool isInStroke_ = false;
  bool isInRun_ = false;
  std::optional<BigInt> goal_;
  /// Where to leave a waypoint on the way to the goal.
  std::optional<BigInt> stopover_;
  /// The seconds of work that may pass before the next waypoint.
  double untilWaypoint_ = 0;
  bool isSeeking_ = false;
};

} // namespace petri::session
