extends Node
## The [code]Hatchery[/code] autoload: the published story at the player's pace, its saves and its sound.
##
## Call [method start] or [method load_game], then actions such as [method talk]. What follows comes as signals, in
## order. After [signal line_said] nothing more comes until [method advance], and after [signal choice_offered], until
## [method choose].

## The line is as [method current_line] gives it.
signal line_said(line: Dictionary)
## The options are as [method current_options] gives them.
signal choice_offered(options: Array[Dictionary])
## A scene's [code]command[/code] step. To make the scene wait, use [method register_command].
signal command_issued(command: String, args: Array)
## The values are as [method get_value] gives them.
signal value_changed(address: String, before: Variant, after: Variant)
## A quest's state or journal has changed.
signal quest_changed(quest: String, state: QuestState)
## The room is empty for the restaurant.
signal room_entered(room: String)
signal enemy_defeated(enemy: String)
signal scene_started(scene: String)
signal scene_ended(scene: String)
## All has been read, and the player may act.
signal idle
## A new game or a save has replaced the play: forget what is on screen.
signal restarted
## A new publishing was taken in.
signal reloaded
## Also kept in [member error].
signal failed(message: String)
## In a debug build, the game has done what the proof ruled out. It is also logged as a warning.
signal proof_left(message: String, quests: Array[String])

enum QuestState { UNKNOWN, IN_PROGRESS, SUCCEEDED, FAILED }

const Files := preload("files.gd")
const Json := preload("json.gd")
const Layout := preload("layout.gd")
const Story := preload("story.gd")
const Watcher := preload("watcher.gd")
const Director := preload("sound/director.gd")
const Fighter := preload("sound/fighter.gd")
const Backlog := preload("story/backlog.gd")
const Presenter := preload("story/presenter.gd")
const Reader := preload("story/reader.gd")
const Recorder := preload("story/recorder.gd")
const Renames := preload("story/renames.gd")
const Saves := preload("story/saves.gd")
const Staging := preload("story/staging.gd")

const DEFAULT_SAVE := "user://save.json"
const MOST_QUESTS_NAMED := 5
## The collection that the id of each action is from.
const OBJECTS := {
	"talk": "characters",
	"enter": "rooms",
	"use": "room_elements",
	"fight": "room_elements",
	"start": "story_scenes",
}

## The story itself, which may be ahead of the reader. Ask it anything, but move it only through this autoload.
var story: Story:
	get:
		return _reader.story
var sound := Director.new()
## The last thing that went wrong.
var error := ""
## What fills in the game's own [code]{name}[/code]s in texts, such as [code]{"hero": "Ada"}[/code].
var text_values := {}
## While it is true, the command [code]wait[/code] takes no time. The dialogue box sets it.
var is_skipping := false:
	set(value):
		is_skipping = value
		_reader.commands.is_skipping = value

var _reader := Reader.new()
var _staging := Staging.new(sound)
var _backlog := Backlog.new()
var _presenter: Presenter
var _watcher: Watcher
var _recorder: Recorder
## Why no story is loaded; else empty.
var _load_error := ""
## The character whose dialogue box the last trigger asked for.
var _host := ""
## The mistakes of reading calls that have been told in this play.
var _told := {}


func _init() -> void:
	add_child(sound)
	_reader.beat_reached.connect(_on_beat)
	_reader.caught_up.connect(_reader.holds.tell.bind(idle))
	_reader.failed.connect(_fail)
	_reader.bindings.failed.connect(_fail)
	_reader.commands.failed.connect(_fail)
	_reader.commands.finished.connect(_reader.read_on)
	if OS.is_debug_build():
		_watcher = Watcher.new()
		_watcher.changed.connect(reload)
		add_child(_watcher)
		_recorder = Recorder.new()
		_recorder.proof_left.connect(_on_proof_left)
		add_child(_recorder)
	reload()


func _enter_tree() -> void:
	get_tree().process_frame.connect(_on_frame)


func _exit_tree() -> void:
	get_tree().process_frame.disconnect(_on_frame)


