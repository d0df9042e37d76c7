#include "session/messages.h"

#include "rule/parts.h"
#include "rule/phases.h"
#include "view/facets.h"

namespace petri::session {
namespace {

/// What is too far to be a position becomes the farthest one.
std::int64_t nearestCoordinate(const BigInt& number) {
  return std::clamp<BigInt>(number, -maxCoordinate, maxCoordinate).toInt64().value_or(0);
}

/// In a message and in a link, a camera counts in 65536ths of a cell.
void describeCoordinate(Fields& field, const char* name, Coordinate& place) {
  constexpr int parts = 65536;
  BigInt count = BigInt(place.cell) * parts + std::llround(place.fraction * parts);
  field(name, count);
  // A double gives the cell roughly, and then gives exactly what is left over.
  const Coordinate rough{(Coordinate() + count.toDouble() / parts).cell};
  place = rough + (count - BigInt(rough.cell) * parts).toDouble() / parts;
}

void describeLayer(Fields& field, std::optional<std::int64_t>& layer) {
  std::optional<BigInt> number = layer;
  field("layer", number);
  layer = number ? std::optional(nearestCoordinate(*number)) : std::nullopt;
}

/// A number that is brought within bounds as it is read.
template <class T>
void describeWithin(Fields& field, const char* name, T& member, double min, double max) {
  double number = member;
  field.optional(name, number);
  member = static_cast<T>(std::clamp(number, min, max));
}

} // namespace

Choices choicesOf(Tag<Edges> /*type*/) {
  return {"Edges", {"wrap", "dead", "klein-top", "klein-sides", "cross-surface", "sphere"}};
}
Choices choicesOf(Tag<Tiling> /*type*/) { return {"Tiling", {"squares", "hexagons", "triangles"}}; }
Choices choicesOf(Tag<Turn> /*type*/) { return {"Turn", {"left", "right", "flipX", "flipY"}}; }
Choices choicesOf(Tag<Frame::Kind> /*type*/) { return {"FrameKind", {"flat", "points", "faces"}}; }
Choices choicesOf(Tag<Activity> /*type*/) { return {"Activity", {"idle", "playing", "seeking"}}; }
Choices choicesOf(Tag<Problem::Cause> /*type*/) {
  return {"Subject",
          {"pattern", "rule", "size", "fill", "seed", "generations", "engine", "other", "malformed",
           "fatal"}};
}

// What a page sends.

void describe(Fields& field, Point& point) {
  constexpr std::array names{"x", "y", "z"};
  field.begin("Point");
  for (int axis = 0; axis < 3; ++axis) {
    BigInt coordinate = point[axis];
    field(names[axis], coordinate);
    point[axis] = nearestCoordinate(coordinate);
  }
}

void describe(Fields& field, Box& box) {
  field.begin("Box");
  field("first", box.first);
  field("size", box.size);
}

void describe(Fields& field, StartMessage& start) {
  field.begin("Start", "The texts of a start, named as in a link and on the command line.");
  field("pattern", start.pattern);
  field("file", start.file);
  field.optional("fileName", start.fileName);
  field("format", start.format);
  field("rule", start.texts.rule);
  field("size", start.texts.size);
  field("edges", start.texts.edges);
  field("fill", start.texts.fill);
  field("seed", start.texts.seed);
  field("soup", start.texts.soupSize);
  field("noise", start.texts.noise);
  field("updateRate", start.texts.updateRate);
}

Start StartMessage::toStart(const Session& session) const {
  Start start = texts;
  if (file) {
    start.pattern = readPattern(
        file->view, fileName, session.memory(),
        {format.value_or(""), [&](std::string_view name) { return session.ruleNamed(name); }});
  } else if (pattern) {
    start.pattern = builtInPattern(*pattern);
  }
  return start;
}

void describe(Fields& field, KeptMark& mark) {
  field.begin("KeptMark", "A change on the time line. With no bytes, it is the latest state.");
  field("generation", mark.generation);
  field("bytes", mark.bytes);
  field("isEdit", mark.isEdit);
  field("forgottenFrom", mark.forgottenFrom);
}

void describe(Fields& field, Ray& ray) {
  field.begin("Ray", "A line of sight, in cells, which starts at `from` beyond the anchor.");
  field("anchor", ray.anchor);
  field("from", ray.from);
  field("direction", ray.direction);
}

void describe(Fields& field, Speed& speed) {
  field.begin("Speed", "Steps a second, or no rate for flat out, and generations to a step.");
  field("rate", speed.rate);
  field("step", speed.step);
}

void describe(Fields& field, Viewport& viewport) {
  constexpr double maxSide = 1 << 16;
  field.begin("Viewport", "The window in CSS pixels, and how much the bars and a panel cover.");
  field("width", viewport.width);
  field("height", viewport.height);
  field("top", viewport.top);
  field("bottom", viewport.bottom);
  field("pixelRatio", viewport.pixelRatio);
  field("right", viewport.right);
  viewport = {
      std::clamp(viewport.width, 1.0, maxSide),        std::clamp(viewport.height, 1.0, maxSide),
      std::clamp(viewport.top, 0.0, maxSide),          std::clamp(viewport.bottom, 0.0, maxSide),
      std::clamp(viewport.pixelRatio, 1.0 / 16, 16.0), std::clamp(viewport.right, 0.0, maxSide)};
}

void describe(Fields& field, FlatCamera& camera) {
  field.begin("Camera", "What is in the middle, in 65536ths of a cell, and CSS pixels to a cell.");
  describeCoordinate(field, "x", camera.x);
  describeCoordinate(field, "y", camera.y);
  field("scale", camera.scale);
  field.optional("fitted", camera.fitted);
  camera.scale = std::clamp(camera.scale, 0x1p-60, 0x1p16);
}

void describe(Fields& field, OwnColours& colours) {
  field.begin("OwnColours");
  field("background", colours.background);
  field("young", colours.young);
  field("old", colours.old);
  field("trail", colours.trail);
}

void describe(Fields& field, Colours& colours) {
  field.begin("Colours");
  field("theme", colours.theme);
  field("own", colours.own);
}

void describe(Fields& field, View& view) {
  field.begin("View", "How the page wants to see the cells. See src/session/framer.h.");
  field("viewport", view.viewport);
  field("camera", view.camera);
  field("fitting", view.fitting);
  field("serial", view.serial);
  field("posing", view.posing);
  field("isHeld", view.isHeld);
  field("follows", view.follows);
  describeLayer(field, view.layer);
  field("cubes", view.solid.cubes);
  field("cuts", view.solid.cuts);
  field("budget", view.solid.budget);
  field("colours", view.colours);
}

void describe(Fields& field, FirstView& view) {
  field.begin("FirstView", "How a start is to be seen. What is left out is chosen to suit.");
  field("camera", view.camera);
  field("follows", view.follows);
  describeLayer(field, view.layer);
  field.optional("cuts", view.cuts);
}

void describe(Fields& field, Shot& shot) {
  const auto generations = [&](const char* name) {
    std::optional<std::string> text;
    field(name, text);
    return text ? std::optional(parseGeneration(*text)) : std::nullopt;
  };
  Colours colours;
  field.begin("Shot", "What to render, as `petri render` takes it.");
  shot.generations = generations("generations");
  shot.from = generations("from").value_or(0);
  shot.step = generations("step").value_or(1);
  // Sizes that are out of range stay so, for the renderer to refuse.
  describeWithin(field, "width", shot.look.width, -1, 1e6);
  describeWithin(field, "height", shot.look.height, -1, 1e6);
  field.optional("scale", shot.look.scale);
  field.optional("yaw", shot.look.yaw);
  field.optional("pitch", shot.look.pitch);
  field.optional("colouring", shot.look.colouring);
  field.optional("slice", shot.look.slice);
  field("view", shot.view);
  field.optional("plain", shot.look.plain);
  field.optional("fps", shot.fps);
  field.optional("spin", shot.spin);
  field.optional("particles", shot.look.particles);
  field.optional("cuts", shot.look.cuts);
  field.optional("transparent", shot.look.transparent);
  field.optional("sheet", shot.sheet);
  field.optional("columns", shot.columns);
  field.optional("loose", shot.loose);
  field.optional("base", shot.base);
  field("colours", colours);
  shot.look.theme = colours.toTheme();
}

void describe(Fields& field, SweepOptions& options) {
  field.begin("SweepOptions", "As `petri sweep` takes them.");
  field("rules", options.rules);
  field("sizes", options.sizes);
  field("edges", options.edges);
  field("fills", options.fills);
  field("noises", options.noises);
  field("updateRates", options.updateRates);
  field.optional("seeds", options.seeds);
  field.optional("seed", options.firstSeed);
  field.optional("generations", options.generations);
}

void describe(Fields& field, EmbeddedView::Order& order) {
  field.begin("Order", "What an embedded view asks for. See src/session/embedded_view.h.");
  describeWithin(field, "seconds", order.seconds, 0, 1e6);
  field("width", order.width);
  field("height", order.height);
  describeWithin(field, "pixelRatio", order.pixelRatio, 1.0 / 16, 16);
  field("speed", order.speed);
  field("theme", order.theme);
}

// What a page is told.

void describe(Fields& field, const Label& caption) {
  field.begin("Label",
              "A script's text, at a place among the cells or in an embedded view's image.");
  field("x", caption.x);
  field("y", caption.y);
  field("size", caption.size);
  field("alpha", caption.alpha);
  field("colour", caption.colour);
  field("text", caption.text);
}

void describe(Fields& field, const EmbeddedView::Frame& frame) {
  field.begin("Showing", "What an embedded view shows. See src/session/embedded_view.h.");
  field("pixels", frame.pixels);
  field("labels", frame.labels);
  field("caption", frame.caption);
  field("ink", frame.ink);
  field("ground", frame.ground);
  field("isStopped", frame.isStopped);
  field("starts", frame.starts);
  field("note", frame.note);
}

/// A script at one moment and zoom.
struct Performance {
  const Performer* performer = nullptr;
  double zoom = 1;
};

void describe(Fields& field, const Performance& performance) {
  const Performer* const performer = performance.performer;
  const Script none;
  const Script& script = performer != nullptr ? performer->script() : none;
  field.begin("Performance", "What a pattern's script asks of the page, and shows now.");
  field("starts", script.starts);
  field("speed", performer != nullptr ? performer->speed() : std::nullopt);
  field("hasLines", script.hasLines);
  field("colours", script.colours ? std::optional(ownColoursOf(*script.colours)) : std::nullopt);
  field("note", script.note);
  field("labels",
        performer != nullptr ? performer->labels(performance.zoom) : std::vector<Label>());
  field("caption", performer != nullptr ? performer->caption() : "");
}

void describe(Fields& field, const Session& session) {
  const Universe& universe = session.universe();
  const Setting& setting = session.setting();
  const Rule& rule = universe.rule();
  const Grid& grid = universe.grid();
  const bool isPlain = grid.isBounded() ? grid.shift() == Point{} : grid.suffix().empty();
  const Origin& origin = setting.origin;
  field.begin("World", "All that is known of the cells, apart from their picture and counts.");
  field("dimensions", grid.dimensions());
  field("rule", rule.text() + (isPlain ? "" : grid.suffix()));
  field("states", rule.states());
  field("neighbours", rule.neighbours().size());
  field("crowded", crowdedCount(rule));
  field("tiling", session.tiling());
  field("totalistic", rule.isTotalistic());
  field("tabled", rule.family() == Rule::Family::Tabled ||
                      RuleParts::transitions(phaseOf(rule, 0)) != nullptr);
  field("range", rule.range());
  // Under B0 in unbounded space, some generations are shown inverted.
  field("inverts", rule.fillsEmptySpace() && !grid.isBounded());
  field("birth", rule.birth());
  field("survival", rule.survival());
  field("size", grid.sizeText());
  field("grid", grid.box());
  field("bounded", grid.isBounded());
  field("edges", grid.edges());
  field("followsScreen", origin.followsScreen);
  field("startNumber", setting.startNumber);
  field("edition", origin.edition);
  field("title", origin.title);
  field("warnings", setting.warnings);
  field("selection", setting.selection);
  field("fill", setting.recipe.fill);
  field("seed", origin.seed ? std::optional(std::to_string(*origin.seed)) : std::nullopt);
  field("noise", universe.noise().value_or(Noise()).flip);
  field("updateRate", universe.noise().value_or(Noise()).updateRate);
  field("threads", universe.threads());
  field("maxThreads", session.maxThreads());
  field("engine", universe.engineName());
  field("canUndo", session.history().canUndo());
  field("canRedo", session.history().canRedo());
  field("canGoBack",
        setting.timeline.start() < universe.generation() || universe.canRunBackwards());
}

void describe(Fields& field, const Frame& frame) {
  field.begin("Frame", "Pixels of 2^zoom cells a side, from the cell at `corner`.");
  field("kind", frame.kind);
  field("shading", static_cast<int>(frame.shading));
  field("corner", frame.corner);
  field("zoom", frame.zoom);
  field("size", std::array{frame.size.x, frame.size.y, frame.size.z});
  field("bytes", frame.bytes);
}

void describe(Fields& field, const Palettes& palettes) {
  field.begin("Palettes", "The rows are 256 RGBA colours for each shading.");
  field("named", palettes.named);
  field("rows", palettes.rows);
}

void describe(Fields& field, const Strip& strip) {
  field.begin("Strip", "The time line, as the page draws it. See src/session/strip.h.");
  field("first", strip.first.toString());
  field("last", strip.last.toString());
  field("steps", strip.steps);
  field("present", strip.present);
  field("changes", strip.changes);
  field("heights", strip.heights);
  field("most", strip.most);
  field("isExact", strip.isExact);
}

void describe(Fields& field, const Scene& scene) {
  field.begin("Scene", "All that the page shows of one moment.");
  field("generation", scene.session->universe().generation().toString());
  field("population", scene.population.toString());
  field("world", *scene.session);
  field("frame", scene.frame);
  field("cells", scene.cells);
  field("strip", scene.strip);
  field("palettes", scene.palettes);
  field("rate", scene.rate);
  field("script", scene.performer != nullptr
                      ? std::optional(Performance{scene.performer, scene.view.camera.scale})
                      : std::nullopt);
  field("camera", scene.view.camera);
  field("fitting", scene.view.fitting);
  field("serial", scene.view.serial);
  field("posing", scene.view.posing);
  field("follows", scene.view.follows);
  field("layer", std::optional<BigInt>(scene.view.layer));
  field("cuts", scene.view.solid.cuts);
}

Scene exampleOf(Tag<Scene> /*type*/) {
  static const Session session;
  return {&session};
}

void describe(Fields& field, const Outline& outline) {
  field.begin("Outline", "What is about to be stamped. The corner counts from its first cell.");
  field("frame", outline.frame);
  field("cells", outline.cells);
}

void describe(Fields& field, const Preview& preview) {
  field.begin("Preview");
  field("width", preview.width);
  field("rgba", preview.rgba);
}

void describe(Fields& field, const Insight::Neighbour& neighbour) {
  field.begin("Neighbour");
  field("offset", neighbour.offset);
  field("alive", neighbour.isAlive);
}

void describe(Fields& field, const Insight& insight) {
  field.begin("Insight", "A cell, the state that it will have next, and its neighbours.");
  field("cell", insight.cell);
  field("state", insight.state);
  field("next", insight.next);
  field("liveNeighbours", insight.liveNeighbours);
  field("around", insight.around);
}

void describe(Fields& field, const Written& written) {
  field.begin("Written", "A pattern file.");
  field("bytes", written.bytes);
  field("warnings", written.warnings);
  field("ending", written.ending);
  field("generation", written.generation.toString());
  field("edition", written.edition);
}

void describe(Fields& field, const Kept& kept) {
  field.begin("Kept", "What to store of a work.");
  field("bytes", kept.bytes);
  field("marks", kept.marks);
  field("edition", kept.edition);
  field("workNumber", kept.workNumber);
  field("isEdited", kept.isEdited);
  field("title", kept.title);
  field("generation", kept.generation.toString());
  field("population", kept.population.toString());
  field("thumbnail", kept.thumbnail);
}

void describe(Fields& field, const Format& format) {
  field.begin("Format");
  field("name", format.name);
  field("title", format.title);
  field("dimensions", format.dimensions);
}

void describe(Fields& field, const CellsOfPeriod& part) {
  std::vector<std::array<std::int64_t, 2>> cells(part.cells.size());
  std::transform(part.cells.begin(), part.cells.end(), cells.begin(),
                 [](Point cell) { return std::array{cell.x, cell.y}; });
  field.begin("CellsOfPeriod", "The cells of an oscillator that repeat with one period.");
  field("period", part.period);
  field("cells", cells);
}

void describe(Fields& field, const Facts& facts) {
  constexpr std::int64_t maxCellsMapped = 50'000;
  const Identity& identity = facts.identity;
  const bool isMapped = identity.rule.dimensions() == 2 &&
                        identity.rotor.value_or(0) + identity.stator.value_or(0) <= maxCellsMapped;
  field.begin("Facts", "Labels and values, and for a small 2D oscillator a map of its periods.");
  field("rows", identity.facts());
  field("periodMap", isMapped ? identity.periodMap : std::vector<CellsOfPeriod>());
}

void describe(Fields& field, const Catalogue& /*catalogue*/) {
  field.begin("Catalogue", "What there is to choose from. The symmetries are for 2D, and for 3D.");
  field("formats", formats());
  field("presets", namedRules());
  field("patterns", builtInPatterns());
  field("symmetries", std::array{symmetryNames(2), symmetryNames(3)});
}

void describe(Fields& field, const Problem& problem) {
  field.begin("Problem");
  field("subject", problem.subject);
  field("message", problem.message);
}

void describe(Fields& field, const Report& report) {
  field.begin("Report", "With an id, the answer to that request. Without, what came of a turn.");
  field("id", report.id);
  field("value", report.value);
  field("problem", report.problem);
  field("remarks", report.remarks.empty() ? std::nullopt : std::optional(report.remarks));
  field("scene", report.scene);
  field("activity", report.activity);
  field("isStopped", report.isStopped ? std::optional(true) : std::nullopt);
}

} // namespace petri::session
