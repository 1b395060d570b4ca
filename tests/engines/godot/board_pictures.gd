extends SceneTree
## Draws the board in each state that the pack's boards.json lists. The argument after `--` is their folder.

const Board = preload("res://pack/thumbgen/board.gd")
const Levels = preload("res://pack/thumbgen/levels.gd")


func _initialize() -> void:
	var levels := Levels.new()
	var screen := SubViewport.new()
	var board := Board.new()
	RenderingServer.set_default_clear_color(Color("8090a0"))
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	screen.size_2d_override_stretch = true
	screen.add_child(board)
	root.add_child(screen)
	var cases: Array = JSON.parse_string(FileAccess.get_file_as_string("res://pack/boards.json"))
	for index in cases.size():
		var case: Dictionary = cases[index]
		board.size = Vector2(case["width"], case["height"])
		screen.size = board.size * case["ratio"]
		screen.size_2d_override = board.size
		levels.use_look(case["theme"])
		board.kit = levels.board_kit()
		board.game = levels.game(case["id"], case["save"])
		if case["selected"]:
			board.selected = Vector2i(case["selected"][0], case["selected"][1])
		else:
			board.hint = board.game.hint()
		await process_frame
		await RenderingServer.frame_post_draw
		screen.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join("%d.png" % index))
	quit()
