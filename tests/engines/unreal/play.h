// Plays games and draws previews through the Blueprint nodes, and prints what came of it.

#pragma once

#include <chrono>
#include <sstream>

#include "ThumbgenPackGame.h"
#include "report.h"

using Question = std::map<std::string, std::string>;

inline bool make_move(UThumbgenPackGame& game, std::string_view move) {
    std::istringstream words{std::string(move)};
    std::string verb;
    words >> verb;
    const std::vector<int> numbers(std::istream_iterator<int>(words), {});
    if (verb == "set") return game.SetCell(numbers[0], numbers[1], numbers[2]);
    if (verb == "mark") return game.ToggleMark(numbers[0], numbers[1], numbers[2]);
    if (verb == "fill") return game.FillMarks();
    if (verb != "stroke") return verb == "undo" ? game.Undo() : game.Redo();
    TArray<FIntPoint> cells;
    for (std::size_t at = 1; at < numbers.size(); at += 2) cells.AddDefaulted_GetRef() = {numbers[at], numbers[at + 1]};
    return game.Stroke(cells, numbers[0]);
}

inline std::string spelled(const TArray<FThumbgenPackNumber>& clue) {
    std::string text;
    for (const auto& [length, state, is_done] : clue) {
        append(text, std::to_string(length) + ':' + std::to_string(state) + (is_done ? "+" : ""), " ");
    }
    return text + '|';
}

template <class List> std::string spaced(const List& numbers) {
    std::string text;
    for (const int number : numbers) append(text, std::to_string(number), " ");
    return quoted(text.c_str());
}

inline std::string hint_of(const UThumbgenPackGame& game) {
    FThumbgenPackHint it;
    if (!game.GetHint(it)) return "";
    std::ostringstream text;
    text << it.X << ' ' << it.Y << ' ' << it.Value << ' ' << *it.Reason << ':';
    for (const int cell : it.Cells) text << ' ' << cell;
    return text.str();
}

inline std::string played(const thumbgen::Pack& pack, Question& question) {
    auto refusal = EThumbgenPackRefusal::None;
    const char* id = question["id"].c_str();
    UThumbgenPackGame& game =
        *UThumbgenPackGame::StartGame(id, question["save"].c_str(), question["fingerprint"].c_str(), refusal);
    game.SetAutoCross(question["autoCross"] == "true");
    game.SetAutoUnmark(question["autoUnmark"] == "true");
    std::string accepted, clues, flags;
    for (const std::string_view move : thumbgen::detail::split(question["moves"], ',')) {
        if (!move.empty()) accepted += make_move(game, move) ? '+' : '-';
    }
    const FThumbgenPackBoard board = game.GetBoard();
    for (int y = 0; y < board.Height; ++y) clues += spelled(game.GetRowClue(y));
    for (int x = 0; x < board.Width; ++x) clues += spelled(game.GetColumnClue(x));
    clues.resize(game.GetRegions().Num() > 0 ? 0 : clues.size() - 1);
    const std::pair<const char*, bool> all_flags[] = {
        {"refused", refusal != EThumbgenPackRefusal::None}, {"solved", game.IsSolved()},
        {"undo", game.CanUndo()}, {"redo", game.CanRedo()},
    };
    for (const auto& [name, holds] : all_flags) {
        if (holds) append(flags, name, " ");
    }
    const thumbgen::Game fresh(*pack.find(id));
    expect(game.IsGiven(0, 0) == (fresh.start()[0] != 0) && !game.IsGiven(-1, 0), "a given is known");
    expect(game.GetColor(2).source.A == 255 && game.GetColor(-1).source.A == 0, "only states have colours");
    return object({
        member("accepted", quoted(accepted.c_str())), member("save", quoted(*game.GetSave())),
        member("log", quoted(*game.GetMoveLog())), member("flags", quoted(flags.c_str())),
        member("percent", '"' + std::to_string(std::lround(100 * game.GetCompletion())) + '"'),
        member("clues", quoted(clues.c_str())), member("conflicts", spaced(game.GetConflicts())),
        member("mistakes", spaced(game.GetMistakes())), member("left", spaced(game.GetDigitsLeft())),
        member("hint", quoted(hint_of(game).c_str())),
        member("start", spaced(fresh.start())), member("regions", spaced(game.GetRegions())),
    });
}

