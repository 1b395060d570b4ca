// The textures that a level list has asked for.

/// Keeps the textures that were asked for last. `Texture` is your handle, and is destroyed when it drops out.
/// Use it on one thread, and clear it when its pack is loaded again.
template <class Texture> class Cache {
public:
    Cache(const Pack& source, Order channels, std::size_t textures)
        : pack(source), order(channels), capacity(textures > 0 ? textures : 1) {}
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;

    /// `Pack::thumbnail` as a texture, which `create(Size, const std::uint8_t* pixels)` makes unless it is cached.
    /// The pointer holds until the texture drops out. It is null for an unknown id.
    template <class Create>
    const Texture* thumbnail(std::string_view id, std::string_view progress, bool completed, Refusal& refusal,
                             Create create) {
        const std::string key = key_of('t', id, progress, completed);
        refusal = Refusal::none;
        if (const Texture* known = recall(key)) return known;
        const Size size = pack.size(id, completed);
        pixels.resize(size.bytes());
        refusal = pack.thumbnail(id, progress, completed, order, pixels.data(), pixels.size());
        if (refusal == Refusal::unknown_id) return nullptr;
        if (refusal == Refusal::none) return remember(key, size, create(size, pixels.data()));
        // Damaged saves share the untouched level's picture, so that they push nothing out.
        Refusal none = Refusal::none;
        return thumbnail(id, "", false, none, create);
    }

    /// The same for `Pack::preview`, with `create(const Picture&)`.
    template <class Create>
    const Texture* preview(std::string_view id, std::string_view progress, bool completed, Refusal& refusal,
                           Create create) {
        const Level* level = pack.find(id);
        // Untouched nonograms of one shape share a card.
        const bool is_card = level != nullptr && level->givens.empty() && progress.empty() && !completed;
        const std::string key = is_card ? key_of('c', level->shape, "", false) : key_of('p', id, progress, completed);
        refusal = Refusal::none;
        if (const Texture* known = recall(key)) return known;
        Picture picture;
        refusal = pack.preview(id, progress, completed, order, picture);
        if (refusal == Refusal::unknown_id) return nullptr;
        if (refusal == Refusal::none) return remember(key, picture.size, create(picture));
        Refusal none = Refusal::none;
        if (refusal != Refusal::no_pieces) return preview(id, "", false, none, create);
        return thumbnail(id, progress, completed, none, [&](Size, const std::uint8_t*) { return create(picture); });
    }

    /// The same for `Pack::thumbnail_of`, with `create(const Picture&)`. It is null after a refusal.
    template <class Create> const Texture* thumbnail_of(std::string_view progress, Refusal& refusal, Create create) {
        const std::string key = key_of('o', "", progress, false);
        refusal = Refusal::none;
        if (const Texture* known = recall(key)) return known;
        Picture picture;
        refusal = pack.thumbnail_of(progress, order, picture);
        return refusal == Refusal::none ? remember(key, picture.size, create(picture)) : nullptr;
    }

    /// Sets how many bytes of pixels it keeps, 64 MiB at first. The newest texture is kept whatever its size.
    void resize(std::size_t most) {
        most_bytes = most;
        trim(capacity, 0);
    }

    void clear() { trim(0, 0); }

private:
    struct Entry {
        std::string key;
        std::size_t bytes;
        Texture texture;
    };
    using List = std::list<Entry>;

    const Pack& pack;
    Order order;
    std::size_t capacity;
    std::size_t bytes = 0, most_bytes = std::size_t{64} << 20;
    List newest_first;
    std::unordered_map<std::string_view, typename List::iterator> entries;
    std::vector<std::uint8_t> pixels;

    std::string key_of(char kind, std::string_view id, std::string_view progress, bool completed) const {
        std::string key = pack.look().theme + '/' + pack.look().file + ' ' + kind + std::to_string(id.size());
        key += completed ? '!' : ':';
        return key.append(id).append(completed ? "" : progress);
    }

    const Texture* recall(const std::string& key) {
        const auto found = entries.find(key);
        if (found == entries.end()) return nullptr;
        newest_first.splice(newest_first.begin(), newest_first, found->second);
        return &found->second->texture;
    }

    template <class Made> const Texture* remember(const std::string& key, Size size, Made&& texture) {
        trim(capacity - 1, size.bytes());
        bytes += size.bytes();
        newest_first.push_front({key, size.bytes(), std::forward<Made>(texture)});
        entries.emplace(newest_first.front().key, newest_first.begin());
        return &newest_first.front().texture;
    }

    /// Leaves at most `count` textures, and room for `more` bytes.
    void trim(std::size_t count, std::size_t more) {
        while (entries.size() > count || (!entries.empty() && bytes + more > most_bytes)) {
            bytes -= newest_first.back().bytes;
            entries.erase(newest_first.back().key);
            newest_first.pop_back();
        }
    }
};
