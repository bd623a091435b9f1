// The groups of fields that several requests have. For this folder only.
#pragma once

#include "proto/wire/field_reader.hpp"
#include "proto/wire/requests.hpp"

namespace gridpath::wire {

extern const Field<Versioning> kConditionFields[2];
extern const Field<Versioning> kMinVersionField[1];
extern const Field<Versioning> kAtVersionField[1];
extern const Field<Movement> kMovementFields[7];
extern const Field<Movement> kLeaveWallField[1];  // Only for a query that has one start.

UnitSize read_unit_size(FieldReader& in, JsonValue value);
std::vector<ConnectedPair> read_pairs(FieldReader& in, JsonValue value);

// Reads a query's own fields, with those of movement and versions.
template <class Query, class... T>
void read_query_object(FieldReader& in, JsonValue value, QueryRequest<Query>& request,
                       Fields<T>... own) {
  in.object(value, own..., Fields(kMovementFields, request.query.movement),
            Fields(kConditionFields, request.versioning),
            Fields(kMinVersionField, request.versioning),
            Fields(kAtVersionField, request.versioning));
}

template <class Query, std::size_t N>
Result<QueryRequest<Query>> read_game_query(JsonValue fields, const Field<Query> (&own)[N]) {
  FieldReader in(fields);
  QueryRequest<Query> request;
  read_query_object(in, fields, request, Fields(own, request.query));
  return in.finish(std::move(request));
}

// One of the first `Count` values of an enum, by the names that the engine gives them.
template <class Enum, std::size_t Count>
Enum read_enum(FieldReader& in, JsonValue value) {
  std::string_view names[Count];
  for (std::size_t i = 0; i < Count; ++i) names[i] = name_of(static_cast<Enum>(i));
  return static_cast<Enum>(in.choice(value, names));
}

}  // namespace gridpath::wire