## Starts a new game. With a [param dice_seed], rooms and rolls fall the same way each time.
func start(dice_seed: Variant = null) -> bool:
	if _load_error:
		return _fail(_load_error)
	if dice_seed is int:
		_reader.dice.random.seed = dice_seed
	else:
		_reader.dice.random.randomize()
	_reader.clear()
	return _restart({}, story.start())


## Takes in the values that are bound now, rather than at the next frame or action.
func read_bound_values() -> void:
	_reader.take_bound()


## Takes any action of [code]hatchery play[/code]. It gives false if that is not possible, or [method is_busy].
func act(action: String) -> bool:
	_reader.take_bound()
	if not _can_play() or not _names_a_record(action) or is_busy():
		return false
	_host = ""
	if story.act(action):
		return _reader.follow(true)
	return false if story.is_playing() else _fail(story.error)


## The actions that [method act] would take now.
func available() -> Array[String]:
	var none: Array[String] = []
	return none if is_busy() else story.available()


## In an open world, plays a scene that the game may start now.
func start_scene(scene: String) -> bool:
	return act("start " + scene)


## The scenes that [method start_scene] would take now.
func startable_scenes() -> Array[String]:
	var scenes: Array[String] = []
	for action in available():
		if action.begins_with("start "):
			scenes.append(action.trim_prefix("start "))
	return scenes


## Answers a function that scenes call, in the place of its [code]member[/code]. It lasts from one game to the next.
func register_function(function: String, callable: Callable) -> void:
	_reader.functions.registered[function] = callable


## Runs [param handler] with the arguments of each such command. The scene waits until it returns, so it may
## [code]await[/code]. It lasts from one game to the next, and until its node is freed.
func register_command(command: String, handler: Callable) -> void:
	_reader.commands.registered[command] = handler


## Makes a value of the game the story's, in the place of its [code]bound_to[/code]. [param getter] gives it, and
## [param setter] takes it. It lasts from one game to the next.
func bind_value(address: String, getter: Callable, setter: Callable) -> bool:
	if _may_set(address):
		_reader.bindings.registered[address] = [getter, setter]
	return _reader.bindings.registered.has(address)


func talk(character: String) -> bool:
	return act("talk " + character)


func enter(room_id: String) -> bool:
	return act("enter " + room_id)


func use(element: String) -> bool:
	return act("use " + element)


## The player has beaten the pending wave, or else the enemy of this element.
func fight(element: String = "") -> bool:
	return act("fight " + element)


## In a dungeon, draws a room of the next level by the chances, and enters it.
func descend() -> bool:
	var rooms := story.next_level()
	return _can_play() and available().any(_is_entering) and not rooms.is_empty() and enter(_reader.dice.room(rooms))


## Goes on from the line that waits.
func advance() -> void:
	if _reader.awaits == "line":
		_reader.awaits = ""
		_reader.read_on()


## Takes an option of the choice that waits, by its index.
func choose(index: int) -> bool:
	var options := current_options()
	if index < 0 or index >= options.size() or not options[index].open:
		return false
	_backlog.add(options[index], true)
	_reader.awaits = ""
	_reader.line = {}
	return _reader.follow(story.act("choose %d" % index))


## Ends the dialogue as a player who read on would: its lines are passed over, and all else happens. At a choice it
## takes the open option that is tagged [code]leave[/code]. With none it stops there, and gives false.
func end_dialogue() -> bool:
	if is_busy():
		_reader.end()
	return _reader.awaits != "choice"


## The last lines and chosen options of this play, oldest first, as [code]{speaker, name, text, markup, is_option}[/code].
func backlog() -> Array[Dictionary]:
	return _backlog.entries.duplicate(true)


## Stops the signals until [method release], as for the length of a fade. The hold ends by itself if [param holder] is
## freed. In a handler of one of these signals, that is the handler's node unless told.
func hold(holder: Node = null) -> void:
	_reader.holds.add(holder)


func release() -> void:
	if _reader.holds.count > 0:
		_reader.holds.release()
		_reader.read_on()


## Whether something is still being read, chosen or held.
func is_busy() -> bool:
	return _reader.is_busy()


## [code]await[/code] it to go on once all has been read.
func until_idle() -> void:
	while is_busy():
		await idle


