@tool
extends EditorPlugin
## Adds the autoload, and looks after exports.

const ExportPlugin := preload("export_plugin.gd")

const AUTOLOAD := "Hatchery"

var _export_plugin: ExportPlugin


func _enter_tree() -> void:
	_export_plugin = ExportPlugin.new()
	add_export_plugin(_export_plugin)


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		add_autoload_singleton(AUTOLOAD, "res://addons/hatchery/hatchery.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
