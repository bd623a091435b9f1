#include "core/index/build/build_control.hpp"

namespace gridpath::indexing {

BuildControl::BuildControl(const IndexOptions& options)
    : options_(options), deadline_(options.deadline()) {}

void BuildControl::begin(std::string_view stage, std::size_t kept_bytes) {
  stage_ = stage;
  kept_bytes_ = kept_bytes;
  charge_.set(kept_bytes);
  reported_ = Clock::now();
  if (options_.progress) options_.progress(stage, 0);
  stopped_ = stopped_ || deadline_.passed();
}

bool BuildControl::hold(std::size_t bytes) {
  const std::size_t total = kept_bytes_ + bytes;
  if (total / IndexOptions::kBuildMemoryFactor > options_.memory_budget) return false;
  charge_.set(total);
  return true;
}

void BuildControl::poll(double done) {
  work_ = 0;
  stopped_ = stopped_ || deadline_.passed();
  if (options_.progress && Clock::now() - reported_ >= std::chrono::seconds(1)) {
    reported_ = Clock::now();
    options_.progress(stage_, done);
  }
}

}  // namespace gridpath::indexing