## The line that waits, or the one before the choice that does; else empty. It has [code]scene[/code], [code]id[/code],
## [code]speaker[/code], [code]name[/code], [code]text[/code], [code]markup[/code], [code]tags[/code], [code]color[/code]
## (transparent if none), and the paths of its [code]portrait[/code] and [code]voice[/code] (empty if none).
func current_line() -> Dictionary:
	return _presenter.line(_reader.line, _host, text_values) if _reader.awaits and _reader.line else {}


## Every option of the choice that waits, as [code]{index, id, open, speaker, name, text, markup, tags}[/code].
func current_options() -> Array[Dictionary]:
	var none: Array[Dictionary] = []
	return _presenter.options(text_values) if _reader.awaits == "choice" else none


## The story's whole number at an address. While a scene is being read, it is already the one at the next step that waits.
func value(address: String) -> int:
	var present: Variant = get_value(address)
	if present is String or present != floor(present):
		_fail_once('"%s" holds no whole number. Read it with get_value().' % address)
	return Json.whole(present)


## As [method value], for any fact: a [String], a [float] for a decimal one, or the raw value of an enum's case.
func get_value(address: String) -> Variant:
	var bounds := story.game.bounds(address)
	if not (bounds and bounds.exists):
		_fail_once('There is no value "%s". Is it published?' % address)
	return story.get_value(address)


## Sets coins, an ingredient, or what is marked [code]set_by_game[/code]. Like the five calls below, it may come at any
## time: while a scene waits, it takes effect once the scene has ended. A value is also set at a command that waits.
func set_value(address: String, wanted: Variant) -> bool:
	return _report_value("set", address, wanted)


func add_value(address: String, amount: Variant) -> bool:
	return _report_value("add", address, amount)


## Plays a scene. The proof does not cover this, nor the next three.
func play_scene(scene: String) -> bool:
	return _exists("story_scenes", scene) and _report("play_scene", scene)


## Makes a character say its first line that holds, present or not.
func speak(character: String) -> bool:
	return _exists("characters", character) and _report("speak", character)


## Counts a kill and applies its effects. Do not also call [method fight] for it.
func report_kill(enemy: String) -> bool:
	return _exists("enemies", enemy) and _report("report_kill", enemy)


## Puts the player in a room, whatever its exits and conditions.
func move_to(room_id: String) -> bool:
	if story.game.is_open:
		return _fail('An open world has no room to move to, and so no "%s".' % room_id)
	return _exists("rooms", room_id) and _report("move_to", room_id)


## Where the reader is, as [code]{room, dimension, enemies, customers}[/code]. The enemies are the pending wave's.
func place() -> Dictionary:
	return _staging.place.duplicate(true)


## The room of [method place].
func current_room() -> String:
	return _staging.place.room


func has_record(collection: String, id: String) -> bool:
	return story.game.has(collection, id)


## A copy of a record of any collection; empty where there is none.
func record(collection: String, id: String) -> Dictionary:
	_expect(collection, id)
	return story.game.record(collection, id).duplicate(true)


## The ids of a collection, in file order.
func ids(collection: String) -> Array:
	return story.game.records(collection).keys()


## A record's name in the game's locale, else its id.
func name_of(collection: String, id: String) -> String:
	_expect(collection, id)
	return _presenter.name_of(collection, id, text_values)


## A text of the master in the game's locale, with its values filled in.
func text(stored: Variant) -> String:
	return _presenter.text(stored, text_values)


## As far as has been read, each quest that has started: [code]{quest, name, state, entries: [{index, text}]}[/code].
func journal() -> Array[Dictionary]:
	return _presenter.journal(_reader.value, text_values)


## A room's grid and routes; [code]null[/code] where it has no layout.
func layout(room_id: String) -> Layout:
	_expect("rooms", room_id)
	var found := Layout.new(story.game, room_id)
	return found if found.size.x > 0 else null


## Plays a sound event. See the director's own method.
func play_event(event: String, emitter: Variant = "", source: Dictionary = {}) -> bool:
	if not sound.knows_event(event, source):
		_fail_once('There is no sound event "%s". Is it published?' % event)
	return sound.play_event(event, emitter, source)


