extends RefCounted
## Hands out what the story has done, one beat at a time, and stops at each line and choice for the player.
##
## The story runs a scene to its end or to a step that waits at once, so the reader is often behind it. Dice are rolled,
## the game is asked and a command is left only once the reader has caught up.

## A line or a choice waits from here on. A choice is a beat with only a kind.
signal beat_reached(beat: Dictionary)
signal caught_up
signal failed(message: String)

const Json := preload("../json.gd")
const Story := preload("../story.gd")
const Value := preload("../values/value.gd")
const Bindings := preload("bindings.gd")
const Commands := preload("commands.gd")
const Dice := preload("dice.gd")
const Functions := preload("functions.gd")
const Holds := preload("holds.gd")
const Saves := preload("saves.gd")

## So many rolls with no line between them are a loop.
const MAX_ROLLS := 1000
## So are this many commands and questions with no line and no hold between them.
const MAX_ROUNDS := 10000
## The tag of the option that [method end] takes.
const LEAVE := "leave"
const FIELDS := {"unread": TYPE_ARRAY, "reports": TYPE_ARRAY, "line": TYPE_DICTIONARY, "dice": TYPE_STRING}
const REPORT_FIELDS := {"verb": TYPE_STRING, "id": TYPE_STRING, "amount": TYPE_MAX}

var story: Story
var dice := Dice.new()
## [code]line[/code], [code]choice[/code] or nothing.
var awaits := ""
## The last line, until the reader has caught up.
var line := {}
var holds := Holds.new()
var commands := Commands.new(holds)
var functions := Functions.new()
var bindings := Bindings.new()
## Goes up at each new game or restore, so that what one play has begun is not finished in the next.
var play := 0

## Last first, since a long list is cheap to shorten at its end only.
var _unread: Array = []
## What the game reported while a scene waited.
var _reports: Array = []
var _is_reading := false
## The choices that have been left since [method end]. One that comes again is no way out.
var _left := {}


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
	return _is_reading or awaits != "" or holds.count > 0


## A value as it stood at the reader's position.
func value(address: String) -> Variant:
	for index in range(_unread.size() - 1, -1, -1):
		var beat: Dictionary = _unread[index]
		if beat.kind == "change" and beat.address == address:
			return beat.before
	return story.get_value(address)


func clear() -> void:
	awaits = ""
	line = {}
	holds.clear()
	_stop_ending()
	play += 1
	_unread = []
	_reports = []


## Queues what the story has just done, if [param has_moved], and reads on. A runaway is told instead.
func follow(has_moved: bool) -> bool:
	queue(has_moved)
	read_on()
	return has_moved


## Applies something that the game has done: at once, or else when no scene waits any more. A value is also set where a
## scene waits at a command.
func report(verb: String, id: String, amount: Variant = 0) -> void:
	var reported := {"verb": verb, "id": id, "amount": amount}
	if verb in ["set", "add"] and _changes_nothing(reported):
		return
	_reports.append(reported)
	while _apply_report():
		pass
	read_on()


## Reads on without the lines, to the end of the dialogue or to a choice that has no way out.
func end() -> void:
	commands.is_ending = true
	if awaits == "line" or (awaits == "choice" and _way_out() >= 0):
		awaits = ""
		line = {}
	elif awaits == "choice":
		_stop_ending()
	read_on()


## Takes in what the game has done to the values that are bound, unless something is being read.
func take_bound() -> void:
	if not bindings.is_empty() and not is_busy() and story.is_playing() and _pull():
		read_on()


func read_on() -> void:
	if _is_reading:
		return
	_is_reading = true
	var rolls := 0
	var rounds := 0
	while awaits.is_empty() and holds.count == 0:
		if _unread:
			var beat := _next_beat()
			if beat.kind == "line" and commands.is_ending:
				line = beat
				continue
			if beat.kind == "trigger":
				_stop_ending()
			elif beat.kind == "line":
				awaits = "line"
				line = beat
				rolls = 0
				rounds = 0
			elif beat.kind == "change":
				bindings.push(beat.address, beat.before, beat.after)
			beat_reached.emit(beat)
		elif not story.is_playing():
			break
		elif commands.is_ending and story.waiting() == "choice" and _way_out() >= 0:
			var index := _way_out()
			_left[story.waiting_at()] = true
			line = {}
			queue(story.act("choose %d" % index))
		elif story.waiting() == "choice":
			_stop_ending()
			awaits = "choice"
			beat_reached.emit({"kind": "choice"})
		elif _pull():
			rounds += 1
			if rounds > MAX_ROUNDS:
				_stop("it runs away, since the game and the story keep changing a value that is bound")
		elif not _apply_report():
			if story.waiting().is_empty():
				break
			rolls += int(story.waiting() == "random")
			rounds += 1
			if rolls > MAX_ROLLS:
				_stop("it runs away, with more than %d rolls in a row" % MAX_ROLLS)
			elif rounds > MAX_ROUNDS:
				_stop("it runs away, with more than %d commands and questions and no line between them" % MAX_ROUNDS)
			else:
				_go_on()
	_is_reading = false
	if not is_busy():
		line = {}
		_stop_ending()
		caught_up.emit()


