// A pack's levels and their pictures.

/// The chapters and levels of a pack. Any number of threads may use it, while none loads or adds anything.
class Pack {
public:
    /// Reads the text of manifest.json. If that is damaged, the result is false and the pack is empty.
    [[nodiscard]] bool load(std::string_view manifest) {
        std::optional<detail::Manifest> top = detail::read_manifest(manifest);
        *this = {};
        if (!top) return false;
        looks = top->looks;
        for (const Look& each : looks) {
            if (theme_list.empty() || theme_list.back() != each.theme) theme_list.push_back(each.theme);
        }
        chosen = detail::nearest(looks, theme_list[0], density);
        main_language = top->language;
        all_chapters = top->chapters;
        absorb(*top);
        return true;
    }

    /// Reads the text of a chapter's `file` in a split pack. If that is damaged, or an added level has one of its ids,
    /// the result is false and nothing changes. Pointers to levels do not outlast it.
    [[nodiscard]] bool add_chapter(std::string_view manifest) {
        std::optional<detail::Manifest> part = detail::read_manifest(manifest);
        if (!part || looks.empty()) return false;
        for (const Level& level : part->levels) {
            const Level* known = find(level.id);
            if (known != nullptr && known->chapter.empty()) return false;
        }
        absorb(*part);
        return true;
    }

    /// Adds a level that was not packed, such as a daily puzzle. It comes last in the list. Pointers to levels do not
    /// outlast this.
    [[nodiscard]] Refusal add(const LevelRecord& record) {
        if (looks.empty()) return Refusal::state_without_color;
        std::vector<Look> firsts;
        firsts.reserve(theme_list.size());
        for (const std::string& theme : theme_list) firsts.push_back(detail::nearest(looks, theme, 1));
        Level level;
        const Refusal refusal = detail::read_record(record, firsts, level);
        if (refusal != Refusal::none) return refusal;
        if (const Level* known = find(level.id)) {
            return known->solution == level.solution && known->givens == level.givens ? Refusal::none : Refusal::id_taken;
        }
        recolor(level);
        index.emplace(level.id, all.size());
        all.push_back(std::move(level));
        return Refusal::none;
    }

    /// Chooses the theme of all later pictures, and the nearest density that the pack has. An empty theme or a
    /// density of 0 stays as it is. If that look has a file of its own, `read(file)` must give its text. The result is
    /// false, and nothing changes, if there is no such theme or the file is damaged. A pack with several looks has no
    /// previews before this call.
    template <class Read> [[nodiscard]] bool use_look(std::string_view theme, double wanted, Read read) {
        if (theme.empty()) theme = chosen.theme;
        wanted = wanted > 0 ? wanted : density;
        if (std::find(theme_list.begin(), theme_list.end(), theme) == theme_list.end()) return false;
        const Look& next = detail::nearest(looks, theme, wanted);
        if (next.file != pieces_file) {
            std::optional<detail::Manifest> part = detail::read_manifest(read(next.file));
            if (!part) return false;
            pieces = std::move(part->pieces);
        }
        chosen = next;
        density = wanted;
        pieces_file = next.file;
        for (Level& level : all) recolor(level);
        return true;
    }

    /// The names of the pack's themes.
    const std::vector<std::string>& themes() const { return theme_list; }

    /// The chosen theme, and the density of previews.
    const Look& look() const { return chosen; }

    /// The language of each `title`, or empty if nothing is translated.
    const std::string& language() const { return main_language; }

    const std::vector<Chapter>& chapters() const { return all_chapters; }

    /// In the pack's order. Those of a split pack join it as their chapters are added.
    const std::vector<Level>& levels() const { return all; }

    /// A chapter's levels. In a split pack there are none until it is added.
    std::vector<const Level*> levels_of(std::string_view chapter) const {
        std::vector<const Level*> found;
        for (const Level& level : all) {
            if (level.chapter == chapter) found.push_back(&level);
        }
        return found;
    }

    /// The chapter with this id, or null.
    const Chapter* find_chapter(std::string_view id) const {
        const std::size_t place = place_of_chapter(id);
        return place < all_chapters.size() ? &all_chapters[place] : nullptr;
    }

    /// Where a level's packed picture of a kind such as `preview` or `overlay` is in the chosen look, or null.
    const Baked* baked(std::string_view id, std::string_view kind) const {
        const Level* level = find(id);
        if (level == nullptr) return nullptr;
        const bool is_shared = kind == "overlay" || kind == "unsolved" || kind == "card" || kind == "locked";
        return image(std::string(kind) + '/' + (is_shared ? level->shape : level->id));
    }

