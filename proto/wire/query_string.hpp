// A query string as the JSON object that says the same, so that one decoder serves both forms.
#pragma once

#include <cstddef>

#include "proto/json/json_document.hpp"
#include "proto/wire/url.hpp"

namespace gridpath::wire {

// `start=1,0&goals=3,3;4,4&partial&costs={"W":1}`. Any value but a name may also be written as
// JSON. One that makes no sense becomes a string, which the decoder then refuses by name.
Result<JsonDocument> document_of(const Parameters& parameters, std::size_t max_depth = 32);

}  // namespace gridpath::wire
