extends RefCounted
## One action and the settling that follows it. This is the only place where play moves on.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Texts := preload("../texts.gd")
const Cursor := preload("cursor.gd")
const State := preload("state.gd")
const Triggers := preload("triggers.gd")

const MAX_FIRINGS := 1000
const MAX_STEPS := 10000

## What happened, in order. [code]story.gd[/code] lists the kinds.
var beats: Array[Dictionary] = []
## The loop that would not stop; else empty.
var runaway := ""

var _game: Game
var _state: State
var _steps := 0
var _place := {}


func _init(state: State) -> void:
	_game = state.game
	_state = state


## Takes an action that is possible, [code]game[/code] and [code]next_dimension[/code] aside.
func perform(verb: String, id: String) -> void:
	match verb:
		"enter":
			move_to(id)
		"leave":
			move_to("", ["run"])
		"talk":
			speak(id)
		"use":
			play_scene(Json.string(_use_up(id).get("scene")))
		"fight" when id:
			kill(_use_up(id).enemy)
		"fight":
			var wave := _state.pending_wave()
			_state.beaten[wave] = true
			for enemy: Variant in _state.enemies_of(wave):
				kill(Json.string(enemy))
		"choose", "roll":
			var cursor := _state.waiting
			_state.waiting = null
			_take(cursor, id.to_int())
			run(cursor)
		"seat":
			_state.seats[id] = false
			write("customer_profiles.%s.seated" % id, 1)
			_apply(_game.record("customer_profiles", id).get("on_seated"))
		"serve":
			_state.seats[id] = true
			_count("customer_profiles.%s.times_served" % id)
			_apply(_game.record("customer_profiles", id).get("on_served"))
		"dismiss":
			_dismiss(id)
		"set_aside":
			_count("key_items.%s.owned" % _game.record("quests", id).set_aside.key_item)
		"hire":
			write("employees.%s.hired" % id, 1)
			_apply(_game.record("employees", id).get("on_hired"))


## Starts a new visit, and puts the values of these scopes back to their start.
func move_to(room: String, ending: Array = []) -> void:
	_state.room = room
	_state.beaten.clear()
	for customer: String in _state.seats.keys():
		_dismiss(customer)
	for address: String in _state.written.keys() if ending else []:
		var bounds := _game.bounds(address)
		if bounds.scope in ending:
			write(address, bounds.start)
			_state.written.erase(address)
	_note_place()
	beats.append({"kind": "enter", "id": room})


## Sets a value, clamped to its range.
func write(address: String, wanted: int) -> void:
	var bounds := _game.bounds(address)
	if not bounds or bounds.kind != &"stored":
		return
	var before: int = _state.written.get(address, bounds.start)
	var after := clampi(wanted, bounds.low, bounds.high)
	_state.written[address] = after
	if after != before:
		beats.append({"kind": "change", "address": address, "before": before, "after": after})


func kill(enemy: String) -> void:
	if _game.has("enemies", enemy):
		beats.append({"kind": "defeated", "id": enemy})
		_count("enemies.%s.times_killed" % enemy)
		_apply(_game.record("enemies", enemy).get("on_killed"))


func speak(character: String) -> void:
	var index := _state.picked_line(character)
	if index >= 0:
		beats.append({"kind": "speaks", "id": character, "index": index})
		_count("characters.%s.times_talked" % character)
		play_scene(Json.string(Json.at(_game.record("characters", character), ["dialogues", index, "scene"])))


func play_scene(scene: String) -> void:
	if _game.has("story_scenes", scene):
		run(_open(scene))


