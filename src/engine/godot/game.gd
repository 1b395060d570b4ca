# gdlint: disable=max-public-methods
extends RefCounted
## One level being played: its moves, and what they have achieved. Written by `thumbgen pack`: edits are lost.
##
## A move returns whether it changed anything. Read [member cells] and [member marks], but change them only by moves.

## After each move, undo and redo.
signal changed

const Hint = preload("hint.gd")
const Level = preload("level.gd")
const LineLogic = preload("line_logic.gd")
const Rules = preload("rules.gd")
const Techniques = preload("techniques.gd")

var level: Level
## Why the save was refused and the game is new, or "".
var error := ""
## Whether a move also crosses out the empty cells of each row and column that matches its clue.
var auto_cross := false
## Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal.
var auto_unmark := false
## Row by row, as in a save.
var cells: PackedByteArray
## A sudoku's pencil marks in each cell, with bit 0 for the digit 1.
var marks := PackedInt32Array()
## The cells that the player is given, and 0 for the others.
var start := PackedByteArray()
## Each cell's box or region in a sudoku, from 0.
var regions := PackedByteArray()
## The colour of each state. A sudoku's are blank, given and entered.
var palette := PackedColorArray()

var _is_sudoku: bool
var _solution: PackedByteArray
# A nonogram's rows and then its columns, as lists of cells.
var _lines: Array[PackedInt32Array] = []
var _clues: Array[Array] = []
# A sudoku's rows, columns, regions and diagonals.
var _houses: Array[PackedInt32Array] = []
var _done: Array[Move] = []
var _undone: Array[Move] = []
var _log: Array[Dictionary] = []


class Move:
	## Each is a cell, with the value and the marks that it gets if the move is undone or redone.
	var changes: Array[Vector3i] = []
	## How many it has in the log.
	var entries := 0


## [param fingerprint] is the level's at the time of the save, if you have stored it.
func _init(played: Level, saved: String = "", fingerprint: String = "") -> void:
	level = played
	_is_sudoku = level.kind == "sudoku"
	_solution = level.decode(str(level.record["solution"])).cells
	for color in str(level.record["palette"]).split(","):
		palette.append(Color.html(color))
	var given: String = level.record["givens"] if _is_sudoku else level.start
	start = level.decode(given).cells
	if given == "":
		start.resize(_solution.size())
		start.fill(0)
	cells = start.duplicate()
	marks.resize(cells.size())
	marks.fill(0)
	if _is_sudoku:
		regions = Rules.regions_of(level.width, level.box, level.regions)
		_houses = Rules.houses_of(level.width, regions, level.variant == "diagonal")
	else:
		_lines = Rules.lines_of(level.width, level.height)
	for line in _lines.size():
		_clues.append(Rules.blocks_of(_line(_solution, line)))
	if saved != "":
		error = _resume(saved, fingerprint)


func is_given(place: Vector2i) -> bool:
	return _is_on_board(place) and start[_index(place)] != Rules.EMPTY


## [param value] is a state as in a save, or a sudoku's digit. 0 clears the cell.
func set_cell(place: Vector2i, value: int) -> bool:
	return stroke([place], value)


## A drag as one move. It changes the cells that are in the same state as its first, and passes over the others.
## If any is off the board or a given, the move is refused.
func stroke(places: Array[Vector2i], value: int) -> bool:
	var most := level.width if _is_sudoku else palette.size() - 1
	if places.is_empty() or not places.all(_is_free) or value < 0 or value > most:
		return false
	var from := cells[_index(places[0])]
	if from == value:
		return false
	var move := Move.new()
	var altered := _change(move, from, value, PackedInt32Array(places.map(_index)))
	if auto_cross and (Rules.is_ink(from) or Rules.is_ink(value)):
		_change(move, Rules.EMPTY, Rules.CROSSED, _cells_in(_lines, _is_satisfied))
	if auto_unmark and value != 0:
		var is_near := func(house: int) -> bool: return Array(altered).any(_houses[house].has)
		_pencil(move, value, false, _cells_in(_houses, is_near))
	return _finish(move)


## Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
func toggle_mark(place: Vector2i, digit: int) -> bool:
	var cell := _index(place)
	if not _is_sudoku or not _is_free(place) or cells[cell] != 0 or digit < 1 or digit > level.width:
		return false
	var move := Move.new()
	_pencil(move, digit, not marks[cell] >> (digit - 1) & 1, [cell])
	return _finish(move)


## Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as one move.
func fill_marks() -> bool:
	if not _is_sudoku:
		return false
	var move := Move.new()
	var allowed := Techniques.new(_houses, cells).marks
	for bit in level.width:
		var on := PackedInt32Array()
		var off := PackedInt32Array()
		for cell in allowed.size():
			(on if allowed[cell] >> bit & 1 else off).append(cell)
		_pencil(move, bit + 1, true, on)
		_pencil(move, bit + 1, false, off)
	return _finish(move)


func can_undo() -> bool:
	return not _done.is_empty()


func can_redo() -> bool:
	return not _undone.is_empty()


func undo() -> bool:
	return _turn(_done, _undone, "undo")


func redo() -> bool:
	return _turn(_undone, _done, "redo")


## The numbers of a nonogram's row. The x of each is the number, and its y is its ink's state.
func row_clue(y: int) -> Array[Vector2i]:
	return Rules.blocks_of(_line(_solution, y if y < level.height else -1))


func column_clue(x: int) -> Array[Vector2i]:
	return Rules.blocks_of(_line(_solution, level.height + x if x >= 0 else -1))


## For each number of a row's clue, whether it is done.
func row_done(y: int) -> Array[bool]:
	return Rules.done_numbers(row_clue(y), _line(cells, y))


func column_done(x: int) -> Array[bool]:
	return Rules.done_numbers(column_clue(x), _line(cells, level.height + x))


## The indexes in [member cells] of a sudoku's digits that break a rule.
func conflicts() -> Array[int]:
	return Rules.conflicts_of(_houses, cells)


## The indexes in [member cells] that are set, and not as in the solution.
func mistakes() -> Array[int]:
	var wrong: Array[int] = []
	for cell in 0 if is_solved() else cells.size():
		if cells[cell] != Rules.EMPTY and cells[cell] != _answer(cell):
			wrong.append(cell)
	return wrong


## How many more of each digit a sudoku needs, starting with the digit 1.
func digits_left() -> Array[int]:
	var left: Array[int] = []
	for bit in level.width if _is_sudoku else 0:
		left.append(maxi(0, level.width - cells.count(bit + 1)))
	return left


## A mistake, or else a cell that follows from the board. It is null once the level is solved.
func hint() -> Hint:
	if is_solved():
		return null
	var found: Hint
	var wrong := mistakes()
	if wrong:
		found = Hint.new(wrong[0], level.width, "mistake", [wrong[0]])
	else:
		found = Techniques.new(_houses, cells).deduce() if _is_sudoku else LineLogic.deduce(_lines, _clues, cells)
	for cell in cells.size():
		if found == null and cells[cell] == Rules.EMPTY and _solution[cell] != Rules.EMPTY:
			found = Hint.new(cell, level.width, "solution", [cell])
	found.value = _answer(found.y * level.width + found.x)
	return found


## Whether the board keeps every rule and clue. Crosses do not matter.
func is_solved() -> bool:
	if _is_sudoku:
		return not cells.has(0) and conflicts().is_empty()
	return range(_lines.size()).all(_is_satisfied)


## The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved.
func completion() -> float:
	if is_solved():
		return 1.0
	var wanted := _count_filled(_solution) - _count_filled(start)
	return mini(_count_filled(cells) - _count_filled(start), wanted - 1) / float(wanted) if wanted > 0 else 0.0


func save() -> String:
	return level.encode(cells, marks)


