extends RefCounted
## Reads a text's markers into plain text and ranges. It reads the text as it was written, so a value is only ever text.

const Plurals := preload("plurals.gd")
const Value := preload("value.gd")

const SPACE := r"\s\p{Z}\x{feff}"
const GAP := "[" + SPACE + "]*"
const NAME := r"([\p{L}\p{N}][\p{L}\p{N}_|]*)"
const QUOTED := r'"(?:[^"\\]++|\\.)*+"'
const VALUE := QUOTED + r"|\{[^{}]+\}|-?\d+(?:\.\d+)?(?![\p{L}\p{N}])|[^" + SPACE + r'"{}\[\]/=][\p{L}\p{N}]*'

static var _property := RegEx.create_from_string(r"(?s)\G" + GAP + NAME + GAP + "=" + GAP + "(" + VALUE + ")")
static var _marker_name := RegEx.create_from_string(r"\G" + GAP + NAME)
static var _marker_end := RegEx.create_from_string(r"\G" + GAP + "(/" + GAP + r")?\]")
static var _closing := RegEx.create_from_string(r"\G" + GAP + "/" + GAP + NAME + "?" + GAP + r"\]")
static var _piece := RegEx.create_from_string(r"\\([\\\[\]{])|\{([^{}]+)\}|\[")
static var _in_property := RegEx.create_from_string(r"(?s)\\(.)|\{([^{}]+)\}|%")
static var _no_markup_end := RegEx.create_from_string(r"\[" + GAP + "/" + GAP + "nomarkup" + GAP + r"\]")

var _source: String
var _values: Dictionary
var _language: String
var _parts: PackedStringArray = []
var _length := 0
var _position := 0
var _trims_next := false
var _ranges: Array[Dictionary] = []
var _open: Array[Dictionary] = []


## A [code]{name}[/code] that [param values] lacks is left as it is written. Plurals follow [param language].
func _init(source: String, values: Dictionary, language: String) -> void:
	_source = source
	_values = values
	_language = language


## Gives [code]{text, markup}[/code]. As in Yarn, a text whose markers are wrong shows as it was written.
func read() -> Dictionary:
	if _read_all():
		return {"text": "".join(_parts), "markup": _ranges}
	_ranges.clear()
	return {"text": _filled(_source, _piece, "["), "markup": _ranges}


func _read_all() -> bool:
	var found := _piece.search(_source)
	while found:
		_add(_source.substr(_position, found.get_start() - _position))
		_position = found.get_end()
		if found.get_string() != "[":
			_add(_meaning_of(found))
		elif not _read_marker():
			return false
		found = _piece.search(_source, _position)
	_add(_source.substr(_position))
	return _open.is_empty()


func _add(words: String) -> void:
	if words:
		var kept := words.substr(1) if _trims_next and words[0] in " \t\n" else words
		_trims_next = false
		_parts.append(kept)
		_length += kept.length()


func _take(pattern: RegEx) -> RegExMatch:
	var found := pattern.search(_source, _position)
	if found:
		_position = found.get_end()
	return found


func _read_marker() -> bool:
	var closing := _take(_closing)
	if closing:
		return _close(closing.get_string(1))
	# In [pause=500/], the name is also that of the first property.
	var named := _property.search(_source, _position)
	named = named if named else _take(_marker_name)
	var sources := {}
	var found := _take(_property)
	while found:
		sources[found.get_string(1)] = found.get_string(2)
		found = _take(_property)
	var end := _take(_marker_end)
	if not named or not end:
		return false
	var is_alone := end.get_string(1) != ""
	if named.get_string(1) in ["select", "plural", "ordinal"]:
		return is_alone and sources.has("value") and _replace(named.get_string(1), sources)
	return _begin(named.get_string(1), sources, is_alone)


func _begin(name: String, sources: Dictionary, is_alone: bool) -> bool:
	var properties := {}
	for key: String in sources:
		properties[key] = Value.written(_value_of(sources[key]))
	var marked := {"name": name, "start": _length, "length": 0, "properties": properties}
	_ranges.append(marked)
	if is_alone:
		_trims_next = not is_same(properties.get("trimwhitespace"), false)
	elif name != "nomarkup":
		_open.append(marked)
	else:
		var from := _position
		var end := _take(_no_markup_end)
		if not end:
			return false
		_add(_filled(_source.substr(from, end.get_start() - from), _piece, "["))
		marked.length = _length - marked.start
	return true


## With no name, [code][/][/code] closes every marker.
func _close(name: String) -> bool:
	for index in range(_open.size() - 1, -1, -1):
		if name.is_empty() or _open[index].name == name:
			_open[index].length = _length - _open[index].start
			_open.remove_at(index)
			if name:
				return true
	return name.is_empty()


## A case that the marker lacks falls back on [code]other[/code].
func _replace(name: String, sources: Dictionary) -> bool:
	var value: Variant = _value_of(sources.value)
	var wanted := Value.shown(value)
	if name != "select":
		wanted = Plurals.category(Value.shown(Value.to_number(value)), _language, name == "ordinal")
	var cases := {}
	for key: String in sources:
		cases[key.to_lower()] = sources[key]
	cases.erase("value")
	var words: String = cases.get(wanted.to_lower(), cases.get("other", ""))
	_add(Value.shown(_value_of(words, Value.shown(value)) if words else value))
	return true


func _value_of(source: String, percent: String = "%") -> Variant:
	if source.begins_with("{"):
		return _values.get(source.substr(1, source.length() - 2), source)
	if source.begins_with('"'):
		return _filled(source.substr(1, source.length() - 2), _in_property, percent)
	if source.to_lower() in ["true", "false"]:
		return source.to_lower() == "true"
	return Value.precise(source.to_float()) if Value.is_plain_number(source) else source


## Replaces escapes and names. What else [param pattern] finds becomes [param other].
func _filled(source: String, pattern: RegEx, other: String) -> String:
	var parts: PackedStringArray = []
	var from := 0
	for found in pattern.search_all(source):
		parts.append(source.substr(from, found.get_start() - from))
		parts.append(_meaning_of(found) if found.get_string().length() > 1 else other)
		from = found.get_end()
	return "".join(parts) + source.substr(from)


func _meaning_of(found: RegExMatch) -> String:
	return found.get_string(1) if found.get_string(1) else Value.shown(_values.get(found.get_string(2), found.get_string()))
