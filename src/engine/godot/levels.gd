extends "catalog.gd"
## A pack's levels, with their pictures and their games. Written by `thumbgen pack`: edits are lost.
##
## There is no class_name, so that a project can hold several packs. Preload the script:
## [codeblock]
## const Levels = preload("res://assets/puzzles/thumbgen/levels.gd")
## var levels := Levels.new()
## icon.texture = levels.thumbnail("cat", save, false).texture
## [/codeblock]

const Game = preload("game.gd")
const Hint = preload("hint.gd")
const Progress = preload("progress.gd")

## How many thumbnails and previews are kept. One that is dropped lives on for as long as a node shows it.
var cache_size := 256
## How many bytes of pixels they may have together.
var cache_bytes := 64 << 20

# In order of use, the oldest first.
var _cache := {}
var _cached_bytes := 0


class Thumbnail:
	## It carries its own filter. It is null only for an unknown id, or for a refused string that has no level.
	var texture: Texture2D
	## Why the id or the save was refused, or "".
	var error: String

	func _init(picture: Texture2D, reason: String = "") -> void:
		texture = picture
		error = reason


## Opens the pack in [param folder], by default the one that holds this script.
func _init(folder: String = "") -> void:
	var script: Script = get_script()
	if folder == "":
		folder = script.resource_path.get_base_dir().get_base_dir()
	_open(folder)


func use_look(theme: String, density: float = 0.0) -> String:
	var before := look
	var refusal := super(theme, density)
	if look != before:
		_cache.clear()
		_cached_bytes = 0
	return refusal


## A progress string at one pixel a cell, in the theme's colours. It needs no level.
func thumbnail_of(progress: String) -> Thumbnail:
	var key := [0, progress]
	if _cache.has(key):
		return Thumbnail.new(_recall(key))
	var board := Progress.decode(progress)
	var fields := {"id": "", "kind": "nonogram", "width": board.width, "height": board.height}
	var level := Level.new(fields.merged({"palette": look.get("nonogramPalette", "")}))
	board = level.decode(progress)
	return (
		Thumbnail.new(null, board.error)
		if board.error != ""
		else Thumbnail.new(_remember(key, level.draw(board.cells)))
	)


## The reveal or solution of a completed level, the player's state in a started one, and otherwise its start.
func thumbnail(id: String, progress: String = "", completed: bool = false) -> Thumbnail:
	var level := find(id)
	if level == null:
		return Thumbnail.new(null, 'there is no level "%s"' % id)
	if progress == "" and not completed:
		return Thumbnail.new(_untouched(level))
	var key := [id] if completed else [id, progress]
	if _cache.has(key):
		return Thumbnail.new(_recall(key))
	if completed:
		return Thumbnail.new(_remember(key, level.draw_completed()))
	var board := level.decode(progress)
	if board.error != "":
		return Thumbnail.new(_untouched(level), board.error)
	return Thumbnail.new(_remember(key, level.draw(board.cells)))


## A level list's picture in the pack's theme: the reveal or solution of a completed level, the player's state in a
## started one, and otherwise a nonogram's card or a sudoku's givens.
func preview(id: String, progress: String = "", completed: bool = false) -> Thumbnail:
	var level := find(id)
	if level == null:
		return thumbnail(id)
	var givens: String = level.record["givens"]
	var save: String = level.record["solution"] if completed else progress if progress != "" else givens
	var recipe := "board %s %s" % [level.record["shape"], level.record["palette"]]
	if completed and level.record["revealPixels"] != "":
		recipe = "reveal " + id
	elif save == "":
		recipe = "card %s" % level.record["shape"]
	if look["file"] != _pieces_file:
		use_look("")
	if not _pieces.has(recipe):
		var plain := thumbnail(id, progress, completed)
		return plain if plain.error != "" else Thumbnail.new(plain.texture, "the pack has no pieces for the " + recipe)

	var key := [recipe, givens, save]
	if _cache.has(key):
		return Thumbnail.new(_recall(key))
	var states: Array[Vector2i] = []
	if recipe.begins_with("board"):
		var board := level.decode(save)
		if board.error != "":
			return Thumbnail.new(preview(id).texture, board.error)
		states = level.shown_states(board)
	return Thumbnail.new(_remember(key, _pieces.draw(recipe, states), _pieces.is_smooth(recipe)))


## Starts a level, or resumes it. After a refused save the game is new, and has an error. An unknown id gives null.
## [param fingerprint] is the level's at the time of the save, if you have stored it.
func game(id: String, save: String = "", fingerprint: String = "") -> Game:
	var level := find(id)
	return Game.new(level, save, fingerprint) if level != null else null


func _untouched(level: Level) -> Texture2D:
	if level.start == "":
		return _blank(level)
	var key := [level.id, level.start]
	if _cache.has(key):
		return _recall(key)
	var board := level.decode(level.start)
	return _remember(key, level.draw(board.cells)) if board.error == "" else _blank(level)


func _blank(level: Level) -> Texture2D:
	var key := [level.width, level.height]
	if _cache.has(key):
		return _recall(key)
	var image := Image.create(level.width, level.height, false, Image.FORMAT_RGBA8)
	image.fill(Color.html(str(look["blankColor"])))
	return _remember(key, image)


func _recall(key: Array) -> Texture2D:
	var texture: Texture2D = _cache[key]
	_cache.erase(key)
	_cache[key] = texture
	return texture


func _remember(key: Array, image: Image, is_smooth: bool = false) -> Texture2D:
	# The filter is the texture's own, so it holds whatever the node or the project says.
	var texture := CanvasTexture.new()
	texture.diffuse_texture = ImageTexture.create_from_image(image)
	texture.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR if is_smooth else CanvasItem.TEXTURE_FILTER_NEAREST
	_cache[key] = texture
	_cached_bytes += image.get_data_size()
	while _cache and (_cache.size() > cache_size or _cached_bytes > cache_bytes):
		for oldest: Array in _cache:
			var dropped: Texture2D = _cache[oldest]
			_cached_bytes -= 4 * dropped.get_width() * dropped.get_height()
			_cache.erase(oldest)
			break
	return texture
