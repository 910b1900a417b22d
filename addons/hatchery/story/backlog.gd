extends RefCounted
## The last lines that were shown, and the options that were taken.

const MOST := 200

var entries: Array[Dictionary] = []


func add(said: Dictionary, is_option: bool) -> void:
	if entries.size() == MOST:
		entries.pop_front()
	entries.append({"speaker": said.speaker, "name": said.name, "text": said.text, "markup": said.markup, "is_option": is_option})
