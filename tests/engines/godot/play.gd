extends SceneTree
## Plays games and draws previews. Arguments after `--`: a pack's folder, the questions, and the JSON file to write.

const Levels = preload("res://vectors/thumbgen/levels.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var levels := Levels.new(ProjectSettings.localize_path(arguments[0]))
	var questions: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(arguments[1]))
	var report := {"games": questions["games"].map(_play.bind(levels)), "milliseconds": []}
	report["previews"] = []
	for question: Dictionary in questions["previews"]:
		var start := Time.get_ticks_usec()
		var answer: Variant = _call(levels, question)
		report["milliseconds"].append((Time.get_ticks_usec() - start) / 1000.0)
		var said := {"refused": answer == null, "width": 0, "rgba": "", "text": answer if answer is String else ""}
		report["previews"].append(_describe(answer) if answer is Levels.Thumbnail else said)
	FileAccess.open(arguments[2], FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()


# A picture, a text, or null for a refusal.
func _call(levels: Levels, question: Dictionary) -> Variant:
	var id: String = question.get("id", "")
	var progress: String = question.get("progress", "")
	var answer: Variant
	match question.get("call", "preview"):
		"add":
			answer = null if levels.add(question) else "{solution} {palette}".format(levels.find(id).record)
		"look":
			var refusal := levels.use_look(question["theme"], float(question["density"]))
			answer = null if refusal else "%s %d" % [levels.look["theme"], levels.look["density"]]
		"kit":
			var piece := levels.kit_record(id)
			answer = "%s %d %d" % [piece["name"], piece["border"], piece["outset"]] if piece else null
		"baked":
			answer = levels._baked_record(id, question["kind"]).get("name")
		"game":
			answer = null if levels.game(id, progress).error else levels.game(id, progress).save()
		"hint":
			answer = _hint(levels.game(id, progress))
		"thumbnailOf":
			answer = levels.thumbnail_of(progress)
		"time":
			answer = null if levels.preview(id, progress).error else ""
		var call:
			answer = levels.call(call, id, progress, question.get("completed") == "true")
	return answer


func _describe(preview: Levels.Thumbnail) -> Dictionary:
	var texture := preview.texture as CanvasTexture
	var image := texture.diffuse_texture.get_image() if texture else Image.new()
	return {
		"refused": preview.error != "",
		"smooth": texture != null and texture.texture_filter == CanvasItem.TEXTURE_FILTER_LINEAR,
		"width": image.get_width(),
		"rgba": image.get_data().hex_encode(),
	}


func _hint(game: Levels.Game) -> String:
	var it := game.hint()
	return "%d %d %d %s: %s" % [it.x, it.y, it.value, it.reason, " ".join(Array(it.cells))] if it else ""


func _play(question: Dictionary, levels: Levels) -> Dictionary:
	var game := levels.game(question["id"], question["save"], question["fingerprint"])
	game.auto_cross = question["autoCross"] == "true"
	game.auto_unmark = question["autoUnmark"] == "true"
	var accepted := ""
	for move: String in question["moves"].split(", ", false):
		accepted += "+" if _make(game, move.get_slice(" ", 0), move.split_floats(" ").slice(1)) else "-"
	var clues := []
	if game.level.kind == "nonogram":
		for y in game.level.height:
			clues.append(_spell(game.row_clue(y), game.row_done(y)))
		for x in game.level.width:
			clues.append(_spell(game.column_clue(x), game.column_done(x)))
	var flags := {"refused": game.error != "", "solved": game.is_solved()}
	flags.merge({"undo": game.can_undo(), "redo": game.can_redo()})
	return {
		"accepted": accepted,
		"save": game.save(),
		"log": game.move_log(),
		"flags": " ".join(flags.keys().filter(func(flag: String) -> bool: return flags[flag])),
		"percent": str(roundi(100 * game.completion())),
		"clues": "|".join(clues),
		"conflicts": " ".join(game.conflicts()),
		"mistakes": " ".join(game.mistakes()),
		"left": " ".join(game.digits_left()),
		"hint": _hint(game),
		"start": " ".join(Array(game.start)),
		"regions": " ".join(Array(game.regions)),
	}


func _make(game: Levels.Game, verb: String, numbers: PackedFloat64Array) -> bool:
	if numbers.is_empty():
		return game.call(verb.replace("fill", "fill_marks"))
	if verb != "stroke":
		var method := "set_cell" if verb == "set" else "toggle_mark"
		return game.call(method, Vector2i(int(numbers[0]), int(numbers[1])), int(numbers[2]))
	var places: Array[Vector2i] = []
	for at in range(1, numbers.size(), 2):
		places.append(Vector2i(int(numbers[at]), int(numbers[at + 1])))
	return game.stroke(places, int(numbers[0]))


func _spell(clue: Array[Vector2i], done: Array[bool]) -> String:
	var numbers := []
	for index in clue.size():
		numbers.append("%d:%d%s" % [clue[index].x, clue[index].y, "+" if done[index] else ""])
	return " ".join(numbers)
