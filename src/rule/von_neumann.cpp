// John von Neumann's automaton of 29 states, from his "Theory of Self-Reproducing Automata". Renato
// Nobili added three that let signals cross, and Tim Hutton let one wire build and retract.
//
// Signals run along *arrows*, which are ordinary or special. A *confluent* cell passes on a signal
// two generations after all the ordinary arrows that point at it have had one. A signal into empty
// space *sensitises* it, and the next few bits then say what it becomes. An excited arrow destroys
// one of the other kind, and a special one destroys a confluent cell too.

#include "rule/von_neumann.h"

#include <algorithm>
#include <bit>

#include "rule/parts.h"

namespace petri {
namespace {

enum class Author { VonNeumann, Nobili, Hutton };

// The first state of each kind. Arrows point east, north, west and south in turn.
constexpr int sensitised = 1;
constexpr int ordinary = 9;
constexpr int special = 17;
constexpr int confluent = 25;
constexpr int crossing = 29;
/// What is added to an arrow's state to excite it.
constexpr int excitement = 4;
// What is added to a confluent state if it is sending now, and if it will next.
constexpr int sending = 2;
constexpr int charged = 1;
// A crossing's state less the last confluent one has these bits.
constexpr int acrossBit = 1;
constexpr int uprightBit = 2;

struct Cell {
  int state;

  bool isSensitised() const { return state >= sensitised && state < ordinary; }
  bool isArrow() const { return state >= ordinary && state < confluent; }
  bool isOrdinary() const { return isArrow() && state < special; }
  bool isSpecial() const { return isArrow() && state >= special; }
  bool isExcited() const { return isArrow() && (state - ordinary) / excitement % 2 != 0; }
  int way() const { return (state - ordinary) % 4; }

  /// Whether it is a confluent cell that sends a signal that way.
  bool sends(int towards) const {
    if (state >= crossing) {
      return ((state - crossing + 1) & (towards % 2 == 0 ? acrossBit : uprightBit)) != 0;
    }
    return state >= confluent && ((state - confluent) & sending) != 0;
  }
};

constexpr int opposite(int way) { return (way + 2) % 4; }

/// What a sensitised state becomes on a bit.
int constructed(int state, bool bit) {
  constexpr std::array<std::array<int, 2>, 8> outcomes{{{2, 3},
                                                        {4, 5},
                                                        {6, 7},
                                                        {8, ordinary + 2},
                                                        {ordinary + 3, special},
                                                        {special + 1, special + 2},
                                                        {special + 3, confluent},
                                                        {ordinary, ordinary + 1}}};
  return outcomes[state - sensitised][bit ? 1 : 0];
}

/// A cell and its four neighbours. Sets of those have a bit for each way.
class Site {
public:
  Site(Cell own, const std::array<Cell, 4>& around, Author author)
      : own_(own), author_(author), around_(around) {
    for (int way = 0; way < 4; ++way) {
      const Cell cell = around[way];
      const unsigned bit = 1U << way;
      if (cell.isArrow() && cell.way() == opposite(way)) {
        (cell.isOrdinary() ? ordinaries_ : specials_) |= bit;
        excited_ |= cell.isExcited() ? bit : 0;
      } else if (cell.isArrow()) {
        exits_ |= bit;
      }
      sending_ |= cell.sends(opposite(way)) ? bit : 0;
    }
  }

  int next() const {
    if (own_.state < ordinary) {
      return author_ == Author::Hutton ? nextOfHuttonsEmbryo() : nextOfEmbryo();
    }
    if (own_.isArrow()) {
      return author_ == Author::Hutton ? nextOfHuttonsArrow() : nextOfArrow();
    }
    return (specials_ & excited_) != 0 ? 0 : nextOfConfluent();
  }

  /// Whether it matters just what the cell's arrow points at.
  bool looksAhead() const {
    return author_ == Author::Hutton && own_.isArrow() && (own_.isExcited() || isFed(ordinaries_));
  }

private:
  int nextOfEmbryo() const {
    return own_.state == 0 ? (excited_ != 0 ? sensitised : 0)
                           : constructed(own_.state, excited_ != 0);
  }

  /// An arrow takes no signal from the cell that it points at.
  bool isFed(unsigned arrows) const {
    return (((arrows & excited_) | sending_) & ~(1U << own_.way())) != 0;
  }

  int arrow(int kind, bool isExcited) const {
    return kind + own_.way() + (isExcited ? excitement : 0);
  }

  int nextOfArrow() const {
    if (((own_.isOrdinary() ? specials_ : ordinaries_) & excited_) != 0) {
      return 0;
    }
    return own_.isOrdinary() ? arrow(ordinary, isFed(ordinaries_))
                             : arrow(special, isFed(specials_));
  }

