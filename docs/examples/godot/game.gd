extends VBoxContainer
## A nonogram game: chapters, a level list and a play screen. It keeps the player's saves.

const Board = preload("res://assets/puzzles/thumbgen/board.gd")
const Levels = preload("res://assets/puzzles/thumbgen/levels.gd")
const SAVE_FILE := "user://saves.cfg"
const CROSSED := 2
## The page, the buttons, the text and the accent.
const LIGHT: Array[Color] = [Color("e4e7f8"), Color.WHITE, Color("272c4f"), Color("4f5bd5")]
const DARK: Array[Color] = [Color("131524"), Color("2c304b"), Color("eef0fd"), Color("97a5ff")]
const REASONS := {"mistake": "This cell is wrong.", "solution": "Here is one more cell."}

var _levels := Levels.new()
var _saves := ConfigFile.new()


func _ready() -> void:
	_saves.load(SAVE_FILE)
	_dress(DisplayServer.is_dark_mode(), _levels.chapters[0].id)


func _dress(is_dark: bool, chapter_id: String) -> void:
	var colors := DARK if is_dark else LIGHT
	_levels.use_look("soft-dark" if is_dark else "soft", ceilf(get_viewport().get_stretch_transform().get_scale().x))
	RenderingServer.set_default_clear_color(colors[0])
	theme = Theme.new()
	theme.set_color("font_color", "Label", colors[2])
	theme.set_constant("separation", "VBoxContainer", 8)
	theme.set_constant("v_separation", "HFlowContainer", 8)
	for kind: String in ["Card", "Brush"]:
		theme.set_type_variation(kind, "Button")
		theme.set_constant("icon_max_width", kind, 160 if kind == "Card" else 32)
	for look: String in ["normal", "hover", "pressed", "hover_pressed"]:
		var box := StyleBoxFlat.new()
		box.bg_color = colors[3 if look.ends_with("pressed") else 1]
		box.set_corner_radius_all(12)
		box.set_content_margin_all(11)
		theme.set_stylebox(look, "Button", box)
		theme.set_stylebox(look, "Card", StyleBoxEmpty.new())
		var ring: StyleBoxFlat = box.duplicate()
		ring.border_color = box.bg_color
		ring.bg_color = colors[1]
		ring.set_border_width_all(3)
		ring.set_content_margin_all(7)
		theme.set_stylebox(look, "Brush", ring)
		var role := ("font_%s_color" % look).replace("_normal", "")
		theme.set_color(role, "Button", colors[0 if look.ends_with("pressed") else 2])
	_show_list(chapter_id)


func _show_list(chapter_id: String) -> void:
	var is_dark: bool = _levels.look["theme"] == "soft-dark"
	_new_screen("Nonograms", "Light" if is_dark else "Dark", _dress.bind(not is_dark, chapter_id))
	var tabs := _add_row(self)
	for chapter in _levels.chapters:
		var tab := _add_button(tabs, chapter.title_in(TranslationServer.get_locale()), _show_list.bind(chapter.id))
		tab.toggle_mode = true
		tab.button_pressed = chapter.id == chapter_id
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(scroll)
	var cards := _add_row(scroll)
	for level in _levels.load_chapter(chapter_id).levels:
		var game := _resume(level)
		var is_new := game.cells == game.start
		var card := VBoxContainer.new()
		var picture := _add_button(card, "", _show_play.bind(level))
		picture.name = level.id.validate_node_name()
		picture.icon = _levels.preview(level.id, "" if is_new else game.save(), game.is_solved()).texture
		picture.theme_type_variation = "Card"
		picture.mouse_filter = MOUSE_FILTER_PASS
		_add_label(card, level.difficulty if is_new else _status(game))
		card.add_theme_constant_override("separation", -4)
		cards.add_child(card)


func _show_play(level: Levels.Level) -> void:
	var board := Board.new()
	board.kit = _levels.board_kit()
	board.game = _resume(level)
	board.game.auto_cross = true
	var heading := _new_screen(_status(board.game), "Levels", _show_list.bind(level.chapter))
	add_child(board)
	var message := _add_label(self, "")
	board.grab_focus()
	board.game.changed.connect(_on_changed.bind(board, heading, message))
	var rows := _add_row(self)
	var brushes := HBoxContainer.new()
	var tools := HBoxContainer.new()
	rows.add_child(brushes)
	rows.add_child(tools)
	var group := ButtonGroup.new()
	for state: int in [1] + range(3, board.game.palette.size()) + [CROSSED]:
		var brush := _add_button(brushes, "", board.set.bind("brush", state))
		brush.name = "Brush%d" % state
		brush.icon = _levels.kit("cross" if state == CROSSED else "ink")
		brush.theme_type_variation = "Brush"
		for look: String in ["normal", "hover", "pressed", "hover_pressed"] if state != CROSSED else []:
			brush.add_theme_color_override("icon_%s_color" % look, board.game.palette[state])
		brush.toggle_mode = true
		brush.button_group = group
		brush.button_pressed = state == board.brush
	_add_button(tools, "Undo", board.game.undo)
	_add_button(tools, "Redo", board.game.redo)
	_add_button(tools, "Hint", _hint.bind(board, message))


func _on_changed(board: Board, heading: Label, message: Label) -> void:
	var game := board.game
	_saves.set_value(game.level.id, "save", game.save())
	_saves.set_value(game.level.id, "fingerprint", game.level.fingerprint)
	message.text = "Solved. Well done!" if game.is_solved() else ""
	if _saves.save(SAVE_FILE) != OK:
		message.text = "Your progress could not be saved."
	heading.text = _status(game)


# The first press says why, and the second makes the move.
func _hint(board: Board, message: Label) -> void:
	if board.hint:
		board.game.set_cell(Vector2i(board.hint.x, board.hint.y), board.hint.value)
		return
	board.hint = board.game.hint()
	if board.hint:
		message.text = REASONS.get(board.hint.reason, "The clue of this %s settles it." % board.hint.reason)


# A save that is damaged, or is from an older version of the level, gives a new game.
func _resume(level: Levels.Level) -> Levels.Game:
	var save := str(_saves.get_value(level.id, "save", ""))
	return _levels.game(level.id, save, str(_saves.get_value(level.id, "fingerprint", "")))


func _status(game: Levels.Game) -> String:
	if game.is_solved():
		return game.level.title_in(TranslationServer.get_locale()).capitalize()
	return "%d%% filled" % (100 * game.completion())


# It starts with a heading, which it returns, and one button.
func _new_screen(title: String, button: String, action: Callable) -> Label:
	for child in get_children():
		child.queue_free()
	var bar := _add_row(self)
	var heading := _add_label(bar, title)
	heading.horizontal_alignment = HORIZONTAL_ALIGNMENT_LEFT
	heading.size_flags_horizontal = SIZE_EXPAND_FILL
	heading.add_theme_font_size_override("font_size", 26)
	_add_button(bar, button, action)
	return heading


func _add_row(parent: Control) -> Control:
	var row := HFlowContainer.new()
	row.alignment = FlowContainer.ALIGNMENT_CENTER
	row.size_flags_horizontal = SIZE_EXPAND_FILL
	parent.add_child(row)
	return row


func _add_label(parent: Control, text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	parent.add_child(label)
	return label


func _add_button(row: Control, text: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.custom_minimum_size.x = 72 if text else 0
	button.focus_mode = FOCUS_NONE
	button.pressed.connect(action)
	row.add_child(button)
	return button
