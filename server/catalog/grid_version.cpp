#include "server/catalog/grid_version.hpp"

#include <algorithm>

#include "server/catalog/history/undo_log.hpp"
#include "server/store/codec.hpp"

namespace gridpath::service {

// A damaged grid is still listed, so that it can be found and deleted.
std::shared_ptr<const Legend> GridSummary::whole_legend() const {
  if (legend) return legend;
  Result<Legend> stored = store::decode_legend(stored_legend, id);
  return std::make_shared<const Legend>(stored ? std::move(*stored) : Legend());
}

std::size_t GridSummary::legend_bytes() const {
  return legend ? 16 * legend->size() : 8 * stored_legend.size();
}

std::optional<Error> Precondition::check(std::string_view id, std::uint64_t version) const {
  if (must_not_exist) return Error{Code::version_mismatch, "the grid exists already"};
  if (if_id && *if_id != id) {
    return Error{Code::version_mismatch,
                 "the grid's id is " + std::string(id) + ": it is not the grid that was expected"};
  }
  if (if_version && *if_version != version) {
    return Error{Code::version_mismatch, "the grid is at version " + std::to_string(version) +
                                             ", not " + std::to_string(*if_version)};
  }
  return std::nullopt;
}

std::optional<Error> Precondition::check_absent() const {
  if (!must_exist && !if_id && !if_version) return std::nullopt;
  return Error{Code::version_mismatch, "the grid that was expected does not exist"};
}

std::optional<Error> check_grid_name(std::string_view name) {
  constexpr std::size_t kLongest = 128;
  const auto allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
           c == '_' || c == '-';
  };
  if (!name.empty() && name.size() <= kLongest && name[0] != '.' &&
      std::all_of(name.begin(), name.end(), allowed)) {
    return std::nullopt;
  }
  return Error{Code::bad_request,
               "a grid's name is 1 to 128 of A-Z a-z 0-9 . _ - and does not start with a dot"};
}

Error grid_not_found(std::string_view name) {
  return {Code::grid_not_found, "there is no grid named \"" + std::string(name) + "\""};
}

std::uint64_t oldest_kept(const GridVersion& grid) {
  if (grid.settings.persist) return grid.oldest_version;
  return std::clamp(grid.undo_log->reach(), grid.oldest_version, grid.version);
}

std::optional<Error> check_kept(const GridVersion& grid, std::uint64_t version, std::string field) {
  if (version > grid.version) {
    return Error{Code::version_not_reached,
                 "the grid is at version " + std::to_string(grid.version) +
                     ", and has not reached " + std::to_string(version),
                 std::move(field)};
  }
  const std::uint64_t oldest = oldest_kept(grid);
  if (version >= oldest) return std::nullopt;
  return version_gone(version, oldest, std::move(field));
}

Error version_gone(std::uint64_t version, std::uint64_t oldest, std::string field) {
  return {Code::version_gone,
          "version " + std::to_string(version) + " is not kept: the oldest is " +
              std::to_string(oldest) + "; the upload option history sets how many to keep",
          std::move(field)};
}

}  // namespace gridpath::service
