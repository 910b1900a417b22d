extends RefCounted
## The studio's record of a publishing that has not finished. While it exists, the game is what it was before.

const Json := preload("json.gd")

const FILE := ".hatchery/journal.json"
## How many digits of its SHA-1 name a version of a file.
const VERSION_LENGTH := 20

## By full path: [code]before[/code] is the old file in base 64, and [code]after[/code] the version that replaces it.
var _entries := {}


func _init(root: String) -> void:
	for entry: Variant in Json.list(Json.read(root.path_join(FILE), true).value):
		_entries[root.path_join(Json.string(Json.dict(entry).get("file"))).simplify_path()] = Json.dict(entry)


func is_unfinished() -> bool:
	return not _entries.is_empty()


## The files that the unfinished publishing writes or removes.
func paths() -> Array:
	return _entries.keys()


## The bytes of a file in the last whole game, or [code]null[/code] where that had no such file.
## A file that someone has changed since the publishing stopped is taken as it is.
func committed(path: String) -> Variant:
	var bytes: Variant = null
	if FileAccess.file_exists(path):
		bytes = FileAccess.get_file_as_bytes(path)
	var entry := Json.dict(_entries.get(path.simplify_path()))
	if entry.is_empty() or Json.string(entry.get("after")) != _version_of(bytes):
		return bytes
	if entry.get("before") is String:
		return Marshalls.base64_to_raw(entry.before)
	return null


func _version_of(bytes: Variant) -> String:
	if bytes == null:
		return ""
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA1)
	if not bytes.is_empty():
		hashing.update(bytes)
	return hashing.finish().hex_encode().left(VERSION_LENGTH)
