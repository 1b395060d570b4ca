extends RefCounted
## One cell that a player can set next, and why. Written by `thumbgen pack`: edits are lost.

var x: int
var y: int
## What belongs in that cell. A nonogram's empty cell gets a cross.
var value: int
## "mistake", "row", "column", the name of a sudoku technique, or "solution".
var reason: String
## The indexes of the cells that show why.
var cells: PackedInt32Array


func _init(cell: int, width: int, why: String, shown: PackedInt32Array) -> void:
	x = cell % width
	y = floori(cell / float(width))
	reason = why
	cells = shown.duplicate()
