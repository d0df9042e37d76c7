#pragma once

// The requests of a program, which wants no window, clock or undo. Another pattern comes as a file.
// Those that give texts give warnings.

#include "session/messages.h"

namespace petri::session::program {

using Warnings = std::vector<std::string>;

struct Frames {
  Box box;
  Bytes states;
};

/// Rows, and their plot as SVG.
template <class Row> struct Table {
  std::vector<Row> rows;
  std::string plot;
};

struct Rendered {
  Bytes bytes;
  Warnings warnings;
};

void describe(Fields& field, const Frames& frames);
void describe(Fields& field, const Table<Measurement>& table);
void describe(Fields& field, const Table<SweepRow>& table);
void describe(Fields& field, const Rendered& rendered);

Warnings load(Session& session, const StartMessage& start);
/// `points` are rows of 64-bit integers.
Warnings loadCells(Session& session, const StartMessage& start, const Bytes& points,
                   int dimensions);
void advance(Session& session, const std::string& generations);
/// Just the pattern, at any size.
Bytes text(const Session& session, const std::string& format);
/// The states in a box, in reading order.
Bytes cells(const Session& session, const Box& box);
void put(Session& session, const Box& box, const Bytes& states);
void paste(Session& session, const Bytes& file, Point offset, Mode mode);

Warnings rotate(Session& session, double degrees, Axis axis);
Warnings flip(Session& session, Axis axis);
Warnings move(Session& session, Point offset);
void crop(Session& session, const Box& box);
Warnings combine(Session& session, const Bytes& file, Mode mode);
bool hasSameCells(const Session& session, const Bytes& file);

Identity identify(const Session& session, std::optional<std::int64_t> generations);
/// All of them, or else those that are the file's pattern.
std::vector<PlacedObject> objects(const Session& session, const std::optional<Bytes>& file);
/// Rows of four 32-bit reals: x, y, z and the count of live neighbours.
Bytes particles(const Session& session);
Frames history(const Session& session, int generations, int step);
Rendered render(const Session& session, const std::string& medium, const Shot& shot);

Table<Measurement> measure(Session& session, const BigInt& generations, const BigInt& every);
std::optional<Settling> settle(Session& session, const BigInt& generations);
Bytes stepMany(const Session& session, const std::string& rule, Point size, const Bytes& states,
               std::int64_t generations);
Table<SweepRow> sweep(const Session& session, const SweepOptions& options);
Census census(const Session& session, std::int64_t soups, const std::string& rule,
              const std::string& symmetry, const BigInt& seed, int side, std::optional<double> fill,
              const std::string& root);
/// The rules given, or else that many at random.
std::vector<Survey> explore(const Session& session, const std::vector<std::string>& rules,
                            int count, int dimensions, const BigInt& seed);

} // namespace petri::session::program
