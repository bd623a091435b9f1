// Picks the layers of a Tiled map that hold walls and terrain, by the options or their usual names.
#include <algorithm>

#include "proto/maps/text/lines.hpp"
#include "proto/maps/tiled/tiled_map.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

constexpr std::array<std::string_view, 6> kWallLayerNames{"collision", "collisions", "wall",
                                                          "walls",     "obstacles",  "blocked"};

// A layer answers to its name, to that of a group around it, and to "group/name".
bool answers_to(const TiledLayer& layer, std::string_view name, bool any_case) {
  const auto same = [&](std::string_view candidate) {
    return any_case ? text::lower(text::trim(candidate)) == text::lower(name) : candidate == name;
  };
  std::string path;
  for (const std::string& group : layer.groups) path += group + "/";
  return same(layer.name) || same(path + layer.name) ||
         std::any_of(layer.groups.begin(), layer.groups.end(), same);
}

LayerList layers_called(const TiledMap& map, std::string_view name, bool any_case) {
  LayerList found;
  for (const TiledLayer& layer : map.layers) {
    if (answers_to(layer, name, any_case)) found.push_back(&layer);
  }
  return found;
}

std::string layer_listing(const TiledMap& map) {
  constexpr std::size_t kMostListed = 40;
  if (map.layers.empty()) return "the map has no layers";
  std::string list = "the layers are ";
  for (std::size_t i = 0; i < std::min(map.layers.size(), kMostListed); ++i) {
    list += (i > 0 ? ", " : "") + text::quote(map.layers[i].name);
    if (map.layers[i].has_objects) list += " (objects)";
  }
  return list;
}

Result<LayerList> layers_of_option(const TiledMap& map, const std::string& option,
                                   const std::string& value) {
  // A name may itself hold a comma.
  LayerList layers = layers_called(map, value, false);
  if (!layers.empty()) return layers;
  for (const std::string& name : split_commas(value)) {
    LayerList found = layers_called(map, name, false);
    if (found.empty()) found = layers_called(map, name, true);
    if (found.empty() || name.empty()) {
      return Error{Code::bad_map,
                   option + ": no layer is called " + text::quote(name) + "; " + layer_listing(map),
                   "/" + option};
    }
    layers.insert(layers.end(), found.begin(), found.end());
  }
  std::sort(layers.begin(), layers.end());
  layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
  return layers;
}

Result<LayerList> terrain_layers(const TiledMap& map, const Options& options) {
  if (options.terrain_layer.empty()) {
    const auto names_tile = [](const Terrain& terrain) { return is_digits(terrain.name); };
    if (std::none_of(options.legend.begin(), options.legend.end(), names_tile)) return LayerList();
    return Error{Code::bad_map,
                 "a legend of tile ids needs terrain_layer=NAME; " + layer_listing(map), "/legend"};
  }
  Result<LayerList> layers = layers_of_option(map, "terrain_layer", options.terrain_layer);
  if (!layers) return layers;
  std::erase_if(*layers, [](const TiledLayer* layer) { return layer->has_objects; });
  if (!layers->empty()) return layers;
  return Error{Code::bad_map, "terrain_layer: expected a layer of tiles", "/terrain_layer"};
}

Result<LayerList> wall_layers(const TiledMap& map, const Options& options,
                              const LayerList& terrain) {
  if (!options.layer.empty()) return layers_of_option(map, "layer", options.layer);
  LayerList walls;
  for (const TiledLayer& layer : map.layers) {
    const auto called = [&](std::string_view name) { return answers_to(layer, name, true); };
    if (std::any_of(kWallLayerNames.begin(), kWallLayerNames.end(), called) &&
        std::find(terrain.begin(), terrain.end(), &layer) == terrain.end()) {
      walls.push_back(&layer);
    }
  }
  return walls;
}

// With no layer to go by, only the properties of tiles are left.
std::optional<Error> check_properties_suffice(const TiledMap& map, ReadContext& context) {
  std::string unread;
  if (!map.external_tilesets.empty()) {
    unread = "the tileset " + text::quote(map.external_tilesets.front()) +
             " is not in the upload, so its properties were not read";
    context.warn(unread);
  }
  if (!map.tiles.empty()) return std::nullopt;
  return bad_map("nothing says what a wall is; " + layer_listing(map) +
                 ". Give layer=NAME for the layers that hold walls, or terrain_layer=NAME with "
                 "a legend of tile ids, or embed a tileset whose tiles have the property "
                 "collides, solid, walkable or cost" +
                 (unread.empty() ? "" : " (" + unread + ")"));
}

// Layers that were picked by their names alone may not be all that the author meant as walls.
void warn_of_other_walls(const TiledMap& map, const ChosenLayers& chosen, ReadContext& context) {
  for (const TiledLayer& layer : map.layers) {
    const std::string name = text::lower(layer.name);
    const auto named = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    const auto among = [&](const LayerList& layers) {
      return std::find(layers.begin(), layers.end(), &layer) != layers.end();
    };
    if (among(chosen.walls) || among(chosen.terrain) ||
        std::none_of(kWallLayerNames.begin(), kWallLayerNames.end(), named)) {
      continue;
    }
    context.warn("the layer " + text::quote(layer.name) +
                 " was not read as walls; `layer` names those that are");
  }
  const bool marked = std::any_of(map.tiles.begin(), map.tiles.end(),
                                  [](const auto& tile) { return tile.second.wall; });
  if (marked && !chosen.walls.empty() && chosen.terrain.empty()) {
    context.warn("walls come from the layer " + text::quote(chosen.walls.front()->name) +
                 ", so tiles whose properties make them walls are open elsewhere");
  }
}

}  // namespace

Result<ChosenLayers> choose_layers(const TiledMap& map, ReadContext& context) {
  const Result<LayerList> terrain = terrain_layers(map, context.options);
  if (!terrain) return terrain.error();
  const Result<LayerList> walls = wall_layers(map, context.options, *terrain);
  if (!walls) return walls.error();
  if (walls->empty() && terrain->empty()) {
    if (auto error = check_properties_suffice(map, context)) return *error;
  }
  ChosenLayers chosen{*walls, *terrain};
  if (context.options.layer.empty()) warn_of_other_walls(map, chosen, context);
  return chosen;
}

}  // namespace gridpath::maps
