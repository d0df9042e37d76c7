// Golly's macrocell: a quadtree, one node to a line, children first.

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <ostream>

#include "formats/formats.h"
#include "formats/notes.h"
#include "pattern/transforms.h"

namespace petri {
namespace {

class MacrocellReader {
public:
  explicit MacrocellReader(Source& in) : in_(in) {}

  Pattern read() {
    in_.takeLine();
    for (; !in_.atEnd(); in_.takeLine()) {
      const std::string_view line = in_.peekLine();
      if (line.starts_with('#')) {
        readComment(line);
      } else if (startsNode(line)) {
        lastLine_ = line.data();
        lines_.push_back(isDigit(line[0]) ? readNode(line) : readLeaf(line));
        bytes_ += 160 + lines_.back().level; // Its population may need as many bits, twice over.
        in_.requireRoom(bytes_, line.data());
      } else if (!line.empty()) {
        requireNoMoreNodes();
      }
    }
    if (lines_.size() == 1) {
      pattern_.warnings.emplace_back("there is no node, so the file is empty or cut off");
    }
    requireOneRoot();
    if (const Line& root = lines_.back(); root.level > 0 && root.level < Tree::leafLevel) {
      Tree::Leaf leaf{};
      paint(leaf, root, 9 * (4 - root.level));
      tree_->add(leaf);
    }
    pattern_.cells = tree_;
    pattern_.position = treeOrigin(2);
    return pattern_;
  }

private:
  /// Above the leaves a line is a node of the tree. Below them it is only its own four numbers.
  struct Line {
    int level = 0;
    Tree::Id id = 0;
    Tree::Children parts{};
    bool used = false;
  };

  static bool startsNode(std::string_view line) {
    return !line.empty() &&
           (isDigit(line[0]) || line[0] == '.' || line[0] == '*' || line[0] == '$');
  }

  void readComment(std::string_view line) {
    if (lower(line.substr(0, 3)) == "#g ") {
      readGeneration(in_, trim(line.substr(2)), pattern_);
    } else if (line.starts_with("#FRAME")) {
      hasFrames_ = true;
    } else {
      readHashLine(in_, line, pattern_);
    }
  }

  /// Skips prose below the nodes.
  void requireNoMoreNodes() {
    const char* prose = in_.peekLine().data();
    while (!in_.atEnd()) {
      if (startsNode(in_.takeLine()) || lines_.size() == 1) {
        in_.failUnexpected(prose, "where a node should start");
      }
    }
  }

  /// A file that is cut off between lines would otherwise pass for a part of its pattern.
  void requireOneRoot() {
    const auto isLoose = [](const Line& line) { return line.level > 0 && !line.used; };
    const auto loose = std::find_if(lines_.begin(), lines_.end() - 1, isLoose);
    if (loose != lines_.end() - 1 && !hasFrames_) {
      const std::string doubt =
          fmt::format("node {} is not part of the last one, so the file may be cut off",
                      loose - lines_.begin());
      if (std::any_of(loose, lines_.end() - 1, [&](const Line& line) {
            return isLoose(line) && line.level > lines_.back().level;
          })) {
        in_.fail(lastLine_, doubt);
      }
      pattern_.warnings.push_back(doubt);
    }
  }

  Line readLeaf(std::string_view line) {
    Tree::Leaf leaf{};
    int x = 0;
    int y = 0;
    for (const char& mark : line) {
      if (mark != '.' && mark != '*' && mark != '$') {
        in_.failUnexpected(&mark, "in a leaf");
      }
      if (y > 7 || (x > 7 && mark != '$')) {
        in_.fail(&mark, "a leaf is at most 8 cells by 8");
      }
      if (mark == '*') {
        leaf[8 * y + x] = 1;
      }
      y += mark == '$' ? 1 : 0;
      x = mark == '$' ? 0 : x + 1;
    }
    return {Tree::leafLevel, tree_->add(leaf)};
  }

  std::uint32_t readPart(std::string_view word, int level) {
    const auto value = parseInteger<std::uint32_t>(word);
    const int states = pattern_.rule ? pattern_.rule->states() : Rule::maxStates;
    if (!value) {
      in_.fail(word.data(), "expected a node's number but found " + quote(word));
    }
    if (level == 1) {
      if (*value >= static_cast<unsigned>(states)) {
        in_.fail(word.data(),
                 fmt::format("state {} is too high: the rule has {} states", *value, states));
      }
    } else if (*value >= lines_.size()) {
      in_.fail(word.data(),
               fmt::format("a forward reference: node {} does not come before this one", *value));
    } else if (*value != 0 && lines_[*value].level != level - 1) {
      in_.fail(word.data(),
               fmt::format("node {} is of level {}, but a child of this one must be of level {}",
                           *value, lines_[*value].level, level - 1));
    } else {
      lines_[*value].used = true;
    }
    return *value;
  }