    /// Where a piece of the kit such as `filled` is in the chosen look, or null.
    const Baked* kit(std::string_view id) const { return image("kit/" + std::string(id)); }

    /// A progress string at one pixel a cell, in the theme's colours. It needs no level. After a refusal the picture is
    /// empty.
    Refusal thumbnail_of(std::string_view progress, Order order, Picture& picture) const {
        Board board;
        Refusal refusal = decode(progress, board);
        Level level;
        level.size = {board.width, board.height};
        level.palette = chosen.nonogram_palette;
        picture = detail::create(level.size);
        if (refusal == Refusal::none) refusal = paint(level, progress, picture.pixels.data());
        if (refusal != Refusal::none) picture = {};
        reorder(picture.pixels.data(), picture.pixels.size(), order);
        return refusal;
    }

    /// The level with this id, or null.
    const Level* find(std::string_view id) const {
        const auto found = index.find(id);
        return found == index.end() ? nullptr : &all[found->second];
    }

    /// The size of a thumbnail: a reveal can be larger than its board. It is zero for an unknown id.
    Size size(std::string_view id, bool completed) const {
        const Level* level = find(id);
        if (level == nullptr) return {};
        return completed && !level->reveal_rgba.empty() ? level->reveal_size : level->size;
    }

    /// Draws, from the top row down, the reveal or solution of a completed level, the player's state in a started
    /// one, and otherwise its start or a blank. A refused save draws those too; an unknown id or a small buffer draws
    /// nothing.
    Refusal thumbnail(std::string_view id, std::string_view progress, bool completed, Order order,
                      std::uint8_t* pixels, std::size_t capacity) const {
        const Level* level = find(id);
        if (level == nullptr) return Refusal::unknown_id;
        const std::size_t bytes = size(id, completed).bytes();
        if (capacity < bytes) return Refusal::small_buffer;

        Refusal refusal = Refusal::none;
        if (completed && !level->reveal_rgba.empty()) {
            std::memcpy(pixels, level->reveal_rgba.data(), bytes);
        } else {
            const bool untouched = !completed && progress.empty();
            if (!untouched) refusal = paint(*level, completed ? level->solution : progress, pixels);
            if ((untouched || refusal != Refusal::none) && paint(*level, level->start, pixels) != Refusal::none) {
                std::vector<detail::Color> blank = detail::parse_colors(chosen.blank_color);
                blank.resize(1);
                for (std::size_t at = 0; at < bytes; at += 4) std::memcpy(pixels + at, blank[0].data(), 4);
            }
        }
        reorder(pixels, bytes, order);
        return refusal;
    }

    /// A level list's picture in the pack's theme: the reveal or solution of a completed level, the player's state in
    /// a started one, and otherwise a nonogram's card or a sudoku's givens. A refused save gives those too, and an
    /// unknown id gives an empty picture.
    Refusal preview(std::string_view id, std::string_view progress, bool completed, Order order,
                    Picture& picture) const {
        picture = {};
        const Level* level = find(id);
        if (level == nullptr) return Refusal::unknown_id;
        const std::string_view save = completed ? level->solution : progress.empty() ? level->givens : progress;
        std::string recipe = "card " + level->shape;
        Board board;
        if (completed && !level->reveal_rgba.empty()) {
            recipe = "reveal " + level->id;
        } else if (!save.empty()) {
            const Refusal refusal = decode_save(*level, save, board);
            if (refusal != Refusal::none && (completed || !progress.empty())) {
                preview(id, "", false, order, picture);
                return refusal;
            }
            recipe = "board " + level->shape + ' ' + level->palette;
        }
        if (std::optional<Picture> drawn = pieces.draw(recipe, shown_states(*level, board))) {
            picture = std::move(*drawn);
            reorder(picture.pixels.data(), picture.pixels.size(), order);
            return Refusal::none;
        }
        picture = detail::create(size(id, completed));
        thumbnail(id, progress, completed, order, picture.pixels.data(), picture.pixels.size());
        return Refusal::no_pieces;
    }

private:
    std::vector<Level> all;
    std::map<std::string, std::size_t, std::less<>> index;
    std::vector<Look> looks;
    std::vector<std::string> theme_list;
    Look chosen;
    /// The density that was asked for. The kit may have others than previews have.
    double density = 1;
    /// The file that the pieces are from, if they are not with the levels.
    std::string pieces_file;
    std::string main_language;
    std::vector<Chapter> all_chapters;
    std::map<std::string, std::vector<Baked>> images;
    detail::Pieces pieces;

