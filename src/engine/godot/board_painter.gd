extends RefCounted
## Paints a game as `thumbgen board` does. Written by `thumbgen pack`: edits are lost.
##
## Side 0 is that of the rows' clues, and side 1 that of the columns'.

const Game = preload("game.gd")
const Hint = preload("hint.gd")
const Kit = preload("board_kit.gd")
const Layout = preload("board_layout.gd")
const Pen = preload("board_pen.gd")
const Rules = preload("rules.gd")
const Shades = preload("board_colors.gd")

const NOWHERE := Layout.NOWHERE
# The strength of what a hint would put into its cell.
const _GHOST := 0xa0
# How much of the card the reveal takes.
const _REVEAL_SHARE := 0.9

var _pen: Pen
var _layout: Layout
var _kit: Kit
var _game: Game
var _colors: Dictionary[String, Color]
var _shades: Shades
# The columns and rows from one thick line to the next.
var _block := Vector2i(5, 5)
var _moment: Moment
var _size: Kit.Size
var _places: Array[Vector2i]


## What a board shows besides its game.
class Moment:
	## With a drag that is under way.
	var cells: PackedByteArray
	var crosshair := NOWHERE
	var selection := Rect2i()
	## The cells that have the selected digit.
	var equals := PackedInt32Array()
	var mistakes := PackedInt32Array()
	var hint: Hint
	## Where a drag over the selection has got to.
	var drag_end := NOWHERE
	var reveal: Texture2D
	## The reveal's opacity.
	var revealed := 0.0


func _init(pen: Pen, layout: Layout) -> void:
	_pen = pen
	_layout = layout
	_kit = layout.kit
	_game = layout.game
	_colors = _kit.colors
	_shades = Shades.new(_kit, str(_game.level.record["palette"]).split(","))
	if _game.level.variant == "jigsaw":
		_block = layout.whole.size
	elif _game.level.kind == "sudoku":
		var box := _game.level.box if _game.level.box else "3x3"
		_block = Vector2i(box[0].to_int(), box[2].to_int())


func paint(moment: Moment) -> void:
	_moment = moment
	_size = _layout.size
	_places = Layout.places_in(_layout.visible())
	_pen.layer(_layout.bounds, 1)
	_card()
	if _game.level.kind == "sudoku":
		_sudoku()
	elif moment.revealed < 1:
		_nonogram()
	_pen.layer(_layout.bounds, moment.revealed if moment.reveal else 1.0)
	if moment.reveal:
		var scales := Vector2(_layout.content.size) / moment.reveal.get_size()
		var most := _REVEAL_SHARE * minf(scales.x, scales.y)
		var size := moment.reveal.get_size() * (floorf(most) if most >= 1 else most)
		# On the card itself, a picture's black or white parts might vanish.
		if _game.level.record["revealPixels"]:
			_pen.rounded(_layout.content, _layout.fit.corner(), _colors["shadedPaper"])
		_pen.image(Layout.centered(_layout.content, size.round()), moment.reveal, Color.WHITE)
	elif moment.drag_end != NOWHERE:
		_length(moment.selection, moment.drag_end)


func _card() -> void:
	var card := _layout.card
	var fit := _layout.fit
	var corner := Vector2i(fit.card_radius, fit.dot)
	if _colors["card"].a == 0 and fit.card_radius == 0:
		_pen.fill(card, _colors["empty"])
	elif fit.blur:
		_pen.shadow(Rect2i(card.position + Vector2i(0, fit.drop), card.size), corner.x, fit.blur, _colors["shadow"])
	else:
		_pen.rounded(Rect2i(card.position + Vector2i.ONE * fit.drop, card.size), corner, _colors["shadow"])
	_pen.rounded(card, corner, _colors["card"])
	_pen.outline(card, fit.card_border, corner, _colors["cardBorder"])


