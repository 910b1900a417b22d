extends RefCounted
## Yarn's operators, and those of its functions that need neither chance nor the state of play.

const NumberFormat := preload("number_format.gd")
const Value := preload("value.gd")


## From left to right. A division by 0 gives what it gives in Yarn, which no fact can then hold.
## An unknown operator gives [code]null[/code].
static func apply(op: String, args: Array) -> Variant:
	var result: Variant = _of_pair(op, args[0] if args else 0, args[1] if args.size() > 1 else 0)
	for rank in range(2, args.size() if result != null else 0):
		result = _of_pair(op, result, args[rank])
	return result


## A half goes to the even neighbour, as in Yarn.
static func round_to_even(number: float) -> float:
	var low := floorf(number)
	return low + 1.0 if number - low > 0.5 or (number - low == 0.5 and fmod(low, 2.0) != 0.0) else low


static func truncated(number: float) -> float:
	return ceilf(number) if number < 0.0 else floorf(number)


static func _of_pair(op: String, a: Variant, b: Variant) -> Variant:
	match op:
		"==":
			return Value.are_equal(a, b)
		"!=":
			return not Value.are_equal(a, b)
		"and":
			return Value.to_bool(a) and Value.to_bool(b)
		"or":
			return Value.to_bool(a) or Value.to_bool(b)
		"xor":
			return Value.to_bool(a) != Value.to_bool(b)
		"not":
			return not Value.to_bool(a)
		"bool":
			return Value.to_bool(a)
		"+" when a is String:
			return a + Value.shown(b)
		"string", "format_invariant":
			return Value.shown(a)
		"format":
			return NumberFormat.formatted(Value.shown(a), b)
	return Value.of(_of_numbers(op, Value.to_number(a), Value.to_number(b)))


static func _of_numbers(op: String, a: float, b: float) -> Variant:
	match op:
		"<":
			return a < b
		"<=":
			return a <= b
		">":
			return a > b
		">=":
			return a >= b
		"+":
			return a + b
		"-":
			return a - b
		"*":
			return a * b
		"/":
			return a / b
		"%":
			return fmod(round_to_even(a), round_to_even(b))
		"negate":
			return -a
		"number":
			return a
		"min", "max" when is_nan(a) or is_nan(b):
			return NAN
		"min":
			return minf(a, b)
		"max":
			return maxf(a, b)
		"round":
			return round_to_even(a)
		"round_places":
			var scale := roundf(pow(10.0, 0.0 if is_nan(b) else clampf(round_to_even(b), 0.0, Value.MOST_DECIMALS)))
			return a if a == floorf(a) else round_to_even(a * scale) / scale
		"floor":
			return floorf(a)
		"ceil":
			return ceilf(a)
		"inc":
			return floorf(a) + 1.0
		"dec":
			return ceilf(a) - 1.0
		"decimal":
			return a - truncated(a)
		"int":
			return truncated(a)
	return null
