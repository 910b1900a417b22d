extends RefCounted
## Turns a state into plain JSON and back, for the same master or a later one.
##
## Records are named by id, and a wave, a journal entry or a choice by its place. Each publishing records what became of
## both, and [code]renames.gd[/code] follows that. A master edited by hand records nothing, so places are also checked
## against marks: ids, texts and enemies.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Value := preload("../values/value.gd")
const Bookmarks := preload("bookmarks.gd")
const Cursor := preload("cursor.gd")
const Marks := preload("marks.gd")
const Renames := preload("renames.gd")
const State := preload("state.gd")

## A game of schema 94 saves in format 2, which has [constant LATER_FIELDS] too.
const FORMAT := 2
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
const LATER_FIELDS := {
	"started": TYPE_ARRAY,
	"seen": TYPE_DICTIONARY,
	"calls": TYPE_ARRAY,
	"answers": TYPE_ARRAY,
	"waits_for": TYPE_STRING,
	"is_admitted": TYPE_BOOL,
}
const ANSWER_FIELDS := {"name": TYPE_STRING, "args": TYPE_STRING}
const WAVE_FIELDS := {"index": TYPE_INT, "enemies": TYPE_ARRAY}
const WAITING_FIELDS := {
	"scene": TYPE_STRING, "type": TYPE_STRING, "rank": TYPE_INT, "count": TYPE_INT, "marks": TYPE_ARRAY
}


static func write(state: State) -> Dictionary:
	var stages := {}
	for address: String in state.written:
		if address.ends_with(".stage") and address.get_slice_count(".") == 3 and state.written[address] > 0:
			stages[address] = Marks.of_parts([_entries(state.game, address)[state.written[address] - 1]])
	var beaten := []
	for index: int in state.beaten:
		beaten.append({"index": index, "enemies": state.enemies_of(index).duplicate()})
	var saved := {
		"format": FORMAT if state.game.is_94 else 1,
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
		"waiting": _describe(state) if state.waiting else {},
	}
	if state.game.is_94:
		for address: String in state.written:
			if not state.written[address] is int or state.game.bounds(address).cases:
				saved["values"][address] = state.game.bounds(address).to_save(state.written[address])
		saved.merge({
			"started": state.started.keys(),
			"seen": state.seen.duplicate(true),
			"calls": state.calls.map(_bookmark.bind(state.game)),
			"answers": state.answers.duplicate(true),
			"waits_for": state.waits_for if state.waiting else "",
			"is_admitted": state.is_admitted,
		})
	return saved


## Why a save cannot be read; else empty.
static func fault(saved: Variant) -> String:
	var format := Json.whole(Json.dict(saved).get("format"))
	if format > FORMAT:
		return "The save has format %d, and this addon reads up to %d: a later game wrote it." % [format, FORMAT]
	var key := Json.wrong_key(saved, FIELDS)
	if key.is_empty() and format == FORMAT:
		key = Json.wrong_key(saved, LATER_FIELDS)
		key = key if key else _wrong_later_content(saved)
	if key.is_empty():
		key = _wrong_content(saved, format == FORMAT)
	return damaged(key) if key else ""


static func damaged(key: String) -> String:
	return 'The save is damaged: "%s" is missing or of the wrong type.' % key


## The state of a save that [method Renames.follow] gave. What the master no longer has is left out, and told in
## [param notes].
static func read(game: Game, saved: Dictionary, notes: Array[String]) -> State:
	var state := State.new(game)
	for address: String in saved["values"]:
		var bounds := game.bounds(address)
		if not bounds or not bounds.exists or bounds.kind != &"stored":
			notes.append("%s no longer exists." % address)
			continue
		var value: Variant = bounds.from_save(saved["values"][address])
		if saved.stages.has(address) and bounds.type == &"whole":
			var entries := _entries(game, address).map(func(entry: Variant) -> Array: return Marks.of_parts([entry]))
			var found := _find_entry(entries, Json.list(saved.stages[address]))
			value = value if found < 0 else found + 1
		if value == null:
			notes.append("%s can no longer hold its saved value." % address)
		elif bounds.scope != "visit":
			state.written[address] = value
	for id: String in saved.seated:
		if game.has("customer_profiles", id) and game.is_dungeon:
			state.seats[id] = id in saved.served
			state.written["customer_profiles.%s.seated" % id] = 1
	for id: String in saved.disarmed:
		if game.has("story_triggers", id):
			state.disarmed[id] = true
	for id: String in saved.spent:
		state.spent[id] = true
	for id: String in saved.gone:
		state.gone[id] = true
	if game.has("rooms", saved.room) and not game.is_open:
		state.room = saved.room
		_read_waves(state, saved.beaten)
	if int(saved.format) == FORMAT:
		_read_later(state, saved, notes)
	if saved.waiting:
		_read_waiting(state, saved, notes)
	return state


