extends Control
## A board on which a game is played by mouse, touch or keyboard. Written by `thumbgen pack`: edits are lost.
##
## [codeblock]
## const Board = preload("res://assets/puzzles/thumbgen/board.gd")
## var board := Board.new()
## board.kit = levels.board_kit()
## board.game = levels.game("cat")
## [/codeblock]

## The player has given these cells a state or a digit, or has toggled a pencil mark.
signal moved(places: Array[Vector2i], value: int, is_mark: bool)
signal cell_selected(place: Vector2i)
signal won

const Game = preload("game.gd")
const Hint = preload("hint.gd")
const Kit = preload("board_kit.gd")
const Layout = preload("board_layout.gd")
const Painter = preload("board_painter.gd")
const Pen = preload("board_pen.gd")
const Rules = preload("rules.gd")

const NOWHERE := Painter.NOWHERE
const _REVEAL_SECONDS := 0.7
const _MOUSE := -1
const _ARROWS: Dictionary[String, Vector2i] = {
	"ui_left": Vector2i.LEFT, "ui_right": Vector2i.RIGHT, "ui_up": Vector2i.UP, "ui_down": Vector2i.DOWN
}

## In a nonogram, the state that a tap or the left button paints.
var brush := 1
## In a sudoku, whether a digit is entered as a pencil mark.
var is_noting := false
var game: Game:
	set = _set_game
## From [code]levels.board_kit()[/code]. Set it again after a change of theme.
var kit: Kit:
	set(value):
		kit = value
		_reveal = null
		queue_redraw()
## One from [code]game.hint()[/code]. Its cell is selected and scrolled into view, and the next move ends it.
var hint: Hint:
	set(value):
		hint = value
		if hint:
			selected = Vector2i(hint.x, hint.y)
		queue_redraw()
## The cell that the keyboard and [method enter] act on, or [constant NOWHERE].
var selected: Vector2i:
	get:
		return _selected
	set(place):
		_selected = place
		if place != NOWHERE and _arrange():
			_layout.show(place)
		queue_redraw()
## Whether every cell that differs from the solution is marked.
var shows_mistakes := false:
	set(value):
		shows_mistakes = value
		queue_redraw()

var _pen := Pen.new(get_canvas_item())
var _layout: Layout
var _painter: Painter
# From the board's pixels to this control's units.
var _placement := Transform2D.IDENTITY
var _pointers: Dictionary[int, Vector2] = {}
# Where a drag that paints began, and what it paints.
var _stroke_from := NOWHERE
var _stroke_value := 0
# The spot of the board that a pan or a pinch holds, with the size of cells and the fingers' distance at its start.
var _grip := Vector2.INF
var _grip_cell := 0.0
var _grip_reach := 0.0
var _selected := NOWHERE
var _is_keyed := false
var _is_won := false
var _reveal: Texture2D
var _revealed := 0.0


func _init() -> void:
	focus_mode = FOCUS_ALL
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	set_notify_transform(true)
	focus_exited.connect(_commit)


func _enter_tree() -> void:
	get_viewport().size_changed.connect(queue_redraw)


func _exit_tree() -> void:
	get_viewport().size_changed.disconnect(queue_redraw)
	_pointers.clear()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		queue_redraw()


func _process(delta: float) -> void:
	if _is_won and _revealed < 1:
		_revealed = minf(1, _revealed + delta / _REVEAL_SECONDS)
		queue_redraw()


func _draw() -> void:
	var is_ready := _arrange()
	_pen.clear(_placement)
	if is_ready:
		_painter.paint(_moment())


func _gui_input(event: InputEvent) -> void:
	# Godot repeats a finger as a mouse, and may do the reverse.
	if event.device == InputEvent.DEVICE_ID_EMULATION or _is_won or not _arrange():
		return
	if _point(event.xformed_by(_placement.affine_inverse())) or _key(event):
		accept_event()
		queue_redraw()


## Gives the selected cell a digit or a state, as a key of your own pad would. 0 clears it. The result says whether it
## changed anything.
func enter(value: int, is_mark: bool = is_noting) -> bool:
	if game == null or _is_won:
		return false
	is_mark = is_mark and value > 0 and game.level.kind == "sudoku"
	var is_made := game.toggle_mark(selected, value) if is_mark else game.set_cell(selected, value)
	if is_made:
		var places: Array[Vector2i] = [selected]
		moved.emit(places, value, is_mark)
	return is_made


## Where a cell is within this control, such as for a tutorial's arrow. It is empty if the cell is out of view.
func cell_rect(place: Vector2i) -> Rect2:
	return _placement * Rect2(_layout.area(place).intersection(_layout.view)) if _arrange() else Rect2()


