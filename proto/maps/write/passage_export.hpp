// The links and barriers that end a JSON export, a piece at a time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/grid/grid.hpp"
#include "proto/wire/json_writer.hpp"

namespace gridpath::maps {

// The grid must outlive it.
class PassageExport {
 public:
  explicit PassageExport(const Grid& grid) : grid_(grid) {}

  // Appends members that follow another, until `piece` has about `bytes` or there is no more.
  // Returns whether all has been given.
  bool append(std::string& piece, std::size_t bytes);

 private:
  bool append_link(std::string& piece);
  bool append_barrier(std::string& piece);
  void append_item(std::string& piece, std::string_view list, std::size_t index, std::size_t count);

  const Grid& grid_;
  wire::JsonWriter item_;
  std::vector<const Link*> links_;
  std::size_t links_given_ = 0;
  std::vector<Barrier> row_;  // Those of the last row that are still to give, the next one last.
  std::int32_t next_row_ = 0;
  std::size_t barriers_given_ = 0;
};

}  // namespace gridpath::maps
