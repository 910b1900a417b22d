extends RefCounted
## Works out conditions and expressions. [code]state.gd[/code] extends it with the values that they read.
##
## Nothing here waits. A step that meets a die or a call to the game leaves it in [member question], and is worked out
## again from its start once there is one more answer.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Operations := preload("../values/operations.gd")
const Value := preload("../values/value.gd")
const Question := preload("question.gd")

## An expression may hold this many parts once its computed facts are written out, and nest this deep.
const MOST_PARTS := 100000
const DEEPEST := 200

var game: Game
## The ids of the lines, options and branches that were [code]once[/code].
var spent := {}
## What the present step has been answered so far, in order.
var answers: Array = []
## The first question of the present step that has no answer.
var question: Question
## Why an expression could not be worked out; else empty.
var fault := ""

## Only a step of a scene asks. It makes every call, even where an [code]and[/code] is already false.
var _is_asking := false
var _asked := 0
var _ignored: Variant
var _parts := 0
var _depth := 0


## The value at an address, where a yes or no is 1 or 0. A wave's own conditions read [code]cleared[/code] as false.
func value(_address: String, _for_wave: bool = false) -> Variant:
	return 0


## Starts the present step's questions again from the first. The answer to [param ignored] is dropped.
func begin_asking(ignored: Variant = null) -> void:
	_is_asking = true
	_asked = 0
	question = null
	fault = ""
	for _level in DEEPEST if ignored is Dictionary else 0:
		var bounds := game.bounds(Json.string(Json.dict(ignored).get("address")))
		if not bounds or bounds.kind != &"computed":
			break
		ignored = bounds.expression
	_ignored = ignored


## Whether all that was worked out since [method begin_asking] stands.
func end_asking() -> bool:
	_is_asking = false
	return question == null and fault.is_empty()


func holds(conditions: Variant, for_wave: bool = false) -> bool:
	if not conditions is Array:
		return true
	var all_hold := true
	for clause: Variant in conditions:
		if clause is Dictionary and not _clause_holds(clause, for_wave):
			if not _is_asking:
				return false
			all_hold = false
	return all_hold


func is_spent(part: Dictionary) -> bool:
	return spent.has(part.get("id")) and Json.flag(game.since_93(part, "once"))


## Whether an option or a branch of a step of this [param type] may be taken.
func is_open(option: Dictionary, type: String) -> bool:
	if (option.has("conditions") and not holds(option.conditions)) or is_spent(option):
		return false
	return type != "random" or Json.number(option.get("weight"), 1.0) > 0.0


func evaluate(expression: Variant, for_wave: bool = false) -> Variant:
	if not expression is Dictionary:
		return Value.of(expression) if Value.is_value(expression) else 0
	_parts = _parts + 1 if _depth > 0 else 0
	if _parts > MOST_PARTS or _depth > DEEPEST:
		fault = "an expression is too large, or is worked out from itself"
		_parts = MOST_PARTS
		return 0
	_depth += 1
	var result: Variant = _compound(expression, for_wave)
	_depth -= 1
	return result


## What each [code]{name}[/code] of a line, an option or a command stands for.
func named_values(part: Dictionary) -> Dictionary:
	var found := {}
	var expressions := Json.dict(part.get("values"))
	for name: String in expressions:
		found[name] = Value.written(evaluate(expressions[name]))
	return found


## A computed fact outside a step. A yes or no is 1 or 0, and one that needs an answer is 0.
func _computed(expression: Variant) -> Variant:
	var asked := _asked
	var result: Variant = evaluate(expression)
	return 0 if _asked != asked else (int(result) if result is bool else result)


func _compound(expression: Dictionary, for_wave: bool) -> Variant:
	if expression.has("address"):
		var bounds := game.bounds(Json.string(expression.address))
		if not bounds:
			return 0
		if bounds.kind == &"computed":
			return evaluate(bounds.expression, for_wave)
		var present: Variant = value(expression.address, for_wave)
		return present != 0 if bounds.is_flag else present
	if expression.has("scene"):
		return Json.string(expression.scene)
	if expression.has("enum"):
		return game.cases_of(expression.enum).get(expression.get("case"), 0)
	var args := []
	for inner: Variant in Json.list(expression.get("args")):
		args.append(evaluate(inner, for_wave))
	var op := Json.string(expression.get("op"))
	if expression.has("function") or op in Question.CHANCES:
		return _ask(expression, args)
	if op == "visited" or op == "visited_count" or op == "has_any_content":
		return _of_scene(op, Value.scene_id(args[0] if args else ""), for_wave)
	var result: Variant = Operations.apply(op, args)
	if result == null:
		fault = 'an expression has the unknown operator "%s"' % op
	return 0 if result == null else result


func _ask(expression: Dictionary, args: Array) -> Variant:
	_asked += 1
	if not _is_asking or question:
		return 0
	var asked := Question.new(game, expression, args)
	asked.is_ignored = is_same(expression, _ignored)
	var answer: Variant = asked.recalled(answers[_asked - 1]) if _asked <= answers.size() else null
	if answer != null:
		return answer
	answers.resize(_asked - 1)
	question = asked
	return 0


func _of_scene(query: String, id: String, for_wave: bool) -> Variant:
	if query != "has_any_content":
		var count: int = value("story_scenes.%s.times_played" % id) if game.has("story_scenes", id) else 0
		if query == "visited":
			return count > 0
		return count
	var scene := game.record("story_scenes", id)
	var first := Json.dict(Json.at(scene, ["steps", 0]))
	if not Json.flag(scene.get("node_group")) or not is_same(first.get("type"), "group"):
		return game.has("story_scenes", id)
	var has_any := false
	# This goes through more calls than an operator does, and Godot's stack is short.
	_depth += 1
	for option: Variant in Json.list(first.get("options")):
		if holds(Json.dict(option).get("conditions"), for_wave) and not is_spent(Json.dict(option)):
			has_any = true
	_depth -= 1
	return has_any


func _clause_holds(clause: Dictionary, for_wave: bool) -> bool:
	if game.is_93 and clause.has("any"):
		var one_holds := false
		for alternative: Variant in Json.list(clause.any):
			if holds(alternative, for_wave):
				if not _is_asking:
					return true
				one_holds = true
		return one_holds
	var stored: Variant = clause.get("address")
	var address: String = stored if stored is String else ""
	if game.is_94:
		if address.is_empty():
			return is_same(evaluate(clause.get("holds"), for_wave), true)
		if game.is_rich(address):
			var compared := {"op": clause.get("op"), "args": [{"address": address}, clause.get("value")]}
			return is_same(evaluate(compared, for_wave), true)
	var present: int = value(address, for_wave)
	var wanted := Json.whole(clause.get("value"))
	match clause.get("op"):
		"==":
			return present == wanted
		"!=":
			return present != wanted
		"<":
			return present < wanted
		"<=":
			return present <= wanted
		">":
			return present > wanted
		">=":
			return present >= wanted
	return false