func _set_game(played: Game) -> void:
	if played == game:
		return
	if game:
		game.changed.disconnect(_on_changed)
	game = played
	if game:
		game.changed.connect(_on_changed)
	_is_won = game != null and game.is_solved()
	_revealed = float(_is_won)
	_reveal = null
	_layout = null
	_stroke_from = NOWHERE
	selected = NOWHERE
	hint = null


func _on_changed() -> void:
	var was_won := _is_won
	_is_won = game.is_solved()
	_revealed = _revealed if _is_won else 0.0
	_stroke_from = NOWHERE
	hint = null
	if _is_won and not was_won:
		_layout = null
		_pointers.clear()
		# The move that wins is reported first.
		won.emit.call_deferred()


# Brings the layout up to date with the screen's own pixels, and says whether there is one.
func _arrange() -> bool:
	if game == null or kit == null or not is_inside_tree():
		return false
	var viewport := get_viewport()
	var to_screen := (
		viewport.get_stretch_transform() * viewport.global_canvas_transform * get_global_transform_with_canvas()
	)
	var ratio := to_screen.get_scale().abs()
	var pixels := Vector2i((size * ratio).round())
	if pixels.x < 1 or pixels.y < 1:
		return false
	_placement = Transform2D(0, Vector2.ONE / ratio, 0, to_screen.affine_inverse() * to_screen.origin.round())
	var before := _layout
	if before == null or before.kit != kit or before.bounds.size != pixels:
		_layout = Layout.new(kit, game, pixels)
		_painter = Painter.new(_pen, _layout)
		if before and before.size != before.fit:
			_layout.zoom(before.cell, before.spot_at(before.view.position), before.view.position)
	return true


func _moment() -> Painter.Moment:
	var moment := Painter.Moment.new()
	var is_sudoku := game.level.kind == "sudoku"
	moment.cells = game.cells.duplicate()
	moment.hint = hint
	if shows_mistakes:
		moment.mistakes = game.mistakes()
	elif hint and hint.reason == "mistake":
		moment.mistakes = hint.cells
	if _is_won and not is_sudoku:
		_reveal = _reveal if _reveal else ImageTexture.create_from_image(game.level.draw_completed())
		moment.reveal = _reveal
		moment.revealed = _revealed
	var is_painting := _stroke_from != NOWHERE
	var is_on_hint := hint != null and selected == Vector2i(hint.x, hint.y) and not is_painting
	if _is_won or is_on_hint or not _layout.whole.has_point(selected):
		return moment
	moment.crosshair = NOWHERE if hint else selected
	if is_sudoku or _is_keyed or is_painting:
		moment.selection = Layout.span(_stroke_from if is_painting else selected, selected)
	for cell in game.cells.size() if is_sudoku and not hint and _value(selected) else 0:
		if game.cells[cell] == _value(selected):
			moment.equals.append(cell)
	for place in _painted():
		moment.cells[place.y * game.level.width + place.x] = _stroke_value
	moment.drag_end = selected if moment.selection.get_area() > 1 else NOWHERE
	return moment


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
		_stroke_from = NOWHERE if touch.canceled else _stroke_from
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
	elif pan and _layout.scrolls():
		_slide(pan.position, 1, pan.delta * _layout.size.cell / 2)
	else:
		return false
	return true


func _press(pointer: int, point: Vector2, button: MouseButton) -> void:
	_pointers[pointer] = point
	_is_keyed = false
	_stroke_from = NOWHERE
	if _pointers.size() > 1 or button == MOUSE_BUTTON_MIDDLE or not _layout.view.has_point(point):
		_hold()
	else:
		_select(_layout.place_at(point))
		_begin(Rules.CROSSED if button == MOUSE_BUTTON_RIGHT else brush)


func _move(pointer: int, point: Vector2) -> void:
	if _pointers.has(pointer):
		_pointers[pointer] = point
		if _grip.is_finite():
			_layout.zoom(_grip_cell * _reach() / _grip_reach if _grip_reach else _grip_cell, _grip, _middle())
		elif _stroke_from != NOWHERE:
			_select(_in_line(_layout.place_at(point)))
	elif _stroke_from == NOWHERE and game.level.kind == "nonogram" and _layout.view.has_point(point):
		_is_keyed = false
		_select(_layout.place_at(point))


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
	_grip = _layout.spot_at(_middle())
	_grip_cell = _layout.cell
	_grip_reach = _reach()


# The middle of the first and the last finger, and how far apart they are.
func _middle() -> Vector2:
	return (_pointers.values()[0] + _pointers.values()[-1]) / 2


