extends SceneTree
## Draws the sprites of a stage in one frame. Arguments after `--`: the stage's JSON file, and the PNG file to write.

var _packs := {}


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var stage: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(arguments[0]))
	var viewport := SubViewport.new()
	viewport.size = Vector2i(stage["width"], stage["height"])
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	RenderingServer.set_default_clear_color(Color.MAGENTA)
	for order: Dictionary in stage["sprites"]:
		var sprite := Sprite2D.new()
		sprite.texture = _texture(order["source"])
		sprite.centered = false
		sprite.position = Vector2(order["x"], order["y"])
		sprite.scale = Vector2.ONE * order["scale"]
		viewport.add_child(sprite)
	root.add_child(viewport)
	await process_frame
	await RenderingServer.frame_post_draw
	quit(viewport.get_texture().get_image().save_png(arguments[1]))


func _texture(source: Dictionary) -> Texture2D:
	if source["from"] == "png":
		return load("res://" + source["file"])
	var levels := _open(source["pack"])
	if source["from"] == "baked":
		return levels.baked(source["id"], source["kind"])
	return levels.call(source["from"], source["id"], source["progress"], source["completed"]).texture


func _open(folder: String) -> RefCounted:
	if not _packs.has(folder):
		_packs[folder] = load("res://%s/thumbgen/levels.gd" % folder).new()
		for chapter: RefCounted in _packs[folder].chapters:
			_packs[folder].load_chapter(chapter.id)
		# Nearly every thumbnail has left the cache by the time that it is drawn.
		_packs[folder].cache_size = 2
	return _packs[folder]
