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
        if (refusal == Refusal::none) return remember(key, create(size, pixels.data()));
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
        if (refusal == Refusal::none) return remember(key, create(picture));
        Refusal none = Refusal::none;
        if (refusal != Refusal::no_pieces) return preview(id, "", false, none, create);
        return thumbnail(id, progress, completed, none, [&](Size, const std::uint8_t*) { return create(picture); });
    }

    void clear() {
        entries.clear();
        newest_first.clear();
    }

private:
    using List = std::list<std::pair<std::string, Texture>>;

    const Pack& pack;
    Order order;
    std::size_t capacity;
    List newest_first;
    std::unordered_map<std::string_view, typename List::iterator> entries;
    std::vector<std::uint8_t> pixels;

    static std::string key_of(char kind, std::string_view id, std::string_view progress, bool completed) {
        std::string key = kind + std::to_string(id.size()) + (completed ? '!' : ':');
        return key.append(id).append(completed ? "" : progress);
    }

    const Texture* recall(const std::string& key) {
        const auto found = entries.find(key);
        if (found == entries.end()) return nullptr;
        newest_first.splice(newest_first.begin(), newest_first, found->second);
        return &found->second->second;
    }

    template <class Made> const Texture* remember(const std::string& key, Made&& texture) {
        if (entries.size() == capacity) {
            entries.erase(newest_first.back().first);
            newest_first.pop_back();
        }
        newest_first.emplace_front(key, std::forward<Made>(texture));
        entries.emplace(newest_first.front().first, newest_first.begin());
        return &newest_first.front().second;
    }
};
