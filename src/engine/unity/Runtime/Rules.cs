// What a board tells its player, without a look at the solution. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A run of filled cells, and so one number of a clue.</summary>
    public struct ClueBlock
    {
        public int Length { get; internal set; }

        /// <summary>Its ink, as in a save.</summary>
        public int State { get; internal set; }
    }

    internal static class Rules
    {
        public const byte Empty = 0, Crossed = 2;

        public static bool IsInk(int state) => state != Empty && state != Crossed;

        public static ClueBlock[] BlocksOf(byte[] line)
        {
            var blocks = new List<ClueBlock>();
            for (int start = 0, end = 1; end <= line.Length; end++)
            {
                if (end == line.Length || line[end] != line[start])
                {
                    blocks.Add(new ClueBlock { Length = end - start, State = line[start] });
                    start = end;
                }
            }
            return blocks.Where(block => IsInk(block.State)).ToArray();
        }

        public static bool IsSatisfied(ClueBlock[] clue, byte[] line)
        {
            ClueBlock[] blocks = BlocksOf(line);
            return blocks.Length == clue.Length && CountAlike(clue, blocks) == clue.Length;
        }

        /// <summary>Which numbers of a clue are done. Blocks pair up with numbers from each end, as far as the first
        /// empty cell.</summary>
        public static bool[] DoneNumbers(ClueBlock[] clue, byte[] line)
        {
            ClueBlock[] head = BlocksOf(line.TakeWhile(state => state != Empty).ToArray());
            ClueBlock[] tail = BlocksOf(Enumerable.Reverse(line).TakeWhile(state => state != Empty).ToArray());
            int fromStart = CountAlike(clue, head), fromEnd = CountAlike(Enumerable.Reverse(clue).ToArray(), tail);
            // A number or a block that both ends claim counts for neither.
            int pairs = Math.Min(clue.Length, BlocksOf(line).Length);
            int first = IsSatisfied(clue, line) ? clue.Length : Math.Min(fromStart, pairs - fromEnd);
            int last = Math.Min(fromEnd, pairs - fromStart);
            return clue.Select((_, index) => index < first || index >= clue.Length - last).ToArray();
        }

        /// <summary>Each cell's box or region in a sudoku, from 0.</summary>
        public static int[] RegionsOf(Level level)
        {
            if (level.regions.Length > 0)
            {
                return level.regions.Select(symbol => ProgressString.DigitOf(symbol) - 1).ToArray();
            }
            int side = level.width, across = level.box.Length > 0 ? level.box[0] - '0' : 3, down = side / across;
            IEnumerable<int> cells = Enumerable.Range(0, side * side);
            return cells.Select(cell => cell / side / down * down + cell % side / across).ToArray();
        }

        /// <summary>A board's rows and then its columns, as lists of cells.</summary>
        public static int[][] LinesOf(int width, int height) =>
            Enumerable.Range(0, height).Select(y => Line(y * width, 1, width))
                .Concat(Enumerable.Range(0, width).Select(x => Line(x, width, height))).ToArray();

        /// <summary>What must hold each digit of a sudoku once: its rows, columns, regions and any diagonals.</summary>
        public static int[][] HousesOf(int side, IReadOnlyList<int> regions, bool hasDiagonals)
        {
            var boxes = Enumerable.Range(0, regions.Count).GroupBy(cell => regions[cell]).OrderBy(box => box.Key);
            int[][] diagonals = { Line(0, side + 1, side), Line(side - 1, side - 1, side) };
            return LinesOf(side, side).Concat(boxes.Select(box => box.ToArray()))
                .Concat(diagonals.Where(_ => hasDiagonals)).ToArray();
        }

        /// <summary>The cells whose digit comes again in one of their houses.</summary>
        public static int[] ConflictsOf(int[][] houses, byte[] cells) =>
            InOrder(houses.SelectMany(house => house.GroupBy(cell => cells[cell]))
                .Where(alike => alike.Key != 0 && alike.Count() > 1));

        /// <summary>Each cell of the lists once, row by row.</summary>
        public static int[] InOrder(IEnumerable<IEnumerable<int>> lists) =>
            new SortedSet<int>(lists.SelectMany(cells => cells)).ToArray();

        private static int[] Line(int first, int step, int count) =>
            Enumerable.Range(0, count).Select(index => first + index * step).ToArray();

        private static int CountAlike(ClueBlock[] clue, ClueBlock[] blocks) =>
            clue.Zip(blocks, (a, b) => a.Length == b.Length && a.State == b.State).TakeWhile(same => same).Count();
    }
}
