@tool
@icon("icon.svg")
class_name HatcheryElement
extends "res://addons/hatchery/nodes/offer.gd"
## Its parent is someone to talk to, or something to use, pick up or fight. It is there only while the story says so.

## The story has brought it in, or taken it away. Neither comes for the state in which the level opens.
signal appeared
signal vanished

## For a fight, [method interact] says that the player has won it.
@export_enum("talk", "use", "pick_up", "fight") var kind := "talk":
	set(value):
		kind = value
		notify_property_list_changed()
		_on_edited()
@export var character := "":
	set(value):
		character = value
		_on_edited()
## For a fight, leave it empty to stand for the room's waves.
@export var element := "":
	set(value):
		element = value
		_on_edited()
## What picking it up gives. It is only read when [code]hatchery godot sync[/code] creates the element.
@export var item := "":
	set(value):
		item = value
		_on_edited()
## Who is fought. It is only read when [code]hatchery godot sync[/code] creates the element.
@export var enemy := "":
	set(value):
		enemy = value
		_on_edited()
## Whether the parent is hidden and disabled while absent. Turn it off to play an effect of your own.
@export var hides_parent := true

var _was_present: Variant


func _validate_property(property: Dictionary) -> void:
	if property.name in ["character", "element", "item", "enemy"] and not record_fields().has(property.name):
		property.usage = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if hides_parent and get_parent() and get_parent().get_children().any(func(node: Node) -> bool: return node.has_method("is_current")):
		warnings.append("It would hide the whole room while absent. Put it under the node that it stands for.")
	return warnings


func record_fields() -> Dictionary:
	match kind:
		"talk":
			return {"character": "characters"}
		"pick_up":
			return {"element": "room_elements", "item": "owned"}
		"fight":
			return {"element": "room_elements", "enemy": "enemies"}
	return {"element": "room_elements"}


func action() -> String:
	if kind == "talk":
		return "talk " + record_id("character")
	return ("fight " if kind == "fight" else "use ") + record_id("element")


## Whether the story has it in this room, wherever the player is.
func is_present() -> bool:
	var story := _level.hatchery.story
	if kind == "fight" and element.is_empty():
		return room_id() == _level.room() and not _level.hatchery.place().enemies.is_empty()
	if kind != "talk":
		var id := record_id("element")
		return id in Json.list(story.game.record("rooms", room_id()).get("elements")) and story.is_present(id)
	if room_id().is_empty():
		return story.game.is_open or story.is_seated(record_id("character"))
	return _elements_with("character", record_id("character")).any(story.is_present)


func refresh() -> void:
	super()
	# The story runs ahead of its reader, and no one should vanish before their last line.
	if _was_present != null and _level.hatchery.is_busy() and not _level.is_restarting:
		return
	var is_here := is_present()
	if is_same(is_here, _was_present):
		return
	var is_news := _was_present != null and not _level.is_restarting
	_was_present = is_here
	if hides_parent:
		_set_shown(get_parent(), is_here)
	if is_news:
		(appeared if is_here else vanished).emit()


func _main_field() -> String:
	return "" if kind == "fight" and element.is_empty() else super()


func _record_name() -> String:
	if _main_field():
		return super()
	var names: Array = _level.hatchery.place().enemies.map(func(id: String) -> String: return _level.hatchery.name_of("enemies", id))
	return ", ".join(names)
