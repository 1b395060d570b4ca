// A level that the game adds as it runs.

struct LevelRecord {
    std::string id;
    /// A progress string, or a sudoku's digits.
    std::string solution;
    /// A sudoku's. A level without them is a nonogram.
    std::string givens = {};
    std::string title = {};
    /// Its own colours, as in a manifest. Without them it has the theme's.
    std::string palette = {};
    /// A sudoku's boxes, as in `2x3`, unless they have the usual size.
    std::string box = {};
    /// Empty, or `diagonal`.
    std::string variant = {};
};

namespace detail {

inline void describe(Level& level, const char* kind, const Board& board, const std::optional<std::string>& solution) {
    level.kind = kind;
    level.size = {board.width, board.height};
    level.solution = solution.value_or("");
    level.shape = level.kind + '_' + std::to_string(board.width) + 'x' + std::to_string(board.height);
}

/// `states` grows to the number that need a colour.
inline Refusal read_nonogram(const LevelRecord& record, Level& level, std::size_t& states) {
    Board board;
    const Refusal refusal = decode(record.solution, board);
    for (std::uint8_t& cell : board.cells) {
        states = std::max<std::size_t>(states, cell + 1U);
        if (cell == crossed_cell) cell = empty_cell;
    }
    describe(level, "nonogram", board, encode(board));
    level.fingerprint = level.solution;
    return refusal;
}

inline Refusal read_sudoku(const LevelRecord& record, Level& level) {
    Board board, start;
    if (decode_sudoku(record.solution, board) != Refusal::none || decode_sudoku(record.givens, start) != Refusal::none) {
        return Refusal::malformed;
    }
    // The usual boxes of a size come first.
    std::string box;
    for (const std::string_view size : split("2x2 3x2 4x2 3x3 4x3 4x4 2x3 2x4 3x4 6x2 2x6 8x2 2x8", ' ')) {
        const bool fits = (size[0] - '0') * (size[2] - '0') == board.width;
        if (fits && box.empty() && (record.box.empty() || record.box == size)) box = size;
    }
    if (box.empty() || start.width != board.width) return Refusal::wrong_size;
    start.marks.clear();
    describe(level, "sudoku", board, encode_sudoku(board));
    level.fingerprint = level.givens = encode_sudoku(start).value_or("");
    level.variant = record.variant;
    if (board.width != 9 || !level.variant.empty()) {
        level.box = box;
        level.shape += "_box" + box + (level.variant.empty() ? "" : "_diagonal");
    }
    const auto keeps = [](int given, int digit) { return digit != 0 && (given == 0 || given == digit); };
    const auto houses = houses_of(static_cast<std::size_t>(board.width), regions_of(level), !level.variant.empty());
    const bool is_right = std::equal(start.cells.begin(), start.cells.end(), board.cells.begin(), keeps) &&
                          conflicts_of(houses, board.cells).empty();
    return is_right ? Refusal::none : Refusal::wrong_solution;
}

/// The level's palette in one theme, or nothing if that has no colour for each of so many states.
inline std::string palette_in(const LevelRecord& record, const Look& look, std::size_t states) {
    const std::string own = lower_case(record.palette);
    const std::string& usual = record.givens.empty() ? look.nonogram_palette : look.sudoku_palette;
    const std::vector<std::string_view> colors = split(own.empty() ? usual : own, ',');
    if (colors.size() < states || colors.size() > 10) return {};
    std::string palette;
    for (std::size_t state = 0; state < (own.empty() ? states : colors.size()); ++state) {
        const std::string_view color = colors[state];
        const bool is_hex = color.find_first_not_of("0123456789abcdef", 1) == npos;
        if ((color.size() != 7 && color.size() != 9) || color[0] != '#' || !is_hex) return {};
        palette.append(state > 0 ? "," : "").append(color);
    }
    return palette;
}

/// `themes` has a look of each theme.
inline Refusal read_record(const LevelRecord& record, const std::vector<Look>& themes, Level& level) {
    const bool is_sudoku = !record.givens.empty();
    if (record.id.empty() || !(record.variant.empty() || (is_sudoku && record.variant == "diagonal"))) {
        return Refusal::malformed;
    }
    level.id = record.id;
    level.title = record.title.empty() ? record.id : record.title;
    std::size_t states = 3;
    const Refusal refusal = is_sudoku ? read_sudoku(record, level) : read_nonogram(record, level, states);
    if (refusal != Refusal::none) return refusal;
    for (const Look& look : themes) {
        const std::string palette = palette_in(record, look, states);
        if (palette.empty()) return Refusal::state_without_color;
        level.palettes.append(level.palettes.empty() ? "" : ";").append(palette);
    }
    return Refusal::none;
}

} // namespace detail
