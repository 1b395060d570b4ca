// The values of thumbgen.hpp as the engine's. Written by `thumbgen pack`, which undoes any edit.

#pragma once

#include "CoreMinimal.h"
#include "ThumbgenPackTypes.h"
#include "thumbgen.hpp"

static_assert(static_cast<int>(EThumbgenPackRefusal::WrongSolution) ==
                  static_cast<int>(thumbgen::Refusal::wrong_solution),
              "One enum is cast to the other");

namespace ThumbgenPackConvert
{
inline FString ToEngine(const std::string& Text)
{
    return FString(UTF8_TO_TCHAR(Text.c_str()));
}

template <class Item> TArray<Item> ToEngine(const std::vector<Item>& Items)
{
    return TArray<Item>(Items.data(), static_cast<int32>(Items.size()));
}

inline FThumbgenPackBoard ToEngine(const thumbgen::Board& Source)
{
    FThumbgenPackBoard Board;
    Board.Width = Source.width;
    Board.Height = Source.height;
    Board.Cells = ToEngine(Source.cells);
    Board.Marks = ToEngine(Source.marks);
    return Board;
}
} // namespace ThumbgenPackConvert
