extends RefCounted
## Finds a step again in a scene that may have been edited: a command, a detour, a group, or a step that asks.
##
## A step is known by its mark. Where others have the same, it is told from them by the steps around it.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Cursor := preload("cursor.gd")
const Marks := preload("marks.gd")

const FIELDS := {
	"scene": TYPE_STRING,
	"type": TYPE_STRING,
	"is_past": TYPE_BOOL,
	"mark": TYPE_STRING,
	"index": TYPE_INT,
	"shape": TYPE_STRING,
	"owner": TYPE_STRING,
	"before": TYPE_ARRAY,
	"after": TYPE_ARRAY,
	"twin": TYPE_INT,
	"twins": TYPE_INT,
	"rival": TYPE_INT,
	"anchors": TYPE_ARRAY,
}
## So many steps on each side are kept.
const AROUND := 4

var _game: Game
var _scene: String
## In reading order, each step as [code]{type, mark, parts, route, owner, siblings}[/code].
var _steps := []
var _by_mark := {}
var _indexes := {}
## The same for two versions of a scene whose steps are of the same types, in the same places.
var _shape: String


func _init(game: Game, scene: String) -> void:
	_game = game
	_scene = scene
	if not game.outlines.has(scene):
		_list_steps()
		game.outlines[scene] = [_steps, _by_mark, _indexes, _shape]
	_steps = game.outlines[scene][0]
	_by_mark = game.outlines[scene][1]
	_indexes = game.outlines[scene][2]
	_shape = game.outlines[scene][3]


## A cursor at the end of its scene has a bookmark with no type.
func describe(cursor: Cursor) -> Dictionary:
	var index: int = _indexes.get(cursor.route, -1)
	var step: Dictionary = _steps[index] if index >= 0 else {"type": "", "mark": "", "owner": "", "siblings": [], "route": [0]}
	var saved := _surroundings(step)
	saved.merge({"scene": _scene, "type": step.type, "is_past": cursor.is_past, "mark": step.mark})
	var twins := _twins_of(saved)
	var rival := -1
	for other: int in twins:
		if other != index:
			rival = maxi(rival, _likeness(saved, other))
	saved.merge({"index": index, "shape": _shape, "twin": twins.find(index), "twins": twins.size(), "rival": rival})
	saved.anchors = (saved.before + saved.after).filter(func(mark: String) -> bool: return _by_mark[mark].size() == 1)
	saved.parts = _own_parts(index) if index >= 0 else []
	return saved


## The step itself, reworded or moved; else [code]null[/code].
func find(saved: Dictionary) -> Cursor:
	var index := _find_twin(saved)
	if index < 0 and saved.shape == _shape and Json.dict(Json.at(_steps, [saved.index])).get("type") == saved.type:
		index = int(saved.index)
	if index < 0:
		index = _holder_of(saved)
	var previous := _anchor(saved, saved.before, 0)
	if index < 0 and previous >= 0:
		var route: Array = _steps[previous].route.duplicate()
		route[-1] += 1
		var next: int = _indexes.get(route, -1)
		if next >= 0 and _steps[next].type == saved.type and not _steps[next].mark in saved.after:
			index = next
	return _cursor_at(index, saved.is_past) if index >= 0 else null


## Where the step was, if it is gone: beside the nearest step that is left. Else [code]null[/code].
## One that was not played yet may only have been reworded, so play goes on from the earliest place that it could have.
func find_gap(saved: Dictionary) -> Cursor:
	var was_first: bool = saved.type != "" and saved.owner == "" and saved.before.is_empty()
	if was_first and not saved.is_past and _steps:
		return _cursor_at(0, false)
	for distance in AROUND:
		var previous := _anchor(saved, saved.before, distance)
		var next := _anchor(saved, saved.after, distance)
		if previous >= 0 and (next < 0 or not saved.is_past) and saved.before.slice(0, distance).all(_is_gone):
			return _cursor_at(previous, true)
		if next >= 0:
			return _cursor_at(_first_unplayed(saved, next, distance), false)
	return null


