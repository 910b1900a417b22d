extends RefCounted
## The published master: its records by id, and the range of each address.
##
## Nothing is compiled ahead, so that a large game is ready as soon as it is parsed.

const Json := preload("json.gd")
const Bounds := preload("values/bounds.gd")
const Value := preload("values/value.gd")

const BASE_SCHEMA := 92
const LATEST_SCHEMA := 94
## The collections whose records have a counter, with its name.
const COUNTERS := {
	"characters": "times_talked",
	"story_triggers": "times_fired",
	"story_scenes": "times_played",
	"enemies": "times_killed",
	"customer_profiles": "times_served",
}

## Why this master cannot be played; else empty.
var error := ""
var master: Dictionary
var schema: int
## Whether the fields of schema 93 have a meaning.
var is_93: bool
var is_94: bool
## The world is a map, or a dungeon under a restaurant, or else open.
var is_map: bool
var is_dungeon: bool
var is_open: bool
## How a group picks among its candidates.
var saliency: String
## The first room of a map.
var start_room: String
## For each scene that has jumped so far, the route of each of its labels.
var labels := {}
## What [code]story/groups.gd[/code] and [code]story/bookmarks.gd[/code] have worked out so far, by scene.
var candidates := {}
var outlines := {}

var _inventory: Array
var _collections := {}
var _bounds := {}
var _cases := {}
var _presets: Variant


func _init(published: Dictionary) -> void:
	master = published
	schema = Json.whole(master.get("schema_version"), BASE_SCHEMA)
	is_93 = schema >= 93
	var world := Json.dict(master.get("world") if is_93 else null)
	is_94 = schema >= 94
	is_open = is_94 and Json.flag(world.get("open"))
	is_map = not is_open and world.has("start")
	is_dungeon = not is_open and not is_map
	saliency = Json.string(world.get("saliency", "random_least_seen"))
	start_room = Json.string(world.get("start")) if is_map else ""
	_inventory = Json.list(world.get("inventory"))
	if schema > LATEST_SCHEMA:
		error = "The master has schema %d, and this addon reads up to %d. " % [schema, LATEST_SCHEMA]
		error += 'Update it with "hatchery godot install".'
	elif is_map and not has("rooms", start_room):
		error = 'world.start names the room "%s", which does not exist.' % start_room


## The records of a collection by id, in file order, even where the file holds them as a list.
func records(collection: String) -> Dictionary:
	if not _collections.has(collection):
		var stored: Variant = master.get(collection)
		var by_id: Dictionary = stored if stored is Dictionary else {}
		for item: Variant in Json.list(stored):
			if Json.dict(item).get("id") is String:
				by_id[item.id] = item
		_collections[collection] = by_id
	return _collections[collection]


func has(collection: String, id: Variant) -> bool:
	return records(collection).has(id)


## One record, which must not be changed. It is empty where there is none.
func record(collection: String, id: Variant) -> Dictionary:
	var found: Variant = (_collections[collection] if _collections.has(collection) else records(collection)).get(id)
	return found if found is Dictionary else Json.NO_FIELDS


## An id that is gone, as the renames have left it. So a level plays on before its nodes are rewritten.
func followed(collection: String, id: String) -> String:
	if id.is_empty() or has(collection, id):
		return id
	var now := id
	for entry: Variant in records("$renames").values():
		var rename := Json.dict(entry)
		if is_same(rename.get("collection"), collection) and not rename.has("record") and is_same(rename.get("from"), now):
			now = Json.string(rename.get("to"))
	return now if has(collection, now) else id


## The value at a path whose second step is the id of a record.
func at(path: Array) -> Variant:
	return Json.at(records(Json.string(path[0])), path.slice(1)) if path else null


## A field that only schema 93 reads; [code]null[/code] in an earlier one.
func since_93(owner: Dictionary, field: String) -> Variant:
	return owner.get(field) if is_93 else null


## Where a room stands in a dungeon, as [code]{dimension, level, chance, is_variant}[/code]. Level 0 is none.
func placement(room_id: String) -> Dictionary:
	var room := record("rooms", room_id)
	var replaces := Json.dict(room.get("replaces"))
	var is_variant := replaces.has("level") or replaces.has("chance")
	var own := replaces if is_variant else room
	return {
		"dimension": Json.string(own.get("dimension", room.get("dimension"))),
		"level": Json.whole(own.get("level", room.get("level"))),
		"chance": Json.number(replaces.get("chance"), 0.0) if is_variant else 1.0,
		"is_variant": is_variant,
	}


## A room's biome, else its dimension's. A room that is in every dimension has that of [param dimension].
func biome_of(room_id: String, dimension: String = "") -> String:
	var room := record("rooms", room_id)
	var home := ""
	if is_dungeon:
		home = placement(room_id).dimension
		home = home if home else Json.string(Json.at(room, ["replaces", "dimension"]))
	return Json.string(room.get("biome", record("dimensions", home if home else dimension).get("biome")))


