// Sizes, boards and the records of a manifest.

/// Why a save, an id, a record or a buffer was refused.
enum class Refusal : std::uint8_t {
    none, unknown_id, malformed, too_large, wrong_size, state_without_color, changed_given, small_buffer,
    /// The level has changed since the save.
    stale,
    /// The pack has no pieces for a preview, so the thumbnail takes its place.
    no_pieces,
    /// Another level has the id of one that was to be added.
    id_taken,
    /// The solution of a sudoku that was to be added has a blank, or breaks a rule or a given.
    wrong_solution
};

enum class Order : std::uint8_t { rgba, bgra };

inline constexpr int max_side = 1024;

struct Size {
    int width = 0;
    int height = 0;

    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    std::size_t bytes() const { return area() * 4; }
    bool within(int side) const { return width > 0 && height > 0 && width <= side && height <= side; }
};

/// Cells row by row from the top: 0 empty, 1 filled, 2 crossed and 3 to 9 further inks, or a sudoku's digits.
struct Board {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> cells;
    /// A sudoku's pencil marks in each cell, with bit 0 for the digit 1. It may be empty if there are none.
    std::vector<std::int32_t> marks = {};
};

using Texts = std::map<std::string, std::string, std::less<>>;

/// A puzzle of manifest.json.
struct Level {
    std::string id, kind, title, author, copyright, license, difficulty;
    double rating = 0;
    Size size;
    std::string solution, givens, row_clues, column_clues, palette, shape;
    Size reveal_size;
    std::vector<std::uint8_t> reveal_rgba;
    /// The cells that the player is given, as a save, or empty.
    std::string start;
    /// The mural that it is a tile of, or empty. Its place there and the mural's size are in cells.
    std::string mural;
    int mural_x = 0;
    int mural_y = 0;
    Size mural_size;
    /// A sudoku's. Each is empty where it does not apply, and for a classic 9x9.
    std::string box = {}, variant = {}, regions = {};
    /// The id of its chapter, or empty.
    std::string chapter = {};
    /// It changes only with the clues or givens. Store it with a save, to tell when that is stale.
    std::string fingerprint = {};
    /// About how many seconds it takes, or 0 if it has no grade.
    int effort = 0;
    /// By language in lower case. `title_in` picks one.
    Texts titles = {};
    /// The game's own fields by key. What is no text in the catalogue comes as JSON.
    Texts fields = {};
    /// In a pack with several themes, its `palette` in each, split by `;`.
    std::string palettes = {};
};

struct Chapter {
    std::string id, title, difficulty;
    /// How many levels it has, whether or not they are loaded.
    int count = 0;
    /// In a split pack, the manifest that has its levels. Otherwise it is empty.
    std::string file;
    /// As in a level.
    Texts titles, fields;
};

/// Where a packed picture is: a rectangle of a PNG file.
struct Baked {
    std::string id, kind, name, file;
    int x = 0;
    int y = 0;
    Size size;
    /// What it shows, unless that is its whole `id`.
    std::string of = {};
    std::string theme = {};
    double density = 1;
    /// In a nine-slice of the kit, the pixels on each side that do not stretch, and those that lie past what it frames.
    int border = 0;
    int outset = 0;
};

/// One theme at one density of previews.
struct Look {
    std::string theme;
    double density = 1;
    /// The manifest that has its pieces. It is empty if they are with the levels.
    std::string file;
    std::string blank_color, nonogram_palette, sudoku_palette;
};

/// Pixels from the top row down, with four bytes each.
struct Picture {
    Size size;
    std::vector<std::uint8_t> pixels;
    /// Whether it has curves, and so wants a bilinear filter.
    bool is_smooth = false;
};
