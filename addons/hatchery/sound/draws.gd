extends RefCounted
## The director's own random source. It is the studio's, so that one seed gives the same sounds in both.

const Json := preload("../json.gd")

const LOW_BITS := 0xFFFFFFFF

var _counter: int


func _init(first: int) -> void:
	_counter = first & LOW_BITS


## From 0 up to 1: a 32-bit counter through an integer hash.
func next() -> float:
	_counter = (_counter + 0x9E3779B9) & LOW_BITS
	var mixed := _multiply(_counter ^ (_counter >> 16), 0x85EBCA6B)
	mixed = _multiply(mixed ^ (mixed >> 13), 0xC2B2AE35)
	return (mixed ^ (mixed >> 16)) / float(LOW_BITS + 1)


## Draws by weight. The clip to [param avoid] is set aside only if something else is left.
func variant(variants: Array, avoid: String) -> Dictionary:
	var weighted := variants.filter(func(each: Variant) -> bool: return each is Dictionary and _weight_of(each) > 0.0)
	var others := weighted.filter(func(each: Dictionary) -> bool: return not is_same(each.get("clip"), avoid))
	var pool := others if others else weighted
	var total := 0.0
	for each: Dictionary in pool:
		total += _weight_of(each)
	var left := next()
	for each: Dictionary in pool:
		left -= _weight_of(each) / total
		if left < 0.0:
			return each
	return pool[-1] if pool else {}


func pitch(drawn: Dictionary) -> float:
	var low := Json.number(drawn.get("pitch_min"), minf(1.0, Json.number(drawn.get("pitch_max"), 1.0)))
	return low + next() * (Json.number(drawn.get("pitch_max"), maxf(1.0, low)) - low)


func _weight_of(each: Dictionary) -> float:
	return Json.number(each.get("weight"), 1.0)


## The low 32 bits of a product, in two halves so that 64 bits never overflow.
func _multiply(a: int, b: int) -> int:
	return (a * (b & 0xFFFF) + (((a * (b >> 16)) & 0xFFFF) << 16)) & LOW_BITS
