extends RefCounted
## A die, or a call to the game, that a step waits at, and the answers that it takes.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Operations := preload("../values/operations.gd")
const Value := preload("../values/value.gd")

const CHANCES: PackedStringArray = ["random", "dice", "random_range", "random_range_float"]
## Up to this many answers are listed as actions. Any other has to be spelt out.
const MOST_LISTED := 100
const MOST_SIDES := 2147483647
## The highest decimal below 1.
const ALMOST_ONE := 1.0 - 1.0 / 16777216.0

var name: String
## As the game gets them.
var args: Array
var is_chance: bool
## Whether a [code]call[/code] step drops the answer.
var is_ignored := false
## [code]bool[/code], [code]number[/code], [code]string[/code] or [code]enum[/code].
var type := "number"
## For an enum, the raw value of each case.
var cases := {}

## The sides of a die count in whole steps from the first, in [code]random_range_float[/code] too, as in Yarn.
var _first := 0.0
var _sides := 0


func _init(game: Game, expression: Dictionary, values: Array) -> void:
	is_chance = not expression.has("function")
	name = Json.string(expression.get("op" if is_chance else "function"))
	args = values.map(Value.written)
	if not is_chance:
		var declared := game.record("story_functions", name)
		type = Json.string(declared.get("type", "bool"))
		cases = game.cases_of(declared.get("enum")) if type == "enum" else {}
	elif name != "random":
		var bounds := (values + [0, 0]).map(Value.to_number)
		var count := Operations.truncated(bounds[1]) - Operations.truncated(bounds[0]) + 1.0
		count = Operations.round_to_even(bounds[0]) if name == "dice" else count
		_first = 1.0 if name == "dice" else (bounds[0] if is_finite(bounds[0]) else 0.0)
		_sides = 1 if is_nan(count) else int(clampf(count, 1.0, MOST_SIDES))


## Every answer; none where they are too many.
func listed() -> Array:
	if _sides > 0:
		return range(_sides).map(_side) if _sides <= MOST_LISTED else []
	return [false, true] if type == "bool" else cases.values()


func accepts(value: Variant) -> bool:
	if not Value.is_value(value):
		return false
	if _sides > 0:
		var rank := clampf(floorf(Value.to_number(value) - _first + 0.5), 0.0, _sides - 1.0)
		return Json.is_number(value) and Value.are_equal(value, _side(int(rank)))
	match type:
		"number":
			return Json.is_number(value) and (not is_chance or (value >= 0 and value < 1))
		"string":
			return value is String and Value.is_storable(value)
		"enum":
			return cases.find_key(value) != null
	return value is bool


func drawn(random: RandomNumberGenerator) -> Variant:
	return _side(random.randi_range(0, _sides - 1)) if _sides > 0 else Value.precise(minf(ALMOST_ONE, random.randf()))


## An answer as a step and a save keep it. A case goes by its name, since its rank may change.
func kept(value: Variant) -> Dictionary:
	return {"name": name, "args": _spelt_args(), "value": cases.find_key(value) if cases else Value.to_save(value)}


## The value of a kept answer; [code]null[/code] where an edit has made it the answer to something else.
func recalled(answer: Dictionary) -> Variant:
	if answer.name != name or answer.args != _spelt_args():
		return null
	var value: Variant = cases.get(answer.get("value")) if cases else Value.from_save(answer.get("value"))
	return 0 if is_ignored else (value if accepts(value) else null)


func _spelt_args() -> String:
	return " ".join(args.map(Value.spelt))


func _side(rank: int) -> Variant:
	return Value.precise(_first + rank)
