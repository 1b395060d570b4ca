// Engine types over thumbgen::Game. Written by `thumbgen pack`, which undoes any edit.

#include "ThumbgenPackGame.h"

#include "ThumbgenPackConvert.h"
#include "ThumbgenPackModule.h"

using ThumbgenPackConvert::ToEngine;

namespace
{
TArray<FThumbgenPackNumber> NumbersOf(const std::vector<thumbgen::Clue>& Clues, int32 Line,
                                      const std::vector<bool>& Done)
{
    TArray<FThumbgenPackNumber> Numbers;
    for (std::size_t Index = 0; Index < Done.size(); ++Index)
    {
        const thumbgen::Block& Block = Clues[static_cast<std::size_t>(Line)][Index];
        FThumbgenPackNumber& Number = Numbers.AddDefaulted_GetRef();
        Number.Length = Block.length;
        Number.State = Block.state;
        Number.bDone = Done[Index];
    }
    return Numbers;
}
} // namespace

UThumbgenPackGame* UThumbgenPackGame::StartGame(const FString& Id, const FString& Save, const FString& Fingerprint,
                                                EThumbgenPackRefusal& Refusal)
{
    const thumbgen::Level* Level = FThumbgenPackModule::Loaded().Pack.find(TCHAR_TO_UTF8(*Id));
    if (Level == nullptr)
    {
        Refusal = EThumbgenPackRefusal::UnknownId;
        return nullptr;
    }
    UThumbgenPackGame* Started = NewObject<UThumbgenPackGame>();
    Started->Game = thumbgen::Game(*Level, TCHAR_TO_UTF8(*Save), TCHAR_TO_UTF8(*Fingerprint));
    Started->Palette = thumbgen::detail::parse_colors(Level->palette);
    Refusal = static_cast<EThumbgenPackRefusal>(Started->Game.refusal());
    return Started;
}

void UThumbgenPackGame::SetAutoCross(bool bAutoCross)
{
    Game.auto_cross = bAutoCross;
}

void UThumbgenPackGame::SetAutoUnmark(bool bAutoUnmark)
{
    Game.auto_unmark = bAutoUnmark;
}

bool UThumbgenPackGame::SetCell(int32 X, int32 Y, int32 Value)
{
    return Game.set({X, Y}, Value);
}

bool UThumbgenPackGame::Stroke(const TArray<FIntPoint>& Cells, int32 Value)
{
    std::vector<thumbgen::Place> Places;
    for (const FIntPoint& Cell : Cells)
    {
        Places.push_back({Cell.X, Cell.Y});
    }
    return Game.stroke(Places, Value);
}

bool UThumbgenPackGame::ToggleMark(int32 X, int32 Y, int32 Digit)
{
    return Game.toggle_mark({X, Y}, Digit);
}

bool UThumbgenPackGame::FillMarks()
{
    return Game.fill_marks();
}

bool UThumbgenPackGame::Undo()
{
    return Game.undo();
}

bool UThumbgenPackGame::Redo()
{
    return Game.redo();
}

bool UThumbgenPackGame::CanUndo() const
{
    return Game.can_undo();
}

bool UThumbgenPackGame::CanRedo() const
{
    return Game.can_redo();
}

FThumbgenPackBoard UThumbgenPackGame::GetBoard() const
{
    return ToEngine(Game.board());
}

bool UThumbgenPackGame::IsGiven(int32 X, int32 Y) const
{
    return Game.is_given({X, Y});
}

FLinearColor UThumbgenPackGame::GetColor(int32 State) const
{
    const auto Index = static_cast<std::size_t>(State);
    const thumbgen::detail::Color Color = Index < Palette.size() ? Palette[Index] : thumbgen::detail::Color{};
    return FLinearColor(FColor(Color[0], Color[1], Color[2], Color[3]));
}

TArray<FThumbgenPackNumber> UThumbgenPackGame::GetRowClue(int32 Y) const
{
    return NumbersOf(Game.row_clues(), Y, Game.row_done(Y));
}

TArray<FThumbgenPackNumber> UThumbgenPackGame::GetColumnClue(int32 X) const
{
    return NumbersOf(Game.column_clues(), X, Game.column_done(X));
}

TArray<int32> UThumbgenPackGame::GetRegions() const
{
    return ToEngine(Game.regions());
}

TArray<int32> UThumbgenPackGame::GetConflicts() const
{
    return ToEngine(Game.conflicts());
}

TArray<int32> UThumbgenPackGame::GetMistakes() const
{
    return ToEngine(Game.mistakes());
}

TArray<int32> UThumbgenPackGame::GetDigitsLeft() const
{
    return ToEngine(Game.digits_left());
}

bool UThumbgenPackGame::GetHint(FThumbgenPackHint& Hint) const
{
    const thumbgen::Hint Found = Game.hint().value_or(thumbgen::Hint{});
    Hint.X = Found.x;
    Hint.Y = Found.y;
    Hint.Value = Found.value;
    Hint.Reason = ToEngine(Found.reason);
    Hint.Cells = ToEngine(Found.cells);
    return !Found.reason.empty();
}

bool UThumbgenPackGame::IsSolved() const
{
    return Game.is_solved();
}

double UThumbgenPackGame::GetCompletion() const
{
    return Game.completion();
}

FString UThumbgenPackGame::GetSave() const
{
    return ToEngine(Game.save());
}

FString UThumbgenPackGame::GetMoveLog() const
{
    return ToEngine(Game.move_log());
}
