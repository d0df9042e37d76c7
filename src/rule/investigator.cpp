#include "rule/investigator.h"

#include "rule/neighbourhood.h"
#include "rule/parts.h"

namespace petri {
namespace {

class Investigator final : public RowTransitions {
public:
  explicit Investigator(const Rule& base) : neighbours_(base.neighbours()) {
    for (unsigned arrangement = 0; arrangement < 1U << neighbours_.size(); ++arrangement) {
      unsigned index = 0;
      for (std::size_t bit = 0; bit < neighbours_.size(); ++bit) {
        index |= (arrangement >> (neighbours_.size() - 1 - bit) & 1) * tableBit(neighbours_[bit]);
      }
      outcomes_.push_back((base.table()[index] ? OnForBirth : 0) |
                          (base.table()[index | centreBit] ? OnForSurvival : 0));
    }
    states = traits.size();
  }

  void stepRow(const Window& window, State* __restrict to) const override {
    const int length = window.length;
    std::array<std::array<std::uint8_t, maxLength + 2>, 3> rows;
    for (int y = 0; y < 3; ++y) {
      window.lookUp(traits, window.at({-1, y - 1}), rows[y].data(), length + 2);
    }
    const State* const own = window.cells;
    Row question;
    Row around;
    Row arrangement;
    for (int x = 0; x < length; ++x) {
      question[x] = own[x] == 0 ? OnForBirth : OnForSurvival;
      around[x] = arrangement[x] = 0;
    }
    for (const Point offset : neighbours_) {
      const std::uint8_t* const neighbour = &rows[offset.y + 1][offset.x + 1];
      for (int x = 0; x < length; ++x) {
        const std::uint8_t answer = neighbour[x] & question[x];
        around[x] |= neighbour[x];
        arrangement[x] += arrangement[x] + (answer != 0 ? 1 : 0);
      }
    }
    Row outcome;
    window.lookUp(outcomes_, arrangement.data(), outcome.data(), length);
    window.lookUp(successors, own, to, length);
    for (int x = 0; x < length; ++x) {
      const auto has = [&](std::uint8_t bits, std::uint8_t mask) -> std::uint8_t {
        return static_cast<std::uint8_t>(bits & mask) != 0 ? 1 : 0;
      };
      const std::uint8_t mayBeBorn = has(around[x], Parent) | (has(around[x], NeedsParent) ^ 1);
      const std::uint8_t isBorn = has(around[x], Seeds) | (has(outcome[x], OnForBirth) & mayBeBorn);
      const std::uint8_t survives = has(outcome[x], OnForSurvival) & (has(around[x], Kills) ^ 1);
      to[x] = static_cast<State>(to[x] | (own[x] == 0 ? isBorn : 0) | (own[x] == 1 ? survives : 0));
    }
  }

private:
  using Row = std::array<std::uint8_t, maxLength>;

  enum Trait : std::uint8_t {
    Off = 0,
    OnForBirth = 1,
    OnForSurvival = 2,
    On = 3,
    Kills = 4,
    Seeds = 8,
    /// No cell is born beside it unless one in state 1 is there too.
    NeedsParent = 16,
    Parent = 32,
  };

  // clang-format off
  static constexpr std::array<std::uint8_t, 21> traits{
      Off, On | Parent, On | Kills, Kills, On, Off, On | Kills, Kills, On | Seeds, Seeds, On, Off,
      On | Seeds, Seeds, Kills | Seeds, On | NeedsParent, On | NeedsParent | Kills,
      OnForBirth, OnForSurvival, OnForBirth, OnForSurvival};
  /// Of the states above 1.
  static constexpr std::array<State, 21> successors{
      0, 0, 2, 3, 4, 5, 7, 6, 8, 9, 11, 10, 13, 12, 14, 15, 16, 17, 18, 20, 19};
  // clang-format on

  std::vector<Point> neighbours_;
  /// By the neighbours that are on, of which the first is the highest bit.
  std::vector<std::uint8_t> outcomes_;
};

} // namespace

Rule investigatorOf(const Rule& base, std::string name) {
  const auto rule = std::make_shared<Investigator>(base);
  rule->name = std::move(name);
  rule->shape = base.neighbourhood();
  // Those that people know from Golly and LifeViewer.
  rule->colours = {std::nullopt, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe,
                   0x400080,     0xfee600, 0x968000, 0x82c800, 0x007828, 0xfe8c00, 0x8c4600,
                   0x0000fe,     0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b};
  return RuleParts::of(rule);
}

} // namespace petri
