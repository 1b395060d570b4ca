// The levels of a manifest, with their pictures as pixels. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;

    public sealed class Pack : PackCatalog
    {
        public Pack(Manifest manifest) : base(manifest)
        {
        }

        /// <summary>A progress string at one pixel a cell, in the theme's colours. It needs no level. A refused string
        /// gives null.</summary>
        public Picture ThumbnailOf(string progress, out Refusal refusal)
        {
            refusal = ProgressString.Decode(progress, out Board board);
            int colors = Look.nonogramPalette.Split('#').Length - 1;
            if (refusal == Refusal.None && Array.Exists(board.Cells, state => state >= colors))
            {
                refusal = Refusal.StateWithoutColor;
            }
            return refusal == Refusal.None ? Paint(board, Look.nonogramPalette.Split(',')) : null;
        }

        /// <summary>The reveal or solution of a completed level, the player's state in a started one, and otherwise
        /// its start or a blank. A refused save gives those too, and an unknown id gives null.</summary>
        public Picture Thumbnail(string id, string progress, bool completed, out Refusal refusal)
        {
            Level level = Find(id);
            refusal = level == null ? Refusal.UnknownId : Refusal.None;
            if (level == null)
            {
                return null;
            }
            if (completed && level.revealWidth > 0)
            {
                return new Picture(level.revealWidth, level.revealHeight, Convert.FromBase64String(level.revealPixels));
            }
            if (completed || !string.IsNullOrEmpty(progress))
            {
                refusal = level.Decode(completed ? level.solution : progress, out Board board);
                if (refusal == Refusal.None)
                {
                    return Paint(level, board);
                }
            }
            bool hasStart = level.Decode(level.start, out Board start) == Refusal.None;
            return hasStart ? Paint(level, start) : Paint(new Board(level.width, level.height), Look.blankColor);
        }

        /// <summary>A level list's picture in the pack's theme: the reveal or solution of a completed level, the
        /// player's state in a started one, and otherwise a nonogram's card or a sudoku's givens. A refused save gives
        /// those too, and an unknown id gives null.</summary>
        public Picture Preview(string id, string progress, bool completed, out Refusal refusal)
        {
            Level level = Find(id);
            refusal = level == null ? Refusal.UnknownId : Refusal.None;
            if (level == null)
            {
                return null;
            }
            string save = completed ? level.solution : string.IsNullOrEmpty(progress) ? level.givens : progress;
            string recipe = "card " + level.shape;
            var states = new List<(int, int)>();
            if (completed && level.revealWidth > 0)
            {
                recipe = "reveal " + id;
            }
            else if (save.Length > 0)
            {
                refusal = level.Decode(save, out Board board);
                if (refusal != Refusal.None)
                {
                    return Preview(id, "", false, out _);
                }
                recipe = "board " + level.shape + " " + level.palette;
                states = ShownStates(level, board);
            }
            Picture picture = Pieces.Draw(recipe, states);
            refusal = picture == null ? Refusal.NoPieces : Refusal.None;
            return picture ?? Thumbnail(id, progress, completed, out _);
        }

        /// <summary>Starts a level, or resumes it. After a refused save the game is new, and has a refusal. An unknown
        /// id gives null.</summary>
        /// <param name="fingerprint">The level's at the time of the save, if you have stored it.</param>
        public PuzzleGame StartGame(string id, string save = null, string fingerprint = null) =>
            Find(id) is Level level ? new PuzzleGame(level, save, fingerprint) : null;

        // Each cell with an index in a state set. A sudoku's set has its givens, its entries and its pencil marks.
        private static List<(int, int)> ShownStates(Level level, Board board)
        {
            var states = new List<(int, int)>();
            for (int cell = 0; cell < board.Cells.Length; cell++)
            {
                bool isEntry = level.IsSudoku && level.givens[cell] == '0';
                if (board.Cells[cell] != 0)
                {
                    states.Add((cell, board.Cells[cell] - 1 + (isEntry ? level.width : 0)));
                }
                for (int bit = 0; isEntry && bit < level.width; bit++)
                {
                    if (((board.Marks[cell] >> bit) & 1) != 0)
                    {
                        states.Add((cell, 2 * level.width + bit));
                    }
                }
            }
            return states;
        }

        private static Picture Paint(Level level, Board board)
        {
            for (int cell = 0; level.IsSudoku && cell < board.Cells.Length; cell++)
            {
                // A sudoku's palette is blank, given and entered.
                board.Cells[cell] = (byte)(board.Cells[cell] == 0 ? 0 : level.givens[cell] != '0' ? 1 : 2);
            }
            return Paint(board, level.palette.Split(','));
        }

        private static Picture Paint(Board indices, params string[] palette)
        {
            uint[] colors = Array.ConvertAll(palette, hex => Convert.ToUInt32(hex.Substring(1).PadRight(8, 'f'), 16));
            var rgba = new byte[indices.Cells.Length * 4];
            int at = 0;
            foreach (byte index in indices.Cells)
            {
                uint color = colors[index];
                rgba[at++] = (byte)((color >> 24) & 0xff);
                rgba[at++] = (byte)((color >> 16) & 0xff);
                rgba[at++] = (byte)((color >> 8) & 0xff);
                rgba[at++] = (byte)(color & 0xff);
            }
            return new Picture(indices.Width, indices.Height, rgba);
        }
    }

    /// <summary>RGBA8 pixels, from the top row down.</summary>
    public sealed class Picture
    {
        public Picture(int width, int height, byte[] rgba)
        {
            Width = width;
            Height = height;
            Rgba = rgba;
        }

        public int Width { get; }
        public int Height { get; }
        public byte[] Rgba { get; }

        /// <summary>Whether it has curves, and so wants a bilinear filter.</summary>
        public bool IsSmooth { get; internal set; }
    }
}
