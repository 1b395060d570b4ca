extends RefCounted
## Previews, copied together from the pieces in a pack's manifests. Written by `thumbgen pack`: edits are lost.

const _MOST_LAYOUTS := 64

var _recipes := {}
var _state_sets := {}
var _records := {}
var _pieces := {}
var _layouts := {}


class Piece:
	## Null if it has no pixels.
	var image: Image
	var whole: Rect2i
	## Within a cell.
	var place: Vector2i


## A recipe's cells while they are blank.
class Layout:
	var blank: Image
	var corners: Array[Vector2i] = []
	## For each cell, the ids of the pieces for its states.
	var states: Array[PackedStringArray] = []


func add(manifest: Dictionary) -> void:
	for recipe: Dictionary in manifest.get("recipes", []):
		_recipes["%s %s" % [recipe["kind"], recipe["id"]]] = recipe
	for state_set: Dictionary in manifest.get("stateSets", []):
		_state_sets[state_set["id"]] = str(state_set["pieces"]).split(" ")
	for record: Dictionary in manifest.get("pieces", []):
		_records[record["id"]] = record


## [param name] is a recipe's kind, a space and its id.
func has(name: String) -> bool:
	return _recipes.has(name)


func is_smooth(name: String) -> bool:
	return _recipes[name]["filter"] == "linear"


## Each of [param states] is a cell, and the index in a state set of something that it shows.
func draw(name: String, states: Array[Vector2i]) -> Image:
	var recipe: Dictionary = _recipes[name]
	var layout := _layout(name)
	var cells := _copy(layout.blank)
	for state in states:
		var id := layout.states[state.x][state.y]
		var piece: Piece = _pieces.get(id)
		if piece == null:
			piece = _piece(id)
		if piece.image != null:
			cells.blit_rect(piece.image, piece.whole, layout.corners[state.x] + piece.place)
	var size := _pair(recipe, "width", "height")
	if cells.get_size() != size:
		cells = _shrink(cells, size)
	var picture := _copy(_piece(str(recipe["ground"])).image)
	picture.blit_rect(cells, Rect2i(Vector2i.ZERO, size), _pair(recipe, "x", "y"))
	return picture


func _layout(name: String) -> Layout:
	if _layouts.has(name):
		return _layouts[name]
	var recipe: Dictionary = _recipes[name]
	var count := _pair(recipe, "columns", "rows")
	var cell_size := Vector2i(Vector2(_pair(recipe, "width", "height")) / Vector2(count)).max(Vector2i.ONE)
	var blanks: Array[Piece] = []
	var state_sets: Array[PackedStringArray] = []
	for tile in str(recipe["tiles"]).split(" "):
		blanks.append(_piece(tile.get_slice(":", 0)))
		state_sets.append(_state_sets.get(tile.get_slice(":", 1), PackedStringArray()))
	var tiles := str(recipe["cells"]).split_floats(" ", false)
	if tiles.is_empty():
		tiles.resize(count.x * count.y)
		tiles.fill(0)

	var layout := Layout.new()
	layout.blank = Image.create(count.x * cell_size.x, count.y * cell_size.y, false, Image.FORMAT_RGBA8)
	for y in count.y:
		for x in count.x:
			var tile := int(tiles[y * count.x + x])
			var corner := Vector2i(x, y) * cell_size
			layout.blank.blit_rect(blanks[tile].image, blanks[tile].whole, corner)
			layout.corners.append(corner)
			layout.states.append(state_sets[tile])
	if _layouts.size() >= _MOST_LAYOUTS:
		_layouts.clear()
	_layouts[name] = layout
	return layout


# Each is decoded when it is first used.
func _piece(id: String) -> Piece:
	if _pieces.has(id):
		return _pieces[id]
	var record: Dictionary = _records[id]
	var piece := Piece.new()
	piece.place = _pair(record, "x", "y")
	piece.whole.size = _pair(record, "width", "height")
	if piece.whole.has_area():
		piece.image = _decode_runs(Marshalls.base64_to_raw(str(record["pixels"])), piece.whole.size)
	_pieces[id] = piece
	return piece


# A run starts with its length less one. From 128 on it repeats the row above, and otherwise a colour follows.
static func _decode_runs(runs: PackedByteArray, size: Vector2i) -> Image:
	var pixels := PackedInt32Array()
	var at := 0
	while at < runs.size():
		var length := runs[at] % 128 + 1
		if runs[at] < 128:
			var color := runs.decode_s32(at + 1)
			for _pixel in length:
				pixels.append(color)
			at += 5
			continue
		for done in range(0, length, size.x):
			var above := pixels.size() - size.x
			pixels.append_array(pixels.slice(above, above + mini(length - done, size.x)))
		at += 1
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, pixels.to_byte_array())


# Each pixel is the mean of the cells that it covers, weighted by their alpha.
static func _shrink(cells: Image, size: Vector2i) -> Image:
	var count := cells.get_size()
	var columns := _overlaps(size.x, count.x)
	var bytes := PackedByteArray()
	for rows in _overlaps(size.y, count.y):
		for across in columns:
			var sum := Color(0, 0, 0, 0)
			for row in rows:
				for column in across:
					var color := cells.get_pixel(int(column.x), int(row.x))
					sum += Color(color, 1) * (color.a * row.y * column.y)
			var mean := sum / sum.a if sum.a > 0 else sum
			mean.a = sum.a / (count.x * count.y)
			bytes.append_array([mean.r8, mean.g8, mean.b8, mean.a8])
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, bytes)


# For each pixel along one axis, the cells under it, each with its share.
static func _overlaps(pixels: int, cells: int) -> Array[PackedVector2Array]:
	var all: Array[PackedVector2Array] = []
	for pixel in pixels:
		var start := pixel * cells
		var shares := PackedVector2Array()
		for cell in range(floori(start / float(pixels)), ceili((start + cells) / float(pixels))):
			shares.append(Vector2(cell, mini(start + cells, (cell + 1) * pixels) - maxi(start, cell * pixels)))
		all.append(shares)
	return all


static func _copy(image: Image) -> Image:
	var copy := Image.new()
	copy.copy_from(image)
	return copy


static func _pair(record: Dictionary, first: String, second: String) -> Vector2i:
	var x: int = record[first]
	var y: int = record[second]
	return Vector2i(x, y)
