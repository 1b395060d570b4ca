// One level being played: its moves, and what they have achieved. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A move returns whether it changed anything. X and y count from 0 at the top left.</summary>
    public sealed class PuzzleGame
    {
        private readonly Board board;
        private readonly byte[] start, solution;
        private readonly int highestValue;
        // A nonogram's rows and then its columns, as lists of cells.
        private readonly List<int[]> lines = new List<int[]>();
        private readonly ClueBlock[][] clues;
        private readonly Stack<Move> done = new Stack<Move>(), undone = new Stack<Move>();
        private readonly List<string> log = new List<string>();

        /// <param name="save">Without one it is a new game.</param>
        /// <param name="fingerprint">The level's at the time of the save, if you have stored it.</param>
        public PuzzleGame(Level level, string save = null, string fingerprint = null)
        {
            Level = level;
            level.Decode(level.solution, out Board solved);
            level.Decode(level.IsSudoku ? level.givens : level.start, out Board given);
            solution = solved.Cells;
            start = given?.Cells ?? new byte[solution.Length];
            highestValue = level.IsSudoku ? Width : level.palette.Split(',').Length - 1;
            Regions = level.IsSudoku ? Rules.RegionsOf(level) : Array.Empty<int>();
            if (!level.IsSudoku)
            {
                lines.AddRange(Enumerable.Range(0, Height).Select(y => Line(y * Width, 1, Width)));
                lines.AddRange(Enumerable.Range(0, Width).Select(x => Line(x, Width, Height)));
            }
            clues = lines.Select(line => Rules.BlocksOf(Array.ConvertAll(line, cell => solution[cell]))).ToArray();
            RowClues = clues.Take(Height).ToArray();
            ColumnClues = clues.Skip(Height).ToArray();

            Board saved = null;
            Refusal = string.IsNullOrEmpty(save) ? Refusal.None : Resume(save, fingerprint, out saved);
            board = saved ?? new Board(Width, Height);
            if (saved == null)
            {
                start.CopyTo(board.Cells, 0);
            }
        }

        /// <summary>Raised after each move, undo and redo.</summary>
        public event Action Changed;

        public Level Level { get; }
        public int Width => Level.width;
        public int Height => Level.height;

        /// <summary>Why the save was refused and the game is new.</summary>
        public Refusal Refusal { get; }

        /// <summary>Whether a move also crosses out the empty cells of each row and column that matches its clue.
        /// </summary>
        public bool AutoCross { get; set; }

        /// <summary>Row by row, as in a save.</summary>
        public IReadOnlyList<byte> Cells => board.Cells;

        /// <summary>A sudoku's pencil marks in each cell, with bit 0 for the digit 1.</summary>
        public IReadOnlyList<int> Marks => board.Marks;

        /// <summary>The cells that the player is given, and 0 for the others.</summary>
        public IReadOnlyList<byte> Start => start;

        /// <summary>Each cell's box or region in a sudoku, from 0.</summary>
        public IReadOnlyList<int> Regions { get; }

        /// <summary>A nonogram's clues. An empty line has no numbers.</summary>
        public IReadOnlyList<IReadOnlyList<ClueBlock>> RowClues { get; }
        public IReadOnlyList<IReadOnlyList<ClueBlock>> ColumnClues { get; }

        public bool CanUndo => done.Count > 0;
        public bool CanRedo => undone.Count > 0;

        /// <summary>Whether the board keeps every rule and clue. Crosses do not matter.</summary>
        public bool IsSolved => Level.IsSudoku
            ? Array.IndexOf(board.Cells, Rules.Empty) < 0 && Conflicts().Length == 0
            : Enumerable.Range(0, lines.Count).All(IsSatisfied);

        /// <summary>The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is
        /// solved.</summary>
        public float Completion
        {
            get
            {
                int given = CountFilled(start), wanted = CountFilled(solution) - given;
                float filled = Math.Min(CountFilled(board.Cells) - given, wanted - 1);
                return IsSolved ? 1 : wanted > 0 ? filled / wanted : 0;
            }
        }

        public bool IsGiven(int x, int y) => IsOnBoard(x, y) && start[y * Width + x] != Rules.Empty;

        /// <param name="value">A state as in a save, or a sudoku's digit. 0 clears the cell.</param>
        public bool Set(int x, int y, int value) => Stroke(new List<(int X, int Y)> { (x, y) }, value);

        /// <summary>A drag as one move. It changes the cells that are in the same state as its first, and passes over
        /// the others. If any is off the board or a given, the move is refused.</summary>
        public bool Stroke(IReadOnlyList<(int X, int Y)> places, int value)
        {
            bool areFree = places.Count > 0 && places.All(place => IsFree(place.X, place.Y));
            if (!areFree || value < 0 || value > highestValue)
            {
                return false;
            }
            byte from = board.Cells[places[0].Y * Width + places[0].X];
            if (from == value)
            {
                return false;
            }
            var move = new Move();
            Change(move, from, (byte)value, places.Select(place => place.Y * Width + place.X));
            if (AutoCross && (Rules.IsInk(from) || Rules.IsInk(value)))
            {
                var satisfied = new SortedSet<int>(lines.Where((_, line) => IsSatisfied(line)).SelectMany(it => it));
                Change(move, Rules.Empty, Rules.Crossed, satisfied);
            }
            return Finish(move);
        }

        /// <summary>Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.</summary>
        public bool ToggleMark(int x, int y, int digit)
        {
            if (!Level.IsSudoku || !IsFree(x, y) || board.Cells[y * Width + x] != 0 || digit < 1 || digit > Width)
            {
                return false;
            }
            int cell = y * Width + x, bit = 1 << (digit - 1);
            var move = new Move { Entries = 1 };
            move.Changes.Add((cell, Rules.Empty, board.Marks[cell]));
            string verb = (board.Marks[cell] & bit) != 0 ? "unmark" : "mark";
            log.Add("{\"" + verb + "\":" + digit + ",\"cells\":[" + PlaceJson(cell) + "]}");
            board.Marks[cell] ^= bit;
            return Finish(move);
        }

        public bool Undo() => Turn(done, undone, "undo");

        public bool Redo() => Turn(undone, done, "redo");

        /// <summary>For each number of a row's clue, whether it is done.</summary>
        public bool[] RowDone(int y) => y >= 0 && y < RowClues.Count ? DoneNumbers(y) : Array.Empty<bool>();

        public bool[] ColumnDone(int x) =>
            x >= 0 && x < ColumnClues.Count ? DoneNumbers(Height + x) : Array.Empty<bool>();

        /// <summary>The indexes in <see cref="Cells"/> of a sudoku's digits that break a rule.</summary>
        public int[] Conflicts() =>
            Level.IsSudoku ? Rules.ConflictsOf(board, Regions, Level.variant == "diagonal") : Array.Empty<int>();

        public string Save() => Level.IsSudoku ? ProgressString.EncodeSudoku(board) : ProgressString.Encode(board);

        /// <summary>The moves since this object was made, as JSON for `thumbgen replay`.</summary>
        public string MoveLog() => "{\"moves\":[" + string.Join(",", log) + "]}";

        private Refusal Resume(string save, string fingerprint, out Board saved)
        {
            saved = null;
            if (!string.IsNullOrEmpty(fingerprint) && fingerprint != Level.fingerprint)
            {
                return Refusal.Stale;
            }
            Refusal refusal = Level.Decode(save, out Board decoded);
            // An update may have given a nonogram its start since the save.
            for (int cell = 0; decoded != null && cell < start.Length; cell++)
            {
                decoded.Cells[cell] = start[cell] == 0 ? decoded.Cells[cell] : start[cell];
            }
            saved = decoded;
            return refusal;
        }

        // Changes those of the cells that are in the state `from`.
        private void Change(Move move, byte from, byte to, IEnumerable<int> cells)
        {
            var places = new List<string>();
            foreach (int cell in cells.Where(at => board.Cells[at] == from))
            {
                move.Changes.Add((cell, from, board.Marks[cell]));
                board.Cells[cell] = to;
                board.Marks[cell] = 0;
                places.Add(PlaceJson(cell));
            }
            if (places.Count > 0)
            {
                move.Entries++;
                log.Add("{\"from\":" + from + ",\"to\":" + to + ",\"cells\":[" + string.Join(",", places) + "]}");
            }
        }

        private bool Finish(Move move)
        {
            undone.Clear();
            done.Push(move);
            Changed?.Invoke();
            return true;
        }

        // Swaps the last move of `source` with the board, which leaves it ready for the other direction.
        private bool Turn(Stack<Move> source, Stack<Move> target, string verb)
        {
            if (source.Count == 0)
            {
                return false;
            }
            Move move = source.Pop();
            move.Changes.Reverse();
            for (int index = 0; index < move.Changes.Count; index++)
            {
                var change = move.Changes[index];
                move.Changes[index] = (change.Cell, board.Cells[change.Cell], board.Marks[change.Cell]);
                board.Cells[change.Cell] = change.Value;
                board.Marks[change.Cell] = change.Marks;
            }
            target.Push(move);
            log.Add("{\"" + verb + "\":" + move.Entries + "}");
            Changed?.Invoke();
            return true;
        }

        private static int[] Line(int first, int step, int count) =>
            Enumerable.Range(0, count).Select(index => first + index * step).ToArray();

        private byte[] StatesOf(int line) => Array.ConvertAll(lines[line], cell => board.Cells[cell]);

        private bool[] DoneNumbers(int line) => Rules.DoneNumbers(clues[line], StatesOf(line));

        private bool IsSatisfied(int line) => Rules.IsSatisfied(clues[line], StatesOf(line));

        private int CountFilled(byte[] cells) => cells.Count(value => Level.IsSudoku ? value != 0 : Rules.IsInk(value));

        private bool IsOnBoard(int x, int y) => x >= 0 && x < Width && y >= 0 && y < Height;

        private bool IsFree(int x, int y) => IsOnBoard(x, y) && !IsGiven(x, y);

        private string PlaceJson(int cell) => "{\"x\":" + cell % Width + ",\"y\":" + cell / Width + "}";

        private sealed class Move
        {
            // What each cell gets if the move is undone or redone.
            public readonly List<(int Cell, byte Value, int Marks)> Changes = new List<(int, byte, int)>();
            // With its automatic crosses it has two in the log.
            public int Entries;
        }
    }
}
