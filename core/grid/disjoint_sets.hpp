// Union-find over small integers. A set is named by its least member.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace gridpath {

template <class Id>
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), Id{0});
  }

  void unite(Id a, Id b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  // The name of each member's set. One pass is enough, since a parent comes before its child.
  std::vector<Id> names() && {
    for (Id& parent : parent_) parent = parent_[parent];
    return std::move(parent_);
  }

 private:
  Id find(Id member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  std::vector<Id> parent_;
};

}  // namespace gridpath
