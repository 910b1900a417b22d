extends RefCounted
## Times the letters of a line, by its [code][pause=MILLISECONDS/][/code] and [code][speed=FACTOR][/code] markers.

const STOPS := ".!?…؟"
## These need no space after them to end a sentence.
const WIDE_STOPS := "。！？"

## How many letters are out.
var count := 0

## When each letter comes, in seconds, and last when the line is over.
var _times: PackedFloat32Array = []
var _clock := 0.0


func begin(text: String, markup: Array, letters_per_second: float, stop_seconds: float) -> void:
	count = 0
	_clock = 0.0
	_times.resize(text.length() + 1)
	_times.fill(1.0 / letters_per_second)
	_times[-1] = 0.0
	for index in range(1, text.length()):
		if text[index - 1] in WIDE_STOPS or (text[index - 1] in STOPS and text[index] in " \n"):
			_times[index] += stop_seconds
	for marked: Dictionary in markup:
		if marked.name == "speed" and _amount_of(marked) > 0.0:
			for index in range(marked.start, marked.start + marked.length):
				_times[index] /= _amount_of(marked)
	for marked: Dictionary in markup:
		if marked.name == "pause":
			_times[marked.start] += maxf(0.0, _amount_of(marked)) / 1000.0
	for index in range(1, _times.size()):
		_times[index] += _times[index - 1]


## Lets time pass, and says whether the line is over.
func run(seconds: float) -> bool:
	_clock += seconds
	count = mini(_times.bsearch(_clock, false), _times.size() - 1)
	return _clock >= _times[-1]


func _amount_of(marked: Dictionary) -> float:
	return str(marked.properties.get(marked.name)).to_float()
