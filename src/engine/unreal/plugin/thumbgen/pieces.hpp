// Previews, copied together from the pieces in a manifest.

namespace detail {

/// A recipe, a state set or a piece, as a manifest has it.
struct Part {
    std::string kind, id, filter, ground, tiles, cells, pieces, pixels;
    int x = 0, y = 0, width = 0, height = 0, columns = 0, rows = 0;
};

struct Piece {
    int x = 0;
    int y = 0;
    Picture picture;
};

/// A cell, and the index in a state set of something that it shows.
using Shown = std::pair<std::size_t, std::size_t>;

inline Part read_part(Json& json) {
    static constexpr std::pair<std::string_view, std::string Part::*> texts[] = {
        {"kind", &Part::kind}, {"id", &Part::id}, {"filter", &Part::filter}, {"ground", &Part::ground},
        {"tiles", &Part::tiles}, {"cells", &Part::cells}, {"pieces", &Part::pieces}, {"pixels", &Part::pixels},
    };
    static constexpr std::pair<std::string_view, int Part::*> numbers[] = {
        {"x", &Part::x}, {"y", &Part::y}, {"width", &Part::width}, {"height", &Part::height},
        {"columns", &Part::columns}, {"rows", &Part::rows},
    };
    Part part;
    json.members([&](const std::string& key) {
        const auto is_wanted = [&](const auto& field) { return field.first == key; };
        const auto* text = std::find_if(std::begin(texts), std::end(texts), is_wanted);
        const auto* number = std::find_if(std::begin(numbers), std::end(numbers), is_wanted);
        if (text != std::end(texts)) part.*(text->second) = json.text();
        else if (number != std::end(numbers)) part.*(number->second) = std::min(json.integer(), max_side);
        else json.skip();
    });
    return part;
}

inline Picture create(Size size) { return {size, std::vector<std::uint8_t>(size.bytes())}; }

inline std::size_t offset(const Picture& picture, int x, int y) {
    return Size{picture.size.width, y}.bytes() + Size{x, 1}.bytes();
}

/// A run starts with its length less one. From 128 on it repeats the row above, and otherwise a colour follows.
inline std::optional<Piece> decode_piece(const Part& part) {
    const std::vector<std::uint8_t> runs = from_base64(part.pixels);
    Piece piece{part.x, part.y, create({part.width, part.height})};
    std::vector<std::uint8_t>& bytes = piece.picture.pixels;
    std::size_t to = 0;
    for (std::size_t from = 0; from < runs.size();) {
        const std::size_t start = runs[from++], end = to + 4 * (start % 128 + 1);
        const std::size_t back = start < 128 ? 4 : offset(piece.picture, 0, 1);
        if (end > bytes.size() || (start < 128 ? from + 4 > runs.size() : back > to)) return std::nullopt;
        for (int channel = 0; start < 128 && channel < 4; ++channel) bytes[to++] = runs[from++];
        for (; to < end; ++to) bytes[to] = bytes[to - back];
    }
    if (to != bytes.size()) return std::nullopt;
    return piece;
}

/// The result is false if the piece does not fit, which only a damaged manifest leads to.
inline bool paste(Picture& picture, const Picture& piece, int left, int top) {
    if (left + piece.size.width > picture.size.width || top + piece.size.height > picture.size.height) return false;
    for (int row = 0; row < piece.size.height; ++row) {
        std::copy_n(piece.pixels.data() + offset(piece, 0, row), offset(piece, 0, 1),
                    picture.pixels.data() + offset(picture, left, top + row));
    }
    return true;
}

/// Each pixel is the mean of the cells that it covers, weighted by their alpha.
inline Picture shrink(const Picture& cells, Size size) {
    const auto overlap = [](int pixel, int pixels, int cell, int count) {
        const int end = std::min((pixel + 1) * count, (cell + 1) * pixels);
        return static_cast<std::uint64_t>(end - std::max(pixel * count, cell * pixels));
    };
    const auto [columns, rows] = cells.size;
    Picture shrunk = create(size);
    for (int pixel = 0; pixel < size.width * size.height; ++pixel) {
        const int left = pixel % size.width, top = pixel / size.width;
        std::array<std::uint64_t, 4> sums{};
        for (int y = top * rows / size.height; y * size.height < (top + 1) * rows; ++y) {
            for (int x = left * columns / size.width; x * size.width < (left + 1) * columns; ++x) {
                const std::uint8_t* color = &cells.pixels[offset(cells, x, y)];
                const std::uint64_t share = overlap(top, size.height, y, rows) * overlap(left, size.width, x, columns);
                const std::uint64_t weight = share * color[3];
                for (std::size_t channel = 0; channel < 3; ++channel) sums[channel] += weight * color[channel];
                sums[3] += weight;
            }
        }
        std::uint8_t* mean = &shrunk.pixels[offset(shrunk, left, top)];
        for (std::size_t channel = 0; channel < 4 && sums[3] > 0; ++channel) {
            const std::uint64_t total = channel < 3 ? sums[3] : cells.size.area();
            mean[channel] = static_cast<std::uint8_t>((sums[channel] + total / 2) / total);
        }
    }
    return shrunk;
}

class Pieces {
public:
    /// Reads the records under a key of the manifest, or skips what another key has.
    void read(const std::string& key, Json& json) {
        if (key != "recipes" && key != "stateSets" && key != "pieces") return json.skip();
        json.items([&] {
            const Part part = read_part(json);
            if (key == "recipes") recipes[part.kind + ' ' + part.id] = part;
            else if (key == "stateSets") state_sets[part.id] = part.pieces;
            else pieces[part.id] = part;
        });
    }