## The whole play as plain JSON values, with what has not been read yet. Put it in your own save.
func save() -> Dictionary:
	var saved := story.save().merged({"reader": _reader.save(), "staging": _staging.save(), "host": _host})
	if not _reader.bindings.is_empty():
		saved.bound = _reader.bindings.save()
	if _recorder:
		saved.played = _recorder.save()
	return saved


## Goes on from [method save]'s result. A damaged one gives false, and leaves play as it was.
func restore(saved: Variant) -> bool:
	var fault := _load_error if _load_error else Saves.fault(saved)
	if fault.is_empty() and saved.has("reader"):
		fault = Reader.fault(saved.reader)
	if fault:
		return _fail(fault)
	saved = Renames.follow(story.game, saved)
	_reader.clear()
	if saved.has("reader"):
		_reader.restore(saved.reader)
	return _restart(saved, story.restore(saved))


func save_game(path: String = DEFAULT_SAVE) -> bool:
	if not _can_play():
		return false
	var fault := Json.write(path, save())
	return fault.is_empty() or _fail(fault)


func load_game(path: String = DEFAULT_SAVE) -> bool:
	var file := Json.read_written(path)
	return _fail(file.error) if file.error else restore(file.value)


## Reads the published files again, and goes on from where play stands. A debug build does so by itself.
## If they cannot be read, play goes on with the old ones.
func reload() -> bool:
	var files := Files.new()
	if _watcher:
		_watcher.watch(files)
	var next := Story.new(files.read_master())
	next.folds_lines = true
	var fault := files.error if files.error else next.error
	var was_playing := story != null and story.is_playing()
	if story and fault:
		return _fail(fault)
	var before := save() if was_playing else {}
	var saved := Renames.follow(next.game, before) if was_playing else before
	if was_playing and not next.restore(saved):
		return _fail(next.error)
	_load_error = fault
	_reader.story = next
	_reader.bindings.use(next)
	if _recorder:
		_recorder.use(next)
	_presenter = Presenter.new(next, files, _reader.value)
	if fault:
		return _fail(fault)
	sound.use(next.game, files.read_contract())
	if not is_same(saved, before):
		_reader.take_in(saved.reader)
		_host = saved.host
		if saved.staging != before.staging:
			_staging.restore(saved.staging, next.game)
	if files.error:
		_fail(files.error)
	if _reader.awaits == "choice":
		_reader.awaits = ""
	if was_playing:
		_reader.follow(true)
	_reader.holds.tell(reloaded)
	return true


func _on_beat(beat: Dictionary) -> void:
	_staging.follow(beat, story.game)
	var holds := _reader.holds
	match beat.kind:
		"line":
			var line := current_line()
			_backlog.add(line, false)
			holds.tell(line_said, [line])
		"choice":
			holds.tell(choice_offered, [current_options()])
		"command":
			var play := _reader.play
			holds.tell(command_issued, [beat.name, beat.args])
			if play == _reader.play:
				_reader.commands.run(beat.name, beat.args, not is_same(beat.get("is_awaited"), false))
		"change":
			_tell_change(beat)
		"trigger":
			_host = Json.string(story.game.record("story_triggers", beat.id).get("character"))
		"enter":
			holds.tell(room_entered, [beat.id])
		"defeated":
			holds.tell(enemy_defeated, [beat.id])
		"scene":
			holds.tell(scene_started, [beat.id])
		"scene_end":
			holds.tell(scene_ended, [beat.id])


func _tell_change(beat: Dictionary) -> void:
	var address: String = beat.address
	var bounds := story.game.bounds(address)
	var values := [beat.before, beat.after]
	var play := _reader.play
	_reader.holds.tell(value_changed, [address] + (values.map(bounds.for_game) if bounds else values))
	if address.begins_with("quests.") and play == _reader.play:
		var quest := address.get_slice(".", 1)
		_reader.holds.tell(quest_changed, [quest, _reader.value("quests.%s.state" % quest)])


