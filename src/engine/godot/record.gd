extends RefCounted
## A level that the game adds as it runs. Written by `thumbgen pack`: edits are lost.

const Progress = preload("progress.gd")
const Rules = preload("rules.gd")

const _KEYS: Array[String] = ["id", "solution", "givens", "title", "palette", "box", "variant"]
const _USUAL_BOXES := {4: "2x2", 6: "3x2", 8: "4x2", 9: "3x3", 12: "4x3", 16: "4x4"}
const _PALETTE := "^#[0-9a-f]{6}([0-9a-f]{2})?(,#[0-9a-f]{6}([0-9a-f]{2})?){2,9}\\z"

## What a manifest would have for the level.
var fields := {}
## Why the record makes no level, or "".
var error := ""

# How many states need a colour.
var _states := 3


## [param themes] has a look of each theme.
func _init(record: Dictionary, themes: Array[Dictionary]) -> void:
	for key in _KEYS:
		fields[key] = "" if record.get(key) == null else record[key]
		if fields[key] is not String:
			error = "the level's %s is not a string" % key
			return
	var is_sudoku := _text("givens") != ""
	if _text("id") == "":
		error = "the level has no id"
	elif _text("variant") != "" and not (is_sudoku and _text("variant") == "diagonal"):
		error = 'this level cannot be added with the variant "%s"' % _text("variant")
	else:
		error = _read_sudoku() if is_sudoku else _read_nonogram()
	if error == "":
		error = _read_palettes(themes, "sudokuPalette" if is_sudoku else "nonogramPalette")
	fields["fingerprint"] = _text("givens" if is_sudoku else "solution")
	fields["title"] = _text("title" if _text("title") != "" else "id")


func _read_nonogram() -> String:
	var board := Progress.decode(_text("solution"))
	if board.error != "":
		return "in the solution, " + board.error
	for cell in board.cells.size():
		_states = maxi(_states, board.cells[cell] + 1)
		board.cells[cell] = board.cells[cell] if Rules.is_ink(board.cells[cell]) else Rules.EMPTY
	fields.merge({"kind": "nonogram", "width": board.width, "height": board.height, "box": ""}, true)
	fields["solution"] = Progress.encode(board.cells, board.width)
	fields["shape"] = "nonogram_%dx%d" % [board.width, board.height]
	return ""


func _read_sudoku() -> String:
	var board := Progress.decode_sudoku(_text("solution"))
	var start := Progress.decode_sudoku(_text("givens"))
	if board.error != "" or start.error != "":
		return "in the solution, " + board.error if board.error != "" else "in the givens, " + start.error
	var side := board.width
	for cell in start.cells.size():
		if start.width != side or start.cells[cell] not in [0, board.cells[cell]]:
			return "the solution does not fit the givens"
	var box: String = _text("box") if _text("box") != "" else _USUAL_BOXES[side]
	if RegEx.create_from_string("^[2-8]x[2-8]\\z").search(box) == null or int(box[0]) * int(box[2]) != side:
		return "boxes of %s do not fit" % box
	var is_diagonal := _text("variant") != ""
	var houses := Rules.houses_of(side, Rules.regions_of(side, box, ""), is_diagonal)
	if board.cells.has(0) or Rules.conflicts_of(houses, board.cells):
		return "the solution has a blank, or breaks a rule"
	var is_classic := side == 9 and not is_diagonal
	fields.merge({"kind": "sudoku", "width": side, "height": side, "box": "" if is_classic else box}, true)
	fields["solution"] = Progress.encode_sudoku(board.cells)
	fields["givens"] = Progress.encode_sudoku(start.cells)
	fields["shape"] = "sudoku_%dx%d" % [side, side] + ("" if is_classic else "_box" + box)
	fields["shape"] += "_diagonal" if is_diagonal else ""
	return ""


func _read_palettes(themes: Array[Dictionary], key: String) -> String:
	var palettes := PackedStringArray()
	for look in themes:
		var usual := ",".join(str(look.get(key, "")).split(",").slice(0, _states))
		var colors := _text("palette").to_lower() if _text("palette") != "" else usual
		if RegEx.create_from_string(_PALETTE).search(colors) == null or colors.get_slice_count(",") < _states:
			return "the level needs a palette of %d to 10 colours, each as #rrggbb" % _states
		palettes.append(colors)
	fields["palettes"] = ";".join(palettes)
	return ""


func _text(key: String) -> String:
	return fields[key]
