@tool
extends EditorPlugin
## Adds the autoload, shows the story's records in the inspector, and looks after exports.

const ExportPlugin := preload("export_plugin.gd")
const Inspector := preload("editor/inspector.gd")
const Records := preload("editor/records.gd")
const Studio := preload("editor/studio.gd")
const Settings := preload("nodes/settings.gd")

const AUTOLOAD := "Hatchery"

var _export_plugin: ExportPlugin
var _inspector: Inspector


func _enter_tree() -> void:
	_export_plugin = ExportPlugin.new()
	add_export_plugin(_export_plugin)
	_inspector = Inspector.new()
	add_inspector_plugin(_inspector)
	Settings.declare()
	Studio.declare()


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)
	remove_inspector_plugin(_inspector)


## Whoever comes back from the studio sees what was done there.
func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and get_tree().has_group(&"hatchery_parts") and Records.look():
		get_tree().call_group(&"hatchery_parts", "update_configuration_warnings")
		get_tree().call_group(&"hatchery_parts", "notify_property_list_changed")


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		add_autoload_singleton(AUTOLOAD, "res://addons/hatchery/hatchery.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
