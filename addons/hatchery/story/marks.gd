extends RefCounted
## Short words by which a save knows a part of a scene again, after the scene has been edited.

const Json := preload("../json.gd")

## Before the id of a scene, in a mark that follows that scene's renames.
const SCENE := "@"


## The ids and the texts of options, or of journal entries.
static func of_parts(parts: Array) -> Array:
	var marks := []
	for item: Variant in parts:
		var part := Json.dict(item)
		var texts: Array = part.text.values() if part.get("text") is Dictionary else [part.get("text")]
		if part.get("id") is String:
			marks.append("#" + part.id)
		for text: Variant in texts:
			if Json.string(text):
				marks.append(text.md5_text().left(8))
	return marks


## One mark for a step or an option: its id, else its first text, else where it leads, else what it does.
static func of_step(step: Dictionary) -> String:
	var marks := of_parts([step])
	if marks:
		return marks[0]
	if step.get("scene") is String:
		return SCENE + step.scene
	for key: String in ["steps", "options", "branches"]:
		if Json.list(step.get(key)):
			return of_step(Json.dict(step[key][0]))
	var own: Dictionary = Json.with_ints(step)
	for key: String in ["conditions", "no_wait", "tags"]:
		own.erase(key)
	return JSON.stringify(own).md5_text().left(8)
