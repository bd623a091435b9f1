// A table of rows that copies share. Rows are allocated in bands of a few kilobytes, and a copy
// clones only the bands that it writes to. Reading costs one pointer load more than a flat array.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/grid/memory_meter.hpp"

namespace gridpath {

// A table that stays mostly zero has one band stand for all that have not been written to.
enum class Filled : bool { now, on_demand };

template <class T>
class SharedRows {
 public:
  // All zero.
  SharedRows(std::size_t rows, std::size_t row_length, MemoryUse use, Filled filled = Filled::now)
      : length_(row_length),
        band_rows_(std::bit_floor(std::max<std::size_t>(1, kBandBytes / (length_ * sizeof(T))))),
        rows_(rows),
        bands_((rows + band_rows_ - 1) / band_rows_),
        owned_(bands_.size(), filled == Filled::now),
        use_(use),
        charge_(use, table_bytes()) {
    for (std::size_t band = 0; band < bands_.size(); ++band) {
      if (filled == Filled::on_demand && band > 0) {
        share(band, bands_[0]);
        continue;
      }
      const std::size_t count = std::min(band_rows_, rows - band * band_rows_) * length_;
      install(band, std::vector<T>(count));
    }
  }

  // Shares every band with `base`, which must not be written to again.
  SharedRows(const SharedRows& base, MemoryUse use)
      : length_(base.length_),
        band_rows_(base.band_rows_),
        rows_(base.rows_),
        bands_(base.bands_),
        owned_(bands_.size(), false),
        use_(use),
        charge_(use, table_bytes()) {}

  SharedRows(const SharedRows&) = delete;
  SharedRows& operator=(const SharedRows&) = delete;
  ~SharedRows() = default;

  const T* row(std::size_t index) const { return rows_[index]; }
  const T* const* rows() const { return rows_.data(); }

  T* writable_row(std::size_t index) {
    const std::size_t band = index >> std::countr_zero(band_rows_);
    if (!owned_[band]) {
      install(band, bands_[band]->values);
      owned_[band] = true;
    }
    return rows_[index];
  }

  std::size_t memory_bytes() const { return table_bytes() + rows_.size() * length_ * sizeof(T); }

 private:
  static constexpr std::size_t kBandBytes = 4096;

  struct Band {
    std::vector<T> values;
    MemoryCharge charge;
  };

  std::size_t table_bytes() const {
    return rows_.size() * sizeof(T*) + bands_.size() * sizeof(bands_[0]);
  }

  void install(std::size_t band, std::vector<T> values) {
    const std::size_t bytes = values.size() * sizeof(T) + sizeof(Band);
    share(band, std::make_shared<Band>(Band{std::move(values), MemoryCharge(use_, bytes)}));
  }

  void share(std::size_t band, std::shared_ptr<Band> stored) {
    const std::size_t first = band * band_rows_;
    for (std::size_t i = 0; i < std::min(band_rows_, rows_.size() - first); ++i) {
      rows_[first + i] = stored->values.data() + i * length_;
    }
    bands_[band] = std::move(stored);
  }

  std::size_t length_;
  std::size_t band_rows_;
  std::vector<T*> rows_;
  std::vector<std::shared_ptr<Band>> bands_;
  std::vector<bool> owned_;
  MemoryUse use_;
  MemoryCharge charge_;
};

}  // namespace gridpath
