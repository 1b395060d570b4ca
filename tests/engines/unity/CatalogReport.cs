// A pack's chapters and levels as the C# helper reads them from a Resources folder.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using ThumbgenPack;
using UnityEngine;

namespace Checks
{
    public sealed class CatalogReport
    {
        private static readonly string[] ExtraKeys = { "hint", "premium", "tags" };

        public string language;
        public string[] first;
        public bool refusesUnknown;
        public ChapterReport[] chapters;
        public LevelReport[] levels;

        public static CatalogReport Of(string folder)
        {
            Resources.Folder = Path.GetDirectoryName(folder);
            Runner.Expect(Thumbnails.FromResources("absent") == null, "a folder with no pack gives null");
            Runner.Expect(Debug.LastError.Contains("Resources/absent"), "a missing pack is logged");
            Thumbnails helper = Thumbnails.FromResources(Path.GetFileName(folder));
            var report = new CatalogReport { language = helper.Pack.Language, first = Ids(helper.Levels) };
            report.chapters = Enumerable.Reverse(helper.Chapters).Select(chapter => Load(helper, chapter)).ToArray();
            Array.Reverse(report.chapters);
            report.refusesUnknown = helper.LoadChapter("Animals") == null && helper.LoadChapter(null) == null;
            Runner.Expect(!helper.AddChapter(new TextAsset("{}")), "other JSON is no chapter");
            report.levels = helper.Levels.Select(level => Describe(helper, level)).ToArray();
            CheckDefaults();
            return report;
        }

        private static ChapterReport Load(Thumbnails helper, PackedChapter chapter)
        {
            helper.LoadChapter(chapter.id);
            int loads = Resources.Loads;
            IReadOnlyList<Level> own = helper.LoadChapter(chapter.id);
            Runner.Expect(own == null || Resources.Loads == loads, "a chapter is read once");
            Runner.Expect(own != null || Debug.LastError.Contains(chapter.file), "a damaged chapter is logged");
            return new ChapterReport
            {
                id = chapter.id,
                title = chapter.title,
                difficulty = chapter.difficulty,
                count = chapter.count,
                austrian = chapter.TitleIn("de_at"),
                cost = chapter.NumberField("cost"),
                refused = own == null,
                levels = Ids(own ?? Array.Empty<Level>()),
            };
        }

        private static LevelReport Describe(Thumbnails helper, Level level) => new LevelReport
        {
            record = level,
            austrian = level.TitleIn("de_at"),
            par = level.NumberField("par"),
            extras = ExtraKeys.Select(key => level.Field(key) ?? "").ToArray(),
            baked = helper.Pack.Baked(level.id, "cells").name,
            isDrawn = helper.Thumbnail(level.id, "", true, out Refusal refusal) != null && refusal == Refusal.None,
        };

        // No one pack has a default for every field.
        private static void CheckDefaults()
        {
            var (usual, level) = (new Level(), new Level { id = "7" });
            foreach (var field in typeof(Level).GetFields())
            {
                field.SetValue(usual, Convert.ChangeType(7, field.FieldType, null));
            }
            var pack = new Pack(new Manifest { defaults = usual, puzzles = new[] { level } });
            foreach (var field in typeof(Level).GetFields())
            {
                Runner.Expect(field.GetValue(usual).Equals(field.GetValue(pack.Find("7"))), $"{field} has a default");
            }
        }

        private static string[] Ids(IEnumerable<Level> list) => list.Select(level => level.id).ToArray();
    }

    public sealed class ChapterReport
    {
        public string id, title, difficulty, austrian;
        public int count;
        public double cost;
        public bool refused;
        public string[] levels;
    }

    public sealed class LevelReport
    {
        public Level record;
        public string austrian, baked;
        public double par;
        public string[] extras;
        public bool isDrawn;
    }
}
