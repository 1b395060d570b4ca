// A pack's values as Blueprints see them. Written by `thumbgen pack`, which undoes any edit.

#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"

#include "ThumbgenPackTypes.generated.h"

/** Why a save, an id or a record was refused. */
UENUM(BlueprintType)
enum class EThumbgenPackRefusal : uint8
{
    None,
    UnknownId,
    Malformed,
    TooLarge,
    WrongSize,
    StateWithoutColor,
    ChangedGiven,
    SmallBuffer UMETA(Hidden),
    /** The level has changed since the save. */
    Stale,
    /** The pack has no pieces for a preview, so the thumbnail takes its place. */
    NoPieces,
    /** Another level has the id of one that was to be added. */
    IdTaken,
    /** The solution of a sudoku that was to be added has a blank, or breaks a rule or a given. */
    WrongSolution,
};

/** Cells row by row from the top: 0 empty, 1 filled, 2 crossed and 3 to 9 further inks, or a sudoku's digits. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackBoard
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Board")
    int32 Width = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Board")
    int32 Height = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Board")
    TArray<uint8> Cells;
    /** A sudoku's pencil marks in each cell, with bit 0 for the digit 1. It may be empty if there are none. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Board")
    TArray<int32> Marks;
};

/** One number of a nonogram's clue. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackNumber
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clue")
    int32 Length = 0;
    /** Its ink, as in a save. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clue")
    int32 State = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clue")
    bool bDone = false;
};

/** One cell that a player can set next, and why. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackHint
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hint")
    int32 X = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hint")
    int32 Y = 0;
    /** What belongs in that cell. A nonogram's empty cell gets a cross. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hint")
    int32 Value = 0;
    /** mistake, row, column, the name of a sudoku technique, or solution. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hint")
    FString Reason;
    /** The indexes of the cells that show why. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hint")
    TArray<int32> Cells;
};

USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackChapter
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Chapter")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Chapter")
    FString Title;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Chapter")
    FString Difficulty;
    /** How many levels it has, whether or not they are loaded. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Chapter")
    int32 Count = 0;
};

/** What Add Level needs to know of a level. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackRecord
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Id;
    /** A progress string, or a sudoku's digits. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Solution;
    /** A sudoku's. A level without them is a nonogram. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Givens;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Title;
    /** Its own colours, as in a manifest. Without them it has the theme's. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Palette;
    /** A sudoku's boxes, as in 2x3, unless they have the usual size. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Box;
    /** Nothing, or diagonal. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Level")
    FString Variant;
};

/** A piece of the kit. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackKitPiece
{
    GENERATED_BODY()

    /** It is not loaded. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kit")
    TSoftObjectPtr<UObject> Texture;
    /** Its pixels for each unit of the kit's size. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kit")
    double Density = 1;
    /** In a nine-slice, the pixels on each side that do not stretch. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kit")
    int32 Border = 0;
    /** How many pixels a nine-slice reaches past each side of what it frames. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kit")
    int32 Outset = 0;
};

/** A puzzle of manifest.json. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackLevel : public FTableRowBase
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Id;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Kind;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Title;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Author;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Copyright;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString License;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Difficulty;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    double Rating = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 Width = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 Height = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Solution;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Givens;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString RowClues;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString ColumnClues;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Palette;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Start;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Mural;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 MuralX = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 MuralY = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 MuralWidth = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 MuralHeight = 0;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Box;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Variant;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Regions;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Chapter;
    /** About how many seconds it takes, or 0 if it has no grade. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    int32 Effort = 0;
    /** It changes only with the clues or givens. Store it with a save, to tell when that is stale. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Level")
    FString Fingerprint;
};

/** A row of DT_Levels: a level and its imported pictures, each a texture or, in an atlas, a Paper2D sprite. */
USTRUCT(BlueprintType)
struct THUMBGENPACK_API FThumbgenPackRow : public FThumbgenPackLevel
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Cells;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Preview;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Reveal;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Progress;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Board;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Unsolved;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Overlay;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Card;
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Pictures")
    TSoftObjectPtr<UObject> Locked;
};
