// `gridpath path`: one query on a map file, with no server.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace gridpath::cli {

struct PathOptions {
  std::string file;                  // FILE; "-" is standard input.
  std::string start;                 // --start X,Y
  std::string goal;                  // --goal X,Y
  std::string algorithm;             // --algorithm; empty for the default, as are the next three.
  std::string diagonal;              // --diagonal
  std::string shape;                 // --shape
  std::string legend;                // --legend JSON
  std::vector<std::string> options;  // --option NAME=VALUE: any upload option.
  std::vector<std::string> query;    // --query NAME=VALUE: any other field of a path query.
  bool json = false;                 // --json
  bool colour = false;               // Not a flag: whether `out` is a terminal.
};

// The exit status: 0 for an answer, "no path" included, and 1 for bad input.
int run_path(const PathOptions& options, std::ostream& out, std::ostream& err);

}  // namespace gridpath::cli
