// The parts of a body that only worlds have: geometry, links and barriers. Reading checks no more
// than that each number is in range; the grid checks the rest when it is made.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/grid/grid.hpp"
#include "server/store/body.hpp"

namespace gridpath::store {

void put_geometry(const Geometry& geometry, std::string& out);
Geometry take_geometry(BodyReader& reader);

void put_links(std::span<const LinkChange> changes, std::string& out);
std::vector<LinkChange> take_links(BodyReader& reader);

void put_barriers(std::span<const BarrierChange> changes, std::string& out);
std::vector<BarrierChange> take_barriers(BodyReader& reader);

}  // namespace gridpath::store
