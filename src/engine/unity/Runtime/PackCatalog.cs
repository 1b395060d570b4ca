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
        private readonly Dictionary<(string, string), PackedImage> images =
            new Dictionary<(string, string), PackedImage>();
        private Level[] levels = Array.Empty<Level>();

        public PackCatalog(Manifest manifest)
        {
            Language = manifest.language ?? "";
            chapters = OrEmpty(manifest.chapters);
            for (int place = 0; place < chapters.Length; place++)
            {
                chapterPlaces[chapters[place].id] = place;
            }
            AddChapter(manifest);
        }

        /// <summary>The language of each title, or "" if nothing is translated.</summary>
        public string Language { get; }

        public IReadOnlyList<PackedChapter> Chapters => chapters;

        internal Pieces Pieces { get; } = new Pieces();

        /// <summary>In the pack's order. Those of a split pack join it as their chapters are added.</summary>
        public IReadOnlyList<Level> Levels => levels;

        /// <summary>The level with this id, or null.</summary>
        public Level Find(string id) => id != null && levelsById.TryGetValue(id, out Level level) ? level : null;

        /// <summary>The chapter with this id, or null.</summary>
        public PackedChapter FindChapter(string id) =>
            id != null && chapterPlaces.TryGetValue(id, out int place) ? chapters[place] : null;

        /// <summary>A chapter's levels. In a split pack there are none until it is added.</summary>
        public IReadOnlyList<Level> LevelsOf(string chapter) => Array.FindAll(levels, level => level.chapter == chapter);

        /// <summary>Where a level's packed picture of a kind such as "preview" or "overlay" is, or null.</summary>
        public PackedImage Baked(string id, string kind)
        {
            bool isShared = kind == "overlay" || kind == "unsolved" || kind == "card" || kind == "locked";
            return images.TryGetValue((kind, isShared ? Find(id)?.shape : id), out PackedImage image) ? image : null;
        }

        /// <summary>Adds the manifest of one chapter of a split pack. No other thread may use the pack meanwhile.
        /// </summary>
        public void AddChapter(Manifest part)
        {
            Pieces.Add(part);
            var all = new List<Level>(levels);
            Level usual = part.defaults ?? new Level();
            foreach (Level level in OrEmpty(part.puzzles))
            {
                if (level.id != null && Find(level.id) == null)
                {
                    level.FillFrom(usual);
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
                images[(image.kind, image.id)] = image;
            }
        }

        private int PlaceOfChapter(Level level) =>
            chapterPlaces.TryGetValue(level.chapter, out int place) ? place : chapters.Length;

        private PackedEntry Owner(string kind, string id) => kind == "chapter" ? (PackedEntry)FindChapter(id) : Find(id);

        private static T[] OrEmpty<T>(T[] records) => records ?? Array.Empty<T>();
    }
}
