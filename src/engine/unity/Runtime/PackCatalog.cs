// The chapters and levels in a pack's manifests. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    public class PackCatalog
    {
        private readonly PackedChapter[] chapters;
        private readonly Dictionary<string, int> chapterPlaces = new Dictionary<string, int>();
        private readonly Dictionary<string, Level> levelsById = new Dictionary<string, Level>();
        private readonly Dictionary<(string, string), List<PackedImage>> images =
            new Dictionary<(string, string), List<PackedImage>>();
        private readonly PackedLook[] looks;
        private readonly string[] themes;
        // The file that the pieces are from, if they are not with the levels.
        private string piecesFile = "";
        private Level[] levels = Array.Empty<Level>();

        public PackCatalog(Manifest manifest)
        {
            Language = manifest.language ?? "";
            looks = OrEmpty(manifest.looks).DefaultIfEmpty(new PackedLook { blankColor = manifest.blankColor }).ToArray();
            themes = looks.Select(look => look.theme).Distinct().ToArray();
            Look = Nearest(looks, themes[0], Density);
            chapters = OrEmpty(manifest.chapters);
            for (int place = 0; place < chapters.Length; place++)
            {
                chapterPlaces[chapters[place].id] = place;
            }
            Absorb(manifest);
        }

        /// <summary>The language of each title, or "" if nothing is translated.</summary>
        public string Language { get; }

        public IReadOnlyList<PackedChapter> Chapters => chapters;

        /// <summary>The names of the pack's themes.</summary>
        public IReadOnlyList<string> Themes => themes;

        /// <summary>The chosen theme, and the density of previews.</summary>
        public PackedLook Look { get; private set; }

        /// <summary>The density that was asked for. The kit may have others than previews have.</summary>
        private double Density { get; set; } = 1;

        internal bool HasPiecesOfLook => Look.file == piecesFile;

        internal Pieces Pieces { get; private set; } = new Pieces();

        /// <summary>In the pack's order. Those of a split pack join it as their chapters are added.</summary>
        public IReadOnlyList<Level> Levels => levels;

        /// <summary>The level with this id, or null.</summary>
        public Level Find(string id) => id != null && levelsById.TryGetValue(id, out Level level) ? level : null;

        /// <summary>The chapter with this id, or null.</summary>
        public PackedChapter FindChapter(string id) =>
            id != null && chapterPlaces.TryGetValue(id, out int place) ? chapters[place] : null;

        /// <summary>A chapter's levels. In a split pack there are none until it is added.</summary>
        public IReadOnlyList<Level> LevelsOf(string chapter) => Array.FindAll(levels, level => level.chapter == chapter);

        /// <summary>Where a level's packed picture of a kind such as "preview" or "overlay" is in the chosen look, or
        /// null.</summary>
        public PackedImage Baked(string id, string kind)
        {
            bool isShared = kind == "overlay" || kind == "unsolved" || kind == "card" || kind == "locked";
            return Image(kind, isShared ? Find(id)?.shape : id);
        }

        /// <summary>Where a piece of the kit such as "filled" is in the chosen look, or null.</summary>
        public PackedImage Kit(string id) => Image("kit", id);

        /// <summary>Chooses the theme of all later pictures, and the nearest density that the pack has. An empty theme
        /// or a density of 0 stays as it is. No other thread may use the pack meanwhile.</summary>
        /// <param name="read">Gives the manifest in a look's file, or null.</param>
        /// <returns>False if there is no such theme or its file cannot be read. Nothing has changed then.</returns>
        public bool UseLook(string theme, double density, Func<string, Manifest> read)
        {
            theme = string.IsNullOrEmpty(theme) ? Look.theme : theme;
            density = density > 0 ? density : Density;
            PackedLook look = Nearest(looks, theme, density);
            if (look.theme != theme)
            {
                return false;
            }
            if (look.file != piecesFile)
            {
                if (!(read?.Invoke(look.file) is Manifest part))
                {
                    return false;
                }
                Pieces = new Pieces();
                Pieces.Add(part);
            }
            Look = look;
            Density = density;
            piecesFile = look.file;
            Array.ForEach(levels, Recolor);
            return true;
        }

        /// <summary>Adds a level that was not packed, such as a daily puzzle. It comes last in the list. No other thread
        /// may use the pack meanwhile.</summary>
        public Refusal Add(LevelRecord record)
        {
            var firsts = themes.Select(theme => Nearest(looks, theme, 1));
            Refusal refusal = (record ?? new LevelRecord()).Read(firsts, out Level level);
            if (refusal != Refusal.None)
            {
                return refusal;
            }
            Absorb(new Manifest { puzzles = new[] { level } });
            Level known = Find(level.id);
            bool isSame = known.solution == level.solution && known.givens == (level.givens ?? "");
            return isSame ? Refusal.None : Refusal.IdTaken;
        }

        /// <summary>Adds the manifest of one chapter of a split pack. No other thread may use the pack meanwhile.
        /// </summary>
        /// <returns>False if an added level has one of its ids. Nothing has changed then.</returns>
        public bool AddChapter(Manifest part)
        {
            if (OrEmpty(part.puzzles).Any(level => Find(level.id)?.chapter.Length == 0))
            {
                return false;
            }
            Absorb(part);
            return true;
        }

        private void Absorb(Manifest part)
        {
            Pieces.Add(part);
            var all = new List<Level>(levels);
            Level usual = part.defaults ?? new Level();
            foreach (Level level in OrEmpty(part.puzzles))
            {
                if (level.id != null && Find(level.id) == null)
                {
                    level.FillFrom(usual);
                    Recolor(level);
                    levelsById[level.id] = level;
                    all.Add(level);
                }
            }
            // Unlike Sort, this keeps the order within a chapter.
            levels = all.OrderBy(PlaceOfChapter).ToArray();
            foreach (PackedTitle translation in OrEmpty(part.translations))
            {
                Owner(translation.kind, translation.id)?.Add(translation);
            }
            foreach (PackedField field in OrEmpty(part.fields))
            {
                Owner(field.kind, field.id)?.Add(field);
            }
            foreach (PackedImage image in OrEmpty(part.images))
            {
                // Only a piece of the kit can also be asked for by an id such as "card@2x".
                string ownId = image.kind == "kit" || string.IsNullOrEmpty(image.of) ? image.id : null;
                foreach (string subject in new[] { ownId, image.of }.Where(it => !string.IsNullOrEmpty(it)))
                {
                    if (!images.TryGetValue((image.kind, subject), out List<PackedImage> known))
                    {
                        images[(image.kind, subject)] = known = new List<PackedImage>();
                    }
                    known.Add(image);
                }
            }
        }

        private PackedImage Image(string kind, string subject) =>
            images.TryGetValue((kind, subject), out List<PackedImage> all) ? Nearest(all, Look.theme, Density) : null;

        private void Recolor(Level level)
        {
            if (level.palettes.Length > 0)
            {
                level.palette = level.palettes.Split(';')[Array.IndexOf(themes, Look.theme)];
            }
        }

        // Of two that are as near, the denser is the sharper. A record with no density may have 0 from JsonUtility.
        private static T Nearest<T>(IEnumerable<T> choices, string theme, double wanted) where T : PackedChoice =>
            choices.OrderBy(it => it.theme != theme)
                .ThenBy(it => Math.Abs((it.density > 0 ? it.density : 1) - wanted))
                .ThenByDescending(it => it.density)
                .First();

        private int PlaceOfChapter(Level level) =>
            chapterPlaces.TryGetValue(level.chapter, out int place) ? place : chapters.Length;

        private PackedEntry Owner(string kind, string id) => kind == "chapter" ? (PackedEntry)FindChapter(id) : Find(id);

        private static T[] OrEmpty<T>(T[] records) => records ?? Array.Empty<T>();
    }
}
