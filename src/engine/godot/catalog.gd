extends RefCounted
## The chapters and levels in a pack's manifests. Written by `thumbgen pack`: edits are lost.

const BoardKit = preload("board_kit.gd")
const Chapter = preload("chapter.gd")
const Entry = preload("entry.gd")
const Level = preload("level.gd")
const Pieces = preload("pieces.gd")
const Record = preload("record.gd")

## The levels, in the pack's order. Those of a split pack join it as their chapters are loaded.
var list: Array[Level] = []
var chapters: Array[Chapter] = []
## The language of each [code]title[/code], or "" if nothing is translated.
var language := ""
## Why the pack could not be opened, or "".
var error := ""
## The names of the pack's themes.
var themes: Array[String] = []
## The chosen [code]theme[/code], and the [code]density[/code] of previews. Change them with [method use_look].
var look := {"theme": "", "density": 1.0, "file": ""}

var _folder: String
var _levels := {}
var _chapters := {}
var _without_chapter: Array[Level] = []
# By their kind and what they show, the pictures in every look.
var _images := {}
var _looks: Array = []
var _boards: Array = []
# The density that was asked for. The kit may have others than previews have.
var _density := 1.0
var _pieces := Pieces.new()
# The file that the pieces are from, if they are not with the levels.
var _pieces_file := ""


## The level with this id, or null. A split pack knows only the levels of the chapters that are loaded.
func find(id: String) -> Level:
	return _levels.get(id)


## A chapter with its levels, or with an error. In a split pack the first call reads its file.
func load_chapter(id: String) -> Chapter:
	var chapter: Chapter = _chapters.get(id)
	if chapter == null:
		chapter = Chapter.new({"id": id})
		chapter.error = _report('there is no chapter "%s"' % id)
	elif chapter.file != "" and chapter.levels.is_empty():
		var part := _read_manifest(_folder.path_join(chapter.file))
		chapter.error = _report("%s is missing or damaged" % chapter.file) if part.is_empty() else ""
		for record: Dictionary in part.get("puzzles", []):
			if _levels.has(record["id"]):
				chapter.error = _report('an added level has taken the id "%s" in %s' % [record["id"], chapter.file])
				return chapter
		_add(part)
	return chapter


## Adds a level that was not packed, from its "id", its "solution" and a sudoku's "givens". It comes last in the list.
## The result says why the record was refused, or is "".
func add(record: Dictionary) -> String:
	var looks: Array[Dictionary] = []
	for theme in themes:
		looks.append(_nearest(_looks, theme, 1.0))
	var read := Record.new(record, looks)
	if read.error != "" or error != "":
		return read.error if error == "" else error
	var known := find(str(record["id"]))
	for key: String in ["solution", "givens"]:
		if known != null and known.record[key] != read.fields[key]:
			return 'another level has the id "%s"' % known.id
	_add({"puzzles": [read.fields]})
	return ""


## Chooses the theme of all later pictures, and the nearest density that the pack has. An empty theme or a density of
## 0 stays as it is. It reads only that look. The result says why nothing has changed, or is "".
func use_look(theme: String, density: float = 0.0) -> String:
	theme = theme if theme != "" else look["theme"]
	density = density if density > 0 else _density
	if theme not in themes:
		return _report('the pack has no theme "%s"' % theme)
	var chosen := _nearest(_looks, theme, density)
	var file: String = chosen["file"]
	if file != _pieces_file:
		var part := _read_manifest(_folder.path_join(file))
		if part.is_empty():
			return _report("%s is missing or damaged" % file)
		_pieces = Pieces.new()
		_pieces.add(part)
	look = chosen
	_density = density
	_pieces_file = file
	for level in list:
		_recolor(level)
	return ""


## A level's packed picture of a kind such as "preview" or "overlay" in the chosen look, or null if the pack has none.
func baked(id: String, kind: String) -> Texture2D:
	return _load(_baked_record(id, kind), ".tres")


## A piece of the kit such as "filled" in the chosen look, or null.
func kit(id: String) -> Texture2D:
	return _load(kit_record(id), ".tres")


## The same for a nine-slice such as "card".
func kit_box(id: String) -> StyleBoxTexture:
	return _load(kit_record(id), "_box.tres")


## The same for a font such as "clue_font".
func kit_font(id: String) -> FontFile:
	return _load(kit_record(id), ".fnt")


## The piece's record in the manifest, with its "density", "border" and "outset". It is empty if there is none.
func kit_record(id: String) -> Dictionary:
	return _image("kit/" + id)