## What the new play has caused is queued before the game hears of it, since a handler may move the story again.
func _restart(saved: Dictionary, has_moved: bool) -> bool:
	error = ""
	_told.clear()
	_backlog.entries.clear()
	_host = Json.string(saved.get("host"))
	_staging.restore(Json.dict(saved.get("staging")), story.game)
	var play := _reader.play
	_reader.holds.count += 1
	if has_moved:
		_reader.queue(true)
	if _recorder:
		_recorder.restart(saved)
	_reader.bindings.restart(saved, _reader.value)
	_reader.holds.tell(restarted)
	if play == _reader.play:
		_reader.holds.release()
		_reader.queue(false)
		_reader.read_on()
	return has_moved


func _on_frame() -> void:
	_reader.take_bound()
	_reader.commands.finish_orphans()
	if _reader.holds.count > 0 and _reader.holds.release_orphans():
		_reader.read_on()


func _report(verb: String, id: String, amount: Variant = 0) -> bool:
	if not _can_play():
		return false
	if not is_busy():
		_host = ""
	_reader.report(verb, id, amount)
	return true


func _is_entering(action: String) -> bool:
	return action.begins_with("enter ")


func _on_proof_left(cause: String, quests: Array[String]) -> void:
	var names := quests.slice(0, MOST_QUESTS_NAMED).map(func(id: String) -> String: return '"%s"' % _presenter.name_of("quests", id))
	if quests.size() > names.size():
		names.append("and %d more" % (quests.size() - names.size()))
	var touched := "The proof may not hold for " + ", ".join(names) if names else "No quest depends on it"
	var message := "The game %s. %s." % [cause, touched]
	push_warning("Hatchery: %s The run is in %s" % [message, ProjectSettings.globalize_path(Recorder.FILE)])
	proof_left.emit(message, quests)


func _may_set(address: String) -> bool:
	var bounds := story.game.bounds(address)
	if bounds and bounds.exists and bounds.is_set_by_game:
		return true
	return _fail('The game may not set "%s": only coins, ingredients, and what is marked set_by_game.' % address)


func _report_value(verb: String, address: String, given: Variant) -> bool:
	if not _may_set(address):
		return false
	var bounds := story.game.bounds(address)
	if verb == "add" and (bounds.cases or bounds.type == &"string"):
		return _fail('Nothing can be added to "%s", which is no number.' % address)
	var amount: Variant = bounds.from_game(given)
	if amount == null:
		return _fail('"%s" cannot hold %s (%s).' % [address, str(given).left(100), type_string(typeof(given))])
	# A report may wait in a save, where the rank of a case is not safe.
	return _report(verb, address, bounds.cases.find_key(amount) if bounds.cases and not amount is String else amount)


## Whether what an action names exists. The action may still not be possible.
func _names_a_record(action: String) -> bool:
	var verb := action.strip_edges().get_slice(" ", 0)
	var id := action.strip_edges().substr(verb.length()).strip_edges()
	var collection: String = OBJECTS.get(verb, Story.Actions.CHORES.get(verb, ""))
	if verb == "game":
		var bounds := story.game.bounds(id.get_slice(" ", 0))
		return (bounds and bounds.exists) or id.count(" ") > 1 or _fail('"%s" names no value.' % action)
	if collection:
		return (verb == "fight" and id.is_empty()) or _exists(collection, id)
	return verb in Story.Actions.OTHER_VERBS or _fail('"%s" is no action.' % action)


func _exists(collection: String, id: String) -> bool:
	return story.game.has(collection, id) or _fail(_missing(collection, id))


## An empty id stands for no record, as in a field that is left out.
func _expect(collection: String, id: String) -> void:
	if id and not story.game.has(collection, id):
		_fail_once(_missing(collection, id))


func _missing(collection: String, id: String) -> String:
	return 'There is no "%s" in %s. Is it published?' % [id, collection]


## For a call that a game may make at every frame. A master that could not be loaded has been told already.
func _fail_once(message: String) -> void:
	if not _load_error and not _told.has(message):
		_told[message] = true
		_fail(message)


func _can_play() -> bool:
	if story.is_playing():
		return true
	var cause := _load_error if _load_error else story.error
	return _fail(cause if cause else "No game is under way: call start() or load_game() first.")


func _fail(message: String) -> bool:
	error = message
	# The story has logged its own.
	if not story or message != story.error:
		push_error("Hatchery: " + message)
	failed.emit(message)
	return false
