// `gridpath convert`: reads a map in any format and writes it in another.
#pragma once

#include <iosfwd>
#include <string>

#include "server/cli/map_input.hpp"

namespace gridpath::cli {

struct ConvertOptions {
  MapInput map;
  std::string output = "-";  // OUTPUT, or -o/--output; "-" is `out`.
  std::string to;            // --to or --format; if empty, by OUTPUT's extension, or json.
};

// The exit status. A failure leaves an existing output file as it was.
int run_convert(const ConvertOptions& options, std::ostream& out, std::ostream& err);

}  // namespace gridpath::cli
