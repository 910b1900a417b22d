extends RefCounted
## Plays a published master, with the actions, addresses and numbers of [code]hatchery play[/code].
##
## It needs no scene tree and draws no random number: like the playtest, it waits for [code]roll N[/code] and
## [code]answer VALUE[/code]. In schema 94 it also waits for [code]continue[/code] at every command.
## Most games use it through the autoload.
## [codeblock]
## var story := preload("res://addons/hatchery/story.gd").new(master)
## story.start()
## story.act("talk bob")
## [/codeblock]

## Play has moved on by this action, or by a call such as [code]move_to mill[/code]. [param command] is the path of the
## command that waited, if one did.
signal moved(action: String, command: String)

const Game := preload("game.gd")
const Json := preload("json.gd")
const Texts := preload("texts.gd")
const Value := preload("values/value.gd")
const Actions := preload("story/actions.gd")
const Cursor := preload("story/cursor.gd")
const Question := preload("story/question.gd")
const Renames := preload("story/renames.gd")
const Saves := preload("story/saves.gd")
const State := preload("story/state.gd")
const Triggers := preload("story/triggers.gd")
const Turn := preload("story/turn.gd")

## The fields of each kind of beat. A line also has its [code]text[/code], as the master holds it: see
## [method words].
const BEATS := {
	"trigger": {"id": TYPE_STRING},
	"speaks": {"id": TYPE_STRING, "index": TYPE_INT},
	"scene": {"id": TYPE_STRING},
	"scene_end": {"id": TYPE_STRING},
	"line": {"scene": TYPE_STRING, "id": TYPE_STRING, "speaker": TYPE_STRING, "values": TYPE_DICTIONARY},
	"command": {"name": TYPE_STRING, "args": TYPE_ARRAY},
	"audio": {"channel": TYPE_STRING, "path": TYPE_ARRAY},
	"change": {"address": TYPE_STRING, "before": TYPE_MAX, "after": TYPE_MAX},
	"enter": {"id": TYPE_STRING},
	"defeated": {"id": TYPE_STRING},
	"place": {"place": TYPE_DICTIONARY},
}

static var _setting := RegEx.create_from_string(r'(?s)^(.*?\S)\s+(-?\d+(?:\.\d+)?|true|false|".*")\z')

## The master's records.
var game: Game
## Why the master cannot be played, the last save was refused, or play ran away; else empty.
var error := ""
## What the last call that moved play on has caused, in order. Each has a [code]kind[/code] of [constant BEATS].
var beats: Array[Dictionary] = []
## What the last save that was restored named, and the master no longer has.
var notes: Array[String] = []
## Set by the autoload, so that a long scene starts at once. A long run of plain lines is then one beat: see [method unfold].
var folds_lines := false

var _state: State
var _actions: Actions
var _triggers: Triggers
var _is_playing := false


func _init(master: Dictionary) -> void:
	game = Game.new(master)
	_state = State.new(game)
	_actions = Actions.new(game)
	_triggers = Triggers.new(game)
	if game.error:
		_fail(game.error)


## Starts a new game, and lets it settle.
func start() -> bool:
	if game.error:
		return false
	_state = State.new(game)
	_state.dimension = _actions.dimension_after(0) if game.is_dungeon else ""
	var turn := Turn.new(_state, folds_lines)
	if not game.is_open:
		turn.move_to(game.start_room)
	return _settle(turn)


## False before a start or a restore, and once play has run away or been stopped.
func is_playing() -> bool:
	return _is_playing


## The actions that are possible now, sorted, [code]game …[/code] aside.
func available() -> Array[String]:
	var none: Array[String] = []
	return _actions.list(_state) if _is_playing else none


## Whether [method available] lists this action.
func can(action: String) -> bool:
	var verb := action.get_slice(" ", 0)
	return _is_playing and _actions.is_possible(_state, verb, action.substr(verb.length()).strip_edges())


## Takes an action such as [code]talk bob[/code]. One that is not possible gives false, and changes nothing.
## So does any action after a runaway; the one that runs away gives false, and sets [member error].
func act(action: String) -> bool:
	var trimmed := action.strip_edges()
	var verb := trimmed.get_slice(" ", 0)
	var id := trimmed.substr(verb.length()).strip_edges()
	if verb == "game":
		return _act_as_game(id)
	if not _is_playing or not _actions.is_possible(_state, verb, id):
		return false
	var command := _waiting_command()
	var turn := Turn.new(_state, folds_lines)
	if verb == "next_dimension":
		_state.dimension = _actions.dimension_after(value("player.dimension"))
		turn.move_to("", ["run", "dimension"])
	else:
		turn.perform(verb, id)
	return _settle(turn, verb + " " + id if id else verb, command)


