// Results as people read them, for every shell alike.

#include <fmt/format.h>

#include "base/text.h"
#include "petri/analysis.h"

namespace petri {
namespace {

std::string countedName(std::uint64_t count, const std::string& name, const std::string& code) {
  constexpr std::size_t maxLength = 60;
  const std::string shown = code.size() > maxLength ? code.substr(0, maxLength) + "..." : code;
  return fmt::format("{} {}", count, name.empty() ? shown : name);
}

std::string inWords(const std::vector<Emission>& emits) {
  std::vector<std::string> items;
  for (const Emission& each : emits) {
    items.push_back(countedName(each.count, each.name, each.apgcode));
    items.back() += each.speed.empty() ? "" : " going " + each.direction;
  }
  return items.empty() ? "" : join(items, ", ") + ", in each period";
}

std::string growthInWords(const Identity& identity) {
  if (!identity.growth) {
    return "";
  }
  std::string text = identity.growth == Growth::Other ? "not shown to be linear or quadratic"
                                                      : std::string(nameOf(*identity.growth));
  if (identity.growthRate) {
    text += fmt::format(", {:.4g} t{} cells in t generations", *identity.growthRate,
                        identity.growth == Growth::Quadratic ? "^2" : "");
  }
  if (identity.growthExponent) {
    return text + fmt::format(" (an estimate: it fits t^{:.2f})", *identity.growthExponent);
  }
  return text;
}

std::string inWords(const GridFate& fate) {
  const std::string period = fmt::format("period {}", fate.period.value_or(0));
  const std::string when = fmt::format(" at generation {}", fate.lifespan.value_or(0));
  const std::string start = "on its own " + fate.grid + " it ";
  switch (fate.kind) {
  case Kind::Unknown:
    return start + "showed no period in the time allowed";
  case Kind::Dies:
    return start + "dies" + when;
  case Kind::Settles:
    return start + "settles" + when + ", with " + period;
  default:
    return start + "has " + period;
  }
}

} // namespace

std::string_view nameOf(Kind kind) {
  constexpr std::array names{"empty",  "still-life", "oscillator", "spaceship", "gun",
                             "puffer", "settles",    "dies",       "unknown"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view nameOf(Temper temper) {
  constexpr std::array names{"dies", "freezes", "boils", "explodes", "lively"};
  return names[static_cast<std::size_t>(temper)];
}

std::string_view nameOf(Growth growth) {
  constexpr std::array names{"linear", "quadratic", "other"};
  return names[static_cast<std::size_t>(growth)];
}

std::vector<std::array<std::string, 2>> Identity::facts() const {
  std::vector<std::array<std::string, 2>> list;
  const auto add = [&](const char* label, const std::string& value) {
    if (!value.empty()) {
      list.push_back({label, value});
    }
  };
  const bool isBreeding = kind == Kind::Unknown && growth == Growth::Quadratic;
  add("Kind", isBreeding                ? "quadratic growth, as of a breeder or a spacefiller"
              : kind == Kind::StillLife ? "still life"
                                        : std::string(nameOf(kind)));
  add("Because", isBreeding ? "" : reason);
  add("Grid", isOnGrid ? "this is on its own " + onGrid->grid + ", whose edges it touches" : "");
  add("Name", name);
  add("Period", period && kind != Kind::StillLife ? std::to_string(*period) : "");
  add("Mod", mod && mod != period ? std::to_string(*mod) : "");
  if (!speed.empty()) {
    const auto [x, y, z] = *displacement;
    add("Speed", fmt::format("{}, by ({}, {}{})", speed, x, y,
                             rule.dimensions() == 3 ? fmt::format(", {}", z) : ""));
  }
  add("Lifespan", lifespan ? fmt::format("{} generations", *lifespan) : "");
  if (population) {
    const auto [min, max] = *population;
    add("Cells",
        (min == max ? "" : fmt::format("{} to ", min)) + std::to_string(max) +
            (kind == Kind::Settles ? fmt::format(", ending at {}", *finalPopulation) : ""));
  }
  std::vector<std::string> names;
  names.reserve(objects.size());
  for (const Find& find : objects) {
    names.push_back(countedName(find.count, find.name, find.apgcode));
  }
  add(kind == Kind::Settles ? "Leaves" : "Parts", join(names, ", "));
  add("Emits", inWords(emits));
  add("Growth", growthInWords(*this));
  add("On grid", onGrid && !isOnGrid ? inWords(*onGrid) : "");
  add("Symmetry", symmetry);
  add("Heat",
      heat > 0 ? fmt::format("{:.4g}, at a temperature of {:.2f}", *heat, temperature.value_or(0))
               : "");
  if (rotor && speed.empty()) {
    add("Rotor", fmt::format("{} cells, and {} in the stator", *rotor, *stator));
  }
  if (volatility) {
    add("Volatility", fmt::format("{:.2f}, or strictly {:.2f}", *volatility, *strictVolatility));
  }
  add("Rule", rule.text());
  add("Same in", rules ? (*rules)[0].text() + " to " + (*rules)[1].text() : "");
  add("apgcode", apgcode);
  add("Catagolue", catagolueCode);
  return list;
}

} // namespace petri
