// Engine types over thumbgen.hpp. Written by `thumbgen pack`, which undoes any edit.

#include "ThumbgenPackLibrary.h"

#include "TextureResource.h"
#include "ThumbgenPackConvert.h"
#include "ThumbgenPackModule.h"

using ThumbgenPackConvert::ToEngine;

namespace
{
void CopyLevel(const thumbgen::Level& Source, FThumbgenPackLevel& Level)
{
    Level.Id = ToEngine(Source.id);
    Level.Kind = ToEngine(Source.kind);
    Level.Title = ToEngine(Source.title);
    Level.Author = ToEngine(Source.author);
    Level.Copyright = ToEngine(Source.copyright);
    Level.License = ToEngine(Source.license);
    Level.Difficulty = ToEngine(Source.difficulty);
    Level.Rating = Source.rating;
    Level.Width = Source.size.width;
    Level.Height = Source.size.height;
    Level.Solution = ToEngine(Source.solution);
    Level.Givens = ToEngine(Source.givens);
    Level.RowClues = ToEngine(Source.row_clues);
    Level.ColumnClues = ToEngine(Source.column_clues);
    Level.Palette = ToEngine(Source.palette);
    Level.Start = ToEngine(Source.start);
    Level.Mural = ToEngine(Source.mural);
    Level.MuralX = Source.mural_x;
    Level.MuralY = Source.mural_y;
    Level.MuralWidth = Source.mural_size.width;
    Level.MuralHeight = Source.mural_size.height;
    Level.Box = ToEngine(Source.box);
    Level.Variant = ToEngine(Source.variant);
    Level.Regions = ToEngine(Source.regions);
    Level.Chapter = ToEngine(Source.chapter);
    Level.Effort = Source.effort;
    Level.Fingerprint = ToEngine(Source.fingerprint);
}

template <class EntryType> FString TitleOf(const EntryType* Entry, const FString& Language)
{
    return Entry != nullptr ? ToEngine(thumbgen::title_in(*Entry, TCHAR_TO_UTF8(*Language))) : FString();
}

template <class EntryType> bool FieldOf(const EntryType* Entry, const FString& Key, FString& Value)
{
    const std::string Name = TCHAR_TO_UTF8(*Key);
    const bool bFound = Entry != nullptr && Entry->fields.count(Name) > 0;
    Value = bFound ? ToEngine(Entry->fields.at(Name)) : FString();
    return bFound;
}

thumbgen::Board FromEngine(const FThumbgenPackBoard& Board)
{
    return {Board.Width, Board.Height, {Board.Cells.GetData(), Board.Cells.GetData() + Board.Cells.Num()},
            {Board.Marks.GetData(), Board.Marks.GetData() + Board.Marks.Num()}};
}

EThumbgenPackRefusal DecodeWith(decltype(thumbgen::decode)* Decode, const FString& Progress, FThumbgenPackBoard& Board)
{
    thumbgen::Board Decoded;
    const thumbgen::Refusal Refusal = Decode(TCHAR_TO_UTF8(*Progress), Decoded);
    Board = ToEngine(Decoded);
    return static_cast<EThumbgenPackRefusal>(Refusal);
}

TStrongObjectPtr<UTexture2D> CreateTexture(thumbgen::Size Size, const uint8* Bgra, bool bSmooth)
{
    UTexture2D* Texture = UTexture2D::CreateTransient(Size.width, Size.height, PF_B8G8R8A8);
    if (Texture != nullptr)
    {
        auto& Pixels = Texture->GetPlatformData()->Mips[0].BulkData;
        FMemory::Memcpy(Pixels.Lock(LOCK_READ_WRITE), Bgra, Size.bytes());
        Pixels.Unlock();
        Texture->Filter = bSmooth ? TF_Bilinear : TF_Nearest;
        Texture->LODGroup = bSmooth ? TEXTUREGROUP_UI : TEXTUREGROUP_Pixels2D;
        Texture->AddressX = TA_Clamp;
        Texture->AddressY = TA_Clamp;
        Texture->SRGB = true;
        Texture->UpdateResource();
    }
    return TStrongObjectPtr<UTexture2D>(Texture);
}

TStrongObjectPtr<UTexture2D> TextureOf(const thumbgen::Picture& Drawn)
{
    return CreateTexture(Drawn.size, Drawn.pixels.data(), Drawn.is_smooth);
}

/** This is where import_assets.py puts it. */
TSoftObjectPtr<UObject> AssetOf(const thumbgen::Baked& Image)
{
    const bool bSprite = Image.file.rfind("atlas/", 0) == 0;
    const std::string Asset = (bSprite ? "S_" : "T_") + Image.name;
    const FSoftObjectPath Path(ToEngine("/Game/ThumbgenPack/" + Image.kind + '/' + Asset + '.' + Asset));
    return TSoftObjectPtr<UObject>(Path);
}
} // namespace

