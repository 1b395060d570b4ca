// Blueprint nodes for a pack's levels and their pictures. Written by `thumbgen pack`, which undoes any edit.

#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "ThumbgenPackTypes.h"
#include "UObject/Object.h"

#include "ThumbgenPackLibrary.generated.h"

class UTexture2D;

/** A level as an object, which is what a Tile View or a List View takes. */
UCLASS(BlueprintType)
class THUMBGENPACK_API UThumbgenPackLevelItem : public UObject
{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FThumbgenPackLevel Level;
};

/** Call these on the game thread. */
UCLASS()
class THUMBGENPACK_API UThumbgenPackLibrary : public UBlueprintFunctionLibrary
{
    GENERATED_BODY()

public:
    /** The pack's levels, in order. Those of a split pack join them as their chapters are loaded. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static TArray<FThumbgenPackLevel> GetLevels();

    /** The same for Set List Items of a Tile View. With a Chapter, it loads that one and gives only its levels. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static TArray<UThumbgenPackLevelItem*> GetLevelItems(const FString& Chapter);

    /** Adds a level that was not packed, such as a daily puzzle. It comes last in the list. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static EThumbgenPackRefusal AddLevel(const FThumbgenPackRecord& Record, FThumbgenPackLevel& Level);

    /**
     * Chooses the theme of all later pictures, and the nearest density that the pack has. An empty Theme or a Density
     * of 0 stays as it is. It reads only that look, and fails if there is no such theme or its file is damaged.
     */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool UseLook(const FString& Theme, float Density = 0.0f);

    /** The chosen theme, and the density of previews. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static void GetLook(FString& Theme, float& Density);

    /** The names of the pack's themes. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static TArray<FString> GetThemes();

    /** The pack's chapters, in order. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static TArray<FThumbgenPackChapter> GetChapters();

    /** A chapter's levels. In a split pack the first call reads its file. It fails if that is missing or damaged. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool LoadChapter(const FString& Id, TArray<FThumbgenPackLevel>& Levels);

    /** The language of each Title, or nothing if nothing is translated. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static FString GetTitleLanguage();

    /** The title in a language such as "de" or "pt-BR". Failing that it is the one in "pt", and then its Title. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static FString GetLevelTitle(const FString& Id, const FString& Language);

    /** The same for a chapter. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static FString GetChapterTitle(const FString& Id, const FString& Language);

    /** One of the game's own fields, if the level has it. What is no text in the catalogue comes as JSON. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool GetLevelField(const FString& Id, const FString& Key, FString& Value);

    /** The same for a chapter. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool GetChapterField(const FString& Id, const FString& Key, FString& Value);

    /** A level's imported picture of a kind such as "preview": a texture, or in an atlas a sprite. It is not loaded. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static TSoftObjectPtr<UObject> GetBaked(const FString& Id, const FString& Kind);

    /** A piece of the kit such as "filled" in the chosen look, if the pack has it. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool GetKitPiece(const FString& Id, FThumbgenPackKitPiece& Piece);

    /** A progress string at one pixel a cell, in the theme's colours. A refused one gives no texture. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static UTexture2D* GetThumbnailOf(const FString& Progress, EThumbgenPackRefusal& Refusal);

    /**
     * The reveal or solution of a completed level, the player's state in a started one, and otherwise a blank.
     * A refused save gives the blank too, and an unknown id gives no texture. Repeats come from a cache.
     */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static UTexture2D* GetThumbnail(const FString& Id, const FString& Progress, bool bCompleted,
                                    EThumbgenPackRefusal& Refusal);

    /** The same in the pack's theme, at its preview size. An untouched nonogram is a card, and a sudoku its givens. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static UTexture2D* GetPreview(const FString& Id, const FString& Progress, bool bCompleted,
                                  EThumbgenPackRefusal& Refusal);

    /** Sets how many megabytes of pixels are cached, 64 at first. A texture that is shown stays valid. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static void SetCacheSize(int32 Megabytes);

    /** Empties the cache. A texture that is shown stays valid. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static void ClearCache();

    /** A nonogram's cells from a save such as "0C1C|1E". After a refusal the board is empty. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static EThumbgenPackRefusal DecodeProgress(const FString& Progress, FThumbgenPackBoard& Board);

    /** A nonogram's cells as a save. It fails if they do not fill the board or one is above 9. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool EncodeProgress(const FThumbgenPackBoard& Board, FString& Progress);

    /** A sudoku's cells and pencil marks from a save. After a refusal the board is empty. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static EThumbgenPackRefusal DecodeSudoku(const FString& Progress, FThumbgenPackBoard& Board);

    /** A sudoku's cells and pencil marks as a save. It fails if they make no sudoku. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack")
    static bool EncodeSudoku(const FThumbgenPackBoard& Board, FString& Progress);
};
