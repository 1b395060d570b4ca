// Drives the C++ helper for `cargo xtask engines`: runner MODE MANIFEST INPUT.
// It is linked with the plugins of two packs, ThumbgenPack and ThumbgenPuzzles.

#include <chrono>
#include <random>

#include "ThumbgenPuzzlesLibrary.h"
#include "play.h"
#include "report.h"

namespace {

std::string decoded(const std::string& text) {
    FThumbgenPackBoard board;
    const EThumbgenPackRefusal refusal = Library::DecodeProgress(text.c_str(), board);
    FString encoded;
    expect(Library::EncodeProgress(board, encoded) == (refusal == EThumbgenPackRefusal::None), "only boards encode");
    std::string rows, row;
    for (const uint8 cell : board.Cells) {
        row += static_cast<char>('0' + cell);
        if (static_cast<int32>(row.size()) == board.Width) append(rows, quoted(std::exchange(row, "").c_str()));
    }
    return "{" + refused(refusal) + ",\"cells\":[" + rows + "],\"encoded\":" + quoted(*encoded) + "}";
}

std::string decoded_sudoku(const std::string& text) {
    FThumbgenPackBoard board;
    const EThumbgenPackRefusal refusal = Library::DecodeSudoku(text.c_str(), board);
    FString encoded;
    expect(Library::EncodeSudoku(board, encoded) == (refusal == EThumbgenPackRefusal::None), "only sudoku encode");
    std::string cells, marks;
    for (const uint8 cell : board.Cells) append(cells, std::to_string(cell));
    for (const int32 bits : board.Marks) append(marks, std::to_string(bits));
    const std::string lists = ",\"cells\":[" + cells + "],\"marks\":[" + marks + "]";
    return "{" + refused(refusal) + lists + ",\"encoded\":" + quoted(*encoded) + "}";
}

/// The header's RGBA, once the Blueprint library's BGRA texture is seen to agree with it.
std::string drawn(const thumbgen::Pack& pack, const std::string& id, const std::string& progress, bool completed) {
    const thumbgen::Size size = pack.size(id, completed);
    Bytes rgba(size.bytes());
    const Refusal cause = pack.thumbnail(id, progress, completed, Order::rgba, rgba.data(), rgba.size());

    auto refusal = EThumbgenPackRefusal::None;
    const UTexture2D* texture = Library::GetThumbnail(id.c_str(), progress.c_str(), completed, refusal);
    UTexture2D::collect_garbage();
    expect(Library::GetThumbnail(id.c_str(), progress.c_str(), completed, refusal) == texture, "a repeat is cached");
    Bytes swapped = texture != nullptr ? texture->uploaded : Bytes();
    for (std::size_t at = 0; at < swapped.size(); at += 4) std::swap(swapped[at], swapped[at + 2]);
    expect(swapped == rgba && (texture == nullptr || texture->columns == size.width), "the texture is BGRA");
    expect(texture == nullptr || texture->Filter == TF_Nearest, "a thumbnail is crisp");
    expect(static_cast<int>(cause) == static_cast<int>(refusal), "the library passes the refusal on");
    return "{" + refused(refusal) + ",\"width\":" + std::to_string(size.width) + ",\"rgba\":\"" + hex(rgba) + "\"}";
}

std::string described(const FThumbgenPackLevel& level) {
    const std::pair<const char*, FString> texts[] = {
        {"id", level.Id}, {"kind", level.Kind}, {"title", level.Title}, {"author", level.Author},
        {"copyright", level.Copyright}, {"license", level.License}, {"difficulty", level.Difficulty},
        {"solution", level.Solution}, {"givens", level.Givens}, {"rowClues", level.RowClues},
        {"columnClues", level.ColumnClues}, {"palette", level.Palette}, {"start", level.Start}, {"mural", level.Mural},
        {"box", level.Box}, {"variant", level.Variant}, {"regions", level.Regions},
        {"chapter", level.Chapter}, {"fingerprint", level.Fingerprint},
    };
    std::string members = "\"width\":" + std::to_string(level.Width) + ",\"height\":" + std::to_string(level.Height);
    append(members, "\"rating\":" + std::to_string(level.Rating));
    const std::pair<const char*, int> numbers[] = {
        {"muralX", level.MuralX}, {"muralY", level.MuralY}, {"muralWidth", level.MuralWidth},
        {"muralHeight", level.MuralHeight}, {"effort", level.Effort},
    };
    for (const auto& [key, number] : numbers) append(members, quoted(key) + ':' + std::to_string(number));
    for (const auto& [key, text] : texts) append(members, quoted(key) + ':' + quoted(*text));
    return '{' + members + '}';
}

std::string ids(const TArray<FThumbgenPackLevel>& levels) {
    std::string all;
    for (const FThumbgenPackLevel& level : levels) append(all, quoted(*level.Id));
    return '[' + all + ']';
}

std::string loaded_chapter(const FThumbgenPackChapter& chapter) {
    TArray<FThumbgenPackLevel> levels;
    Library::LoadChapter(chapter.Id, levels);
    const bool is_loaded = Library::LoadChapter(chapter.Id, levels);
    FString cost;
    return object({
        member("id", quoted(*chapter.Id)), member("title", quoted(*chapter.Title)),
        member("difficulty", quoted(*chapter.Difficulty)), member("count", std::to_string(chapter.Count)),
        member("austrian", quoted(*Library::GetChapterTitle(chapter.Id, "de_at"))),
        member("cost", Library::GetChapterField(chapter.Id, "cost", cost) ? *cost : "0"),
        member("refused", flag(!is_loaded)), member("levels", ids(levels)),
    });
}

std::string listed_level(const thumbgen::Pack& pack, const FThumbgenPackLevel& level) {
    std::string extras;
    for (const char* key : {"hint", "premium", "tags"}) {
        FString value;
        expect(Library::GetLevelField(level.Id, key, value) != value.IsEmpty(), "a field is found if it is there");
        append(extras, quoted(*value));
    }
    const thumbgen::Baked& baked = *pack.baked(*level.Id, "cells");
    const std::string asset = (pack.chapters()[0].file.empty() ? "T_" : "S_") + baked.name;
    expect(*Library::GetBaked(level.Id, "cells").ToString() == "/Game/ThumbgenPack/cells/" + asset + '.' + asset,
           "a picture is where the import script puts it");
    auto refusal = EThumbgenPackRefusal::None;
    const bool is_drawn = Library::GetThumbnail(level.Id, "", true, refusal) != nullptr;
    return object({
        member("record", described(level)), member("austrian", quoted(*Library::GetLevelTitle(level.Id, "de_at"))),
        member("par", std::to_string(thumbgen::number_field(*pack.find(*level.Id), "par"))),
        member("extras", '[' + extras + ']'), member("baked", quoted(baked.name.c_str())),
        member("isDrawn", flag(is_drawn && refusal == EThumbgenPackRefusal::None)),
    });
}

void report_catalog(thumbgen::Pack& pack, const std::filesystem::path& folder) {
    const std::string first = ids(Library::GetLevels());
    const TArray<FThumbgenPackChapter> all = Library::GetChapters();
    std::string chapters, levels;
    for (int32 index = all.Num() - 1; index >= 0; --index) {
        chapters = loaded_chapter(all.GetData()[index]) + (chapters.empty() ? "" : ",") + chapters;
    }
    for (const thumbgen::Chapter& chapter : pack.chapters()) {
        if (chapter.file.empty()) continue;
        expect(pack.add_chapter(read_file(folder / chapter.file)) == (chapter.id != "lost"), "a chapter is added");
        // The editor now reads the pack again, and must keep its chapters.
        std::filesystem::last_write_time(folder / chapter.file, FDateTime::clock::now());
    }
    for (const FThumbgenPackLevel& level : Library::GetLevels()) append(levels, listed_level(pack, level));
    TArray<FThumbgenPackLevel> none;
    std::cout << object({
        member("language", quoted(*Library::GetTitleLanguage())), member("first", first),
        member("refusesUnknown", flag(!Library::LoadChapter("Animals", none))),
        member("chapters", '[' + chapters + ']'), member("levels", '[' + levels + ']'),
    });
}

/// Every value in a question is a string.
void answer(const thumbgen::Pack& pack, Json& json) {
    std::string codec, sudoku, thumbnails, levels;
    json.members([&](const std::string& list) {
        json.items([&] {
            std::map<std::string, std::string> question;
            json.members([&](const std::string& key) { question[key] = json.text(); });
            if (list == "codec") append(codec, decoded(question["text"]));
            else if (list == "sudoku") append(sudoku, decoded_sudoku(question["text"]));
            else append(thumbnails, drawn(pack, question["id"], question["progress"], question["completed"] == "true"));
        });
    });
    for (const FThumbgenPackLevel& level : Library::GetLevels()) append(levels, described(level));
    std::cout << "{\"codec\":[" << codec << "],\"sudoku\":[" << sudoku << "],\"thumbnails\":[" << thumbnails
              << "],\"levels\":[" << levels << "]}";
}

void time_saves(const thumbgen::Pack& pack, Json& json) {
    std::vector<std::string> saves;
    json.items([&] { saves.push_back(json.text()); });
    Bytes pixels(pack.size("timed", false).bytes());
    std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (const std::string& save : saves) {
            const Refusal refusal = pack.thumbnail("timed", save, false, Order::bgra, pixels.data(), pixels.size());
            expect(refusal == Refusal::none, "a timed save is drawn");
        }
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::cout << best.count();
}

void check_cache(const thumbgen::Pack& pack) {
    thumbgen::Cache<int> cache(pack, Order::rgba, 2);
    int made = 0;
    Refusal refusal = Refusal::none;
    const auto steps = [&](const char* progress) {
        return *cache.thumbnail("steps", progress, false, refusal, [&](auto, auto) { return ++made; });
    };
    expect(steps("1E|0E|0E") == 1 && steps("0E|1E|0E") == 2 && steps("1E|0E|0E") == 1, "repeats are cached");
    expect(steps("") == 3 && steps("?") == 3 && steps("??") == 3, "damaged saves share the blank");
    expect(steps("1E|0E|0E") == 1 && steps("0E|1E|0E") == 4, "the least recently used texture is the one dropped");
    cache.resize(48);
    expect(steps("0E|1E|0E") == 4 && steps("1E|0E|0E") == 5 && steps("0E|1E|0E") == 6, "the cache is bounded in bytes");
}

void check_library(const std::string& manifest_path, const std::string& manifest) {
    auto refusal = EThumbgenPackRefusal::None;
    for (std::size_t i = 0; i < 1100; ++i) {
        Library::GetThumbnail("steps", ("1E|0E|0E" + std::string(i, ' ')).c_str(), false, refusal);
    }
    expect(UTexture2D::collect_garbage() == 1024, "exactly the cached textures outlive garbage collection");
    Library::SetCacheSize(0);
    expect(UTexture2D::collect_garbage() == 0, "a smaller cache lets go at once");
    Library::GetThumbnailOf("1B", refusal);
    FCoreDelegates::OnPreExit.Broadcast();
    expect(UTexture2D::collect_garbage() == 0, "every texture is let go before the engine exits");

    FThumbgenPackBoard board;
    FString digits;
    expect(Library::DecodeSudoku(("7" + std::string(80, '.')).c_str(), board) == EThumbgenPackRefusal::None &&
               Library::EncodeSudoku(board, digits) && *digits == "7" + std::string(80, '0'),
           "a sudoku decodes and encodes");
    board.Marks.GetData()[0] = 1;
    expect(Library::EncodeSudoku(board, digits) && std::strlen(*digits) == 81, "marks under a digit are left out");
    board.Marks.GetData()[1] = 1 << 9;
    expect(!Library::EncodeSudoku(board, digits), "a mark above the side does not encode");

    FThumbgenPackRecord record;
    record.Id = "daily";
    record.Solution = "1B";
    FThumbgenPackLevel added;
    Library::AddLevel(record, added);
    Library::UseLook("night");
    std::filesystem::last_write_time(manifest_path, FDateTime::clock::now() + std::chrono::minutes(1));
    const TArray<UThumbgenPackLevelItem*> items = Library::GetLevelItems("");
    expect(std::string(*items.GetData()[items.Num() - 1]->Level.Palette) == "#102030,#d0e0f0,#405060",
           "an added level and the look outlast a new manifest, and a Tile View gets an item for each level");
    expect(Library::GetThemes().Num() == 2, "the themes are listed");

    const FDateTime written = std::filesystem::last_write_time(manifest_path);
    std::filesystem::remove(manifest_path);
    expect(Library::GetThumbnail("steps", "", false, refusal) == nullptr, "with no manifest there are no levels");
    std::ofstream(manifest_path, std::ios::binary) << manifest;
    std::filesystem::last_write_time(manifest_path, written + std::chrono::hours(1));
    expect(Library::GetLevels().Num() > 0, "the editor reads a new manifest");
}

void check_odd_arguments(const thumbgen::Pack& pack) {
    Bytes pixels(pack.size("steps", false).bytes() - 1);
    expect(pack.thumbnail("steps", "", false, Order::rgba, pixels.data(), pixels.size()) == Refusal::small_buffer,
           "a small buffer is refused");
    expect(!thumbgen::encode({2, 1, {1}}) && !thumbgen::encode({1, 1, {10}}) && !thumbgen::encode({-1, -1, {1}}),
           "a broken board does not encode");
    thumbgen::Pack escaped;
    expect(escaped.load(R"({"blankColor": "#000000", "new": [{}, null, true], "puzzles": [
               {"id": "\u00e9\ud1a0\ud83d\udc07\/", "rating": -12.5e-1, "width": 1, "height": 1}]})") &&
               escaped.levels()[0].id == "é토🐇/" && escaped.levels()[0].rating == -1.25,
           "JSON in another spelling is read");
    expect(!escaped.load("{\"a\":" + std::string(100000, '[')) && escaped.levels().empty(), "deep nesting is refused");
}

