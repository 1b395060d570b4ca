// A level that the game adds as it runs. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Text.RegularExpressions;

    /// <summary>What <see cref="PackCatalog.Add"/> needs to know of a level. JsonUtility can fill it.</summary>
    [Serializable]
    public sealed class LevelRecord
    {
        private const string PalettePattern = @"^#[0-9a-f]{6}([0-9a-f]{2})?(,#[0-9a-f]{6}([0-9a-f]{2})?){2,9}\z";
        private static readonly string[] UsualBoxes = { "2x2", "3x2", "4x2", "3x3", "4x3", "4x4" };

        public string id;
        /// <summary>A progress string, or a sudoku's digits.</summary>
        public string solution;
        /// <summary>A sudoku's. A level without them is a nonogram.</summary>
        public string givens;
        public string title;
        /// <summary>Its own colours, as in a manifest. Without them it has the theme's.</summary>
        public string palette;
        /// <summary>A sudoku's boxes, as in "2x3", unless they have the usual size.</summary>
        public string box;
        /// <summary>Nothing, or "diagonal".</summary>
        public string variant;

        /// <param name="themes">A look of each theme.</param>
        internal Refusal Read(IEnumerable<PackedLook> themes, out Level level)
        {
            bool isSudoku = Has(givens);
            level = new Level { id = id, title = Has(title) ? title : id };
            if (!Has(id) || (Has(variant) && !(isSudoku && variant == "diagonal")))
            {
                return Refusal.Malformed;
            }
            int states = 3;
            Refusal refusal = isSudoku ? ReadSudoku(level) : ReadNonogram(level, ref states);
            string[] palettes = themes.Select(look => PaletteIn(look, states)).ToArray();
            level.palettes = string.Join(";", palettes);
            level.fingerprint = isSudoku ? level.givens : level.solution;
            bool hasColors = palettes.All(it => Regex.IsMatch(it, PalettePattern) && it.Split(',').Length >= states);
            return refusal == Refusal.None && !hasColors ? Refusal.StateWithoutColor : refusal;
        }

        private Refusal ReadNonogram(Level level, ref int states)
        {
            Refusal refusal = ProgressString.Decode(solution, out Board board);
            if (refusal != Refusal.None)
            {
                return refusal;
            }
            for (int cell = 0; cell < board.Cells.Length; cell++)
            {
                states = Math.Max(states, board.Cells[cell] + 1);
                board.Cells[cell] = Rules.IsInk(board.Cells[cell]) ? board.Cells[cell] : (byte)0;
            }
            Describe(level, "nonogram", board, ProgressString.Encode(board));
            return Refusal.None;
        }

        private Refusal ReadSudoku(Level level)
        {
            if (ProgressString.DecodeSudoku(solution, out Board board) != Refusal.None
                || ProgressString.DecodeSudoku(givens, out Board start) != Refusal.None)
            {
                return Refusal.Malformed;
            }
            Func<string, bool> fits = size =>
                Regex.IsMatch(size, @"^[2-8]x[2-8]\z") && (size[0] - '0') * (size[2] - '0') == board.Width;
            string boxes = Has(box) ? box : UsualBoxes.First(fits);
            if (start.Width != board.Width || !fits(boxes))
            {
                return Refusal.WrongSize;
            }
            Array.Clear(start.Marks, 0, start.Marks.Length);
            Describe(level, "sudoku", board, ProgressString.EncodeSudoku(board));
            level.givens = ProgressString.EncodeSudoku(start);
            if (board.Width != 9 || Has(variant))
            {
                level.box = boxes;
                level.variant = variant ?? "";
                level.shape += "_box" + boxes + (Has(variant) ? "_diagonal" : "");
            }
            Func<byte, byte, bool> keeps = (given, digit) => digit != 0 && (given == 0 || given == digit);
            bool isWrong = start.Cells.Zip(board.Cells, keeps).Contains(false);
            int[][] houses = Rules.HousesOf(board.Width, Rules.RegionsOf(level), Has(variant));
            return isWrong || Rules.ConflictsOf(houses, board.Cells).Length > 0
                ? Refusal.WrongSolution
                : Refusal.None;
        }

        private string PaletteIn(PackedLook look, int states)
        {
            string usual = (Has(givens) ? look.sudokuPalette : look.nonogramPalette) ?? "";
            return Has(palette) ? palette.ToLowerInvariant() : string.Join(",", usual.Split(',').Take(states));
        }

        private static void Describe(Level level, string kind, Board board, string solved)
        {
            level.kind = kind;
            level.width = board.Width;
            level.height = board.Height;
            level.solution = solved;
            level.shape = FormattableString.Invariant($"{kind}_{board.Width}x{board.Height}");
        }

        private static bool Has(string text) => !string.IsNullOrEmpty(text);
    }
}
