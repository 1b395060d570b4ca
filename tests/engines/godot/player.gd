extends SceneTree
## Plays the example game with the mouse. Arguments after `--`: "start" or "resume", and a folder for screenshots.

const LEVEL := "icons_penguin"

var _folder: String


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_folder = arguments[1]
	root.add_child(load("res://game.tscn").instantiate())
	await _wait()
	if arguments[0] == "start":
		await _start()
	else:
		await _resume()
	quit()


func _start() -> void:
	await _press("Items")
	await _open(root.find_children("items_*", "TextureButton", true, false)[0].name)
	await _solve(0.5)
	await _capture("colour")
	await _press("Levels")
	await _press("Icons")
	for name: String in ["icons_chick", "icons_ladybird", "icons_teapot"]:
		await _open(name)
		await _solve(0.6 if name == "icons_teapot" else 1.0)
		await _press("Levels")

	await _open(LEVEL)
	var game: RefCounted = _board()._game
	var fresh: String = game.save()
	_drag([Vector2i(0, 0), Vector2i(1, 0), Vector2i(2, 0)], MOUSE_BUTTON_RIGHT)
	_expect(game.save().begins_with("2D"), "the right button crosses")
	await _press("Undo")
	_expect(game.save() == fresh, "one undo takes back a whole drag")
	await _solve(0.55)
	await _capture("play")
	FileAccess.open(_folder.path_join("save.txt"), FileAccess.WRITE).store_string(game.save())
	FileAccess.open(_folder.path_join("moves.json"), FileAccess.WRITE).store_string(game.move_log())


func _resume() -> void:
	await _capture("list", _find(LEVEL))
	await _open(LEVEL)
	_expect(_board()._game.save() == FileAccess.get_file_as_string(_folder.path_join("save.txt")), "it is resumed")
	await _solve(1.0)
	_expect(_board()._game.is_solved() and _board().reveal != null, "the level is won")
	await _capture("won")


# Drags along each block of the solution, down to this share of the rows.
func _solve(share: float) -> void:
	var game: RefCounted = _board()._game
	var solution: PackedByteArray = game.level.decode(game.level.record["solution"]).cells
	var tools := root.find_children("*", "Button", true, false).filter(func(it: Button) -> bool: return it.icon != null)
	var width: int = game.level.width
	var block: Array[Vector2i] = []
	for cell in int(game.level.height * share) * width:
		var ink := solution[cell]
		if ink != 0 and game.cells[cell] != ink:
			block.append(Vector2i(cell % width, cell / width))
		if not block.is_empty() and (cell % width == width - 1 or solution[cell + 1] != ink):
			if _board().brush != ink:
				await _click(tools[ink - 1])
			_drag(block, MOUSE_BUTTON_LEFT)
			block = []


func _drag(places: Array[Vector2i], button: MouseButton) -> void:
	var to_window: Transform2D = _board().get_global_transform() * _board().placement()
	var points := places.map(func(it: Vector2i) -> Vector2: return to_window * (Vector2(it) * 48 + Vector2(24, 24)))
	_send(points[0], button, true)
	for point: Vector2 in points:
		var motion := InputEventMouseMotion.new()
		motion.position = point
		motion.button_mask = 1 << (button - 1)
		root.push_input(motion, true)
	_send(points[-1], button, false)


func _send(point: Vector2, button: MouseButton, is_down: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = point
	event.button_index = button
	event.pressed = is_down
	root.push_input(event, true)


func _click(control: Control) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = control.get_global_rect().get_center()
	root.push_input(motion, true)
	for is_down: bool in [true, false]:
		_send(motion.position, MOUSE_BUTTON_LEFT, is_down)
	await _wait()


func _press(text: String) -> void:
	var buttons := root.find_children("*", "Button", true, false)
	await _click(buttons.filter(func(it: Button) -> bool: return it.text == text)[0])


func _open(name: String) -> void:
	await _click(_find(name))


func _find(name: String) -> Control:
	return root.find_child(name, true, false)


func _board() -> Control:
	var all := root.find_children("*", "Control", true, false)
	return all.filter(func(it: Control) -> bool: return it.has_method("placement"))[0]


func _wait() -> void:
	for _frame in 3:
		await RenderingServer.frame_post_draw


# With a control, it also saves the part of the window that shows it.
func _capture(name: String, control: Control = null) -> void:
	await _wait()
	var image := root.get_texture().get_image()
	image.save_png(_folder.path_join(name + ".png"))
	if control != null:
		image.get_region(Rect2i(control.get_global_rect())).save_png(_folder.path_join("card.png"))


func _expect(holds: bool, claim: String) -> void:
	if not holds:
		push_error("not so: " + claim)
