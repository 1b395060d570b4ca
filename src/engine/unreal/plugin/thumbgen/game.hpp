// One level being played: its moves, and what they have achieved.

/// From 0 at the top left.
struct Place {
    int x = 0;
    int y = 0;
};

/// A move returns whether it changed anything. A game needs nothing of its pack once it is made.
class Game {
public:
    /// Whether a move also crosses out the empty cells of each row and column that matches its clue.
    bool auto_cross = false;

    /// A game with no cells, which refuses every move.
    Game() = default;

    /// Without a save it is a new game. `fingerprint` is the level's at the time of the save, if you have stored it.
    explicit Game(const Level& level, std::string_view save = {}, std::string_view fingerprint = {}) {
        Board solved, given;
        cause = decode_save(level, level.solution, solved);
        if (cause != Refusal::none) return;
        is_sudoku = level.kind == "sudoku";
        has_diagonals = level.variant == "diagonal";
        highest_value = is_sudoku ? solved.width : static_cast<int>(detail::parse_colors(level.palette).size()) - 1;
        decode_save(level, is_sudoku ? level.givens : level.start, given);
        given.cells.resize(solved.cells.size());
        given_cells = given.cells;
        to_fill = count_filled(solved.cells) - count_filled(given_cells);

        now = solved;
        if (is_sudoku) {
            cell_regions = detail::regions_of(level);
        } else {
            for (int y = 0; y < now.height; ++y) row_clue_list.push_back(blocks_in(row(y)));
            for (int x = 0; x < now.width; ++x) column_clue_list.push_back(blocks_in(column(x)));
        }
        now.cells = given_cells;
        if (!save.empty()) cause = resume(level, save, fingerprint);
        now.marks.resize(now.cells.size());
    }

    /// Why the save was refused and the game is new.
    Refusal refusal() const { return cause; }
    const Board& board() const { return now; }
    /// The cells that the player is given, and 0 for the others.
    const std::vector<std::uint8_t>& start() const { return given_cells; }
    /// Each cell's box or region in a sudoku, from 0.
    const std::vector<int>& regions() const { return cell_regions; }
    /// A nonogram's clues. An empty line has no numbers.
    const std::vector<Clue>& row_clues() const { return row_clue_list; }
    const std::vector<Clue>& column_clues() const { return column_clue_list; }

    bool is_given(Place place) const { return is_on_board(place) && given_cells[index(place)] != 0; }

    /// `value` is a state as in a save, or a sudoku's digit. 0 clears the cell.
    bool set(Place place, int value) { return stroke({place}, value); }

    /// A drag as one move. It changes the cells that are in the same state as its first, and passes over the others.
    /// If any is off the board or a given, the move is refused.
    bool stroke(const std::vector<Place>& places, int value) {
        const bool are_free = std::all_of(places.begin(), places.end(), [&](Place place) { return is_free(place); });
        if (places.empty() || !are_free || value < 0 || value > highest_value) return false;
        const std::uint8_t from = now.cells[index(places[0])];
        if (from == value) return false;
        begin_move();
        change(from, static_cast<std::uint8_t>(value), places);
        if (auto_cross && !is_sudoku && (detail::is_ink(from) || detail::is_ink(value))) {
            change(detail::empty_cell, detail::crossed_cell, places_in_satisfied_lines());
        }
        return true;
    }

    /// Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
    bool toggle_mark(Place place, int digit) {
        const bool is_blank = is_sudoku && is_free(place) && now.cells[index(place)] == 0;
        if (!is_blank || digit < 1 || digit > now.width) return false;
        const std::int32_t bit = 1 << (digit - 1);
        std::int32_t& marks = now.marks[index(place)];
        begin_move();
        done.back() = {{{index(place), 0, marks}}, 1};
        const std::string verb = (marks & bit) != 0 ? "unmark" : "mark";
        add_to_log('"' + verb + "\":" + std::to_string(digit) + ",\"cells\":[" + json_of(place) + ']');
        marks ^= bit;
        return true;
    }

    bool can_undo() const { return !done.empty(); }
    bool can_redo() const { return !undone.empty(); }
    bool undo() { return turn(done, undone, "\"undo\":"); }
    bool redo() { return turn(undone, done, "\"redo\":"); }

    /// For each number of a row's clue, whether it is done.
    std::vector<bool> row_done(int y) const {
        if (is_sudoku || !is_on_board({0, y})) return {};
        return detail::done_numbers(row_clue_list[static_cast<std::size_t>(y)], row(y));
    }

    std::vector<bool> column_done(int x) const {
        if (is_sudoku || !is_on_board({x, 0})) return {};
        return detail::done_numbers(column_clue_list[static_cast<std::size_t>(x)], column(x));
    }

    /// The indexes in the board's cells of a sudoku's digits that break a rule.
    std::vector<int> conflicts() const { return detail::conflicts_of(now, cell_regions, has_diagonals); }

    /// Whether the board keeps every rule and clue. Crosses do not matter.
    bool is_solved() const {
        if (is_sudoku) return count_filled(now.cells) == now.width * now.height && conflicts().empty();
        bool holds = !now.cells.empty();
        for (int y = 0; holds && y < now.height; ++y) holds = is_row_satisfied(y);
        for (int x = 0; holds && x < now.width; ++x) holds = is_column_satisfied(x);
        return holds;
    }