TArray<FThumbgenPackLevel> UThumbgenPackLibrary::GetLevels()
{
    TArray<FThumbgenPackLevel> Levels;
    for (const thumbgen::Level& Source : FThumbgenPackModule::Loaded().Pack.levels())
    {
        CopyLevel(Source, Levels.AddDefaulted_GetRef());
    }
    return Levels;
}

TArray<UThumbgenPackLevelItem*> UThumbgenPackLibrary::GetLevelItems(const FString& Chapter)
{
    TArray<FThumbgenPackLevel> Levels;
    if (Chapter.IsEmpty())
    {
        Levels = GetLevels();
    }
    else
    {
        LoadChapter(Chapter, Levels);
    }
    TArray<UThumbgenPackLevelItem*> Items;
    for (const FThumbgenPackLevel& Level : Levels)
    {
        UThumbgenPackLevelItem* Item = NewObject<UThumbgenPackLevelItem>();
        Item->Level = Level;
        Items.Add(Item);
    }
    return Items;
}

EThumbgenPackRefusal UThumbgenPackLibrary::AddLevel(const FThumbgenPackRecord& Record, FThumbgenPackLevel& Level)
{
    const auto Utf8 = [](const FString& Text) { return std::string(TCHAR_TO_UTF8(*Text)); };
    FThumbgenPackModule& Module = FThumbgenPackModule::Loaded();
    const thumbgen::Refusal Refusal =
        Module.Add({Utf8(Record.Id), Utf8(Record.Solution), Utf8(Record.Givens), Utf8(Record.Title),
                    Utf8(Record.Palette), Utf8(Record.Box), Utf8(Record.Variant)});
    Level = FThumbgenPackLevel();
    if (Refusal == thumbgen::Refusal::none)
    {
        CopyLevel(*Module.Pack.find(Utf8(Record.Id)), Level);
    }
    return static_cast<EThumbgenPackRefusal>(Refusal);
}

bool UThumbgenPackLibrary::UseLook(const FString& Theme, float Density)
{
    return FThumbgenPackModule::Loaded().UseLook(TCHAR_TO_UTF8(*Theme), Density);
}

void UThumbgenPackLibrary::GetLook(FString& Theme, float& Density)
{
    const thumbgen::Look& Look = FThumbgenPackModule::Loaded().Pack.look();
    Theme = ToEngine(Look.theme);
    Density = static_cast<float>(Look.density);
}

TArray<FString> UThumbgenPackLibrary::GetThemes()
{
    TArray<FString> Themes;
    for (const std::string& Theme : FThumbgenPackModule::Loaded().Pack.themes())
    {
        Themes.Add(ToEngine(Theme));
    }
    return Themes;
}

TArray<FThumbgenPackChapter> UThumbgenPackLibrary::GetChapters()
{
    TArray<FThumbgenPackChapter> Chapters;
    for (const thumbgen::Chapter& Source : FThumbgenPackModule::Loaded().Pack.chapters())
    {
        FThumbgenPackChapter& Chapter = Chapters.AddDefaulted_GetRef();
        Chapter.Id = ToEngine(Source.id);
        Chapter.Title = ToEngine(Source.title);
        Chapter.Difficulty = ToEngine(Source.difficulty);
        Chapter.Count = Source.count;
    }
    return Chapters;
}

bool UThumbgenPackLibrary::LoadChapter(const FString& Id, TArray<FThumbgenPackLevel>& Levels)
{
    Levels.Reset();
    FThumbgenPackModule& Module = FThumbgenPackModule::Loaded();
    if (!Module.LoadChapter(TCHAR_TO_UTF8(*Id)))
    {
        return false;
    }
    const std::vector<const thumbgen::Level*> Sources = Module.Pack.levels_of(TCHAR_TO_UTF8(*Id));
    for (const thumbgen::Level* Source : Sources)
    {
        CopyLevel(*Source, Levels.AddDefaulted_GetRef());
    }
    return true;
}

FString UThumbgenPackLibrary::GetTitleLanguage()
{
    return ToEngine(FThumbgenPackModule::Loaded().Pack.language());
}

FString UThumbgenPackLibrary::GetLevelTitle(const FString& Id, const FString& Language)
{
    return TitleOf(FThumbgenPackModule::Loaded().Pack.find(TCHAR_TO_UTF8(*Id)), Language);
}

FString UThumbgenPackLibrary::GetChapterTitle(const FString& Id, const FString& Language)
{
    return TitleOf(FThumbgenPackModule::Loaded().Pack.find_chapter(TCHAR_TO_UTF8(*Id)), Language);
}

