extends RefCounted
## The files of a Hatchery project, wherever its [code]hatchery.json[/code] has put them.

const Journal := preload("journal.gd")
const Json := preload("json.gd")
const Table := preload("table.gd")

const CONFIG := "hatchery.json"
const DEFAULT_PATHS := {
	"master": "data/game_data_master.json",
	"draft": "tools/game-data-manager/data/draft.json",
	"base": "tools/game-data-manager/data/draft.base.json",
	"plan": "tools/game-data-manager/data/narrative_plan.json",
	"contract": "data/audio_contract.json",
	"audio": "assets/audio",
}

## Why a file could not be read; else empty.
var error := ""
## The languages that the project lists, the main one first.
var languages: PackedStringArray = []

var _root: String
var _journal: Journal
var _paths := DEFAULT_PATHS.duplicate()
var _tables: Array


func _init(root: String = "res://") -> void:
	_root = root
	_journal = Journal.new(root)
	var config := _read_if_present(root.path_join(CONFIG))
	languages = PackedStringArray(Json.list(config.get("languages")))
	_tables = Json.list(config.get("collections")).map(Json.dict)
	var moved := Json.dict(config.get("paths"))
	if moved.has("draft"):
		_paths.base = Json.string(moved.draft).trim_suffix(".json") + ".base.json"
	_paths.merge(moved, true)


## The full path of one of [constant DEFAULT_PATHS].
func path(name: String) -> String:
	return _full_path(_paths[name])


## Every file that a running game reads.
func published_paths() -> PackedStringArray:
	var paths: PackedStringArray = [_root.path_join(CONFIG), path("master"), path("contract")]
	for table: Dictionary in _tables:
		if not _full_path(table.get("file")) in paths:
			paths.append(_full_path(table.get("file")))
	return paths


## The bytes of a published file in the last whole game, or [code]null[/code] where it has no such file.
func published_bytes(file: String) -> Variant:
	return _journal.committed(file)


## The master, with each collection that has a file of its own, by id.
func read_master() -> Dictionary:
	if _journal.is_unfinished():
		push_warning("Hatchery: a publishing has not finished, so this is the whole game as it was before.")
	var master: Dictionary = _read(path("master"))
	var contents := {}
	for table: Dictionary in _tables:
		var file := _full_path(table.get("file"))
		if not contents.has(file):
			contents[file] = _read(file, true)
		var stored: Variant = Json.at(contents[file], Json.list(table.get("under")))
		if error.is_empty() and not (stored is Array or stored is Dictionary):
			error = '%s has no table where %s expects "%s".' % [file, CONFIG, table.get("name")]
		master[Json.string(table.get("name"))] = Table.records(stored, Json.string(table.get("id")))
	return master


func read_contract() -> Dictionary:
	return _read_if_present(path("contract"))


func _full_path(file: Variant) -> String:
	return _root.path_join(Json.string(file).trim_prefix("res://").replace("\\", "/")).simplify_path()


func _read_if_present(file: String) -> Dictionary:
	return _read(file) if published_bytes(file) != null else {}


func _read(file: String, may_be_list: bool = false) -> Variant:
	var result := Json.parse(published_bytes(file), file, may_be_list)
	if error.is_empty():
		error = result.error
	return result.value
