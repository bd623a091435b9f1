// The tables, and the steps from each format to the next.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "server/store/sql.hpp"

namespace gridpath::store {

enum class Engine : std::uint8_t { sqlite, postgres };

inline constexpr std::int64_t kFormat = 3;

// The refusal of a store that a later release wrote, or nothing. `what` names the store.
std::optional<Error> check_format(std::int64_t format, std::string_view what);

// Brings the tables from `format`, which is 0 for none, to kFormat.
void migrate(Session& session, Engine engine, std::int64_t format);

}  // namespace gridpath::store
