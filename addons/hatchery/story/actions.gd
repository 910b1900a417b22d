extends RefCounted
## What the player can do. One action is tested without listing the others, so it costs no more in a large game.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Value := preload("../values/value.gd")
const State := preload("state.gd")

## The actions of the restaurant, with the collection that each is about.
const CHORES := {
	"seat": "customer_profiles",
	"serve": "customer_profiles",
	"dismiss": "customer_profiles",
	"set_aside": "quests",
	"hire": "employees",
}
## The verbs that name no record.
const OTHER_VERBS: PackedStringArray = ["leave", "next_dimension", "choose", "roll", "answer", "continue"]

var _game: Game
## By dimension: the rooms of each level, lowest first.
var _levels := {}


func _init(game: Game) -> void:
	_game = game


## Every possible action, sorted, the game's own [code]game …[/code] aside.
func list(state: State) -> Array[String]:
	var found := {}
	if state.waiting:
		_list_scene(state, found)
	elif state.room and state.pending_wave() < 0:
		_list_room(state, found)
	for candidate: Array in [] if state.waiting else _other_candidates(state):
		if is_possible(state, candidate[0], candidate[1]):
			found[" ".join(candidate) if candidate[1] else candidate[0]] = true
	var texts: Array[String] = []
	texts.assign(found.keys())
	texts.sort()
	return texts


func is_possible(state: State, verb: String, id: String) -> bool:
	if state.waiting:
		return _goes_on(state, verb, id)
	if _game.is_open:
		return _can_start(state, id) if verb == "start" else verb == "talk" and state.picked_line(id) >= 0
	if verb == "leave":
		return id.is_empty() and not state.room.is_empty() and not _game.is_map
	var wave := state.pending_wave()
	if wave >= 0:
		return verb == "fight" and id.is_empty() and state.enemies_of(wave).all(state.can_hurt)
	match verb:
		"enter":
			return has_exit(state, state.room, id) if _game.is_map else id in next_level(state)
		"talk":
			return _is_here(state, id) and state.picked_line(id) >= 0
		"use", "fight":
			if not id in _elements(state) or not state.is_present(id):
				return false
			var element := _game.record("room_elements", id)
			return _can_use(element) if verb == "use" else _can_fight(state, element)
		"next_dimension":
			var next := dimension_after(state.value("player.dimension"))
			return id.is_empty() and state.room.is_empty() and not next.is_empty() and _is_open(state, "dimensions", next)
	return state.room.is_empty() and CHORES.has(verb) and _game.has(CHORES[verb], id) and _can_do_chore(state, verb, id)


## The dimension of lowest order above this one, and of those the first in the file; else empty.
func dimension_after(order: int) -> String:
	var next := ""
	var lowest := Json.MAX_INT
	for id: String in _game.records("dimensions"):
		var own := Json.whole(_game.record("dimensions", id).get("order"))
		if own > order and own < lowest:
			next = id
			lowest = own
	return next


## In a dungeon, the candidates of the lowest level ahead that has any, each with its placement.
func next_level(state: State) -> Dictionary:
	var current: int = _game.placement(state.room).level
	var levels := _levels_of(state.dimension)
	for level: int in levels:
		if level <= current:
			continue
		var open := {}
		var variants := {}
		var has_sure_variant := false
		for id: String in levels[level]:
			var placement: Dictionary = levels[level][id]
			if _is_open(state, "rooms", id):
				open[id] = placement
				if placement.is_variant:
					variants[id] = placement
					has_sure_variant = has_sure_variant or placement.chance == 1.0
		if open:
			return variants if has_sure_variant else open
	return {}


func _levels_of(dimension: String) -> Dictionary:
	if not _levels.has(dimension):
		var rooms := {}
		for id: String in _game.records("rooms"):
			var placement := _game.placement(id)
			if placement.chance > 0.0 and placement.dimension in ["", dimension]:
				rooms.get_or_add(placement.level, {})[id] = placement
		var order := rooms.keys()
		order.sort()
		_levels[dimension] = {}
		for level: int in order:
			_levels[dimension][level] = rooms[level]
	return _levels[dimension]


## The verb that the waiting scene takes.
func _verb_of(state: State) -> String:
	match state.waits_for:
		"choice":
			return "choose"
		"random":
			return "roll"
	return "answer" if state.question and not state.question.is_ignored else "continue"


func _goes_on(state: State, verb: String, id: String) -> bool:
	if verb != _verb_of(state):
		return false
	if verb == "continue":
		return id.is_empty()
	if verb == "answer":
		return state.question.accepts(Value.parse(id))
	return id.length() < 10 and id == str(id.to_int()) and id.to_int() in state.open


