#include "pattern/tree_edits.h"

#include <map>
#include <string_view>
#include <unordered_map>

#include "petri/error.h"

namespace petri {
namespace {

using Id = Tree::Id;
using Children = Tree::Children;

/// A root of this level covers every `Point`, and its side still fits one.
constexpr int nearLevel = 62;
/// HashLife takes a root of this level or more as it is.
constexpr int lowestRoot = 7;
constexpr std::size_t maxNodes = 1 << 23;

template <class Key> using Known = std::unordered_map<Key, Id, BytesHash>;

template <class Make> Tree::Leaf leafOf(Make stateAt) {
  Tree::Leaf leaf;
  for (int cell = 0; cell < 64; ++cell) {
    leaf[cell] = stateAt(cell % 8, cell / 8);
  }
  return leaf;
}

/// Holds the trees being edited and their results, with equal nodes shared.
class TreeEditor {
public:
  /// Every root is of this level.
  explicit TreeEditor(int level) : level_(std::max(level, nearLevel)) {}

  Id importTree(const Tree& tree) {
    std::vector<Id> ids(tree.size());
    for (Id id = 1; id <= tree.root(); ++id) {
      const auto [nw, ne, sw, se] = tree.children(id);
      ids[id] = tree.level(id) == Tree::leafLevel
                    ? add(leafOf([bits = tree.leaf(id)](int x, int y) {
                        return stateAt(bits, Tree::planes(), 8 * y + x);
                      }))
                    : add(tree.level(id), {ids[nw], ids[ne], ids[sw], ids[se]});
    }
    Id root = ids[tree.root()];
    for (int level = tree.rootLevel(); level < level_ && root != 0; ++level) {
      root = withCentre(0, level + 1, root);
    }
    return root;
  }

  Tree exportTree(Id root) {
    for (int level = level_; level > lowestRoot && withCentre(root, level, 0) == 0; --level) {
      root = centreOf(root, level);
    }
    Tree result;
    std::vector<Id> ids(nodes_.size());
    copy(root, result, ids);
    return result;
  }

  /// Edits the middle of a root, where coordinates reach. What lies beyond is kept or dropped.
  template <class Edit> Id editNear(Id root, bool keepsFar, Edit edit) {
    std::vector<Id> centres{root};
    for (int level = level_; level > nearLevel; --level) {
      centres.push_back(centreOf(centres.back(), level));
    }
    root = edit(centres.back());
    for (int level = nearLevel + 1; level <= level_; ++level) {
      root = withCentre(keepsFar ? centres[level_ - level] : 0, level, root);
    }
    return root;
  }

  /// The box's edges count from the node's corner.
  Id clip(Id id, int level, std::array<std::int64_t, 4> edges, bool within) {
    const std::int64_t side = std::int64_t{1} << level;
    for (std::int64_t& edge : edges) {
      edge = std::clamp<std::int64_t>(edge, 0, side);
    }
    const auto isInside = [&](int x, int y) {
      return x >= edges[0] && x < edges[2] && y >= edges[1] && y < edges[3];
    };
    const auto [left, top, right, bottom] = edges;
    const bool all = right - left == side && bottom - top == side;
    if (id == 0 || all || left == right || top == bottom) {
      return all == within ? id : 0;
    }
    if (level == Tree::leafLevel) {
      return add(leafOf([&](int x, int y) { return isInside(x, y) == within ? at(id, x, y) : 0; }));
    }
    Id& result = clips_.try_emplace({id, edges}, unknown).first->second;
    if (result == unknown) {
      Children parts = nodes_.children(id);
      for (int index = 0; index < 4; ++index) {
        const std::int64_t x = index % 2 * (side / 2);
        const std::int64_t y = index / 2 * (side / 2);
        parts[index] =
            clip(parts[index], level - 1, {left - x, top - y, right - x, bottom - y}, within);
      }
      result = add(level, parts);
    }
    return result;
  }

