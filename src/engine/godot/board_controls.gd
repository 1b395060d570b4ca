extends RefCounted
## Turns fingers, the mouse and keys into the moves of one game. Written by `thumbgen pack`: edits are lost.
##
## Points are in the layout's pixels.

signal moved(places: Array[Vector2i], value: int, is_mark: bool)
signal cell_selected(place: Vector2i)
## Something else has changed that the board shows.
signal view_changed

const Game = preload("game.gd")
const Layout = preload("board_layout.gd")
const Rules = preload("rules.gd")

const NOWHERE := Layout.NOWHERE
const _MOUSE := -1
const _SYMBOLS := "0123456789ABCDEFG"
const _WHEELS: Array[Vector2] = [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]
const _ARROWS: Dictionary[String, Vector2i] = {
	"ui_left": Vector2i.LEFT, "ui_right": Vector2i.RIGHT, "ui_up": Vector2i.UP, "ui_down": Vector2i.DOWN
}

var layout: Layout
var brush := 1
var is_noting := false
var selected := NOWHERE
## Where a drag that paints began, and what it paints. It ends at the selected cell.
var stroke_from := NOWHERE
var stroke_value := 0
## Whether the keyboard was used last.
var is_keyed := false

var _game: Game
var _pointers: Dictionary[int, Vector2] = {}
# The spot of the board that a pan or a pinch holds, with the size of cells and the fingers' distance at its start.
var _grip := Vector2.INF
var _grip_cell := 0.0
var _grip_reach := 0.0


func _init(game: Game) -> void:
	_game = game


## The result says whether the event was one of the board's.
func handle(event: InputEvent) -> bool:
	return _point(event) or _key(event)


func enter(value: int, is_mark: bool) -> bool:
	is_mark = is_mark and value > 0 and _game.level.kind == "sudoku"
	var places: Array[Vector2i] = [selected]
	var is_made := _game.toggle_mark(selected, value) if is_mark else _game.set_cell(selected, value)
	if is_made:
		moved.emit(places, value, is_mark)
	return is_made


## Ends every gesture, and paints nothing.
func cancel() -> void:
	_pointers.clear()
	_grip = Vector2.INF
	stroke_from = NOWHERE
	view_changed.emit()


## The cells that the stroke changes: those in the same state as the first one that is no given.
func painted() -> Array[Vector2i]:
	var changed: Array[Vector2i] = []
	var places := Layout.places_in(Layout.span(stroke_from, selected) if stroke_from != NOWHERE else Rect2i())
	if selected < stroke_from:
		places.reverse()
	for place in places:
		if not _game.is_given(place) and (changed.is_empty() or _value(place) == _value(changed[0])):
			changed.append(place)
	return changed


# The result says whether it was an event of the mouse or of a finger that the board has used.
func _point(event: InputEvent) -> bool:
	var touch := event as InputEventScreenTouch
	var drag := event as InputEventScreenDrag
	var button := event as InputEventMouseButton
	var motion := event as InputEventMouseMotion
	var magnify := event as InputEventMagnifyGesture
	var pan := event as InputEventPanGesture
	if touch and touch.pressed:
		_press(touch.index, touch.position, MOUSE_BUTTON_LEFT)
	elif touch:
		stroke_from = NOWHERE if touch.canceled else stroke_from
		_release(touch.index)
	elif drag or motion:
		_move(drag.index if drag else _MOUSE, drag.position if drag else motion.position)
	elif button and button.button_index > MOUSE_BUTTON_MIDDLE:
		return _wheel(button)
	elif button and button.pressed:
		_press(_MOUSE, button.position, button.button_index)
	elif button:
		_release(_MOUSE)
	elif magnify:
		_slide(magnify.position, magnify.factor, Vector2.ZERO)
	elif pan and layout.scrolls():
		_slide(pan.position, 1, pan.delta * layout.size.cell / 2)
	else:
		return false
	return true


func _press(pointer: int, point: Vector2, button: MouseButton) -> void:
	_pointers[pointer] = point
	is_keyed = false
	stroke_from = NOWHERE
	if _pointers.size() > 1 or button == MOUSE_BUTTON_MIDDLE or not layout.view.has_point(point):
		_hold()
	else:
		_select(layout.place_at(point))
		_begin(Rules.CROSSED if button == MOUSE_BUTTON_RIGHT else brush)


func _move(pointer: int, point: Vector2) -> void:
	if _pointers.has(pointer):
		_pointers[pointer] = point
		if _grip.is_finite():
			layout.zoom(_grip_cell * _reach() / _grip_reach if _grip_reach else _grip_cell, _grip, _middle())
			view_changed.emit()
		elif stroke_from != NOWHERE:
			_select(_in_line(layout.place_at(point)))
	elif stroke_from == NOWHERE and _game.level.kind == "nonogram" and layout.view.has_point(point):
		is_keyed = false
		_select(layout.place_at(point))


