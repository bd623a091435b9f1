#include "server/catalog/archive.hpp"

#include <algorithm>

#include "core/grid/movement.hpp"
#include "server/catalog/patches.hpp"
#include "server/runtime/log.hpp"
#include "server/store/codec.hpp"

namespace gridpath::service {
namespace {

// A fork of a fork of a fork loads every layer below it, so a deep one starts afresh.
constexpr int kMaxLayerDepth = 8;

std::string layer_label(const store::Layer& layer) { return layer.key + "<" + layer.parent; }

std::string entry_label(const std::string& id, const store::LogEntry& entry) {
  return layer_key(id, entry.version) + "<" + std::to_string(entry.from_version);
}

Error broken(std::string why) { return {Code::grid_damaged, std::move(why)}; }

store::Layer pack_layer(const std::string& key, const Grid& grid, const GridVersion* relative) {
  store::Layer layer{key};
  const auto patch = relative != nullptr ? patch_between(*relative->original, grid) : std::nullopt;
  if (patch) layer.parent = relative->original_layer;
  layer.data = patch ? store::encode_patch(*patch, layer_label(layer))
                     : store::encode_snapshot(grid, layer_label(layer));
  return layer;
}

Result<GridPtr> unpack_layer(const store::Layer& layer, const GridPtr& parent) {
  if (!parent) return store::decode_snapshot(layer.data, layer_label(layer));
  const Result<Patch> patch = store::decode_patch(layer.data, layer_label(layer));
  if (!patch) return patch.error();
  return parent->patched(*patch);
}

// Applies the whole log, as one patch, to `grid` at `version`.
Result<GridPtr> replay(GridPtr grid, std::uint64_t version, const store::Contents& contents) {
  const store::Record& record = contents.record;
  Patch whole;
  for (const store::LogEntry& entry : contents.log) {
    if (entry.from_version != version) break;
    Result<Patch> patch = store::decode_patch(entry.data, entry_label(record.head.id, entry));
    if (!patch) return patch.error();
    extend(whole, std::move(*patch));
    version = entry.version;
  }
  if (version != record.head.version) {
    return broken("the edit after version " + std::to_string(version) + " is missing");
  }
  if (whole.empty()) return grid;
  return grid->patched(whole);
}

Result<GridVersionPtr> catch_up(const GridVersionPtr& known, const store::Contents& contents) {
  if (contents.record.head.version == known->version) return known;
  const Result<GridPtr> grid = replay(known->indexed->grid_ptr(), known->version, contents);
  if (!grid) return grid.error();
  auto next = std::make_shared<GridVersion>(*known);
  next->version = contents.record.head.version;
  if (*grid != known->indexed->grid_ptr()) next->indexed = known->edited_to(*grid);
  return GridVersionPtr(std::move(next));
}

Error report_damage(const std::string& name, const Error& cause) {
  if (cause.code == Code::store_unavailable || cause.code == Code::out_of_space) return cause;
  log::error("a stored grid is damaged", {{"grid", name}, {"error", cause.detail}});
  return broken("the stored grid \"" + name + "\" is damaged: " + cause.detail +
                "; upload it again, delete it or restore a backup");
}

store::Figures figures_of(const GridVersion& grid, bool with_legend) {
  return {grid.grid().open_cells(), grid.grid().memory_bytes(),
          with_legend ? store::encode_legend(grid.grid().legend(), grid.id) : "",
          link_count_of(grid.grid()), barrier_count_of(grid.grid())};
}

bool is_as_recorded(const Grid& grid, const store::Figures& figures) {
  return grid.open_cells() == figures.open_cells && link_count_of(grid) == figures.link_count &&
         barrier_count_of(grid) == figures.barrier_count;
}

// A damaged grid is still listed, so that it can be found and deleted.
Geometry geometry_of(const store::Record& record) {
  const Result<Geometry> geometry = store::decode_geometry(record.geometry, record.head.id);
  return geometry ? *geometry : Geometry{};
}

GridSettings settings_of(const store::Record& record) {
  return {.persist = true, .index = record.index, .ttl = record.ttl};
}

}  // namespace

std::string layer_key(std::string_view id, std::uint64_t version) {
  return std::string(id) + ":" + std::to_string(version);
}

std::string layer_key(const GridVersion& grid) {
  return grid.edited() ? layer_key(grid.id, grid.version) : grid.original_layer;
}

store::Head head_of(const GridVersion& grid) { return {grid.id, grid.version}; }

store::Record record_of(const GridVersion& grid) {
  return {.name = grid.name,
          .head = head_of(grid),
          .original = {grid.original_layer, grid.original_version},
          .width = grid.grid().width(),
          .height = grid.grid().lattice().floor_height(),
          .diagonal = std::string(name_of(grid.grid().diagonal())),
          .geometry = store::encode_geometry(grid.grid().geometry(), grid.id),
          .figures = figures_of(grid, true),
          .index = grid.settings.index,
          .ttl = grid.settings.ttl};
}

store::Append append_of(const GridVersion& before, const GridVersion& after, const Patch& patch) {
  store::LogEntry entry{before.version, after.version};
  entry.data = store::encode_patch(patch, entry_label(after.id, entry));
  return {after.id, std::move(entry), figures_of(after, patch.legend != nullptr)};
}

GridSummary summary_of(const store::Record& record) {
  return {.name = record.name,
          .id = record.head.id,
          .version = record.head.version,
          .width = record.width,
          .height = record.height,
          .diagonal = diagonal_named(record.diagonal).value_or(Diagonal::never),
          .open_cells = record.figures.open_cells,
          .memory_bytes = record.figures.memory_bytes,
          .settings = settings_of(record),
          .stored_legend = record.figures.legend,
          .geometry = geometry_of(record),
          .link_count = record.figures.link_count,
          .barrier_count = record.figures.barrier_count};
}

std::optional<Error> room_for(const CatalogOptions& options, std::size_t bytes) {
  if (options.memory == nullptr) return std::nullopt;
  return options.memory->check_room_to_keep(bytes, Purpose::grid);
}

Result<Archive::Loaded> Archive::load(const std::string& name, const GridVersionPtr& known) {
  Grids held;  // Keeps alive the layers that the store is told to leave out.
  store::Known have;
  if (known) have.head = head_of(*known);
  have.has_layer = [&](const std::string& key) {
    const GridPtr grid = resident(key);
    if (grid) held[key] = grid;
    return grid != nullptr;
  };
  const Result<std::optional<store::Contents>> read = store_.read(name, have);
  if (!read) return report_damage(name, read.error());
  if (!*read) return Loaded{};

  const store::Contents& contents = **read;
  const auto grid = within_memory<GridVersionPtr>(options_, Purpose::grid, [&] {
    return contents.follows_known ? catch_up(known, contents) : rebuild(contents, held);
  });
  if (!grid) return report_damage(name, grid.error());
  if (!is_as_recorded((*grid)->grid(), contents.record.figures)) {
    return report_damage(name,
                         broken("its cells, links or barriers are not those that were recorded"));
  }
  Loaded loaded{*grid, contents.log.size()};
  for (const store::LogEntry& entry : contents.log) loaded.log_bytes += entry.data.size();
  return loaded;
}

Result<GridVersionPtr> Archive::rebuild(const store::Contents& contents, Grids& held) {
  const store::Record& record = contents.record;
  const Result<GridPtr> original = unpack(contents, record.original.layer, held);
  if (!original) return original.error();
  const Result<GridPtr> checkpoint = unpack(contents, record.checkpoint.layer, held);
  if (!checkpoint) return checkpoint.error();
  const Result<GridPtr> grid = replay(*checkpoint, record.checkpoint.version, contents);
  if (!grid) return grid.error();

  // Edited forks of one base earn one index of it between them.
  IndexedGridPtr indexed = std::make_shared<const IndexedGrid>(*original);
  if (record.index) indexed = share_indexed(record.original.layer, indexed);
  if (*grid != *original) indexed = indexed->branch(*grid);
  return std::make_shared<const GridVersion>(
      GridVersion{record.name, record.head.id, record.head.version, settings_of(record), indexed,
                  *original, record.original.version, record.original.layer});
}

Result<GridPtr> Archive::unpack(const store::Contents& contents, const std::string& key,
                                Grids& held) {
  std::vector<const store::Layer*> chain;
  std::string below = key;
  while (!below.empty() && !held.contains(below)) {
    const auto layer = std::find_if(contents.layers.begin(), contents.layers.end(),
                                    [&](const store::Layer& each) { return each.key == below; });
    if (layer == contents.layers.end() || chain.size() == contents.layers.size()) break;
    chain.push_back(&*layer);
    below = layer->parent;
  }
  const bool from_snapshot = below.empty() && !chain.empty();
  if (!from_snapshot && !held.contains(below)) return broken("its snapshot is missing");
  if (from_snapshot) {
    // The grid, and the flat cells that it is made from.
    const std::size_t bytes = 2 * contents.record.figures.memory_bytes;
    if (std::optional<Error> error = room_for(options_, bytes)) return *error;
  }

  GridPtr grid = from_snapshot ? nullptr : held.at(below);
  for (auto layer = chain.rbegin(); layer != chain.rend(); ++layer) {
    const Result<GridPtr> next = unpack_layer(**layer, grid);
    if (!next) return next.error();
    grid = held[(*layer)->key] = share((*layer)->key, *next);
  }
  return grid;
}

Result<std::optional<store::Layer>> Archive::layer_for(const std::string& key, const Grid& grid,
                                                       const GridVersion* relative) {
  if (relative != nullptr) {
    const Result<std::optional<int>> own_depth = store_.layer_depth(key);
    if (!own_depth) return own_depth.error();
    if (*own_depth) return std::optional<store::Layer>();
    const Result<std::optional<int>> depth = store_.layer_depth(relative->original_layer);
    if (!depth) return depth.error();
    if (depth->value_or(kMaxLayerDepth) >= kMaxLayerDepth) relative = nullptr;
  }
  return within_memory<std::optional<store::Layer>>(
      options_, Purpose::grid, [&] { return std::optional(pack_layer(key, grid, relative)); });
}

void Archive::remember(const GridVersion& unedited) {
  if (share(unedited.original_layer, unedited.original) == unedited.original &&
      unedited.settings.index) {
    share_indexed(unedited.original_layer, unedited.indexed);
  }
}

GridPtr Archive::resident(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = residents_.find(key);
  return found == residents_.end() ? nullptr : found->second.grid.lock();
}

// Of two threads that unpack one layer at once, both end with the first's.
GridPtr Archive::share(const std::string& key, const GridPtr& grid) {
  const std::lock_guard lock(mutex_);
  if (residents_.size() >= prune_at_) {
    std::erase_if(residents_, [](const auto& entry) { return entry.second.grid.expired(); });
    prune_at_ = 2 * residents_.size() + 64;
  }
  Resident& entry = residents_[key];
  if (GridPtr first = entry.grid.lock()) return first;
  entry = {grid};
  return grid;
}

IndexedGridPtr Archive::share_indexed(const std::string& key, const IndexedGridPtr& indexed) {
  const std::lock_guard lock(mutex_);
  Resident& entry = residents_[key];
  if (IndexedGridPtr first = entry.indexed.lock()) return first;
  entry.indexed = indexed;
  return indexed;
}

}  // namespace gridpath::service
