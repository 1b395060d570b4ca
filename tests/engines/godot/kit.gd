extends SceneTree
## Loads a kit's card and font. The argument after `--` is a JSON file for what Godot makes of them.

const Levels = preload("res://pack/thumbgen/levels.gd")


func _initialize() -> void:
	var levels := Levels.new()
	var card := levels.kit_box("card")
	var font := levels.kit_font("clue_font")
	var text_size := font.get_string_size("10 9", HORIZONTAL_ALIGNMENT_LEFT, -1, font.fixed_size)
	var seen := {"border": card.texture_margin_right, "side": levels.kit("card").get_width(), "textWidth": text_size.x}
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()
