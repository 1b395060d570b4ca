// The records of manifest.json. Written by `thumbgen pack`, which undoes any edit.
// JsonUtility fills public fields that are named as in that file.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;

    /// <summary>The manifest at the top of a pack, or that of one chapter.</summary>
    [Serializable]
    public sealed class Manifest
    {
        public string blankColor, language;
        public PackedLook[] looks;
        public PackedChapter[] chapters;
        public Level defaults;
        public Level[] puzzles;
        public PackedTitle[] translations;
        public PackedField[] fields;
        public PackedImage[] images;
        public PackedRecipe[] recipes;
        public PackedStateSet[] stateSets;
        public PackedPiece[] pieces;
    }

    /// <summary>What a level and a chapter both have.</summary>
    [Serializable]
    public class PackedEntry
    {
        public string id, title, difficulty;

        // Few levels have any, so each is made when it is needed.
        [NonSerialized] private Dictionary<string, string> titles;
        [NonSerialized] private Dictionary<string, string> fields;

        /// <summary>The title in a language such as "de" or "pt-BR". Failing that it is the one in "pt", and then
        /// <see cref="title"/>.</summary>
        public string TitleIn(string language)
        {
            string tag = Tag(language);
            while (titles != null && tag.Length > 0)
            {
                if (titles.TryGetValue(tag, out string translated))
                {
                    return translated;
                }
                tag = tag.Substring(0, Math.Max(tag.LastIndexOf('-'), 0));
            }
            return title;
        }

        /// <summary>One of the game's own fields, or null. What is no text in the catalogue comes as JSON.</summary>
        public string Field(string key) =>
            key != null && fields != null && fields.TryGetValue(key, out string value) ? value : null;

        /// <summary>The same as a number, whatever the player's culture.</summary>
        public double NumberField(string key, double otherwise = 0) =>
            double.TryParse(Field(key), NumberStyles.Float, CultureInfo.InvariantCulture, out double number)
                ? number
                : otherwise;

        internal void Add(PackedTitle translation)
        {
            titles = titles ?? new Dictionary<string, string>();
            titles[Tag(translation.language)] = translation.title;
        }

        internal void Add(PackedField field)
        {
            fields = fields ?? new Dictionary<string, string>();
            fields[field.key] = field.value;
        }

        private static string Tag(string language) => (language ?? "").ToLowerInvariant().Replace('_', '-');
    }

    [Serializable]
    public sealed class PackedChapter : PackedEntry
    {
        /// <summary>How many levels it has, whether or not they are loaded.</summary>
        public int count;
        /// <summary>In a split pack, the manifest that has its levels. Otherwise it is empty.</summary>
        public string file;
    }

    [Serializable]
    public sealed class Level : PackedEntry
    {
        public string kind, author, copyright, license, source, chapter, fingerprint;
        public double rating;
        public int effort, width, height;
        public string solution, givens, rowClues, columnClues, palette, shape;
        // A sudoku's. Each is empty where it does not apply, and for a classic 9x9.
        public string box = "", variant = "", regions = "";
        public string revealPixels;
        public int revealWidth, revealHeight;
        // The manifest has these only for the levels that they apply to.
        public string start = "", mural = "", palettes = "";
        public int muralX, muralY, muralWidth, muralHeight;

        internal bool IsSudoku => kind == "sudoku";

        /// <summary>Reads a save, and refuses one that does not fit this level. The board is then null.</summary>
        public Refusal Decode(string save, out Board board)
        {
            Refusal refusal =
                IsSudoku ? ProgressString.DecodeSudoku(save, out board) : ProgressString.Decode(save, out board);
            refusal = refusal == Refusal.None ? Check(board) : refusal;
            board = refusal == Refusal.None ? board : null;
            return refusal;
        }

        private Refusal Check(Board board)
        {
            if (board.Width != width || board.Height != height)
            {
                return Refusal.WrongSize;
            }
            if (!IsSudoku)
            {
                int colors = palette.Split('#').Length - 1;
                return Array.Exists(board.Cells, state => state >= colors) ? Refusal.StateWithoutColor : Refusal.None;
            }
            for (int cell = 0; cell < givens.Length; cell++)
            {
                if (givens[cell] != '0' && ProgressString.DigitOf(givens[cell]) != board.Cells[cell])
                {
                    return Refusal.ChangedGiven;
                }
            }
            return Refusal.None;
        }

        /// <summary>Takes from the `defaults` of a lean manifest what its record leaves out.</summary>
        internal void FillFrom(Level usual)
        {
            kind = Or(kind, usual.kind);
            title = Or(title, usual.title);
            author = Or(author, usual.author);
            copyright = Or(copyright, usual.copyright);
            license = Or(license, usual.license);
            difficulty = Or(difficulty, usual.difficulty);
            source = Or(source, usual.source);
            chapter = Or(chapter, usual.chapter);
            fingerprint = Or(fingerprint, usual.fingerprint);
            rating = rating != 0 ? rating : usual.rating;
            effort = Or(effort, usual.effort);
            width = Or(width, usual.width);
            height = Or(height, usual.height);
            solution = Or(solution, usual.solution);
            givens = Or(givens, usual.givens);
            rowClues = Or(rowClues, usual.rowClues);
            columnClues = Or(columnClues, usual.columnClues);
            palette = Or(palette, usual.palette);
            palettes = Or(palettes, usual.palettes);
            shape = Or(shape, usual.shape);
            box = Or(box, usual.box);
            variant = Or(variant, usual.variant);
            regions = Or(regions, usual.regions);
            revealPixels = Or(revealPixels, usual.revealPixels);
            revealWidth = Or(revealWidth, usual.revealWidth);
            revealHeight = Or(revealHeight, usual.revealHeight);
            start = Or(start, usual.start);
            mural = Or(mural, usual.mural);
            muralX = Or(muralX, usual.muralX);
            muralY = Or(muralY, usual.muralY);
            muralWidth = Or(muralWidth, usual.muralWidth);
            muralHeight = Or(muralHeight, usual.muralHeight);
        }

        private static string Or(string own, string usual) => string.IsNullOrEmpty(own) ? usual ?? "" : own;

        private static int Or(int own, int usual) => own != 0 ? own : usual;
    }

    [Serializable]
    public sealed class PackedTitle
    {
        public string kind, id, language, title;
    }

    [Serializable]
    public sealed class PackedField
    {
        public string kind, id, key, type, value;
    }

    /// <summary>What comes in several themes and densities.</summary>
    [Serializable]
    public class PackedChoice
    {
        public string theme = "";
        public double density = 1;
    }

    /// <summary>One theme at one density of previews.</summary>
    [Serializable]
    public sealed class PackedLook : PackedChoice
    {
        /// <summary>The manifest that has its pieces. It is empty if they are with the levels.</summary>
        public string file = "";
        public string blankColor, nonogramPalette = "", sudokuPalette = "";
    }

    [Serializable]
    public sealed class PackedImage : PackedChoice
    {
        public string id, kind, name, file, of;
        public int x, y, width, height;
        /// <summary>In a nine-slice of the kit, the pixels on each side that do not stretch.</summary>
        public int border;
        /// <summary>How many pixels a nine-slice reaches past each side of what it frames.</summary>
        public int outset;
    }

    [Serializable]
    public sealed class PackedRecipe
    {
        public string kind, id, filter, ground, tiles, cells;
        public int x, y, width, height, columns, rows;
    }

    [Serializable]
    public sealed class PackedStateSet
    {
        public string id, pieces;
    }

    [Serializable]
    public sealed class PackedPiece
    {
        public string id, pixels;
        public int x, y, width, height;
    }
}