## Gives [method question] its answer. One that it does not take gives false.
func answer(given: Variant) -> bool:
	if not _is_playing or not question() or not question().accepts(Value.of(given)):
		return false
	var turn := Turn.new(_state, folds_lines)
	turn.answer(Value.of(given))
	return _settle(turn, "answer " + Value.spelt(Value.of(given)))


## As [code]game ADDRESS VALUE[/code]: between two actions, or where a scene waits at a command.
func set_value(address: String, wanted: Variant) -> bool:
	var bounds := game.bounds(address)
	if not _is_playing or not bounds or not bounds.exists or not bounds.is_set_by_game or not waiting() in ["", "command"]:
		return false
	var held: Variant = bounds.accepted(wanted)
	if held == null or is_same(held, _state.value(address)):
		return false
	var turn := Turn.new(_state, folds_lines)
	turn.store(address, bounds, held)
	return _settle(turn, "game %s %s" % [address, Value.spelt(held)], _waiting_command())


## Ends play with an error about the step that waits.
func stop(cause: String) -> void:
	_is_playing = false
	_fail("Play stops at %s: %s." % [waiting_at(), cause])


## The whole number at an address such as [code]quests.bell.state[/code]. A boolean is 0 or 1.
func value(address: String) -> int:
	return Json.whole(_state.value(address))


## The value at any address: also a text, a decimal, or the raw value of an enum's case.
func get_value(address: String) -> Variant:
	var bounds := game.bounds(address)
	return bounds.for_game(_state.value(address)) if bounds else 0


## Every address that is neither 0 nor an empty text, with its value. Computed facts are left out.
func values() -> Dictionary:
	var addresses := _state.written.keys() + ["player.dimension"]
	if _state.room:
		addresses.append_array(["rooms.%s.current" % _state.room, "rooms.%s.cleared" % _state.room])
	var found := {}
	for address: String in addresses + game.preset_addresses():
		var present: Variant = _state.value(address)
		if present:
			found[address] = Value.written(present)
	return found


## Takes the next line out of a beat of the kind [code]lines[/code].
func unfold(folded: Dictionary) -> Dictionary:
	return Turn.line_beat(folded.state, folded.scene, folded.steps.pop_back())


## Calls [param look], and gives the addresses that were read meanwhile.
func addresses_read_by(look: Callable) -> Array:
	var state := _state
	var outer: Variant = state.readings
	var read := {}
	state.readings = read
	look.call()
	state.readings = outer
	return read.keys()


## Differs once anything but a value has changed that an action or a presence can depend on.
func standing() -> Array:
	var counts := [_state.gone.size(), _state.started.size(), _state.spent.size()]
	return [_state.room, _state.dimension, _state.beaten.keys(), _state.seats.duplicate(), _state.waiting != null, counts]


## Whether a list of conditions holds, such as one in a record of your own.
func holds(conditions: Array) -> bool:
	return _state.holds(conditions)


## The elements that are present in this room, by id.
func elements() -> Array:
	return Json.list(game.record("rooms", _state.room).get("elements")).filter(_state.is_present)


## Whether an element is present, in whichever room has it.
func is_present(element: String) -> bool:
	return game.has("room_elements", element) and _state.is_present(element)


## Whether a character is in the restaurant, as a customer.
func is_seated(character: String) -> bool:
	return _actions.is_seated(_state, character)


## Whether an exit leads from one room to another and its conditions hold, wherever the player is.
func is_way_open(from: String, to: String) -> bool:
	return _actions.has_exit(_state, from, to)


## In a dungeon, the rooms that lie ahead, each with its [code]chance[/code] and [code]is_variant[/code].
func next_level() -> Dictionary:
	return _actions.next_level(_state).duplicate(true) if game.is_dungeon else {}


## What play waits at: [code]choice[/code], [code]random[/code], [code]question[/code], [code]command[/code], or an empty
## string.
func waiting() -> String:
	return _state.waits_for if _state.waiting else ""


## The path in the master of the step that waits; else empty.
func waiting_at() -> String:
	return _state.waiting.dotted() if _state.waiting else ""


## The die or the call to the game that waits, with its [code]name[/code] and [code]args[/code]; else [code]null[/code].
func question() -> Question:
	return _state.question


## Every option of the choice or roll that waits, as [code]{index, id, text, weight, open}[/code].
## The text is as the master holds it: see [method words].
func options() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var step := _state.waiting.current() if waiting() in ["choice", "random"] else {}
	for item: Variant in Cursor.options_of(step):
		var option := Json.dict(item)
		var rank := found.size()
		found.append({
			"index": rank,
			"id": Json.string(option.get("id")),
			"text": option.get("text"),
			"weight": 1.0 if step.type == "group" else Json.number(option.get("weight"), 1.0),
			"open": rank in _state.open,
			"speaker": Json.string(option.get("speaker")) if game.is_94 else "",
			"values": Texts.values_shown(game, option.get("text"), _state.value),
		})
		found[rank]["values"].merge(Json.dict(Json.at(_state.shown, [rank])), true)
		Texts.add_wording(game, option, found[rank], _state.value)
	return found


