// Drives the C# helper for `cargo xtask engines`: Runner.exe MODE MANIFEST INPUT, or Runner.exe build ASSETS.

using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using ThumbgenPack;
using UnityEditor.Build;
using UnityEngine;

namespace Checks
{
    public static class Runner
    {
        internal delegate Texture2D Drawer(string id, string progress, bool completed, out Refusal refusal);

        public static void Main(string[] args)
        {
            if (args[0] == "build")
            {
                Build(args[1]);
                return;
            }
            var manifest = new TextAsset(File.ReadAllText(args[1]));
            string input = File.ReadAllText(args[2]);
            switch (args[0])
            {
                case "answer":
                    Print(Answer(new Thumbnails(manifest), JsonUtility.FromJson<Cases>(input)));
                    break;
                case "play":
                    string folder = Path.GetDirectoryName(args[1]);
                    Func<string, TextAsset> load = file => new TextAsset(File.ReadAllText(Path.Combine(folder, file)));
                    var helper = new Thumbnails(manifest) { LoadFile = load };
                    Print(PlayReport.Of(helper, JsonUtility.FromJson<Cases>(input)));
                    break;
                case "catalog":
                    Print(CatalogReport.Of(Path.GetDirectoryName(args[1])));
                    break;
                case "time":
                    Print(Time(new Thumbnails(manifest).Pack, JsonUtility.FromJson<string[]>(input)));
                    break;
                default:
                    CheckCache(manifest);
                    CheckOddArguments(manifest);
                    break;
            }
        }

        private static Answers Answer(Thumbnails helper, Cases cases) => new Answers
        {
            codec = cases.codec.Select(Decode).ToArray(),
            sudoku = cases.sudoku.Select(DecodeSudoku).ToArray(),
            thumbnails = cases.thumbnails.Select(question => Draw(helper.Thumbnail, question)).ToArray(),
            levels = helper.Levels.ToArray(),
        };

        private static Decoded Decode(CodecCase question)
        {
            if (ProgressString.Decode(question.text, out Board board) != Refusal.None)
            {
                return new Decoded { refused = true, cells = Array.Empty<string>(), encoded = "" };
            }
            var rows = Enumerable.Range(0, board.Height).Select(y => Row(board.Cells, y, board.Width));
            string[] cells = rows.Select(row => string.Concat(row)).ToArray();
            return new Decoded { cells = cells, encoded = ProgressString.Encode(board) };
        }

        private static DecodedSudoku DecodeSudoku(CodecCase question)
        {
            if (ProgressString.DecodeSudoku(question.text, out Board board) != Refusal.None)
            {
                int[] none = Array.Empty<int>();
                return new DecodedSudoku { refused = true, cells = none, marks = none, encoded = "" };
            }
            int[] cells = Array.ConvertAll(board.Cells, cell => (int)cell);
            return new DecodedSudoku { cells = cells, marks = board.Marks, encoded = ProgressString.EncodeSudoku(board) };
        }

        internal static Drawn Draw(Drawer draw, ThumbnailCase question)
        {
            bool completed = question.completed == "true";
            Texture2D texture = draw(question.id, question.progress, completed, out Refusal refusal);
            Texture2D repeat = draw(question.id, question.progress, completed, out Refusal again);
            Expect(repeat == texture && again == refusal, "a repeat gives the same texture and refusal");
            var drawn = new Drawn { refused = refusal != Refusal.None, rgba = "" };
            if (texture != null)
            {
                Expect(texture.wrapMode == TextureWrapMode.Clamp, "clamped");
                drawn.smooth = texture.filterMode != FilterMode.Point;
                Expect(texture.IsPlainRgba, "RGBA32 with no mipmaps");
                byte[] topDown = Enumerable.Range(0, texture.height).Reverse()
                    .SelectMany(y => Row(texture.UploadedBottomUp, y, texture.width * 4)).ToArray();
                drawn.width = texture.width;
                drawn.rgba = BitConverter.ToString(topDown).Replace("-", "").ToLowerInvariant();
            }
            return drawn;
        }

        private static double Time(Pack pack, string[] saves) => Enumerable.Range(0, 5).Min(round =>
        {
            var clock = Stopwatch.StartNew();
            foreach (string save in saves)
            {
                pack.Thumbnail("timed", save, false, out Refusal refusal);
                Expect(refusal == Refusal.None, "a timed save is drawn");
            }
            return clock.Elapsed.TotalMilliseconds;
        });

