// Blueprint nodes for one level being played. Written by `thumbgen pack`, which undoes any edit.

#pragma once

#include "CoreMinimal.h"
#include "ThumbgenPackTypes.h"
#include "UObject/Object.h"
#include "thumbgen.hpp"

#include "ThumbgenPackGame.generated.h"

/** A move returns whether it changed anything. X and Y count from 0 at the top left. Keep the game in a variable. */
UCLASS(BlueprintType)
class THUMBGENPACK_API UThumbgenPackGame : public UObject
{
    GENERATED_BODY()

public:
    /**
     * Starts a level, or resumes it. After a refused save the game is new, and an unknown id gives none.
     * Fingerprint is the level's at the time of the save, if you have stored it.
     */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    static UThumbgenPackGame* StartGame(const FString& Id, const FString& Save, const FString& Fingerprint,
                                        EThumbgenPackRefusal& Refusal);

    /** Whether a move also crosses out the empty cells of each row and column that matches its clue. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    void SetAutoCross(bool bAutoCross);

    /** Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    void SetAutoUnmark(bool bAutoUnmark);

    /** Value is a state as in a save, or a sudoku's digit. 0 clears the cell. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    bool SetCell(int32 X, int32 Y, int32 Value);

    /** A drag as one move. It changes the cells that are in the same state as its first. None may be a given. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    bool Stroke(const TArray<FIntPoint>& Cells, int32 Value);

    /** Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    bool ToggleMark(int32 X, int32 Y, int32 Digit);

    /** Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as one move. */
    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    bool FillMarks();

    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    bool Undo();

    UFUNCTION(BlueprintCallable, Category = "ThumbgenPack|Game")
    bool Redo();

    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    bool CanUndo() const;

    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    bool CanRedo() const;

    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    FThumbgenPackBoard GetBoard() const;

    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    bool IsGiven(int32 X, int32 Y) const;

    /** The colour of a state. A sudoku's are blank, given and entered. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    FLinearColor GetColor(int32 State) const;

    /** The numbers of a nonogram's row, and whether each is done. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    TArray<FThumbgenPackNumber> GetRowClue(int32 Y) const;

    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    TArray<FThumbgenPackNumber> GetColumnClue(int32 X) const;

    /** Each cell's box or region in a sudoku, from 0. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    TArray<int32> GetRegions() const;

    /** The indexes in the board's Cells of a sudoku's digits that break a rule. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    TArray<int32> GetConflicts() const;

    /** The indexes in the board's Cells that are set, and not as in the solution. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    TArray<int32> GetMistakes() const;

    /** How many more of each digit a sudoku needs, starting with the digit 1. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    TArray<int32> GetDigitsLeft() const;

    /** A mistake, or else a cell that follows from the board. It returns false once the level is solved. */
    UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "ThumbgenPack|Game")
    bool GetHint(FThumbgenPackHint& Hint) const;

    /** Whether the board keeps every rule and clue. Crosses do not matter. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    bool IsSolved() const;

    /** The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    double GetCompletion() const;

    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    FString GetSave() const;

    /** The moves since Start Game, as JSON for `thumbgen replay`. */
    UFUNCTION(BlueprintPure, Category = "ThumbgenPack|Game")
    FString GetMoveLog() const;

private:
    thumbgen::Game Game;
    std::vector<thumbgen::detail::Color> Palette;
};
