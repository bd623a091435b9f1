#include "server/cli/preload.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <future>
#include <map>
#include <system_error>
#include <utility>

#include "proto/maps/read_map.hpp"
#include "proto/text/text.hpp"
#include "server/cli/map_input.hpp"
#include "server/runtime/claim.hpp"
#include "server/runtime/log.hpp"

namespace gridpath::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestGridName = 128;

// What lies beside maps in their folders: scenarios, Tiled's own files, notes, backups and a robot
// map's metadata.
bool is_companion(const fs::path& file) {
  constexpr std::array kExtensions{".scen", ".tsx",   ".tsj",           ".tx",
                                   ".tj",   ".world", ".tiled-project", ".tiled-session",
                                   ".md",   ".bak",   ".yaml",          ".yml"};
  const std::string name = file.filename().string();
  return name.starts_with('.') || name.ends_with('~') ||
         std::ranges::count(kExtensions, text::lower(file.extension().string())) > 0;
}

Result<std::vector<fs::path>> maps_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    std::error_code broken_link;
    if (entry.is_regular_file(broken_link) && !is_companion(entry)) files.push_back(entry);
  }
  if (error) return Error{Code::not_found, error.message()};
  // An image that shares a map's name is its preview or its tiles, so the map gets the name.
  std::ranges::sort(files, {}, [](const fs::path& file) {
    return std::pair(text::lower(file.extension().string()) == ".png", file);
  });
  return files;
}

Error about_file(const fs::path& file, Error error) {
  const bool on_line = error.detail.starts_with("line ");
  error.detail = "cannot load " + file.string() + (on_line ? ", " : ": ") + error.detail;
  return error;
}

// A reader's error often asks for an option, which --load cannot pass on.
Error with_way_to_give_options(Error error) {
  if (error.code == Code::bad_map) {
    error.detail += " (to give options, first turn the file into JSON with gridpath convert)";
  }
  return error;
}

bool is_the_servers_fault(const Error& error) {
  return error.code == Code::out_of_space || error.code == Code::store_unavailable ||
         error.code == Code::internal;
}

class Preloader {
 public:
  Preloader(service::Catalog& catalog, service::MemoryBudget& memory, const api::Limits& limits)
      : catalog_(catalog), memory_(memory), limits_(limits) {}

  std::optional<Error> load_folder(const fs::path& folder) {
    const auto files = maps_in(folder);
    if (!files) return about_file(folder, files.error());
    if (files->empty()) log::warn("--load found no map in a folder", {{"folder", folder.string()}});
    for (const fs::path& file : *files) {
      auto error = load_file(file);
      if (error && is_the_servers_fault(*error)) return error;
      if (error) log::warn("--load left a file out", {{"error", error->detail}});
    }
    return std::nullopt;
  }

  std::optional<Error> load_file(const fs::path& file) {
    const std::string name = grid_name_for(file);
    if (const auto earlier = loaded_.find(name); earlier != loaded_.end()) {
      if (std::error_code ignored; fs::equivalent(earlier->second, file, ignored)) return {};
      return about_file(file, {Code::bad_request, "the name " + text::quote(name) +
                                                      " is taken by " + earlier->second.string()});
    }
    if (const auto error = store(name, file)) return about_file(file, *error);
    loaded_.emplace(name, file);
    return std::nullopt;
  }

 private:
  std::optional<Error> store(const std::string& name, const fs::path& file) {
    const auto bytes = read_file(file, limits_.upload_bytes, "it is larger than --max-upload");
    if (!bytes) return bytes.error();
    const std::string digest = service::Catalog::source_digest(*bytes);
    if (catalog_.stored_from(name, digest)) {
      log::info("grid is already stored", {{"grid", name}, {"file", file.string()}});
      return std::nullopt;
    }

    service::Claim claim(memory_, service::Purpose::grid, bytes->size());
    auto upload =
        claim.result_of<maps::Upload>([&] { return read(*bytes, file.filename().string()); });
    if (!upload) return with_way_to_give_options(upload.error());
    if (upload->fork) return Error{Code::bad_map, "it is a fork, and --load takes only maps"};
    const auto grid = claim.result_of<GridPtr>([&] { return maps::make_grid(*upload); });
    if (!grid) return grid.error();
    if (auto error = put(name, *grid, upload->storage, digest)) return error;

    log::info("grid loaded", {{"grid", name}, {"file", file.string()}});
    for (const std::string& warning : upload->warnings) log::warn(warning, {{"grid", name}});
    return std::nullopt;
  }

  Result<maps::Upload> read(std::string_view bytes, std::string_view file_name) const {
    return maps::read_map({
        .bytes = bytes,
        .file_name = file_name,
        .limits = {limits_.side, limits_.cells, limits_.upload_bytes, limits_.json_depth},
    });
  }

  std::optional<Error> put(const std::string& name, const GridPtr& grid,
                           const maps::StorageOptions& storage, const std::string& digest) {
    const auto ttl = std::chrono::duration<double>(storage.ttl_s.value_or(0));
    const service::PutOptions options{
        .settings = {.persist = storage.persist,
                     .index = storage.index,
                     .ttl = std::chrono::ceil<std::chrono::milliseconds>(ttl),
                     .history = storage.history},
        .source = digest};
    const auto outcome = std::make_shared<std::promise<std::optional<Error>>>();
    auto stored = outcome->get_future();
    catalog_.put(name, grid, options, [outcome](const Result<service::PutResult>& result) {
      outcome->set_value(result ? std::nullopt : std::optional(result.error()));
    });
    return stored.get();
  }

  service::Catalog& catalog_;
  service::MemoryBudget& memory_;
  const api::Limits& limits_;
  std::map<std::string, fs::path> loaded_;
};

}  // namespace

std::string grid_name_for(const fs::path& file) {
  const fs::path inner = text::lower(file.extension().string()) == ".gz" ? file.stem() : file;
  std::string name;
  for (const unsigned char byte : inner.stem().string()) {
    if (byte >= 0x80) {
      // Spelt out, or all names of one length in another script would be the same.
      name += text::hex(byte);
    } else {
      name += std::isalnum(byte) != 0 || byte == '.' || byte == '-' ? static_cast<char>(byte) : '_';
    }
  }
  if (name.starts_with('.')) name.front() = '_';
  return name.substr(0, kLongestGridName);
}

std::optional<Error> preload(const std::vector<std::string>& paths, service::Catalog& catalog,
                             service::MemoryBudget& memory, const api::Limits& limits) {
  Preloader loader(catalog, memory, limits);
  for (const std::string& given : paths) {
    std::error_code ignored;
    auto error =
        fs::is_directory(given, ignored) ? loader.load_folder(given) : loader.load_file(given);
    if (error) return error;
  }
  return std::nullopt;
}

}  // namespace gridpath::cli
