extends AudioStreamPlayer
## One clip, sounding. Its own gain and its fade are kept apart here; the user's volume is on the bus.
##
## It frees itself once it has ended or faded out.

const SILENCE := 0.0001

var gain_db := 0.0:
	set(value):
		gain_db = value
		_apply_gains()

var _fade := 1.0:
	set(value):
		_fade = value
		_apply_gains()
var _tween: Tween


func begin(offset: float, fade_seconds: float) -> void:
	finished.connect(queue_free)
	if fade_seconds > 0.0:
		_fade = 0.0
		_fade_to(1.0, fade_seconds)
	play(offset)


func end(fade_seconds: float) -> void:
	_fade_to(0.0, fade_seconds).tween_callback(queue_free)


func _fade_to(level: float, seconds: float) -> Tween:
	if _tween:
		_tween.kill()
	_tween = create_tween()
	_tween.tween_property(self, "_fade", level, seconds)
	return _tween


func _apply_gains() -> void:
	volume_db = gain_db + linear_to_db(maxf(_fade, SILENCE))