func _reach() -> float:
	var first: Vector2 = _pointers.values()[0]
	return 2 * first.distance_to(_middle())


# With Ctrl it zooms. Otherwise it is for whatever holds the board, unless the board scrolls.
func _wheel(event: InputEventMouseButton) -> bool:
	var is_used := event.button_index <= MOUSE_BUTTON_WHEEL_RIGHT and (event.ctrl_pressed or _layout.scrolls())
	if is_used and event.pressed:
		var way: Vector2 = [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT][
			event.button_index - MOUSE_BUTTON_WHEEL_UP
		]
		if event.ctrl_pressed:
			_slide(event.position, 1.2 ** -way.y, Vector2.ZERO)
		else:
			_slide(event.position, 1, (Vector2(way.y, way.x) if event.shift_pressed else way) * _layout.size.cell)
	return is_used


# Zooms about a point, and then scrolls by so many pixels.
func _slide(point: Vector2, factor: float, scroll: Vector2) -> void:
	_layout.zoom(_layout.cell * factor, _layout.spot_at(point), point - scroll)


# The result says whether it was a key or a button of the board's. An arrow that leads off the board moves the focus.
func _key(event: InputEvent) -> bool:
	var key := event as InputEventKey
	var code := key.keycode if key and not key.is_command_or_control_pressed() and not key.alt_pressed else KEY_NONE
	var at := selected.clamp(Vector2i.ZERO, _layout.whole.size - Vector2i.ONE)
	if game.level.kind == "nonogram" and (event.is_action("ui_accept") or code == KEY_X):
		if not event.is_pressed():
			_commit()
		elif not event.is_echo():
			_steer(at)
			_begin(Rules.CROSSED if code == KEY_X else brush)
		return true
	for action in _ARROWS:
		if event.is_action_pressed(action, true) and _layout.whole.has_point(at + _ARROWS[action]):
			_steer(_in_line(at + _ARROWS[action]) if selected != NOWHERE else at)
			return true
	if not event.is_pressed() or code == KEY_NONE:
		return false
	# On some keyboards the row of digits has other characters.
	var is_digit_row := key.physical_keycode >= KEY_0 and key.physical_keycode <= KEY_9
	var symbol := OS.get_keycode_string(key.physical_keycode if is_digit_row else code).trim_prefix("Kp ")
	if code in [KEY_PLUS, KEY_EQUAL, KEY_KP_ADD, KEY_MINUS, KEY_KP_SUBTRACT] and not is_digit_row:
		_slide(_layout.area(at).get_center(), 0.8 if code in [KEY_MINUS, KEY_KP_SUBTRACT] else 1.25, Vector2.ZERO)
	elif code in [KEY_BACKSPACE, KEY_DELETE]:
		enter(Rules.EMPTY)
	elif game.level.kind == "sudoku" and symbol.length() == 1 and symbol in "0123456789ABCDEFG":
		enter("0123456789ABCDEFG".find(symbol), is_noting != key.shift_pressed)
	else:
		return false
	return true


func _steer(place: Vector2i) -> void:
	_is_keyed = true
	_layout.show(place)
	_select(place)


func _select(place: Vector2i) -> void:
	if place != selected:
		_selected = place
		cell_selected.emit(place)


# The cell in the stroke's row or column that is nearest to this one.
func _in_line(place: Vector2i) -> Vector2i:
	if _stroke_from == NOWHERE:
		return place
	var way := (place - _stroke_from).abs()
	return Vector2i(place.x, _stroke_from.y) if way.x >= way.y else Vector2i(_stroke_from.x, place.y)


# Starts a stroke at the selected cell. If that has the state already, the stroke erases.
func _begin(state: int) -> void:
	if game.level.kind == "nonogram":
		_stroke_from = selected
		_stroke_value = Rules.EMPTY if _value(selected) == state and not game.is_given(selected) else state


# The cells that the stroke changes: those in the same state as the first one that is no given.
func _painted() -> Array[Vector2i]:
	var painted: Array[Vector2i] = []
	var places := Layout.places_in(Layout.span(_stroke_from, selected) if _stroke_from != NOWHERE else Rect2i())
	if selected < _stroke_from:
		places.reverse()
	for place in places:
		if not game.is_given(place) and (painted.is_empty() or _value(place) == _value(painted[0])):
			painted.append(place)
	return painted


func _commit() -> void:
	var places := _painted()
	_stroke_from = NOWHERE
	queue_redraw()
	if places and game.stroke(places, _stroke_value):
		moved.emit(places, _stroke_value, false)


func _value(place: Vector2i) -> int:
	return game.cells[place.y * game.level.width + place.x]
