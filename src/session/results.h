#pragma once

// The results that the command line, Python and JavaScript all give. results.cpp has their fields.

#include "petri/petri.h"
#include "session/description.h"

namespace petri::session {

void describe(Fields& field, const Universe& universe);
void describe(Fields& field, const Find& find);
void describe(Fields& field, const Identity& identity);
void describe(Fields& field, const PlacedObject& object);
void describe(Fields& field, const Measurement& measurement);
void describe(Fields& field, const Settling& settling);
void describe(Fields& field, const SweepRow& row);
void describe(Fields& field, const Census& census);
void describe(Fields& field, const Survey& survey);
void describe(Fields& field, const Solution& solution);
void describe(Fields& field, const SearchResult& result);
void describe(Fields& field, const BuiltIn& entry);
void describe(Fields& field, const NamedRule& named);
void describe(Fields& field, const Gpu& gpu);

/// The two fields of a `Settling`, which are null if there is none.
void describeSettling(Fields& field, const std::optional<Settling>& settling);

Universe exampleOf(Tag<Universe> type);
Census exampleOf(Tag<Census> type);
BuiltIn exampleOf(Tag<BuiltIn> type);
NamedRule exampleOf(Tag<NamedRule> type);

/// That of its noise, or else of its soup.
std::optional<std::uint64_t> seedOf(const Universe& universe);
/// `wrap`, `dead`, `klein` and so on.
std::string_view nameOf(Edges edges);
/// RLE, or RLE3.
std::string textOf(const Solution& solution);

/// A user's text without its control characters, for a terminal.
std::string forTerminal(std::string_view text);

} // namespace petri::session
