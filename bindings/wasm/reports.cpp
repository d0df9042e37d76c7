#include "reports.h"

#include "view/camera.h"
#include "view/facets.h"

namespace petri::app {
namespace {

val valueOf(Colour colour) {
  std::array<char, 8> text{};
  std::snprintf(text.data(), text.size(), "#%02x%02x%02x", colour.red, colour.green, colour.blue);
  return val(std::string(text.data()));
}

val findOf(const Find& find) {
  return objectOf({{"apgcode", val(find.apgcode)},
                   {"name", val(find.name)},
                   {"count", val(static_cast<double>(find.count))},
                   {"sample", val(find.sample)}});
}

val placeOf(const Picture& picture, Point corner) {
  const Point size = picture.size();
  return objectOf(
      {{"corner", app::valueOf(corner)},
       {"zoom", val(picture.zoom())},
       {"size", arrayOf(std::array<int, 3>{static_cast<int>(size.x), static_cast<int>(size.y),
                                           static_cast<int>(size.z)})}});
}

/// The shares of each axis that a look cuts away, from the sides that face the eye at first.
Box keptOf(const val& cuts, Point size) {
  Box kept{{}, size};
  for (int axis = 0; axis < 3; ++axis) {
    const auto cut =
        static_cast<std::int64_t>(cuts[axis].as<double>() * static_cast<double>(size[axis]));
    kept.size[axis] -= cut;
    kept.first[axis] = axis == 2 ? 0 : cut;
  }
  return kept;
}

} // namespace

val describe(const Session& session) {
  const Universe& universe = session.universe();
  const Setting& setting = session.setting();
  const Rule& rule = universe.rule();
  const Grid& grid = universe.grid();
  const bool isPlain = grid.isBounded() ? grid.shift() == Point{} : grid.suffix().empty();
  const std::optional<BigInt> start = setting.timeline.start();
  val world = objectOf({
      {"dimensions", val(grid.dimensions())},
      {"rule", val(rule.text() + (isPlain ? "" : grid.suffix()))},
      {"states", val(rule.states())},
      {"neighbours", val(static_cast<int>(rule.neighbours().size()))},
      {"crowded", val(crowdedCount(rule))},
      {"hexagonal",
       val(rule.dimensions() == 2 && rule.neighbourhood() == Neighbourhood::Hexagonal)},
      {"totalistic", val(rule.isTotalistic())},
      {"inverts", val(rule.fillsEmptySpace() && !grid.isBounded())},
      {"birth", arrayOf(rule.birth())},
      {"survival", arrayOf(rule.survival())},
      {"size", val(grid.sizeText())},
      {"grid", valueOf(grid.box())},
      {"bounded", val(grid.isBounded())},
      {"edges", val(static_cast<int>(grid.edges()))},
      {"followsScreen", val(setting.followsScreen)},
      {"opening", val(setting.opening)},
      {"title", val(setting.title)},
      {"warnings", arrayOf(setting.warnings)},
      {"threads", val(universe.threads())},
      {"engine", valueOf(universe.engineName())},
      {"canUndo", val(session.history().canUndo())},
      {"canRedo", val(session.history().canRedo())},
      {"canGoBack", val(start && *start < universe.generation())},
  });
  if (setting.soup) {
    world.set("fill", setting.soup->fill);
    world.set("seed", std::to_string(setting.soup->seed));
  }
  return world;
}

val draw(Session& session, const val& look) {
  const Universe& universe = session.universe();
  const bool isFlat = !look["box"].isUndefined();
  const Picture& picture =
      isFlat ? session.viewer().show(universe, boxOf(look["box"]), look["zoom"].as<int>())
             : session.viewer().solid(universe);
  val frame = placeOf(picture, picture.corner());
  frame.set("generation", universe.generation().toString());
  frame.set("population", universe.population().toString());
  if (isFlat) {
    frame.set("kind", std::string("flat"));
    frame.set("shading", static_cast<int>(picture.shading()));
    frame.set("bytes", bytesOf(picture.shades()));
    return frame;
  }
  // A face is two triangles, and costs a GPU about what three points do.
  const auto budget = look["budget"].as<std::size_t>();
  const Box kept = keptOf(look["cuts"], picture.size());
  const auto faces =
      look["cubes"].as<bool>() ? Facets{universe, picture, kept, budget / 3}.faces() : std::nullopt;
  frame.set("kind", std::string(faces ? "faces" : "points"));
  frame.set("bytes",
            faces ? bytesOf(*faces) : bytesOf(Facets{universe, picture, kept, budget}.points()));
  return frame;
}

val palettes(const Session& session, const val& colours) {
  const Theme theme = themeOf(colours);
  std::vector<Colour> rows;
  for (const Shading shading : {Shading::Age, Shading::States, Shading::Density, Shading::Heat}) {
    const Palette palette = paletteFor(shading, session.universe().rule(), theme);
    rows.insert(rows.end(), palette.begin(), palette.end());
  }
  return objectOf({{"rows", rgbaOf(rows)},
                   {"background", valueOf(theme.background)},
                   {"young", valueOf(theme.young)},
                   {"old", valueOf(theme.old)},
                   {"trail", valueOf(theme.trail)}});
}

val explain(const Session& session, Point cell) {
  const Universe& universe = session.universe();
  if (!universe.grid().box().contains(cell) || universe.rule().family() != Rule::Family::Near) {
    return val::undefined();
  }
  const auto neighbour = [&](Point offset) {
    return objectOf(
        {{"offset", valueOf(offset)}, {"alive", val(universe.get(cell + offset) == 1)}});
  };
  return objectOf({{"cell", valueOf(cell)},
                   {"state", val(int{universe.get(cell)})},
                   {"next", val(int{session.fateOf(cell)})},
                   {"around", arrayOf(universe.rule().neighbours(), neighbour)}});
}

val outlineOfHeld(const Session& session) {
  const auto [picture, box] = session.held();
  val outline = placeOf(picture, picture.corner() - box.first);
  outline.set("cells", valueOf(box.size));
  outline.set("bytes", bytesOf(picture.states()));
  return outline;
}

val thumbnailOf(const std::string& name, const val& colours) {
  Universe universe({.pattern = builtInPattern(name)}, {.threads = 1});
  universe.advance(universe.grid().isBounded() ? 24 : 0); // A scene needs time.
  const Box cells = nearBounds(universe).value_or(Box{{}, {1, 1, 1}});
  const bool isFlat = universe.grid().dimensions() == 2;
  const Box frame = hull(cells, Box{cells.first + Point{cells.size.x / 2 - 3}, {6, 1, 1}});
  Camera camera(universe, isFlat ? widened(frame, 1, 2) : cells,
                {.theme = themeOf(colours), .width = 128, .height = 128});
  camera.begin(universe);
  return rgbaOf(camera.shoot(universe).pixels);
}

val valueOf(const Identity& identity) {
  return arrayOf(identity.facts(), [](const auto& fact) { return arrayOf(fact); });
}

val valueOf(const Census& census) {
  return objectOf({{"rule", val(census.soups().rule.text())},
                   {"soups", val(static_cast<double>(census.done()))},
                   {"finds", arrayOf(census.finds(), findOf)}});
}

val valueOf(const Survey& survey) {
  std::vector<Find> finds = survey.spaceships;
  finds.insert(finds.end(), survey.oscillators.begin(), survey.oscillators.end());
  return objectOf({{"rule", val(survey.rule.text())},
                   {"soups", val(static_cast<double>(survey.soups))},
                   {"finds", arrayOf(finds, findOf)},
                   {"spaceships", val(static_cast<int>(survey.spaceships.size()))},
                   {"lively", val(survey.temper == Temper::Lively)},
                   {"percent", val(survey.percent)}});
}

val catalogue() {
  const auto preset = [](const NamedRule& named) {
    const Rule rule = Rule::parse(named.notation);
    return objectOf({{"name", valueOf(named.name)},
                     {"rule", val(rule.text())},
                     {"dimensions", val(rule.dimensions())},
                     {"fill", val(named.fill)},
                     {"soupSide", val(named.soupSide)}});
  };
  const auto pattern = [](const BuiltIn& entry) {
    return objectOf({{"name", valueOf(entry.name)},
                     {"title", valueOf(entry.title)},
                     {"discoverer", valueOf(entry.discoverer)},
                     {"description", valueOf(entry.description)},
                     {"behaviour", valueOf(entry.behaviour)},
                     {"dimensions", val(Rule::parse(entry.rule).dimensions())}});
  };
  const auto format = [](const Format& entry) {
    return objectOf({{"name", valueOf(entry.name)},
                     {"title", valueOf(entry.title)},
                     {"dimensions", val(entry.dimensions)}});
  };
  return objectOf(
      {{"formats", arrayOf(formats(), format)},
       {"presets", arrayOf(namedRules(), preset)},
       {"patterns", arrayOf(builtInPatterns(), pattern)},
       {"symmetries", arrayOf(std::array{arrayOf(symmetryNames(2)), arrayOf(symmetryNames(3))})}});
}

} // namespace petri::app
