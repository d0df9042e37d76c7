#include "session/tables.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri::session {

std::vector<std::string> namesIn(const Value& record) {
  std::vector<std::string> names(record.items.size());
  std::transform(record.items.begin(), record.items.end(), names.begin(),
                 [](const Value& field) { return field.name; });
  return names;
}

std::vector<std::string> textsIn(const Value& record) {
  std::vector<std::string> texts(record.items.size());
  std::transform(record.items.begin(), record.items.end(), texts.begin(), [](const Value& field) {
    const bool isNumber = field.shape == Shape::Integer || field.shape == Shape::Real;
    return isNumber ? fmt::format("{}", field.number) : printable(field.text);
  });
  return texts;
}

std::string csvLine(const std::vector<std::string>& fields) {
  std::vector<std::string> cells;
  for (const std::string& field : fields) {
    const bool mayBeFormula = field.find_first_of("=+-@") == 0 && !BigInt::parse(field);
    std::string& cell = cells.emplace_back(mayBeFormula ? "'" : "");
    for (const char c : field) {
      cell.append(c == '"' ? 2 : 1, c);
    }
    cell = cell.find_first_of(",\"") != std::string::npos ? fmt::format("\"{}\"", cell) : cell;
  }
  return join(cells, ",") + '\n';
}

std::vector<SweepRow> rowsOf(const Sweep& sweep) {
  std::vector<SweepRow> rows;
  rows.reserve(sweep.done());
  for (std::uint64_t index = 0; index < sweep.done(); ++index) {
    rows.push_back(sweep.row(index));
  }
  return rows;
}

std::vector<Measurement> measureRun(Universe& universe, const BigInt& generations,
                                    const BigInt& every, const Monitor& monitor) {
  if (every < 1 || generations > every * (1 << 20)) {
    throw Error(Subject::Generations,
                "a run is measured up to 2^20 times, and so needs a longer stride");
  }
  const BigInt last = universe.generation() + generations;
  std::vector<Measurement> rows{universe.measureAfter(0)};
  while (universe.generation() < last && (monitor.stop == nullptr || !*monitor.stop)) {
    rows.push_back(universe.measureAfter(std::min(every, last - universe.generation()), monitor));
  }
  return rows;
}

Pattern patternOfRows(std::span<const std::int64_t> rows, int dimensions,
                      std::span<const State> states) {
  if (dimensions < 2 || dimensions > 3 || rows.size() % dimensions != 0 ||
      (!states.empty() && states.size() != rows.size() / dimensions)) {
    throw Error(Subject::Pattern,
                "each cell has 2 or 3 coordinates, and if any has a state, all do");
  }
  std::vector<Run> cells(rows.size() / dimensions);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::int64_t* const row = &rows[index * dimensions];
    cells[index] = {{row[0], row[1], dimensions == 3 ? row[2] : 0},
                    1,
                    states.empty() ? State{1} : states[index]};
  }
  return patternOf(std::move(cells), dimensions);
}

} // namespace petri::session