static func _read_later(state: State, saved: Dictionary, notes: Array[String]) -> void:
	for id: String in saved.started:
		if state.game.has("story_scenes", id):
			state.started[id] = true
	for id: Variant in saved.seen:
		if state.game.has("story_scenes", id):
			state.seen[id] = Json.with_ints(saved.seen[id])
	for bookmark: Dictionary in saved.calls if saved.waiting else []:
		var bookmarks := Bookmarks.new(state.game, bookmark.scene)
		var cursor := bookmarks.find(bookmark)
		cursor = cursor if cursor else bookmarks.find_gap(bookmark)
		if not cursor:
			cursor = Cursor.new(state.game, bookmark.scene)
			cursor.go_to_end()
			if bookmark.type:
				notes.append('The detour that was open in the scene "%s" no longer exists.' % bookmark.scene)
		state.calls.append(cursor)


## Where the step is gone, play goes on from the place that it had. A choice's place is never guessed.
static func _read_waiting(state: State, saved: Dictionary, notes: Array[String]) -> void:
	var place: Dictionary = saved.waiting
	var is_later := int(saved.format) == FORMAT
	var bookmarks := Bookmarks.new(state.game, place.scene) if place.has("mark") else null
	var cursor := bookmarks.find(place) if bookmarks else _find_choice(state.game, place)
	var cause: String = saved.waits_for if is_later else place.type
	if cursor:
		state.wait(cursor, cause)
		state.is_admitted = state.is_admitted and (not is_later or saved.is_admitted)
		state.answers = saved.answers.duplicate(true) if is_later and cause != "command" else []
		return
	cursor = bookmarks.find_gap(place) if bookmarks else null
	if cursor:
		state.wait(cursor, cause)
		state.is_admitted = false
	else:
		notes.append('The %s that waited in the scene "%s" no longer exists.' % ["step" if bookmarks else "choice", place.scene])


static func _wrong_later_content(saved: Dictionary) -> String:
	if saved.started.any(func(id: Variant) -> bool: return not id is String):
		return "started"
	if saved.seen.values().any(func(counts: Variant) -> bool: return not counts is Dictionary):
		return "seen"
	if saved.calls.any(func(bookmark: Variant) -> bool: return Json.wrong_key(bookmark, Bookmarks.FIELDS) != ""):
		return "calls"
	if saved.answers.any(func(answer: Variant) -> bool: return Json.wrong_key(answer, ANSWER_FIELDS) != ""):
		return "answers"
	return "" if saved.waiting.is_empty() or saved.waits_for in ["choice", "random", "question", "command"] else "waits_for"


static func _wrong_content(saved: Dictionary, is_later: bool) -> String:
	for address: Variant in saved["values"]:
		var value: Variant = saved["values"][address]
		var fits: bool = Json.is_number(value) and value == floor(value)
		if is_later and not fits:
			fits = Value.from_save(value) != null or Json.dict(value).get("case") is String
		if not address is String or not fits:
			return "values.%s" % str(address)
	for key: String in ["seated", "served", "disarmed", "spent", "gone"]:
		if saved[key].any(func(id: Variant) -> bool: return not id is String):
			return key
	if not saved.get("renames", []) is Array:
		return "renames"
	if saved.beaten.any(func(wave: Variant) -> bool: return Json.wrong_key(wave, WAVE_FIELDS) != ""):
		return "beaten"
	if saved.waiting.has("mark"):
		return "" if is_later and Json.wrong_key(saved.waiting, Bookmarks.FIELDS).is_empty() else "waiting"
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


static func _bookmark(cursor: Cursor, game: Game) -> Dictionary:
	return Bookmarks.new(game, cursor.scene).describe(cursor)


static func _describe(state: State) -> Dictionary:
	var cursor := state.waiting
	var step := cursor.current()
	if state.waits_for == "command" or not Cursor.type_of(step) in ["choice", "random"]:
		return _bookmark(cursor, state.game)
	var choices := cursor.find_steps([step.type])
	var marks := Marks.of_parts(Cursor.options_of(step))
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
			var held := Marks.of_parts(Cursor.options_of(choices[rank].step))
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


## The index of the one entry that has the saved id, else the saved text; -1 where the saved number is to be trusted.
static func _find_entry(entries: Array, marks: Array) -> int:
	for mark: Variant in marks:
		var holders := range(entries.size()).filter(func(rank: int) -> bool: return mark in entries[rank])
		if holders:
			return holders[0] if holders.size() == 1 else -1
	return -1
