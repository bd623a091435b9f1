// Writes each link and barrier on a line of its own.
#include "proto/maps/write/passage_export.hpp"

#include <algorithm>

#include "proto/wire/world_writer.hpp"

namespace gridpath::maps {

bool PassageExport::append(std::string& piece, std::size_t bytes) {
  while (piece.size() < bytes) {
    if (!append_link(piece) && !append_barrier(piece)) return true;
  }
  return false;
}

bool PassageExport::append_link(std::string& piece) {
  if (grid_.links() == nullptr) return false;
  if (links_.empty()) links_ = grid_.links()->sorted();
  if (links_given_ == links_.size()) return false;
  wire::write_link(item_, grid_, *links_[links_given_]);
  append_item(piece, "links", links_given_++, links_.size());
  return true;
}

bool PassageExport::append_barrier(std::string& piece) {
  const Barriers* const barriers = grid_.barriers();
  if (barriers == nullptr) return false;
  while (row_.empty() && next_row_ < grid_.height()) {
    barriers->list_row(grid_.lattice(), next_row_++, row_);
    std::ranges::reverse(row_);
  }
  if (row_.empty()) return false;
  wire::write_barrier(item_, grid_.lattice(), row_.back());
  row_.pop_back();
  append_item(piece, "barriers", barriers_given_++, barriers->size());
  return true;
}

void PassageExport::append_item(std::string& piece, std::string_view list, std::size_t index,
                                std::size_t count) {
  piece += ",\n";
  if (index == 0) piece.append("\"").append(list).append("\":[\n");
  piece += item_.view();
  item_.clear();
  if (index + 1 == count) piece += "\n]";
}

}  // namespace gridpath::maps
