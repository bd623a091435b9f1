// Reads a map for a command.
#include "server/cli/map_input.hpp"

#include <ostream>

namespace gridpath::cli {

maps::Parameters parameters_of(const std::vector<std::string>& pairs,
                               const maps::Parameters& flags) {
  maps::Parameters parameters;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    parameters.emplace_back(pair.substr(0, equals),
                            equals == std::string::npos ? "" : pair.substr(equals + 1));
  }
  for (const auto& flag : flags) {
    if (!flag.second.empty()) parameters.push_back(flag);
  }
  return parameters;
}

Result<GridPtr> load_grid(const std::string& file, maps::Parameters options, std::ostream& err) {
  const Result<maps::Upload> upload =
      maps::read_map_file(file == "-" ? "/dev/stdin" : file, {.parameters = std::move(options)});
  if (!upload) {
    Error error = upload.error();
    if (error.code != Code::not_found && file != "-") error.detail = file + ": " + error.detail;
    return error;
  }
  if (upload->fork) return Error{Code::bad_map, "a fork needs a server that holds its base"};
  for (const std::string& warning : upload->warnings) err << "warning: " << warning << '\n';
  if (const auto origin = upload->origin) {
    err << "note: cell 0,0 is Tiled's tile " << origin->x << ',' << origin->y << '\n';
  }
  return Grid::create(upload->grid);
}

int report_failure(const Error& error, std::ostream& err) {
  const std::string field = error.field.empty() ? "" : error.field.substr(1);
  const bool named = error.detail.find(field) != std::string::npos;
  err << "error: " << error.detail << (named ? "" : " (" + field + ")") << '\n';
  return 1;
}

}  // namespace gridpath::cli
