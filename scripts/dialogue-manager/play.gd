## Plays each cue of plan.json in Dialogue Manager, with random choices, and writes what was shown to plays.json.
extends SceneTree

const MOST_EVENTS: int = 40
const PLAYS: int = 2
const LISTED: String = "(listed)"

var _manager: Node
var _scene: RefCounted
var _label: RichTextLabel = RichTextLabel.new()
var _events: Array[String] = []


func _initialize() -> void:
	await process_frame
	seed(OS.get_environment("HATCHERY_SEED").to_int())
	_manager = root.get_node("DialogueManager")
	_scene = load("res://stand_ins/scene.gd").new()
	_scene.called.connect(func() -> void: _events.append("do"))
	_label.bbcode_enabled = true
	root.add_child(_label)
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	var resources: Dictionary = {}
	var refused: Array[String] = []
	for file: Dictionary in plan.files:
		var resource: Resource = load(file.path) if ResourceLoader.exists(file.path) else null
		if resource == null or resource.lines.is_empty():
			refused.append(file.path)
			continue
		_prepare(resource.lines, file.listed, _first_id(resource.lines, file.path))
		resources[file.path] = resource
	var plays: Array[Dictionary] = []
	for file: Dictionary in plan.files:
		for cue: Dictionary in file.cues if resources.has(file.path) else []:
			for rank: int in plan.states.size() * PLAYS:
				var state: int = rank % plan.states.size()
				_reset(plan.variables, plan.states[state])
				var play: Dictionary = await _play(resources[file.path], cue.cue)
				plays.append(play.merged({scene = cue.id, state = state}))
	FileAccess.open("res://plays.json", FileAccess.WRITE).store_string(JSON.stringify({plays = plays, refused = refused}))
	quit()


## The id of a file's first line. Before version 4, the files that it imports are counted before it.
func _first_id(lines: Dictionary, path: String) -> int:
	var source: PackedStringArray = FileAccess.get_file_as_string(path).split("\n")
	for id: String in lines:
		var index: int = source.find("~ %s" % lines[id].get("text", ""))
		if lines[id].type == "title" and index >= 0:
			return int(id) - index
	return 0


## Calls to the game are only noted. A line that the import lists, with the menu or the group that it is in, ends the play.
func _prepare(lines: Dictionary, listed: Array, first: int) -> void:
	var ends: Array = []
	for number: float in listed:
		var id: int = int(number) - 1 + first
		while id > 0 and not lines.has(str(id)):
			id -= 1
		ends.append(str(id))
	for id: String in lines:
		var line: Dictionary = lines[id]
		var group: Array = Array(line.get("responses", [])) + line.get("siblings", []).map(func(one: Dictionary) -> String: return one.get("id", ""))
		if line.type == "mutation" and not line.mutation.expression.any(func(token: Dictionary) -> bool: return token.type == "assignment"):
			var call: Array[Dictionary] = [{type = "function", function = "note_call", value = []}]
			line.mutation.expression = call
			line.mutation.is_blocking = true
		elif id in ends or group.any(func(other: String) -> bool: return other in ends):
			var none: Array[Dictionary] = []
			lines[id] = {id = id, type = "dialogue", text = LISTED, next_id = "end!", character = "", translation_key = "", character_replacements = none, text_replacements = none}


func _whole(value: Variant) -> Variant:
	return int(value) if value is float else value


func _reset(variables: Array, state: Dictionary) -> void:
	var answers: Dictionary = {}
	for id: String in state.story_functions:
		answers[id] = _whole(state.story_functions[id])
	Engine.set_meta("answers", answers)
	for variable: Dictionary in variables:
		var steps: Array = Array(variable.name.split("."))
		var holder: Object = root.get_node(steps.pop_front()) if root.has_node(steps[0]) else _scene
		while steps.size() > 1:
			holder = holder.get(steps.pop_front())
		if not steps.is_empty():
			holder.set(steps[0], _whole(state.facts[variable.id]))


func _shown(line: Object) -> String:
	_label.text = ""
	_label.text = line.text
	var words: String = _label.get_parsed_text()
	return (words if line.character == "" else "%s: %s" % [line.character, words]).strip_edges()


func _play(resource: Resource, cue: String) -> Dictionary:
	_events = []
	var choices: Array[int] = []
	var ending: String = "long"
	var next: String = cue
	while _events.size() < MOST_EVENTS:
		var line: Object = await _manager.get_next_dialogue_line(resource, next, [_scene])
		if line == null or line.text == LISTED:
			ending = "ended" if line == null else "listed"
			break
		if line.type == "dialogue":
			_events.append(_shown(line))
		next = line.next_id
		if line.responses.is_empty():
			if next == "":
				ending = "ended"
				break
			continue
		var responses: Array = Array(line.responses)
		_events.append(" ".join(responses.map(func(one: Object) -> String: return ("+ " if one.is_allowed else "- ") + _shown(one))))
		var chosen: Object = responses.filter(func(one: Object) -> bool: return one.is_allowed).pick_random()
		choices.append(responses.find(chosen))
		next = chosen.next_id
	return {events = _events, choices = choices, ending = ending}
