@tool
@icon("icon.svg")
class_name HatcheryRoom
extends "res://addons/hatchery/nodes/part.gd"
## Its parent, with all that is under it, is a room of the story.
##
## If it has an area, the player enters the room by walking in. Otherwise the player is in it once it is loaded.

signal entered
## [param next_room] is where the story has gone.
signal left(next_room: String)
## The player came in, and the story does not allow it.
signal refused

@export var room := "":
	set(value):
		room = value
		_on_edited()
## For rooms that are all loaded at once: the parent is only shown while the story is there, and only exits lead in.
@export var hides_parent := false
## Where the player is put when the story comes here by no exit, as after a load.
@export var arrival: Node

var _is_current := false


func record_fields() -> Dictionary:
	return {"room": "rooms"}


func is_current() -> bool:
	return _level.room() == record_id("room")


## Tells the story that the player has come in.
func enter() -> bool:
	if is_current() or (_level.hatchery.has_record("rooms", record_id("room")) and _level.hatchery.enter(record_id("room"))):
		return true
	push_warning('Hatchery: the player is in "%s" (%s), where the story does not lead from "%s".' % [room, get_path(), _level.room()])
	refused.emit()
	return false


func refresh() -> void:
	if hides_parent:
		_set_shown(get_parent(), is_current())
	if _is_current != is_current():
		_is_current = not _is_current
		if _is_current:
			entered.emit()
		else:
			left.emit(_level.room())
