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
using Indexes = std::vector<std::size_t>;
inline constexpr std::uint8_t empty_cell = 0, crossed_cell = 2;

template <class Test> Indexes only(const Indexes& indexes, Test test) {
    Indexes kept;
    std::copy_if(indexes.begin(), indexes.end(), std::back_inserter(kept), test);
    return kept;
}

/// Those below `end` that pass a test.
template <class Test> Indexes indexes_where(std::size_t end, Test test) {
    Indexes all(end);
    std::iota(all.begin(), all.end(), std::size_t{0});
    return only(all, test);
}

inline std::vector<int> to_ints(const Indexes& indexes) {
    std::vector<int> ints(indexes.size());
    std::transform(indexes.begin(), indexes.end(), ints.begin(), [](std::size_t it) { return static_cast<int>(it); });
    return ints;
}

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

/// A board's rows and then its columns.
inline std::vector<Indexes> lines_of(std::size_t width, std::size_t height) {
    std::vector<Indexes> lines(height + width);
    for (std::size_t cell = 0; cell < width * height; ++cell) {
        lines[cell / width].push_back(cell);
        lines[height + cell % width].push_back(cell);
    }
    return lines;
}

/// What must hold each digit of a sudoku once: its rows, columns, regions and any diagonals.
inline std::vector<Indexes> houses_of(std::size_t side, const std::vector<int>& regions, bool has_diagonals) {
    std::vector<Indexes> houses = lines_of(side, side);
    houses.resize(3 * side + (has_diagonals ? 2 : 0));
    for (std::size_t cell = 0; cell < regions.size(); ++cell) {
        houses[2 * side + static_cast<std::size_t>(regions[cell]) % side].push_back(cell);
    }
    for (std::size_t y = 0; has_diagonals && y < side; ++y) {
        houses[3 * side].push_back(y * (side + 1));
        houses[3 * side + 1].push_back((y + 1) * (side - 1));
    }
    return houses;
}

/// The cells whose digit comes again in one of their houses.
inline Indexes conflicts_of(const std::vector<Indexes>& houses, const Cells& cells) {
    std::vector<bool> clashes(cells.size());
    for (const Indexes& house : houses) {
        for (const std::size_t cell : house) {
            const auto is_alike = [&](std::size_t other) { return cells[other] == cells[cell]; };
            if (cells[cell] != 0 && std::count_if(house.begin(), house.end(), is_alike) > 1) clashes[cell] = true;
        }
    }
    return indexes_where(cells.size(), [&](std::size_t cell) { return clashes[cell]; });
}

} // namespace detail
