extends "scenes.gd"
## One action and the settling that follows it. This is the only place where play moves on.

const Triggers := preload("triggers.gd")

const MAX_FIRINGS := 1000


func _init(state: State, folds: bool) -> void:
	folds_lines = folds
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
			pick(id.to_int())
		"answer":
			answer(Value.parse(id))
		"continue" when _state.question:
			answer(0)
		"continue":
			resume()
		"start":
			if Json.flag(_game.record("story_scenes", id).started_by_game.get("once")):
				_state.started[id] = true
			play_scene(id)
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


## Fires the triggers that are due, until none is, or a scene waits.
func settle(triggers: Triggers) -> void:
	var firings := 0
	while fault.is_empty():
		_note_place()
		var id := "" if _state.waiting else triggers.next(_state)
		if id.is_empty():
			return
		firings += 1
		if firings > MAX_FIRINGS:
			fault = 'Play runs away: more than %d firings, with the trigger "%s".' % [MAX_FIRINGS, id]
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


func _use_up(id: String) -> Dictionary:
	var element := _game.record("room_elements", id)
	if Json.flag(element.get("once")):
		_state.gone[id] = true
	return element
