#pragma once

#include "analysis/classifier.h"
#include "petri/analysis.h"

namespace petri {

/// `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
std::string speedOf(Point displacement, std::int64_t period);
/// `south-east` and the like, in which y runs south and z runs up. Empty for no move.
std::string directionOf(Point displacement);
/// Fills in the kind, the period, the displacement and the speed.
void describeMotion(Kind kind, std::int64_t period, Point displacement, Identity& identity);
/// Widens the range of the population to hold the count.
void notePopulation(std::int64_t count, Identity& identity);
/// Fills in the heat, the rotor, the stator, the volatilities, the temperature and the period map.
void describeActivity(const Cycle& cycle, Identity& identity);
/// The least and greatest rules that agree with the classifier's on every neighbourhood in a cycle.
/// They are totalistic if it is, and otherwise share its symmetries.
std::array<Rule, 2> rulesFor(const Cycle& cycle, const Classifier& classifier);

/// Fills in all that is said of a still life, an oscillator or a spaceship.
void describeCycle(const Cycle& cycle, const Classifier& classifier, Identity& identity);

} // namespace petri
