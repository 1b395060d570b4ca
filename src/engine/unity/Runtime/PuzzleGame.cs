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
        private readonly int[][] lines = Array.Empty<int[]>();
        // A sudoku's rows, columns, regions and diagonals.
        private readonly int[][] houses = Array.Empty<int[]>();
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
            if (level.IsSudoku)
            {
                houses = Rules.HousesOf(Width, Regions, level.variant == "diagonal");
            }
            else
            {
                lines = Rules.LinesOf(Width, Height);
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

        /// <summary>Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal.
        /// </summary>
        public bool AutoUnmark { get; set; }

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
            : Enumerable.Range(0, lines.Length).All(IsSatisfied);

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
            var cells = places.Select(place => place.Y * Width + place.X).Distinct();
            int[] changed = Change(move, from, (byte)value, cells);
            if (AutoCross && (Rules.IsInk(from) || Rules.IsInk(value)))
            {
                Change(move, Rules.Empty, Rules.Crossed, Rules.InOrder(lines.Where((_, line) => IsSatisfied(line))));
            }
            if (AutoUnmark && value != 0)
            {
                Pencil(move, value, false, Rules.InOrder(houses.Where(house => house.Intersect(changed).Any())));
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
            var move = new Move();
            Pencil(move, digit, !HasDigit(board.Marks[y * Width + x], digit), Enumerable.Repeat(y * Width + x, 1));
            return Finish(move);
        }

        /// <summary>Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as
        /// one move.</summary>
        public bool FillMarks()
        {
            if (!Level.IsSudoku)
            {
                return false;
            }
            var move = new Move();
            int[] allowed = new Techniques(houses, board.Cells).Marks;
            for (int digit = 1; digit <= Width; digit++)
            {
                Pencil(move, digit, true, AllCells.Where(cell => HasDigit(allowed[cell], digit)));
                Pencil(move, digit, false, AllCells.Where(cell => !HasDigit(allowed[cell], digit)));
            }
            return Finish(move);
        }

        public bool Undo() => Turn(done, undone, "undo");

        public bool Redo() => Turn(undone, done, "redo");

        /// <summary>For each number of a row's clue, whether it is done.</summary>
        public bool[] RowDone(int y) => y >= 0 && y < RowClues.Count ? DoneNumbers(y) : Array.Empty<bool>();

        public bool[] ColumnDone(int x) =>
            x >= 0 && x < ColumnClues.Count ? DoneNumbers(Height + x) : Array.Empty<bool>();

        /// <summary>The indexes in <see cref="Cells"/> of a sudoku's digits that break a rule.</summary>
        public int[] Conflicts() => Rules.ConflictsOf(houses, board.Cells);

        /// <summary>The indexes in <see cref="Cells"/> that are set, and not as in the solution.</summary>
        public int[] Mistakes() => IsSolved
            ? Array.Empty<int>()
            : AllCells.Where(cell => board.Cells[cell] != Rules.Empty && board.Cells[cell] != Answer(cell)).ToArray();

        /// <summary>How many more of each digit a sudoku needs, starting with the digit 1.</summary>
        public int[] DigitsLeft() => Enumerable.Range(1, Level.IsSudoku ? Width : 0)
            .Select(digit => Math.Max(0, Width - board.Cells.Count(placed => placed == digit))).ToArray();

        /// <summary>A mistake, or else a cell that follows from the board. It is null once the level is solved.
        /// </summary>
        public Hint Hint()
        {
            if (IsSolved)
            {
                return null;
            }
            byte[] now = board.Cells;
            Hint hint = Alone("mistake", Mistakes())
                ?? (Level.IsSudoku ? new Techniques(houses, now).Deduce() : LineLogic.Deduce(lines, clues, now))
                ?? Alone("solution", AllCells.Where(cell => now[cell] == Rules.Empty && solution[cell] != Rules.Empty));
            hint.Value = Answer(hint.Y * Width + hint.X);
            return hint;
        }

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

        // Changes those of the cells that are in the state `from`, and gives them.
        private int[] Change(Move move, byte from, byte to, IEnumerable<int> cells)
        {
            string entry = "\"from\":" + from + ",\"to\":" + to;
            int[] changed = Record(move, entry, cells.Where(at => board.Cells[at] == from));
            foreach (int cell in changed)
            {
                board.Cells[cell] = to;
                board.Marks[cell] = 0;
            }
            return changed;
        }

        // Adds a mark to those of the cells that lack it, or takes it from those that have it.
        private void Pencil(Move move, int digit, bool isOn, IEnumerable<int> cells)
        {
            string entry = (isOn ? "\"mark\":" : "\"unmark\":") + digit;
            foreach (int cell in Record(move, entry, cells.Where(at => HasDigit(board.Marks[at], digit) != isOn)))
            {
                board.Marks[cell] ^= 1 << (digit - 1);
            }
        }

        // Keeps what some cells have before they change, for undo, and logs the change.
        private int[] Record(Move move, string entry, IEnumerable<int> changing)
        {
            int[] cells = changing.ToArray();
            move.Changes.AddRange(cells.Select(cell => (cell, board.Cells[cell], board.Marks[cell])));
            if (cells.Length > 0)
            {
                move.Entries++;
                log.Add("{" + entry + ",\"cells\":[" + string.Join(",", cells.Select(PlaceJson)) + "]}");
            }
            return cells;
        }

        private bool Finish(Move move)
        {
            if (move.Entries == 0)
            {
                return false;
            }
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

        private static bool HasDigit(int marks, int digit) => (marks >> (digit - 1) & 1) == 1;

        private IEnumerable<int> AllCells => Enumerable.Range(0, solution.Length);

        private Hint Alone(string reason, IEnumerable<int> cells) =>
            cells.Select(cell => new Hint(cell, Width, reason, cell)).FirstOrDefault();

        private int Answer(int cell) => solution[cell] == Rules.Empty ? Rules.Crossed : solution[cell];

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
            // How many it has in the log.
            public int Entries;
        }
    }
}
