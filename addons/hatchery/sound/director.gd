extends Node
## Decides what is heard, and nothing else. It is [code]Hatchery.sound[/code].
##
## A sound is never a rule of the game: the director draws from a random source of its own, and what
## [method play_event] gives back is for diagnosis only.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Draws := preload("draws.gd")
const Mixer := preload("mixer.gd")
const Output := preload("output.gd")
const Resolver := preload("resolver.gd")
const Track := preload("track.gd")

const GRACE_SECONDS := 0.25
const LOOP_FADE_SECONDS := 0.05


## What one emitter has done with one event in the present scene.
class Guard:
	var started_at := -INF
	var clip := ""
	## Each is [code]{voice, ends_at}[/code]. A loop ends at infinity.
	var voices := []


## The player's volumes.
var mixer := Mixer.new()
## Gives the time in seconds. A test may put its own here.
var clock := func() -> float: return Time.get_ticks_usec() / 1e6

var _output := Output.new()
var _tracks := {"music": Track.new("Music", _output), "ambience": Track.new("Ambience", _output)}
var _draws := Draws.new(Time.get_ticks_usec())
var _resolver: Resolver
var _events := {}
## By emitter, then by event.
var _guards := {}
var _place := {}
## By channel: the path of the setting that the story's scene lays over the place.
var _scene_layer := {}
var _grace_ends_at := INF
var _is_recording := false
var _recorded: Array[Dictionary] = []


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(_output)
	use(Game.new({}), {})


func _process(_delta: float) -> void:
	if _grace_ends_at < INF and clock.call() >= _grace_ends_at:
		update()


## Takes a master and an audio contract. What plays goes on, unless they change it.
func use(game: Game, contract: Dictionary) -> void:
	_output.game = game
	_resolver = Resolver.new(game)
	_events = Json.dict(contract.get("events"))
	update()


func set_seed(first: int) -> void:
	_draws = Draws.new(first)


## Plays an event of the contract, and says whether a sound started.
##
## [param emitter] is a node or a name: each has its own cooldown, voices and last clip, and a node's loops die with it.
## [param source] may name the [code]enemy[/code], its [code]level[/code], the index of its [code]attack[/code], the
## [code]weapon[/code], the [code]player[/code], and a [code]room[/code] other than the present one.
func play_event(event: String, emitter: Variant = "", source: Dictionary = {}) -> bool:
	var found := resolve(event, source)
	var result := {"outcome": found.mode}
	if found.mode == "custom":
		result = _attempt(event, _guard_of(emitter, event), found.setting)
	_record(event, result.outcome, found.from, result.get("cue", {}))
	return result.outcome == "started"


## What an event would play here, as [code]{mode, from, setting}[/code].
func resolve(event: String, source: Dictionary = {}) -> Dictionary:
	var here := {"room": _place.get("room", ""), "dimension": _place.get("dimension", "")}
	return _resolver.for_event(event, source.merged(here))


## Whether the contract lists an event.
func has_event(event: String) -> bool:
	return _events.has(event)


## False for an event that a contract leaves out, and that no setting names either.
func knows_event(event: String, source: Dictionary = {}) -> bool:
	return _events.is_empty() or has_event(event) or resolve(event, source).mode != "none"


## Stops the loops that an emitter started with one event.
func stop_event(event: String, emitter: Variant = "") -> void:
	var guard: Guard = _guards.get(_key_of(emitter), {}).get(event)
	if guard:
		_stop_loops(guard)


## An emitter is gone. Its loops die; its other sounds belong to the director, and finish.
func release(emitter: Variant) -> void:
	for guard: Guard in _guards.get(_key_of(emitter), {}).values():
		_stop_loops(guard)
	_guards.erase(_key_of(emitter))


## Says where the player is. The autoload does so as the story moves; call it for a title screen, with
## [code]{"context": "home"}[/code]. The other keys are [code]room[/code], [code]biome[/code], [code]dimension[/code],
## [code]enemies[/code] and [code]customers[/code]. An empty place is nowhere: both channels fade out.
func set_place(place: Dictionary) -> void:
	if _place_key(place) != _place_key(_place):
		_release_all()
	_place = place.duplicate(true)
	update()


## The enemies that stand, in order of arrival, until the story next changes the place.
func set_enemies(ids: Array) -> void:
	set_place(_place.merged({"enemies": ids}, true))


## The customers that are seated, in order of arrival, until the story next changes the place.
func set_customers(ids: Array) -> void:
	set_place(_place.merged({"customers": ids}, true))


## Lays a story scene's music and ambience over the place. The autoload is its usual caller, as of the next two.
## [param steps] has, by channel, the path of an audio step that has already been played.
func begin_scene_audio(scene: String, steps: Dictionary = {}) -> void:
	_grace_ends_at = INF
	for channel: String in _tracks:
		_scene_layer[channel] = Json.with_ints(steps.get(channel, ["story_scenes", scene, "audio", channel]))
	update()


