extends Node
## Loads clips and makes them heard.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Voice := preload("voice.gd")

const LONGEST_WAIT_MSEC := 500

var game: Game:
	set(value):
		game = value
		_streams.clear()

## By clip: its stream, or null where its file is missing.
var _streams := {}


## The audio server lets go of a stopped sound at its next mix. If the game quit before that, Godot would report a leak.
func _exit_tree() -> void:
	for voice: Voice in get_children():
		voice.stop()
	var deadline := Time.get_ticks_msec() + LONGEST_WAIT_MSEC
	var stopped_at := Time.get_ticks_usec()
	while AudioServer.get_time_since_last_mix() * 1e6 > Time.get_ticks_usec() - stopped_at and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
	# Waits for that mix to end.
	AudioServer.lock()
	AudioServer.unlock()


## In seconds; 0 where the clip has no file that plays.
func duration_of(clip: String) -> float:
	var stream := _stream_of(clip)
	return stream.get_length() if stream else 0.0


## [param cue] is [code]{clip, bus, gain_db, pitch, loop, offset, fade_seconds}[/code].
func start(cue: Dictionary) -> Voice:
	var voice := Voice.new()
	voice.stream = _with_loop(_stream_of(cue.clip), cue.loop)
	voice.bus = cue.bus
	voice.gain_db = cue.gain_db
	voice.pitch_scale = cue.pitch
	add_child(voice)
	voice.begin(cue.offset, cue.fade_seconds)
	return voice


func _stream_of(clip: String) -> AudioStream:
	if not _streams.has(clip):
		var path := Json.string(game.record("audio_clips", clip).get("path"))
		_streams[clip] = load(path) as AudioStream if path and ResourceLoader.exists(path) else null
		if not _streams[clip]:
			push_warning('Hatchery: the clip "%s" has no imported file at "%s", and stays silent.' % [clip, path])
	return _streams[clip]


## The data says what loops, whatever the import settings. A stream is shared, so a copy is changed.
func _with_loop(stream: AudioStream, loops: bool) -> AudioStream:
	var wav := stream as AudioStreamWAV
	var does_loop: bool = wav.loop_mode != AudioStreamWAV.LOOP_DISABLED if wav else Json.flag(stream.get("loop"))
	if does_loop == loops:
		return stream
	var copy: AudioStream = stream.duplicate()
	if wav:
		copy.set("loop_mode", AudioStreamWAV.LOOP_FORWARD if loops else AudioStreamWAV.LOOP_DISABLED)
		copy.set("loop_begin", 0)
		copy.set("loop_end", roundi(wav.get_length() * wav.mix_rate) - 1)
	else:
		copy.set("loop", loops)
	return copy
