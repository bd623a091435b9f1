// A seeded world of any kind, kept twice: as the engine has it, and as the oracle does.
#pragma once

#include <map>

#include "../query/world.hpp"
#include "core/grid/edit.hpp"
#include "tests/support/reference_world.hpp"

namespace gridpath::test {

enum class Kind : bool { any, plain };

class RandomWorld {
 public:
  // Its sides are up to `most`.
  RandomWorld(std::uint64_t seed, Point most, Kind kind = Kind::any)
      : random(seed), is_plain_(kind == Kind::plain) {
    GridData data = random_data(most);
    if (is_plain_) {
      data.geometry = {};
      data.diagonal = kAllRules[random.between(0, random.percent(70) ? 1 : 3)];
    }
    const Geometry& geometry = data.geometry;
    bare_ = {.width = data.width,
             .height = data.height,
             .floors = std::max(geometry.floors, 1),
             .top_left = geometry.top_left,
             .layout = std::string(name_of(geometry.layout)),
             .wrap = std::string(name_of(geometry.wrap)),
             .rule = data.diagonal};
    if (geometry.diagonal_cost != kRootTwo) bare_.diagonal_length = geometry.diagonal_cost / 1e6;
    for (const auto& [name, cost] : legend_) (void)data.legend.set(name, *weight_for(cost));
    weighted_ = random.percent(40);
    plain_percent_ = random.percent(50) ? 60 : 93;
    const int walls = random.between(0, 3) * 9;
    for (int cell = 0; cell < bare_.count(); ++cell) {
      terrains_.push_back(random.percent(walls) ? "#" : open_terrain());
      data.cells.push_back(*data.legend.find(terrains_.back()));
    }
    indexed = std::make_shared<IndexedGrid>(*Grid::create(data));

    EditList list;
    has_links_ = !is_plain_ && random.percent(geometry.floors > 1 ? 90 : 50);
    has_barriers_ = !is_plain_ && random.percent(45);
    one_way_percent_ = random.between(0, 2) * 40;
    for (int n = has_links_ ? random.between(1, 8) : 0; n > 0; --n) add_link(list);
    for (int n = has_barriers_ ? random.between(0, bare_.count() / 2) >> random.between(0, 3) : 0;
         n > 0; --n) {
      set_barrier(list.passages.barriers, true);
    }
    apply(list);
    if (random.percent(60)) indexed->build_indexes();
  }

  const Grid& grid() const { return indexed->grid(); }
  QueryContext context() { return {.cache = &cache}; }
  int count() const { return bare_.count(); }

  Point address(int cell) const {
    return address_on(bare_.floor_of(cell), bare_.column_and_row(cell));
  }
  Point point(int cell) const { return *grid().lattice().cell_at(address(cell)); }
  int number(Point cell) const {
    const Point address = grid().lattice().address_of(cell);
    const Point p = without_floor(address) - bare_.top_left;
    return (floor_of_address(address) * bare_.height + p.y) * bare_.width + p.x;
  }

  // Open, most of the time.
  int cell() {
    int chosen = random.between(0, count() - 1);
    for (int tries = 0; tries < 2 && terrains_[chosen] == "#"; ++tries) {
      chosen = random.between(0, count() - 1);
    }
    return chosen;
  }

  // From few enough choices that the cache meets the same ones again.
  Movement movement() {
    const std::vector<std::vector<Terrain>> tables{
        {{"door", kWall}}, {{"door", 250}, {".", 2500}}, {{"#", 3000}}};
    Movement chosen;
    const bool hex = grid().lattice().is_hex();
    if (!hex && random.percent(15)) chosen.diagonal = kAllRules[random.between(0, 3)];
    if (!hex && random.percent(10))
      chosen.diagonal_cost = 1'000'000 + 700'000 * random.between(0, 1);
    if (random.percent(15)) chosen.costs = tables[random.between(0, 2)];
    for (int n = random.percent(15) ? 3 : 0; n > 0; --n) chosen.avoid.push_back(point(cell()));
    if (random.percent(20)) chosen.size = random.percent(75) ? 2 : random.between(3, 4);
    if (!hex && random.percent(10)) chosen.size = {random.between(1, 3), random.between(1, 4)};
    if (random.percent(15)) chosen.clearance = {random.between(1, 3), 1500};
    if (random.percent(10) || zones_.empty()) zones_ = zones();
    if (random.percent(20)) chosen.zones = zones_;
    return chosen;
  }

