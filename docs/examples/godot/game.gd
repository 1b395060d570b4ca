extends MarginContainer
## A nonogram game: chapters, a level list and a play screen. It keeps the player's saves.

const Board = preload("board.gd")
const Levels = preload("res://assets/puzzles/thumbgen/levels.gd")
const SAVE_FILE := "user://saves.cfg"
const TEXT := Color("272c4f")
const ACCENT := Color("4f5bd5")

var _levels := Levels.new()
var _saves := ConfigFile.new()
var _screen := VBoxContainer.new()


func _ready() -> void:
	_saves.load(SAVE_FILE)
	theme = _make_theme()
	add_child(_screen)
	_show_list(_levels.chapters[0].id)


func _show_list(chapter_id: String) -> void:
	var bar := _new_screen("Nonograms")
	for chapter in _levels.chapters:
		var tab := _add_button(bar, chapter.title_in(TranslationServer.get_locale()), _show_list.bind(chapter.id))
		tab.toggle_mode = true
		tab.button_pressed = chapter.id == chapter_id
	var cards := HFlowContainer.new()
	cards.alignment = FlowContainer.ALIGNMENT_CENTER
	cards.size_flags_horizontal = SIZE_EXPAND_FILL
	for level in _levels.load_chapter(chapter_id).levels:
		cards.add_child(_card(level))
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.add_child(cards)
	_screen.add_child(scroll)


func _card(level: Levels.Level) -> Control:
	var game := _resume(level)
	var is_new := game.cells == game.start
	var picture := TextureButton.new()
	picture.name = level.id.validate_node_name()
	picture.texture_normal = _levels.preview(level.id, "" if is_new else game.save(), game.is_solved()).texture
	picture.pressed.connect(_show_play.bind(level))
	var caption := Label.new()
	caption.text = level.difficulty if is_new else _status(game)
	caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	var card := VBoxContainer.new()
	card.add_theme_constant_override("separation", 0)
	card.add_child(picture)
	card.add_child(caption)
	return card


func _show_play(level: Levels.Level) -> void:
	var game := _resume(level)
	game.auto_cross = true
	var bar := _new_screen(_status(game))
	var board := Board.new(game)
	board.reveal = _reveal(game)
	# An ink's button has its colour. The right mouse button always crosses.
	var tools := ButtonGroup.new()
	for state in range(1, game.palette.size()):
		var tool := _add_button(bar, "", board.set.bind("brush", state))
		tool.icon = Board.piece("cross" if state == Board.CROSSED else "ink")
		tool.theme_type_variation = "Tool"
		for look: String in ["normal", "hover", "pressed", "hover_pressed", "focus"]:
			var color := Color.WHITE if state == Board.CROSSED else game.palette[state]
			tool.add_theme_color_override("icon_%s_color" % look, color)
		tool.toggle_mode = true
		tool.button_group = tools
		tool.button_pressed = state == board.brush
	_add_button(bar, "Undo", game.undo)
	_add_button(bar, "Redo", game.redo)
	_add_button(bar, "Levels", _show_list.bind(level.chapter))
	_screen.add_child(board)
	board.moved.connect(_on_moved.bind(game, bar.get_child(0), board))


func _on_moved(game: Levels.Game, heading: Label, board: Board) -> void:
	_saves.set_value(game.level.id, "save", game.save())
	_saves.set_value(game.level.id, "fingerprint", game.level.fingerprint)
	_saves.save(SAVE_FILE)
	heading.text = _status(game)
	board.reveal = _reveal(game)


func _reveal(game: Levels.Game) -> Texture2D:
	return _levels.thumbnail(game.level.id, "", true).texture if game.is_solved() else null


# A save that is damaged, or is from an older version of the level, gives a new game.
func _resume(level: Levels.Level) -> Levels.Game:
	var save := str(_saves.get_value(level.id, "save", ""))
	return _levels.game(level.id, save, str(_saves.get_value(level.id, "fingerprint", "")))


func _status(game: Levels.Game) -> String:
	if game.is_solved():
		return game.level.title_in(TranslationServer.get_locale()).capitalize()
	return "%d%% filled" % (100 * game.completion())


# Returns the bar at the top, for buttons.
func _new_screen(title: String) -> HBoxContainer:
	for child in _screen.get_children():
		child.queue_free()
	var heading := Label.new()
	heading.text = title
	heading.size_flags_horizontal = SIZE_EXPAND_FILL
	heading.add_theme_font_size_override("font_size", 32)
	var bar := HBoxContainer.new()
	bar.add_child(heading)
	_screen.add_child(bar)
	return bar


func _add_button(bar: Control, text: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.focus_mode = FOCUS_NONE
	button.pressed.connect(action)
	bar.add_child(button)
	return button


func _make_theme() -> Theme:
	var made := Theme.new()
	made.default_font_size = 20
	made.set_color("font_color", "Label", TEXT)
	made.set_type_variation("Tool", "Button")
	made.set_constant("icon_max_width", "Tool", 30)
	for side: String in ["left", "top", "right", "bottom"]:
		made.set_constant("margin_" + side, "MarginContainer", 28)
	for container: String in ["VBoxContainer", "HBoxContainer"]:
		made.set_constant("separation", container, 12)
	for direction: String in ["h_separation", "v_separation"]:
		made.set_constant(direction, "HFlowContainer", 20)
	for look: String in ["normal", "hover", "pressed", "hover_pressed"]:
		var is_down := look.ends_with("pressed")
		var box := StyleBoxFlat.new()
		box.bg_color = ACCENT if is_down else Color.WHITE.darkened(0.03 if look == "hover" else 0.0)
		box.set_corner_radius_all(14)
		box.content_margin_left = 20
		box.content_margin_right = 20
		made.set_stylebox(look, "Button", box)
		made.set_color(("font_%s_color" % look).replace("_normal", ""), "Button", Color.WHITE if is_down else TEXT)
		var ring: StyleBoxFlat = box.duplicate()
		ring.bg_color = Color.WHITE
		ring.border_color = ACCENT
		ring.set_border_width_all(3 if is_down else 0)
		ring.set_content_margin_all(8)
		made.set_stylebox(look, "Tool", ring)
	return made
