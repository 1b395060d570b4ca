// What comes of playing games and drawing previews with the C# helper.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using ThumbgenPack;

namespace Checks
{
    public sealed class PlayReport
    {
        private static readonly string[] MoveEnd = { ", " }, FlagNames = { "refused", "solved", "undo", "redo" };

        public GameState[] games;
        public Drawn[] previews;
        public double[] milliseconds;

        public static PlayReport Of(Thumbnails helper, Cases cases)
        {
            var report = new PlayReport { games = cases.games.Select(question => Play(helper.Pack, question)).ToArray() };
            var times = new List<double>();
            report.previews = Array.ConvertAll(cases.previews, question =>
            {
                var clock = Stopwatch.StartNew();
                Drawn answer = Call(helper, question);
                times.Add(clock.Elapsed.TotalMilliseconds);
                return answer;
            });
            report.milliseconds = times.ToArray();
            return report;
        }

        private static Drawn Call(Thumbnails helper, ThumbnailCase it)
        {
            Pack pack = helper.Pack;
            switch (it.call)
            {
                case "add":
                    var record = new LevelRecord
                    {
                        id = it.id, solution = it.solution, givens = it.givens,
                        palette = it.palette, box = it.box, variant = it.variant,
                    };
                    Level level = pack.Add(record) == Refusal.None ? pack.Find(it.id) : null;
                    return Said(level == null ? null : $"{level.solution} {level.palette}");
                case "look":
                    bool isChosen = helper.UseLook(it.theme, double.Parse(it.density, CultureInfo.InvariantCulture));
                    return Said(isChosen ? $"{pack.Look.theme} {pack.Look.density}" : null);
                case "kit":
                    return Said(pack.Kit(it.id) is PackedImage kit ? $"{kit.name} {kit.border} {kit.outset}" : null);
                case "baked":
                    return Said(pack.Baked(it.id, it.kind)?.name);
                case "game":
                    PuzzleGame game = pack.StartGame(it.id, it.progress);
                    return Said(game.Refusal == Refusal.None ? game.Save() : null);
                case "hint":
                    return Said(Spell(pack.StartGame(it.id, it.progress).Hint()));
                case "time":
                    helper.Preview(it.id, it.progress, false, out Refusal refusal);
                    return Said(refusal == Refusal.None ? "" : null);
                case "thumbnailOf":
                    return Runner.Draw(
                        (string id, string save, bool done, out Refusal why) => helper.ThumbnailOf(save, out why), it);
                case "thumbnail":
                    return Runner.Draw(helper.Thumbnail, it);
                default:
                    return Runner.Draw(helper.Preview, it);
            }
        }

        private static Drawn Said(string text) => new Drawn { refused = text == null, text = text ?? "" };

        private static GameState Play(Pack pack, GameCase question)
        {
            PuzzleGame game = pack.StartGame(question.id, question.save, question.fingerprint);
            game.AutoCross = question.autoCross == "true";
            game.AutoUnmark = question.autoUnmark == "true";
            int changes = 0;
            game.Changed += () => changes++;
            string[] moves = question.moves.Split(MoveEnd, StringSplitOptions.RemoveEmptyEntries);
            string accepted = string.Concat(moves.Select(move => Make(game, move.Split(' ')) ? "+" : "-"));
            Runner.Expect(changes == accepted.Count(sign => sign == '+'), "each change is announced once");
            var rows = game.RowClues.Select((clue, y) => Spell(clue, game.RowDone(y)));
            var columns = game.ColumnClues.Select((clue, x) => Spell(clue, game.ColumnDone(x)));
            bool[] flags = { game.Refusal != Refusal.None, game.IsSolved, game.CanUndo, game.CanRedo };
            return new GameState
            {
                accepted = accepted,
                save = game.Save(),
                log = game.MoveLog(),
                flags = string.Join(" ", FlagNames.Where((_, index) => flags[index])),
                percent = ((int)(100.0 * game.Completion + 0.5)).ToString(CultureInfo.InvariantCulture),
                clues = string.Join("|", rows.Concat(columns)),
                conflicts = string.Join(" ", game.Conflicts()),
                mistakes = string.Join(" ", game.Mistakes()),
                left = string.Join(" ", game.DigitsLeft()),
                hint = Spell(game.Hint()),
                start = string.Join(" ", game.Start),
                regions = string.Join(" ", game.Regions),
            };
        }

        private static bool Make(PuzzleGame game, string[] words)
        {
            int[] numbers = words.Skip(1).Select(word => int.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            var places = new List<(int X, int Y)>();
            for (int at = 1; at + 1 < numbers.Length; at += 2)
            {
                places.Add((numbers[at], numbers[at + 1]));
            }
            switch (words[0])
            {
                case "set": return game.Set(numbers[0], numbers[1], numbers[2]);
                case "mark": return game.ToggleMark(numbers[0], numbers[1], numbers[2]);
                case "stroke": return game.Stroke(places, numbers[0]);
                case "fill": return game.FillMarks();
                case "undo": return game.Undo();
                default: return game.Redo();
            }
        }

        private static string Spell(Hint it) =>
            it == null ? "" : $"{it.X} {it.Y} {it.Value} {it.Reason}: {string.Join(" ", it.Cells)}";

        private static string Spell(IReadOnlyList<ClueBlock> clue, bool[] done) =>
            string.Join(" ", clue.Select((block, at) => $"{block.Length}:{block.State}{(done[at] ? "+" : "")}"));
    }

    public sealed class GameCase
    {
        public string id, save, fingerprint, autoCross, autoUnmark, moves;
    }

    public sealed class GameState
    {
        public string accepted, save, log, flags, percent, clues, conflicts, mistakes, left, hint, start, regions;
    }
}
