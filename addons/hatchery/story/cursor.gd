extends RefCounted
## A position in a scene, at any depth. It walks the steps as the master holds them.
##
## A route names a step by indexes: of a step, of one of its options, of a step of that option, and so on.

const Game := preload("../game.gd")
const Json := preload("../json.gd")

var scene: String
## The route of the present step.
var route: Array = [0]
## Whether that step has been played, as a command that waits or an open detour has.
var is_past := false

var _game: Game
var _top: Array
## The list of steps at each depth of the route.
var _bodies: Array


func _init(game: Game, scene_id: String) -> void:
	_game = game
	scene = scene_id
	_top = Json.list(game.record("story_scenes", scene).get("steps"))
	_bodies = [_top]


static func type_of(step: Dictionary) -> String:
	return Json.string(step.get("type"))


static func options_key(step: Dictionary) -> String:
	return "branches" if type_of(step) == "if" else "options"


static func options_of(step: Dictionary) -> Array:
	match step.get("type"):
		"choice", "random", "group":
			return Json.list(step.get("options"))
		"if":
			return Json.list(step.get("branches"))
	return Json.NO_ITEMS


## Leaves each body that has run out, and says whether a step is left.
func has_step() -> bool:
	while route[-1] >= _bodies[-1].size():
		if _bodies.size() == 1:
			return false
		_bodies.pop_back()
		route.pop_back()
		var rank: int = route.pop_back()
		var owner := current()
		var label: Variant = Json.dict(options_of(owner)[rank]).get("goto")
		if type_of(owner) != "choice" or not go_to_label(label):
			advance()
	return true


func current() -> Dictionary:
	var step: Variant = _bodies[-1][route[-1]]
	return step if step is Dictionary else Json.NO_FIELDS


func advance() -> void:
	route[-1] += 1


## How many lines follow each other from here, [param most] at most, that test nothing, ask nothing and change nothing.
func plain_lines(most: int) -> int:
	var body: Array = _bodies[-1]
	var from: int = route[-1]
	var end := mini(body.size(), from + most)
	for index in range(from, end):
		if body[index] is not Dictionary:
			return index - from
		# Godot finds a typed value's method, and a name's hash, beforehand.
		var step: Dictionary = body[index]
		if &"conditions" in step or &"values" in step or &"once" in step or not is_same(step.get(&"type"), "line"):
			return index - from
	return end - from


## Moves past so many steps, and gives them.
func take(count: int) -> Array:
	route[-1] += count
	return _bodies[-1].slice(route[-1] - count, route[-1])


## Moves to the first step that has not been played.
func step_on() -> void:
	if is_past:
		is_past = false
		advance()


func go_to_end() -> void:
	go_to([_top.size()])


## Goes into the body of an option of the present step.
func descend(rank: int) -> void:
	_bodies.append(_body_of(options_of(current())[rank]))
	route.append(rank)
	route.append(0)


func go_to(target: Array) -> void:
	_bodies = [_top]
	route = [target[0]]
	for depth in range(1, target.size(), 2):
		descend(target[depth])
		route[-1] = target[depth + 1]


## Stays where it is if the scene has no such label.
func go_to_label(label: Variant) -> bool:
	if not label is String:
		return false
	var labels := _game.labels
	if not labels.has(scene):
		labels[scene] = {}
		for found: Dictionary in find_steps(["label"]):
			labels[scene].get_or_add(found.step.get("name"), found.route)
	if labels[scene].has(label):
		go_to(labels[scene][label])
	return labels[scene].has(label)


## Each step of these types, or else of any, in reading order: [code]{step, route}[/code], and the [code]option[/code]
## that holds it.
func find_steps(types: Array = []) -> Array:
	var found := []
	_collect(types, _top, {}, [], found)
	return found


## The path of the present step in the master.
func path() -> Array:
	var steps := ["story_scenes", scene]
	for depth in _bodies.size():
		var index: int = route[2 * depth]
		steps.append_array(["steps", index])
		if depth < _bodies.size() - 1:
			steps.append_array([options_key(_bodies[depth][index]), route[2 * depth + 1]])
	return steps


## That path as the studio writes it.
func dotted() -> String:
	return ".".join(path().map(func(part: Variant) -> String: return str(part)))


func _body_of(option: Variant) -> Array:
	return Json.list(_game.since_93(Json.dict(option), "steps"))


func _collect(types: Array, steps: Array, option: Dictionary, above: Array, found: Array) -> void:
	for index in steps.size():
		var step := Json.dict(steps[index])
		if types.is_empty() or type_of(step) in types:
			found.append({"step": step, "route": above + [index], "option": option})
		var options := options_of(step) if _game.is_94 or type_of(step) != "group" else Json.NO_ITEMS
		for rank in options.size():
			_collect(types, _body_of(options[rank]), Json.dict(options[rank]), above + [index, rank], found)
