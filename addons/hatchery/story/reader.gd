extends RefCounted
## Hands out what the story has done, one beat at a time, and stops at each line and choice for the player.
##
## The story runs a scene to its end or its next choice at once, so the reader is often behind it.

## A line or a choice waits from here on. A choice is a beat with only a kind.
signal beat_reached(beat: Dictionary)
signal caught_up
signal failed(message: String)

const Json := preload("../json.gd")
const Story := preload("../story.gd")
const Dice := preload("dice.gd")
const Saves := preload("saves.gd")

## So many rolls with no line between them are a loop.
const MAX_ROLLS := 1000
const FIELDS := {"unread": TYPE_ARRAY, "reports": TYPE_ARRAY, "line": TYPE_DICTIONARY, "dice": TYPE_STRING}
const REPORT_FIELDS := {"verb": TYPE_STRING, "id": TYPE_STRING, "amount": TYPE_INT}

var story: Story
var dice := Dice.new()
## [code]line[/code], [code]choice[/code] or nothing.
var awaits := ""
## The last line, until the reader has caught up.
var line := {}
var holds := 0

## Last first, since a long list is cheap to shorten at its end only.
var _unread: Array = []
## What the game reported while a choice waited.
var _reports: Array = []
var _is_reading := false


## Why the reader's part of a save cannot be read; else empty.
static func fault(saved: Variant) -> String:
	var key := Json.wrong_key(saved, FIELDS)
	if key:
		return Saves.damaged("reader." + key)
	for beat: Variant in saved.unread + ([saved.line] if saved.line else []):
		var kind := Json.string(Json.dict(beat).get("kind"))
		if not Story.BEATS.has(kind) or Json.wrong_key(beat, Story.BEATS[kind]):
			return Saves.damaged("reader.unread")
	if saved.line and saved.line.kind != "line":
		return Saves.damaged("reader.line")
	for each: Variant in saved.reports:
		if Json.wrong_key(each, REPORT_FIELDS):
			return Saves.damaged("reader.reports")
	return ""


func is_busy() -> bool:
	return _is_reading or awaits != "" or holds > 0


## A value as it stood at the reader's position.
func value(address: String) -> int:
	for index in range(_unread.size() - 1, -1, -1):
		var beat: Dictionary = _unread[index]
		if beat.kind == "change" and beat.address == address:
			return beat.before
	return story.value(address)


func clear() -> void:
	awaits = ""
	line = {}
	holds = 0
	_unread = []
	_reports = []


## Queues what the story has just done, if [param has_moved], and reads on. A runaway is told instead.
func follow(has_moved: bool) -> bool:
	_queue(has_moved)
	read_on()
	return has_moved


## Applies something that the game has done, at once, or else when no choice waits any more.
func report(verb: String, id: String, amount: int = 0) -> void:
	_reports.append({"verb": verb, "id": id, "amount": amount})
	while _reports and story.waiting().is_empty():
		_apply(_reports.pop_front())
	read_on()


func read_on() -> void:
	if _is_reading:
		return
	_is_reading = true
	var rolls := 0
	while awaits.is_empty() and holds == 0:
		if _unread:
			var beat: Dictionary = _unread.pop_back()
			if beat.kind == "line":
				awaits = "line"
				line = beat
				rolls = 0
			beat_reached.emit(beat)
		elif not story.is_playing():
			break
		elif story.waiting() == "choice":
			awaits = "choice"
			beat_reached.emit({"kind": "choice"})
		elif story.waiting() == "random":
			rolls += 1
			if rolls > MAX_ROLLS:
				failed.emit("Play runs away: more than %d rolls in a row." % MAX_ROLLS)
				break
			_queue(story.act("roll %d" % dice.option(story.options())))
		elif _reports:
			_apply(_reports.pop_front())
		else:
			break
	_is_reading = false
	if not is_busy():
		line = {}
		caught_up.emit()


func save() -> Dictionary:
	var unread := _unread + ([line] if awaits == "line" else [])
	# The state takes 64 bits, which a JSON number does not hold.
	return {"unread": unread, "reports": _reports, "line": line, "dice": str(dice.random.state)}.duplicate(true)


func restore(saved: Dictionary) -> void:
	clear()
	_unread = Json.with_ints(saved.unread)
	_reports = Json.with_ints(saved.reports)
	line = Json.with_ints(saved.line)
	dice.random.state = saved.dice.to_int()


func _queue(has_moved: bool) -> void:
	if has_moved:
		var beats: Array = story.beats.duplicate()
		beats.reverse()
		_unread = beats + _unread
	elif story.error and not story.is_playing():
		failed.emit(story.error)


func _apply(reported: Dictionary) -> void:
	var id: String = reported.id
	match reported.verb:
		"set":
			_queue(story.act("game %s %d" % [id, reported.amount]))
		"add":
			_queue(story.act("game %s %d" % [id, story.value(id) + reported.amount]))
		"play_scene", "speak", "report_kill", "move_to":
			_queue(story.call(reported.verb, id))
