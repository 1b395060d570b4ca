extends SceneTree
## Plays the example game. Arguments after `--`: "start", "resume" or "desktop", and a folder for screenshots.

const Board = preload("res://assets/puzzles/thumbgen/board.gd")
const LEVEL := "icons_penguin"
const PHONE := Vector2i(360, 640) * 3

var _folder: String
var _is_phone: bool
var _board: Board:
	get:
		return current_scene.get_children().filter(func(it: Node) -> bool: return it is Board).back()


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_folder = arguments[1]
	_is_phone = arguments[0] != "desktop"
	Input.use_accumulated_input = false
	await _wait()
	if _is_phone:
		root.size = PHONE
	await create_timer(0.3).timeout
	change_scene_to_file("res://game.tscn")
	await _wait()
	await call("_" + arguments[0])
	quit()


func _start() -> void:
	await _press("Items")
	await _tap(root.find_children("items_*", "Button", true, false)[0])
	await _solve(0.5)
	await _capture("colour")
	await _press("Levels")
	await _press("Icons")
	for name: String in ["icons_chick", "icons_teapot"]:
		await _open(name)
		await _solve(0.6 if name == "icons_teapot" else 1.0)
		await _press("Levels")

	await _open(LEVEL)
	var fresh := _board.game.save()
	await _tap(_find("Brush2"))
	_drag(Vector2i(0, 0), Vector2i(2, 1))
	_expect(_board.game.save().begins_with("2D0M|0P"), "a drag keeps to its row")
	await _press("Undo")
	_expect(_board.game.save() == fresh, "one undo takes back a whole drag")
	await _solve(0.55)
	await _capture("play")
	FileAccess.open(_folder.path_join("save.txt"), FileAccess.WRITE).store_string(_board.game.save())
	FileAccess.open(_folder.path_join("moves.json"), FileAccess.WRITE).store_string(_board.game.move_log())


func _resume() -> void:
	await _capture("list")
	var card := (await _scroll_to(LEVEL)).get_global_rect()
	var image := root.get_texture().get_image()
	image.get_region(Rect2i(card.position * 3, Vector2i(480, 480))).save_png(_folder.path_join("card.png"))
	await _open(LEVEL)
	_expect(_board.game.save() == FileAccess.get_file_as_string(_folder.path_join("save.txt")), "it is resumed")
	await _win("won")

	await _press("Levels")
	await _press("Dark")
	await _capture("list-dark")
	await _press("Large")
	await _open("large_ladybird")
	await _solve(0.4)
	await _capture("whole")
	var save := _board.game.save()
	var place := Vector2i(15, 12)
	var middle := _point(place)
	var small := _board.cell_rect(place)
	_two_fingers(middle, 20, middle, 70)
	var zoomed := _board.cell_rect(place)
	_expect(zoomed.size.x > 3 * small.size.x and zoomed.grow(8).has_point(small.get_center()), "a pinch zooms")
	_two_fingers(middle, 20, middle + Vector2(40, 0), 20)
	_expect(is_equal_approx(_board.cell_rect(place).position.x, zoomed.position.x + 40), "two fingers pan")
	_expect(not _board.cell_rect(Vector2i.ZERO).has_area() and _board.game.save() == save, "neither paints")
	_finger(0, _point(place + Vector2i(-3, 2)), true)
	_slide(0, _point(place + Vector2i(0, 2)))
	await _capture("drag")
	_finger(0, middle, false, true)
	_expect(_board.game.save() == save, "a touch that is cancelled paints nothing")
	_finger(1, middle, true)
	paused = true
	_finger(1, middle, false)
	paused = false
	_drag(place + Vector2i(0, 2), place + Vector2i(0, 2))
	_expect(_board.game.undo() and _board.game.save() == save, "a finger that was lifted in a pause is forgotten")
	await _press("Hint")
	var hint := _board.hint
	_expect(_board.cell_rect(Vector2i(hint.x, hint.y)).has_area(), "a hint is scrolled into view")
	await _capture("hint")
	await _press("Hint")
	_expect(_board.game.cells[hint.y * 30 + hint.x] == hint.value and _board.hint == null, "the hint is followed")
	_two_fingers(middle, 80, middle, 5)
	await _win("large-won")


