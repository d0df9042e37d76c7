// The neighbourhoods of Larger than Life and HROT, as Golly and LifeViewer have them.

#include "rule/wide_shapes.h"

#include <algorithm>
#include <fmt/format.h>

#include "rule/notation.h"

namespace petri {
namespace {

constexpr int maxGaussianRange = 50;

struct NamedShape {
  char letter;
  bool (*includes)(int x, int y, int r);
  Neighbourhood shape = Neighbourhood::Moore;
};

// clang-format off
constexpr auto namedShapes = std::to_array<NamedShape>({
    {'N', [](int x, int y, int r) { return std::abs(x) + std::abs(y) <= r; }, Neighbourhood::VonNeumann},
    {'C', [](int x, int y, int r) { return x * x + y * y <= r * r + r; }, Neighbourhood::Disc},
    {'2', [](int x, int y, int r) { return x * x + y * y <= r * r; }},
    {'B', [](int x, int y, int /*r*/) { return (x + y) % 2 != 0; }},
    {'D', [](int x, int y, int /*r*/) { return (x + y) % 2 == 0; }},
    {'+', [](int x, int y, int /*r*/) { return x == 0 || y == 0; }},
    {'X', [](int x, int y, int /*r*/) { return std::abs(x) == std::abs(y); }},
    {'*', [](int x, int y, int /*r*/) { return x == 0 || y == 0 || std::abs(x) == std::abs(y); }},
    {'#', [](int x, int y, int /*r*/) { return std::abs(x) == 1 || std::abs(y) == 1; }},
    {'H', [](int x, int y, int r) { return std::abs(x - y) <= r; }, Neighbourhood::Hexagonal},
    {'A', [](int x, int y, int /*r*/) { return x == 0 || y == 0 || x == y; }, Neighbourhood::Hexagonal},
    {'3', [](int x, int y, int /*r*/) { return (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0); },
     Neighbourhood::Hexagonal},
    // Its range along x is twice that along y.
    {'L', [](int x, int y, int r) { return 2 * std::abs(y) <= r && std::abs(x) <= (y < 0 ? r + 1 + y : r - y); },
     Neighbourhood::Triangular},
});
// clang-format on

template <class Weight> void weigh(WideRule& rule, Weight weightAt) {
  for (int y = -rule.range; y <= rule.range; ++y) {
    for (int x = -rule.range; x <= rule.range; ++x) {
      rule.weights.push_back(static_cast<std::int16_t>(weightAt(x, y)));
    }
  }
}

template <class Includes> void include(WideRule& rule, Includes includes) {
  weigh(rule, [&](int x, int y) { return (x == 0 && y == 0) || includes(x, y) ? 1 : 0; });
}

void requireRange(const Scanner& in, const WideRule& rule, int max) {
  if (rule.range > max) {
    in.failAt(1, fmt::format("with this neighbourhood the range must be from 1 to {}", max));
  }
}

std::string readTiling(Scanner& in, WideRule& rule) {
  if (in.accept("h")) {
    rule.shape = Neighbourhood::Hexagonal;
    return "H";
  }
  if (in.accept("l")) {
    rule.shape = Neighbourhood::Triangular;
    return "L";
  }
  return "";
}

/// A bit for each cell but the middle one.
std::string readCustom(Scanner& in, WideRule& rule) {
  const std::size_t start = in.position();
  const std::string digits = hexDigitsOf(in);
  if (const int needed = rule.range * (rule.range + 1); std::ssize(digits) != needed) {
    in.failAt(start, fmt::format("at this range a custom neighbourhood has {} hexadecimal digits, "
                                 "not {}",
                                 needed, digits.size()));
  }
  std::size_t bit = 0;
  include(rule, [&](int /*x*/, int /*y*/) {
    const int digit = hexValueOf(digits[bit / 4]);
    return (digit >> (3 - bit++ % 4) & 1) != 0;
  });
  return "@" + digits + readTiling(in, rule);
}

/// One or two digits for each cell, whose top bit is a sign, and then perhaps one for each state.
std::string readWeighted(Scanner& in, WideRule& rule) {
  const std::size_t start = in.position();
  const std::string digits = hexDigitsOf(in);
  const int cells = (2 * rule.range + 1) * (2 * rule.range + 1);
  const bool isLong = std::ssize(digits) == std::int64_t{2} * cells;
  if (std::ssize(digits) != cells && !isLong) {
    in.failAt(start,
              fmt::format("at this range the weights have {} or {} hexadecimal digits, not {}",
                          cells, 2 * cells, digits.size()));
  }
  const char* digit = digits.data();
  weigh(rule, [&](int /*x*/, int /*y*/) {
    const int first = hexValueOf(*digit++);
    const int size = isLong ? first % 8 * 16 + hexValueOf(*digit++) : first % 8;
    return first < 8 ? size : -size;
  });
  std::string text = "W" + digits;
  if (in.accept(",")) {
    const std::size_t place = in.position();
    const std::string byState = hexDigitsOf(in);
    if (std::ssize(byState) != rule.states) {
      in.failAt(place,
                fmt::format("there must be a weight for each of the {} states", rule.states));
    }
    rule.stateWeights.resize(byState.size());
    std::transform(byState.begin(), byState.end(), rule.stateWeights.begin(), hexValueOf);
    text += "," + byState;
  }
  return text + readTiling(in, rule);
}

/// Four corners and four edges, each at a distance of its own.
std::string readFar(Scanner& in, WideRule& rule) {
  std::string text = "F";
  const auto readDistance = [&](const char* letter, char spelling) {
    if (!in.accept(letter)) {
      return rule.range;
    }
    const auto distance = static_cast<int>(in.number("the distance", 1, rule.range));
    text += fmt::format("{}{}", spelling, distance);
    return distance;
  };
  const int corner = readDistance("c", 'C');
  const int edge = readDistance("e", 'E');
  include(rule, [&](int x, int y) {
    return x * y == 0 ? std::abs(x + y) == edge : std::abs(x) == corner && std::abs(y) == corner;
  });
  return text;
}

} // namespace

WideShape readShape(Scanner& in, WideRule& rule) {
  if (in.accept("m")) {
    return {"M"};
  }
  if (rule.dimensions == 3) {
    in.failExpecting("M, the cube");
  }
  if (in.accept("@")) {
    return {readCustom(in, rule)};
  }
  if (in.accept("w")) {
    return {readWeighted(in, rule), true};
  }
  if (in.accept("f")) {
    return {readFar(in, rule)};
  }
  if (in.accept("g")) {
    requireRange(in, rule, maxGaussianRange);
    const int top = rule.range + 1;
    weigh(rule, [&](int x, int y) { return (top - std::abs(x)) * (top - std::abs(y)); });
    return {"G", true};
  }
  for (const NamedShape& named : namedShapes) {
    if (in.peek() == lower(named.letter)) {
      in.take();
      if (named.shape == Neighbourhood::Triangular) {
        requireRange(in, rule, WideRule::maxRange / 2);
        rule.range *= 2;
      }
      rule.shape = named.shape;
      include(rule, [&](int x, int y) { return named.includes(x, y, rule.range); });
      return {std::string(1, named.letter)};
    }
  }
  in.failExpecting("a neighbourhood, which is one of M N C 2 B D + X * # H A 3 L G F @ W");
}

} // namespace petri
