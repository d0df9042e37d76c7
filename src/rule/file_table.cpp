// @TABLE. A line is expanded over its symmetry, and over each variable that it names twice, into
// rows that give a set of states for each cell. For each cell and state, a bit says which rows
// allow it; the first row that all the cells allow is the one that applies.

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <map>

#include "base/text.h"
#include "rule/file_sections.h"

namespace petri {
namespace {

constexpr std::size_t maxRows = 1 << 20;

struct Shape {
  std::string_view name;
  Neighbourhood neighbourhood;
  /// Places in a block: the middle, and then clockwise.
  std::vector<int> cells;
  /// Besides none and permute.
  std::string_view symmetries;
};

const std::array<Shape, 4>& shapes() {
  static const std::array<Shape, 4> all{
      {{"vonNeumann",
        Neighbourhood::VonNeumann,
        {4, 1, 5, 7, 3},
        "rotate4 rotate4reflect reflect_horizontal reflect"},
       {"Moore",
        Neighbourhood::Moore,
        {4, 1, 2, 5, 8, 7, 6, 3, 0},
        "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal reflect"},
       {"hexagonal",
        Neighbourhood::Hexagonal,
        {4, 1, 5, 8, 7, 3, 0},
        "rotate2 rotate3 rotate6 rotate6reflect"},
       {"oneDimensional", Neighbourhood::VonNeumann, {4, 3, 5}, "reflect"}}};
  return all;
}

struct RuleTable final : Transitions {
  State next(const Block& block) const override {
    for (std::size_t word = 0; 64 * word < outputs.size(); ++word) {
      std::uint64_t rows = ~std::uint64_t{0};
      for (std::size_t cell = 0; cell < cells.size() && rows != 0; ++cell) {
        rows &= allowed[indexOf(word, cell, block[cells[cell]])];
      }
      if (rows != 0) {
        return outputs[64 * word + std::countr_zero(rows)];
      }
    }
    return block[middle];
  }

  std::size_t indexOf(std::size_t word, std::size_t cell, int state) const {
    return (word * cells.size() + cell) * states + state;
  }

  std::vector<int> cells;
  std::vector<std::uint64_t> allowed;
  std::vector<State> outputs;
};

class TableReader {
public:
  std::shared_ptr<Transitions> read(const Section& section) {
    for (const RuleLine& line : std::span(section).subspan(1)) {
      line_ = &line;
      if (const auto [key, value] = splitOnce(line.text, ':'); key.size() < line.text.size()) {
        readSetting(trim(key), trim(value));
      } else if (line.text.starts_with("var") && line.text.size() > 3 && isSpace(line.text[3])) {
        readVariable(wordsBetween(line.text.substr(3), "={}, \t"));
      } else {
        readTransition();
      }
    }
    line_ = section.data();
    requireSettings();
    index();
    return table_;
  }

private:
  /// For each cell, the number of a set of states. Those below 256 are single states.
  using Row = std::array<int, 9>;
  using Set = std::vector<int>;

  void requireSettings() const {
    if (!hasStates_ || shape_ == nullptr || symmetry_.empty()) {
      line_->fail("a table opens with n_states, neighborhood and symmetries");
    }
  }

  void readSetting(std::string_view key, std::string_view value) {
    if (key != "symmetries" && (!rows_.empty() || !variables_.empty())) {
      line_->fail(quote(key) + " cannot come after a variable or a transition");
    }
    if (key == "n_states") {
      table_->states = line_->integer(value, key, 2, Rule::maxStates);
      hasStates_ = true;
    } else if (key == "neighborhood") {
      const auto found = std::find_if(shapes().begin(), shapes().end(),
                                      [&](const Shape& shape) { return shape.name == value; });
      if (found == shapes().end()) {
        line_->fail("the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional, not " +
                    quote(value));
      }
      shape_ = &*found;
      table_->shape = shape_->neighbourhood;
      table_->cells = shape_->cells;
      symmetry_ = {};
    } else if (key == "symmetries" && shape_ != nullptr) {
      const std::string known = "none permute " + std::string(shape_->symmetries);
      const std::vector<std::string_view> names = splitWords(known);
      if (std::find(names.begin(), names.end(), value) == names.end()) {
        line_->fail(
            fmt::format("{} is not among this neighborhood's symmetries: {}", quote(value), known));
      }
      symmetry_ = value;
    } else {
      line_->fail("expected n_states, neighborhood and then symmetries, not " + quote(key));
    }
  }

  int stateOf(std::string_view word) const {
    if (!isDigit(word[0])) {
      line_->fail("there is no variable " + quote(word) + " above this line");
    }
    return line_->integer(word, "a state", 0, table_->states - 1);
  }

  void readVariable(const std::vector<std::string_view>& words) {
    requireSettings();
    if (words.size() < 2) {
      line_->fail("a variable looks like var a={0,1}");
    }
    Set states;
    for (const std::string_view word : std::span(words).subspan(1)) {
      const auto found = variables_.find(word);
      for (const int state :
           found != variables_.end() ? found->second.states : Set{stateOf(word)}) {
        if (std::find(states.begin(), states.end(), state) == states.end()) {
          states.push_back(state);
        }
      }
    }
    Set sorted = states;
    std::sort(sorted.begin(), sorted.end());
    const auto [entry, isNew] = numbers_.try_emplace(sorted, Rule::maxStates + sets_.size());
    if (isNew) {
      sets_.push_back(sorted);
    }
    variables_[words[0]] = {states, states.size() == 1 ? states[0] : entry->second};
  }

