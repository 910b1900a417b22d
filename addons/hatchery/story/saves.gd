extends RefCounted
## Turns a state into plain JSON and back, for the same master or a later one.
##
## Records are named by id, and a wave, a journal entry or a choice by its place. Each publishing records what became of
## both, and [code]renames.gd[/code] follows that. A master edited by hand records nothing, so places are also checked
## against marks: ids, texts and enemies.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Cursor := preload("cursor.gd")
const Renames := preload("renames.gd")
const State := preload("state.gd")

const FORMAT := 1
const FIELDS := {
	"format": TYPE_INT,
	"values": TYPE_DICTIONARY,
	"stages": TYPE_DICTIONARY,
	"room": TYPE_STRING,
	"dimension": TYPE_STRING,
	"dimension_order": TYPE_INT,
	"seated": TYPE_ARRAY,
	"served": TYPE_ARRAY,
	"beaten": TYPE_ARRAY,
	"disarmed": TYPE_ARRAY,
	"spent": TYPE_ARRAY,
	"gone": TYPE_ARRAY,
	"waiting": TYPE_DICTIONARY,
}
const WAVE_FIELDS := {"index": TYPE_INT, "enemies": TYPE_ARRAY}
const WAITING_FIELDS := {
	"scene": TYPE_STRING, "type": TYPE_STRING, "rank": TYPE_INT, "count": TYPE_INT, "marks": TYPE_ARRAY
}


static func write(state: State) -> Dictionary:
	var stages := {}
	for address: String in state.written:
		if address.ends_with(".stage") and address.get_slice_count(".") == 3 and state.written[address] > 0:
			stages[address] = _marks([_entries(state.game, address)[state.written[address] - 1]])
	var beaten := []
	for index: int in state.beaten:
		beaten.append({"index": index, "enemies": state.enemies_of(index).duplicate()})
	return {
		"format": FORMAT,
		"renames": Renames.known(state.game),
		"values": state.written.duplicate(),
		"stages": stages,
		"room": state.room,
		"dimension": state.dimension,
		"dimension_order": state.value("player.dimension"),
		"seated": state.seats.keys(),
		"served": state.seats.keys().filter(func(id: String) -> bool: return state.seats[id]),
		"beaten": beaten,
		"disarmed": state.disarmed.keys(),
		"spent": state.spent.keys(),
		"gone": state.gone.keys(),
		"waiting": _describe(state.waiting) if state.waiting else {},
	}


## Why a save cannot be read; else empty.
static func fault(saved: Variant) -> String:
	var format := Json.whole(Json.dict(saved).get("format"))
	if format > FORMAT:
		return "The save has format %d, and this addon reads up to %d: a later game wrote it." % [format, FORMAT]
	var key := Json.wrong_key(saved, FIELDS)
	if key.is_empty():
		key = _wrong_content(saved)
	return damaged(key) if key else ""


static func damaged(key: String) -> String:
	return 'The save is damaged: "%s" is missing or of the wrong type.' % key


## The state of a save that [method Renames.follow] gave. What the master no longer has is left out, and told in
## [param notes].
static func read(game: Game, saved: Dictionary, notes: Array[String]) -> State:
	var state := State.new(game)
	for address: String in saved["values"]:
		var bounds := game.bounds(address)
		var value := Json.whole(saved["values"][address])
		if not bounds or not bounds.exists or bounds.kind != &"stored":
			notes.append("%s no longer exists." % address)
		elif bounds.scope != "visit":
			if saved.stages.has(address):
				var entries := _entries(game, address).map(func(entry: Variant) -> Array: return _marks([entry]))
				var found := _find_entry(entries, Json.list(saved.stages[address]))
				value = value if found < 0 else found + 1
			state.written[address] = clampi(value, bounds.low, bounds.high)
	for id: String in saved.seated:
		if game.has("customer_profiles", id) and not game.is_map:
			state.seats[id] = id in saved.served
			state.written["customer_profiles.%s.seated" % id] = 1
	for id: String in saved.disarmed:
		if game.has("story_triggers", id):
			state.disarmed[id] = true
	for id: String in saved.spent:
		state.spent[id] = true
	for id: String in saved.gone:
		state.gone[id] = true
	if game.has("rooms", saved.room):
		state.room = saved.room
		_read_waves(state, saved.beaten)
	if saved.waiting:
		state.waiting = _find_choice(game, saved.waiting)
		if not state.waiting:
			notes.append('The choice that waited in the scene "%s" no longer exists.' % saved.waiting.scene)
	return state


