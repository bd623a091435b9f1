// A grid's geometry, links and barriers as an upload states them, for summaries and exports.
#pragma once

#include "core/grid/grid.hpp"
#include "proto/wire/json_writer.hpp"

namespace gridpath::wire {

// Members of an open object: those that differ from the defaults, but for `floors`.
void write_geometry(JsonWriter& out, const Geometry& geometry);

// One member of a legend.
void write_terrain(JsonWriter& out, const Terrain& terrain);

void write_link(JsonWriter& out, const Grid& grid, const Link& link);
void write_barrier(JsonWriter& out, const Lattice& lattice, const Barrier& barrier);

// Whole lists, of a grid that has some. They stop at the writer's limit.
void write_links(JsonWriter& out, const Grid& grid);
void write_barriers(JsonWriter& out, const Grid& grid);

}  // namespace gridpath::wire
