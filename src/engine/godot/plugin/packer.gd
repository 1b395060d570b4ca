@tool
extends RefCounted
## Runs `thumbgen pack`, and has the editor import the result at once.

## An editor setting, because the program is in another place on each machine.
const PROGRAM_SETTING := "thumbgen/program"
const SCAN_PATIENCE_MSEC := 120_000


static func add_setting() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(PROGRAM_SETTING):
		settings.set_setting(PROGRAM_SETTING, "thumbgen")
	settings.set_initial_value(PROGRAM_SETTING, "thumbgen", false)
	settings.add_property_info({"name": PROGRAM_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})


## Returns whether the puzzles are packed. What thumbgen says goes to the Output panel.
static func pack() -> bool:
	var program := _find_program()
	var config := ProjectSettings.globalize_path("res://thumbgen.toml")
	var before := _list_packs("res://")
	var output: Array[String] = []
	var status := OS.execute(program, ["pack", "--config", config], output, true)
	var report := "".join(output).strip_edges()
	if status != 0:
		push_error("thumbgen pack failed:\n" + report)
		if not report.contains("error:"):
			push_error('Cannot run "%s". Put it in res://tools, or set Editor Settings > Thumbgen > Program.' % program)
		return false
	if report != "":
		print(report)
	return _import_changes(before, _list_packs("res://"))


static func is_command_line_export() -> bool:
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--export-"):
			return true
	return false


# A path in the setting counts first. Then comes the project's own copy, which a team can commit, and then the PATH.
static func _find_program() -> String:
	var chosen: String = EditorInterface.get_editor_settings().get_setting(PROGRAM_SETTING)
	if chosen != "thumbgen":
		return chosen
	var file := "thumbgen.exe" if OS.get_name() == "Windows" else "thumbgen"
	for folder: String in ["res://tools/" + OS.get_name().to_lower(), "res://tools"]:
		if FileAccess.file_exists(folder.path_join(file)):
			return ProjectSettings.globalize_path(folder.path_join(file))
	return chosen


# Left to the editor, this would happen in the background, and the game or the export would start without it.
static func _import_changes(before: Dictionary, after: Dictionary) -> bool:
	var files := EditorInterface.get_resource_filesystem()
	var imports := PackedStringArray()
	for path: String in before.merged(after):
		var is_known := files.get_file_type(path) != ""
		if is_known and before.get(path) == after.get(path):
			continue
		if after.has(path) and files.get_filesystem_path(path.get_base_dir()) == null:
			return _scan(files)
		files.update_file(path)
		if after.has(path) and path.get_extension() in ["png", "fnt"]:
			imports.append(path)
	if not imports.is_empty():
		files.reimport_files(imports)
	return true


# Only a scan finds a new folder. It ends in the editor's next frame, so that frame's work is done here.
static func _scan(files: EditorFileSystem) -> bool:
	if is_command_line_export():
		push_error("The pack has new folders, which Godot cannot add now. Run `thumbgen pack` before the export.")
		return false
	var deadline := Time.get_ticks_msec() + SCAN_PATIENCE_MSEC
	files.scan()
	while files.is_scanning() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(10)
		files.notification(Node.NOTIFICATION_PROCESS)
	return not files.is_scanning()


# The resources of every pack below a folder, each with a value that changes when the file does.
static func _list_packs(folder: String, is_packed: bool = false) -> Dictionary:
	var found := {}
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return found
	is_packed = is_packed or _is_pack(folder)
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			found.merge(_list_packs(folder.path_join(child), is_packed))
	if is_packed:
		for file in DirAccess.get_files_at(folder):
			if not file.begins_with(".") and file.get_extension() in ["png", "fnt", "tres", "json", "gd"]:
				found[folder.path_join(file)] = FileAccess.get_modified_time(folder.path_join(file))
	return found


static func _is_pack(folder: String) -> bool:
	var manifest := FileAccess.open(folder.path_join("manifest.json"), FileAccess.READ)
	return manifest != null and manifest.get_buffer(1024).get_string_from_ascii().contains('"blankColor"')
