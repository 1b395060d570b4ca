extends RefCounted
## A theme, as `thumbgen pack` has worked it out for the board. Written by `thumbgen pack`: edits are lost.

var is_shaped: bool
var is_plain: bool
## The pieces of the kit that are the studio's own images.
var tiles: Dictionary[String, Texture2D] = {}
var tints_tile: bool
var colors: Dictionary[String, Color] = {}
## From the least cell up.
var sizes: Array[Size] = []

# How many pixels high the digits of a pixel font are, or 0.
var _digit_rows: int
var _digits: Array
var _small_digits: Array
var _symbols: Array


## The theme's lengths at one size of cell.
class Size:
	var cell: int
	var face: int
	var gap: int
	var thin: int
	var thick: int
	var border: int
	var frame: int
	var rim: int
	var symbol: int
	var radius: int
	var step: int
	var bevel: int
	var dot: int
	var cross: int
	var cross_tenths: int
	var cross_dot: int
	var clue: int
	var digit: int
	var note_2: int
	var note_3: int
	var note_4: int
	var margin: int
	var card_radius: int
	var card_border: int
	var blur: int
	var drop: int

	## The radius and the step of stairs, in a rectangle that lies so far inside a face.
	func corner(inset: int = 0) -> Vector2i:
		return Vector2i(radius if step or not radius else maxi(0, radius - inset), step)


## A number as it is set.
class Writing:
	## Each has a "path", with its "width" and "height".
	var glyphs: Array[Dictionary] = []
	var widths: Array[int] = []
	var gap: int
	var size: Vector2i


func _init(record: Dictionary) -> void:
	is_shaped = record["isShaped"]
	is_plain = record["isPlain"]
	tints_tile = record["tintsTile"]
	_digit_rows = record["digitRows"]
	_digits = record["digits"]
	_small_digits = record["smallDigits"]
	_symbols = record["symbols"]
	for role: String in record["colors"]:
		colors[role] = Color.html(str(record["colors"][role]))
	var rows: Array = record["sizes"]
	var names := str(rows[0]).split(" ")
	for row: String in rows.slice(1):
		var lengths := row.split(" ")
		sizes.append(Size.new())
		for column in names.size():
			sizes[-1].set(names[column].to_snake_case(), lengths[column].to_int())


## The last size that passes a test, or else the first.
func largest(test: Callable) -> Size:
	var low := 0
	var high := sizes.size()
	while high - low > 1:
		var middle := (low + high) >> 1
		if test.call(sizes[middle]):
			low = middle
		else:
			high = middle
	return sizes[low]


func size_near(cell: float) -> Size:
	return largest(func(size: Size) -> bool: return size.cell <= cell)


## Each digit is stretched to whole pixels, which keeps it sharp.
func write(digits: Array, height: int, percent_wide: int = 100) -> Writing:
	var writing := Writing.new()
	writing.gap = maxi(1, floori(height / float(_digit_rows) if _digit_rows else (height * percent_wide + 400) / 900.0))
	writing.size = Vector2i(-writing.gap, height)
	for digit: int in digits:
		var glyph: Dictionary = (_digits if height > _small_digits[0]["height"] else _small_digits)[digit]
		# The crumb rounds a half up as thumbgen does, which reckons in single precision.
		var width: float = glyph["aspect"] * height * percent_wide / 100 + 1e-6
		writing.glyphs.append(glyph)
		writing.widths.append(maxi(1, roundi(width)))
		writing.size.x += writing.widths[-1] + writing.gap
	return writing


## A number that is too wide is condensed first, and then set smaller.
func write_number(number: int, height: int, room: float = INF) -> Writing:
	var digits := Array(str(number).split()).map(str_to_var)
	var tries := [] if _digit_rows else [Vector2i(height, 100), Vector2i(height, 92), Vector2i(height, 84)]
	for lower: int in range(height, 5, -_digit_rows) if _digit_rows else range(height, 6, -1):
		tries.append(Vector2i(lower, 100 if _digit_rows else 76))
	for attempt: Vector2i in tries:
		var writing := write(digits, attempt.x, attempt.y)
		if writing.size.x <= room:
			return writing
	return write(digits, 5)


## The symbol of the ink with this state, which is nothing in a theme without symbols.
func write_symbol(state: int, side: int) -> Writing:
	var writing := Writing.new()
	writing.glyphs.assign([_symbols[maxi(0, state - 2)]] if side else [])
	writing.widths.append(side)
	writing.size = Vector2i(side, side)
	return writing
