// Reads a map for a command.
#include "server/cli/map_input.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <ostream>
#include <system_error>

#include "proto/text/text.hpp"

namespace gridpath::cli {

Result<std::string> read_file(const std::string& path, std::size_t limit,
                              const std::string& over_limit) {
  std::ifstream in(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (in.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), in.gcount());
    if (bytes.size() > limit) return Error{Code::too_large, over_limit};
  }
  if (!in.eof()) return Error{Code::not_found, std::generic_category().message(errno)};
  return bytes;
}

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

Result<GridPtr> load_grid(const MapInput& input, std::ostream& err) {
  const bool piped = input.file == "-";
  const std::string path = piped ? "/dev/stdin" : input.file;
  const auto about_file = [&](Error error) {
    if (error.code == Code::not_found) {
      error.detail = "cannot read " + text::printable(path, 400) + ": " + error.detail;
    } else if (!piped) {
      error.detail = path + ": " + error.detail;
    }
    return error;
  };
  const std::size_t limit = maps::Limits().max_inflated_bytes;
  auto bytes =
      read_file(path, limit, "the file is over the limit of " + std::to_string(limit) + " bytes");
  if (!bytes) return about_file(bytes.error());
  const maps::Parameters flags{{"diagonal", input.diagonal}, {"legend", input.legend}};
  Result<maps::Upload> upload = maps::read_map(
      {.bytes = *bytes, .file_name = path, .parameters = parameters_of(input.options, flags)});
  std::string().swap(*bytes);
  if (!upload) return about_file(upload.error());
  if (upload->fork) return Error{Code::bad_map, "a fork needs a server that holds its base"};
  Result<GridPtr> grid = maps::make_grid(*upload);
  if (!grid) return about_file(grid.error());
  for (const std::string& warning : upload->warnings) err << "warning: " << warning << '\n';
  if (const auto origin = upload->origin) {
    const Point corner = (*grid)->geometry().top_left;
    err << "note: cell " << corner.x << ',' << corner.y << " is Tiled's tile " << origin->x << ','
        << origin->y << '\n';
  }
  return grid;
}

int report_failure(const Error& error, std::ostream& err) {
  const std::string field = error.field.empty() ? "" : error.field.substr(1);
  const bool named = error.detail.find(field) != std::string::npos;
  err << "error: " << error.detail << (named ? "" : " (" + field + ")") << '\n';
  return 1;
}

}  // namespace gridpath::cli
