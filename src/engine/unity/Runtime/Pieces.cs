// Previews, copied together from the pieces in a pack's manifests. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Concurrent;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;

    internal sealed class Pieces
    {
        private readonly Dictionary<string, PackedRecipe> recipes = new Dictionary<string, PackedRecipe>();
        private readonly Dictionary<string, string[]> stateSets = new Dictionary<string, string[]>();
        private readonly Dictionary<string, PackedPiece> pieces = new Dictionary<string, PackedPiece>();
        // Each piece is decoded when it is first used, which may be on any thread.
        private readonly ConcurrentDictionary<PackedPiece, Picture> decoded =
            new ConcurrentDictionary<PackedPiece, Picture>();

        public void Add(Manifest manifest)
        {
            foreach (PackedRecipe recipe in manifest.recipes ?? Array.Empty<PackedRecipe>())
            {
                recipes[recipe.kind + " " + recipe.id] = recipe;
            }
            foreach (PackedStateSet set in manifest.stateSets ?? Array.Empty<PackedStateSet>())
            {
                stateSets[set.id] = set.pieces.Split(' ');
            }
            foreach (PackedPiece piece in manifest.pieces ?? Array.Empty<PackedPiece>())
            {
                pieces[piece.id] = piece;
            }
        }

        /// <summary>Follows a recipe, or gives null if there is none.</summary>
        /// <param name="name">The recipe's kind, a space and its id.</param>
        /// <param name="states">What the cells show, each state by its index in a state set.</param>
        public Picture Draw(string name, List<(int Cell, int State)> states)
        {
            if (!recipes.TryGetValue(name, out PackedRecipe recipe))
            {
                return null;
            }
            int width = Math.Max(recipe.width / recipe.columns, 1), height = Math.Max(recipe.height / recipe.rows, 1);
            Picture cells = Create(recipe.columns * width, recipe.rows * height);
            Action<int, string> put = (cell, id) =>
            {
                PackedPiece piece = pieces[id];
                int left = cell % recipe.columns * width + piece.x, top = cell / recipe.columns * height + piece.y;
                Paste(cells, decoded.GetOrAdd(piece, DecodeRuns), left, top);
            };

            string[][] tiles = TilesByCell(recipe);
            for (int cell = 0; cell < tiles.Length; cell++)
            {
                put(cell, tiles[cell][0]);
            }
            foreach (var shown in states)
            {
                put(shown.Cell, stateSets[tiles[shown.Cell][1]][shown.State]);
            }
            Picture ground = decoded.GetOrAdd(pieces[recipe.ground], DecodeRuns);
            var picture = new Picture(ground.Width, ground.Height, (byte[])ground.Rgba.Clone())
            {
                IsSmooth = recipe.filter == "linear",
            };
            bool fits = cells.Width == recipe.width && cells.Height == recipe.height;
            Paste(picture, fits ? cells : Shrink(cells, recipe.width, recipe.height), recipe.x, recipe.y);
            return picture;
        }

        // For each cell its piece while it is blank, and on a board its state set.
        private static string[][] TilesByCell(PackedRecipe recipe)
        {
            string[][] tiles = Array.ConvertAll(recipe.tiles.Split(' '), tile => tile.Split(':'));
            string[] indexes = recipe.cells.Split(' ');
            var byCell = new string[recipe.columns * recipe.rows][];
            for (int cell = 0; cell < byCell.Length; cell++)
            {
                byCell[cell] = tiles[tiles.Length > 1 ? int.Parse(indexes[cell], CultureInfo.InvariantCulture) : 0];
            }
            return byCell;
        }

        // A run starts with its length less one. From 128 on it repeats the row above, and otherwise a colour follows.
        private static Picture DecodeRuns(PackedPiece piece)
        {
            Picture picture = Create(piece.width, piece.height);
            byte[] runs = Convert.FromBase64String(piece.pixels), rgba = picture.Rgba;
            for (int from = 0, to = 0; from < runs.Length;)
            {
                byte start = runs[from++];
                int end = to + 4 * (start % 128 + 1), back = start < 128 ? 4 : 4 * piece.width;
                for (int channel = 0; start < 128 && channel < 4; channel++)
                {
                    rgba[to++] = runs[from++];
                }
                for (; to < end; to++)
                {
                    rgba[to] = rgba[to - back];
                }
            }
            return picture;
        }

        private static void Paste(Picture picture, Picture piece, int left, int top)
        {
            int stride = 4 * piece.Width;
            for (int row = 0; row < piece.Height; row++)
            {
                int to = 4 * ((top + row) * picture.Width + left);
                Buffer.BlockCopy(piece.Rgba, row * stride, picture.Rgba, to, stride);
            }
        }

        // Each pixel is the mean of the cells that it covers, weighted by their alpha.
        private static Picture Shrink(Picture cells, int width, int height)
        {
            Picture shrunk = Create(width, height);
            long area = cells.Width * cells.Height;
            var rows = Enumerable.Range(0, height).Select(y => Overlaps(y, height, cells.Height).ToArray()).ToArray();
            var columns = Enumerable.Range(0, width).Select(x => Overlaps(x, width, cells.Width).ToArray()).ToArray();
            for (int pixel = 0; pixel < width * height; pixel++)
            {
                var sums = new long[4];
                foreach (var row in rows[pixel / width])
                {
                    foreach (var column in columns[pixel % width])
                    {
                        int at = 4 * (row.Cell * cells.Width + column.Cell);
                        long weight = (long)row.Share * column.Share * cells.Rgba[at + 3];
                        for (int channel = 0; channel < 4; channel++)
                        {
                            sums[channel] += channel < 3 ? weight * cells.Rgba[at + channel] : weight;
                        }
                    }
                }
                for (int channel = 0; channel < 4 && sums[3] > 0; channel++)
                {
                    long total = channel < 3 ? sums[3] : area;
                    shrunk.Rgba[4 * pixel + channel] = (byte)((sums[channel] + total / 2) / total);
                }
            }
            return shrunk;
        }

        // The cells under a pixel along one axis, each with its share.
        private static IEnumerable<(int Cell, int Share)> Overlaps(int pixel, int pixels, int cells)
        {
            int start = pixel * cells, end = start + cells;
            for (int cell = start / pixels; cell * pixels < end; cell++)
            {
                yield return (cell, Math.Min(end, (cell + 1) * pixels) - Math.Max(start, cell * pixels));
            }
        }

        private static Picture Create(int width, int height) =>
            new Picture(width, height, new byte[4 * width * height]);
    }
}
