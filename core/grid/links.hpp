// A grid's links: steps between any two cells. They are kept in buckets, by id and again by cell,
// and a changed copy shares the buckets that it does not touch.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/bit_plane.hpp"
#include "core/grid/types.hpp"

namespace gridpath {

struct Link {
  static constexpr std::size_t kLongestId = 256;

  // With these, the dearest route stays below 2^63.
  static constexpr Weight kDearest = 1'000'000 * kUnitWeight;
  static constexpr Weight kDearestWithTerrain = 1'000 * kUnitWeight;

  std::string id;
  Point from;
  Point to;
  Weight cost = kUnitWeight;
  bool one_way = false;
  std::optional<TerrainId> terrain;

  // Of the step, under these weights by terrain; kNoCost if they shut it.
  Cost cost_under(std::span<const Weight> weights) const {
    const Weight weight = terrain ? weights[*terrain] : kUnitWeight;
    if (weight == kWall) return kNoCost;
    return (kStraightLength * cost * weight + kUnitWeight / 2) / kUnitWeight;
  }

  friend bool operator==(const Link&, const Link&) = default;
};
using LinkPtr = std::shared_ptr<const Link>;

// Sets the link of this id, or removes it if `link` is null.
struct LinkChange {
  std::string id;
  LinkPtr link;
};

// A link as one of its cells sees it.
struct LinkEnd {
  Point at;
  Point other;
  const Link* link = nullptr;

  bool leaves() const { return !link->one_way || link->from == at; }
  bool arrives() const { return !link->one_way || link->to == at; }
};

class Links {
 public:
  static constexpr std::size_t kMost = 65'536;
  static constexpr std::size_t kMostAtACell = 200;  // Each is a Move.

  // `base` with the changes made in order. It may be null, for no links.
  Links(const Links* base, Rect bounds, std::span<const LinkChange> changes, MemoryUse use);

  std::size_t size() const { return size_; }
  bool has_end(Point p) const { return has_end_.line(p.y).test(p.x); }
  const BitPlane& end_cells() const { return has_end_; }

  // In the order of their ids.
  std::span<const LinkEnd> ends_at(Point p) const;

  // Null if there is none.
  const Link* find(std::string_view id) const;

  // In an order that depends only on the ids.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& bucket : by_id_) {
      for (const LinkPtr& link : items_of(bucket)) visit(*link);
    }
  }

  // In the order of their ids.
  std::vector<const Link*> sorted() const;

  // What makes `after` out of `before`, in time that follows the buckets that they do not share.
  // Either may be null.
  static std::vector<LinkChange> difference(const Links* before, const Links* after);

  std::size_t memory_bytes() const;

 private:
  static constexpr std::size_t kBuckets = 64;

  template <class Item>
  struct Bucket {
    std::vector<Item> items;  // Sorted.
    MemoryCharge charge;
  };
  template <class Item>
  using BucketPtr = std::shared_ptr<const Bucket<Item>>;

  template <class Item>
  static std::span<const Item> items_of(const BucketPtr<Item>& bucket) {
    return bucket ? std::span<const Item>(bucket->items) : std::span<const Item>();
  }

  // The links that a list of changes replaces or removes, and those that it leaves in their place.
  struct Turnover {
    std::vector<const Link*> gone;
    std::vector<const Link*> added;
  };

  Turnover file_by_id(std::span<const LinkChange> changes, MemoryUse use);
  void file_by_cell(Turnover turnover, MemoryUse use);

  std::array<BucketPtr<LinkPtr>, kBuckets> by_id_;
  std::array<BucketPtr<LinkEnd>, kBuckets> by_cell_;
  BitPlane has_end_;
  std::size_t size_ = 0;
  MemoryCharge charge_;
};

}  // namespace gridpath
