// Colours, bytes and JSON from text.

namespace detail {

using Color = std::array<std::uint8_t, 4>;
inline constexpr std::size_t npos = std::string_view::npos;
inline constexpr std::string_view spaces = " \t\n\f\r";
/// The digits of base64. The first 52 are also the lengths of runs.
inline constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr std::size_t longest_run = 51;
/// A sudoku's digits, and those of base 32.
inline constexpr std::string_view symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUV";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view trim(std::string_view text) {
    const std::size_t first = text.find_first_not_of(spaces);
    return first == npos ? std::string_view() : text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

inline std::uint32_t from_hex(std::string_view digits) {
    std::uint32_t value = 0;
    for (const char c : digits) value = value * 16 + static_cast<std::uint32_t>((is_digit(c) ? c : c + 9) & 15);
    return value;
}

/// From `#rrggbb` or `#rrggbbaa`, split by commas.
inline std::vector<Color> parse_colors(std::string_view text) {
    std::vector<Color> colors;
    for (std::size_t at = text.find('#'); at != npos; at = text.find('#', at + 1)) {
        const std::string_view hex = text.substr(at + 1, text.find(',', at) - at - 1);
        Color& color = colors.emplace_back(Color{0, 0, 0, 255});
        for (std::size_t i = 0; i < color.size() && 2 * i < hex.size(); ++i) {
            color[i] = static_cast<std::uint8_t>(from_hex(hex.substr(2 * i, 2)));
        }
    }
    return colors;
}

inline std::vector<std::uint8_t> from_base64(std::string_view text) {
    std::vector<std::uint8_t> bytes;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < text.size() && text[i] != '='; ++i) {
        bits = ((bits & 63) << 6) | static_cast<std::uint32_t>(alphabet.find(text[i]) & 63);
        if (i % 4 != 0) bytes.push_back(static_cast<std::uint8_t>(bits >> (6 - 2 * (i % 4))));
    }
    return bytes;
}

inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; end != npos; start = end + 1) {
        end = text.find(separator, start);
        parts.push_back(text.substr(start, end - start));
    }
    return parts;
}

/// Reads JSON from left to right. After a fault, `ok` is false and there is nothing more to read.
class Json {
public:
    bool ok = true;

    explicit Json(std::string_view text) : rest(text) { take("\xEF\xBB\xBF"); }

    /// Calls `read(key)` for each member of an object. It must read or skip the value.
    template <class Read> void members(Read read) {
        list("{", "}", [&] {
            const std::string key = text();
            expect(take(":"));
            read(key);
        });
    }

    template <class Read> void items(Read read) { list("[", "]", read); }

    std::string text() {
        std::string value;
        expect(take("\""));
        for (char c = next(); ok && c != '"'; c = next()) {
            if (c == '\\') unescape(value); else value += c;
        }
        return value;
    }

    /// Unlike strtod, this does not depend on the locale.
    double number() {
        const double sign = take("-") ? -1 : 1;
        double value = digits();
        if (take(".")) {
            const std::size_t before = rest.size();
            const double fraction = digits();
            value += fraction / std::pow(10.0, static_cast<double>(before - rest.size()));
        }
        if (take("e") || take("E")) value *= std::pow(10.0, !take("+") && take("-") ? -digits() : digits());
        return sign * value;
    }

    int integer() {
        const double value = number();
        expect(value >= 0 && value <= 1e9);
        return ok ? static_cast<int>(value) : 0;
    }

    void skip(int depth = 0) {
        expect(depth < 64);
        if (sees("{")) members([&](const std::string&) { skip(depth + 1); });
        else if (sees("[")) items([&] { skip(depth + 1); });
        else if (sees("\"")) text();
        else if (!take("true") && !take("false") && !take("null")) number();
    }

private:
    std::string_view rest;

    void expect(bool condition) {
        ok = ok && condition;
        if (!ok) rest = {};
    }

    bool sees(std::string_view token) {
        while (!rest.empty() && spaces.find(rest.front()) != npos) rest.remove_prefix(1);
        return rest.substr(0, token.size()) == token;
    }

    bool take(std::string_view token) {
        const bool seen = sees(token);
        if (seen) rest.remove_prefix(token.size());
        return seen;
    }

    char next() {
        expect(!rest.empty());
        if (!ok) return 0;
        const char c = rest.front();
        rest.remove_prefix(1);
        return c;
    }

    template <class Read> void list(std::string_view open, std::string_view close, Read read) {
        expect(take(open));
        for (bool first = true; ok && !take(close); first = false) {
            expect(first || take(","));
            if (ok) read();
        }
    }

    double digits() {
        double value = 0;
        expect(!rest.empty() && is_digit(rest.front()));
        while (!rest.empty() && is_digit(rest.front())) value = value * 10 + (next() - '0');
        return value;
    }

    std::uint32_t code_unit() { return from_hex(std::string{next(), next(), next(), next()}); }

    void unescape(std::string& value) {
        const char letter = next();
        if (letter != 'u') {
            const std::size_t control = std::string_view("bfnrt").find(letter);
            value += control == npos ? letter : "\b\f\n\r\t"[control];
            return;
        }
        std::uint32_t code = code_unit();
        if ((code >> 10) == 0x36 && take("\\u")) code = 0x10000 + (((code & 0x3FF) << 10) | (code_unit() & 0x3FF));
        const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        value += static_cast<char>(tail == 0 ? code : (0xFF80U >> tail) | (code >> (6 * tail)));
        for (int i = tail - 1; i >= 0; --i) value += static_cast<char>(0x80 | ((code >> (6 * i)) & 63));
    }
};

} // namespace detail
