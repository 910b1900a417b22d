extends RefCounted
## Brings a save up to date with what the master has recorded under [code]$renames[/code] since it was made.
##
## An entry either gives a record or a journal entry another id, or says where the items of a list have gone.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Marks := preload("marks.gd")

const LOG := "$renames"
## The fields of a save, and of a place, that hold ids of a collection.
const SAVE_IDS := {
	"rooms": ["room"],
	"dimensions": ["dimension"],
	"customer_profiles": ["seated", "served"],
	"story_triggers": ["disarmed"],
	"room_elements": ["gone"],
	"characters": ["host"],
	"story_scenes": ["started"],
}
const PLACE_IDS := {"rooms": "room", "dimensions": "dimension", "enemies": "enemies", "customer_profiles": "customers"}
## The collection that the [code]id[/code] of a beat or a report is from.
const ID_OF := {
	"trigger": "story_triggers",
	"speaks": "characters",
	"scene": "story_scenes",
	"scene_end": "story_scenes",
	"enter": "rooms",
	"defeated": "enemies",
	"play_scene": "story_scenes",
	"speak": "characters",
	"report_kill": "enemies",
	"move_to": "rooms",
}

var _collection: String
## The quest or the enum, where the id is that of a journal entry or a case; else empty.
var _record: String
var _from: String
var _to: String
## The facts whose text is the id of a scene.
var _held_by: Array


func _init(entry: Dictionary) -> void:
	_collection = Json.string(entry.get("collection"))
	_record = Json.string(entry.get("record"))
	_from = Json.string(entry.get("from"))
	_to = Json.string(entry.get("to"))
	_held_by = Json.list(entry.get("held_by"))


## What a save keeps, to know later which entries came after it. A rename is kept whole, so that it can be taken back.
static func known(game: Game) -> Array:
	var entries := []
	for key: String in game.records(LOG):
		var entry := game.record(LOG, key)
		entries.append(entry.merged({"id": key}) if _is_rename(entry) else {"id": key})
	return entries


static func _is_rename(entry: Dictionary) -> bool:
	return entry.get("from") is String and entry.get("to") is String


## A merge may record an entry for the saves of one git branch, which are known by the entries that they have seen.
static func _is_for(entry: Dictionary, seen_keys: Array) -> bool:
	if entry.has("only") and entry.only not in seen_keys:
		return false
	return not Json.list(entry.get("unless")).any(seen_keys.has)


## A save that has no fault, with the ids and the places of this master.
static func follow(game: Game, saved: Dictionary) -> Dictionary:
	var seen := Json.list(saved.get("renames")).map(Json.dict)
	var seen_keys := seen.map(func(entry: Dictionary) -> Variant: return entry.get("id"))
	var keys := game.records(LOG).keys()
	var shared := 0
	while shared < mini(seen.size(), keys.size()) and is_same(seen_keys[shared], keys[shared]):
		shared += 1
	if shared == keys.size() and shared == seen.size():
		return saved
	var result := saved.duplicate(true)
	var returns := {}
	# A save from another git branch goes back to where the two logs part, and follows this one from there.
	for index: int in range(seen.size() - 1, shared - 1, -1):
		var entry: Dictionary = seen[index]
		if not _is_rename(entry):
			continue
		# A record that has taken the old id since waits aside until the entry is followed again.
		if seen_keys[index] in keys:
			var aside := "%s (after %s)" % [entry.from, seen_keys[index]]
			new(entry.merged({"to": aside}, true))._apply(result, game, true)
			returns[seen_keys[index]] = entry.merged({"from": aside, "to": entry.from}, true)
		new(entry.merged({"from": entry.to, "to": entry.from}, true))._apply(result, game, true)
	var is_dated := saved.has("renames")
	for key: String in keys.slice(shared):
		var entry := game.record(LOG, key)
		is_dated = is_dated or entry.has("dated_saves")
		if key not in seen_keys and not _is_for(entry, seen_keys):
			continue
		if entry.has("forget") and key not in seen_keys:
			new(entry.merged({"from": "%s (new)" % entry.forget, "to": entry.forget}))._apply(result, game, true)
		elif _is_rename(entry):
			new(entry)._apply(result, game, is_dated)
			if returns.has(key):
				new(returns[key])._apply(result, game, true)
		elif entry.has("places") and key not in seen_keys:
			_follow_places(result, entry)
	_follow_cases(result, game, keys.slice(shared).filter(func(key: String) -> bool: return key not in seen_keys))
	result.renames = known(game)
	return result


