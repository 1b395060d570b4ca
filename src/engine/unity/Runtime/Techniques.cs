// A sudoku's next digit, by the Easy and Medium techniques. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    internal sealed class Techniques
    {
        // From the easiest on. Each rules out some candidates.
        private static readonly string[] Eliminations =
            { "pointing", "claiming", "common peers", "naked pair", "hidden pair" };

        private readonly int[][] houses, boxes, lines;
        private readonly byte[] digits;
        // A set of digits has bit 0 for the digit 1. These are the sets of one.
        private readonly int[] bits;
        // For each cell, a bit for each of its houses.
        private readonly long[] homes;

        public Techniques(int[][] houses, byte[] digits)
        {
            int side = houses[0].Length;
            this.houses = houses;
            this.digits = digits;
            boxes = houses.Skip(2 * side).Take(side).ToArray();
            lines = houses.Except(boxes).ToArray();
            bits = Enumerable.Range(0, side).Select(digit => 1 << digit).ToArray();
            homes = new long[digits.Length];
            Marks = Array.ConvertAll(digits, digit => digit == 0 ? (1 << side) - 1 : 0);
            for (int house = 0; house < houses.Length; house++)
            {
                RuleOut(houses[house], houses[house].Aggregate(0, (placed, cell) => placed | 1 << digits[cell] >> 1));
                Array.ForEach(houses[house], cell => homes[cell] |= 1L << house);
            }
        }

        /// <summary>For each blank cell, the digits that it may have.</summary>
        public int[] Marks { get; }

        private IEnumerable<int> AllCells => Enumerable.Range(0, digits.Length);

        /// <summary>Rules out candidates until a digit follows. The reason is the hardest technique that this took.
        /// </summary>
        public Hint Deduce()
        {
            (int Rank, int[] Cells) hardest = (-1, null);
            Hint single;
            while ((single = FindSingle()) == null)
            {
                var steps = Eliminations.Select((name, rank) => (Rank: rank, Cells: Eliminate(name)));
                var step = steps.FirstOrDefault(it => it.Cells != null);
                if (step.Cells == null)
                {
                    return null;
                }
                hardest = step.Rank >= hardest.Rank ? step : hardest;
            }
            int cell = single.Y * bits.Length + single.X;
            return hardest.Rank < 0 ? single : new Hint(cell, bits.Length, Eliminations[hardest.Rank], hardest.Cells);
        }

        private Hint FindSingle() =>
            houses.SelectMany(house => Lone("full house", house, -1))
                .Concat(boxes.Concat(lines).SelectMany(house => Lone("hidden single", house, bits)))
                .Concat(AllCells.Where(cell => IsOne(Marks[cell]))
                    .Select(cell => new Hint(cell, bits.Length, "naked single", DigitsSeenFrom(cell))))
                .FirstOrDefault();

        // For each set of digits that has only one place in the house, that place.
        private IEnumerable<Hint> Lone(string reason, int[] house, params int[] sets) =>
            sets.Select(set => Places(house, set)).Where(places => places.Length == 1)
                .Select(places => new Hint(places[0], bits.Length, reason, house));

        private int[] DigitsSeenFrom(int cell) =>
            AllCells.Where(other => digits[other] != 0 && (homes[other] & homes[cell]) != 0).ToArray();

        // Applies a technique in the first place where it rules something out, and gives the cells that do so.
        private int[] Eliminate(string technique)
        {
            switch (technique)
            {
                case "pointing": return boxes.SelectMany(house => Locked(house, true)).FirstOrDefault();
                case "claiming": return lines.SelectMany(house => Locked(house, true)).FirstOrDefault();
                case "common peers": return houses.SelectMany(house => Locked(house, false)).FirstOrDefault();
                case "naked pair": return houses.SelectMany(NakedPairs).FirstOrDefault();
                default: return houses.SelectMany(HiddenPairs).FirstOrDefault();
            }
        }

        // A cell that sees every place of a digit in a house cannot have that digit.
        private IEnumerable<int[]> Locked(int[] house, bool isInOneHouse)
        {
            foreach (int bit in bits)
            {
                int[] places = Places(house, bit);
                long shared = places.Aggregate(-1L, (all, cell) => all & homes[cell]);
                Func<int, bool> seesAll = cell =>
                    isInOneHouse ? (homes[cell] & shared) != 0 : places.All(it => (homes[it] & homes[cell]) != 0);
                if (places.Length > 0 && RuleOut(Places(AllCells, bit).Where(seesAll).Except(places), bit))
                {
                    yield return places;
                }
            }
        }

        // Two cells of a house have only the same two digits, so the rest of the house has neither.
        private IEnumerable<int[]> NakedPairs(int[] house) =>
            from pair in house.GroupBy(cell => Marks[cell])
            where pair.Count() == 2 && IsOne(pair.Key & (pair.Key - 1)) && RuleOut(house.Except(pair), pair.Key)
            select pair.ToArray();

        // Two digits have only the same two places in a house, so those cells have no other digit.
        private IEnumerable<int[]> HiddenPairs(int[] house) =>
            from pair in bits.Select(bit => Places(house, bit))
            where pair.Length == 2
            let alike = bits.Where(bit => Places(house, bit).SequenceEqual(pair)).ToArray()
            where alike.Length == 2 && RuleOut(pair, ~alike.Sum())
            select pair;

        // Those of the cells that may have any of the digits.
        private int[] Places(IEnumerable<int> cells, int set) =>
            cells.Where(cell => (Marks[cell] & set) != 0).ToArray();

        // The result says whether any of the cells had one of the digits.
        private bool RuleOut(IEnumerable<int> cells, int set)
        {
            int[] places = Places(cells, set);
            Array.ForEach(places, cell => Marks[cell] &= ~set);
            return places.Length > 0;
        }

        private static bool IsOne(int set) => set != 0 && (set & (set - 1)) == 0;
    }
}