func _release(pointer: int) -> void:
	if not _pointers.has(pointer):
		return
	_commit()
	_pointers.erase(pointer)
	_grip = Vector2.INF
	# The finger that is left of a pinch goes on panning, and paints nothing.
	if _pointers:
		_hold()


func _hold() -> void:
	_grip = layout.spot_at(_middle())
	_grip_cell = layout.cell
	_grip_reach = _reach()
	view_changed.emit()


# The middle of the first two fingers, and how far apart they are.
func _middle() -> Vector2:
	return (_pointers.values()[0] + _pointers.values()[mini(1, _pointers.size() - 1)]) / 2


func _reach() -> float:
	var first: Vector2 = _pointers.values()[0]
	return 2 * first.distance_to(_middle())


# With Ctrl it zooms. Otherwise it is for whatever holds the board, unless the board scrolls.
func _wheel(event: InputEventMouseButton) -> bool:
	var is_used := event.button_index <= MOUSE_BUTTON_WHEEL_RIGHT and (event.ctrl_pressed or layout.scrolls())
	if is_used and event.pressed:
		var way := _WHEELS[event.button_index - MOUSE_BUTTON_WHEEL_UP]
		if event.ctrl_pressed:
			_slide(event.position, pow(1.2, -way.y), Vector2.ZERO)
		else:
			_slide(event.position, 1, (Vector2(way.y, way.x) if event.shift_pressed else way) * layout.size.cell)
	return is_used


# Zooms about a point, and then scrolls by so many pixels.
func _slide(point: Vector2, factor: float, scroll: Vector2) -> void:
	layout.zoom(layout.cell * factor, layout.spot_at(point), point - scroll)
	view_changed.emit()


# The result says whether it was a key or a button of the board's. An arrow that leads off the board moves the focus.
func _key(event: InputEvent) -> bool:
	var key := event as InputEventKey
	var code := key.keycode if key and not key.is_command_or_control_pressed() and not key.alt_pressed else KEY_NONE
	var at := selected.clamp(Vector2i.ZERO, layout.whole.size - Vector2i.ONE)
	if _game.level.kind == "nonogram" and (event.is_action("ui_accept") or code == KEY_X):
		if not event.is_pressed():
			_commit()
		elif not event.is_echo():
			_steer(at)
			_begin(Rules.CROSSED if code == KEY_X else brush)
		return true
	for action in _ARROWS:
		if event.is_action_pressed(action, true) and layout.whole.has_point(at + _ARROWS[action]):
			_steer(_in_line(at + _ARROWS[action]) if selected != NOWHERE else at)
			return true
	if not event.is_pressed() or code == KEY_NONE:
		return false
	# On some keyboards the row of digits has other characters.
	var is_digit_row := key.physical_keycode >= KEY_0 and key.physical_keycode <= KEY_9
	var symbol := OS.get_keycode_string(key.physical_keycode if is_digit_row else code).trim_prefix("Kp ")
	if code in [KEY_PLUS, KEY_EQUAL, KEY_KP_ADD, KEY_MINUS, KEY_KP_SUBTRACT] and not is_digit_row:
		_slide(layout.area(at).get_center(), 0.8 if code in [KEY_MINUS, KEY_KP_SUBTRACT] else 1.25, Vector2.ZERO)
	elif code in [KEY_BACKSPACE, KEY_DELETE]:
		enter(Rules.EMPTY, false)
	elif _game.level.kind == "sudoku" and symbol.length() == 1 and symbol in _SYMBOLS:
		enter(_SYMBOLS.find(symbol), is_noting != key.shift_pressed)
	else:
		return false
	return true


func _steer(place: Vector2i) -> void:
	is_keyed = true
	layout.show(place)
	_select(place)
	view_changed.emit()


func _select(place: Vector2i) -> void:
	if place != selected:
		selected = place
		cell_selected.emit(place)


# The cell in the stroke's row or column that is nearest to this one.
func _in_line(place: Vector2i) -> Vector2i:
	if stroke_from == NOWHERE:
		return place
	var way := (place - stroke_from).abs()
	return Vector2i(place.x, stroke_from.y) if way.x >= way.y else Vector2i(stroke_from.x, place.y)


# Starts a stroke at the selected cell. If that has the state already, the stroke erases.
func _begin(state: int) -> void:
	if _game.level.kind == "nonogram" and state >= 0 and state < _game.palette.size():
		stroke_from = selected
		stroke_value = Rules.EMPTY if _value(selected) == state and not _game.is_given(selected) else state
		view_changed.emit()


func _commit() -> void:
	var places := painted()
	stroke_from = NOWHERE
	view_changed.emit()
	if places and _game.stroke(places, stroke_value):
		moved.emit(places, stroke_value, false)


func _value(place: Vector2i) -> int:
	return _game.cells[place.y * _game.level.width + place.x]
