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


## Says so if a publishing has not finished, and names the files for which the old game cannot be read.
func warn_if_unfinished() -> void:
	if _entries.is_empty():
		return
	var mixed := ", ".join(_entries.keys().filter(_may_be_new))
	if mixed:
		push_warning("Hatchery: a publishing has not finished, and these files may hold a part of it: %s. Open the studio and publish again." % mixed)
	else:
		push_warning("Hatchery: a publishing has not finished, so this is the whole game as it was before.")


## The files that the unfinished publishing writes or removes.
func paths() -> Array:
	return _entries.keys()


## The bytes of a file in the last whole game, or [code]null[/code] where that had no such file.
## A file that someone has changed since the publishing stopped is taken as it is.
func committed(path: String) -> Variant:
	var bytes: Variant = _on_disk(path)
	var entry := Json.dict(_entries.get(path.simplify_path()))
	if entry.is_empty() or not _holds(bytes, Json.string(entry.get("after"))):
		return bytes
	return _before(entry)


## Godot loads a resource from its file, whatever the journal says.
func _may_be_new(path: String) -> bool:
	var bytes: Variant = _on_disk(path) if path.get_extension() == "tres" else committed(path)
	return not _holds(bytes, _version_of(_before(_entries[path])))


func _on_disk(path: String) -> Variant:
	if FileAccess.file_exists(path):
		return FileAccess.get_file_as_bytes(path)
	return null


## With either kind of line ending, since git may have changed them on the way to a clone.
func _holds(bytes: Variant, version: String) -> bool:
	if _version_of(bytes) == version:
		return true
	if bytes == null:
		return false
	# Decoding drops a byte order mark.
	var mark: PackedByteArray = bytes.slice(0, 3 if bytes.slice(0, 3).hex_encode() == "efbbbf" else 0)
	var text: String = bytes.get_string_from_utf8().replace("\r\n", "\n")
	return version in [_version_of(mark + text.to_utf8_buffer()), _version_of(mark + text.replace("\n", "\r\n").to_utf8_buffer())]


func _before(entry: Dictionary) -> Variant:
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
