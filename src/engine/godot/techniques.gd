extends RefCounted
## A sudoku's next digit, by the Easy and Medium techniques. Written by `thumbgen pack`: edits are lost.

const Hint = preload("hint.gd")

# From the easiest on. Each rules out some candidates.
const _ELIMINATIONS: Array[String] = ["pointing", "claiming", "common peers", "naked pair", "hidden pair"]

## For each blank cell, the digits that it may have, with bit 0 for the digit 1.
var marks := PackedInt32Array()

var _houses: Array[PackedInt32Array]
var _digits: PackedByteArray
var _side: int
# For each cell, a bit for each of its houses.
var _homes := PackedInt64Array()


func _init(houses: Array[PackedInt32Array], digits: PackedByteArray) -> void:
	_houses = houses
	_digits = digits
	_side = houses[0].size()
	_homes.resize(digits.size())
	for digit in digits:
		marks.append(0 if digit else (1 << _side) - 1)
	for house in houses.size():
		var placed := 0
		for cell in houses[house]:
			placed |= (1 << digits[cell]) >> 1
			_homes[cell] |= 1 << house
		_rule_out(houses[house], placed)


## Rules out candidates until a digit follows. The reason is the hardest technique that this took. Otherwise null.
func deduce() -> Hint:
	var hardest := -1
	var cells := PackedInt32Array()
	var single := _single()
	var rank := 0
	while single == null and rank < _ELIMINATIONS.size():
		var found := _eliminate(_ELIMINATIONS[rank])
		if found and rank >= hardest:
			hardest = rank
			cells = found
		rank = 0 if found else rank + 1
		single = _single() if found else null
	if single != null and hardest >= 0:
		single.reason = _ELIMINATIONS[hardest]
		single.cells = cells
	return single


func _single() -> Hint:
	for house in _houses:
		var blanks := _places(house, -1)
		if blanks.size() == 1:
			return Hint.new(blanks[0], _side, "full house", house)
	for house: int in _of_kind(true) + _of_kind(false):
		var once := 0
		var twice := 0
		for cell in _houses[house]:
			twice |= once & marks[cell]
			once |= marks[cell]
		var lone := once & ~twice
		if lone:
			return Hint.new(_places(_houses[house], lone & -lone)[0], _side, "hidden single", _houses[house])
	for cell in marks.size():
		if _is_one(marks[cell]):
			var is_seen := func(other: int) -> bool: return _digits[other] and _homes[other] & _homes[cell]
			return Hint.new(cell, _side, "naked single", PackedInt32Array(range(marks.size()).filter(is_seen)))
	return null


# Applies a technique in the first place where it rules something out, and gives the cells that do so.
func _eliminate(technique: String) -> PackedInt32Array:
	var cells := PackedInt32Array()
	var is_locked := technique in ["pointing", "claiming"]
	for house: int in _of_kind(technique == "pointing") if is_locked else range(_houses.size()):
		match technique:
			"naked pair":
				cells = _naked_pair(_houses[house])
			"hidden pair":
				cells = _hidden_pair(_houses[house])
			_:
				cells = _locked(house, is_locked)
		if cells:
			break
	return cells


# A cell that sees every place of a digit in a house cannot have that digit.
func _locked(house: int, is_in_one_house: bool) -> PackedInt32Array:
	for digit in _side:
		var places := _places(_houses[house], 1 << digit)
		# The other houses through which a cell may see the first place, or all of them.
		var through := _homes[places[0]] & ~(1 << house) if places else 0
		for cell in places if is_in_one_house else PackedInt32Array():
			through &= _homes[cell]
		var hit := PackedInt32Array()
		for other in _houses.size() if through else 0:
			for cell in _places(_houses[other], 1 << digit) if through >> other & 1 else PackedInt32Array():
				if not _homes[cell] >> house & 1 and _sees_all(cell, places):
					hit.append(cell)
		if _rule_out(hit, 1 << digit):
			return places
	return PackedInt32Array()


# Two cells of a house have only the same two digits, so the rest of the house has neither.
func _naked_pair(house: PackedInt32Array) -> PackedInt32Array:
	for cell in house:
		var digits := marks[cell]
		if not _is_one(digits & (digits - 1)):
			continue
		var pair := PackedInt32Array()
		var others := PackedInt32Array()
		for other in house:
			(pair if marks[other] == digits else others).append(other)
		if pair.size() == 2 and _rule_out(others, digits):
			return pair
	return PackedInt32Array()


# Two digits have only the same two places in a house, so those cells have no other digit.
func _hidden_pair(house: PackedInt32Array) -> PackedInt32Array:
	var places: Array[PackedInt32Array] = []
	for digit in _side:
		places.append(_places(house, 1 << digit))
	for pair in places:
		var is_pair := pair.size() == 2 and places.count(pair) == 2
		if is_pair and _rule_out(pair, ~(1 << places.find(pair) | 1 << places.rfind(pair))):
			return pair
	return PackedInt32Array()


# The boxes, or else the rows, columns and diagonals.
func _of_kind(is_box: bool) -> Array:
	return range(2 * _side, 3 * _side) if is_box else range(2 * _side) + range(3 * _side, _houses.size())


func _sees_all(cell: int, places: PackedInt32Array) -> bool:
	for place in places:
		if not _homes[cell] & _homes[place]:
			return false
	return true


# Those of the cells that may have any of the digits.
func _places(cells: PackedInt32Array, digits: int) -> PackedInt32Array:
	var places := PackedInt32Array()
	for cell in cells:
		if marks[cell] & digits:
			places.append(cell)
	return places


# The result says whether any of the cells had one of the digits.
func _rule_out(cells: PackedInt32Array, digits: int) -> bool:
	var places := _places(cells, digits)
	for cell in places:
		marks[cell] &= ~digits
	return not places.is_empty()


static func _is_one(digits: int) -> bool:
	return digits != 0 and digits & (digits - 1) == 0
