// One reader for each format, each in its own file. Text reaches them as UTF-8.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "proto/maps/reading.hpp"
#include "proto/maps/sheet.hpp"
#include "proto/maps/text/lines.hpp"

namespace gridpath::maps {

Result<std::variant<Sheet, Fork>> read_json(std::string_view json, Reading& reading);

Result<Sheet> read_text(std::span<const Line> lines, Reading& reading);

bool is_movingai(std::span<const Line> lines);
Result<Sheet> read_movingai(std::span<const Line> lines, Reading& reading);

// Fails if the lines could as well be rows of symbols.
Result<bool> is_csv(std::span<const Line> lines, const Reading& reading);
Result<Sheet> read_csv(std::span<const Line> lines, Reading& reading);

bool is_png(std::string_view bytes);
Result<Sheet> read_png(std::string_view bytes, Reading& reading);

bool is_pgm(std::string_view bytes);
Result<Sheet> read_pgm(std::string_view bytes, Reading& reading);

Result<Sheet> read_tmx(std::string_view xml, Reading& reading);
Result<Sheet> read_tmj(std::string_view json, Reading& reading);

}  // namespace gridpath::maps
