extends RefCounted
## What a board tells its player, without a look at the solution. Written by `thumbgen pack`: edits are lost.
##
## A block is a run of filled cells, and so one number of a clue. Its x is its length, and its y is its ink's state.

const EMPTY := 0
const CROSSED := 2


static func is_ink(state: int) -> bool:
	return state != EMPTY and state != CROSSED


static func blocks_of(line: PackedByteArray) -> Array[Vector2i]:
	var blocks: Array[Vector2i] = []
	for at in line.size():
		if not is_ink(line[at]):
			continue
		if at == 0 or line[at - 1] != line[at]:
			blocks.append(Vector2i(0, line[at]))
		blocks[-1].x += 1
	return blocks


## Which numbers of a clue are done. Blocks pair up with numbers from each end, as far as the first empty cell.
static func done_numbers(clue: Array[Vector2i], line: PackedByteArray) -> Array[bool]:
	var blocks := blocks_of(line)
	var head := blocks_of(line.slice(0, line.find(EMPTY)) if line.has(EMPTY) else line)
	var tail := blocks_of(line.slice(line.rfind(EMPTY) + 1))
	var from_start := 0
	while from_start < mini(clue.size(), head.size()) and clue[from_start] == head[from_start]:
		from_start += 1
	var from_end := 0
	while from_end < mini(clue.size(), tail.size()) and clue[-1 - from_end] == tail[-1 - from_end]:
		from_end += 1
	# A number or a block that both ends claim counts for neither.
	var pairs := mini(clue.size(), blocks.size())
	var first := clue.size() if blocks == clue else mini(from_start, pairs - from_end)
	var last := mini(from_end, pairs - from_start)
	var done: Array[bool] = []
	for index in clue.size():
		done.append(index < first or index >= clue.size() - last)
	return done


## Each cell's box or region in a sudoku, from 0.
static func regions_of(side: int, box: String, regions: String) -> PackedByteArray:
	var numbers := PackedByteArray()
	if regions != "":
		for symbol in regions:
			numbers.append("123456789ABCDEFG".find(symbol))
		return numbers
	var size := (box if box != "" else "3x3").split_floats("x")
	for y in side:
		for x in side:
			numbers.append(y - y % int(size[1]) + floori(x / size[0]))
	return numbers


## A board's rows and then its columns, as lists of cells.
static func lines_of(width: int, height: int) -> Array[PackedInt32Array]:
	var lines: Array[PackedInt32Array] = []
	for y in height:
		lines.append(PackedInt32Array(range(y * width, (y + 1) * width)))
	for x in width:
		lines.append(PackedInt32Array(range(x, width * height, width)))
	return lines


## What must hold each digit of a sudoku once: its rows, columns, regions and any diagonals.
static func houses_of(side: int, regions: PackedByteArray, has_diagonals: bool) -> Array[PackedInt32Array]:
	var houses := lines_of(side, side)
	houses.resize(3 * side)
	for cell in regions.size():
		houses[2 * side + regions[cell]].append(cell)
	if has_diagonals:
		houses.append(PackedInt32Array(range(0, side * side, side + 1)))
		houses.append(PackedInt32Array(range(side - 1, side * side - 1, side - 1)))
	return houses


## The cells whose digit comes again in one of their houses.
static func conflicts_of(houses: Array[PackedInt32Array], cells: PackedByteArray) -> Array[int]:
	var found := {}
	for house in houses:
		# By digit, the first cell that has it.
		var firsts := {}
		for cell in house:
			var first: int = firsts.get_or_add(cells[cell], cell)
			if first != cell and cells[cell] != 0:
				found.merge({first: true, cell: true})
	var conflicts: Array[int] = []
	conflicts.assign(found.keys())
	conflicts.sort()
	return conflicts