  std::vector<std::string_view> transitionWords() const {
    std::vector<std::string_view> words = wordsBetween(line_->text, ", \t");
    const std::size_t count = shape_->cells.size() + 1;
    if (words.size() == 1 && table_->states <= 10 && words[0].size() == count) {
      words.clear();
      for (std::size_t at = 0; at < count; ++at) {
        words.push_back(line_->text.substr(at, 1));
      }
    }
    // Golly lets a remark follow with no `#`, but one more state would be another neighbourhood's.
    const bool hasMore = words.size() > count &&
                         (parseInteger<int>(words[count]) || variables_.contains(words[count]));
    if (words.size() < count || hasMore) {
      line_->fail(
          fmt::format("a transition has {} states or variables, not {}", count, words.size()));
    }
    words.resize(count);
    return words;
  }

  void readTransition() {
    requireSettings();
    const std::vector<std::string_view> words = transitionWords();
    // Which of its states each variable that is named twice stands for now.
    std::map<std::string_view, std::size_t> bound;
    double expansions = 1;
    for (const std::string_view word : words) {
      if (variables_.contains(word) && std::count(words.begin(), words.end(), word) > 1 &&
          bound.try_emplace(word, 0).second) {
        expansions *= static_cast<double>(variables_[word].states.size());
      }
    }
    requireRoom(expansions);
    std::array<int, 10> numbers{};
    for (std::size_t cell = 0; cell < words.size(); ++cell) {
      numbers[cell] =
          variables_.contains(words[cell]) ? variables_[words[cell]].number : stateOf(words[cell]);
    }
    if (numbers[words.size() - 1] >= Rule::maxStates && !bound.contains(words.back())) {
      line_->fail("the output " + quote(words.back()) + " must be one of the inputs too");
    }
    for (bool hasMore = true; hasMore;) {
      hasMore = false;
      for (auto& [name, choice] : bound) {
        const Set& states = variables_[name].states;
        for (std::size_t cell = 0; cell < words.size(); ++cell) {
          numbers[cell] = words[cell] == name ? states[choice] : numbers[cell];
        }
        choice = hasMore ? choice : (choice + 1) % states.size();
        hasMore = hasMore || choice != 0;
      }
      Row row;
      std::copy_n(numbers.begin(), row.size(), row.begin());
      addImages(row, static_cast<State>(numbers[words.size() - 1]));
    }
  }

  void requireRoom(double more) const {
    if (static_cast<double>(rows_.size()) + more > maxRows) {
      line_->fail(fmt::format("here the table expands past the limit of {} transitions", maxRows));
    }
  }

  void add(const Row& row, State output) {
    requireRoom(1);
    rows_.push_back(row);
    table_->outputs.push_back(output);
  }

  void addImages(Row row, State output) {
    const auto around = static_cast<int>(shape_->cells.size() - 1);
    int* const first = row.data() + 1;
    int* const end = first + around;
    if (symmetry_ == "permute" || (around == 2 && symmetry_ == "reflect")) {
      std::sort(first, end);
      do {
        add(row, output);
      } while (std::next_permutation(first, end));
      return;
    }
    const int turns = symmetry_.starts_with("rotate") ? symmetry_[6] - '0' : 1;
    const bool reflects = symmetry_.find("reflect") != std::string::npos;
    for (int side = 0; side < (reflects ? 2 : 1); ++side, std::reverse(first + 1, end)) {
      for (int turn = 0; turn < turns; ++turn, std::rotate(first, first + around / turns, end)) {
        add(row, output);
      }
    }
  }

  void index() {
    const std::size_t words = (rows_.size() + 63) / 64;
    table_->allowed.resize(table_->indexOf(words, 0, 0));
    for (std::size_t word = 0; word < words; ++word) {
      for (std::size_t cell = 0; cell < shape_->cells.size(); ++cell) {
        std::map<int, std::uint64_t> rowsWith;
        for (std::size_t row = 64 * word; row < std::min(64 * word + 64, rows_.size()); ++row) {
          rowsWith[rows_[row][cell]] |= std::uint64_t{1} << row % 64;
        }
        for (const auto& [number, rows] : rowsWith) {
          for (const int state : number < Rule::maxStates
                                     ? std::span(&number, 1)
                                     : std::span<const int>(sets_[number - Rule::maxStates])) {
            table_->allowed[table_->indexOf(word, cell, state)] |= rows;
          }
        }
      }
    }
  }

  struct Variable {
    /// In the order written.
    Set states;
    int number = 0;
  };

  std::shared_ptr<RuleTable> table_ = std::make_shared<RuleTable>();
  const RuleLine* line_ = nullptr;
  bool hasStates_ = false;
  const Shape* shape_ = nullptr;
  std::string_view symmetry_;
  std::map<std::string_view, Variable> variables_;
  std::map<Set, int> numbers_;
  std::vector<Set> sets_;
  std::vector<Row> rows_;
};

} // namespace

std::shared_ptr<Transitions> readTable(const Section& section) {
  return TableReader().read(section);
}

} // namespace petri