bool UThumbgenPackLibrary::GetLevelField(const FString& Id, const FString& Key, FString& Value)
{
    return FieldOf(FThumbgenPackModule::Loaded().Pack.find(TCHAR_TO_UTF8(*Id)), Key, Value);
}

bool UThumbgenPackLibrary::GetChapterField(const FString& Id, const FString& Key, FString& Value)
{
    return FieldOf(FThumbgenPackModule::Loaded().Pack.find_chapter(TCHAR_TO_UTF8(*Id)), Key, Value);
}

TSoftObjectPtr<UObject> UThumbgenPackLibrary::GetBaked(const FString& Id, const FString& Kind)
{
    const thumbgen::Baked* Image = FThumbgenPackModule::Loaded().Pack.baked(TCHAR_TO_UTF8(*Id), TCHAR_TO_UTF8(*Kind));
    return Image != nullptr ? AssetOf(*Image) : TSoftObjectPtr<UObject>();
}

bool UThumbgenPackLibrary::GetKitPiece(const FString& Id, FThumbgenPackKitPiece& Piece)
{
    const thumbgen::Baked* Image = FThumbgenPackModule::Loaded().Pack.kit(TCHAR_TO_UTF8(*Id));
    Piece = FThumbgenPackKitPiece();
    if (Image != nullptr)
    {
        Piece.Texture = AssetOf(*Image);
        Piece.Density = Image->density;
        Piece.Border = Image->border;
        Piece.Outset = Image->outset;
    }
    return Image != nullptr;
}

UTexture2D* UThumbgenPackLibrary::GetThumbnailOf(const FString& Progress, EThumbgenPackRefusal& Refusal)
{
    thumbgen::Refusal Cause = thumbgen::Refusal::none;
    const TStrongObjectPtr<UTexture2D>* Texture =
        FThumbgenPackModule::Loaded().Cache.thumbnail_of(TCHAR_TO_UTF8(*Progress), Cause, TextureOf);
    Refusal = static_cast<EThumbgenPackRefusal>(Cause);
    return Texture != nullptr ? Texture->Get() : nullptr;
}

UTexture2D* UThumbgenPackLibrary::GetThumbnail(const FString& Id, const FString& Progress, bool bCompleted,
                                               EThumbgenPackRefusal& Refusal)
{
    thumbgen::Refusal Cause = thumbgen::Refusal::none;
    const TStrongObjectPtr<UTexture2D>* Texture = FThumbgenPackModule::Loaded().Cache.thumbnail(
        TCHAR_TO_UTF8(*Id), TCHAR_TO_UTF8(*Progress), bCompleted, Cause,
        [](thumbgen::Size Size, const uint8* Bgra) { return CreateTexture(Size, Bgra, false); });
    Refusal = static_cast<EThumbgenPackRefusal>(Cause);
    return Texture != nullptr ? Texture->Get() : nullptr;
}

UTexture2D* UThumbgenPackLibrary::GetPreview(const FString& Id, const FString& Progress, bool bCompleted,
                                             EThumbgenPackRefusal& Refusal)
{
    thumbgen::Refusal Cause = thumbgen::Refusal::none;
    const TStrongObjectPtr<UTexture2D>* Texture = FThumbgenPackModule::WithLook().Cache.preview(
        TCHAR_TO_UTF8(*Id), TCHAR_TO_UTF8(*Progress), bCompleted, Cause, TextureOf);
    Refusal = static_cast<EThumbgenPackRefusal>(Cause);
    return Texture != nullptr ? Texture->Get() : nullptr;
}

void UThumbgenPackLibrary::SetCacheSize(int32 Megabytes)
{
    FThumbgenPackModule::Loaded().Cache.resize(static_cast<std::size_t>(std::max(Megabytes, 0)) << 20);
}

void UThumbgenPackLibrary::ClearCache()
{
    FThumbgenPackModule::Loaded().Cache.clear();
}

EThumbgenPackRefusal UThumbgenPackLibrary::DecodeProgress(const FString& Progress, FThumbgenPackBoard& Board)
{
    return DecodeWith(thumbgen::decode, Progress, Board);
}

bool UThumbgenPackLibrary::EncodeProgress(const FThumbgenPackBoard& Board, FString& Progress)
{
    Progress = ToEngine(thumbgen::encode(FromEngine(Board)).value_or(""));
    return !Progress.IsEmpty();
}

EThumbgenPackRefusal UThumbgenPackLibrary::DecodeSudoku(const FString& Progress, FThumbgenPackBoard& Board)
{
    return DecodeWith(thumbgen::decode_sudoku, Progress, Board);
}

bool UThumbgenPackLibrary::EncodeSudoku(const FThumbgenPackBoard& Board, FString& Progress)
{
    Progress = ToEngine(thumbgen::encode_sudoku(FromEngine(Board)).value_or(""));
    return !Progress.IsEmpty();
}
