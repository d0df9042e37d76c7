#include "session/program.h"

#include <cstring>

#include "base/boxes.h"
#include "base/streams.h"
#include "session/tables.h"

namespace petri::session::program {
namespace {

constexpr int maxBytesGiven = 1 << 29;

Pattern patternIn(const Session& session, const Bytes& file) {
  return readPattern(file.view, "pattern", session.memory());
}

Warnings become(Session& session, const Pattern& pattern) {
  session.untracked().setUp({pattern});
  return session.universe().warnings();
}

std::span<const State> statesIn(const Bytes& bytes) {
  return {reinterpret_cast<const State*>(bytes.view.data()), bytes.view.size()};
}

std::uint64_t seedFrom(const BigInt& number) {
  return *Setup::parse({.seed = number.toString()}).seed;
}

void requireFewBytes(double bytes) {
  if (bytes > maxBytesGiven) {
    throw Error(Subject::Size, "the result would pass the limit of 512 MiB");
  }
}

} // namespace

void describe(Fields& field, const Frames& frames) {
  field.begin("Frames", "The states of a box in each generation, in reading order.");
  field("box", frames.box);
  field("states", frames.states);
}

void describe(Fields& field, const Table<Measurement>& table) {
  field.begin("Measurements", "The rows of a run, and their plot as SVG.");
  field("rows", table.rows);
  field("plot", table.plot);
}

void describe(Fields& field, const Table<SweepRow>& table) {
  field.begin("Sweep", "The rows of a sweep, and their plot as SVG.");
  field("rows", table.rows);
  field("plot", table.plot);
}

void describe(Fields& field, const Rendered& rendered) {
  field.begin("Rendered");
  field("bytes", rendered.bytes);
  field("warnings", rendered.warnings);
}

Warnings load(Session& session, const StartMessage& start) {
  session.untracked().restart(start.toStart(session));
  return session.universe().warnings();
}

Warnings loadCells(Session& session, const StartMessage& start, const Bytes& points,
                   int dimensions) {
  std::vector<std::int64_t> rows(points.view.size() / sizeof(std::int64_t));
  std::copy_n(points.view.data(), rows.size() * sizeof(std::int64_t),
              reinterpret_cast<char*>(rows.data()));
  Start texts = start.texts;
  texts.pattern = patternOfRows(rows, dimensions, {});
  session.untracked().restart(texts);
  return session.universe().warnings();
}

void advance(Session& session, const std::string& generations) {
  const bool goesBack = generations.starts_with('-');
  const BigInt count = parseGeneration(generations.substr(goesBack ? 1 : 0));
  session.untracked().advance(goesBack ? BigInt() - count : count, session.monitor());
}

Bytes text(const Session& session, const std::string& format) {
  std::ostringstream file = strictStream();
  session.universe().write(file, textType(format));
  return Bytes::of(std::move(file).str());
}

Bytes cells(const Session& session, const Box& box) {
  const double count = volumeOf(box);
  if (count < 1 || count > 1 << 28) {
    throw Error(Subject::Size, "a box to read has from 1 to 2^28 cells");
  }
  std::vector<State> states(static_cast<std::size_t>(count));
  session.universe().readRegion(box, 0, states);
  return Bytes::of(std::move(states));
}

void put(Session& session, const Box& box, const Bytes& states) {
  session.untracked().writeRegion(box, statesIn(states));
}

void paste(Session& session, const Bytes& file, Point offset, Mode mode) {
  session.untracked().paste(patternIn(session, file), offset, mode);
}

Warnings rotate(Session& session, double degrees, Axis axis) {
  if (std::fmod(degrees, 90) != 0) {
    throw Error(Subject::Other, "cells turn by a multiple of 90 degrees");
  }
  return become(session,
                rotated(session.universe().snapshot(), static_cast<int>(std::fmod(degrees, 360)),
                        static_cast<int>(axis)));
}

Warnings flip(Session& session, Axis axis) {
  return become(session, flipped(session.universe().snapshot(), static_cast<int>(axis)));
}

Warnings move(Session& session, Point offset) {
  return become(session, moved(session.universe().snapshot(), offset));
}

void crop(Session& session, const Box& box) {
  become(session, cropped(session.universe().snapshot(), box));
}

Warnings combine(Session& session, const Bytes& file, Mode mode) {
  return become(session, combined(session.universe().snapshot(), patternIn(session, file), mode));
}

bool hasSameCells(const Session& session, const Bytes& file) {
  return haveSameCells(session.universe().snapshot(), patternIn(session, file));
}

Identity identify(const Session& session, std::optional<std::int64_t> generations) {
  constexpr std::int64_t defaultGenerations = 100'000;
  return petri::identify(session.universe().snapshot(), generations.value_or(defaultGenerations),
                         session.monitor());
}

std::vector<PlacedObject> objects(const Session& session, const std::optional<Bytes>& file) {
  return file ? findIn(session.universe(), patternIn(session, *file), session.monitor())
              : objectsIn(session.universe(), session.monitor());
}

Bytes particles(const Session& session) {
  constexpr CellColumns columns{.dimensions = 3, .neighbours = true};
  const double numbers = session.universe().population().toDouble() * columns.count();
  requireFewBytes(numbers * sizeof(float));
  std::vector<float> rows(static_cast<std::size_t>(numbers));
  listCells<float>(session.universe(), columns, rows);
  return Bytes::of(std::move(rows));
}

Frames history(const Session& session, int generations, int step) {
  if (generations < 0 || step < 1) {
    throw Error(Subject::Generations, "generations count from 0, and a step from 1");
  }
  const std::int64_t frames = std::int64_t{generations / step} + 1;
  const Box box = boxOfHistory(session.universe(), frames, step, session.monitor());
  const double cells = volumeOf(box) * static_cast<double>(frames);
  requireFewBytes(cells);
  std::vector<State> states(static_cast<std::size_t>(cells));
  readHistory(session.universe(), box, states, step, session.monitor());
  return {box, Bytes::of(std::move(states))};
}

Rendered render(const Session& session, const std::string& medium, const Shot& shot) {
  std::ostringstream file = strictStream();
  const Rendering rendering =
      petri::render(session.universe(), file, mediumFor(medium), shot, session.monitor());
  return {Bytes::of(std::move(file).str()), rendering.warnings};
}

Table<Measurement> measure(Session& session, const BigInt& generations, const BigInt& every) {
  const std::vector<Measurement> rows =
      measureRun(session.untracked(), generations, every, session.monitor());
  return {rows, plotOf(rows, session.universe().ruleText())};
}

std::optional<Settling> settle(Session& session, const BigInt& generations) {
  return session.untracked().settle(generations, session.monitor());
}

Bytes stepMany(const Session& session, const std::string& rule, Point size, const Bytes& states,
               std::int64_t generations) {
  std::vector<State> result(states.view.size());
  petri::stepMany(Rule::parse(rule, size.z > 1 ? 3 : 2), size, statesIn(states), result,
                  generations, {.threads = session.maxThreads()}, session.monitor());
  return Bytes::of(std::move(result));
}

Table<SweepRow> sweep(const Session& session, const SweepOptions& options) {
  Sweep runs(options, {.threads = session.maxThreads(), .memory = session.memory()});
  runs.run(session.monitor());
  return {rowsOf(runs), plotOf(runs)};
}

Census census(const Session& session, std::int64_t soups, const std::string& rule,
              const std::string& symmetry, const BigInt& seed, int side, std::optional<double> fill,
              const std::string& root) {
  if (soups < 1) {
    throw Error(Subject::Other, "a census needs at least one soup");
  }
  Census counter(
      {Rule::parse(rule), symmetry, seedFrom(seed), side, fill ? percentOf(*fill) : 0, root},
      {.threads = session.maxThreads()});
  counter.run(soups, session.monitor());
  return counter;
}

std::vector<Survey> explore(const Session& session, const std::vector<std::string>& rules,
                            int count, int dimensions, const BigInt& seed) {
  const Resources resources{.threads = session.maxThreads()};
  const std::uint64_t number = seedFrom(seed);
  return rules.empty() ? petri::explore(dimensions, count, number, resources, session.monitor())
                       : petri::explore(rulesIn(rules), number, resources, session.monitor());
}

} // namespace petri::session::program