# The costly layers are kept while only the crosshair moves.
func _nonogram() -> void:
	var hint := _advice()
	var has_own_paper := _shades.paper != _colors["empty"]
	for side in 2:
		_bands(side)
	for place: Vector2i in _places if _clip(-1, "ground", [_moment.cells] if has_own_paper else []) else []:
		_ground(place, _colors["empty"] if Rules.is_ink(_value(place)) else _shades.paper)
	# A tint would muddy fills that stand out as tiles, and shows well enough in the gaps between them.
	if _size.gap:
		_tints()
	if _clip(-1, "fills", [_moment.cells]):
		_fills()
	if not _size.gap:
		_tints()
	for place: Vector2i in _places if _clip(-1, "crosses", [_moment.cells]) else []:
		if _value(place) == Rules.CROSSED:
			_cross(place, _shades.cross)
	_clip()
	if hint and hint.value == Rules.CROSSED:
		_cross(Vector2i(hint.x, hint.y), Shades.faded(_shades.cross, _GHOST))
	elif hint:
		_fill(Vector2i(hint.x, hint.y), Shades.faded(_shades.inks[hint.value].color, _GHOST))
	for side in 2:
		if _clip(side, "numbers %d" % side, [_game.cells.duplicate()]):
			_numbers(side)
	_frames()


func _fills() -> void:
	for place in _places:
		var state := _value(place)
		if Rules.is_ink(state):
			_fill(place, _shades.inks[state].color, _shades.inks[state].rim)
			if _size.symbol and _shades.inks.size() > 3:
				_pen.write(_face(place), _kit.write_symbol(state, _size.symbol), _shades.inks[state].symbol)
	_lines()
	_seams()


func _sudoku() -> void:
	var conflicts := _game.conflicts()
	var hint := _advice()
	_clip()
	for place in _places:
		_ground(place, _colors["empty"])
		if _value(place):
			_tile(place, "given" if _game.is_given(place) else "entered", Color.WHITE)
	if _game.level.variant == "diagonal":
		var area := _layout.faces(_layout.area(Vector2i.ZERO, _layout.whole.size))
		var square := Layout.centered(area, area.size - area.size % _size.dot if _size.dot else area.size)
		_pen.diagonals(square, maxf(1, _size.cell / 24.0), _size.dot, _colors["diagonal"])
	_tints()
	for place in _places:
		var is_conflict := _index(place) in conflicts
		if is_conflict:
			_pen.rounded(_face(place), _size.corner(), _colors["conflictTint"])
		var role := "given" if _game.is_given(place) else "conflict" if is_conflict else "entered"
		if _value(place):
			_pen.write(_face(place), _kit.write([_value(place)], _size.digit), _colors[role])
		elif hint and place == Vector2i(hint.x, hint.y):
			_pen.write(_face(place), _kit.write([hint.value], _size.digit), Shades.faded(_colors[role], _GHOST))
		else:
			_notes(_face(place), _game.marks[_index(place)])
	_lines()
	_frames()


# Each pencil mark has a place of its own, so where there is no room for its digit a dot tells as much.
func _notes(face: Rect2i, marks: int) -> void:
	var across := ceili(sqrt(_game.level.width))
	var side := floori(_size.face / float(across))
	var corner := Layout.centered(face, Vector2i(across, ceili(_game.level.width / float(across))) * side).position
	var height: int = [_size.note_2, _size.note_3, _size.note_4][across - 2]
	for bit in _game.level.width if marks else 0:
		var slot := Rect2i(corner + Vector2i(bit % across, floori(bit / float(across))) * side, Vector2i.ONE * side)
		if marks >> bit & 1 and side >= 6:
			_pen.write(slot, _kit.write([bit + 1], height), _colors["note"])
		elif marks >> bit & 1:
			_pen.fill(Layout.centered(slot, Vector2i.ONE * (side >> 1)), _colors["note"])