## What board.gd draws with, in the chosen look. It is null if the pack has no kit.
func board_kit() -> BoardKit:
	var record := _nearest(_boards, str(look["theme"]), 1.0)
	if record.is_empty():
		_report('the pack has no kit: add "kit" to `pictures` in thumbgen.toml')
		return null
	var made := BoardKit.new(record)
	for piece: String in record["tiles"]:
		if kit_record(piece):
			made.tiles[piece] = kit(piece)
	return made


func _baked_record(id: String, kind: String) -> Dictionary:
	var level := find(id)
	if level == null:
		return {}
	var subject: String = level.record["shape"] if kind in ["overlay", "unsolved", "card", "locked"] else id
	return _image("%s/%s" % [kind, subject])


func _image(key: String) -> Dictionary:
	var images: Array = _images.get(key, [])
	return _nearest(images, str(look["theme"]), _density)


func _load(image: Dictionary, ending: String) -> Resource:
	return load(_folder.path_join("%s/%s%s" % [image["kind"], image["name"], ending])) if image else null


func _recolor(level: Level) -> void:
	if level.record.has("palettes"):
		level.record["palette"] = str(level.record["palettes"]).get_slice(";", themes.find(look["theme"]))


func _open(folder: String) -> void:
	_folder = folder
	var manifest := _read_manifest(folder.path_join("manifest.json"))
	if manifest.is_empty():
		error = _report("%s is missing or damaged" % folder.path_join("manifest.json"))
		return
	_looks = manifest.get("looks", [look.merged({"blankColor": manifest["blankColor"]})])
	for record: Dictionary in _looks:
		if record["theme"] not in themes:
			themes.append(record["theme"])
	look = _nearest(_looks, themes[0], 1.0)
	_boards = manifest.get("boards", [])
	language = manifest.get("language", "")
	for record: Dictionary in manifest.get("chapters", []):
		chapters.append(Chapter.new(record))
		_chapters[record["id"]] = chapters[-1]
	_add(manifest)


# The manifest at the top and those of the chapters have one form.
func _add(manifest: Dictionary) -> void:
	_pieces.add(manifest)
	var defaults: Dictionary = manifest.get("defaults", {})
	for record: Dictionary in manifest.get("puzzles", []):
		record.merge(defaults)
		_add_level(Level.new(record))
	for translation: Dictionary in manifest.get("translations", []):
		_owner(translation).add_title(translation)
	for field: Dictionary in manifest.get("fields", []):
		_owner(field).add_field(field)
	for image: Dictionary in manifest.get("images", []):
		# Only a piece of the kit can also be asked for by an id such as "card@2x".
		var has_two: bool = image.has("of") and image["kind"] == "kit"
		for subject: String in [image["id"], image["of"]] if has_two else [image.get("of", image["id"])]:
			var known: Array = _images.get_or_add("%s/%s" % [image["kind"], subject], [])
			known.append(image)
	list = []
	for chapter in chapters:
		list.append_array(chapter.levels)
	list.append_array(_without_chapter)


func _add_level(level: Level) -> void:
	if _levels.has(level.id):
		return
	_levels[level.id] = level
	_recolor(level)
	var chapter: Chapter = _chapters.get(level.chapter)
	if chapter == null:
		_without_chapter.append(level)
	else:
		chapter.levels.append(level)


# A record that belongs to nothing goes to an entry that nothing keeps.
func _owner(record: Dictionary) -> Entry:
	var entries := _chapters if record["kind"] == "chapter" else _levels
	return entries[record["id"]] if entries.has(record["id"]) else Entry.new()


# The one in this theme if there is any, at the nearest density. Of two that are as near, the denser is the sharper.
static func _nearest(choices: Array, theme: String, wanted: float) -> Dictionary:
	var in_theme := choices.filter(func(choice: Dictionary) -> bool: return choice.get("theme") == theme)
	var best := {}
	var least := INF
	# A manifest lists densities from the lowest up.
	for choice: Dictionary in in_theme if in_theme else choices:
		var density: float = choice.get("density", 1.0)
		if absf(density - wanted) <= least:
			best = choice
			least = absf(density - wanted)
	return best


# The developer sees the error even if the game does not look at it.
static func _report(message: String) -> String:
	push_error("thumbgen: " + message)
	return message


# Empty if the file is no manifest.
static func _read_manifest(path: String) -> Dictionary:
	var json := JSON.new()
	if not FileAccess.file_exists(path) or json.parse(FileAccess.get_file_as_string(path)) != OK:
		return {}
	var manifest: Dictionary = json.data if json.data is Dictionary else {}
	return manifest if manifest.get("puzzles") is Array else {}