  std::vector<Zone> zones() {
    std::vector<Zone> drawn(random.between(1, 3));
    for (Zone& zone : drawn) {
      zone = {Circle{point(cell()), random.between(0, 9) / 2.0}, 500U * random.between(0, 8)};
      if (random.percent(30)) zone.area = rect(4);
      if (const Point twice = point(cell()); random.percent(20))
        zone.area = std::vector{twice, point(cell()), twice};
    }
    return drawn;
  }

  Rect rect(int most) {
    const Point corner = point(random.between(0, count() - 1));
    const Lattice& lattice = grid().lattice();
    return lattice.floor_bounds(lattice.floor_of(corner))
        .overlap({corner.x, corner.y, random.between(1, most), random.between(1, most)});
  }

  // The oracle's world for a movement, but for its size. `avoid` spares a unit at `start`.
  reference::World seen_by(const Movement& movement, int start = -1) const {
    std::map<std::string, double> legend = legend_;
    for (const Terrain& terrain : movement.costs) legend[terrain.name] = terrain.weight / 1000.0;
    reference::World world = bare_;
    world.rule = movement.diagonal.value_or(world.rule);
    if (movement.diagonal_cost) world.diagonal_length = *movement.diagonal_cost / 1e6;
    for (const std::string& terrain : terrains_) world.costs.push_back(legend[terrain]);
    for (auto [id, link] : links_) {
      if (doors_.contains(id)) link.cost *= legend["door"];
      world.links.push_back(link);
    }
    add_prices(movement, world);
    std::set<int> spared;
    for (const int cell : start >= 0 ? reference::Drawing(world).covered(start, movement.size)
                                     : std::vector<int>()) {
      spared.insert(cell);
      if (movement.leave_wall && world.costs[cell] == 0) world.costs[cell] = 1;
    }
    for (const Point p : movement.avoid) {
      if (!spared.contains(number(p))) world.costs[number(p)] = 0;
    }
    return world;
  }

  // Mostly for the worse, so that older indexes go on serving.
  void edit() {
    EditList list;
    const int kind = random.between(is_plain_ ? 5 : 0, 9);
    if (kind == 0 && (has_links_ || random.percent(20))) {
      add_link(list);
    } else if (kind <= 2 && !links_.empty()) {
      const auto link =
          std::next(links_.begin(), random.between(0, static_cast<int>(links_.size()) - 1));
      list.passages.remove_links.push_back(link->first);
      links_.erase(link);
    } else if (kind == 3 && (has_barriers_ || random.percent(20))) {
      set_barrier(list.passages.barriers, true);
    } else if (kind == 4 && has_barriers_) {
      for (int n = 0; n < 4; ++n) set_barrier(list.passages.remove_barriers, false);
    } else if (kind == 5) {
      list.legend = {{"door", *weight_for(legend_["door"] = random.between(0, 3))}};
    } else {
      const int at = random.between(0, count() - 1);
      terrains_[at] = random.percent(70) ? "#" : open_terrain();
      list.edits = {{{address(at).x, address(at).y, 1, 1}, terrains_[at]}};
    }
    apply(list);
    if (random.percent(15)) indexed->build_indexes();
  }

  Random random;
  IndexedGridPtr indexed;
  QueryCache cache{std::size_t{4} << 20};

 private:
  static std::optional<Weight> weight_for(double cost) {
    return cost == 0 ? kWall : weight_of(cost);
  }

  void add_prices(const Movement& movement, reference::World& world) const {
    const reference::Drawing drawing(world);
    std::vector<bool> is_near(count());
    for (int wall = 0; wall < count() && movement.clearance.add > 0; ++wall) {
      if (world.costs[wall] != 0) continue;
      const std::vector<int> steps = drawing.steps_from(wall, movement.clearance.within);
      for (int cell = 0; cell < count(); ++cell) {
        if (steps[cell] >= 0) is_near[cell] = true;
      }
    }
    for (int cell = 0; cell < count(); ++cell) {
      if (world.costs[cell] == 0) continue;
      if (is_near[cell]) world.costs[cell] += movement.clearance.add / 1000.0;
      for (const Zone& zone : movement.zones) {
        const auto* circle = std::get_if<Circle>(&zone.area);
        const auto* rect = std::get_if<Rect>(&zone.area);
        const bool holds =
            circle != nullptr
                ? drawing.distance(cell, number(circle->center)) < circle->radius + 1e-9
            : rect != nullptr ? rect->contains(point(cell))
                              : std::ranges::count(std::get<2>(zone.area), point(cell)) > 0;
        if (holds) world.costs[cell] += zone.add / 1000.0;
      }
    }
  }

