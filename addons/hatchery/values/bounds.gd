extends RefCounted
## What one address may hold.

const Json := preload("../json.gd")
const Value := preload("value.gd")

## Either stored, or worked out: current, cleared, dimension or computed.
var kind := &"stored"
## Whole, number or string. A yes or no is whole, and an enum has the type of its raw values.
var type := &"whole"
var id := ""
var low := 0
var high := Json.MAX_INT
var start: Variant = 0
var scope := "meta"
var is_flag := false
var is_set_by_game := false
## Whether the record that it names is in the master.
var exists := true
## For an enum, the raw value of each case.
var cases := {}
## For a computed fact.
var expression: Variant


## What it holds once a scene has given it this value; [code]null[/code] where it cannot hold it.
func converted(value: Variant) -> Variant:
	if not Value.is_storable(value):
		return null
	if type == &"string":
		return Value.shown(value)
	var number := Value.to_number(value)
	if is_nan(number):
		return null
	return Value.precise(number) if type == &"number" else clampi(Json.whole(number), low, high)


## As [method converted], for a value that must already be of its type.
func accepted(value: Variant) -> Variant:
	var held: Variant = Value.of(int(value) if value is bool else value)
	var fits := held is String if type == &"string" else (held is int or (held is float and type == &"number"))
	return converted(held) if (cases.find_key(held) != null if cases else fits) else null


## As [method accepted], for the game's own code, which may name a case, or give a float for a whole number.
func from_game(value: Variant) -> Variant:
	var held: Variant = Value.of(value)
	if type == &"whole":
		return Value.of(Json.whole(held)) if Json.is_number(held) or held is bool else null
	return accepted(cases.get(held, held) if held is String and cases.find_key(held) == null else held)


## A value as the game's own code reads it. A decimal fact is always a float, so that dividing it keeps the fraction.
func for_game(value: Variant) -> Variant:
	var given: Variant = Value.written(value)
	return float(given) if given is int and type == &"number" and cases.is_empty() else given


## A case is saved by its name, so that its enum can be put in another order.
func to_save(value: Variant) -> Variant:
	var name: Variant = cases.find_key(value)
	return Value.to_save(value) if name == null else {"case": name, "value": Value.to_save(value)}


## [code]null[/code] where the fact can no longer hold it. A case with another name is known by its text, if it has one.
func from_save(saved: Variant) -> Variant:
	if Json.dict(saved).has("case"):
		if cases.has(saved.case):
			return cases[saved.case]
		return accepted(saved.get("value")) if cases.is_empty() or saved.get("value") is String else null
	var value: Variant = Value.from_save(saved)
	if value == null or (cases and not cases.has(value)):
		return accepted(value)
	return cases[value] if cases else converted(value)
