// `gridpath convert`: reads a map in any format and writes it in another.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace gridpath::cli {

struct ConvertOptions {
  std::string input;                 // INPUT; "-" is standard input.
  std::string output = "-";          // OUTPUT, or -o/--output; "-" is `out`.
  std::string to;                    // --to or --format; if empty, by OUTPUT's extension, or json.
  std::string diagonal;              // --diagonal
  std::string legend;                // --legend JSON
  std::vector<std::string> options;  // --option NAME=VALUE: any upload option.
};

// The exit status. A failure leaves an existing output file as it was.
int run_convert(const ConvertOptions& options, std::ostream& out, std::ostream& err);

}  // namespace gridpath::cli