  /// Two arrows come in and two lead out. Nobili's are ordinary, and come in at a right angle.
  /// Hutton's crossing begins only at rest, and lasts as long as its signals.
  bool isCrossing() const {
    const bool hasTwoExits = std::popcount(exits_) == 2;
    if (author_ == Author::Hutton) {
      return own_.state >= crossing || (own_.state == confluent && hasTwoExits &&
                                        std::popcount(ordinaries_ | specials_) == 2);
    }
    const bool isSquare = (ordinaries_ & 0b0101) != 0 && (ordinaries_ & 0b1010) != 0;
    return author_ == Author::Nobili && isSquare && hasTwoExits;
  }

  int nextOfConfluent() const {
    const unsigned signals = ordinaries_ & excited_;
    if (isCrossing()) {
      const int bits =
          ((signals & 0b0101) != 0 ? acrossBit : 0) | ((signals & 0b1010) != 0 ? uprightBit : 0);
      return bits == 0 ? confluent : crossing - 1 + bits;
    }
    const bool isFed = signals != 0 && signals == ordinaries_;
    if (own_.state >= crossing) {
      return confluent + (isFed ? charged : 0);
    }
    if (author_ == Author::Nobili && exits_ == 0 && !isFed) { // With no way out, it keeps its bits.
      return own_.state;
    }
    const bool isCharged = ((own_.state - confluent) & charged) != 0;
    return confluent + (isCharged ? sending : 0) + (isFed ? charged : 0);
  }

  /// The excited arrow that points here, or empty space. West comes first, then south and east.
  Cell input() const {
    for (const int way : {2, 3, 0, 1}) {
      if ((excited_ >> way & 1) != 0) {
        return around_[way];
      }
    }
    return {0};
  }

  /// Only an ordinary arrow sensitises, and it stands for each bit as an excited arrow of one kind
  /// or the other. What is built is turned as that arrow is. No working machine leaves the cell
  /// without an arrow, or gives it two; the outcome is then the one that Golly has.
  int nextOfHuttonsEmbryo() const {
    const bool bit = (ordinaries_ & excited_) != 0;
    if (own_.state == 0 && !bit) {
      return excited_ != 0 ? ordinary + input().way() : 0;
    }
    if (own_.state == 0) {
      return sensitised;
    }
    const Cell built{constructed(own_.state, bit)};
    if (built.state == special) {
      return input().state + excitement;
    }
    const int turn = input().state - ordinary;
    return built.isArrow() ? built.state - built.way() + (built.way() + turn) % 4 : built.state;
  }

  /// The end of a wire that has just sent a 0 is an excited special arrow, which no signal
  /// destroys.
  int nextOfHuttonsWireEnd() const {
    const Cell ahead = around_[own_.way()];
    if (ahead.state == 0) {
      return arrow(special, (specials_ & excited_) != 0);
    }
    if (!ahead.isSensitised() || ordinaries_ == 0) {
      return nextOfArrow();
    }
    const bool bit = (ordinaries_ & excited_) != 0;
    if (Cell{constructed(ahead.state, false)}.isSensitised()) {
      return arrow(bit ? ordinary : special, true);
    }
    return bit ? 0 : arrow(ordinary, false);
  }

  int nextOfHuttonsArrow() const {
    if (own_.isSpecial()) {
      return own_.isExcited() ? nextOfHuttonsWireEnd() : nextOfArrow();
    }
    if ((specials_ & excited_) != 0) {
      return 0;
    }
    const Cell ahead = around_[own_.way()];
    const bool bit = isFed(ordinaries_);
    const Cell built{ahead.isSensitised() ? constructed(ahead.state, own_.isExcited()) : 0};
    if (built.state == confluent) {
      return bit ? sensitised : 0;
    }
    if (bit && (built.isOrdinary() || (ahead.isSpecial() && !ahead.isExcited()))) {
      return 0;
    }
    const bool sendsZero = own_.isExcited() && (ahead.state == 0 || built.isSensitised());
    return !bit && sendsZero ? arrow(special, true) : arrow(ordinary, bit);
  }