## Only the master says which enum a fact holds, so cases follow last, once every enum and fact has its present id.
static func _follow_cases(saved: Dictionary, game: Game, pending: Array) -> void:
	var cases: Array[Dictionary] = []
	for key: String in pending:
		var entry := game.record(LOG, key)
		if not is_same(entry.get("collection"), "story_enums"):
			continue
		if entry.has("record"):
			cases.append(entry.duplicate())
			continue
		for earlier: Dictionary in cases:
			if is_same(earlier.record, entry.get("from")):
				earlier.record = entry.get("to")
	for address: String in saved["values"]:
		_follow_case(Json.dict(saved["values"][address]), "case", game, address, cases)
	for reported: Variant in Json.list(Json.dict(saved.get("reader")).get("reports")):
		_follow_case(Json.dict(reported), "amount", game, Json.string(Json.dict(reported).get("id")), cases)


static func _follow_case(holder: Dictionary, field: String, game: Game, address: String, cases: Array[Dictionary]) -> void:
	var list: Variant = game.record("facts", address.trim_prefix("fact.")).get("enum")
	for entry: Dictionary in cases:
		if holder.has(field) and is_same(entry.record, list) and is_same(holder[field], entry.get("from")):
			holder[field] = entry.get("to")


## [code]places[/code] has the new index of each item, or -1.
static func _follow_places(saved: Dictionary, entry: Dictionary) -> void:
	var record := Json.string(entry.get("record"))
	var list := Json.string(entry.get("list"))
	var place := func(index: Variant) -> int: return Json.whole(Json.at(entry.places, [index]), Json.whole(index))
	var stage := "quests.%s.stage" % record
	if list == "stages" and saved["values"].has(stage):
		saved["values"][stage] = place.call(Json.whole(saved["values"][stage]) - 1) + 1
	elif list == "waves" and saved.room == record:
		for wave: Dictionary in saved.beaten:
			wave.index = place.call(wave.index)
		saved.beaten = saved.beaten.filter(func(wave: Dictionary) -> bool: return wave.index >= 0)
	elif saved.waiting and not saved.waiting.has("mark") and saved.waiting.scene == record and saved.waiting.type == list:
		saved.waiting.rank = place.call(saved.waiting.rank)
		saved.waiting.count = Json.whole(entry.get("count"))


## A save from an earlier addon does not say which entries it has seen, so its own ids have to.
func _apply(saved: Dictionary, game: Game, is_dated: bool) -> void:
	var values: Dictionary = saved["values"]
	var taken := values.keys().filter(_names.bind(_to))
	if not is_dated and taken and (game.has(_collection, _from) or not values.keys().any(_names.bind(_from))):
		return
	for field: String in ["values", "stages"]:
		var renamed := {}
		for address: Variant in saved[field]:
			# What had the new id before was deleted, and leaves nothing to the one that takes it.
			if not _names(address, _to):
				renamed[_address(address)] = saved[field][address]
		saved[field] = renamed
	if _record:
		var marks := Json.list(saved.stages.get("quests.%s.stage" % _record))
		if "#" + _from in marks:
			marks[marks.find("#" + _from)] = "#" + _to
	else:
		_apply_to_records(saved, is_dated)
	var reader := Json.dict(saved.get("reader"))
	for beat: Variant in Json.list(reader.get("unread")) + Json.list(reader.get("reports")) + [reader.get("line")]:
		_apply_to_beat(Json.dict(beat))