static func _wrong_content(saved: Dictionary) -> String:
	for address: Variant in saved["values"]:
		var value: Variant = saved["values"][address]
		if not address is String or not Json.is_number(value) or value != floor(value):
			return "values.%s" % str(address)
	for key: String in ["seated", "served", "disarmed", "spent", "gone"]:
		if saved[key].any(func(id: Variant) -> bool: return not id is String):
			return key
	if not saved.get("renames", []) is Array:
		return "renames"
	if saved.beaten.any(func(wave: Variant) -> bool: return Json.wrong_key(wave, WAVE_FIELDS) != ""):
		return "beaten"
	if saved.waiting and (Json.wrong_key(saved.waiting, WAITING_FIELDS) or not saved.waiting.type in ["choice", "random"]):
		return "waiting"
	return ""


static func _entries(game: Game, address: String) -> Array:
	return Json.list(game.record("quests", address.get_slice(".", 1)).get("stages"))


## A wave is known by its enemies, and else by its index.
static func _read_waves(state: State, beaten: Array) -> void:
	var indexes := range(Json.list(state.game.record("rooms", state.room).get("waves")).size())
	var changed := []
	for wave: Dictionary in beaten:
		var alike := indexes.filter(
			func(index: int) -> bool: return not state.beaten.has(index) and state.enemies_of(index) == wave.enemies
		)
		if alike:
			state.beaten[int(wave.index) if int(wave.index) in alike else alike[0]] = true
		else:
			changed.append(int(wave.index))
	for index: int in changed:
		if index in indexes:
			state.beaten[index] = true


static func _describe(cursor: Cursor) -> Dictionary:
	var step := cursor.current()
	var choices := cursor.find_steps([step.type])
	var marks := _marks(Cursor.options_of(step))
	return {
		"scene": cursor.scene,
		"type": step.type,
		"rank": choices.map(func(found: Dictionary) -> Array: return found.route).find(cursor.route),
		"count": choices.size(),
		"marks": marks,
		"is_distinct": _holders(choices, marks).size() <= 1,
	}


## The ranks of the choices that have most of these marks. One Goodbye in common is not enough.
static func _holders(choices: Array, marks: Array) -> Array:
	return range(choices.size()).filter(
		func(rank: int) -> bool:
			var held := _marks(Cursor.options_of(choices[rank].step))
			return 2 * marks.filter(func(mark: Variant) -> bool: return mark in held).size() > marks.size()
	)


## The choice of the saved rank, unless the scene has changed in a way that no publishing recorded. Then it is the only
## one with its marks, if those told it from the others.
static func _find_choice(game: Game, saved: Dictionary) -> Cursor:
	var cursor := Cursor.new(game, saved.scene)
	var choices := cursor.find_steps([saved.type])
	var holders := _holders(choices, saved.marks)
	var rank := int(saved.rank)
	var is_distinct := Json.flag(saved.get("is_distinct", choices.size() >= int(saved.count)))
	if rank >= 0 and is_distinct and holders.size() == 1:
		rank = holders[0]
	elif choices.size() < int(saved.count) or (choices.size() > int(saved.count) and not rank in holders):
		return null
	if rank < 0 or rank >= choices.size():
		return null
	cursor.go_to(choices[rank].route)
	return cursor


static func _marks(parts: Array) -> Array:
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


## The index of the one entry that has the saved id, else the saved text; -1 where the saved number is to be trusted.
static func _find_entry(entries: Array, marks: Array) -> int:
	for mark: Variant in marks:
		var holders := range(entries.size()).filter(func(rank: int) -> bool: return mark in entries[rank])
		if holders:
			return holders[0] if holders.size() == 1 else -1
	return -1
