extends RefCounted
## What an expression gives: a [bool], a [String], or a number, which is an [int] whenever it is whole.

const Json := preload("../json.gd")

## A longer text cannot be stored in a fact, so that one which grows for ever is stopped.
const LONGEST_STRING := 10000
const MOST_DECIMALS := 15


static func is_value(value: Variant) -> bool:
	return value is bool or value is String or Json.is_number(value)


## Whole numbers are exact. Decimals have single precision, as in Yarn, where 0.1 + 0.2 is 0.3.
static func precise(number: float) -> Variant:
	if not is_finite(number):
		return number
	var bounded := clampf(number, -Json.MAX_INT, Json.MAX_INT)
	if bounded != floorf(bounded):
		bounded = _single(bounded)
	if bounded == floorf(bounded):
		return int(bounded)
	return bounded


## A value of the master, of a save or of the game, as play holds it.
static func of(value: Variant) -> Variant:
	if value is float or value is int:
		return precise(value)
	return str(value) if value is StringName else value


static func are_equal(a: Variant, b: Variant) -> bool:
	return typeof(a) == typeof(b) and a == b


## A number with exactly so many decimals. A half goes away from 0.
static func with_decimals(number: float, decimals: int) -> String:
	var size := absf(number)
	var scale := int(pow(10.0, decimals) + 0.5)
	var fraction := floori(fmod(size, 1.0) * scale + 0.5)
	var whole := floori(size) + int(fraction >= scale)
	var digits := "%d.%s" % [whole, str(fraction % scale).lpad(decimals, "0")] if decimals > 0 else str(whole)
	return "-" + digits if number < 0.0 and (whole > 0 or fraction > 0) else digits


## A value as a player reads it. A decimal has the fewest digits that give it back.
static func shown(value: Variant) -> String:
	if value is bool:
		return "True" if value else "False"
	if not value is float:
		return str(value)
	if not is_finite(value):
		return "NaN" if is_nan(value) else ("Infinity" if value > 0.0 else "-Infinity")
	if value == floorf(value):
		return str(int(value))
	for decimals in range(1, MOST_DECIMALS):
		var digits := with_decimals(value, decimals)
		if _single(digits.to_float()) == _single(value):
			return digits
	return with_decimals(value, MOST_DECIMALS).rstrip("0").trim_suffix(".")


## A value as the game and JSON get it: 0.1, and not the 0.10000000149 that single precision holds.
static func written(value: Variant) -> Variant:
	if not value is float:
		return value
	if is_finite(value):
		return shown(value).to_float()
	return shown(value)


## Godot's JSON keeps too few digits of a tiny decimal, so that one is saved as its bits.
static func to_save(value: Variant) -> Variant:
	if value is float and absf(value) < 1e-4:
		return {"bits": PackedFloat32Array([value]).to_byte_array().decode_s32(0)}
	return value


## [code]null[/code] for what [method to_save] cannot have given.
static func from_save(saved: Variant) -> Variant:
	if Json.is_number(Json.dict(saved).get("bits")):
		saved = PackedInt32Array([Json.whole(saved.bits)]).to_byte_array().decode_float(0)
	return of(saved) if is_value(saved) else null


## A value as an action spells it.
static func spelt(value: Variant) -> String:
	return JSON.stringify(value) if value is String or value is bool else shown(value)


## The value that an action spells; else [code]null[/code].
static func parse(word: String) -> Variant:
	if word == "true" or word == "false":
		return word == "true"
	if word.begins_with('"'):
		var parser := JSON.new()
		return parser.data if parser.parse(word) == OK else null
	if not is_plain_number(word) or absf(word.to_float()) > Json.MAX_INT:
		return null
	return precise(word.to_float())


## Whether it is written as 3, -3 or 3.5 are.
static func is_plain_number(word: String) -> bool:
	var parts := word.trim_prefix("-").split(".")
	return parts.size() <= 2 and _is_digits(parts[0]) and _is_digits(parts[-1])


static func to_number(value: Variant) -> float:
	if not value is String:
		return float(value)
	var word: String = value.strip_edges()
	var size := word.substr(1) if word.begins_with("-") or word.begins_with("+") else word
	return float(precise(word.to_float())) if size.count(".") <= 1 and _is_digits(size.replace(".", "")) else NAN


static func to_bool(value: Variant) -> bool:
	if value is String:
		return value.strip_edges().to_lower() == "true"
	return value if value is bool else value != 0


## Whether a fact can hold it.
static func is_storable(value: Variant) -> bool:
	return value.length() <= LONGEST_STRING if value is String else is_finite(float(value))


## Yarn names a member of a node group [code]Group.Subtitle[/code], and an id has no dot.
static func scene_id(name: Variant) -> String:
	return shown(name).replace(".", "_")


static func _single(number: float) -> float:
	return PackedFloat32Array([number])[0]


static func _is_digits(word: String) -> bool:
	return not word.is_empty() and word.lstrip("0123456789").is_empty()
