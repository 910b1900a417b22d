@tool
@icon("icon.svg")
class_name HatcheryAction
# With a relative path, Godot finds no base for the class, and leaves it out of its list of nodes.
extends "res://addons/hatchery/nodes/part.gd"
## A node that offers the player one action of the story. Add one of its kinds, not this one.

## The action was taken. What it caused may not have been read yet.
signal activated
## All that it caused has been read.
signal finished
## The player tried, and the story does not allow it.
signal refused
## [method is_available] has changed.
signal availability_changed(is_now_available: bool)

## What sets it off. [b]press[/b]: the interact key while the player is in the area, or a click if the parent is a
## button. [b]touch[/b]: the player enters the area. [b]load[/b]: the level opens. [b]call[/b]: only [method interact].
@export_enum("press", "touch", "load", "call") var activation := "press":
	set(value):
		activation = value
		_on_edited()
## Shown over the parent while the player is near, through [method Object.tr]. If empty, it is the record's name.
@export var prompt := ""

var _is_available := false
## Whether the text of a parent button is this node's to write.
var _names_button := false


func _ready() -> void:
	super()
	if not Engine.is_editor_hint() and get_parent() is BaseButton:
		_names_button = get_parent().get("text") == ""
		if activation == "press":
			get_parent().pressed.connect(interact)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var needs_area := activation == "touch" or (activation == "press" and not get_parent() is BaseButton)
	if needs_area and not sensor():
		warnings.append('Nothing sets it off. Put it under an area or a button, give it an area, or set Activation to "call".')
	return warnings


## Takes the action, as your own interaction system may. It gives false if the story is busy or does not allow it.
func interact() -> bool:
	var hatchery := _level.hatchery
	if not _level.prepare() or hatchery.is_busy():
		return false
	if not is_available() or not _take():
		refused.emit()
		return false
	activated.emit()
	if not hatchery.is_busy():
		finished.emit()
	elif not hatchery.idle.is_connected(_finish):
		hatchery.idle.connect(_finish, CONNECT_ONE_SHOT)
	return true


## Whether the story allows the action, here and now.
func is_available() -> bool:
	return room_id() == _level.room() and action() != "" and _level.hatchery.story.can(action())


## The action as [code]Hatchery.act[/code] takes it, such as [code]talk ada[/code]; empty where the story has none.
func action() -> String:
	return ""


## What to show the player, in the game's locale.
func label() -> String:
	return tr(prompt) if prompt else _record_name()


## What to show while the player is near and it is not available; else empty.
func closed_label() -> String:
	return ""


func refresh() -> void:
	var button := get_parent() as BaseButton
	if _names_button:
		button.set("text", label())
	# While a scene is read nothing is available, which is no news to the level.
	if _level.hatchery.is_busy():
		return
	var is_open := is_available()
	if button:
		button.disabled = not is_open
		if _names_button and not is_open and closed_label():
			button.set("text", closed_label())
	if is_open != _is_available:
		_is_available = is_open
		availability_changed.emit(is_open)


func _finish() -> void:
	finished.emit()


func _take() -> bool:
	return _level.hatchery.act(action())


func _record_name() -> String:
	var collection: String = record_fields()[_main_field()]
	var id := record_id(_main_field())
	return _level.hatchery.name_of(collection, id) if _level.hatchery.has_record(collection, id) else id


## The elements of its room whose [param field] names this record.
func _elements_with(field: String, id: String) -> Array:
	var game := _level.hatchery.story.game
	var elements := Json.list(game.record("rooms", room_id()).get("elements"))
	return elements.filter(func(each: Variant) -> bool: return is_same(game.record("room_elements", each).get(field), id))