func _ground(place: Vector2i, paper: Color) -> void:
	var is_shaded := (floori(place.x / float(_block.x)) + floori(place.y / float(_block.y))) % 2 == 1
	if not _tile(place, "shaded" if is_shaded else "empty", Color.WHITE):
		var plain := _colors["empty"] if _kit.is_shaped else _shades.paper
		_tint(_layout.area(place), plain.blend(_colors["shade"]) if is_shaded else plain)
	if _kit.is_shaped and paper != _colors["empty"]:
		_tint(_layout.area(place), paper)


func _fill(place: Vector2i, color: Color, rim: Color = Color.TRANSPARENT) -> void:
	if _tile(place, "ink", color if _kit.tints_tile else Color.WHITE):
		return
	var lip := Shades.faded(_colors["lip"], color.a8)
	var margin := 0 if _size.gap else floori(_size.cell / 10.0)
	_tint(_layout.area(place), color)
	if _size.bevel:
		_pen.lip(_face(place), _size.bevel, _size.corner(), lip)
	if _size.bevel and _size.step:
		_pen.outline(_face(place), _size.step, _size.corner(), lip)
	if rim.a > 0:
		_pen.outline(_face(place).grow(-margin), _size.rim, _size.corner(margin), rim)


func _cross(place: Vector2i, color: Color) -> void:
	if not _tile(place, "cross", Color.WHITE):
		var square := Layout.centered(_face(place), Vector2i.ONE * _size.cross)
		_pen.cross(square, _size.cross_tenths / 10.0, _size.cross_dot, color)


# Draws the studio's own image for a piece of the kit, and says whether it has one.
func _tile(place: Vector2i, piece: String, tint: Color) -> bool:
	if _kit.tiles.has(piece):
		_pen.image(_layout.area(place), _kit.tiles[piece], tint)
	return _kit.tiles.has(piece)


func _lines() -> void:
	var is_jigsaw := _game.level.variant == "jigsaw"
	var thick := _size.frame if is_jigsaw else _size.thick
	var border := _size.frame if is_jigsaw else _size.border
	var whole := _layout.area(Vector2i.ZERO, _layout.whole.size)
	var extent := _straddling(whole, border) if border else _layout.faces(whole)
	var thicks: Array[Rect2i] = []
	for side in 2:
		var count := _layout.whole.size[1 - side]
		for line in count + 1:
			var is_thick := thick > 0 and (line % _block[1 - side] == 0 or line == count)
			var rect := _turned(extent, side)
			rect.size.y = border if line % count == 0 else thick if is_thick else _size.thin
			rect.position.y = whole.position[1 - side] + line * _size.cell - (rect.size.y >> 1)
			if is_thick:
				thicks.append(_turned(rect, side))
			elif rect.has_area():
				_pen.fill(_turned(rect, side), _colors["faint" if _size.thin == _size.thick else "thin"])
	for place: Vector2i in _places if is_jigsaw else []:
		for side in 2:
			var before := place + (Vector2i.LEFT if side else Vector2i.UP)
			var wall := _turned(_straddling(_layout.area(place), thick), side)
			if _layout.whole.has_point(before) and _game.regions[_index(before)] != _game.regions[_index(place)]:
				thicks.append(_turned(Rect2i(wall.position, Vector2i(wall.size.x, thick)), side))
	for rect in thicks:
		_pen.fill(rect, _colors["wall" if is_jigsaw else "thick"])


# Lightens the line between fills that would hide it, so that they can still be counted.
func _seams() -> void:
	for place: Vector2i in _places.filter(_hides_lines) if _size.thin and _size.gap <= _size.thin else []:
		var face := _face(place)
		var has_below := _hides_lines(place + Vector2i.DOWN)
		var corner := _size.thin if has_below and _hides_lines(place + Vector2i.ONE) else 0
		if _hides_lines(place + Vector2i.RIGHT):
			_pen.fill(Rect2i(face.end.x, face.position.y, _size.thin, _size.face + corner), _shades.seam)
		if has_below:
			_pen.fill(Rect2i(face.position.x, face.end.y, _size.face, _size.thin), _shades.seam)