func _list_scene(state: State, found: Dictionary) -> void:
	var verb := _verb_of(state)
	if verb == "continue":
		found[verb] = true
		return
	for each: Variant in state.question.listed().map(Value.spelt) if verb == "answer" else state.open:
		found["%s %s" % [verb, each]] = true


func _can_start(state: State, id: String) -> bool:
	var start: Variant = _game.record("story_scenes", id).get("started_by_game")
	if not start is Dictionary or (state.started.has(id) and Json.flag(start.get("once"))):
		return false
	return state.holds(start.get("conditions"))


## What a quiet room offers, in one pass over its elements and exits.
func _list_room(state: State, found: Dictionary) -> void:
	var elements := _game.records("room_elements")
	for id: Variant in _elements(state):
		var element: Variant = elements.get(id)
		if not element is Dictionary or not state.is_present(id):
			continue
		if element.get("character") is String and state.picked_line(element.character) >= 0:
			found["talk " + element.character] = true
		if element.has("scene") and _can_use(element):
			found["use " + id] = true
		if element.has("enemy") and _can_fight(state, element):
			found["fight " + id] = true
	for exit: Variant in _exits(state) if _game.is_map else Json.NO_ITEMS:
		if exit is Dictionary and _is_exit_open(state, exit):
			found["enter " + exit.room] = true


## Each verb and id that may be possible here, elements and exits aside.
func _other_candidates(state: State) -> Array:
	if _game.is_open:
		var starts := _game.records("story_scenes").keys().map(func(id: String) -> Array: return ["start", id])
		return starts + _game.records("characters").keys().map(func(id: String) -> Array: return ["talk", id])
	if _game.is_map:
		return [["fight", ""]]
	var found := [["leave", ""], ["fight", ""], ["next_dimension", ""]]
	for id: String in next_level(state):
		found.append(["enter", id])
	for id: String in state.seats:
		found.append(["talk", Json.string(_game.record("customer_profiles", id).get("character"))])
	if state.room.is_empty():
		for verb: String in CHORES:
			for id: String in _game.records(CHORES[verb]):
				found.append([verb, id])
	return found


func _can_use(element: Dictionary) -> bool:
	return _game.is_93 and _game.has("story_scenes", element.get("scene"))


func _can_fight(state: State, element: Dictionary) -> bool:
	return _game.is_93 and _game.has("enemies", element.get("enemy")) and state.can_hurt(element.enemy)


func _is_exit_open(state: State, exit: Dictionary) -> bool:
	var room: Variant = _game.records("rooms").get(exit.get("room"))
	return room != null and state.holds(exit.get("conditions")) and state.holds(Json.dict(room).get("conditions"))


func _elements(state: State) -> Array:
	return Json.list(_game.record("rooms", state.room).get("elements"))


func _exits(state: State) -> Array:
	return Json.list(_game.record("rooms", state.room).get("exits"))


func _is_open(state: State, collection: String, id: Variant) -> bool:
	return state.holds(_game.record(collection, id).get("conditions"))


func has_exit(state: State, from: String, id: String) -> bool:
	for exit: Variant in Json.list(_game.record("rooms", from).get("exits")):
		if exit is Dictionary and is_same(exit.get("room"), id) and _is_exit_open(state, exit):
			return true
	return false


func is_seated(state: State, character: String) -> bool:
	for id: String in state.seats:
		if is_same(_game.record("customer_profiles", id).get("character"), character):
			return true
	return false


func _is_here(state: State, character: String) -> bool:
	if is_seated(state, character):
		return true
	var elements := _game.records("room_elements")
	for id: Variant in _elements(state):
		var element: Variant = elements.get(id)
		if element is Dictionary and is_same(element.get("character"), character) and state.is_present(id):
			return true
	return false


func _can_do_chore(state: State, verb: String, id: String) -> bool:
	var record := _game.record(CHORES[verb], id)
	match verb:
		"seat":
			return not state.seats.has(id) and state.holds(record.get("conditions"))
		"serve":
			return not state.seats.get(id, true) and _is_open(state, "recipes", record.get("fixed_recipe"))
		"dismiss":
			return state.seats.has(id)
		"hire":
			return state.value("employees.%s.hired" % id) == 0 and state.holds(record.get("conditions"))
	var dish := Json.dict(record.get("set_aside"))
	if not _game.has("key_items", dish.get("key_item")) or state.value("quests.%s.state" % id) != 1:
		return false
	var owned := "key_items.%s.owned" % dish.key_item
	return state.value(owned) < _game.bounds(owned).high and _is_open(state, "recipes", dish.get("recipe"))