inline std::string said(bool is_accepted, const std::string& text) {
    return object({
        member("refused", flag(!is_accepted)), member("width", "0"), member("rgba", quoted("")),
        member("text", quoted(is_accepted ? text.c_str() : "")),
    });
}

/// The name of the texture that a reference leads to.
inline std::string name_of(const TSoftObjectPtr<UObject>& asset) {
    const std::string path = *asset.ToString();
    return path.empty() ? path : path.substr(path.rfind(".T_") + 3);
}

inline std::string previewed(Question& question) {
    auto refusal = EThumbgenPackRefusal::None;
    const auto get = [&] {
        const char* progress = question["progress"].c_str();
        if (question["call"] == "thumbnailOf") return Library::GetThumbnailOf(progress, refusal);
        const auto node = question["call"] == "thumbnail" ? Library::GetThumbnail : Library::GetPreview;
        return node(question["id"].c_str(), progress, question["completed"] == "true", refusal);
    };
    const UTexture2D* texture = get();
    if (question["call"] == "time") return said(refusal == EThumbgenPackRefusal::None, "");
    expect(get() == texture, "a repeat is cached");

    Bytes rgba = texture != nullptr ? texture->uploaded : Bytes();
    for (std::size_t at = 0; at < rgba.size(); at += 4) std::swap(rgba[at], rgba[at + 2]);
    return object({
        refused(refusal), member("smooth", flag(texture != nullptr && texture->Filter == TF_Bilinear)),
        member("width", std::to_string(texture != nullptr ? texture->columns : 0)),
        member("rgba", '"' + hex(rgba) + '"'),
    });
}

inline std::string called(Question& question) {
    const auto text = [&](const char* key) { return FString(question[key].c_str()); };
    const std::string call = question["call"];
    if (call == "add") {
        FThumbgenPackLevel level;
        const FThumbgenPackRecord record{text("id"), text("solution"), text("givens"), text("title"), text("palette"),
                                         text("box"), text("variant")};
        const bool is_added = Library::AddLevel(record, level) == EThumbgenPackRefusal::None;
        return said(is_added, std::string(*level.Solution) + ' ' + *level.Palette);
    }
    if (call == "look") {
        const bool is_chosen = Library::UseLook(text("theme"), std::stof(question["density"]));
        FString theme;
        float density = 0;
        Library::GetLook(theme, density);
        return said(is_chosen, std::string(*theme) + ' ' + std::to_string(std::lround(density)));
    }
    if (call == "kit") {
        FThumbgenPackKitPiece piece;
        const bool is_there = Library::GetKitPiece(text("id"), piece);
        const std::string sizes = std::to_string(piece.Border) + ' ' + std::to_string(piece.Outset);
        return said(is_there, name_of(piece.Texture) + ' ' + sizes);
    }
    if (call == "baked") {
        const std::string name = name_of(Library::GetBaked(text("id"), text("kind")));
        return said(!name.empty(), name);
    }
    if (call != "game" && call != "hint") return previewed(question);
    auto refusal = EThumbgenPackRefusal::None;
    const UThumbgenPackGame& game = *UThumbgenPackGame::StartGame(text("id"), text("progress"), "", refusal);
    return said(refusal == EThumbgenPackRefusal::None, call == "hint" ? hint_of(game) : *game.GetSave());
}

inline void play(const thumbgen::Pack& pack, Json& json) {
    std::string games, previews, milliseconds;
    json.members([&](const std::string& list) {
        json.items([&] {
            Question question;
            json.members([&](const std::string& key) { question[key] = json.text(); });
            if (list == "games") return append(games, played(pack, question));
            const auto start = std::chrono::steady_clock::now();
            append(previews, called(question));
            const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
            append(milliseconds, std::to_string(time.count()));
        });
    });
    std::cout << object({
        member("games", '[' + games + ']'), member("previews", '[' + previews + ']'),
        member("milliseconds", '[' + milliseconds + ']'),
    });
}
