#pragma once

// The whole public API. Start with Universe.

#include "petri/analysis.h"    // IWYU pragma: export
#include "petri/cluster.h"     // IWYU pragma: export
#include "petri/edit.h"        // IWYU pragma: export
#include "petri/error.h"       // IWYU pragma: export
#include "petri/experiments.h" // IWYU pragma: export
#include "petri/library.h"     // IWYU pragma: export
#include "petri/render.h"      // IWYU pragma: export
#include "petri/search.h"      // IWYU pragma: export
#include "petri/universe.h"    // IWYU pragma: export
#include "petri/view.h"        // IWYU pragma: export
