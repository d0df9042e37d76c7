// Golly's macrocell: a quadtree, one node to a line, children first.

#include <algorithm>
#include <fmt/format.h>
#include <ostream>

#include "formats/formats.h"
#include "formats/notes.h"
#include "pattern/transforms.h"

namespace petri {
namespace {

class MacrocellReader {
public:
  /// A part lasts only until the next, but the last until `finish`.
  void readPart(Source& in) {
    in_ = &in;
    lastLine_ = nullptr;
    for (; !in.atEnd(); in.takeLine()) {
      const std::string_view line = in.peekLine();
      if (line.starts_with('#')) {
        readComment(line);
      } else if (startsNode(line)) {
        lastLine_ = line.data();
        lines_.push_back(isDigit(line[0]) ? readNode(line) : readLeaf(line));
        // A high node's population may need twice as many bits as its level.
        otherBytes_ += lines_.back().level > 15 ? 100 + lines_.back().level / 4 : 0;
        in.requireRoom(tree_->bytes() + lines_.size() * sizeof(Line) + otherBytes_, line.data());
      } else if (!line.empty()) {
        requireNoMoreNodes();
        return;
      }
    }
  }

  Pattern finish() {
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
  struct Line {
    std::int16_t level = 0;
    bool used = false;
    /// Whether it is below the leaves, and has a state above 3.
    bool isDeep = false;
    /// From the leaves up, a node of the tree. Below them, two bits for each cell, or if it is deep
    /// its place in `deepNodes_`.
    Tree::Id id = 0;
  };

  /// The cells of a node below the leaves, in rows of four.
  using SmallNode = std::array<State, 16>;

  Line addSmall(std::int16_t level, const Tree::Leaf& leaf) {
    SmallNode cells{};
    Tree::Id packed = 0;
    for (int cell = 0; cell < 16; ++cell) {
      cells[cell] = leaf[cell / 4 * 8 + cell % 4];
      packed |= static_cast<Tree::Id>(cells[cell]) << 2 * cell;
    }
    if (*std::max_element(cells.begin(), cells.end()) <= 3) {
      return {level, false, false, packed};
    }
    otherBytes_ += sizeof cells;
    deepNodes_.push_back(cells);
    return {level, false, true, static_cast<Tree::Id>(deepNodes_.size() - 1)};
  }

  static bool startsNode(std::string_view line) {
    return !line.empty() &&
           (isDigit(line[0]) || line[0] == '.' || line[0] == '*' || line[0] == '$');
  }

  void readComment(std::string_view line) {
    if (startsLike(line, "#g ")) {
      readGeneration(*in_, trim(line.substr(2)), pattern_);
    } else if (line.starts_with("#FRAME")) {
      hasFrames_ = true;
    } else {
      readHashLine(*in_, line, pattern_);
    }
  }

  /// Prose may follow the nodes.
  void requireNoMoreNodes() const {
    for (Source after = *in_; !after.atEnd();) {
      if (startsNode(after.takeLine()) || lines_.size() == 1) {
        in_->failUnexpected(in_->peekLine().data(), "where a node should start");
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
        in_->fail(lastLine_, doubt);
      }
      pattern_.warnings.push_back(doubt);
      pattern_.mayBeCutOff = true;
    }
  }

  Line readLeaf(std::string_view line) {
    Tree::Leaf leaf{};
    int x = 0;
    int y = 0;
    for (const char& mark : line) {
      if (mark != '.' && mark != '*' && mark != '$') {
        in_->failUnexpected(&mark, "in a leaf");
      }
      if (y > 7 || (x > 7 && mark != '$')) {
        in_->fail(&mark, "a leaf is at most 8 cells by 8");
      }
      if (mark == '*') {
        leaf[8 * y + x] = 1;
      }
      y += mark == '$' ? 1 : 0;
      x = mark == '$' ? 0 : x + 1;
    }
    return {.level = Tree::leafLevel, .id = tree_->add(leaf)};
  }

  std::uint32_t readQuarter(std::string_view word, int level) {
    const auto value = parseInteger<std::uint32_t>(word);
    const int states = pattern_.rule ? pattern_.rule->states() : Rule::maxStates;
    if (!value) {
      in_->fail(word.data(), "expected a node's number but found " + quote(word));
    }
    if (level == 1) {
      if (*value >= static_cast<unsigned>(states)) {
        in_->fail(word.data(),
                  fmt::format("state {} is too high: the rule has {} states", *value, states));
      }
    } else if (*value >= lines_.size()) {
      in_->fail(word.data(),
                fmt::format("a forward reference: node {} does not come before this one", *value));
    } else if (*value != 0 && lines_[*value].level != level - 1) {
      in_->fail(word.data(),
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
      in_->fail(text.data(), "a node is five numbers: its level and its four quarters");
    }
    const std::int16_t level = parseInteger<std::int16_t>(words[0]).value_or(0);
    if (level < 1 || level > Tree::maxLevel) {
      in_->fail(text.data(), fmt::format("a level is from 1 to the limit of {}", Tree::maxLevel));
    }
    Tree::Children parts{};
    for (int quarter = 0; quarter < 4; ++quarter) {
      parts[quarter] = readQuarter(words[quarter + 1], level);
    }
    if (level > Tree::leafLevel) {
      for (Tree::Id& part : parts) {
        part = lines_[part].id;
      }
      return {.level = level, .id = tree_->add(level, parts)};
    }
    Tree::Leaf leaf{};
    for (int quarter = 0; quarter < 4; ++quarter) {
      const int corner = (quarter / 2 * 8 + quarter % 2) << (level - 1);
      if (level == 1) {
        leaf[corner] = static_cast<State>(parts[quarter]);
      } else if (parts[quarter] != 0) {
        paint(leaf, lines_[parts[quarter]], corner);
      }
    }
    return level == Tree::leafLevel ? Line{.level = level, .id = tree_->add(leaf)}
                                    : addSmall(level, leaf);
  }

  void paint(Tree::Leaf& leaf, const Line& small, int corner) const {
    const int side = 1 << small.level;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const int cell = 4 * y + x;
        leaf[corner + 8 * y + x] =
            small.isDeep ? deepNodes_[small.id][cell] : small.id >> 2 * cell & 3;
      }
    }
  }