## Runs a scene from this position, to its end or to a choice.
func run(cursor: Cursor) -> void:
	while cursor.has_step():
		_steps += 1
		if _steps > MAX_STEPS:
			runaway = 'more than %d steps, in the scene "%s"' % [MAX_STEPS, cursor.scene]
			return
		var step := cursor.current()
		var type := Cursor.type_of(step)
		if not _state.holds(_game.since_93(step, "conditions")):
			type = ""
		match type:
			"end":
				break
			"goto":
				var scene: Variant = _game.since_93(step, "scene")
				if _game.has("story_scenes", scene):
					_close(cursor.scene)
					cursor = _open(scene)
					cursor.go_to_label(step.get("label"))
					continue
				if scene == null and cursor.go_to_label(step.get("label")):
					continue
			"if", "choice", "random":
				var rank := _first_open(step)
				if rank >= 0 and type == "if":
					_take(cursor, rank)
					continue
				if rank >= 0:
					_state.waiting = cursor
					return
			"line" when not _state.is_spent(step):
				_say(cursor.scene, step)
			"set_value":
				_apply([step])
			"move" when _game.is_map and _game.has("rooms", step.get("room")):
				move_to(step.room)
			"command":
				var args: Array = Json.with_ints(Json.list(step.get("args")))
				beats.append({"kind": "command", "name": Json.string(step.get("name")), "args": args})
			"audio":
				beats.append({"kind": "audio", "channel": Json.string(step.get("channel", "music")), "path": cursor.path()})
		cursor.advance()
	_close(cursor.scene)


## Fires the triggers that are due, until none is, or a scene waits.
func settle(triggers: Triggers) -> void:
	var firings := 0
	while runaway.is_empty():
		_note_place()
		var id := "" if _state.waiting else triggers.next(_state)
		if id.is_empty():
			return
		firings += 1
		if firings > MAX_FIRINGS:
			runaway = 'more than %d firings, with the trigger "%s"' % [MAX_FIRINGS, id]
		else:
			_fire(id)


func _fire(id: String) -> void:
	var trigger := _game.record("story_triggers", id)
	_state.disarmed[id] = true
	beats.append({"kind": "trigger", "id": id})
	_count("story_triggers.%s.times_fired" % id)
	_apply(trigger.get("on_fired"))
	var scene := Json.string(trigger.get("scene"))
	var speaker := Json.string(trigger.get("dialogue"))
	if scene:
		play_scene(scene)
	elif speaker:
		speak(speaker)
	elif _game.schema < Game.BASE_SCHEMA:
		speak(Json.string(trigger.get("character")))


func _note_place() -> void:
	var enemies := _state.enemies_of(_state.pending_wave()).duplicate()
	var place := {"room": _state.room, "dimension": _state.dimension, "enemies": enemies, "customers": _state.seats.keys()}
	if place != _place:
		_place = place
		beats.append({"kind": "place", "place": place})


func _apply(effects: Variant) -> void:
	for item: Variant in Json.list(effects):
		var effect := Json.dict(item)
		var address := Json.string(effect.get("address"))
		write(address, Json.whole(effect.get("value")) + (_state.value(address) if is_same(effect.get("op"), "add") else 0))


func _count(address: String) -> void:
	write(address, _state.value(address) + 1)


func _dismiss(customer: String) -> void:
	_state.seats.erase(customer)
	write("customer_profiles.%s.seated" % customer, 0)


func _use_up(id: String) -> Dictionary:
	var element := _game.record("room_elements", id)
	if Json.flag(element.get("once")):
		_state.gone[id] = true
	return element


func _open(scene: String) -> Cursor:
	beats.append({"kind": "scene", "id": scene})
	return Cursor.new(_game, scene)


func _close(scene: String) -> void:
	if _game.is_93:
		_count("story_scenes.%s.times_played" % scene)
	beats.append({"kind": "scene_end", "id": scene})


func _say(scene: String, step: Dictionary) -> void:
	beats.append({
		"kind": "line",
		"scene": scene,
		"id": Json.string(step.get("id")),
		"speaker": Json.string(step.get("speaker")),
		"text": step.get("text"),
		"values": Texts.values_shown(_game, step.get("text"), _state.value),
	})
	_spend(step)


func _first_open(step: Dictionary) -> int:
	var options := Cursor.options_of(step)
	for rank in options.size():
		if _state.is_open(Json.dict(options[rank]), step.type):
			return rank
	return -1


func _take(cursor: Cursor, rank: int) -> void:
	_spend(Json.dict(Cursor.options_of(cursor.current())[rank]))
	cursor.descend(rank)


func _spend(part: Dictionary) -> void:
	if Json.flag(_game.since_93(part, "once")) and part.get("id") is String:
		_state.spent[part.id] = true