    void add(Pieces& others) {
        recipes.merge(others.recipes);
        state_sets.merge(others.state_sets);
        pieces.merge(others.pieces);
    }

    /// Follows a recipe, if there is one and it is whole. `name` is its kind, a space and its id.
    std::optional<Picture> draw(const std::string& name, const std::vector<Shown>& states) const {
        const auto found = recipes.find(name);
        if (found == recipes.end() || found->second.columns == 0 || found->second.rows == 0) return std::nullopt;
        const Part& recipe = found->second;
        const int width = std::max(recipe.width / recipe.columns, 1), height = std::max(recipe.height / recipe.rows, 1);
        Picture cells = create({recipe.columns * width, recipe.rows * height});
        Decoded decoded;
        const auto put = [&](std::size_t cell, std::string_view id) {
            const int x = static_cast<int>(cell) % recipe.columns, y = static_cast<int>(cell) / recipe.columns;
            const std::optional<Piece>& piece = decode_once(id, decoded);
            return piece && paste(cells, piece->picture, x * width + piece->x, y * height + piece->y);
        };

        const std::vector<Tile> tiles = tiles_of(recipe);
        const std::vector<std::size_t> indexes = indexes_of(recipe);
        for (std::size_t cell = 0; cell < indexes.size(); ++cell) {
            if (indexes[cell] >= tiles.size() || !put(cell, tiles[indexes[cell]].blank)) return std::nullopt;
        }
        for (const auto& [cell, state] : states) {
            if (cell >= indexes.size()) return std::nullopt;
            const std::vector<std::string_view>& ids = tiles[indexes[cell]].states;
            if (state >= ids.size() || !put(cell, ids[state])) return std::nullopt;
        }
        if (cells.size.width > recipe.width || cells.size.height > recipe.height) {
            cells = shrink(cells, {recipe.width, recipe.height});
        }
        std::optional<Piece> ground = decode_once(recipe.ground, decoded);
        if (!ground || ground->picture.pixels.empty()) return std::nullopt;
        if (!paste(ground->picture, cells, recipe.x, recipe.y)) return std::nullopt;
        ground->picture.is_smooth = recipe.filter == "linear";
        return std::move(ground->picture);
    }

private:
    using Decoded = std::unordered_map<std::string_view, std::optional<Piece>>;

    struct Tile {
        std::string_view blank;
        std::vector<std::string_view> states;
    };

    std::map<std::string, Part, std::less<>> recipes, pieces;
    Texts state_sets;

    const std::optional<Piece>& decode_once(std::string_view id, Decoded& decoded) const {
        const auto [entry, is_new] = decoded.try_emplace(id);
        if (!is_new) return entry->second;
        if (const auto found = pieces.find(id); found != pieces.end()) entry->second = decode_piece(found->second);
        return entry->second;
    }

    std::vector<Tile> tiles_of(const Part& recipe) const {
        std::vector<Tile> tiles;
        for (const std::string_view tile : split(recipe.tiles, ' ')) {
            const std::vector<std::string_view> ids = split(tile, ':');
            tiles.push_back({ids.front(), {}});
            const auto set = state_sets.find(ids.back());
            if (set != state_sets.end()) tiles.back().states = split(set->second, ' ');
        }
        return tiles;
    }

    static std::vector<std::size_t> indexes_of(const Part& recipe) {
        std::vector<std::size_t> indexes(Size{recipe.columns, recipe.rows}.area());
        std::size_t cell = 0;
        for (const char c : recipe.cells) {
            if (!is_digit(c)) ++cell;
            else if (cell < indexes.size()) indexes[cell] = indexes[cell] * 10 + static_cast<std::size_t>(c - '0');
        }
        return indexes;
    }
};

} // namespace detail
