extends Control
## Draws a game with the pack's kit, and turns the mouse into moves.

signal moved

const Levels = preload("res://assets/puzzles/thumbgen/levels.gd")
const KIT := "res://assets/puzzles/kit/"
const CELL := 48.0
## The room for one number of a clue.
const NUMBER := 40.0
const CROSSED := 2

static var _kit := {}

## The state that the left mouse button paints.
var brush := 1
## It takes the place of the cells once the level is solved.
var reveal: Texture2D

var _game: Levels.Game
var _hover := Vector2i(-1, -1)
var _stroke: Array[Vector2i] = []
var _stroke_value := 0


func _init(game: Levels.Game) -> void:
	_game = game
	size_flags_vertical = SIZE_EXPAND_FILL
	game.changed.connect(queue_redraw)
	game.changed.connect(moved.emit)


static func piece(id: String, ending: String = ".tres") -> Resource:
	var path := KIT + id + "_kit" + ending
	return _kit[path] if _kit.has(path) else _kit.get_or_add(path, load(path))


## From the kit's pixels, with the first cell's corner at zero, to those of this control.
func placement() -> Transform2D:
	var whole := _card().grow(16)
	var zoom := minf(1.0, minf(size.x / whole.size.x, size.y / whole.size.y))
	return Transform2D(0, Vector2.ONE * zoom, 0, size / 2 - whole.get_center() * zoom)


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null or reveal != null:
		return
	_hover = Vector2i((placement().affine_inverse() * mouse.position / CELL).floor())
	var is_free := _is_on_board(_hover) and not _game.is_given(_hover)
	var button := event as InputEventMouseButton
	if button != null and button.button_index <= MOUSE_BUTTON_RIGHT and button.pressed and is_free:
		var wanted := brush if button.button_index == MOUSE_BUTTON_LEFT else CROSSED
		_stroke_value = 0 if _state(_hover) == wanted else wanted
		_stroke = [_hover]
	elif button != null and not button.pressed:
		_game.stroke(_stroke, _stroke_value)
		_stroke = []
	elif is_free and not _stroke.is_empty() and _state(_hover) == _state(_stroke[0]):
		_stroke.append(_hover)
	queue_redraw()


func _draw() -> void:
	var level := _game.level
	draw_set_transform_matrix(placement())
	draw_style_box(piece("card", "_box.tres") as StyleBox, _card())
	if reveal != null:
		draw_texture_rect(reveal, _card().grow(-CELL / 2), false)
		return
	var corner := _card().grow(-CELL / 2).position
	for y in level.height:
		var band := Rect2(corner.x, y * CELL, -corner.x, CELL)
		_draw_clue(band, Vector2.RIGHT, _game.row_clue(y), _game.row_done(y), y == _hover.y)
		for x in level.width:
			_draw_cell(Vector2i(x, y))
	for x in level.width:
		var band := Rect2(x * CELL, corner.y, CELL, -corner.y)
		_draw_clue(band, Vector2.DOWN, _game.column_clue(x), _game.column_done(x), x == _hover.x)


func _draw_cell(place: Vector2i) -> void:
	var state := _stroke_value if place in _stroke else _state(place)
	var corner := Vector2(place) * CELL
	var is_shaded := (floori(place.x / 5.0) + floori(place.y / 5.0)) % 2 == 1
	draw_texture(piece("shaded" if is_shaded else "empty") as Texture2D, corner)
	if _is_on_board(_hover) and (place.x == _hover.x or place.y == _hover.y):
		draw_texture(piece("highlight") as Texture2D, corner)
	if state == CROSSED:
		draw_texture(piece("cross") as Texture2D, corner)
	elif state != 0:
		draw_texture(piece("ink") as Texture2D, corner, _game.palette[state])


# The numbers end at the board. In a colour puzzle each lies on a chip of its ink.
func _draw_clue(band: Rect2, along: Vector2, clue: Array[Vector2i], done: Array[bool], is_hovered: bool) -> void:
	draw_style_box(piece("band", "_box.tres") as StyleBox, band)
	if is_hovered and _is_on_board(_hover):
		draw_style_box(piece("highlight", "_box.tres") as StyleBox, band)
	if clue.is_empty():
		clue = [Vector2i.ZERO]
		done = [true]
	var slot := Vector2.ONE * CELL - along * (CELL - NUMBER)
	for index in clue.size():
		var area := Rect2(band.end - slot - along * NUMBER * (clue.size() - 1 - index), slot)
		var font := "done_font" if done[index] else "clue_font"
		var ink := _game.palette[clue[index].y]
		if _game.palette.size() > 3:
			draw_texture_rect(piece("chip") as Texture2D, area, false, Color(ink, 0.2 if done[index] else 1.0))
			font = "white_font" if not done[index] and ink.get_luminance() < 0.55 else font
		var face := piece(font, ".fnt") as FontFile
		var baseline := area.position + Vector2(0, (slot.y - face.fixed_size) / 2 + face.get_ascent(face.fixed_size))
		draw_string(face, baseline, str(clue[index].x), HORIZONTAL_ALIGNMENT_CENTER, slot.x, face.fixed_size)


# Around the cells and the longest clues.
func _card() -> Rect2:
	var most := Vector2.ONE
	for line in maxi(_game.level.width, _game.level.height):
		most = most.max(Vector2(_game.row_clue(line).size(), _game.column_clue(line).size()))
	most = most if reveal == null else Vector2.ZERO
	return Rect2(-most * NUMBER, most * NUMBER + Vector2(_game.level.width, _game.level.height) * CELL).grow(CELL / 2)


func _state(place: Vector2i) -> int:
	return _game.cells[place.y * _game.level.width + place.x]


func _is_on_board(place: Vector2i) -> bool:
	return Rect2i(0, 0, _game.level.width, _game.level.height).has_point(place)
