#include "core/grid/links.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace gridpath {
namespace {

// FNV-1a, which is the same on every platform.
std::size_t bucket_of_id(std::string_view id) {
  std::uint32_t hash = 0x811C'9DC5;
  for (const char letter : id) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x0100'0193;
  return (hash * 0x9E37'79B1) >> 26;
}

std::size_t bucket_of_cell(Point p) {
  return (static_cast<std::uint32_t>(p.y << 16 | p.x) * 0x9E37'79B1) >> 26;
}

std::string_view id_of(const LinkPtr& link) { return link->id; }

bool end_comes_before(const LinkEnd& a, const LinkEnd& b) {
  return a.at != b.at ? reads_before(a.at, b.at) : a.link->id < b.link->id;
}

BitPlane plane_after(const BitPlane* base, Rect bounds, MemoryUse use) {
  if (base != nullptr) return {*base, use};
  return {bounds.height, bounds.width, use, Filled::on_demand};
}

}  // namespace

Links::Links(const Links* base, Rect bounds, std::span<const LinkChange> changes, MemoryUse use)
    : has_end_(plane_after(base != nullptr ? &base->has_end_ : nullptr, bounds, use)),
      charge_(use, sizeof(Links)) {
  static_assert(kBuckets == 1U << (32 - 26));
  if (base != nullptr) {
    by_id_ = base->by_id_;
    by_cell_ = base->by_cell_;
    size_ = base->size_;
  }
  file_by_cell(file_by_id(changes, use), use);
}

Links::Turnover Links::file_by_id(std::span<const LinkChange> changes, MemoryUse use) {
  std::map<std::size_t, std::map<std::string_view, LinkPtr>> by_bucket;
  for (const LinkChange& change : changes)
    by_bucket[bucket_of_id(change.id)][change.id] = change.link;

  Turnover turnover;
  for (const auto& [bucket, changed] : by_bucket) {
    std::vector<LinkPtr> links;
    for (const LinkPtr& link : items_of(by_id_[bucket])) {
      changed.contains(link->id) ? turnover.gone.push_back(link.get()) : links.push_back(link);
    }
    const auto kept = std::ssize(links);
    for (const auto& [id, link] : changed) {
      if (link) turnover.added.push_back(links.emplace_back(link).get());
    }
    std::ranges::inplace_merge(links, links.begin() + kept, {}, id_of);

    std::size_t bytes = 0;
    for (const LinkPtr& link : links) bytes += 2 * sizeof(LinkPtr) + sizeof(Link) + link->id.size();
    by_id_[bucket] = std::make_shared<const Bucket<LinkPtr>>(
        Bucket<LinkPtr>{std::move(links), MemoryCharge(use, bytes)});
  }
  size_ = size_ + turnover.added.size() - turnover.gone.size();
  return turnover;
}

// The links that are gone are still alive, in the base.
void Links::file_by_cell(Turnover turnover, MemoryUse use) {
  const auto mark = [&](Point p, bool is_end) {
    if (has_end(p) != is_end) has_end_.writable_word(p.y, p.x / 64) ^= std::uint64_t{1} << p.x % 64;
  };
  std::map<std::size_t, std::vector<LinkEnd>> by_bucket;
  for (const Link* link : turnover.gone) {
    for (const Point p : {link->from, link->to}) by_bucket[bucket_of_cell(p)];
  }
  for (const Link* link : turnover.added) {
    by_bucket[bucket_of_cell(link->from)].push_back({link->from, link->to, link});
    by_bucket[bucket_of_cell(link->to)].push_back({link->to, link->from, link});
  }
  std::ranges::sort(turnover.gone);
  for (auto& [bucket, ends] : by_bucket) {
    std::ranges::sort(ends, end_comes_before);
    const auto added = std::ssize(ends);
    for (const LinkEnd& end : items_of(by_cell_[bucket])) {
      std::ranges::binary_search(turnover.gone, end.link) ? mark(end.at, false)
                                                          : ends.push_back(end);
    }
    std::ranges::inplace_merge(ends, ends.begin() + added, end_comes_before);
    for (const LinkEnd& end : ends) mark(end.at, true);
    MemoryCharge charge(use, ends.capacity() * sizeof(LinkEnd));
    by_cell_[bucket] = std::make_shared<const Bucket<LinkEnd>>(
        Bucket<LinkEnd>{std::move(ends), std::move(charge)});
  }
}

std::span<const LinkEnd> Links::ends_at(Point p) const {
  const std::span<const LinkEnd> ends = items_of(by_cell_[bucket_of_cell(p)]);
  const auto first = std::ranges::lower_bound(ends, p, reads_before, &LinkEnd::at);
  return {first, std::find_if(first, ends.end(), [&](const LinkEnd& end) { return end.at != p; })};
}

const Link* Links::find(std::string_view id) const {
  const std::span<const LinkPtr> links = items_of(by_id_[bucket_of_id(id)]);
  const auto found = std::ranges::lower_bound(links, id, {}, id_of);
  return found != links.end() && (*found)->id == id ? found->get() : nullptr;
}

std::vector<const Link*> Links::sorted() const {
  std::vector<const Link*> links;
  links.reserve(size_);
  for_each([&](const Link& link) { links.push_back(&link); });
  std::ranges::sort(links, {}, &Link::id);
  return links;
}

std::vector<LinkChange> Links::difference(const Links* before, const Links* after) {
  std::vector<LinkChange> changes;
  const BucketPtr<LinkPtr> none;
  for (std::size_t bucket = 0; bucket < kBuckets && before != after; ++bucket) {
    const BucketPtr<LinkPtr>& was = before != nullptr ? before->by_id_[bucket] : none;
    const BucketPtr<LinkPtr>& is = after != nullptr ? after->by_id_[bucket] : none;
    if (was == is) continue;
    for (const LinkPtr& link : items_of(was)) {
      if (after == nullptr || after->find(link->id) == nullptr)
        changes.push_back({link->id, nullptr});
    }
    for (const LinkPtr& link : items_of(is)) {
      const Link* old = before != nullptr ? before->find(link->id) : nullptr;
      if (old == nullptr || *old != *link) changes.push_back({link->id, link});
    }
  }
  return changes;
}

std::size_t Links::memory_bytes() const {
  std::size_t bytes = charge_.bytes() + has_end_.memory_bytes();
  for (const auto& bucket : by_id_) bytes += bucket ? bucket->charge.bytes() : 0;
  for (const auto& bucket : by_cell_) bytes += bucket ? bucket->charge.bytes() : 0;
  return bytes;
}

}  // namespace gridpath
