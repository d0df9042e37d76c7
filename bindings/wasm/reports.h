#pragma once

// What the page is told. web/src/protocol.ts declares the same shapes.

#include "session.h"
#include "values.h"

namespace petri::app {

val describe(const Session& session);
val draw(Session& session, const val& look);
val palettes(const Session& session, const val& colours);
val explain(const Session& session, Point cell);
val outlineOfHeld(const Session& session);
val thumbnailOf(const std::string& name, const val& colours);
val catalogue();
val valueOf(const Identity& identity);
val valueOf(const Census& census);
val valueOf(const Survey& survey);

} // namespace petri::app