  Cell own_;
  Author author_;
  std::array<Cell, 4> around_;
  /// The arrows of each kind that point here, and those of them that are excited.
  unsigned ordinaries_ = 0;
  unsigned specials_ = 0;
  unsigned excited_ = 0;
  /// The other arrows.
  unsigned exits_ = 0;
  /// The confluent cells that send a signal here.
  unsigned sending_ = 0;
};

/// All that a neighbour can be to a cell is one of seven *roles*, so a table of the outcomes is
/// small enough for a cache, where one by states would have 32^5 entries.
class VonNeumannAutomaton final : public RowTransitions {
public:
  explicit VonNeumannAutomaton(Author author) : author_(author) {
    int stride = maxStates;
    for (int way = 0; way < 4; ++way, stride *= roleCount) {
      for (int state = 0; state < maxStates; ++state) {
        steps_[way][state] = roleOf({state}, way) * stride;
      }
    }
    outcomes_.resize(stride);
    for (int index = 0; index < stride; ++index) {
      std::array<Cell, 4> around{};
      for (int way = 0, roles = index / maxStates; way < 4; ++way, roles /= roleCount) {
        around[way] = {examplesOfRoles(way)[roles % roleCount]};
      }
      const Site site({index % maxStates}, around, author);
      outcomes_[index] = site.looksAhead() ? untold : site.next();
    }
  }

  void stepRow(const Window& window, State* to) const override {
    const State* const own = window.cells;
    const State* const north = window.at({0, -1});
    const State* const south = window.at({0, 1});
    const State* const outcomes = outcomes_.data();
    for (int x = 0, length = window.length; x < length; ++x) {
      const std::array<Cell, 4> around{{{own[x + 1]}, {north[x]}, {own[x - 1]}, {south[x]}}};
      const State outcome =
          outcomes[own[x] + steps_[0][around[0].state] + steps_[1][around[1].state] +
                   steps_[2][around[2].state] + steps_[3][around[3].state]];
      to[x] = outcome != untold ? outcome : Site({own[x]}, around, author_).next();
    }
  }

private:
  static constexpr int maxStates = 32;
  static constexpr int roleCount = 7;
  static constexpr State untold = 255;

  /// Nothing, a confluent cell that sends, an arrow that leads out, and the four that come in.
  static std::array<int, roleCount> examplesOfRoles(int way) {
    const int in = ordinary + opposite(way);
    return {0,
            confluent + sending,
            ordinary + way,
            in,
            in + excitement,
            in + 2 * excitement,
            in + 3 * excitement};
  }

  static int roleOf(Cell cell, int way) {
    if (!cell.isArrow()) {
      return cell.sends(opposite(way)) ? 1 : 0;
    }
    return cell.way() == opposite(way) ? 3 + (cell.state - ordinary) / excitement : 2;
  }

  Author author_;
  /// What a neighbour in each state adds to the index of the outcome.
  std::array<std::array<int, maxStates>, 4> steps_{};
  std::vector<State> outcomes_;
};

struct Variant {
  std::string_view name;
  std::string_view key;
  std::string_view olderKey;
  Author author;
};

constexpr std::array variants{Variant{"JvN29", "jvn29", "jvn29", Author::VonNeumann},
                              Variant{"Nobili32", "nobili32", "jvn32", Author::Nobili},
                              Variant{"Hutton32", "hutton32", "modjvn32", Author::Hutton}};

const Variant* variantFor(std::string_view key) {
  const auto found = std::find_if(variants.begin(), variants.end(), [&](const Variant& each) {
    return key == each.key || key == each.olderKey;
  });
  return found != variants.end() ? &*found : nullptr;
}

/// Arrows are blue and red, and green and purple when excited. Each way is a little lighter.
std::uint32_t colourOfState(int state) {
  constexpr std::array<std::uint32_t, 4> arrows{0x5959ff, 0x1bb01b, 0xd02424, 0xa838e0};
  constexpr std::array<std::uint32_t, 7> confluents{0x00ff80, 0xff8040, 0xffff80, 0x21d7d7,
                                                    0x1bb0b0, 0x189c9c, 0x158989};
  if (state < ordinary) {
    return 0xff0000 + 0x1f00 * state;
  }
  return state < confluent ? arrows[(state - ordinary) / 4] + 0x0f0f00 * Cell{state}.way()
                           : confluents[state - confluent];
}

} // namespace

bool isVonNeumannRule(std::string_view key) { return variantFor(key) != nullptr; }

Rule vonNeumannRule(std::string_view key) {
  const Author author = variantFor(key)->author;
  const auto rule = std::make_shared<VonNeumannAutomaton>(author);
  rule->name = variantFor(key)->name;
  rule->states = author == Author::VonNeumann ? crossing : crossing + 3;
  rule->shape = Neighbourhood::VonNeumann;
  rule->colours.emplace_back();
  for (int state = 1; state < rule->states; ++state) {
    rule->colours.emplace_back(colourOfState(state));
  }
  return RuleParts::of(rule);
}

} // namespace petri
