@tool
extends EditorExportPlugin
## Puts the published files in every export, with the addon, whatever its filters, and leaves out the draft and the plan.

const Files := preload("files.gd")

const EDITOR_SCRIPTS: PackedStringArray = ["plugin.gd", "export_plugin.gd", "replay.gd"]
## What the dialogue tools keep beside the draft.
const SIDE_FILES: PackedStringArray = ["translation_sources.json", "voice_takes.json", "voice_sheets.json"]
## How the sheets for translators and for actors start.
const SHEET_HEADERS: Array[String] = ["key,speaker,context,status,source,", "file,scene,cue speaker,cue,line,"]

var _skipped: PackedStringArray


func _get_name() -> String:
	return "Hatchery"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var files := Files.new()
	files.warn_if_unfinished()
	_skipped = files.published_paths() + PackedStringArray([files.path("draft"), files.path("base"), files.path("plan")])
	for name in SIDE_FILES:
		_skipped.append(files.path("draft").get_base_dir().path_join(name))
	for path in files.published_paths():
		var bytes: Variant = files.published_bytes(path)
		if bytes != null:
			add_file(path, bytes, false)
	_add_addon(get_script().resource_path.get_base_dir())


## Godot does not follow a script's preloads, so "Export selected resources" would leave the autoload without them.
func _add_addon(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "tscn", "tres"] and not file in EDITOR_SCRIPTS:
			add_file(folder.path_join(file), FileAccess.get_file_as_bytes(folder.path_join(file)), false)
			_skipped.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if inner != "editor":
			_add_addon(folder.path_join(inner))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _skipped or _is_from_skipped_sheet(path):
		skip()


## Godot may have made translations of an exported sheet before Hatchery told it to skip that file, or with the studio closed.
func _is_from_skipped_sheet(path: String) -> bool:
	if path.get_extension() == "csv" and FileAccess.file_exists(path + ".import"):
		return FileAccess.get_file_as_string(path + ".import").contains("csv_translation") and _is_exported(path)
	if path.get_extension() != "translation":
		return false
	var stem := path.get_basename()
	while stem.get_extension():
		stem = stem.get_basename()
		var settings := stem + ".csv.import"
		if FileAccess.file_exists(settings):
			return FileAccess.get_file_as_string(settings).contains('importer="skip"') or _is_exported(stem + ".csv")
	return false


## Whether the studio wrote this sheet. One of records starts with a byte order mark and "id", and no column is a language.
func _is_exported(sheet: String) -> bool:
	var file := FileAccess.open(sheet, FileAccess.READ)
	if file == null or file.get_buffer(3).hex_encode() != "efbbbf":
		return false
	var header := file.get_line()
	if SHEET_HEADERS.any(header.begins_with):
		return true
	var columns := Array(header.replace(";", ",").split(","))
	return columns[0] == "id" and not columns.slice(1).any(_is_language)


func _is_language(column: String) -> bool:
	var code := column.strip_edges().to_lower().replace("-", "_")
	var language := code.get_slice("_", 0)
	return language.length() == 2 and language in TranslationServer.get_all_languages() and not "." in code
