// A sudoku's next digit, by the Easy and Medium techniques.

namespace detail {

class Techniques {
public:
    /// For each blank cell, the digits that it may have, with bit 0 for the digit 1.
    std::vector<int> marks;

    Techniques(const std::vector<Indexes>& all_houses, const Cells& board)
        : houses(all_houses), digits(board), side(houses[0].size()), homes(board.size()) {
        for (const std::uint8_t digit : digits) marks.push_back(digit == 0 ? (1 << side) - 1 : 0);
        for (std::size_t house = 0; house < houses.size(); ++house) {
            int placed = 0;
            for (const std::size_t cell : houses[house]) {
                placed |= 1 << digits[cell] >> 1;
                homes[cell] |= std::uint64_t{1} << house;
            }
            rule_out(houses[house], placed);
        }
    }

    /// Rules out candidates until a digit follows. The reason is the hardest technique that this took.
    std::optional<Deduction> deduce() {
        static constexpr std::array names = {"pointing", "claiming", "common peers", "naked pair", "hidden pair"};
        std::size_t hardest = 0;
        Indexes cells;
        for (;;) {
            if (auto found = single()) return cells.empty() ? found : Deduction{found->cell, names[hardest], cells};
            std::size_t rank = 0;
            Indexes found = eliminate(pointing);
            while (found.empty() && ++rank < names.size()) found = eliminate(static_cast<Elimination>(rank));
            if (found.empty()) return std::nullopt;
            if (rank < hardest) continue;
            hardest = rank;
            cells = found;
        }
    }

private:
    /// From the easiest on. Each rules out some candidates.
    enum Elimination : std::uint8_t { pointing, claiming, common_peers, naked_pair, hidden_pair };

    const std::vector<Indexes>& houses;
    const Cells& digits;
    std::size_t side;
    /// For each cell, a bit for each of its houses.
    std::vector<std::uint64_t> homes;

    std::optional<Deduction> single() const {
        for (const Indexes& house : houses) {
            const Indexes blanks = places(house, -1);
            if (blanks.size() == 1) return Deduction{blanks[0], "full house", house};
        }
        for (const bool in_boxes : {true, false}) {
            for (std::size_t house = 0; house < houses.size(); ++house) {
                for (std::size_t digit = 0; is_box(house) == in_boxes && digit < side; ++digit) {
                    const Indexes cells = places(houses[house], 1 << digit);
                    if (cells.size() == 1) return Deduction{cells[0], "hidden single", houses[house]};
                }
            }
        }
        const Indexes naked = indexes_where(marks.size(), [&](std::size_t cell) { return is_one(marks[cell]); });
        if (naked.empty()) return std::nullopt;
        const auto is_seen = [&](std::size_t cell) { return digits[cell] != 0 && sees(cell, naked[0]); };
        return Deduction{naked[0], "naked single", indexes_where(marks.size(), is_seen)};
    }

    /// Applies a technique in the first place where it rules something out, and gives the cells that do so.
    Indexes eliminate(Elimination technique) {
        Indexes cells;
        for (std::size_t house = 0; house < houses.size(); ++house) {
            if (technique == (is_box(house) ? claiming : pointing)) continue;
            for (std::size_t at = 0; cells.empty() && at < std::min(side, houses[house].size()); ++at) {
                if (technique == naked_pair) {
                    cells = naked(houses[house], marks[houses[house][at]]);
                } else if (technique == hidden_pair) {
                    cells = hidden(houses[house], 1 << at);
                } else {
                    cells = locked(house, 1 << at, technique != common_peers);
                }
            }
        }
        return cells;
    }

    /// A cell that sees every place of a digit in a house cannot have that digit.
    Indexes locked(std::size_t house, int bit, bool is_in_one_house) {
        const Indexes cells = places(houses[house], bit);
        std::uint64_t shared = ~std::uint64_t{0};
        for (const std::size_t cell : cells) shared &= homes[cell];
        const auto is_hit = [&](std::size_t other) {
            if ((homes[other] >> house & 1) != 0) return false;
            if (is_in_one_house) return (homes[other] & shared) != 0;
            return std::all_of(cells.begin(), cells.end(), [&](std::size_t cell) { return sees(other, cell); });
        };
        return !cells.empty() && rule_out(indexes_where(marks.size(), is_hit), bit) ? cells : Indexes{};
    }

    /// Two cells of a house have only the same two digits, so the rest of the house has neither.
    Indexes naked(const Indexes& house, int set) {
        const Indexes pair = only(house, [&](std::size_t cell) { return marks[cell] == set; });
        const Indexes others = only(house, [&](std::size_t cell) { return marks[cell] != set; });
        return pair.size() == 2 && is_one(set & (set - 1)) && rule_out(others, set) ? pair : Indexes{};
    }

    /// Two digits have only the same two places in a house, so those cells have no other digit.
    Indexes hidden(const Indexes& house, int bit) {
        const Indexes pair = places(house, bit);
        if (pair.size() != 2) return {};
        const Indexes alike = indexes_where(side, [&](std::size_t digit) { return places(house, 1 << digit) == pair; });
        return alike.size() == 2 && rule_out(pair, ~(1 << alike[0] | 1 << alike[1])) ? pair : Indexes{};
    }

    /// Those of the cells that may have any of the digits.
    Indexes places(const Indexes& cells, int set) const {
        return only(cells, [&](std::size_t cell) { return (marks[cell] & set) != 0; });
    }

    /// The result says whether any of the cells had one of the digits.
    bool rule_out(const Indexes& cells, int set) {
        const Indexes hit = places(cells, set);
        for (const std::size_t cell : hit) marks[cell] &= ~set;
        return !hit.empty();
    }

    bool sees(std::size_t cell, std::size_t other) const { return (homes[cell] & homes[other]) != 0; }
    bool is_box(std::size_t house) const { return house / side == 2; }
    static bool is_one(int set) { return set != 0 && (set & (set - 1)) == 0; }
};

} // namespace detail