## What a line's beat or an option shows: [code]{text, markup, tags}[/code], and [code]name[/code] where it has one in
## the place of its speaker's. The last of [param languages] is that of a text which names none.
func words(said: Dictionary, languages: PackedStringArray = [], names: Dictionary = {}) -> Dictionary:
	var shown := _as_texts(names).merged(said["values"], true)
	var found := Texts.words_of(game, said, shown, languages, languages[-1] if languages else "")
	found.tags = Json.list(said.get("tags")).duplicate()
	if said.get("speaker_name") is String:
		found.name = Texts.fill(game, said.speaker_name, shown)
	return found


## A text of the master in the first of [param languages] that it has, with its values filled in.
## [param names] fills in the game's own [code]{name}[/code]s, and takes the place of present values.
func text(stored: Variant, languages: PackedStringArray = [], names: Dictionary = {}) -> String:
	var shown := Texts.values_shown(game, stored, _state.value)
	shown.merge(_as_texts(names), true)
	return Texts.fill(game, Texts.in_language(stored, languages), shown)


## Plays a scene, in the place of any that waits. The proof does not cover this.
func play_scene(scene: String) -> bool:
	if not _is_playing or not game.has("story_scenes", scene):
		return false
	_state.waiting = null
	_state.question = null
	_state.calls.clear()
	_state.leave_step()
	return _intervene("play_scene", scene)


## Makes a character speak, present or not. The proof does not cover this.
func speak(character: String) -> bool:
	return _state.picked_line(character) >= 0 and _intervene("speak", character)


## Counts a kill and applies its effects, whatever the waves. The proof does not cover this.
func report_kill(enemy: String) -> bool:
	return game.has("enemies", enemy) and _intervene("report_kill", enemy)


## Puts the player in a room, whatever its exits and conditions. The proof does not cover this.
func move_to(room: String) -> bool:
	return game.has("rooms", room) and not game.is_open and _intervene("move_to", room)


## The state of play, as plain JSON values.
func save() -> Dictionary:
	return Saves.write(_state)


## Goes on from a save, even one made with an earlier master. A damaged one gives false, sets [member error],
## and leaves play as it was.
func restore(saved: Variant) -> bool:
	var fault := game.error if game.error else Saves.fault(saved)
	if fault:
		return _fail(fault)
	notes = []
	saved = Renames.follow(game, saved)
	_state = Saves.read(game, saved, notes)
	if game.has("dimensions", saved.dimension) and game.is_dungeon:
		_state.dimension = saved.dimension
	elif game.is_dungeon:
		var next := _actions.dimension_after(int(saved.dimension_order) - 1 if saved.dimension else 0)
		_state.dimension = next if next else _actions.dimension_after(0)
	if saved.dimension and _state.dimension != saved.dimension:
		notes.append('The dimension "%s" no longer exists.' % saved.dimension)
	var turn := Turn.new(_state, folds_lines)
	if _state.room.is_empty() and (saved.room or game.is_map) and not game.is_open:
		notes.append('The room "%s" no longer exists.' % saved.room)
		turn.move_to(game.start_room, ["run"])
	if saved.waiting and not _state.waiting:
		turn.beats.append({"kind": "scene_end", "id": saved.waiting.scene})
		_state.waiting = _state.calls.pop_back()
	if _state.waiting and waiting() != "command":
		turn.resume()
	return _settle(turn)


func _act_as_game(setting: String) -> bool:
	var found := _setting.search(setting)
	return found != null and set_value(found.get_string(1), Value.parse(found.get_string(2)))


## What the game fills in shows as Godot prints it.
func _as_texts(names: Dictionary) -> Dictionary:
	var texts := {}
	for name: Variant in names:
		texts[name] = str(names[name])
	return texts


func _intervene(verb: String, id: String) -> bool:
	if not _is_playing or _state.waiting:
		return false
	var turn := Turn.new(_state, folds_lines)
	turn.call("kill" if verb == "report_kill" else verb, id)
	return _settle(turn, verb + " " + id)


func _waiting_command() -> String:
	return waiting_at() if waiting() == "command" and moved.get_connections() else ""


func _settle(turn: Turn, action: String = "", command: String = "") -> bool:
	turn.settle(_triggers)
	beats = turn.beats
	error = ""
	_is_playing = turn.fault.is_empty()
	if action:
		moved.emit(action, command)
	return _is_playing or _fail(turn.fault)


func _fail(message: String) -> bool:
	error = message
	push_error("Hatchery: " + message)
	return false
