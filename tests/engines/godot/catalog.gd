extends SceneTree
## Reports a pack's chapters and levels. Arguments after `--`: the pack's folder, and the JSON file to write.

const Levels = preload("res://vectors/thumbgen/levels.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var levels := Levels.new(ProjectSettings.localize_path(arguments[0]))
	var report := {"language": levels.language, "first": _ids(levels.list), "chapters": []}
	for index in range(levels.chapters.size() - 1, -1, -1):
		levels.load_chapter(levels.chapters[index].id)
		report["chapters"].push_front(_chapter(levels.load_chapter(levels.chapters[index].id)))
	report["refusesUnknown"] = levels.load_chapter("Animals").error != ""
	report["refusesUnknown"] = report["refusesUnknown"] and Levels.new("res://absent").error != ""
	report["levels"] = Array(levels.list).map(_level.bind(levels))
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()


func _ids(list: Array) -> Array:
	return list.map(func(level: Levels.Level) -> String: return level.id)


func _chapter(chapter: Levels.Chapter) -> Dictionary:
	return {
		"id": chapter.id,
		"title": chapter.title,
		"difficulty": chapter.difficulty,
		"count": chapter.count,
		"austrian": chapter.title_in("de_at"),
		"cost": chapter.fields.get("cost", 0),
		"refused": chapter.error != "",
		"levels": _ids(chapter.levels),
	}


func _level(level: Levels.Level, levels: Levels) -> Dictionary:
	var extras := [level.fields.get("hint", "")]
	for key: String in ["premium", "tags"]:
		extras.append(JSON.stringify(level.fields[key]) if level.fields.has(key) else "")
	var members := {"chapter": level.chapter, "effort": level.effort, "fingerprint": level.fingerprint}
	return {
		"record": level.record.merged(members, true),
		"austrian": level.title_in("de_at"),
		"par": level.fields.get("par", 0),
		"extras": extras,
		"baked": levels.baked(level.id, "cells").resource_path.get_file().get_basename(),
		"isDrawn": levels.thumbnail(level.id, "", true).texture != null,
	}