  GridData random_data(Point most) {
    GridData data{random.between(1, most.x), random.between(1, most.y)};
    Geometry& geometry = data.geometry;
    if (random.percent(60)) geometry.layout = static_cast<CellLayout>(random.between(1, 8));
    if (random.percent(35)) geometry.wrap = static_cast<Wrap>(random.between(1, 3));
    if (random.percent(40)) geometry.top_left = {random.between(-9, 9), random.between(-9, 9)};
    if (random.percent(35)) geometry.floors = random.between(1, 3);
    if (!is_hex(geometry.layout)) {
      data.diagonal = kAllRules[random.between(0, random.percent(50) ? 1 : 3)];
      if (random.percent(20)) geometry.diagonal_cost = 1'000'000 + 250'000 * random.between(0, 4);
    }
    if (check_geometry(geometry, data.width, data.height, data.diagonal)) {
      data.width += data.width % 2;
      data.height += data.height % 2;
    }
    return data;
  }

  std::string open_terrain() {
    return !weighted_ || random.percent(plain_percent_) ? "." : random.percent(50) ? "mud" : "road";
  }

  // Often near, and so in rivalry with a run.
  void add_link(EditList& list) {
    const std::vector<double> costs{0.001, 0.3, 1, 1, 2, 3, 7.5, 500};
    const int from = cell();
    const int to = random.percent(30) ? std::min(from + random.between(1, 3), count() - 1) : cell();
    const std::string id = std::to_string(random.between(0, 20));
    if (from == to || std::ranges::count(list.passages.links, id, &LinkEdit::id) > 0) return;
    const reference::World::Link link{id, from, to, costs[random.between(0, 7)],
                                      random.percent(one_way_percent_)};
    const bool is_door = link.cost >= 1 && random.percent(30);
    is_door ? void(doors_.insert(id)) : void(doors_.erase(id));
    links_[id] = link;
    list.passages.links.push_back({id, address(from), address(to), *weight_of(link.cost),
                                   link.one_way,
                                   is_door ? std::optional<std::string>("door") : std::nullopt});
  }

  void set_barrier(std::vector<Barrier>& list, bool barred) {
    const reference::Drawing drawing(bare_);
    const int from = random.between(0, count() - 1);
    const int side = random.between(0, static_cast<int>(drawing.edges().size()) - 1);
    const int to = drawing.shifted(from, drawing.edges()[side]);
    if (to < 0 || to == from) return;
    const bool one_way = random.percent(one_way_percent_);
    list.push_back({address(from), address(to), one_way});
    for (const std::pair<int, int>& step :
         {std::pair{from, to}, one_way ? std::pair{from, to} : std::pair{to, from}}) {
      barred ? void(bare_.barred.insert(step)) : void(bare_.barred.erase(step));
    }
  }

  void apply(const EditList& list) {
    const Expected<Edited> edited = apply_edits(grid(), grid(), list);
    ASSERT_TRUE(edited) << edited.error().detail;
    indexed = indexed->next(edited->grid);
  }

  reference::World bare_;  // With no costs or links.
  std::map<std::string, double> legend_{{".", 1}, {"#", 0}, {"mud", 4}, {"road", 0.5}, {"door", 2}};
  std::vector<std::string> terrains_;
  std::map<std::string, reference::World::Link> links_;
  std::set<std::string> doors_;
  std::vector<Zone> zones_;
  bool is_plain_;
  bool weighted_ = false;
  int plain_percent_ = 0;
  bool has_links_ = false;
  bool has_barriers_ = false;
  int one_way_percent_ = 0;
};

// Runs `check` `rounds` times on each of `worlds` seeded worlds, with edits in between.
// GRIDPATH_SEEDS multiplies their number.
template <class Check>
void for_random_worlds(int worlds, int rounds, Point most, Check check, Kind kind = Kind::any) {
  const char* more = std::getenv("GRIDPATH_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  worlds *= more != nullptr ? std::stoi(more) : 1;
  for (int seed = 0; seed < worlds && !testing::Test::HasFailure(); ++seed) {
    RandomWorld world(seed, most, kind);
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      if (world.random.percent(30)) world.edit();
      earn_every_method(*world.indexed);
      const Geometry& geometry = world.grid().geometry();
      SCOPED_TRACE(testing::Message()
                   << "seed " << seed << ", round " << round << ": "
                   << world.grid().lattice().describe() << ", " << name_of(geometry.layout)
                   << ", wrap " << name_of(geometry.wrap));
      check(world);
    }
  }
}

inline testing::AssertionResult costs_the_same(Cost cost, double expected) {
  if (same_cost(units(cost), expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << units(cost) << " is not " << expected;
}

}  // namespace gridpath::test
