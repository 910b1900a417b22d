extends Timer
## In a debug build, keeps the actions played for the studio, and tells when the game does what the proof ruled out.

## [param quests] are the ids of those that it can bear on.
signal proof_left(cause: String, quests: Array[String])

const Dependents := preload("dependents.gd")
const Json := preload("../json.gd")
const Story := preload("../story.gd")
const Value := preload("../values/value.gd")

const FILE := "user://hatchery_run.json"
## The last launch's, so that starting the game again after a crash loses nothing.
const EARLIER_FILE := "user://hatchery_run.earlier.json"
const MOST_ACTIONS := 20000
const WRITE_SECONDS := 2.0
## The scopes that each action ends.
const ENDINGS := {"leave": ["run"], "next_dimension": ["run", "dimension"]}

var _story: Story
var _dependents: Dependents
## Each is a text, or else a text and the path of the command at which it was taken.
var _actions := []
## False where the first actions are not known, or the last were not kept.
var _is_whole := true
## The keys of the renames that the actions have no need to follow.
var _renames := []
## By address, how much the game has given.
var _given := {}
var _told := {}
var _has_written := false


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	one_shot = true
	wait_time = WRITE_SECONDS
	timeout.connect(_write)


func _exit_tree() -> void:
	if not is_stopped():
		_write()


func use(story: Story) -> void:
	_story = story
	_dependents = null
	story.moved.connect(_on_moved)


func save() -> Dictionary:
	return {"actions": _actions.duplicate(), "whole": _is_whole, "renames": _renames, "given": _given.duplicate()}


## [param saved] is empty for a new game.
func restart(saved: Dictionary) -> void:
	var played := Json.dict(saved.get("played"))
	_actions = Json.list(played.get("actions")).duplicate()
	_is_whole = saved.is_empty() or Json.flag(played.get("whole"))
	_renames = Json.list(played.get("renames")) if saved else _story.game.records("$renames").keys()
	_given = Json.with_ints(Json.dict(played.get("given")))
	_told = {}


func _on_moved(action: String, command: String) -> void:
	_is_whole = _is_whole and _actions.size() < MOST_ACTIONS
	if _is_whole:
		if command:
			_actions.append([action, command])
		else:
			_actions.append(action)
		if is_inside_tree() and is_stopped():
			start()
	var verb := action.get_slice(" ", 0)
	if verb == "game":
		_check_gift(_story.beats[0])
	elif verb in ["play_scene", "speak", "report_kill", "move_to"]:
		_check_intrusion(verb, action.trim_prefix(verb + " "))
	elif ENDINGS.has(verb):
		for address: String in _given.keys():
			if _story.game.bounds(address) and _story.game.bounds(address).scope in ENDINGS[verb]:
				_given.erase(address)


func _check_gift(change: Dictionary) -> void:
	var address: String = change.address
	var collection := address.get_slice(".", 0)
	var supply := _story.game.record("facts" if collection == "fact" else collection, address.get_slice(".", 1))
	if collection == "player":
		supply = Json.dict(Json.at(_story.game.master, ["world", "coins"]))
	var gift: int = change.after - change.before if _story.game.bounds(address).type == &"whole" else 1
	if gift < 0 and Json.flag(supply.get("game_never_takes")):
		_tell("lowered %s, which it is said never to take" % address, [address])
	elif gift > 0 and Json.is_number(supply.get("game_gives_at_most")):
		_given[address] = Json.whole(_given.get(address)) + gift
		if _given[address] > supply.game_gives_at_most:
			_tell("gave more of %s than the %d that it is said to give" % [address, supply.game_gives_at_most], [address])


## A call that changes nothing that a quest can depend on is harmless.
func _check_intrusion(verb: String, id: String) -> void:
	var causes := ["rooms." + id] if verb == "move_to" else []
	for beat in _story.beats:
		if beat.kind == "change":
			causes.append(beat.address)
		elif beat.kind == "scene":
			causes.append("story_scenes." + beat.id)
	var cause := 'called %s("%s"), which the proof does not cover' % [verb, id]
	if not _told.has(cause) and (verb == "move_to" or _quests_of(causes)):
		_tell(cause, causes)
	_told[cause] = true


func _tell(cause: String, causes: Array) -> void:
	if not _told.has(cause):
		_told[cause] = true
		_write()
		# The story is in the middle of a move, where a handler must not make another.
		proof_left.emit.call_deferred(cause, _quests_of(causes))


func _quests_of(causes: Array) -> Array[String]:
	if not _dependents:
		_dependents = Dependents.new(_story.game)
	return _dependents.quests(causes)


func _write() -> void:
	stop()
	if not _has_written and FileAccess.file_exists(FILE):
		DirAccess.rename_absolute(FILE, EARLIER_FILE)
	_has_written = true
	Json.write(FILE, {"hatchery_run": 1, "whole": _is_whole, "renames": _renames, "actions": _actions})