  /// The node that starts within the first of four, at the low bits of `corner`.
  Id window(const Children& four, int level, Point corner) {
    const std::int64_t low = (std::int64_t{1} << level) - 1;
    if (four == Children{} || ((corner.x | corner.y) & low) == 0) {
      return four[0];
    }
    return remembered(four, [&] {
      if (level == Tree::leafLevel) {
        return add(leafOf([&](std::int64_t x, std::int64_t y) {
          x += corner.x & low;
          y += corner.y & low;
          return at(four[y / 8 * 2 + x / 8], x % 8, y % 8);
        }));
      }
      const auto part = [&](std::int64_t x, std::int64_t y) {
        return nodes_.children(four[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
      };
      Children parts;
      for (int index = 0; index < 4; ++index) {
        const std::int64_t x = index % 2 + (corner.x >> (level - 1) & 1);
        const std::int64_t y = index / 2 + (corner.y >> (level - 1) & 1);
        parts[index] = window({part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)},
                              level - 1, corner);
      }
      return add(level, parts);
    });
  }

  Id orient(Id id, const Orientation& orientation) {
    const auto indexAfter = [&](int index, int side) {
      const Point to = orientation(Point{index % side, index / side});
      return (to.y & (side - 1)) * side + (to.x & (side - 1));
    };
    return id == 0 ? 0 : remembered({id}, [&] {
      if (nodes_.level(id) == Tree::leafLevel) {
        Tree::Leaf leaf;
        for (int cell = 0; cell < 64; ++cell) {
          leaf[indexAfter(cell, 8)] = at(id, cell % 8, cell / 8);
        }
        return add(leaf);
      }
      Children parts;
      for (int index = 0; index < 4; ++index) {
        parts[indexAfter(index, 2)] = orient(nodes_.child(id, index), orientation);
      }
      return add(nodes_.level(id), parts);
    });
  }

  Id blend(Id under, Id over, Blend stateOf) {
    if (under == 0 || over == 0 || under == over) {
      return stateOf(under != 0 ? 1 : 0, over != 0 ? 1 : 0) != 0 ? under | over : 0;
    }
    return remembered({under, over}, [&] {
      if (nodes_.level(over) == Tree::leafLevel) {
        return add(leafOf([&](int x, int y) { return stateOf(at(under, x, y), at(over, x, y)); }));
      }
      Children parts;
      for (int index = 0; index < 4; ++index) {
        parts[index] = blend(nodes_.child(under, index), nodes_.child(over, index), stateOf);
      }
      return add(nodes_.level(over), parts);
    });
  }

private:
  static constexpr Id unknown = ~Id{0};

  State at(Id leaf, std::int64_t x, std::int64_t y) const {
    return leaf != 0 ? (*states_[leaf])[8 * y + x] : 0;
  }

  Id add(const Tree::Leaf& leaf) {
    auto& [states, id] = *leaves_.try_emplace(leaf).first;
    if (id == 0) {
      id = nodes_.add(leaf);
      states_.resize(nodes_.size());
      states_[id] = &states;
    }
    return id;
  }

  Id add(int level, const Children& children) {
    if (nodes_.size() > maxNodes) {
      throw Error(Subject::Pattern, "the edit would make a tree of more than 2^23 nodes");
    }
    Id& id = branches_[children];
    return id = id != 0 ? id : nodes_.add(level, children);
  }

  template <class Find> Id remembered(const Children& key, Find find) {
    const auto found = results_.find(key);
    return found != results_.end() ? found->second : results_[key] = find();
  }

  Id centreOf(Id id, int level) {
    Children parts = nodes_.children(id);
    for (int index = 0; index < 4; ++index) {
      parts[index] = nodes_.child(parts[index], 3 - index);
    }
    return add(level - 1, parts);
  }

  Id quarterOf(Id id, int level, int index) {
    if (level > Tree::leafLevel) {
      return nodes_.child(id, index);
    }
    // A lone leaf's quarters are smaller than a node, so each goes in the corner of a leaf.
    return add(leafOf([&](int x, int y) -> State {
      x += index % 2 * 8 - 4;
      y += index / 2 * 8 - 4;
      return std::min(x, y) >= 0 && std::max(x, y) < 8 ? at(id, x, y) : 0;
    }));
  }

  Id withCentre(Id id, int level, Id centre) {
    Children parts = nodes_.children(id);
    for (int index = 0; index < 4; ++index) {
      Children inner = nodes_.children(parts[index]);
      inner[3 - index] = quarterOf(centre, level - 1, index);
      parts[index] = level - 1 > Tree::leafLevel ? add(level - 1, inner) : inner[3 - index];
    }
    return add(level, parts);
  }

  Id copy(Id id, Tree& to, std::vector<Id>& ids) const {
    if (id == 0 || ids[id] != 0) {
      return ids[id];
    }
    if (nodes_.level(id) == Tree::leafLevel) {
      return ids[id] = to.addLeaf(nodes_.leaf(id));
    }
    Children parts = nodes_.children(id);
    for (Id& part : parts) {
      part = copy(part, to, ids);
    }
    return ids[id] = to.add(nodes_.level(id), parts);
  }

  int level_;
  Tree nodes_;
  Known<Tree::Leaf> leaves_;
  /// For each leaf's id, its key there.
  std::vector<const Tree::Leaf*> states_;
  Known<Children> branches_;
  /// Of the one edit that a workbench is made for.
  Known<Children> results_;
  std::map<std::pair<Id, std::array<std::int64_t, 4>>, Id> clips_;
};

} // namespace

Tree clipped(const Tree& tree, const Box& box, bool within) {
  constexpr std::int64_t half = std::int64_t{1} << (nearLevel - 1);
  const Point first = box.first + Point{half, half};
  const Point end = first + box.size;
  TreeEditor editor(tree.rootLevel());
  return editor.exportTree(editor.editNear(editor.importTree(tree), !within, [&](Id near) {
    return editor.clip(near, nearLevel, {first.x, first.y, end.x, end.y}, within);
  }));
}

Tree moved(const Tree& tree, Point offset) {
  TreeEditor editor(tree.rootLevel());
  return editor.exportTree(editor.editNear(editor.importTree(tree), false, [&](Id near) {
    return editor.window({near, near, near, near}, nearLevel, Point{} - offset);
  }));
}

Tree oriented(const Tree& tree, const Orientation& orientation) {
  TreeEditor editor(tree.rootLevel());
  return editor.exportTree(editor.orient(editor.importTree(tree), orientation));
}

Tree blended(const Tree& under, const Tree& over, Blend blend) {
  TreeEditor editor(std::max(under.rootLevel(), over.rootLevel()));
  const Id lower = editor.importTree(under);
  return editor.exportTree(editor.blend(lower, editor.importTree(over), blend));
}

} // namespace petri
