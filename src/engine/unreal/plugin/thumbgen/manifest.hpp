// Reading a manifest, and the titles and fields in it.

namespace detail {

/// What the record leaves out stays as it is in `level`.
inline Level read_level(Json& json, Level level) {
    static constexpr std::pair<std::string_view, std::string Level::*> texts[] = {
        {"id", &Level::id}, {"kind", &Level::kind}, {"title", &Level::title}, {"author", &Level::author},
        {"copyright", &Level::copyright}, {"license", &Level::license}, {"difficulty", &Level::difficulty},
        {"solution", &Level::solution}, {"givens", &Level::givens}, {"rowClues", &Level::row_clues},
        {"columnClues", &Level::column_clues}, {"palette", &Level::palette}, {"shape", &Level::shape},
        {"start", &Level::start}, {"mural", &Level::mural},
        {"box", &Level::box}, {"variant", &Level::variant}, {"regions", &Level::regions},
        {"chapter", &Level::chapter}, {"fingerprint", &Level::fingerprint}, {"palettes", &Level::palettes},
    };
    json.members([&](const std::string& key) {
        const auto* text = std::find_if(std::begin(texts), std::end(texts), [&](auto& t) { return t.first == key; });
        if (text != std::end(texts)) level.*(text->second) = json.text();
        else if (key == "rating") level.rating = json.number();
        else if (key == "effort") level.effort = json.integer();
        else if (key == "width") level.size.width = json.integer();
        else if (key == "height") level.size.height = json.integer();
        else if (key == "revealWidth") level.reveal_size.width = json.integer();
        else if (key == "revealHeight") level.reveal_size.height = json.integer();
        else if (key == "revealPixels") level.reveal_rgba = from_base64(json.text());
        else if (key == "muralX") level.mural_x = json.integer();
        else if (key == "muralY") level.mural_y = json.integer();
        else if (key == "muralWidth") level.mural_size.width = json.integer();
        else if (key == "muralHeight") level.mural_size.height = json.integer();
        else json.skip();
    });
    return level;
}

inline Chapter read_chapter(Json& json) {
    Chapter chapter;
    json.members([&](const std::string& key) {
        if (key == "id") chapter.id = json.text();
        else if (key == "title") chapter.title = json.text();
        else if (key == "difficulty") chapter.difficulty = json.text();
        else if (key == "count") chapter.count = json.integer();
        else if (key == "file") chapter.file = json.text();
        else json.skip();
    });
    return chapter;
}

inline Baked read_image(Json& json) {
    Baked image;
    json.members([&](const std::string& key) {
        if (key == "id") image.id = json.text();
        else if (key == "kind") image.kind = json.text();
        else if (key == "name") image.name = json.text();
        else if (key == "file") image.file = json.text();
        else if (key == "x") image.x = json.integer();
        else if (key == "y") image.y = json.integer();
        else if (key == "width") image.size.width = json.integer();
        else if (key == "height") image.size.height = json.integer();
        else if (key == "of") image.of = json.text();
        else if (key == "theme") image.theme = json.text();
        else if (key == "density") image.density = json.number();
        else if (key == "border") image.border = json.integer();
        else if (key == "outset") image.outset = json.integer();
        else json.skip();
    });
    return image;
}

inline Look read_look(Json& json) {
    Look look;
    json.members([&](const std::string& key) {
        if (key == "theme") look.theme = json.text();
        else if (key == "density") look.density = json.number();
        else if (key == "file") look.file = json.text();
        else if (key == "blankColor") look.blank_color = json.text();
        else if (key == "nonogramPalette") look.nonogram_palette = json.text();
        else if (key == "sudokuPalette") look.sudoku_palette = json.text();
        else json.skip();
    });
    return look;
}

/// The one in this theme if there is any, at the nearest density. Of two that are as near, the denser is the sharper.
template <class Choice> const Choice& nearest(const std::vector<Choice>& choices, std::string_view theme, double wanted) {
    const auto rank = [&](const Choice& it) {
        return std::array<double, 3>{it.theme == theme ? 0.0 : 1.0, std::abs(it.density - wanted), -it.density};
    };
    return *std::min_element(choices.begin(), choices.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
}

/// A translated title, or one of the game's own fields.
struct Extra {
    bool is_title = false;
    std::string kind, id, key, value;
};

inline std::string language_tag(std::string_view language) {
    std::string tag = lower_case(language);
    std::replace(tag.begin(), tag.end(), '_', '-');
    return tag;
}

inline Extra read_extra(Json& json, bool is_title) {
    Extra extra;
    extra.is_title = is_title;
    json.members([&](const std::string& key) {
        if (key == "kind") extra.kind = json.text();
        else if (key == "id") extra.id = json.text();
        else if (key == "language") extra.key = language_tag(json.text());
        else if (key == "key") extra.key = json.text();
        else if (key == "title" || key == "value") extra.value = json.text();
        else json.skip();
    });
    return extra;
}

/// Whether drawing the level stays within its own sizes.
inline bool is_sound(const Level& level) {
    constexpr int max_pixels = 16384;
    return level.size.within(max_pixels) && (level.kind != "sudoku" || level.givens.size() == level.size.area()) &&
           (level.reveal_rgba.empty() ||
            (level.reveal_size.within(max_pixels) && level.reveal_rgba.size() == level.reveal_size.bytes()));
}

/// The manifest at the top of a pack, or that of one chapter.
struct Manifest {
    std::string blank_color, language;
    std::vector<Look> looks;
    std::vector<Chapter> chapters;
    std::vector<Level> levels;
    std::vector<Extra> extras;
    std::vector<Baked> images;
    Pieces pieces;
};

inline std::optional<Manifest> read_manifest(std::string_view text) {
    Manifest manifest;
    // A lean manifest has these before its puzzles.
    Level defaults;
    Json json(text);
    json.members([&](const std::string& key) {
        if (key == "blankColor") manifest.blank_color = json.text();
        else if (key == "looks") json.items([&] { manifest.looks.push_back(read_look(json)); });
        else if (key == "language") manifest.language = json.text();
        else if (key == "chapters") json.items([&] { manifest.chapters.push_back(read_chapter(json)); });
        else if (key == "defaults") defaults = read_level(json, {});
        else if (key == "puzzles") json.items([&] { manifest.levels.push_back(read_level(json, defaults)); });
        else if (key == "translations") json.items([&] { manifest.extras.push_back(read_extra(json, true)); });
        else if (key == "fields") json.items([&] { manifest.extras.push_back(read_extra(json, false)); });
        else if (key == "images") json.items([&] { manifest.images.push_back(read_image(json)); });
        else manifest.pieces.read(key, json);
    });
    if (!json.ok || manifest.blank_color.empty()) return std::nullopt;
    if (manifest.looks.empty()) manifest.looks.emplace_back().blank_color = manifest.blank_color;
    if (!std::all_of(manifest.levels.begin(), manifest.levels.end(), is_sound)) return std::nullopt;
    return manifest;
}

} // namespace detail

/// The title of a level or a chapter in a language such as `de` or `pt-BR`. Failing that it is the one in `pt`, and
/// then its `title`.
template <class Entry> std::string title_in(const Entry& entry, std::string_view language) {
    std::string tag = detail::language_tag(language);
    while (!tag.empty()) {
        if (const auto found = entry.titles.find(tag); found != entry.titles.end()) return found->second;
        const std::size_t dash = tag.rfind('-');
        tag.resize(dash == detail::npos ? 0 : dash);
    }
    return entry.title;
}

/// One of the game's own fields of a level or a chapter as a number, whatever the locale.
template <class Entry> double number_field(const Entry& entry, std::string_view key, double otherwise = 0) {
    const auto found = entry.fields.find(key);
    if (found == entry.fields.end()) return otherwise;
    detail::Json json(found->second);
    const double number = json.number();
    return json.ok ? number : otherwise;
}
