// The request and the answer of `plan`.
#pragma once

#include "core/query/crowd/plan.hpp"
#include "proto/wire/answers.hpp"
#include "proto/wire/requests.hpp"

namespace gridpath::wire {

Result<QueryRequest<PlanQuery>> read_plan(JsonValue fields);

void write_answer(JsonWriter& out, const PlanAnswer& answer, const Provenance& from);

}  // namespace gridpath::wire
