// The cell that follows next from a board. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>One cell that a player can set next, and why.</summary>
    public sealed class Hint
    {
        internal Hint(int cell, int width, string reason, params int[] cells)
        {
            X = cell % width;
            Y = cell / width;
            Reason = reason;
            Cells = cells;
        }

        public int X { get; }
        public int Y { get; }

        /// <summary>What belongs in that cell. A nonogram's empty cell gets a cross.</summary>
        public int Value { get; internal set; }

        /// <summary>"mistake", "row", "column", the name of a sudoku technique, or "solution".</summary>
        public string Reason { get; }

        /// <summary>The indexes of the cells that show why.</summary>
        public IReadOnlyList<int> Cells { get; }
    }

    internal static class LineLogic
    {
        // A set of states has a bit for each. A cell without ink counts as crossed.
        private const int Blank = 1 << Rules.Crossed, Any = 0x3fe;

        /// <summary>The first new cell of the line that gives the most fills, or failing that the most crosses.
        /// </summary>
        public static Hint Deduce(int[][] lines, ClueBlock[][] clues, byte[] board)
        {
            int width = lines[0].Length, most = 0;
            int[] sets = Array.Empty<int>(), next = Array.ConvertAll(board, it => it == Rules.Empty ? Any : 1 << it);
            Hint best = null;
            // A line may only narrow a cell's colours, which a player cannot mark. So each round goes on from the last.
            while (best == null && !next.SequenceEqual(sets))
            {
                sets = next.ToArray();
                for (int line = 0; line < lines.Length; line++)
                {
                    int[] cells = lines[line], left = Narrow(clues[line], Array.ConvertAll(cells, cell => sets[cell]));
                    List<int> fills = new List<int>(), crosses = new List<int>();
                    for (int at = 0; at < cells.Length; at++)
                    {
                        next[cells[at]] &= left[at];
                        if (board[cells[at]] == Rules.Empty && (left[at] & (left[at] - 1)) == 0)
                        {
                            (left[at] == Blank ? crosses : fills).Add(cells[at]);
                        }
                    }
                    int score = fills.Count * (board.Length + 1) + crosses.Count;
                    if (score > most)
                    {
                        most = score;
                        string reason = line < lines.Length - width ? "row" : "column";
                        best = new Hint(fills.Concat(crosses).First(), width, reason, cells);
                    }
                }
            }
            return best;
        }

        // The states that each cell of a line has in some arrangement of its clue.
        //
        // The pattern is the clue's cells, packed tightly. An arrangement spells it, with spare blanks between the
        // blocks. So it is a path through a table of how many cells of the pattern, and how many blanks, are used.
        private static int[] Narrow(ClueBlock[] clue, int[] sets)
        {
            int length = 0;
            int[] pattern = new int[sets.Length + 1], rests = new int[sets.Length + 1], left = new int[sets.Length];
            foreach (ClueBlock block in clue)
            {
                if (length > 0 && pattern[length - 1] == 1 << block.State)
                {
                    pattern[length++] = Blank;
                }
                rests[length] = Blank;
                for (int end = length + block.Length; length < end; length++)
                {
                    pattern[length] = 1 << block.State;
                }
            }
            rests[length] = Blank;

            // A further row and column spare the tests for the table's edge.
            int across = sets.Length - length + 2, last = (length + 1) * across - 2;
            bool[] finishes = new bool[(length + 2) * across], reached = new bool[finishes.Length];
            Func<int, int> cell = at => at / across + at % across;
            Func<int, int> spelling = at => finishes[at + across] ? pattern[at / across] & sets[cell(at)] : 0;
            Func<int, int> resting = at => finishes[at + 1] ? rests[at / across] & sets[cell(at)] : 0;
            finishes[last] = reached[0] = true;
            for (int node = last - 1; node >= 0; node--)
            {
                finishes[node] = node % across < across - 1 && (spelling(node) | resting(node)) != 0;
            }
            for (int node = 0; node < last; node++)
            {
                if (reached[node])
                {
                    left[cell(node)] |= spelling(node) | resting(node);
                    reached[node + across] |= spelling(node) != 0;
                    reached[node + 1] |= resting(node) != 0;
                }
            }
            return left;
        }
    }
}
