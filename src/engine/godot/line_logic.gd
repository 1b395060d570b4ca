extends RefCounted
## The row or column in which a nonogram goes on most plainly. Written by `thumbgen pack`: edits are lost.

const Hint = preload("hint.gd")
const Rules = preload("rules.gd")

# A set of states has a bit for each. A cell without ink counts as crossed.
const _BLANK := 1 << Rules.CROSSED
const _ANY := 0x3fe


## The first new cell of the line that gives the most fills, or failing that the most crosses. Otherwise null.
static func deduce(lines: Array[PackedInt32Array], clues: Array[Array], board: PackedByteArray) -> Hint:
	var width := lines[0].size()
	var sets := PackedInt32Array()
	var next := PackedInt32Array()
	for state in board:
		next.append(_ANY if state == Rules.EMPTY else 1 << state)
	var best: Hint = null
	var most := Vector2i.ZERO
	# A line may only narrow a cell's colours, which a player cannot mark. So each round goes on from the last.
	while best == null and next != sets:
		var before := sets
		sets = next.duplicate()
		for line in lines.size():
			var cells := lines[line]
			var known := PackedInt32Array()
			var is_worth_it := false
			for cell in cells:
				known.append(sets[cell])
				is_worth_it = is_worth_it or (sets[cell] != before[cell] if before else board[cell] == Rules.EMPTY)
			var left := _narrow(clues[line], known) if is_worth_it else PackedInt32Array()
			var fills := PackedInt32Array()
			var crosses := PackedInt32Array()
			for at in left.size():
				next[cells[at]] &= left[at]
				if board[cells[at]] == Rules.EMPTY and left[at] & (left[at] - 1) == 0:
					(crosses if left[at] == _BLANK else fills).append(cells[at])
			if Vector2i(fills.size(), crosses.size()) > most:
				most = Vector2i(fills.size(), crosses.size())
				var reason := "row" if line < lines.size() - width else "column"
				best = Hint.new(fills[0] if fills else crosses[0], width, reason, cells)
	return best


# The states that each cell of a line has in some arrangement of its clue.
#
# The pattern is the clue's cells, packed tightly. An arrangement spells it, with spare blanks between the blocks. So it
# is a path through a table of how many cells of the pattern, and how many spare blanks, have been used.
static func _narrow(clue: Array[Vector2i], sets: PackedInt32Array) -> PackedInt32Array:
	var pattern := PackedInt32Array()
	var rests := PackedInt32Array()
	rests.resize(sets.size() + 1)
	for block in clue:
		if pattern and pattern[-1] == 1 << block.y:
			pattern.append(_BLANK)
		rests[pattern.size()] = _BLANK
		for _cell in block.x:
			pattern.append(1 << block.y)
	rests[pattern.size()] = _BLANK
	var spares := sets.size() - pattern.size()
	pattern.append(0)

	# An entry is 1 if the end can be reached from it, and then 2 if it can also be reached from the start. A further
	# row and column of 0 spare the tests for the table's edge.
	var across := spares + 2
	var table := PackedByteArray()
	table.resize((pattern.size() + 1) * across)
	table[(pattern.size() - 1) * across + spares] = 1
	for used in range(pattern.size() - 1, -1, -1):
		for spare in range(spares, -1, -1):
			var node := used * across + spare
			var ways := pattern[used] * table[node + across] | rests[used] * table[node + 1]
			if ways and ways & sets[used + spare]:
				table[node] = 1
	var left := PackedInt32Array()
	left.resize(sets.size())
	table[0] = 2
	for used in pattern.size():
		for spare in spares + 1:
			var node := used * across + spare
			if table[node] != 2:
				continue
			if table[node + across] and pattern[used] & sets[used + spare]:
				table[node + across] = 2
				left[used + spare] |= pattern[used]
			if table[node + 1] and rests[used] & sets[used + spare]:
				table[node + 1] = 2
				left[used + spare] |= _BLANK
	return left
