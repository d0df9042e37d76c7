// Every request that a page or the npm package can make. To add one, list it here, and build the
// target `update_types`.

#include "rule/rule_file.h"
#include "session/dispatcher.h"
#include "session/program.h"

namespace petri::session {
namespace {

void openStart(Player& player, const StartMessage& start, const std::optional<FirstView>& view) {
  const std::string_view file = start.file ? start.file->view : "";
  if (startsRuleFile(file) || isRuleFileName(start.fileName)) {
    player.change().addRule(Rule::fromFile(file, {start.fileName}));
  } else {
    player.open(start.toStart(player.session()),
                view.value_or(firstViewOf(start.pattern.value_or(""))));
  }
}

/// Gives the number of the work that it has become.
int restore(Player& player, const Bytes& file, const std::vector<KeptMark>& marks, bool isEdited,
            const FirstView& view) {
  const Session& session = player.session();
  player.openKept(readPattern(file.view, "the kept work", session.memory()), marks, isEdited, view);
  return session.setting().workNumber;
}

Kept keep(const Session& session, int knownEdition, const Colours& colours) {
  constexpr int maxThumbnailCubes = 32;
  const Universe& universe = session.universe();
  Kept kept = session.keep(knownEdition);
  if (kept.generation == universe.generation() && kept.population > 0) {
    // A pattern that is too wide for a picture is kept without one.
    problemIn([&] { kept.thumbnail = thumbnailOf(universe, colours, maxThumbnailCubes); });
  }
  return kept;
}

Outline hold(Session& session, const StartMessage& start) {
  const std::optional<Pattern> pattern = start.toStart(session).pattern;
  session.hold(pattern ? *pattern : throw Malformed("start: expected a pattern or a file"));
  return outlineOfHeld(session);
}

std::string cutSelection(Session& session) {
  std::string text = session.copySelection();
  session.eraseSelection();
  return text;
}

Outline holdSelection(Session& session) {
  session.holdSelection();
  return outlineOfHeld(session);
}

Outline turnHeld(Session& session, Turn turn) {
  session.turnHeld(turn);
  return outlineOfHeld(session);
}

Survey survey(const Session& session, int dimensions, std::uint64_t seed) {
  constexpr int rulesAtOnce = 4;
  return explore(dimensions, rulesAtOnce, seed, {.threads = 1}, session.monitor()).at(0);
}

/// One core is left for the session that plays on meanwhile.
SearchResult searchBeside(const Session& session, const Search& sought) {
  return petri::search(
      sought, {.threads = std::max(session.maxThreads() - 1, 1), .memory = session.memory()},
      session.monitor());
}

SearchResult searchBox(const Session& session, Search::Goal goal, const std::string& rule,
                       const std::string& box, int period, const std::vector<std::int64_t>& move) {
  const Rule own = ruleOfJob(rule);
  if (box.empty() || Grid::parseSize(box).dimensions() != own.dimensions()) {
    throw Error(Subject::Size,
                own.dimensions() == 2 ? "give a box such as 7x5" : "give a box such as 5x5x5");
  }
  return searchBeside(session, searchOf({.goal = goal, .period = period}, own.text(), box, move));
}

/// Of the cells as if they lay in unbounded space.
SearchResult searchParent(const Session& session) {
  constexpr int margin = 2;
  Pattern target = session.universe().snapshot();
  target.grid.reset();
  return searchBeside(session, {.goal = Search::Goal::Predecessor,
                                .rule = session.universe().rule(),
                                .target = target,
                                .margin = margin});
}

Facts facts(const Session& session) { return {program::identify(session, std::nullopt)}; }
auto bounds(const Session& session) { return nearBounds(session.universe()); }
auto explain(const Session& session, Point cell) { return insightInto(session.universe(), cell); }
Catalogue catalogue(const Session& /*session*/) { return {}; }
void ping(const Session& /*session*/) {}

Bytes thumbnail(const Session& /*session*/, const std::string& name, const Colours& colours) {
  return thumbnailOf(name, colours);
}

} // namespace

const std::vector<Request>& requests() {
  static const std::vector<Request> all{
      // The start, the rule and the grid.
      request<openStart>("open", "start", "view"),
      request<restore>("restore", "file", "marks", "isEdited", "view"),
      request<&Session::randomise>("randomise", "seed"),
      request<&Session::clear>("clear"),
      request<&Session::setRule>("setRule", "text"),
      request<&Session::choosePreset>("choosePreset", "name", "seed"),
      request<&Session::toggleBirth>("toggleBirth", "count"),
      request<&Session::toggleSurvival>("toggleSurvival", "count"),
      request<&Session::setSize>("setSize", "text"),
      request<&Session::setEdges>("setEdges", "edges"),
      request<&Session::setFill>("setFill", "fill"),
      request<&Session::setNoise>("setNoise", "chance", "seed"),
      request<&Session::setUpdateRate>("setUpdateRate", "chance", "seed"),
      request<&Session::setThreads>("setThreads", "count"),
      // Edits.
      request<&Session::stroke>("stroke", "from", "to", "state", "continues"),
      request<&Session::cancelStroke>("cancelStroke"),
      request<&Player::build>("build", "ray", "state"),
      request<&Session::select>("select", "from", "to"),
      request<&Player::selectAll>("selectAll"),
      request<&Session::deselect>("deselect"),
      request<&Session::eraseSelection>("eraseSelection"),
      request<&Session::fillSelection>("fillSelection", "seed"),
      request<&Session::moveSelection>("moveSelection", "from", "to"),
      request<&Session::turnSelection>("turnSelection", "turn"),
      request<&Session::copySelection>("copySelection"),
      request<cutSelection>("cutSelection"),
      request<holdSelection>("holdSelection"),
      request<hold>("hold", "start"),
      request<turnHeld>("turnHeld", "turn"),
      request<&Session::stamp>("stamp", "at", "selects"),
      // Time.
      request<&Player::pace>("pace", "speed"),
      request<&Player::step>("step", "by"),
      request<&Player::goTo>("goTo", "generation"),
      request<&Player::rewind>("rewind"),
      request<&Player::scrub>("scrub", "share", "continues"),
      request<&Session::undo>("undo"),
      request<&Session::redo>("redo"),
      // The view.
      request<&Player::look>("look", "view"),
      request<&Player::fit>("fit"),
      request<&Player::shown>("shown", "paintTime"),
      request<bounds>("bounds"),
      request<&Player::cellsInView>("cellsInView"),
      request<explain>("explain", "cell"),
      request<catalogue>("catalogue"),
      request<thumbnail>("thumbnail", "name", "colours"),
      // Analysis and export.
      request<facts>("facts"),
      request<&Session::countSoups>("census", "rule", "symmetry", "seed"),
      request<survey>("survey", "dimensions", "seed"),
      request<searchBox>("searchBox", "goal", "rule", "box", "period", "move"),
      request<searchParent>("searchParent"),
      request<&Session::write>("write", "format"),
      request<&Session::writeChosen>("writeChosen"),
      request<&Player::post>("post", "speed", "hasLines", "plays"),
      request<keep>("keep", "knownEdition", "colours"),
      request<previewOf>("preview", "shot"),
      request<program::render>("render", "medium", "shot"),
      // For a program, which wants no window, clock or undo.
      request<program::load>("load", "start"),
      request<program::loadCells>("loadCells", "start", "points", "dimensions"),
      request<program::advance>("advance", "generations"),
      request<&Session::universe>("status"),
      request<program::cells>("cells", "box"),
      request<program::put>("put", "box", "states"),
      request<program::paste>("paste", "file", "offset", "mode"),
      request<program::rotate>("rotate", "degrees", "axis"),
      request<program::flip>("flip", "axis"),
      request<program::move>("move", "offset"),
      request<program::crop>("crop", "box"),
      request<program::combine>("combine", "file", "mode"),
      request<program::hasSameCells>("hasSameCells", "file"),
      request<program::identify>("identify", "generations"),
      request<program::objects>("objects", "file"),
      request<program::particles>("particles"),
      request<program::history>("history", "generations", "step"),
      request<program::measure>("measure", "generations", "every"),
      request<program::settle>("settle", "generations"),
      request<program::stepMany>("stepMany", "rule", "size", "states", "generations"),
      request<program::sweep>("sweep", "options"),
      request<program::census>("countSoups", "soups", "rule", "symmetry", "seed", "side", "fill",
                               "root"),
      request<program::explore>("explore", "rules", "count", "dimensions", "seed"),
      request<program::text>("text", "format"),
      request<&Player::show>("show", "order"),
      request<ping>("ping"),
  };
  return all;
}

} // namespace petri::session
