extends "changes.gd"
## Runs the steps of scenes. [code]turn.gd[/code] extends it.

const Texts := preload("../texts.gd")
const Cursor := preload("cursor.gd")
const Groups := preload("groups.gd")

const MAX_STEPS := 10000
## How many detours may be open at once.
const MAX_CALLS := 100
## Fewer lines cost less than the snapshot that their values would be read from.
const FEWEST_FOLDED := 8

## Whether a long run of plain lines makes one beat, of the kind [code]lines[/code].
var folds_lines := false

var _steps := 0


static func line_beat(state: State, scene: String, step: Dictionary) -> Dictionary:
	var game := state.game
	var beat := {
		"kind": "line",
		"scene": scene,
		"id": Json.string(step.get("id")),
		"speaker": Json.string(step.get("speaker")),
		"text": step.get("text"),
		"values": Texts.values_shown(game, step.get("text"), state.value) if game.is_93 else {},
	}
	if game.is_94 and step.has("values"):
		beat["values"].merge(state.named_values(step), true)
	if game.is_94 or step.has("tags"):
		Texts.add_wording(game, step, beat, state.value)
	return beat


func play_scene(scene: String) -> void:
	if _game.has("story_scenes", scene):
		_run(_open(scene))


## Goes on from where the scene waits: after its command, or else with the same step and the answers that it has.
func resume() -> void:
	var cursor := _state.waiting
	_state.waiting = null
	_state.question = null
	cursor.step_on()
	_run(cursor)


## Gives the waiting question its answer.
func answer(value: Variant) -> void:
	_state.answers.append(_state.question.kept(value))
	resume()


## Takes an option of the choice, the roll or the group that waits.
func pick(rank: int) -> void:
	var cursor := _state.waiting
	_state.waiting = null
	if _game.is_94 and cursor.current().type == "group":
		Groups.see(_state, cursor, rank)
	_take(cursor, rank)
	_state.leave_step()
	_run(cursor)


## Runs until every open scene has ended, or one waits.
func _run(cursor: Cursor) -> void:
	while cursor:
		if not cursor.has_step():
			_close(cursor.scene)
			cursor = _state.calls.pop_back()
			if cursor:
				cursor.step_on()
			continue
		_steps += 1
		if _steps > MAX_STEPS:
			fault = 'Play runs away: more than %d steps, in the scene "%s".' % [MAX_STEPS, cursor.scene]
			return
		var step := cursor.current()
		if _state.is_admitted or not step.has("conditions") or _admits(cursor, step):
			cursor = _play(cursor, step)
		elif _state.waiting or fault:
			return
		else:
			cursor.advance()
		if cursor and (_game.is_94 or _state.is_admitted):
			_state.leave_step()


func _admits(cursor: Cursor, step: Dictionary) -> bool:
	if not _game.is_94:
		return not _game.is_93 or _state.holds(step.conditions)
	_state.begin_asking()
	var holds := _state.holds(step.conditions)
	if not _is_answered(cursor, false):
		return false
	_state.answers = []
	return holds


## Plays a step whose conditions hold. Gives where play goes on, or [code]null[/code] where it stops.
func _play(cursor: Cursor, step: Dictionary) -> Cursor:
	match step.get("type"):
		"line":
			if folds_lines and _fold(cursor):
				return cursor
			if not _state.is_spent(step) and not _say(cursor, step):
				return null
		"set_value" when not (_game.is_94 and _game.is_rich(Json.string(step.get("address")))):
			_apply([step])
		"choice", "random", "if":
			return _branch(cursor, step)
		"end":
			return _end(cursor)
		"goto":
			return _jump(cursor, step)
		"command":
			return _command(cursor, step)
		"move" when _game.is_map and _game.has("rooms", step.get("room")):
			move_to(step.room)
		"audio":
			beats.append({"kind": "audio", "channel": Json.string(step.get("channel", "music")), "path": cursor.path()})
		_ when not _game.is_94:
			pass
		"assign", "set_value":
			if not _assign(cursor, step):
				return null
		"group":
			return _branch(cursor, step)
		"detour":
			return _jump(cursor, step)
		"return":
			cursor.go_to_end()
			return cursor
		"call":
			_state.begin_asking(step.get("expression"))
			_state.evaluate(step.get("expression"))
			if not _is_answered(cursor):
				return null
	cursor.advance()
	return cursor


## Ends a round of asking. Where an answer is missing, the scene waits for it.
func _is_answered(cursor: Cursor, is_admitted: bool = true) -> bool:
	if _state.end_asking():
		return true
	if _state.fault:
		_stop(cursor, _state.fault)
	else:
		_state.wait(cursor, "question")
		_state.is_admitted = is_admitted
	return false


func _stop(cursor: Cursor, cause: String) -> void:
	fault = "Play stops at %s: %s." % [cursor.dotted(), cause]


func _fold(cursor: Cursor) -> bool:
	var lines := cursor.take(cursor.plain_lines(MAX_STEPS - _steps + 1))
	_steps += maxi(0, lines.size() - 1)
	if lines.size() >= FEWEST_FOLDED:
		lines.reverse()
		beats.append({"kind": "lines", "scene": cursor.scene, "steps": lines, "state": _state.snapshot()})
	else:
		for step: Dictionary in lines:
			beats.append(line_beat(_state, cursor.scene, step))
	return not lines.is_empty()