  Line readNode(std::string_view text) {
    const std::vector<std::string_view> words = splitWords(text.substr(0, 400));
    if (words.size() != 5) {
      in_.fail(text.data(), "a node is five numbers: its level and its four quarters");
    }
    Line line{parseInteger<int>(words[0]).value_or(0)};
    if (line.level < 1 || line.level > Tree::maxLevel) {
      in_.fail(text.data(), fmt::format("a level is from 1 to the limit of {}", Tree::maxLevel));
    }
    Tree::Children children{};
    for (int quarter = 0; quarter < 4; ++quarter) {
      line.parts[quarter] = readPart(words[quarter + 1], line.level);
      children[quarter] = line.level > Tree::leafLevel ? lines_[line.parts[quarter]].id : 0;
    }
    if (line.level == Tree::leafLevel) {
      Tree::Leaf leaf{};
      paint(leaf, line, 0);
      line.id = tree_->add(leaf);
    } else {
      line.id = tree_->add(line.level, children);
    }
    return line;
  }

  void paint(Tree::Leaf& leaf, const Line& line, int corner) const {
    for (int quarter = 0; quarter < 4 && line.level > 0; ++quarter) {
      const int cell = corner + ((quarter / 2 * 8 + quarter % 2) << (line.level - 1));
      if (line.level == 1) {
        leaf[cell] = static_cast<State>(line.parts[quarter]);
      } else {
        paint(leaf, lines_[line.parts[quarter]], cell);
      }
    }
  }

  Source& in_;
  Pattern pattern_;
  std::shared_ptr<Tree> tree_ = std::make_shared<Tree>();
  std::vector<Line> lines_{1};
  const char* lastLine_ = nullptr;
  std::uint64_t bytes_ = 0;
  bool hasFrames_ = false;
};

/// Each method writes a line, if need be, and returns its number.
class MacrocellWriter {
public:
  explicit MacrocellWriter(std::ostream& out) : out_(out) {}

  Tree::Id node(int level, const Tree::Children& parts) {
    out_ << fmt::format("{} {} {} {} {}\n", level, parts[0], parts[1], parts[2], parts[3]);
    return ++lines_;
  }

  Tree::Id twoStateLeaf(const Tree::Leaf& leaf) {
    std::string text;
    for (int cell = 0; cell < 64; ++cell) {
      text += leaf[cell] != 0 ? '*' : '.';
      if (cell % 8 == 7) {
        text.erase(text.find_last_not_of('.') + 1) += '$';
      }
    }
    out_ << text.erase(text.rfind('*') + 2) << '\n';
    return ++lines_;
  }

  Tree::Id multiStatePart(const Tree::Leaf& leaf, int level, int corner) {
    if (level == 0) {
      return leaf[corner];
    }
    Tree::Children parts{};
    for (int quarter = 0; quarter < 4; ++quarter) {
      parts[quarter] = multiStatePart(leaf, level - 1,
                                      corner + ((quarter / 2 * 8 + quarter % 2) << (level - 1)));
    }
    Tree::Id& number = known_[level - 1][parts];
    return number = number != 0 || parts == Tree::Children{} ? number : node(level, parts);
  }

private:
  std::ostream& out_;
  Tree::Id lines_ = 0;
  std::array<std::map<Tree::Children, Tree::Id>, Tree::leafLevel> known_;
};

} // namespace

bool isMacrocellHeader(std::string_view line) { return startsLike(line, "[m2]"); }

Pattern readMacrocell(Source& in) { return MacrocellReader(in).read(); }

void writeMacrocell(std::ostream& out, const Pattern& pattern) {
  const std::shared_ptr<const Tree> placed = treeOf(pattern);
  const Tree& tree = *placed;
  out << "[M2] (petri)\n#R " << ruleTextOf(pattern) << '\n';
  if (pattern.generation > 0) {
    out << "#G " << pattern.generation << '\n';
  }
  writeNotes(out, pattern, "#N ", "#O ", "#C ");
  const bool twoStates = pattern.rule.value_or(Rule()).states() == 2;
  const std::vector<bool> used = tree.reachable();
  std::vector<Tree::Id> numbers(tree.size());
  MacrocellWriter writer(out);
  for (Tree::Id id = 1; id < tree.size(); ++id) {
    if (used[id] && tree.level(id) == Tree::leafLevel) {
      numbers[id] = twoStates ? writer.twoStateLeaf(tree.leaf(id))
                              : writer.multiStatePart(tree.leaf(id), Tree::leafLevel, 0);
    } else if (used[id]) {
      const auto [nw, ne, sw, se] = tree.children(id);
      numbers[id] =
          writer.node(tree.level(id), {numbers[nw], numbers[ne], numbers[sw], numbers[se]});
    }
  }
}

} // namespace petri
