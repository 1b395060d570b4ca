extends SceneTree
## Saves the page of the font for clues, as the game has it. The argument after `--` is the PNG to write.

const Levels = preload("res://assets/puzzles/thumbgen/levels.gd")


func _initialize() -> void:
	var font := Levels.new().kit_font("clue_font")
	font.get_texture_image(0, Vector2i(font.fixed_size, 0), 0).save_png(OS.get_cmdline_user_args()[0])
	quit()
