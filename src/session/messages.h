#pragma once

// The records that only a page and its session exchange. messages.cpp has their fields.

#include "session/arguments.h"
#include "session/insight.h"
#include "session/player.h"
#include "session/results.h"

namespace petri::session {

/// A start as a page sends it: the texts of a link, and a pattern's name or file.
struct StartMessage {
  /// Reads the pattern within the session's memory, and with its rule files.
  Start toStart(const Session& session) const;

  Start texts;
  std::optional<std::string> pattern;
  std::optional<Bytes> file;
  std::string fileName = "pattern";
  /// As in `ReadOptions`.
  std::optional<std::string> format;
};

/// The patterns, rules, formats and symmetries that there are.
struct Catalogue {};

/// An identity as the app shows it.
struct Facts {
  Identity identity;
};

void describe(Fields& field, Point& point);
void describe(Fields& field, Box& box);
void describe(Fields& field, StartMessage& start);
void describe(Fields& field, KeptMark& mark);
void describe(Fields& field, Ray& ray);
void describe(Fields& field, Speed& speed);
void describe(Fields& field, FlatCamera& camera);
void describe(Fields& field, Colours& colours);
void describe(Fields& field, View& view);
void describe(Fields& field, FirstView& view);
void describe(Fields& field, Shot& shot);
void describe(Fields& field, SweepOptions& options);
void describe(Fields& field, EmbeddedView::Order& order);
void describe(Fields& field, const EmbeddedView::Frame& frame);
void describe(Fields& field, const Outline& outline);
void describe(Fields& field, const Preview& preview);
void describe(Fields& field, const Insight& insight);
void describe(Fields& field, const Written& written);
void describe(Fields& field, const Kept& kept);
void describe(Fields& field, const Catalogue& catalogue);
void describe(Fields& field, const CellsOfPeriod& part);
void describe(Fields& field, const Facts& facts);
void describe(Fields& field, const Report& report);

Choices choicesOf(Tag<Edges> type);
Choices choicesOf(Tag<Turn> type);

} // namespace petri::session
