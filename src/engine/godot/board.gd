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

const Controls = preload("board_controls.gd")
const Game = preload("game.gd")
const Hint = preload("hint.gd")
const Kit = preload("board_kit.gd")
const Layout = preload("board_layout.gd")
const Painter = preload("board_painter.gd")
const Pen = preload("board_pen.gd")

const NOWHERE := Layout.NOWHERE
const _REVEAL_SECONDS := 0.7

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
		return _controls.selected if _controls else NOWHERE
	set(place):
		if _controls:
			_controls.selected = place
		if place != NOWHERE and _arrange():
			_layout.show(place)
		queue_redraw()
## Whether every cell that differs from the solution is marked.
var shows_mistakes := false:
	set(value):
		shows_mistakes = value
		queue_redraw()

var _pen := Pen.new(get_canvas_item())
var _controls: Controls
var _layout: Layout
var _painter: Painter
# From this control's units to the screen's pixels, and from the board's own pixels to those units.
var _to_screen := Transform2D.IDENTITY
var _placement := Transform2D.IDENTITY
var _is_won := false
var _won_at_msec := -INF
var _reveal: Texture2D


func _init() -> void:
	focus_mode = FOCUS_ALL
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL


func _enter_tree() -> void:
	if size == Vector2.ZERO and get_parent() is not Container:
		set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	# Unlike _process, this goes on in a game that is paused to show that it is won.
	get_tree().process_frame.connect(_on_frame)


func _exit_tree() -> void:
	get_tree().process_frame.disconnect(_on_frame)


func _notification(what: int) -> void:
	# After any of these, the board would not be told that a finger or a key is lifted.
	var is_away := what in [NOTIFICATION_PAUSED, NOTIFICATION_EXIT_TREE, NOTIFICATION_VISIBILITY_CHANGED]
	if _controls and (is_away or what in [NOTIFICATION_FOCUS_EXIT, NOTIFICATION_APPLICATION_FOCUS_OUT]):
		_controls.cancel()


func _draw() -> void:
	var is_ready := _arrange()
	_pen.clear(_placement)
	if is_ready:
		_painter.paint(_moment())


func _gui_input(event: InputEvent) -> void:
	# Godot repeats a finger as a mouse, and may do the reverse.
	if event.device == InputEvent.DEVICE_ID_EMULATION or _is_won or not _arrange():
		return
	_controls.brush = brush
	_controls.is_noting = is_noting
	if _controls.handle(event.xformed_by(_placement.affine_inverse())):
		accept_event()


## Gives the selected cell a digit or a state, as a key of your own pad would. 0 clears it. The result says whether it
## changed anything.
func enter(value: int, is_mark: bool = is_noting) -> bool:
	return _controls != null and not _is_won and _controls.enter(value, is_mark)


## Where a cell is within this control, such as for a tutorial's arrow. It is empty if the cell is out of view.
func cell_rect(place: Vector2i) -> Rect2:
	return _placement * Rect2(_layout.area(place).intersection(_layout.view)) if _arrange() else Rect2()


func _set_game(played: Game) -> void:
	if played == game:
		return
	if game:
		game.changed.disconnect(_on_changed)
	game = played
	_controls = null
	_layout = null
	_reveal = null
	_is_won = game != null and game.is_solved()
	_won_at_msec = -INF
	hint = null
	if game:
		brush = brush if brush < game.palette.size() else 1
		game.changed.connect(_on_changed)
		_controls = Controls.new(game)
		_controls.moved.connect(moved.emit)
		_controls.cell_selected.connect(_on_selected)
		_controls.view_changed.connect(queue_redraw)


func _on_changed() -> void:
	var was_won := _is_won
	_is_won = game.is_solved()
	_controls.cancel()
	hint = null
	if _is_won and not was_won:
		_layout = null
		_won_at_msec = Time.get_ticks_msec()
		# The move that wins is reported first.
		won.emit.call_deferred()


func _on_selected(place: Vector2i) -> void:
	# With two framed cells, a player could not tell which one a digit goes to.
	if game.level.kind == "sudoku":
		hint = null
	queue_redraw()
	cell_selected.emit(place)


func _on_frame() -> void:
	if _layout and (_is_won and _won_at_msec != -INF or _find_screen() != _to_screen):
		queue_redraw()


func _find_screen() -> Transform2D:
	var viewport := get_viewport()
	return viewport.get_stretch_transform() * viewport.global_canvas_transform * get_global_transform_with_canvas()


# Brings the layout up to date with the screen's own pixels, and says whether there is one.
func _arrange() -> bool:
	if game == null or kit == null or not is_inside_tree():
		return false
	_to_screen = _find_screen()
	var ratio := _to_screen.get_scale().abs()
	var pixels := Vector2i((size * ratio).round())
	if pixels.x < 1 or pixels.y < 1:
		return false
	_placement = Transform2D(0, Vector2.ONE / ratio, 0, _to_screen.affine_inverse() * _to_screen.origin.round())
	var before := _layout
	if before == null or before.kit != kit or before.bounds.size != pixels:
		_layout = Layout.new(kit, game, pixels)
		_painter = Painter.new(_pen, _layout)
		_controls.layout = _layout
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
	var revealed := minf(1, (Time.get_ticks_msec() - _won_at_msec) / 1000 / _REVEAL_SECONDS)
	_won_at_msec = _won_at_msec if revealed < 1 else -INF
	if _is_won and not is_sudoku:
		_reveal = _reveal if _reveal else ImageTexture.create_from_image(game.level.draw_completed())
		moment.reveal = _reveal
		moment.revealed = revealed
	var is_painting := _controls.stroke_from != NOWHERE
	var is_on_hint := hint != null and selected == Vector2i(hint.x, hint.y) and not is_painting
	if _is_won or is_on_hint or not _layout.whole.has_point(selected):
		return moment

	moment.crosshair = NOWHERE if hint else selected
	if is_sudoku or is_painting or _controls.is_keyed:
		moment.selection = Layout.span(_controls.stroke_from if is_painting else selected, selected)
	var digit := game.cells[selected.y * game.level.width + selected.x] if is_sudoku and not hint else 0
	for cell in game.cells.size() if digit else 0:
		if game.cells[cell] == digit:
			moment.equals.append(cell)
	for place in _controls.painted():
		moment.cells[place.y * game.level.width + place.x] = _controls.stroke_value
	moment.drag_end = selected if moment.selection.get_area() > 1 else NOWHERE
	return moment
