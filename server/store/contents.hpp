// How a store gathers what read() returns, whatever it keeps things in.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/store/store.hpp"

namespace gridpath::store {

using LayerLookup = std::function<std::optional<Layer>(const std::string& key)>;
using LogLookup = std::function<std::vector<LogEntry>(std::uint64_t after_version)>;

Contents gather_contents(Record record, const Known& known, const LayerLookup& layer,
                         const LogLookup& log);

}  // namespace gridpath::store