## Goes back from a step that was [param distance] steps ahead, over those that stood between.
func _first_unplayed(saved: Dictionary, index: int, distance: int) -> int:
	var route: Array = _steps[index].route.duplicate()
	for ahead in range(distance - 1, -1, -1):
		if route[-1] > 0 and is_same(_steps[index].siblings[route[-1] - 1], saved.after[ahead]):
			route[-1] -= 1
	return _indexes[route]


## The marks of a step's candidates or branches, but for those that another step has too.
func _own_parts(index: int) -> Array:
	var own: Array = _steps[index].parts.duplicate()
	for other in _steps.size() if own else 0:
		if other != index and _steps[other].type == _steps[index].type:
			own = own.filter(func(mark: String) -> bool: return not mark in _steps[other].parts)
	return own


## A group or an [code]if[/code] has the mark of its first part, so it is also known by the others. Else -1.
func _holder_of(saved: Dictionary) -> int:
	var parts := Json.list(saved.get("parts"))
	var holders := range(_steps.size()).filter(
		func(index: int) -> bool:
			return _steps[index].type == saved.type and _steps[index].parts.any(func(mark: String) -> bool: return mark in parts)
	)
	return holders[0] if holders.size() == 1 else -1


func _is_gone(mark: Variant) -> bool:
	return not _by_mark.has(mark)


func _find_twin(saved: Dictionary) -> int:
	var twins := _twins_of(saved)
	var scores := twins.map(func(index: int) -> int: return _likeness(saved, index))
	if twins.is_empty():
		return -1
	var best: int = scores.max()
	var is_same_count := twins.size() == int(saved.twins)
	if is_same_count and is_same(Json.at(scores, [saved.twin]), best):
		return twins[int(saved.twin)]
	return twins[scores.find(best)] if scores.count(best) == 1 and (is_same_count or best > saved.rival) else -1


func _twins_of(saved: Dictionary) -> Array:
	return _by_mark.get(saved.mark, []).filter(func(index: int) -> bool: return _steps[index].type == saved.type)


## The index of a neighbour that was, and is, alone with its mark; else -1.
func _anchor(saved: Dictionary, side: Array, distance: int) -> int:
	var mark: Variant = Json.at(side, [distance])
	var found: Array = _by_mark.get(mark, [])
	return found[0] if mark in saved.anchors and found.size() == 1 else -1


## The nearest steps come first.
func _surroundings(step: Dictionary) -> Dictionary:
	var rank: int = step.route[-1]
	var before: Array = step.siblings.slice(maxi(0, rank - AROUND), rank)
	before.reverse()
	return {"owner": step.owner, "before": before, "after": step.siblings.slice(rank + 1, rank + 1 + AROUND)}


func _likeness(saved: Dictionary, index: int) -> int:
	var around := _surroundings(_steps[index])
	var score := int(around.owner == saved.owner)
	for side: String in ["before", "after"]:
		for mark: Variant in saved[side]:
			score += int(mark in around[side])
	return score


func _cursor_at(index: int, is_past: bool) -> Cursor:
	var cursor := Cursor.new(_game, _scene)
	cursor.go_to(_steps[index].route)
	cursor.is_past = is_past
	return cursor


func _list_steps() -> void:
	var bodies := {}
	var shape: PackedStringArray = []
	for found: Dictionary in Cursor.new(_game, _scene).find_steps():
		var mark := Marks.of_step(found.step)
		var body: Dictionary = bodies.get_or_add(found.route.slice(0, -1), {"marks": []})
		if not body.has("owner"):
			body.owner = Marks.of_step(found.option) if found.option else ""
		body.marks.append(mark)
		_indexes[found.route] = _steps.size()
		_by_mark.get_or_add(mark, []).append(_steps.size())
		var type := Cursor.type_of(found.step)
		var parts := Cursor.options_of(found.step).map(func(part: Variant) -> String: return Marks.of_step(Json.dict(part)))
		_steps.append({"type": type, "mark": mark, "parts": parts, "route": found.route, "owner": body.owner, "siblings": body.marks})
		shape.append(type + str(found.route))
	_shape = "".join(shape).md5_text().left(8)
