@tool
@icon("icon.svg")
class_name HatcheryExit
extends "res://addons/hatchery/nodes/offer.gd"
## Its parent is a way to another room. It is shut while the story says so.
##
## Between two rooms that have areas, set [member activation] to "call": the player just walks through.

## Neither comes for the state in which the level opens.
signal opened
signal closed

@export var to_room := "":
	set(value):
		to_room = value
		_on_edited()
## Shown while it is shut, through [method Object.tr].
@export var locked_text := "Locked"
## A door or a wall that is only there while the exit is shut.
@export var barrier: Node
## Where the player is put on coming from that room.
@export var arrival: Node

var _was_open: Variant


func record_fields() -> Dictionary:
	return {"to_room": "rooms"}


func action() -> String:
	return "enter " + record_id("to_room")


## Whether the story leaves this way open, wherever the player is.
func is_open() -> bool:
	var story := _level.hatchery.story
	return is_available() if room_id() == _level.room() else story.is_way_open(room_id(), record_id("to_room"))


func closed_label() -> String:
	return tr(locked_text) if room_id() == _level.room() else ""


func refresh() -> void:
	super()
	var is_busy := _level.hatchery.is_busy()
	if is_busy and _was_open != null and not _level.is_restarting:
		return
	var is_way := _level.hatchery.story.is_way_open(room_id(), record_id("to_room")) if is_busy else is_open()
	if barrier:
		# It must not shut in a player who has gone through.
		_set_shown(barrier, not is_way and _level.room() != record_id("to_room"))
	if _was_open != null and _was_open != is_way and not _level.is_restarting:
		(opened if is_way else closed).emit()
	_was_open = is_way