func _apply_to_records(saved: Dictionary, is_dated: bool) -> void:
	for field: String in SAVE_IDS.get(_collection, []):
		if is_dated and saved.get(field) is Array:
			saved[field].erase(_to)
		_rename(saved, field)
	var staging := Json.dict(saved.get("staging"))
	_rename(Json.dict(staging.get("place")), PLACE_IDS.get(_collection, ""))
	var layers := ([staging] + Json.list(staging.get("outer"))).map(Json.dict)
	for layer: Dictionary in layers:
		for path: Variant in Json.dict(layer.get("steps")).values():
			_apply_to_path(Json.list(path))
	if _collection == "enemies":
		for wave: Dictionary in saved.beaten:
			_rename(wave, "enemies")
	elif _collection == "story_scenes":
		for fact: Variant in _held_by:
			_rename(saved["values"], "fact.%s" % Json.string(fact))
		for owner: Variant in layers + [saved.waiting] + Json.list(saved.get("calls")):
			_rename(Json.dict(owner), "scene")
			_apply_to_bookmark(Json.dict(owner))
		if saved.get("seen") is Dictionary:
			_apply_to_seen(saved.seen)
	elif _collection == "story_functions":
		for answer: Variant in Json.list(saved.get("answers")):
			_rename(Json.dict(answer), "name")


func _apply_to_bookmark(bookmark: Dictionary) -> void:
	for field: String in ["mark", "owner", "before", "after", "anchors", "parts"]:
		if bookmark.has(field):
			bookmark[field] = bookmark[field].map(_mark) if bookmark[field] is Array else _mark(bookmark[field])


func _apply_to_seen(seen: Dictionary) -> void:
	seen.erase(_to)
	for scene: Variant in seen.keys():
		var counts := {}
		for mark: Variant in Json.dict(seen[scene]):
			counts[_mark(mark)] = seen[scene][mark]
		seen.erase(scene)
		seen[_to if is_same(scene, _from) else scene] = counts


## A mark may have a number after a dot.
func _mark(mark: Variant) -> Variant:
	var old := Marks.SCENE + _from
	return Marks.SCENE + _to + mark.trim_prefix(old) if Json.string(mark).get_slice(".", 0) == old else mark


## A line keeps its text as it was said, and so the addresses of the values that it shows.
func _apply_to_beat(beat: Dictionary) -> void:
	var kind := Json.string(beat.get("kind", beat.get("verb")))
	if kind in ["change", "set", "add"]:
		var field := "address" if kind == "change" else "id"
		beat[field] = _address(beat.get(field))
	elif _record:
		return
	elif ID_OF.get(kind) == _collection:
		_rename(beat, "id")
	elif kind == "line":
		_rename(beat, {"story_scenes": "scene", "characters": "speaker"}.get(_collection, ""))
	elif kind == "place":
		_rename(Json.dict(beat.get("place")), PLACE_IDS.get(_collection, ""))
	elif kind == "audio":
		_apply_to_path(Json.list(beat.get("path")))


func _apply_to_path(path: Array) -> void:
	if path.size() > 1 and is_same(path[0], _collection) and is_same(path[1], _from):
		path[1] = _to


## Renames in a field that holds one id, or a list of them.
func _rename(owner: Dictionary, field: String) -> void:
	var held: Variant = owner.get(field)
	if held is Array:
		owner[field] = held.map(func(id: Variant) -> Variant: return _to if is_same(id, _from) else id)
	elif is_same(held, _from):
		owner[field] = _to


func _names(address: Variant, id: String) -> bool:
	var parts := Json.string(address).split(".")
	if _record:
		return parts == PackedStringArray([_collection, _record, "reached", id])
	return parts.size() > 1 and parts[0] == ("fact" if _collection == "facts" else _collection) and parts[1] == id


func _address(address: Variant) -> Variant:
	if not _names(address, _from):
		return address
	var parts := Json.string(address).split(".")
	parts[3 if _record else 1] = _to
	return ".".join(parts)
