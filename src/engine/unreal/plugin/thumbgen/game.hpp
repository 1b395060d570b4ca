// One level being played: its moves, and what they have achieved.

/// From 0 at the top left.
struct Place {
    int x = 0;
    int y = 0;
};

/// One cell that a player can set next, and why.
struct Hint {
    int x = 0;
    int y = 0;
    /// What belongs in that cell. A nonogram's empty cell gets a cross.
    int value = 0;
    /// "mistake", "row", "column", the name of a sudoku technique, or "solution".
    std::string reason;
    /// The indexes of the cells that show why.
    std::vector<int> cells;
};

/// A move returns whether it changed anything. A game needs nothing of its pack once it is made.
class Game {
public:
    /// Whether a move also crosses out the empty cells of each row and column that matches its clue.
    bool auto_cross = false;
    /// Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal.
    bool auto_unmark = false;

    /// A game with no cells, which refuses every move.
    Game() = default;

    /// Without a save it is a new game. `fingerprint` is the level's at the time of the save, if you have stored it.
    explicit Game(const Level& level, std::string_view save = {}, std::string_view fingerprint = {}) {
        Board solved, given;
        cause = decode_save(level, level.solution, solved);
        if (cause != Refusal::none) return;
        is_sudoku = level.kind == "sudoku";
        highest_value = is_sudoku ? solved.width : static_cast<int>(detail::parse_colors(level.palette).size()) - 1;
        decode_save(level, is_sudoku ? level.givens : level.start, given);
        given.cells.resize(solved.cells.size());
        given_cells = given.cells;
        to_fill = count_filled(solved.cells) - count_filled(given_cells);

        now = solved;
        solution = solved.cells;
        if (is_sudoku) {
            cell_regions = detail::regions_of(level);
            houses = detail::houses_of(width(), cell_regions, level.variant == "diagonal");
        } else {
            lines = detail::lines_of(width(), solution.size() / width());
        }
        for (std::size_t line = 0; line < lines.size(); ++line) {
            (line + width() < lines.size() ? row_clue_list : column_clue_list).push_back(blocks_in(line));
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
        Move move;
        detail::Indexes cells(places.size());
        std::transform(places.begin(), places.end(), cells.begin(), [&](Place place) { return index(place); });
        cells = change(move, from, static_cast<std::uint8_t>(value), cells);
        if (auto_cross && (detail::is_ink(from) || detail::is_ink(value))) {
            const auto is_done = [&](std::size_t line) { return is_satisfied(line); };
            change(move, detail::empty_cell, detail::crossed_cell, cells_in(lines, is_done));
        }
        if (auto_unmark && value != 0) {
            const auto is_near = [&](std::size_t house) {
                const detail::Indexes& members = houses[house];
                return std::find_first_of(members.begin(), members.end(), cells.begin(), cells.end()) != members.end();
            };
            pencil(move, value, false, cells_in(houses, is_near));
        }
        return finish(move);
    }

    /// Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
    bool toggle_mark(Place place, int digit) {
        const bool is_blank = is_sudoku && is_free(place) && now.cells[index(place)] == 0;
        if (!is_blank || digit < 1 || digit > now.width) return false;
        Move move;
        pencil(move, digit, !has_digit(now.marks[index(place)], digit), {index(place)});
        return finish(move);
    }

    /// Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as one move.
    bool fill_marks() {
        if (!is_sudoku) return false;
        Move move;
        const std::vector<int> allowed = detail::Techniques(houses, now.cells).marks;
        for (int digit = 1; digit <= now.width; ++digit) {
            for (const bool is_on : {true, false}) {
                const auto is_so = [&](std::size_t cell) { return has_digit(allowed[cell], digit) == is_on; };
                pencil(move, digit, is_on, detail::indexes_where(allowed.size(), is_so));
            }
        }
        return finish(move);
    }

    bool can_undo() const { return !done.empty(); }
    bool can_redo() const { return !undone.empty(); }
    bool undo() { return turn(done, undone, "\"undo\":"); }
    bool redo() { return turn(undone, done, "\"redo\":"); }

    /// For each number of a row's clue, whether it is done.
    std::vector<bool> row_done(int y) const {
        return is_on_board({0, y}) ? done_numbers(static_cast<std::size_t>(y)) : std::vector<bool>{};
    }

    std::vector<bool> column_done(int x) const {
        const std::size_t line = row_clue_list.size() + static_cast<std::size_t>(x);
        return is_on_board({x, 0}) ? done_numbers(line) : std::vector<bool>{};
    }

    /// The indexes in the board's cells of a sudoku's digits that break a rule.
    std::vector<int> conflicts() const { return detail::to_ints(detail::conflicts_of(houses, now.cells)); }

    /// The indexes in the board's cells that are set, and not as in the solution.
    std::vector<int> mistakes() const { return is_solved() ? std::vector<int>{} : detail::to_ints(wrong_cells()); }

    /// How many more of each digit a sudoku needs, starting with the digit 1.
    std::vector<int> digits_left() const {
        std::vector<int> left;
        for (int digit = 1; is_sudoku && digit <= now.width; ++digit) {
            const auto placed = std::count(now.cells.begin(), now.cells.end(), digit);
            left.push_back(std::max(0, now.width - static_cast<int>(placed)));
        }
        return left;
    }

    /// A mistake, or else a cell that follows from the board. There is none once the level is solved.
    std::optional<Hint> hint() const {
        if (is_solved()) return std::nullopt;
        const auto alone = [](const char* reason, const detail::Indexes& cells) {
            return cells.empty() ? std::nullopt : std::optional(detail::Deduction{cells[0], reason, {cells[0]}});
        };
        const auto is_unfilled = [&](std::size_t cell) { return now.cells[cell] == 0 && solution[cell] != 0; };
        auto found = alone("mistake", wrong_cells());
        if (!found && is_sudoku) found = detail::Techniques(houses, now.cells).deduce();
        if (!found) found = detail::deduce_by_lines(lines, row_clue_list, column_clue_list, now.cells);
        if (!found) found = alone("solution", detail::indexes_where(solution.size(), is_unfilled));
        if (!found) return std::nullopt;
        const Place place = place_of(found->cell);
        return Hint{place.x, place.y, answer(found->cell), found->reason, detail::to_ints(found->cells)};
    }

    /// Whether the board keeps every rule and clue. Crosses do not matter.
    bool is_solved() const {
        if (is_sudoku) return count_filled(now.cells) == now.width * now.height && conflicts().empty();
        bool holds = !lines.empty();
        for (std::size_t line = 0; holds && line < lines.size(); ++line) holds = is_satisfied(line);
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
        /// How many it has in the log.
        int entry_count = 0;
    };

    Refusal cause = Refusal::unknown_id;
    bool is_sudoku = false;
    int highest_value = 0, to_fill = 0;
    Board now;
    detail::Cells given_cells, solution;
    /// A nonogram's rows and then its columns, and a sudoku's rows, columns, regions and diagonals.
    std::vector<detail::Indexes> lines, houses;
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

    bool finish(Move& move) {
        if (move.entry_count == 0) return false;
        undone.clear();
        done.push_back(std::move(move));
        return true;
    }

    /// Changes those of the cells that are in the state `from`, and gives them.
    detail::Indexes change(Move& move, std::uint8_t from, std::uint8_t to, const detail::Indexes& cells) {
        detail::Indexes changed;
        for (const std::size_t cell : cells) {
            if (now.cells[cell] != from) continue;
            move.changes.push_back({cell, std::exchange(now.cells[cell], to), std::exchange(now.marks[cell], 0)});
            changed.push_back(cell);
        }
        record(move, "\"from\":" + std::to_string(from) + ",\"to\":" + std::to_string(to), changed);
        return changed;
    }

    /// Adds a mark to those of the cells that lack it, or takes it from those that have it.
    void pencil(Move& move, int digit, bool is_on, const detail::Indexes& cells) {
        const auto differs = [&](std::size_t cell) { return has_digit(now.marks[cell], digit) != is_on; };
        const detail::Indexes changed = detail::only(cells, differs);
        for (const std::size_t cell : changed) {
            move.changes.push_back({cell, now.cells[cell], now.marks[cell]});
            now.marks[cell] ^= 1 << (digit - 1);
        }
        record(move, (is_on ? "\"mark\":" : "\"unmark\":") + std::to_string(digit), changed);
    }

    void record(Move& move, const std::string& members, const detail::Indexes& cells) {
        std::string list;
        for (const std::size_t cell : cells) list += (list.empty() ? "" : ",") + json_of(place_of(cell));
        if (list.empty()) return;
        ++move.entry_count;
        add_to_log(members + ",\"cells\":[" + list + ']');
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

    /// The cells of the lists whose index passes a test, in order.
    template <class Test> detail::Indexes cells_in(const std::vector<detail::Indexes>& lists, Test test) const {
        std::vector<bool> is_in(solution.size());
        for (const std::size_t list : detail::indexes_where(lists.size(), test)) {
            for (const std::size_t cell : lists[list]) is_in[cell] = true;
        }
        return detail::indexes_where(is_in.size(), [&](std::size_t cell) { return is_in[cell]; });
    }

    detail::Indexes wrong_cells() const {
        const auto is_wrong = [&](std::size_t cell) { return now.cells[cell] != 0 && now.cells[cell] != answer(cell); };
        return detail::indexes_where(solution.size(), is_wrong);
    }

    detail::Cells states_in(std::size_t line) const {
        detail::Cells states;
        for (const std::size_t cell : lines[line]) states.push_back(now.cells[cell]);
        return states;
    }

    Clue blocks_in(std::size_t line) const {
        const detail::Cells states = states_in(line);
        return detail::blocks_of(states.begin(), states.end());
    }

    const Clue& clue(std::size_t line) const {
        return line < row_clue_list.size() ? row_clue_list[line] : column_clue_list[line - row_clue_list.size()];
    }

    std::vector<bool> done_numbers(std::size_t line) const {
        return is_sudoku ? std::vector<bool>{} : detail::done_numbers(clue(line), states_in(line));
    }

    bool is_satisfied(std::size_t line) const { return blocks_in(line) == clue(line); }
    int answer(std::size_t cell) const { return solution[cell] == 0 ? detail::crossed_cell : solution[cell]; }
    std::size_t width() const { return static_cast<std::size_t>(now.width); }
    Place place_of(std::size_t at) const { return {static_cast<int>(at % width()), static_cast<int>(at / width())}; }
    bool is_on_board(Place at) const { return at.x >= 0 && at.x < now.width && at.y >= 0 && at.y < now.height; }
    bool is_free(Place place) const { return is_on_board(place) && !is_given(place); }
    std::size_t index(Place place) const { return Size{now.width, place.y}.area() + static_cast<std::size_t>(place.x); }
    void add_to_log(const std::string& members) { entries += (entries.empty() ? "{" : ",{") + members + '}'; }

    int count_filled(const detail::Cells& cells) const {
        const auto is_filled = [&](int value) { return is_sudoku ? value != 0 : detail::is_ink(value); };
        return static_cast<int>(std::count_if(cells.begin(), cells.end(), is_filled));
    }

    static bool has_digit(int marks, int digit) { return (marks >> (digit - 1) & 1) == 1; }

    static std::string json_of(Place place) {
        return "{\"x\":" + std::to_string(place.x) + ",\"y\":" + std::to_string(place.y) + '}';
    }
};
