// Boards to and from the strings in a save file. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Text;

    /// <summary>Why a save, an id or a record was refused.</summary>
    public enum Refusal
    {
        None,
        UnknownId,
        Malformed,
        TooLarge,
        WrongSize,
        StateWithoutColor,
        ChangedGiven,
        /// <summary>The level has changed since the save.</summary>
        Stale,
        /// <summary>The pack has no pieces for a preview, so the thumbnail takes its place.</summary>
        NoPieces,
        /// <summary>Another level has the id of one that was to be added.</summary>
        IdTaken,
        /// <summary>The solution of a sudoku that was to be added has a blank, or breaks a rule or a given.</summary>
        WrongSolution,
    }

    /// <summary>Cells row by row from the top. A nonogram's are 0 empty, 1 filled, 2 crossed and 3 to 9 further
    /// inks; a sudoku's are digits, with 0 for a blank.</summary>
    public sealed class Board
    {
        // A nonogram never asks for them.
        private int[] marks;

        public Board(int width, int height)
        {
            Width = width;
            Height = height;
            Cells = new byte[width * height];
        }

        public int Width { get; }
        public int Height { get; }
        public byte[] Cells { get; }

        /// <summary>A sudoku's pencil marks in each cell, with bit 0 for the digit 1.</summary>
        public int[] Marks => marks ?? (marks = new int[Cells.Length]);
    }

    public static class ProgressString
    {
        public const int MaxSide = 1024;

        // A run's length is its letter's index here.
        private const string Lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
        // A sudoku's digits, and those of base 32.
        private const string Symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUV";
        private static readonly int[] SudokuSides = { 4, 6, 8, 9, 12, 16 };
        private static readonly char[] MarksStart = { '~' };
        private static readonly char[] Spaces = { ' ', '\t', '\n', '\f', '\r' };
        private static readonly char[] RowEnd = { '|' };

        /// <summary>Decodes a nonogram such as "0C1C|1E". After a refusal the board is null.</summary>
        public static Refusal Decode(string text, out Board board)
        {
            board = null;
            string body = Unquote((text ?? "").Trim(Spaces)).Trim(Spaces);
            if (body.Length > 0 && body[body.Length - 1] == '|')
            {
                body = body.Substring(0, body.Length - 1);
            }
            string[] rows = body.Split(RowEnd, MaxSide + 1);
            if (rows.Length > MaxSide)
            {
                return Refusal.TooLarge;
            }
            var cells = new List<byte>();
            int width = 0;
            for (int y = 0; y < rows.Length; y++)
            {
                Refusal refusal = DecodeRow(rows[y].Trim(Spaces), cells);
                if (refusal != Refusal.None)
                {
                    return refusal;
                }
                width = y == 0 ? cells.Count : width;
                if (width == 0 || cells.Count != width * (y + 1))
                {
                    return Refusal.Malformed;
                }
            }
            board = new Board(width, rows.Length);
            cells.CopyTo(board.Cells);
            return Refusal.None;
        }

        public static string Encode(Board board)
        {
            var text = new StringBuilder();
            for (int start = 0, end = 0; start < board.Cells.Length; start = end)
            {
                if (start > 0 && start % board.Width == 0)
                {
                    text.Append('|');
                }
                int limit = Math.Min(start + Lengths.Length - 1, (start / board.Width + 1) * board.Width);
                while (end < limit && board.Cells[end] == board.Cells[start])
                {
                    end++;
                }
                text.Append(Digit(board.Cells[start])).Append(Lengths[end - start]);
            }
            return text.ToString();
        }

        /// <summary>Decodes a sudoku of any size: its digits, with A to G for 10 to 16 and "0", "." or "_" for a blank,
        /// and after any "~" its pencil marks. After a refusal the board is null.</summary>
        public static Refusal DecodeSudoku(string text, out Board board)
        {
            board = null;
            string[] parts = (text ?? "").Trim(Spaces).Split(MarksStart, 2);
            string digits = parts[0].Replace('.', '0').Replace('_', '0');
            int side = Array.Find(SudokuSides, candidate => candidate * candidate == digits.Length);
            if (side == 0)
            {
                return Refusal.Malformed;
            }
            var decoded = new Board(side, side);
            for (int cell = 0; cell < digits.Length; cell++)
            {
                int digit = Symbols.IndexOf(digits[cell]);
                if (digit < 0 || digit > side)
                {
                    return Refusal.Malformed;
                }
                decoded.Cells[cell] = (byte)digit;
            }
            if (parts.Length > 1 && !DecodeMarks(parts[1], decoded))
            {
                return Refusal.Malformed;
            }
            board = decoded;
            return Refusal.None;
        }

        /// <summary>A sudoku's digits and pencil marks as a save. Marks under a digit are left out.</summary>
        public static string EncodeSudoku(Board board)
        {
            var digits = new StringBuilder();
            var marks = new StringBuilder();
            int side = (int)Math.Sqrt(board.Cells.Length);
            bool hasMarks = false;
            for (int cell = 0; cell < board.Cells.Length; cell++)
            {
                int digit = board.Cells[cell], bits = board.Marks[cell];
                if (digit > side || bits >> side != 0)
                {
                    throw new ArgumentOutOfRangeException(nameof(board), "A digit or a mark is above the side.");
                }
                digits.Append(Symbols[digit]);
                for (int place = MarksWidth(side) - 1; digit == 0 && place >= 0; place--)
                {
                    marks.Append(Symbols[(bits >> (5 * place)) & 31]);
                    hasMarks |= bits != 0;
                }
            }
            return hasMarks ? digits + "~" + marks : digits.ToString();
        }

        /// <summary>The value of a symbol in a sudoku's givens or solution.</summary>
        internal static int DigitOf(char symbol) => Symbols.IndexOf(symbol);

        // Each blank cell has a number in base 32.
        private static bool DecodeMarks(string text, Board board)
        {
            int at = 0;
            for (int cell = 0; cell < board.Cells.Length; cell++)
            {
                for (int left = MarksWidth(board.Width); board.Cells[cell] == 0 && left > 0; left--)
                {
                    int value = at < text.Length ? Symbols.IndexOf(text[at++]) : -1;
                    board.Marks[cell] = board.Marks[cell] * 32 + value;
                    if (value < 0 || board.Marks[cell] >> board.Width != 0)
                    {
                        return false;
                    }
                }
            }
            return at == text.Length;
        }

        // The symbols for one cell's pencil marks, each of which holds five bits.
        private static int MarksWidth(int side) => (side + 4) / 5;

        private static Refusal DecodeRow(string row, List<byte> cells)
        {
            int limit = cells.Count + MaxSide;
            for (int at = 0; at < row.Length; at += 2)
            {
                int length = at + 1 < row.Length ? Lengths.IndexOf(row[at + 1]) : -1;
                if (!IsDigit(row[at]) || length < 0)
                {
                    return Refusal.Malformed;
                }
                if (cells.Count + length > limit)
                {
                    return Refusal.TooLarge;
                }
                for (; length > 0; length--)
                {
                    cells.Add((byte)(row[at] - '0'));
                }
            }
            return Refusal.None;
        }

        private static string Unquote(string text)
        {
            bool quoted = text.Length >= 2 && (text[0] == '"' || text[0] == '\'') && text[text.Length - 1] == text[0];
            return quoted ? text.Substring(1, text.Length - 2) : text;
        }

        // char.IsDigit takes the digits of every script.
        private static bool IsDigit(char character) => character >= '0' && character <= '9';

        private static char Digit(byte cell) =>
            cell <= 9 ? (char)('0' + cell) : throw new ArgumentOutOfRangeException(nameof(cell), "A cell is 0 to 9.");
    }
}