## The moves since this object was made, as JSON for `thumbgen replay`.
func move_log() -> String:
	return JSON.stringify({"moves": _log}, "", false)


func _resume(saved: String, fingerprint: String) -> String:
	if fingerprint not in ["", level.fingerprint]:
		return "the level has changed since the save"
	var board := level.decode(saved)
	if board.error != "":
		return board.error
	# An update may have given a nonogram its start since the save.
	for cell in start.size():
		if start[cell] == Rules.EMPTY:
			cells[cell] = board.cells[cell]
	if _is_sudoku:
		marks = board.marks
	return ""


func _finish(move: Move) -> bool:
	if move.entries > 0:
		_undone.clear()
		_done.append(move)
		changed.emit()
	return move.entries > 0


# Changes those of the cells that are in the state `from`, and gives them.
func _change(move: Move, from: int, to: int, indexes: PackedInt32Array) -> PackedInt32Array:
	var altered := PackedInt32Array()
	for cell in indexes:
		if cells[cell] == from:
			move.changes.append(Vector3i(cell, from, marks[cell]))
			cells[cell] = to
			marks[cell] = 0
			altered.append(cell)
	_record(move, {"from": from, "to": to}, altered)
	return altered


# Adds a mark to those of the cells that lack it, or takes it from those that have it.
func _pencil(move: Move, digit: int, is_on: bool, indexes: PackedInt32Array) -> void:
	var altered := PackedInt32Array()
	for cell in indexes:
		if bool(marks[cell] >> (digit - 1) & 1) != is_on:
			move.changes.append(Vector3i(cell, cells[cell], marks[cell]))
			marks[cell] ^= 1 << (digit - 1)
			altered.append(cell)
	_record(move, {"mark" if is_on else "unmark": digit}, altered)


func _record(move: Move, entry: Dictionary, indexes: PackedInt32Array) -> void:
	var places: Array[Dictionary] = []
	for cell in indexes:
		places.append({"x": cell % level.width, "y": floori(cell / float(level.width))})
	if places:
		move.entries += 1
		_log.append(entry.merged({"cells": places}))


# The cells of the lists whose index passes a test, in order.
static func _cells_in(lists: Array[PackedInt32Array], test: Callable) -> PackedInt32Array:
	var found := PackedInt32Array()
	for index: int in range(lists.size()).filter(test):
		found.append_array(lists[index])
	found.sort()
	return found


func _answer(cell: int) -> int:
	return _solution[cell] if _solution[cell] != Rules.EMPTY else Rules.CROSSED


# Swaps the last move of `source` with the board, which leaves it ready for the other direction.
func _turn(source: Array[Move], target: Array[Move], verb: String) -> bool:
	if source.is_empty():
		return false
	var move: Move = source.pop_back()
	move.changes.reverse()
	for index in move.changes.size():
		var change := move.changes[index]
		move.changes[index] = Vector3i(change.x, cells[change.x], marks[change.x])
		cells[change.x] = change.y
		marks[change.x] = change.z
	target.append(move)
	_log.append({verb: move.entries})
	changed.emit()
	return true


# It is empty if there is no such line.
func _line(board: PackedByteArray, line: int) -> PackedByteArray:
	var states := PackedByteArray()
	if line >= 0 and line < _lines.size():
		for cell in _lines[line]:
			states.append(board[cell])
	return states


func _is_satisfied(line: int) -> bool:
	return Rules.blocks_of(_line(cells, line)) == _clues[line]


func _count_filled(board: PackedByteArray) -> int:
	return board.size() - board.count(Rules.EMPTY) - (0 if _is_sudoku else board.count(Rules.CROSSED))


func _is_on_board(place: Vector2i) -> bool:
	return Rect2i(0, 0, level.width, level.height).has_point(place)


func _is_free(place: Vector2i) -> bool:
	return _is_on_board(place) and not is_given(place)


func _index(place: Vector2i) -> int:
	return place.y * level.width + place.x