func _hides_lines(place: Vector2i) -> bool:
	return _layout.whole.has_point(place) and Rules.is_ink(_value(place)) and _shades.inks[_value(place)].hides_lines


func _tints() -> void:
	var hint := _advice()
	var hint_side := ["row", "column"].find(hint.reason) if hint else -1
	for side in 2 if _moment.crosshair != NOWHERE else 0:
		_tint_line(side, _moment.crosshair, _colors["hoverTint"])
	if hint_side >= 0:
		_tint_line(hint_side, Vector2i(hint.x, hint.y), _colors["hintTint"])
	_clip()
	if _moment.selection.has_area():
		_tint(_layout.area(_moment.selection.position, _moment.selection.size), _colors["selectionTint"])
	for cell in hint.cells if hint and hint_side < 0 else _moment.equals:
		_tint(_area_of(cell), _colors["hintTint"])
	for cell in _moment.mistakes:
		_tint(_area_of(cell), _colors["mistakeTint"])


# A row or a column with its clue.
func _tint_line(side: int, place: Vector2i, color: Color) -> void:
	var strip := _turned(_face(place) if _kit.is_shaped else _layout.area(place), side)
	var ends := _layout.faces(_layout.view) if _kit.is_shaped else _layout.content
	strip.position.x = (_layout.content if _layout.gutters[side].depth else ends).position[side]
	strip.size.x = ends.end[side] - strip.position.x
	_clip(side)
	_pen.rounded(_turned(strip, side), _size.corner(), color)


func _frames() -> void:
	var hint := _advice()
	_clip()
	if _moment.selection.has_area():
		_frame(_layout.area(_moment.selection.position, _moment.selection.size), _colors["highlight"])
	for cell in _moment.mistakes:
		_frame(_area_of(cell), _colors["conflict"])
	if hint:
		_frame(_layout.area(Vector2i(hint.x, hint.y)), _colors["highlight"])


func _frame(area: Rect2i, color: Color) -> void:
	var outer := _straddling(area, _size.frame)
	_pen.outline(outer, _size.frame, _size.corner(outer.position.x - _layout.faces(area).position.x), color)


# Shades every other line's clue. Where gaps part the lines, every one has a band.
func _bands(side: int) -> void:
	_clip(side)
	for line: int in _visible_lines(side):
		if _size.gap or line % 2 == 0:
			_pen.rounded(_turned(_strip(side, line), side), _size.corner(), _colors["band"])


func _numbers(side: int) -> void:
	var gutter := _layout.gutters[side]
	for line: int in _visible_lines(side):
		var clue: Array = _layout.clues[side][line]
		var done := _game.column_done(line) if side else _game.row_done(line)
		if done.is_empty():
			var cells := Layout.places_in(_turned(Rect2i(0, line, _layout.whole.size[side], 1), side))
			var has_ink := func(place: Vector2i) -> bool: return Rules.is_ink(_game.cells[_index(place)])
			done.append(_game.cells.count(Rules.EMPTY) < _game.cells.size() and not cells.any(has_ink))
		var slot := _strip(side, line)
		slot.position.x = slot.end.x - gutter.padding
		for index in range(clue.size() - 1, -1, -1):
			var block: Vector2i = clue[index]
			slot.size.x = gutter.lengths[block.x]
			slot.position.x -= slot.size.x
			var color := _colors["done" if done[index] else "clue"]
			var room := slot
			if _layout.has_chips and block.x > 0:
				color = _chip(slot, side, block.y, done[index])
				room = slot.grow_side(SIDE_LEFT, -_size.symbol)
			_pen.write(_turned(room, side), gutter.writings[block.x], color)


