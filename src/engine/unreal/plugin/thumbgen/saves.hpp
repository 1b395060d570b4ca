// Boards to and from the strings that a game saves.

namespace detail {

inline bool is_whole(const Board& board, int most) {
    const Size size{board.width, board.height};
    return size.within(max_side) && board.cells.size() == size.area() &&
           std::all_of(board.cells.begin(), board.cells.end(), [&](std::uint8_t cell) { return cell <= most; });
}

/// 0 if no sudoku has so many cells.
inline int sudoku_side(std::size_t cells) {
    for (const int side : {4, 6, 8, 9, 12, 16}) {
        if (Size{side, side}.area() == cells) return side;
    }
    return 0;
}

/// The symbols for one cell's pencil marks, each of which holds five bits.
inline int marks_width(int side) { return (side + 4) / 5; }

/// Each blank cell has a number in base 32.
inline bool decode_marks(std::string_view text, Board& board) {
    std::size_t at = 0;
    for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
        if (board.cells[cell] != 0) continue;
        for (int left = marks_width(board.width); left > 0; --left) {
            const std::size_t value = at < text.size() ? symbols.find(text[at++]) : npos;
            if (value == npos) return false;
            board.marks[cell] = board.marks[cell] * 32 + static_cast<std::int32_t>(value);
        }
        if ((board.marks[cell] >> board.width) != 0) return false;
    }
    return at == text.size();
}

} // namespace detail

/// Decodes a nonogram such as `0C1C|1E`. After a refusal the board is empty.
inline Refusal decode(std::string_view text, Board& board) {
    board = {};
    text = detail::trim(text);
    if (text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front()) {
        text = detail::trim(text.substr(1, text.size() - 2));
    }
    if (!text.empty() && text.back() == '|') text.remove_suffix(1);

    Board decoded;
    for (std::size_t start = 0, end = 0; end != detail::npos; start = end + 1) {
        end = text.find('|', start);
        const std::string_view row = detail::trim(text.substr(start, end - start));
        int width = 0;
        for (std::size_t at = 0; at < row.size(); at += 2) {
            const std::size_t length = at + 1 < row.size() ? detail::alphabet.find(row[at + 1]) : detail::npos;
            if (!detail::is_digit(row[at]) || length > detail::longest_run) return Refusal::malformed;
            width += static_cast<int>(length);
            if (width > max_side) return Refusal::too_large;
            decoded.cells.insert(decoded.cells.end(), length, static_cast<std::uint8_t>(row[at] - '0'));
        }
        if (width == 0 || (decoded.height > 0 && width != decoded.width)) return Refusal::malformed;
        decoded.width = width;
        if (++decoded.height > max_side) return Refusal::too_large;
    }
    board = std::move(decoded);
    return Refusal::none;
}

/// A nonogram's save, or nothing if the cells do not fill the board or one is above 9.
inline std::optional<std::string> encode(const Board& board) {
    if (!detail::is_whole(board, 9)) return std::nullopt;
    const auto width = static_cast<std::size_t>(board.width);
    std::string text;
    for (std::size_t start = 0, end = 0; start < board.cells.size(); start = end) {
        if (start > 0 && start % width == 0) text += '|';
        do ++end;
        while (end % width != 0 && end - start < detail::longest_run && board.cells[end] == board.cells[start]);
        text += static_cast<char>('0' + board.cells[start]);
        text += detail::alphabet[end - start];
    }
    return text;
}

/// Decodes a sudoku of any size: its digits, with `A` to `G` for 10 to 16 and `0`, `.` or `_` for a blank, and after
/// any `~` its pencil marks. After a refusal the board is empty.
inline Refusal decode_sudoku(std::string_view text, Board& board) {
    board = {};
    text = detail::trim(text);
    const std::size_t tilde = text.find('~');
    const std::string_view digits = text.substr(0, tilde);
    Board decoded;
    decoded.width = decoded.height = detail::sudoku_side(digits.size());
    if (decoded.width == 0) return Refusal::malformed;
    for (const char c : digits) {
        const std::size_t digit = c == '.' || c == '_' ? 0 : detail::symbols.find(c);
        if (digit > static_cast<std::size_t>(decoded.width)) return Refusal::malformed;
        decoded.cells.push_back(static_cast<std::uint8_t>(digit));
    }
    decoded.marks.resize(digits.size());
    if (tilde != detail::npos && !detail::decode_marks(text.substr(tilde + 1), decoded)) return Refusal::malformed;
    board = std::move(decoded);
    return Refusal::none;
}

/// A sudoku's save, or nothing if its cells and marks make no sudoku. Marks under a digit are left out.
inline std::optional<std::string> encode_sudoku(const Board& board) {
    const int side = detail::sudoku_side(board.cells.size());
    if (board.width != side || !detail::is_whole(board, side)) return std::nullopt;
    if (!board.marks.empty() && board.marks.size() != board.cells.size()) return std::nullopt;
    std::string digits, marks;
    for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
        const auto bits = board.marks.empty() ? 0U : static_cast<std::uint32_t>(board.marks[cell]);
        if ((bits >> side) != 0) return std::nullopt;
        digits += detail::symbols[board.cells[cell]];
        if (board.cells[cell] != 0) continue;
        for (int place = detail::marks_width(side) - 1; place >= 0; --place) {
            marks += detail::symbols[(bits >> (5 * place)) & 31];
        }
    }
    return marks.find_first_not_of('0') == detail::npos ? digits : digits + '~' + marks;
}

/// Decodes a level's save, and refuses one that does not fit it. After a refusal the board is empty.
inline Refusal decode_save(const Level& level, std::string_view text, Board& board) {
    const bool is_sudoku = level.kind == "sudoku";
    const Refusal refusal = is_sudoku ? decode_sudoku(text, board) : decode(text, board);
    if (refusal != Refusal::none) return refusal;
    const auto refuse = [&](Refusal cause) {
        board = {};
        return cause;
    };
    if (board.width != level.size.width || board.height != level.size.height) return refuse(Refusal::wrong_size);
    const auto colors = std::count(level.palette.begin(), level.palette.end(), '#');
    for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
        if ((is_sudoku ? 2 : board.cells[cell]) >= colors) return refuse(Refusal::state_without_color);
        const std::size_t given = is_sudoku ? detail::symbols.find(level.givens[cell]) : 0;
        if (given != 0 && given != board.cells[cell]) return refuse(Refusal::changed_given);
    }
    return Refusal::none;
}