## An audio step, by its path in the master, takes the place of the scene's setting for one channel.
func set_scene_channel(channel: String, step: Array) -> void:
	_scene_layer[channel] = Json.with_ints(step)
	update()


## The place comes back after the grace, unless another scene begins.
func end_scene_audio() -> void:
	if _scene_layer and _grace_ends_at == INF:
		_grace_ends_at = clock.call() + GRACE_SECONDS


## What [code]music[/code] or [code]ambience[/code] plays, as [code]{clip, position, from}[/code].
func playing(channel: String) -> Dictionary:
	var track: Track = _tracks[channel]
	return {"clip": track.clip, "position": track.position(clock.call()), "from": track.from}


## Starts a new recording of what is asked, and of what comes of it.
func begin_recording() -> void:
	_recorded = []
	_is_recording = true


func end_recording() -> void:
	_is_recording = false


## Each entry is [code]{time, asked, outcome, from, voice}[/code]. The outcome is started, none, silent, cooldown,
## voice_cap, probability or no_clip. The voice is empty unless a sound started.
func recorded_events() -> Array[Dictionary]:
	return _recorded.duplicate()


## Ends the grace if it is over, and plays what the layers ask for. Only a caller with its own clock needs it.
func update() -> void:
	var now: float = clock.call()
	if now >= _grace_ends_at:
		_scene_layer.clear()
		_grace_ends_at = INF
	for channel: String in _tracks:
		var track: Track = _tracks[channel]
		var before := [track.clip, track.from]
		var scene := _resolver.first_said([_scene_layer[channel]] if _scene_layer.has(channel) else [])
		var place := _resolver.for_channel(channel, _place)
		var cue := track.follow(scene, place, now)
		var mode: String = place.mode if scene.mode == "none" else scene.mode
		if cue:
			_record(channel, "started", track.from, cue)
		elif track.clip != before[0] or (track.clip.is_empty() and track.from != before[1]):
			_record(channel, "no_clip" if mode == "custom" else mode, track.from, {})


func _attempt(event: String, guard: Guard, setting: Dictionary) -> Dictionary:
	var now: float = clock.call()
	var terms := Json.dict(_events.get(event))
	var limits := setting.merged(terms)
	var most := Json.whole(limits.get("max_instances"))
	guard.voices = guard.voices.filter(func(each: Dictionary) -> bool: return each.ends_at > now)
	if now - guard.started_at < Json.number(limits.get("cooldown_seconds"), 0.0):
		return {"outcome": "cooldown"}
	if most > 0 and guard.voices.size() >= most:
		return {"outcome": "voice_cap"}
	if _draws.next() >= Json.number(setting.get("probability"), 1.0):
		return {"outcome": "probability"}
	var avoid := guard.clip if Json.flag(setting.get("avoid_repeat")) else ""
	var variant := _draws.variant(Json.list(setting.get("variants")), avoid)
	var clip := Json.string(variant.get("clip"))
	var seconds := _output.duration_of(clip) if clip else 0.0
	if seconds <= 0.0:
		return {"outcome": "no_clip"}
	var cue := {
		"clip": clip,
		"bus": Mixer.bus_named(Json.string(terms.get("bus"))),
		"gain_db": Json.number(variant.get("gain_db"), 0.0),
		"pitch": _draws.pitch(variant),
		"loop": Json.flag(terms.get("loop")),
		"offset": 0.0,
		"fade_seconds": 0.0,
	}
	guard.started_at = now
	guard.clip = clip
	guard.voices.append({"voice": _output.start(cue), "ends_at": INF if cue.loop else now + seconds / cue.pitch})
	return {"outcome": "started", "cue": cue}


func _key_of(emitter: Variant) -> String:
	return "#%d" % emitter.get_instance_id() if emitter is Object else str(emitter)


func _guard_of(emitter: Variant, event: String) -> Guard:
	if emitter is Node:
		_on_exit(emitter, release.bind(_key_of(emitter)))
	if is_inside_tree() and get_tree().current_scene:
		_on_exit(get_tree().current_scene, _release_all)
	return _guards.get_or_add(_key_of(emitter), {}).get_or_add(event, Guard.new())


func _on_exit(node: Node, callback: Callable) -> void:
	if not node.tree_exiting.is_connected(callback):
		node.tree_exiting.connect(callback, CONNECT_ONE_SHOT)


func _release_all() -> void:
	for key: String in _guards.keys():
		release(key)


func _stop_loops(guard: Guard) -> void:
	for each: Dictionary in guard.voices:
		if each.ends_at == INF and is_instance_valid(each.voice):
			each.ends_at = -INF
			each.voice.end(LOOP_FADE_SECONDS)


func _place_key(place: Dictionary) -> Array:
	return [Resolver.context_of(place), place.get("room", ""), place.get("dimension", "")] if place else []


func _record(asked: String, outcome: String, from: String, cue: Dictionary) -> void:
	if _is_recording:
		_recorded.append({"time": clock.call(), "asked": asked, "outcome": outcome, "from": from, "voice": cue})