func save() -> Dictionary:
	_unread = _unfolded()
	var unread := _unread + ([line] if awaits == "line" else [])
	# The state takes 64 bits, which a JSON number does not hold.
	return {"unread": unread, "reports": _reports, "line": line, "dice": str(dice.random.state)}.duplicate(true)


func restore(saved: Dictionary) -> void:
	clear()
	take_in(saved)
	dice.random.state = saved.dice.to_int()


## Takes the beats and the reports of [method save]'s result, and keeps the holds and whatever waits.
func take_in(saved: Dictionary) -> void:
	_unread = Json.with_ints(saved.unread)
	_reports = Json.with_ints(saved.reports)
	line = Json.with_ints(saved.line)
	if awaits == "line":
		_unread.pop_back()


## As [method follow], and reads nothing yet.
func queue(has_moved: bool) -> void:
	if has_moved:
		var beats: Array = story.beats.duplicate()
		beats.reverse()
		_unread = beats + _unread
	elif story.error and not story.is_playing():
		failed.emit(story.error)


func _next_beat() -> Dictionary:
	var beat: Dictionary = _unread[-1]
	if beat.kind != "lines" or beat.steps.size() == 1:
		_unread.pop_back()
	return story.unfold(beat) if beat.kind == "lines" else beat


func _unfolded() -> Array:
	var beats := []
	while _unread:
		beats.append(_next_beat())
	beats.reverse()
	return beats


func _stop_ending() -> void:
	commands.is_ending = false
	_left.clear()


## The index of the open option that leaves the waiting choice; else -1.
func _way_out() -> int:
	for option in story.options():
		if option.open and LEAVE in Json.list(option.get("tags")) and not _left.has(story.waiting_at()):
			return option.index
	return -1


func _pull() -> bool:
	if bindings.is_empty() or not story.waiting() in ["", "command"] or not bindings.pull():
		return false
	queue(story.is_playing())
	return true


## Gives the story what it waits for, the player aside.
func _go_on() -> void:
	var question := story.question()
	if story.waiting() == "random":
		queue(story.act("roll %d" % dice.option(story.options())))
		return
	var result := {}
	if question:
		result = {"value": question.drawn(dice.random)} if question.is_chance else functions.answer(story.game, question)
	# The game's function may have started another play.
	if question != story.question() or not story.is_playing():
		return
	if result.has("fault"):
		_stop(result.fault)
	else:
		queue(story.answer(result.value) if question and not question.is_ignored else story.act("continue"))


func _stop(cause: String) -> void:
	story.stop(cause)
	failed.emit(story.error)


## Whether the value is what it will be once the earlier reports have been applied.
func _changes_nothing(reported: Dictionary) -> bool:
	if reported.verb == "add":
		return is_same(reported.amount, 0)
	var expected: Variant = Value.of(story.get_value(reported.id))
	for earlier: Dictionary in _reports:
		if earlier.id == reported.id and earlier.verb in ["set", "add"]:
			expected = _value_after(earlier, expected)
	return is_same(_value_after(reported, expected), expected)


## [code]null[/code] where the address cannot hold it.
func _value_after(reported: Dictionary, present: Variant) -> Variant:
	var bounds := story.game.bounds(reported.id)
	var wanted: Variant = reported.amount
	if reported.verb == "add" and Json.is_number(present) and Json.is_number(wanted):
		wanted = Value.of(present) + Value.of(wanted)
	return bounds.accepted(bounds.from_game(wanted)) if bounds else null


## Applies the first report that can be now, and says whether there was one.
func _apply_report() -> bool:
	if _reports.is_empty() or not story.is_playing() or not story.waiting() in ["", "command"]:
		return false
	for index in _reports.size():
		var reported: Dictionary = _reports[index]
		var id: String = reported.id
		if reported.verb in ["set", "add"]:
			_reports.remove_at(index)
			queue(story.set_value(id, _value_after(reported, story.get_value(id))))
			return true
		if story.waiting().is_empty():
			_reports.remove_at(index)
			_stop_ending()
			if reported.verb in ["play_scene", "speak", "report_kill", "move_to"]:
				queue(story.call(reported.verb, id))
			return true
	return false
