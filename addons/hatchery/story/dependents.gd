extends RefCounted
## Finds the quests that a value can bear on, by following what reads it to what that writes or opens.

const Game := preload("../game.gd")
const Json := preload("../json.gd")

const COLLECTIONS: PackedStringArray = [
	"story_scenes", "story_triggers", "characters", "room_elements", "enemies", "rooms", "facts", "quests",
	"customer_profiles", "employees", "recipes", "dimensions",
]
## The collection that each field leads play to.
const LINKS := {
	"scene": "story_scenes",
	"character": "characters",
	"dialogue": "characters",
	"enemy": "enemies",
	"enemies": "enemies",
	"elements": "room_elements",
	"room": "rooms",
}

## From an address or a record, as [code]collection.id[/code], to those that it bears on.
var _next := {}


func _init(game: Game) -> void:
	for collection in COLLECTIONS:
		for id: String in game.records(collection):
			var own := "fact." + id if collection == "facts" else "%s.%s" % [collection, id]
			var record := game.record(collection, id).duplicate()
			# An exit bears on the room behind it. A room does not bear on the whole map.
			for exit: Variant in Json.list(record.get("exits")):
				_visit(Json.dict(exit).get("conditions"), "rooms." + Json.string(Json.dict(exit).get("room")))
			record.erase("exits")
			_visit(record, own)
			if Game.COUNTERS.has(collection):
				_link(own, "%s.%s" % [own, Game.COUNTERS[collection]])
			elif collection == "rooms":
				_link(own, own + ".current")
				_link(own, own + ".cleared")


## Their ids, the most closely touched first.
func quests(causes: Array) -> Array[String]:
	var found: Array[String] = []
	var queue := causes.duplicate()
	var seen := {}
	for reached: String in queue:
		if reached.begins_with("quests.") and not reached.get_slice(".", 1) in found:
			found.append(reached.get_slice(".", 1))
		for next: String in _next.get(reached, {}):
			if not seen.has(next):
				seen[next] = true
				queue.append(next)
	return found


func _visit(value: Variant, own: String) -> void:
	for item: Variant in Json.list(value):
		_visit(item, own)
	var fields := Json.dict(value)
	if fields.get("address") is String:
		if fields.has("to") or fields.get("op") in ["set", "add"]:
			_link(own, fields.address)
		else:
			_link(fields.address, own)
	if fields.get("required_item") is String:
		_link("key_items.%s.owned" % fields.required_item, own)
	for key: Variant in fields:
		for id: Variant in ([fields[key]] + Json.list(fields[key])) if LINKS.has(key) else []:
			if id is String:
				_link(own, "%s.%s" % [LINKS[key], id])
		_visit(fields[key], own)


func _link(from: String, to: String) -> void:
	_next.get_or_add(from, {})[to] = true
