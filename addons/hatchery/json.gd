extends RefCounted
## Reads JSON values whose shape is not certain. What is missing or of another type reads as empty.

const NO_FIELDS: Dictionary = {}
const NO_ITEMS: Array = []
## The largest whole number that survives JSON, which Godot reads as floats.
const MAX_INT := 9007199254740991
const TEMPORARY := ".tmp"


static func dict(value: Variant) -> Dictionary:
	return value if value is Dictionary else NO_FIELDS


static func list(value: Variant) -> Array:
	return value if value is Array else NO_ITEMS


static func string(value: Variant) -> String:
	return value if value is String else ""


static func flag(value: Variant) -> bool:
	return value is bool and value


static func is_number(value: Variant) -> bool:
	return value is int or (value is float and is_finite(value))


static func number(value: Variant, otherwise: float) -> float:
	return float(value) if is_number(value) else otherwise


## A whole number, where [code]true[/code] is 1 and [code]false[/code] is 0.
static func whole(value: Variant, otherwise: int = 0) -> int:
	if value is float:
		return int(clampf(value, -MAX_INT, MAX_INT))
	return int(value) if value is int or value is bool else otherwise


## The value that a list of keys and indexes leads to, or [code]null[/code].
static func at(value: Variant, path: Array) -> Variant:
	for step: Variant in path:
		if value is Dictionary:
			value = value.get(step)
		elif value is Array and is_number(step) and step >= 0 and step < value.size():
			value = value[int(step)]
		else:
			return null
	return value


## A deep copy in which whole numbers are [int]s again.
static func with_ints(value: Variant) -> Variant:
	if value is Array:
		return value.map(with_ints)
	if value is Dictionary:
		var copy := {}
		for key: Variant in value:
			copy[key] = with_ints(value[key])
		return copy
	return int(value) if value is float and value == floorf(value) and absf(value) <= MAX_INT else value


## The first key of [param types] that [param value] lacks, or holds with another type; else an empty string.
## [constant TYPE_INT] takes any number, and [constant TYPE_MAX] a number or a text.
static func wrong_key(value: Variant, types: Dictionary) -> String:
	for key: String in types:
		var held: Variant = dict(value).get(key)
		var fits: bool = is_number(held) if types[key] in [TYPE_INT, TYPE_MAX] else typeof(held) == types[key]
		if not fits and not (types[key] == TYPE_MAX and held is String):
			return key
	return ""


## Reads a file that holds one object. Gives [code]{value, error}[/code], where the error names the file and line.
static func read(path: String, may_be_list: bool = false) -> Dictionary:
	if not FileAccess.file_exists(path):
		return parse(null, path)
	return parse(FileAccess.get_file_as_bytes(path), path, may_be_list)


## As [method read], given the file's bytes, or [code]null[/code] where it is missing.
static func parse(bytes: Variant, path: String, may_be_list: bool = false) -> Dictionary:
	if bytes == null:
		return {"value": {}, "error": "%s is missing." % path}
	var parser := JSON.new()
	if parser.parse(bytes.get_string_from_utf8()) != OK:
		var place := [path, parser.get_error_line() + 1, parser.get_error_message()]
		return {"value": {}, "error": "%s is not valid JSON in UTF-8, at line %d: %s" % place}
	if not (parser.data is Dictionary or (may_be_list and parser.data is Array)):
		return {"value": {}, "error": "%s should hold a JSON object." % path}
	return {"value": parser.data, "error": ""}


## As [method read], for a file that [method write] may have had to leave under its temporary name.
static func read_written(path: String) -> Dictionary:
	return read(path + TEMPORARY if _is_stranded(path) else path)


## On Windows, Godot's rename deletes the old file first. If the move then fails, the temporary file is the only copy.
static func _is_stranded(path: String) -> bool:
	return not FileAccess.file_exists(path) and read(path + TEMPORARY).error == ""


## Replaces a file whole, or leaves a whole one for [method read_written]. Gives the error, or an empty string.
static func write(path: String, value: Dictionary) -> String:
	var temporary := path + TEMPORARY
	if _is_stranded(path) and DirAccess.rename_absolute(temporary, path) != OK:
		return "%s could not be written. The last one is kept as %s." % [path, temporary]
	var bytes := JSON.stringify(value, "\t").to_utf8_buffer()
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(temporary, FileAccess.WRITE)
	var status := FileAccess.get_open_error()
	if file:
		file.store_buffer(bytes)
		file.close()
		var is_whole := FileAccess.get_file_as_bytes(temporary) == bytes
		status = DirAccess.rename_absolute(temporary, path) if is_whole else ERR_FILE_CANT_WRITE
	if status == OK:
		return ""
	if not _is_stranded(path):
		DirAccess.remove_absolute(temporary)
	return "%s could not be written: %s." % [path, error_string(status)]
