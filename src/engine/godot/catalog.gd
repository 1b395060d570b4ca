extends RefCounted
## The chapters and levels in a pack's manifests. Written by `thumbgen pack`: edits are lost.

const Chapter = preload("chapter.gd")
const Entry = preload("entry.gd")
const Level = preload("level.gd")
const Pieces = preload("pieces.gd")

## The levels, in the pack's order. Those of a split pack join it as their chapters are loaded.
var list: Array[Level] = []
var chapters: Array[Chapter] = []
## The language of each [code]title[/code], or "" if nothing is translated.
var language := ""

var _folder: String
var _levels := {}
var _chapters := {}
var _without_chapter: Array[Level] = []
var _image_names := {}
var _pieces := Pieces.new()


## The level with this id, or null. A split pack knows only the levels of the chapters that are loaded.
func find(id: String) -> Level:
	return _levels.get(id)


## A chapter with its levels, or with an error. In a split pack the first call reads its file.
func load_chapter(id: String) -> Chapter:
	var chapter: Chapter = _chapters.get(id)
	if chapter == null:
		chapter = Chapter.new({"id": id})
		chapter.error = 'there is no chapter "%s"' % id
	elif chapter.file != "" and chapter.levels.is_empty():
		var part := _read_manifest(_folder.path_join(chapter.file))
		chapter.error = "%s is missing or damaged" % chapter.file if part.is_empty() else ""
		_add(part)
	return chapter


## A level's packed picture of a kind such as "preview" or "overlay", or null if the pack has none.
func baked(id: String, kind: String) -> Texture2D:
	var level := find(id)
	if level == null:
		return null
	var subject: String = level.record["shape"] if kind in ["overlay", "unsolved", "card", "locked"] else id
	var asset: String = _image_names.get("%s/%s" % [kind, subject], "")
	return load(_folder.path_join("%s/%s.tres" % [kind, asset])) if asset != "" else null


func _open(folder: String, manifest: Dictionary) -> void:
	_folder = folder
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
		_image_names["%s/%s" % [image["kind"], image["id"]]] = image["name"]
	list = []
	for chapter in chapters:
		list.append_array(chapter.levels)
	list.append_array(_without_chapter)


func _add_level(level: Level) -> void:
	if _levels.has(level.id):
		return
	_levels[level.id] = level
	var chapter: Chapter = _chapters.get(level.chapter)
	if chapter == null:
		_without_chapter.append(level)
	else:
		chapter.levels.append(level)


# A record that belongs to nothing goes to an entry that nothing keeps.
func _owner(record: Dictionary) -> Entry:
	var entries := _chapters if record["kind"] == "chapter" else _levels
	return entries[record["id"]] if entries.has(record["id"]) else Entry.new()


# Empty if the file is no manifest. Unlike load(), this logs nothing and leaves the error to the game.
static func _read_manifest(path: String) -> Dictionary:
	var json := JSON.new()
	if not FileAccess.file_exists(path) or json.parse(FileAccess.get_file_as_string(path)) != OK:
		return {}
	var manifest: Dictionary = json.data if json.data is Dictionary else {}
	return manifest if manifest.get("puzzles") is Array else {}
