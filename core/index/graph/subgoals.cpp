#include "core/index/graph/subgoals.hpp"

namespace gridpath::indexing {
namespace {

std::uint64_t left_neighbours(BitLine line, int word) {
  return line.word(word) << 1 | line.word(word - 1) >> 63;
}

std::uint64_t right_neighbours(BitLine line, int word) {
  return line.word(word) >> 1 | line.word(word + 1) << 63;
}

}  // namespace

CornerBits corner_bits(const Grid& grid, std::int32_t y, std::int32_t word) {
  const BitLine above = grid.rows().line(y - 1);
  const BitLine here = grid.rows().line(y);
  const BitLine below = grid.rows().line(y + 1);
  const std::uint64_t up = here.word(word) & above.word(word);
  const std::uint64_t down = here.word(word) & below.word(word);
  const std::uint64_t left = left_neighbours(here, word);
  const std::uint64_t right = right_neighbours(here, word);
  const std::uint64_t ends =
      grid.links() != nullptr ? grid.links()->end_cells().line(y).word(word) & here.word(word) : 0;
  return {ends | (up & right & ~right_neighbours(above, word)) |
              (down & left & ~left_neighbours(below, word)),
          ends | (up & left & ~left_neighbours(above, word)) |
              (down & right & ~right_neighbours(below, word))};
}

SubgoalScanner::SubgoalScanner(const Grid& grid, BuildControl& control)
    : width_(grid.width()),
      diagonals_(grid.diagonal() != Diagonal::never),
      cells_(static_cast<std::size_t>(grid.width()) * grid.height()) {
  static_assert(sizeof(Cell) == kBytesPerCell);
  for (Point p; p.y < grid.height() && control.proceed(4 * width_, 0); ++p.y) {
    CornerBits bits;
    for (p.x = 0; p.x < width_; ++p.x) {
      const int bit = p.x % 64;
      if (bit == 0) bits = corner_bits(grid, p.y, p.x / 64);
      if (!grid.open(p)) continue;
      Cell& here = cells_[p.y * width_ + p.x];
      here.moves = legal_moves(grid, grid.diagonal(), p);
      here.kinds = (bits.rising >> bit & 1) * kRising | (bits.falling >> bit & 1) * kFalling;
      if (here.kinds != 0) corners_.push_back(p);
    }
  }
}

}  // namespace gridpath::indexing