func _say(cursor: Cursor, step: Dictionary) -> bool:
	var asks := _game.is_94 and step.has("values")
	if asks:
		_state.begin_asking()
	var beat := line_beat(_state, cursor.scene, step)
	if asks and not _is_answered(cursor):
		return false
	beats.append(beat)
	if step.has("once"):
		_spend(step)
	return true


## In schema 94 the scene waits here, so that what follows sees what the game has done.
func _command(cursor: Cursor, step: Dictionary) -> Cursor:
	var beat := {"kind": "command", "name": Json.string(step.get("name")), "args": Json.with_ints(Json.list(step.get("args")))}
	if _game.is_94 and Json.dict(step.get("values")):
		_state.begin_asking()
		var values := _state.named_values(step)
		if not _is_answered(cursor):
			return null
		beat.name = Texts.fill(_game, beat.name, values)
		beat.args = beat.args.map(func(arg: Variant) -> Variant: return Texts.fill_argument(_game, arg, values))
	if "not_awaited" in Json.list(step.get("tags")):
		beat.is_awaited = false
	beats.append(beat)
	if not _game.is_94 or Json.flag(step.get("no_wait")):
		cursor.advance()
		return cursor
	cursor.is_past = true
	_state.leave_step()
	_state.wait(cursor, "command")
	return null


func _assign(cursor: Cursor, step: Dictionary) -> bool:
	var address := Json.string(step.get("address"))
	var to: Variant = step.get("to" if step.type == "assign" else "value")
	if step.type == "set_value" and is_same(step.get("op"), "add"):
		to = {"op": "+", "args": [{"address": address}, to]}
	_state.begin_asking()
	var wanted: Variant = _state.evaluate(to)
	if not _is_answered(cursor):
		return false
	var bounds := _game.bounds(address)
	if not bounds or bounds.kind != &"stored":
		return true
	var held: Variant = bounds.converted(wanted)
	if held != null:
		store(address, bounds, held)
	elif wanted is String and not Value.is_storable(wanted):
		_stop(cursor, "%s would hold a text of more than %d characters" % [address, Value.LONGEST_STRING])
	else:
		_stop(cursor, "%s cannot hold %s" % [address, Value.spelt(wanted)])
	return held != null


## An [code]if[/code] stops at its first open branch, and so asks nothing for the later ones.
func _branch(cursor: Cursor, step: Dictionary) -> Cursor:
	var type: String = step.type
	var options := Cursor.options_of(step)
	var open := []
	var shown := []
	if _game.is_94:
		_state.begin_asking()
	for rank in options.size():
		if _state.is_open(Json.dict(options[rank]), type):
			open.append(rank)
			if type == "if":
				break
		if _game.is_94 and type == "choice":
			shown.append(_state.named_values(Json.dict(options[rank])))
	if _game.is_94 and not _is_answered(cursor):
		return null
	if open.is_empty():
		cursor.advance()
	elif type == "if":
		_take(cursor, open[0])
	else:
		_state.wait(cursor, "choice" if type == "choice" else "random")
		_state.open = Groups.best(_state, cursor, open) if type == "group" else open
		_state.shown = shown
		return null
	return cursor


func _jump(cursor: Cursor, step: Dictionary) -> Cursor:
	var scene: Variant = _game.since_93(step, "scene")
	if scene == null and _game.is_94 and step.has("scene_named"):
		_state.begin_asking()
		var name: Variant = _state.evaluate(step.scene_named)
		if not _is_answered(cursor):
			return null
		scene = Value.scene_id(name)
		if not _game.has("story_scenes", scene):
			_stop(cursor, 'there is no scene "%s"' % Value.shown(name).left(100))
			return null
	if not _game.has("story_scenes", scene):
		if scene != null or step.type != "goto" or not cursor.go_to_label(step.get("label")):
			cursor.advance()
		return cursor
	if step.type == "detour":
		return _detour(cursor, scene)
	_close_all(cursor)
	var next := _open(scene)
	next.go_to_label(step.get("label"))
	return next


func _detour(cursor: Cursor, scene: String) -> Cursor:
	if _state.calls.size() >= MAX_CALLS:
		_stop(cursor, 'more than %d detours are open, so "%s" seems to lead to itself for ever' % [MAX_CALLS, scene])
		return null
	cursor.is_past = true
	_state.calls.append(cursor)
	var next := _open(scene)
	beats[-1].is_detour = true
	return next


func _end(cursor: Cursor) -> Cursor:
	_close_all(cursor)
	_state.leave_step()
	return null


func _open(scene: String) -> Cursor:
	beats.append({"kind": "scene", "id": scene})
	return Cursor.new(_game, scene)


func _close(scene: String) -> void:
	if _game.is_93 and not (_game.is_94 and _is_untracked(scene)):
		_count("story_scenes.%s.times_played" % scene)
	beats.append({"kind": "scene_end", "id": scene})


func _is_untracked(scene: String) -> bool:
	return not _game.has("story_scenes", scene) or Json.flag(_game.record("story_scenes", scene).get("untracked"))


## Leaves the scene, and gives up every open detour.
func _close_all(cursor: Cursor) -> void:
	_close(cursor.scene)
	while _state.calls:
		_close(_state.calls.pop_back().scene)


func _take(cursor: Cursor, rank: int) -> void:
	_spend(Json.dict(Cursor.options_of(cursor.current())[rank]))
	cursor.descend(rank)


func _spend(part: Dictionary) -> void:
	if Json.flag(_game.since_93(part, "once")) and part.get("id") is String:
		_state.spent[part.id] = true
