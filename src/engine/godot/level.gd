extends "entry.gd"
## One level of a pack, and its pictures at one pixel a cell. Written by `thumbgen pack`: edits are lost.

const Progress = preload("progress.gd")

## What a lean manifest leaves out.
const _EMPTY := {
	"title": "",
	"author": "",
	"copyright": "",
	"license": "",
	"difficulty": "",
	"rating": 0.0,
	"givens": "",
	"rowClues": "",
	"columnClues": "",
	"revealPixels": "",
	"revealWidth": 0.0,
	"revealHeight": 0.0,
	"source": "",
	"chapter": "",
	"effort": 0.0,
	"fingerprint": "",
}

## "nonogram" or "sudoku".
var kind: String
## The id of its chapter, or "".
var chapter: String
## About how many seconds it takes, or 0 if it has no grade.
var effort: int
## It changes only with the clues or givens. Store it with a save, to tell when that is stale.
var fingerprint: String
var width: int
var height: int
## The cells that the player is given, as a save, or "".
var start: String
## A sudoku's boxes, as in "3x2". Like the next two it is "" where it does not apply, and for a classic 9x9.
var box: String
## "diagonal" or "jigsaw".
var variant: String
## A jigsaw's regions, as one symbol a cell.
var regions: String
## Every field that manifest.json has for it, such as "author", "solution" and "rowClues".
var record: Dictionary


func _init(puzzle: Dictionary) -> void:
	record = puzzle
	record.merge(_EMPTY)
	id = record["id"]
	kind = record["kind"]
	title = record["title"]
	difficulty = record["difficulty"]
	chapter = record["chapter"]
	effort = record["effort"]
	fingerprint = record["fingerprint"]
	width = record["width"]
	height = record["height"]
	start = record.get("start", "")
	box = record.get("box", "")
	variant = record.get("variant", "")
	regions = record.get("regions", "")


## Reads a save, and refuses one that does not fit this level.
func decode(progress: String) -> Progress:
	var board := Progress.decode_sudoku(progress) if kind == "sudoku" else Progress.decode(progress)
	if board.error != "":
		return board
	if board.width != width or board.height != height:
		return Progress.refusal("the save is %dx%d, not %dx%d" % [board.width, board.height, width, height])
	return _check_givens(board) if kind == "sudoku" else _check_colors(board)


## The save for this level's cells and a sudoku's pencil marks, or "" if they make no board.
func encode(cells: PackedByteArray, marks: PackedInt32Array = PackedInt32Array()) -> String:
	if kind != "sudoku":
		return Progress.encode(cells, width)
	return Progress.encode_sudoku(cells, marks) if cells.size() == width * height else ""


## The picture of cells that [method decode] accepted.
func draw(cells: PackedByteArray) -> Image:
	var colors := PackedInt32Array()
	for color in _text("palette").split(","):
		colors.append(Color.html(color).to_abgr32())
	var states := _sudoku_states(cells) if kind == "sudoku" else cells
	var pixels := PackedInt32Array()
	pixels.resize(states.size())
	for cell in states.size():
		pixels[cell] = colors[states[cell]]
	return Image.create_from_data(width, height, false, Image.FORMAT_RGBA8, pixels.to_byte_array())


## What each cell of a board shows: the cell, and an index in a state set. A sudoku's set has its givens, its
## entries and its pencil marks.
func shown_states(board: Progress) -> Array[Vector2i]:
	var states: Array[Vector2i] = []
	var cells := board.cells
	if kind != "sudoku":
		for cell in cells.size():
			if cells[cell] != 0:
				states.append(Vector2i(cell, cells[cell] - 1))
		return states
	var givens := _text("givens")
	for cell in cells.size():
		if cells[cell] != 0:
			states.append(Vector2i(cell, cells[cell] - 1 + (width if givens[cell] == "0" else 0)))
		elif board.marks[cell] != 0:
			for bit in width:
				if (board.marks[cell] >> bit) & 1:
					states.append(Vector2i(cell, 2 * width + bit))
	return states


## The reveal, or else the solution.
func draw_completed() -> Image:
	if _text("revealPixels") == "":
		return draw(decode(_text("solution")).cells)
	var columns: int = record["revealWidth"]
	var rows: int = record["revealHeight"]
	var pixels := Marshalls.base64_to_raw(_text("revealPixels"))
	return Image.create_from_data(columns, rows, false, Image.FORMAT_RGBA8, pixels)


func _check_colors(board: Progress) -> Progress:
	for state in range(_text("palette").count("#"), 10):
		if board.cells.has(state):
			return Progress.refusal("the level has no colour for state %d" % state)
	return board


func _check_givens(board: Progress) -> Progress:
	var givens := Progress.decode_sudoku(_text("givens")).cells
	for cell in givens.size():
		if givens[cell] != 0 and givens[cell] != board.cells[cell]:
			return Progress.refusal("the save changes a given digit")
	return board


# A sudoku's palette is blank, given, entered.
func _sudoku_states(digits: PackedByteArray) -> PackedByteArray:
	var givens := _text("givens")
	var states := digits.duplicate()
	for cell in states.size():
		if states[cell] != 0:
			states[cell] = 2 if givens[cell] == "0" else 1
	return states


func _text(field: String) -> String:
	return record[field]
