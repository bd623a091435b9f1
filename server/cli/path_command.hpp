// `gridpath path`: one query on a map file, with no server.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "server/cli/map_input.hpp"

namespace gridpath::cli {

struct PathOptions {
  MapInput map;
  std::string start;               // --start X,Y
  std::string goal;                // --goal X,Y
  std::string algorithm;           // --algorithm; empty for the default, as is the next.
  std::string shape;               // --shape
  std::vector<std::string> query;  // --query NAME=VALUE: any other field of a path query.
  bool json = false;               // --json
  bool colour = false;             // Not a flag: whether `out` is a terminal.
};

// The exit status: 0 for an answer, "no path" included, and 1 for bad input.
int run_path(const PathOptions& options, std::ostream& out, std::ostream& err);

}  // namespace gridpath::cli
