extends RefCounted
## One continuous channel: the place's piece, and a scene's over it.

const Json := preload("../json.gd")
const Output := preload("output.gd")
const Voice := preload("voice.gd")

const DEFAULT_FADE_SECONDS := 1.0

## The clip that plays; else empty.
var clip := ""
## The dotted path of the setting that won.
var from := ""

var _bus: String
var _output: Output
var _voice: Voice
## When the clip was, or would have been, at its first second.
var _origin := 0.0
var _setting := {}
var _is_scenes := false
## The place's piece, waiting under a scene.
var _held_clip := ""
var _held_position := 0.0


func _init(bus: String, output: Output) -> void:
	_bus = bus
	_output = output


func position(now: float) -> float:
	var seconds := _output.duration_of(clip) if clip else 0.0
	return fmod(now - _origin, seconds) if seconds > 0.0 else 0.0


## Plays what these two resolutions now ask for. Gives the cue that it started, if any.
func follow(scene: Dictionary, place: Dictionary, now: float) -> Dictionary:
	var scene_lets_go: bool = _is_scenes and scene.mode == "none"
	var leaving := _setting
	_is_scenes = scene.mode != "none"
	var wanted := scene if _is_scenes else place
	var resumed := _held_clip
	var offset := _held_position
	_setting = wanted.setting
	from = wanted.from
	if not _is_scenes or _held_clip != _clip_of(place):
		_held_clip = ""

	var next := _clip_of(wanted)
	if next and _output.duration_of(next) <= 0.0:
		next = ""
	var gain_db := Json.number(_setting.get("gain_db"), 0.0)
	if next == clip:
		if is_instance_valid(_voice):
			_voice.gain_db = gain_db
		return {}
	if _is_scenes and clip and clip == _clip_of(place) and _held_clip.is_empty():
		_held_clip = clip
		_held_position = position(now)
	var own_fade := Json.number(leaving.get("fade_seconds"), DEFAULT_FADE_SECONDS)
	if is_instance_valid(_voice):
		_voice.end(own_fade if scene_lets_go else Json.number(_setting.get("fade_seconds"), own_fade))
	_voice = null
	clip = next
	if clip.is_empty():
		return {}

	if resumed == clip:
		_held_clip = ""
	var cue := {
		"clip": clip,
		"bus": _bus,
		"gain_db": gain_db,
		"pitch": 1.0,
		"loop": true,
		"offset": offset if resumed == clip else 0.0,
		"fade_seconds": Json.number(_setting.get("fade_seconds"), DEFAULT_FADE_SECONDS),
	}
	_origin = now - cue.offset
	_voice = _output.start(cue)
	return cue


func _clip_of(resolution: Dictionary) -> String:
	return Json.string(resolution.setting.get("clip")) if resolution.mode == "custom" else ""