    const Baked* image(const std::string& key) const {
        const auto found = images.find(key);
        return found == images.end() ? nullptr : &detail::nearest(found->second, chosen.theme, density);
    }

    void recolor(Level& level) const {
        const std::vector<std::string_view> palettes = detail::split(level.palettes, ';');
        for (std::size_t at = 0; !level.palettes.empty() && at < std::min(palettes.size(), theme_list.size()); ++at) {
            if (theme_list[at] == chosen.theme) level.palette = palettes[at];
        }
    }

    /// Past the last one if there is no such chapter.
    std::size_t place_of_chapter(std::string_view id) const {
        std::size_t place = 0;
        while (place < all_chapters.size() && all_chapters[place].id != id) ++place;
        return place;
    }

    void absorb(detail::Manifest& part) {
        for (Level& level : part.levels) recolor(level);
        add_levels(part.levels);
        pieces.add(part.pieces);
        for (const detail::Extra& extra : part.extras) {
            if (extra.kind == "chapter") {
                const std::size_t place = place_of_chapter(extra.id);
                if (place < all_chapters.size()) add_extra(all_chapters[place], extra);
            } else if (const auto found = index.find(extra.id); found != index.end()) {
                add_extra(all[found->second], extra);
            }
        }
        for (const Baked& each : part.images) {
            // Only a piece of the kit can also be asked for by an id such as `card@2x`.
            if (each.of.empty() || each.kind == "kit") images[each.kind + '/' + each.id].push_back(each);
            if (!each.of.empty()) images[each.kind + '/' + each.of].push_back(each);
        }
    }

    /// Levels stand chapter by chapter, in whatever order those are added.
    void add_levels(std::vector<Level>& levels) {
        std::vector<std::vector<Level>> by_chapter(all_chapters.size() + 1);
        for (Level& level : all) by_chapter[place_of_chapter(level.chapter)].push_back(std::move(level));
        for (Level& level : levels) {
            if (index.count(level.id) == 0) by_chapter[place_of_chapter(level.chapter)].push_back(std::move(level));
        }
        all.clear();
        index.clear();
        for (std::vector<Level>& chapter : by_chapter) {
            for (Level& level : chapter) {
                index.emplace(level.id, all.size());
                all.push_back(std::move(level));
            }
        }
    }

    template <class Entry> static void add_extra(Entry& entry, const detail::Extra& extra) {
        Texts& texts = extra.is_title ? entry.titles : entry.fields;
        texts[extra.key] = extra.value;
    }

    static Refusal paint(const Level& level, std::string_view text, std::uint8_t* rgba) {
        Board board;
        const Refusal refusal = decode_save(level, text, board);
        const std::vector<detail::Color> palette = detail::parse_colors(level.palette);
        const bool is_sudoku = level.kind == "sudoku";
        for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
            std::size_t color = board.cells[cell];
            // A sudoku's palette is blank, given and entered.
            if (is_sudoku && color != 0) color = level.givens[cell] != '0' ? 1 : 2;
            std::memcpy(rgba + 4 * cell, palette[color].data(), 4);
        }
        return refusal;
    }

    /// A sudoku's state set has its givens, its entries and its pencil marks.
    static std::vector<detail::Shown> shown_states(const Level& level, const Board& board) {
        const auto side = static_cast<std::size_t>(board.width);
        std::vector<detail::Shown> states;
        for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
            const bool is_entry = !board.marks.empty() && level.givens[cell] == '0';
            if (board.cells[cell] != 0) states.emplace_back(cell, (is_entry ? side : 0) + board.cells[cell] - 1);
            for (std::size_t bit = 0; is_entry && bit < side; ++bit) {
                if (((board.marks[cell] >> bit) & 1) != 0) states.emplace_back(cell, 2 * side + bit);
            }
        }
        return states;
    }

    static void reorder(std::uint8_t* rgba, std::size_t bytes, Order order) {
        for (std::size_t at = 0; order == Order::bgra && at < bytes; at += 4) std::swap(rgba[at], rgba[at + 2]);
    }
};