        private static void CheckCache(TextAsset manifest)
        {
            var helper = new Thumbnails(manifest, capacity: 2);
            Func<string, Texture2D> steps = progress => helper.Thumbnail("steps", progress, false, out Refusal _);
            Texture2D first = steps("1E|0E|0E"), second = steps("0E|1E|0E");
            steps("1E|0E|0E");
            Texture2D blank = steps("");
            Expect(steps("?") == blank && steps("??") == blank, "damaged saves share the blank");
            Expect(steps("1E|0E|0E") == first && steps("0E|1E|0E") != second, "the least recently used is dropped");
            Expect(!second.Destroyed && !blank.Destroyed, "a dropped texture stays valid");
            helper.CacheBytes = 4 * 12;
            Texture2D last = steps("1E|0E|0E");
            Expect(last != first && steps("1E|0E|0E") == last, "the cache is bounded in bytes");
            Application.isPlaying = false;
            helper.Dispose();
            Expect(last.Destroyed, "Dispose destroys what is cached, in edit mode too");
            for (int round = 0; round < 10000; round++)
            {
                steps(round % 2 == 0 ? "" : "1E|0E|0E");
            }
            Expect(Resources.Unloads == 1, "Unity is now and then asked to free what was dropped");
        }

        private static void CheckOddArguments(TextAsset manifest)
        {
            Pack pack = new Thumbnails(manifest).Pack;
            Expect(pack.Thumbnail(null, null, false, out Refusal refusal) == null, "a null id is unknown");
            Expect(pack.Thumbnail("steps", null, false, out refusal) != null && refusal == Refusal.None, "no save");
            Expect(ProgressString.Decode(null, out Board board) == Refusal.Malformed, "null is no board");
            Expect(ProgressString.Decode(new string('|', 10000000), out board) == Refusal.TooLarge, "a huge save");
            Expect(pack.StartGame(null) == null && pack.Preview(null, null, true, out refusal) == null, "no level");
            Expect(pack.StartGame("steps").RowDone(3).Length == 0, "a row off the board has no numbers");
            string givens = pack.Find("sudoku_001").givens;
            ProgressString.DecodeSudoku(givens.Replace('0', '.'), out board);
            Expect(ProgressString.EncodeSudoku(board) == givens, "a sudoku decodes and encodes");
            board.Marks[0] = 1;
            Expect(ProgressString.EncodeSudoku(board) == givens, "marks under a digit are left out");
        }

        private static void Build(string assets)
        {
            Application.dataPath = assets;
            try
            {
                var hook = new Thumbgen.ThumbgenBuild();
                Expect(hook.callbackOrder < 1, "it runs before Addressables, whose order is 1");
                hook.PrepareForBuild(null);
            }
            catch (BuildFailedException failure)
            {
                Console.WriteLine($"build failed: {failure.Message}");
            }
        }

        private static ArraySegment<byte> Row(byte[] bytes, int y, int size) =>
            new ArraySegment<byte>(bytes, y * size, size);

        private static void Print<T>(T value) =>
            new DataContractJsonSerializer(typeof(T)).WriteObject(Console.OpenStandardOutput(), value);

        internal static void Expect(bool holds, string claim)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"not so: {claim}");
            }
        }
    }

    public sealed class Cases
    {
        public CodecCase[] codec, sudoku;
        public ThumbnailCase[] thumbnails, previews;
        public GameCase[] games;
    }

    public sealed class CodecCase
    {
        public string text;
    }

    public sealed class ThumbnailCase
    {
        public string call, id, progress, completed, kind, theme, density, solution, givens, palette, box, variant;
    }

    public sealed class Answers
    {
        public Decoded[] codec;
        public DecodedSudoku[] sudoku;
        public Drawn[] thumbnails;
        public Level[] levels;
    }

    public sealed class Decoded
    {
        public bool refused;
        public string[] cells;
        public string encoded;
    }

    public sealed class DecodedSudoku
    {
        public bool refused;
        public int[] cells, marks;
        public string encoded;
    }

    public sealed class Drawn
    {
        public bool refused, smooth;
        public int width;
        public string rgba = "", text = "";
    }
}
