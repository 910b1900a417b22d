@tool
extends EditorExportPlugin
## Puts the published files in every export, whatever its filters, and leaves out the draft and the plan.

const Files := preload("files.gd")

var _skipped: PackedStringArray


func _get_name() -> String:
	return "Hatchery"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var files := Files.new()
	_skipped = files.published_paths() + PackedStringArray([files.path("draft"), files.path("base"), files.path("plan")])
	for path in files.published_paths():
		if FileAccess.file_exists(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _skipped:
		skip()