/// The sanitizers are the judges here.
void survive_damage(const std::string& manifest) {
    std::minstd_rand random(1);
    thumbgen::Pack pack;
    for (int round = 0; round < 1500; ++round) {
        std::string damaged = manifest;
        expect(!pack.load(damaged.substr(0, random() % damaged.rfind('}'))), "a truncated manifest is refused");
        const std::string_view replacements = "09zA|\"\\,#=e-[{\xff";
        damaged[random() % damaged.size()] = replacements[random() % replacements.size()];
        if (!pack.load(damaged)) continue;
        for (const thumbgen::Level& level : pack.levels()) {
            for (const bool completed : {false, true}) {
                Bytes pixels(pack.size(level.id, completed).bytes());
                pack.thumbnail(level.id, level.solution, completed, Order::bgra, pixels.data(), pixels.size());
                thumbgen::Picture picture;
                pack.preview(level.id, completed ? "" : level.givens, completed, Order::bgra, picture);
            }
            if (level.size.width > 4) continue;
            thumbgen::Game game(level, level.solution);
            game.auto_cross = true;
            game.set({1, 1}, 0);
            game.undo();
            expect(game.completion() <= 1 && game.row_done(0).size() <= 4, "a damaged level can be played");
        }
    }
}

} // namespace

int main(int count, char** args) {
    expect(count == 4, "the arguments are MODE MANIFEST INPUT");
    const std::string mode = args[1], manifest = read_file(args[2]), input = read_file(args[3]);
    const FString folder = std::filesystem::path(args[2]).parent_path().string().c_str();
    IPluginManager::Get().plugins = {{"ThumbgenPack", {folder}}, {"ThumbgenPuzzles", {folder}}};
    thumbgen::Pack pack;
    expect(pack.load(manifest), "the manifest loads");
    expect(UThumbgenPuzzlesLibrary::GetLevels().Num() == Library::GetLevels().Num(), "two packs work side by side");

    Json json(input);
    if (mode == "answer") {
        answer(pack, json);
    } else if (mode == "play") {
        play(pack, json);
    } else if (mode == "catalog") {
        report_catalog(pack, *folder);
    } else if (mode == "time") {
        time_saves(pack, json);
    } else {
        check_cache(pack);
        check_library(args[2], manifest);
        check_odd_arguments(pack);
        survive_damage(manifest);
    }
    expect(json.ok, "the input is read");
    FCoreDelegates::OnPreExit.Broadcast();
}
