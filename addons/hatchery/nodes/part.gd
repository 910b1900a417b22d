@tool
@icon("icon.svg")
class_name HatcheryNode
extends Node
## What Hatchery's nodes share. Each is a plain [Node] that gives a meaning to its parent, in 2D, in 3D or on a screen.
## Add one of its kinds, not this one.

const Json := preload("../json.gd")
const Level := preload("level.gd")

const RECORDS := "res://addons/hatchery/editor/records.gd"

## The [Area2D] or [Area3D] that tells when the player is here. If empty, it is the parent, where that is one.
@export var area: Node

var _level: Level
## The player's bodies and areas that are in the area.
var _visitors: Array[Node] = []


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		_level = Level.of(self)
		_level.add(self)


func _exit_tree() -> void:
	if _level:
		_level.remove(self)


func _ready() -> void:
	if Engine.is_editor_hint():
		add_to_group(&"hatchery_parts")
	elif sensor():
		for kind: String in ["body", "area"]:
			sensor().connect(kind + "_entered", _on_visitor.bind(true))
			sensor().connect(kind + "_exited", _on_visitor.bind(false))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	var fields := record_fields()
	for field: String in fields:
		var fault: String = load(RECORDS).fault(fields[field], get(field)) if get(field) else ""
		if fault:
			warnings.append(fault)
	# In a scene that is made to be instanced, each instance chooses.
	if _main_field() and not get(_main_field()) and get_parent() != owner:
		warnings.append("Choose its %s in the inspector." % _main_field().capitalize().to_lower())
	if area and not _is_area(area):
		warnings.append("Its area must be an Area2D or an Area3D.")
	return warnings


## The properties that name a record, each with its collection. An item is named by its address.
func record_fields() -> Dictionary:
	return {}


## The area that it listens to; else [code]null[/code].
func sensor() -> Node:
	var found := area if area else get_parent()
	return found if _is_area(found) else null


func is_player_near() -> bool:
	return not _visitors.is_empty()


## The room that it stands in: that of the nearest [code]HatcheryRoom[/code] beside it or beside an ancestor.
func room_id() -> String:
	var above := get_parent()
	while above:
		var room := _level.room_under(above)
		if room:
			return room.record_id("room")
		above = above.get_parent()
	return _level.room()


## The id in one of [method record_fields], once it has followed the published renames.
func record_id(field: String) -> String:
	return _level.hatchery.story.game.followed(record_fields()[field], get(field))


## Looks at the story again. It is called whenever what it read there has changed.
func refresh() -> void:
	pass


func _on_edited() -> void:
	update_configuration_warnings()
	if _level and is_inside_tree():
		_level.mark_stale(self)


func _main_field() -> String:
	return record_fields().keys()[0] if record_fields() else ""


func _is_area(node: Node) -> bool:
	return node != null and (node.is_class("Area2D") or node.is_class("Area3D"))


func _on_visitor(visitor: Node, is_entering: bool) -> void:
	var was_near := is_player_near()
	if not is_entering:
		_visitors.erase(visitor)
	elif visitor.is_in_group(_level.player_group):
		_visitors.append(visitor)
	if was_near != is_player_near() and is_inside_tree():
		_level.note_nearness(self, is_player_near())


## Takes a node out of sight and out of the physics, or puts it back as it was.
func _set_shown(node: Node, is_shown: bool) -> void:
	const KEPT := &"hatchery_process_mode"
	if "visible" in node:
		node.set("visible", is_shown)
	if is_shown == node.has_meta(KEPT):
		# A body cannot leave the physics during one of its callbacks.
		if is_shown:
			node.set_deferred("process_mode", node.get_meta(KEPT))
			node.remove_meta(KEPT)
		else:
			node.set_meta(KEPT, node.process_mode if node.process_mode != PROCESS_MODE_DISABLED else PROCESS_MODE_INHERIT)
			node.set_deferred("process_mode", PROCESS_MODE_DISABLED)
