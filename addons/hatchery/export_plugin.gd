@tool
extends EditorExportPlugin
## Puts the published files in every export, whatever its filters, and leaves out the draft and the plan.

const Files := preload("files.gd")

## What the dialogue tools keep beside the draft.
const SIDE_FILES: PackedStringArray = ["translation_sources.json", "voice_takes.json"]

var _skipped: PackedStringArray


func _get_name() -> String:
	return "Hatchery"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var files := Files.new()
	_skipped = files.published_paths() + PackedStringArray([files.path("draft"), files.path("base"), files.path("plan")])
	for name in SIDE_FILES:
		_skipped.append(files.path("draft").get_base_dir().path_join(name))
	for path in files.published_paths():
		if FileAccess.file_exists(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _skipped or _is_from_skipped_sheet(path):
		skip()


## Godot may have made translations of an exported sheet before Hatchery told it to skip that file.
func _is_from_skipped_sheet(path: String) -> bool:
	if path.get_extension() != "translation":
		return false
	var stem := path.get_basename()
	while stem.get_extension():
		stem = stem.get_basename()
		var settings := stem + ".csv.import"
		if FileAccess.file_exists(settings):
			return FileAccess.get_file_as_string(settings).contains('importer="skip"')
	return false