# Draws the ground and the symbol of a number, whose slot is as if on the left, and gives the colour to write in.
func _chip(slot: Rect2i, side: int, state: int, is_done: bool) -> Color:
	var colors := _shades.inks[state].dim_chip if is_done else _shades.inks[state].chip
	var whole := Layout.centered(slot, Vector2i(slot.size.x - _size.cell + _size.face, _size.face))
	var margin := 0 if _size.gap else floori(_size.cell / 20.0)
	var corner := _size.corner(margin) if _kit.is_shaped else Vector2i((_size.cell >> 2) - margin, 0)
	_pen.rounded(_turned(whole, side).grow(-margin), corner, colors[0])
	if colors[1].a > 0:
		_pen.outline(_turned(whole, side).grow(-margin), _size.rim, corner, colors[1])
	var room := Rect2i(whole.position.x + floori(_size.cell / 6.0), whole.position.y, _size.symbol, _size.face)
	_pen.write(_turned(room, side), _kit.write_symbol(state, _size.symbol), colors[2])
	return colors[2]


# The length of a drag stands beside its end, where a finger does not hide it.
func _length(cells: Rect2i, end: Vector2i) -> void:
	var side := 0 if cells.size.x > 1 else 1
	var size := _kit.size_near(maxf(_size.cell, _layout.short_side() / 11.0))
	var bubble := Layout.centered(_turned(_layout.area(end), side), Vector2i.ONE * size.cell)
	var away := (3 * size.cell) >> 1
	bubble.position.x = clampi(bubble.position.x, 0, _layout.bounds.size[side] - size.cell)
	bubble.position.y += -away if bubble.position.y >= away else away
	var writing := _kit.write_number(cells.get_area(), size.clue, size.face)
	var corner := Vector2i(2 * size.dot if size.dot else size.cell, size.dot)
	_pen.rounded(_turned(bubble, side), corner, _colors["highlight"])
	_pen.write(_turned(bubble, side), writing, Shades.black_or_white(_colors["highlight"]))


func _visible_lines(side: int) -> Array:
	return range(_places[0][1 - side], _places[-1][1 - side] + 1)


# The room of a clue, as if on the left.
func _strip(side: int, line: int) -> Rect2i:
	var gutter := _layout.gutters[side]
	var top := _face(Vector2i(line, line)).position[1 - side]
	return Rect2i(_layout.content.position[side], top, gutter.depth - gutter.offset, _size.face)


# Cuts what is drawn to the cells in view, and with a side also to their clues there. The rest is as for a layer.
func _clip(side: int = -1, name: String = "", source: Array = []) -> bool:
	var area := _layout.view.grow((_size.frame + 1) >> 1)
	if side >= 0:
		area = area.grow_side(
			SIDE_TOP if side else SIDE_LEFT, maxi(0, (area.position - _layout.content.position)[side])
		)
	var view := [get_instance_id(), area, _layout.area(Vector2i.ZERO)]
	return _pen.layer(area, 1 - _moment.revealed, name, view + source)


# A hint for a cell that is still empty, and so has room to show its value.
func _advice() -> Hint:
	return _moment.hint if _moment.hint and _moment.hint.reason != "mistake" else null


func _tint(area: Rect2i, color: Color) -> void:
	_pen.rounded(_layout.faces(area) if _kit.is_shaped else area, _size.corner(), color)


func _face(place: Vector2i) -> Rect2i:
	return _layout.faces(_layout.area(place))


func _area_of(cell: int) -> Rect2i:
	return _layout.area(Vector2i(cell % _game.level.width, floori(cell / float(_game.level.width))))


func _index(place: Vector2i) -> int:
	return place.y * _game.level.width + place.x


func _value(place: Vector2i) -> int:
	return _moment.cells[_index(place)]


# What is worked out for rows serves for columns once it is mirrored in the diagonal.
static func _turned(rect: Rect2i, side: int) -> Rect2i:
	return Rect2i(rect.position.y, rect.position.x, rect.size.y, rect.size.x) if side else rect


# The outside of a frame that is centred on an area's edge.
static func _straddling(area: Rect2i, weight: int) -> Rect2i:
	return Rect2i(area.position - Vector2i.ONE * (weight >> 1), area.size + Vector2i.ONE * weight)
