extends RefCounted
## Yarn's [code]format("{0:F2}", x)[/code], for the formats of .NET that dialogue uses.

const Json := preload("../json.gd")
const Value := preload("value.gd")

const MOST_PLACES := 9

static var _item := RegEx.create_from_string(r"\{\{|\}\}|\{0(?::([^{}]*))?\}")
static var _standard := RegEx.create_from_string(r"^([FNP])(\d)?\z")
static var _digits := RegEx.create_from_string(r"^(0+)(?:\.(0*)(#*))?\z")


## With a format that is not known, the value shows as it is.
static func formatted(pattern: String, value: Variant) -> String:
	var result := ""
	var from := 0
	for found in _item.search_all(pattern):
		result += pattern.substr(from, found.get_start() - from)
		from = found.get_end()
		if found.get_string() in ["{{", "}}"]:
			result += found.get_string()[0]
		else:
			var digits := _in_format(value, found.get_string(1)) if Json.is_number(value) else ""
			result += digits if digits else Value.shown(value)
	return result + pattern.substr(from)


static func _in_format(number: float, format: String) -> String:
	var standard := _standard.search(format.to_upper())
	if standard:
		var letter := standard.get_string(1)
		var places := standard.get_string(2).to_int() if standard.get_string(2) else 2
		var plain := Value.with_decimals(number * 100.0 if letter == "P" else number, places)
		return plain if letter == "F" else _grouped(plain) + ("%" if letter == "P" else "")
	var found := _digits.search(format)
	if not found or found.get_string(2).length() + found.get_string(3).length() > MOST_PLACES:
		return ""
	var optional := found.get_string(3).length()
	var digits := Value.with_decimals(number, found.get_string(2).length() + optional)
	for _place in optional:
		digits = digits.trim_suffix("0")
	var parts := digits.trim_suffix(".").trim_prefix("-").split(".")
	parts[0] = parts[0].lpad(found.get_string(1).length(), "0")
	return ("-" if digits.begins_with("-") else "") + ".".join(parts)


static func _grouped(digits: String) -> String:
	for place in range(digits.get_slice(".", 0).length() - 3, int(digits.begins_with("-")), -3):
		digits = digits.insert(place, ",")
	return digits
