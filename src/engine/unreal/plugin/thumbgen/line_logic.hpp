// The row or column in which a nonogram goes on most plainly.

namespace detail {

/// A cell that follows from the board, and the cells that show why.
struct Deduction {
    std::size_t cell;
    const char* reason;
    Indexes cells;
};

/// Sets of states, with a bit for each. A cell without ink counts as crossed.
using StateSets = std::vector<int>;
inline constexpr int blank_bit = 1 << crossed_cell, any_state = 0x3fe;

/// The states that each cell of a line has in some arrangement of its clue.
///
/// The pattern is the clue's cells, packed tightly. An arrangement spells it, with spare blanks between the blocks. So
/// it is a path through a table of how many cells of the pattern, and how many spare blanks, have been used.
inline StateSets narrow(const Clue& clue, const StateSets& sets) {
    StateSets pattern, rests(sets.size() + 1), left(sets.size());
    for (const Block& block : clue) {
        if (!pattern.empty() && pattern.back() == 1 << block.state) pattern.push_back(blank_bit);
        rests[pattern.size()] = blank_bit;
        pattern.insert(pattern.end(), static_cast<std::size_t>(block.length), 1 << block.state);
    }
    rests[pattern.size()] = blank_bit;

    // A further row and column spare the tests for the table's edge.
    const std::size_t across = sets.size() - pattern.size() + 2, last = (pattern.size() + 1) * across - 2;
    std::vector<bool> finishes(last + 2 + across), reached(finishes.size());
    const auto cell = [&](std::size_t at) { return at / across + at % across; };
    const auto spelling = [&](std::size_t at) {
        return finishes[at + across] ? pattern[at / across] & sets[cell(at)] : 0;
    };
    const auto resting = [&](std::size_t at) { return finishes[at + 1] ? rests[at / across] & sets[cell(at)] : 0; };
    finishes[last] = reached[0] = true;
    for (std::size_t at = last; at-- > 0;) finishes[at] = at % across < across - 1 && (spelling(at) | resting(at)) != 0;
    for (std::size_t at = 0; at < last; ++at) {
        if (!reached[at]) continue;
        left[cell(at)] |= spelling(at) | resting(at);
        if (spelling(at) != 0) reached[at + across] = true;
        if (resting(at) != 0) reached[at + 1] = true;
    }
    return left;
}

/// The first new cell of the line that gives the most fills, or failing that the most crosses.
inline std::optional<Deduction> deduce_by_lines(const std::vector<Indexes>& lines, const std::vector<Clue>& rows,
                                                const std::vector<Clue>& columns, const Cells& board) {
    StateSets sets, next;
    for (const std::uint8_t state : board) next.push_back(state == empty_cell ? any_state : 1 << state);
    std::optional<Deduction> best;
    std::pair<std::size_t, std::size_t> most;
    // A line may only narrow a cell's colours, which a player cannot mark. So each round goes on from the last.
    while (!best && next != sets) {
        sets = next;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const Indexes& cells = lines[line];
            StateSets left;
            for (const std::size_t cell : cells) left.push_back(sets[cell]);
            left = narrow(line < rows.size() ? rows[line] : columns[line - rows.size()], left);
            Indexes fills, crosses;
            for (std::size_t at = 0; at < cells.size(); ++at) {
                next[cells[at]] &= left[at];
                if (board[cells[at]] != empty_cell || (left[at] & (left[at] - 1)) != 0) continue;
                (left[at] == blank_bit ? crosses : fills).push_back(cells[at]);
            }
            if (std::pair(fills.size(), crosses.size()) <= most) continue;
            most = {fills.size(), crosses.size()};
            best = Deduction{fills.empty() ? crosses[0] : fills[0], line < rows.size() ? "row" : "column", cells};
        }
    }
    return best;
}

} // namespace detail