## The range of an address; [code]null[/code] where it is of no form that this game knows.
func bounds(address: String) -> Bounds:
	if not _bounds.has(address):
		_bounds[address] = _read_bounds(address.split("."))
	return _bounds[address]


## Whether an address is that of a fact which no whole number stands for.
func is_rich(address: String) -> bool:
	var found := bounds(address)
	return found != null and (found.type != &"whole" or found.kind == &"computed")


## The raw value of each case of an enum, which is its rank unless it has one of its own.
func cases_of(id: Variant) -> Dictionary:
	if not _cases.has(id):
		_cases[id] = {}
		var cases := Json.list(record("story_enums", id).get("cases"))
		for rank in cases.size():
			var own: Variant = Json.dict(cases[rank]).get("value")
			_cases[id][Json.string(Json.dict(cases[rank]).get("id"))] = Value.of(own) if Value.is_value(own) else rank
	return _cases[id]


## The addresses that may start at something other than 0.
func preset_addresses() -> Array:
	if _presets == null:
		_presets = records("weapons").keys().map(func(id: String) -> String: return "weapons.%s.owned" % id)
		for id: String in records("facts"):
			var fact := record("facts", id)
			if (fact.has("default") or fact.has("min") or fact.has("enum")) and not (is_94 and fact.has("computed")):
				_presets.append("fact." + id)
	return _presets


func _read_bounds(parts: PackedStringArray) -> Bounds:
	if parts.size() < 2 or parts.size() > 4 or parts.has(""):
		return null
	var found := Bounds.new()
	found.id = parts[1]
	if parts.size() == 2 and parts[0] == "player":
		found.is_set_by_game = found.id == "coins"
		found.kind = &"dimension" if found.id == "dimension" else &"stored"
		return found if found.id in ["coins", "dimension"] else null
	var stored: Variant = records("facts" if parts[0] == "fact" else parts[0]).get(found.id)
	var owner := Json.dict(stored)
	var field := parts[2] if parts.size() > 2 else ""
	var scope: Variant = owner.get("scope", "meta")
	found.exists = stored != null
	match [parts[0], field, parts.size()]:
		["fact", "", 2]:
			_read_fact(found, owner)
		["quests", "state", 3]:
			found.high = 3
		["quests", "stage", 3]:
			found.high = Json.list(owner.get("stages")).size()
		["quests", "reached", 4] when is_93:
			found.is_flag = true
			found.exists = false
			for stage: Variant in Json.list(owner.get("stages")):
				if Json.string(Json.dict(stage).get("id")) == parts[3]:
					found.exists = true
					break
		["key_items", "owned", 3]:
			found.high = Json.whole(owner.get("max"), 1)
		["weapons", "owned", 3]:
			found.is_flag = true
			found.start = Json.whole(owner.get("starting"))
		["employees", "hired", 3]:
			found.is_flag = true
			scope = owner.get("scope", "dimension")
		["customer_profiles", "seated", 3]:
			found.is_flag = true
			scope = "visit"
		["rooms", "current", 3], ["rooms", "cleared", 3]:
			found.kind = StringName(field)
			found.is_flag = true
		[var collection, "owned", 3] when collection == "ingredients" or collection in _inventory:
			found.is_set_by_game = collection == "ingredients" or Json.flag(owner.get("set_by_game"))
			scope = "meta"
		[var collection, _, 3] when COUNTERS.get(collection, "") == field and (is_93 or field != "times_played"):
			scope = "meta"
		_:
			return null
	found.high = 1 if found.is_flag else found.high
	found.scope = Json.string(scope) if is_dungeon else "meta"
	return found


func _read_fact(found: Bounds, fact: Dictionary) -> void:
	var type := Json.string(fact.get("type"))
	var given: Variant = fact.get("default")
	found.is_set_by_game = Json.flag(fact.get("set_by_game"))
	if type == "int":
		found.low = Json.whole(since_93(fact, "min"))
		found.high = maxi(found.low, Json.whole(fact.get("max"), Json.MAX_INT))
		found.start = clampi(Json.whole(given), found.low, found.high)
	elif not is_94 or not type in ["number", "string", "enum"]:
		found.is_flag = true
		found.start = clampi(Json.whole(given), 0, 1)
	else:
		found.cases = cases_of(fact.get("enum")) if type == "enum" else {}
		var first: Variant = found.cases.values()[0] if found.cases else null
		found.type = &"string" if type == "string" or first is String else &"number"
		var start: Variant = found.converted(given) if Value.is_value(given) else null
		found.start = found.cases.get(given, first) if found.cases else start
		if found.start == null:
			found.start = Value.of("") if type == "string" else 0
	if is_94 and fact.get("computed") != null:
		found.kind = &"computed"
		found.expression = fact.computed
		found.is_set_by_game = false
