extends RefCounted
## Tells the sound director where the reader is, and which scene plays there.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Director := preload("../sound/director.gd")

const PLACE_FIELDS := {"room": TYPE_STRING, "dimension": TYPE_STRING, "enemies": TYPE_ARRAY, "customers": TYPE_ARRAY}
const NOWHERE := {"room": "", "dimension": "", "enemies": [], "customers": []}

var place := NOWHERE
var scene := ""

var _director: Director
## By channel: the last audio step of this scene.
var _steps := {}
## For each open detour, the [code]{scene, steps}[/code] to come back to; empty where the detour has no sound of its own.
var _outer := []


func _init(director: Director) -> void:
	_director = director


func follow(beat: Dictionary, game: Game) -> void:
	match beat.kind:
		"place" when not Json.wrong_key(beat.place, PLACE_FIELDS):
			# The same place is not told again, so that what the game has told the director since stands.
			if is_same(place, NOWHERE) or beat.place != place:
				place = beat.place
				_director.set_place(place)
		"scene" when Json.flag(beat.get("is_detour")):
			var has_sound := not Json.dict(game.record("story_scenes", beat.id).get("audio")).is_empty()
			_outer.append({"scene": scene, "steps": _steps} if has_sound else {})
			if has_sound:
				_begin({"scene": beat.id})
		"scene":
			_outer = []
			_begin({"scene": beat.id})
		"audio":
			_steps[beat.channel] = beat.path
			_director.set_scene_channel(beat.channel, beat.path)
		"scene_end" when _outer:
			_begin(Json.dict(_outer.pop_back()))
		"scene_end":
			scene = ""
			_director.end_scene_audio()


func save() -> Dictionary:
	return {"place": place, "scene": scene, "steps": _steps, "outer": _outer}.duplicate(true)


## Sets the music as it was. No event is played again, and what a save lacks is left out.
func restore(saved: Dictionary, game: Game) -> void:
	place = NOWHERE
	_outer = []
	follow({"kind": "scene_end"}, game)
	follow({"kind": "place", "place": saved.get("place")}, game)
	_begin(saved)
	_outer = Json.list(saved.get("outer")).duplicate(true)


func _begin(layer: Dictionary) -> void:
	if Json.string(layer.get("scene")):
		scene = layer.scene
		_steps = {}
		for channel: Variant in Json.dict(layer.get("steps")):
			_steps[str(channel)] = Json.list(layer.steps[channel])
		_director.begin_scene_audio(scene, _steps)
