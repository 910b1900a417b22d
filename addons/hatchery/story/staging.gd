extends RefCounted
## Tells the sound director where the reader is, and which scene plays there.

const Json := preload("../json.gd")
const Director := preload("../sound/director.gd")

const PLACE_FIELDS := {"room": TYPE_STRING, "dimension": TYPE_STRING, "enemies": TYPE_ARRAY, "customers": TYPE_ARRAY}
const NOWHERE := {"room": "", "dimension": "", "enemies": [], "customers": []}

var place := NOWHERE
var scene := ""

var _director: Director
## By channel: the last audio step of this scene.
var _steps := {}


func _init(director: Director) -> void:
	_director = director


func follow(beat: Dictionary) -> void:
	match beat.kind:
		"place" when not Json.wrong_key(beat.place, PLACE_FIELDS):
			# The same place is not told again, so that what the game has told the director since stands.
			if is_same(place, NOWHERE) or beat.place != place:
				place = beat.place
				_director.set_place(place)
		"scene":
			scene = beat.id
			_steps = {}
			_director.begin_scene_audio(scene)
		"audio":
			_steps[beat.channel] = beat.path
			_director.set_scene_channel(beat.channel, beat.path)
		"scene_end":
			scene = ""
			_director.end_scene_audio()


func save() -> Dictionary:
	return {"place": place, "scene": scene, "steps": _steps}.duplicate(true)


## Sets the music as it was. No event is played again, and what a save lacks is left out.
func restore(saved: Dictionary) -> void:
	place = NOWHERE
	follow({"kind": "scene_end"})
	follow({"kind": "place", "place": saved.get("place")})
	if Json.string(saved.get("scene")):
		follow({"kind": "scene", "id": saved.scene})
		for channel: Variant in Json.dict(saved.get("steps")):
			follow({"kind": "audio", "channel": str(channel), "path": Json.list(saved.steps[channel])})