func _desktop() -> void:
	await _capture("desktop-list")
	await _open("icons_cactus")
	var moves := []
	_board.game.auto_cross = false
	_board.moved.connect(func(places: Array, value: int, _is_mark: bool) -> void: moves.append([value] + places))
	_drag(Vector2i(1, 0), Vector2i(1, 0), MOUSE_BUTTON_RIGHT)
	_drag(Vector2i(2, 0), Vector2i(0, 0))
	_drag(Vector2i(0, 0), Vector2i(1, 2))
	for key: int in [
		KEY_RIGHT, -KEY_RIGHT, KEY_SPACE, KEY_DOWN, -KEY_DOWN, -KEY_SPACE, KEY_RIGHT, -KEY_RIGHT, KEY_X, -KEY_X
	]:
		_key(key)
	var expected := "[[2, (1, 0)], [1, (2, 0), (0, 0)], [0, (0, 0)], [1, (1, 2), (1, 3)], [2, (2, 3)]]"
	_expect(str(moves) == expected, "the mouse and the keys paint: %s" % [moves])
	while _board.game.undo():
		pass
	_board.game.auto_cross = true
	await _solve(0.6)
	await _press("Hint")
	await _capture("desktop-play")

	var levels: RefCounted = current_scene._levels
	levels.add({"id": "small", "solution": "1234341221434321", "givens": "1004041221434300"})
	_board.brush = 7
	_board.game = levels.game("small")
	_expect(_board.brush == 1, "a brush that the level lacks is put away")
	await _wait()
	_drag(Vector2i(1, 0), Vector2i(1, 0))
	for key: int in [KEY_2, KEY_RIGHT, KEY_3 | KEY_MASK_SHIFT]:
		_key(key)
	_expect(_board.game.save() == "1204041221434300~4000", "keys enter a sudoku's digits and marks")


func _win(name: String) -> void:
	var wins := []
	_board.won.connect(wins.append.bind(true))
	await _solve(1.0)
	await create_timer(1.0).timeout
	_expect(_board.game.is_solved() and wins.size() == 1, "the level is won")
	await _capture(name)


# Drags along each block of the solution, down to this share of the rows.
func _solve(share: float) -> void:
	var game := _board.game
	var solution := game.level.decode(game.level.record["solution"]).cells
	var width := game.level.width
	for cell in int(game.level.height * share) * width:
		if solution[cell] == 0 or game.cells[cell] == solution[cell]:
			continue
		var last := cell
		while (last + 1) % width > 0 and solution[last + 1] == solution[cell]:
			last += 1
		if _board.brush != solution[cell]:
			await _tap(_find("Brush%d" % solution[cell]))
		_drag(Vector2i(cell % width, cell / width), Vector2i(last % width, cell / width))


func _point(place: Vector2i) -> Vector2:
	return _board.global_position + _board.cell_rect(place).get_center()


func _drag(from: Vector2i, to: Vector2i, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	_stroke(_point(from), _point(to), button)


func _stroke(from: Vector2, to: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	for is_down: bool in [true, false]:
		var point := from if is_down else to
		if _is_phone:
			if not is_down:
				_slide(0, point)
			_finger(0, point, is_down)
			continue
		_send(InputEventMouseMotion.new(), point, {"button_mask": 0 if is_down else 1 << (button - 1)})
		_send(InputEventMouseButton.new(), point, {"button_index": button, "pressed": is_down})


func _two_fingers(from: Vector2, reach: float, to: Vector2, new_reach: float) -> void:
	for index in 2:
		_finger(index, from + Vector2(reach * (2 * index - 1), 0), true)
	for index in 2:
		_slide(index, to + Vector2(new_reach * (2 * index - 1), 0))
	for index in 2:
		_finger(index, to + Vector2(new_reach * (2 * index - 1), 0), false)


func _finger(index: int, point: Vector2, is_down: bool, is_cancelled: bool = false) -> void:
	_send(InputEventScreenTouch.new(), point, {"index": index, "pressed": is_down, "canceled": is_cancelled})


func _slide(index: int, point: Vector2) -> void:
	_send(InputEventScreenDrag.new(), point, {"index": index})


# As the system would, so that Godot also makes a mouse of the first finger.
func _send(event: InputEvent, point: Vector2, properties: Dictionary) -> void:
	event.position = root.get_final_transform() * point
	for name: String in properties:
		event.set(name, properties[name])
	Input.parse_input_event(event)


# A negative code releases the key.
func _key(code: int) -> void:
	var event := InputEventKey.new()
	event.keycode = absi(code) & KEY_CODE_MASK
	event.physical_keycode = event.keycode
	event.shift_pressed = absi(code) & KEY_MASK_SHIFT != 0
	event.pressed = code > 0
	Input.parse_input_event(event)


func _tap(control: Control) -> void:
	_stroke(control.get_global_rect().get_center(), control.get_global_rect().get_center())
	await _wait()


func _press(text: String) -> void:
	var buttons := root.find_children("*", "Button", true, false)
	await _tap(buttons.filter(func(it: Button) -> bool: return it.text == text)[0])


func _open(name: String) -> void:
	await _tap(await _scroll_to(name))


func _scroll_to(name: String) -> Control:
	root.find_children("*", "ScrollContainer", true, false)[0].ensure_control_visible(_find(name))
	await _wait()
	return _find(name)


func _find(name: String) -> Control:
	return root.find_child(name, true, false)


func _wait() -> void:
	for _frame in 2:
		await RenderingServer.frame_post_draw


func _capture(name: String) -> void:
	await _wait()
	var image := root.get_texture().get_image()
	_expect(not _is_phone or image.get_size() == PHONE, "the window is a phone's")
	image.save_png(_folder.path_join(name + ".png"))


func _expect(holds: bool, claim: String) -> void:
	if not holds:
		push_error("not so: " + claim)
