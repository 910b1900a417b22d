@tool
extends RefCounted
## Asks the studio to show a record, by a file that it watches. If no studio takes the file, one is started.

const Json := preload("../json.gd")

const REQUEST := "res://.hatchery/show.json"
## The editor setting that holds the program to start.
const COMMAND := "hatchery/studio/command"
const PATIENCE_SECONDS := 2.0


static func declare() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(COMMAND):
		settings.set_setting(COMMAND, "hatchery")
	settings.set_initial_value(COMMAND, "hatchery", false)


static func show_record(collection: String, id: String) -> void:
	var fault := Json.write(REQUEST, {"collection": collection, "id": id})
	if fault:
		push_error("Hatchery: " + fault)
		return
	await _pause(PATIENCE_SECONDS)
	if not FileAccess.file_exists(REQUEST):
		return
	var command: String = EditorInterface.get_editor_settings().get_setting(COMMAND)
	var arguments: PackedStringArray = ["open", ProjectSettings.globalize_path("res://").trim_suffix("/")]
	# On Windows the command is a batch file, which is not found without its extension.
	var is_batch := OS.get_name() == "Windows" and command.get_extension().is_empty()
	var process := OS.create_process(command + (".cmd" if is_batch else ""), arguments)
	await _pause(5 * PATIENCE_SECONDS)
	if FileAccess.file_exists(REQUEST) and (process < 0 or not OS.is_process_running(process)):
		push_warning('Hatchery: "%s" did not start the studio. Open it yourself, or set %s in the editor settings.' % [command, COMMAND])


static func _pause(seconds: float) -> void:
	await EditorInterface.get_base_control().get_tree().create_timer(seconds).timeout
