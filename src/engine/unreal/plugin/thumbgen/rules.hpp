// What a board tells its player, without a look at the solution.

/// A run of filled cells, and so one number of a clue.
struct Block {
    int length = 0;
    /// Its ink, as in a save.
    int state = 0;

    bool operator==(const Block& other) const { return length == other.length && state == other.state; }
};

using Clue = std::vector<Block>;

namespace detail {

using Cells = std::vector<std::uint8_t>;
inline constexpr std::uint8_t empty_cell = 0, crossed_cell = 2;

inline bool is_ink(int state) { return state != empty_cell && state != crossed_cell; }

template <class Iterator> Clue blocks_of(Iterator start, Iterator end) {
    Clue blocks;
    for (int before = empty_cell; start != end; before = *start++) {
        if (!is_ink(*start)) continue;
        if (*start != before) blocks.push_back({0, *start});
        ++blocks.back().length;
    }
    return blocks;
}

/// Which numbers of a clue are done. Blocks pair up with numbers from each end, as far as the first empty cell.
inline std::vector<bool> done_numbers(const Clue& clue, const Cells& line) {
    const auto count_alike = [](const Clue& numbers, auto start, auto end) {
        const Clue found = blocks_of(start, std::find(start, end, empty_cell));
        const auto other = std::mismatch(numbers.begin(), numbers.end(), found.begin(), found.end()).first;
        return static_cast<std::size_t>(other - numbers.begin());
    };
    const std::size_t from_start = count_alike(clue, line.begin(), line.end());
    const std::size_t from_end = count_alike(Clue(clue.rbegin(), clue.rend()), line.rbegin(), line.rend());
    const Clue blocks = blocks_of(line.begin(), line.end());
    // A number or a block that both ends claim counts for neither.
    const std::size_t pairs = std::min(clue.size(), blocks.size());
    std::vector<bool> done(clue.size(), blocks == clue);
    std::fill_n(done.begin(), std::min(from_start, pairs - from_end), true);
    std::fill_n(done.rbegin(), std::min(from_end, pairs - from_start), true);
    return done;
}

/// Each cell's box or region in a sudoku, from 0.
inline std::vector<int> regions_of(const Level& level) {
    const int side = level.size.width, across = level.box.empty() ? 3 : std::clamp(level.box[0] - '0', 1, side);
    const int down = std::max(side / across, 1);
    std::vector<int> regions;
    regions.reserve(level.solution.size());
    for (int cell = 0; cell < side * side; ++cell) regions.push_back(cell / side / down * down + cell % side / across);
    for (std::size_t cell = 0; cell < std::min(regions.size(), level.regions.size()); ++cell) {
        regions[cell] = static_cast<int>(symbols.find(level.regions[cell]) & 31) - 1;
    }
    return regions;
}

/// The cells whose digit comes again in their row, column, region or diagonal.
inline std::vector<int> conflicts_of(const Board& board, const std::vector<int>& regions, bool has_diagonals) {
    const auto side = static_cast<std::size_t>(board.width);
    const auto share_a_house = [&](std::size_t a, std::size_t b) {
        const std::size_t ax = a % side, ay = a / side, bx = b % side, by = b / side;
        const bool on_a_diagonal = (ax == ay && bx == by) || (ax + ay + 1 == side && bx + by + 1 == side);
        return ax == bx || ay == by || regions[a] == regions[b] || (has_diagonals && on_a_diagonal);
    };
    std::vector<int> conflicts;
    for (std::size_t cell = 0; cell < regions.size(); ++cell) {
        for (std::size_t other = 0; board.cells[cell] != 0 && other < regions.size(); ++other) {
            if (other == cell || board.cells[other] != board.cells[cell] || !share_a_house(cell, other)) continue;
            conflicts.push_back(static_cast<int>(cell));
            break;
        }
    }
    return conflicts;
}

} // namespace detail
