// Reads a map, and streams its export to a file or standard output.
#include "server/cli/convert_command.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <ostream>

#include "core/grid/movement.hpp"
#include "proto/maps/write/write_map.hpp"

namespace gridpath::cli {
namespace {

Result<maps::Format> output_format(const ConvertOptions& options) {
  if (!options.to.empty()) return maps::format_named(options.to);
  const std::string extension = std::filesystem::path(options.output).extension().string();
  if (extension.empty()) return maps::Format::json;
  Result<maps::Format> format = maps::format_named(extension.substr(1));
  if (format) return format;
  return Error{Code::bad_request, "no format is written as " + extension +
                                      "; give --to json, text, movingai, csv or png"};
}

// Only JSON holds the options that a grid was read with.
void note_lost_options(const Grid& grid, maps::Format format, std::ostream& err) {
  if (format == maps::Format::json) return;
  const auto note = [&](std::string_view what, const std::string& option) {
    err << "note: " << maps::name_of(format) << " does not keep " << what << "; read it with "
        << option << '\n';
  };
  const Diagonal implied =
      format == maps::Format::movingai ? Diagonal::no_corners : Diagonal::never;
  if (grid.diagonal() != implied) {
    note("the diagonal rule", "diagonal=" + std::string(name_of(grid.diagonal())));
  }
  if (const DiagonalCost cost = grid.geometry().diagonal_cost; cost != kRootTwo) {
    note("the cost of a diagonal",
         "diagonal_cost=" + terrain_name(static_cast<double>(cost) / kUnitDiagonalCost));
  }
  if (const Point corner = grid.geometry().top_left; corner != Point{}) {
    note("the coordinates",
         "top_left=" + std::to_string(corner.x) + "," + std::to_string(corner.y));
  }
}

bool write_pieces(maps::Export& pieces, std::ostream& out) {
  for (std::string piece = pieces.next(); out && !piece.empty(); piece = pieces.next())
    out << piece;
  return out.flush().good();
}

// A file is written beside its place and then moved there. A device, pipe or link is written to.
std::error_code write_output_file(maps::Export& pieces, const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::symlink_status(path, error);
  const bool direct = std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
  const std::string draft = direct ? path : path + "." + std::to_string(getpid()) + ".part";
  std::ofstream file(draft, std::ios::binary);
  error = write_pieces(pieces, file) ? std::error_code()
                                     : std::error_code(errno, std::generic_category());
  if (direct) return error;
  if (!error) std::filesystem::rename(draft, path, error);
  std::error_code ignored;
  if (error) std::filesystem::remove(draft, ignored);
  return error;
}

}  // namespace

int run_convert(const ConvertOptions& options, std::ostream& out, std::ostream& err) {
  const Result<maps::Format> format = output_format(options);
  if (!format) return report_failure(format.error(), err);
  const Result<GridPtr> grid = load_grid(options.map, err);
  if (!grid) return report_failure(grid.error(), err);
  const auto pieces = maps::write_map(*grid, *format);
  if (!pieces) return report_failure(pieces.error(), err);

  note_lost_options(**grid, *format, err);
  if (options.output == "-") {
    return write_pieces(**pieces, out)
               ? 0
               : report_failure({Code::internal, "cannot write the output"}, err);
  }
  const std::error_code error = write_output_file(**pieces, options.output);
  if (!error) return 0;
  return report_failure({Code::internal, "cannot write " + options.output + ": " + error.message()},
                        err);
}

}  // namespace gridpath::cli
