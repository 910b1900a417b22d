@tool
@icon("icon.svg")
class_name HatcheryScene
extends "res://addons/hatchery/nodes/offer.gd"
## Starts a scene of the story. In a room it does so by using the element that has that scene, so that the proof covers it.

@export var scene := "":
	set(value):
		scene = value
		_on_edited()


func record_fields() -> Dictionary:
	return {"scene": "story_scenes"}


func action() -> String:
	var story := _level.hatchery.story
	if story.game.is_open:
		return "start " + record_id("scene")
	var elements := _elements_with("scene", record_id("scene")).filter(story.is_present)
	return "use " + elements[0] if elements else ""