  Source* in_ = nullptr;
  Pattern pattern_;
  std::shared_ptr<Tree> tree_ = std::make_shared<Tree>();
  std::deque<Line> lines_{1};
  std::deque<SmallNode> deepNodes_;
  const char* lastLine_ = nullptr;
  std::uint64_t otherBytes_ = 0;
  bool hasFrames_ = false;
};

/// A node's id is the number of its line.
class MacrocellWriter final : public TreeSink {
public:
  MacrocellWriter(std::ostream& out, bool twoStates) : out_(out), twoStates_(twoStates) {}

private:
  NodeId addNode(int level, const Quarters& parts) override {
    std::array<char, 64> text{};
    char* end = text.data();
    for (const NodeId number :
         {static_cast<NodeId>(level), parts[0], parts[1], parts[2], parts[3]}) {
      end = std::to_chars(end, end + 10, number).ptr;
      *end++ = ' ';
    }
    end[-1] = '\n';
    out_.write(text.data(), end - text.data());
    return ++lines_;
  }

  NodeId addLeaf(const LeafBits& bits) override {
    if (!twoStates_) {
      return addNode(leafLevel, quartersOf(bits, leafLevel, 0));
    }
    std::array<char, 80> text{};
    char* end = text.data();
    for (std::uint64_t rows = occupied(bits, Tree::planes()); rows != 0; rows >>= 8) {
      for (std::uint64_t cells = rows & 0xff; cells != 0; cells >>= 1) {
        *end++ = (cells & 1) != 0 ? '*' : '.';
      }
      *end++ = '$';
    }
    *end++ = '\n';
    out_.write(text.data(), end - text.data());
    return ++lines_;
  }

  /// With more states, the nodes go on down to single cells.
  Quarters quartersOf(const LeafBits& bits, int level, int corner) {
    Quarters parts{};
    for (int quarter = 0; quarter < 4; ++quarter) {
      const int first = corner + ((quarter / 2 * 8 + quarter % 2) << (level - 1));
      if (level == 1) {
        parts[quarter] = stateAt(bits, Tree::planes(), first);
      } else {
        const Quarters inner = quartersOf(bits, level - 1, first);
        parts[quarter] = smallNodes_[level - 2].idOf(inner, [&] { return node(level - 1, inner); });
      }
    }
    return parts;
  }

  std::ostream& out_;
  bool twoStates_;
  NodeId lines_ = 0;
  std::array<NodeCache<Quarters>, leafLevel - 1> smallNodes_;
};

} // namespace

bool isMacrocellHeader(std::string_view line) { return startsLike(line, "[m2]"); }

Pattern readMacrocell(Source& in) {
  return readMacrocellParts(in, [] { return nullptr; });
}

Pattern readMacrocellParts(Source& first, const std::function<Source*()>& next) {
  MacrocellReader reader;
  first.takeLine();
  for (Source* part = &first; part != nullptr; part = part->atEnd() ? next() : nullptr) {
    reader.readPart(*part);
  }
  return reader.finish();
}

void writeMacrocell(std::ostream& out, const Pattern& pattern) {
  out << "[M2] (petri)\n#R " << ruleTextOf(pattern) << '\n';
  if (pattern.generation != 0) {
    out << "#G " << pattern.generation << '\n';
  }
  writeNotes(out, pattern, "#N ", "#O ", "#C ");
  MacrocellWriter writer(out, pattern.rule.value_or(Rule()).states() == 2);
  sendTree(pattern, {}, writer);
}

} // namespace petri
