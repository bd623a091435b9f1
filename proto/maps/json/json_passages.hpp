// The links and barriers of an upload, taken an item at a time: a million barriers are far more
// values than a document may hold.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/edit_passages.hpp"
#include "proto/json/json_document.hpp"

namespace gridpath::maps {

inline bool is_passage_list(std::string_view name) { return name == "links" || name == "barriers"; }

class PassagesSink : public JsonSink {
 public:
  PassagesSink(PassageEdits& into, std::vector<std::string>& warnings)
      : into_(into), warnings_(warnings) {}

  // Starts the list of that name afresh.
  void begin(std::string_view name);

  std::optional<Error> value(JsonValue value, std::string_view key, std::size_t depth) override;
  std::optional<Error> close(std::size_t depth) override;

 private:
  std::string name() const { return links_ ? "links" : "barriers"; }
  std::size_t count() const { return links_ ? into_.links.size() : into_.barriers.size(); }
  void add_string(std::string_view text);
  std::optional<Error> take_item();

  PassageEdits& into_;
  std::vector<std::string>& warnings_;
  bool links_ = false;

  // The item being read, as a document of its own.
  std::vector<JsonNode> nodes_;
  std::vector<std::size_t> open_;
  std::deque<std::string> strings_;
};

// Reads the list of that name from a string of JSON, as a query string or a form gives it.
std::optional<Error> read_passage_text(std::string_view name, JsonValue text, PassageEdits& into,
                                       std::vector<std::string>& warnings);

}  // namespace gridpath::maps