    /// The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved.
    double completion() const {
        if (is_solved()) return 1;
        const double filled = std::min(count_filled(now.cells) - count_filled(given_cells), to_fill - 1);
        return to_fill > 0 ? filled / to_fill : 0;
    }

    std::string save() const { return (is_sudoku ? encode_sudoku(now) : encode(now)).value_or(""); }

    /// The moves since this object was made, as JSON for `thumbgen replay`.
    std::string move_log() const { return "{\"moves\":[" + entries + "]}"; }

private:
    /// What a cell gets if its move is undone or redone.
    struct Change {
        std::size_t cell;
        std::uint8_t value;
        std::int32_t marks;
    };

    struct Move {
        std::vector<Change> changes;
        /// With its automatic crosses it has two in the log.
        int entry_count = 0;
    };

    Refusal cause = Refusal::unknown_id;
    bool is_sudoku = false, has_diagonals = false;
    int highest_value = 0, to_fill = 0;
    Board now;
    detail::Cells given_cells;
    std::vector<int> cell_regions;
    std::vector<Clue> row_clue_list, column_clue_list;
    std::vector<Move> done, undone;
    std::string entries;

    Refusal resume(const Level& level, std::string_view text, std::string_view fingerprint) {
        if (!fingerprint.empty() && fingerprint != level.fingerprint) return Refusal::stale;
        Board saved;
        const Refusal outcome = decode_save(level, text, saved);
        // An update may have given a nonogram its start since the save.
        for (std::size_t cell = 0; cell < saved.cells.size(); ++cell) {
            if (given_cells[cell] != 0) saved.cells[cell] = given_cells[cell];
        }
        if (outcome == Refusal::none) now = std::move(saved);
        return outcome;
    }

    void begin_move() {
        undone.clear();
        done.emplace_back();
    }

    /// As part of the last move, changes those of the places that are in the state `from`.
    void change(std::uint8_t from, std::uint8_t to, const std::vector<Place>& places) {
        std::string list;
        for (const Place place : places) {
            const std::size_t cell = index(place);
            if (now.cells[cell] != from) continue;
            done.back().changes.push_back({cell, from, std::exchange(now.marks[cell], 0)});
            now.cells[cell] = to;
            list += (list.empty() ? "" : ",") + json_of(place);
        }
        if (list.empty()) return;
        ++done.back().entry_count;
        add_to_log("\"from\":" + std::to_string(from) + ",\"to\":" + std::to_string(to) + ",\"cells\":[" + list + ']');
    }

    /// Swaps the last move of `source` with the board, which leaves it ready for the other direction.
    bool turn(std::vector<Move>& source, std::vector<Move>& target, const char* verb) {
        if (source.empty()) return false;
        Move& move = target.emplace_back(std::move(source.back()));
        source.pop_back();
        std::reverse(move.changes.begin(), move.changes.end());
        for (Change& swapped : move.changes) {
            std::swap(now.cells[swapped.cell], swapped.value);
            std::swap(now.marks[swapped.cell], swapped.marks);
        }
        add_to_log(verb + std::to_string(move.entry_count));
        return true;
    }

    std::vector<Place> places_in_satisfied_lines() const {
        std::vector<bool> columns;
        std::vector<Place> places;
        columns.reserve(static_cast<std::size_t>(now.width));
        for (int x = 0; x < now.width; ++x) columns.push_back(is_column_satisfied(x));
        for (int y = 0; y < now.height; ++y) {
            const bool whole_row = is_row_satisfied(y);
            for (int x = 0; x < now.width; ++x) {
                if (whole_row || columns[static_cast<std::size_t>(x)]) places.push_back({x, y});
            }
        }
        return places;
    }

    detail::Cells row(int y) const {
        const std::uint8_t* first = &now.cells[index({0, y})];
        return {first, first + now.width};
    }

    detail::Cells column(int x) const {
        detail::Cells states;
        for (int y = 0; y < now.height; ++y) states.push_back(now.cells[index({x, y})]);
        return states;
    }

    bool is_row_satisfied(int y) const { return blocks_in(row(y)) == row_clue_list[static_cast<std::size_t>(y)]; }

    bool is_column_satisfied(int x) const {
        return blocks_in(column(x)) == column_clue_list[static_cast<std::size_t>(x)];
    }

    bool is_on_board(Place at) const { return at.x >= 0 && at.x < now.width && at.y >= 0 && at.y < now.height; }
    bool is_free(Place place) const { return is_on_board(place) && !is_given(place); }
    std::size_t index(Place place) const { return Size{now.width, place.y}.area() + static_cast<std::size_t>(place.x); }
    void add_to_log(const std::string& members) { entries += (entries.empty() ? "{" : ",{") + members + '}'; }

    int count_filled(const detail::Cells& cells) const {
        const auto is_filled = [&](int value) { return is_sudoku ? value != 0 : detail::is_ink(value); };
        return static_cast<int>(std::count_if(cells.begin(), cells.end(), is_filled));
    }

    static Clue blocks_in(const detail::Cells& line) { return detail::blocks_of(line.begin(), line.end()); }

    static std::string json_of(Place place) {
        return "{\"x\":" + std::to_string(place.x) + ",\"y\":" + std::to_string(place.y) + '}';
    }
};
