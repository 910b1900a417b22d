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
		var file := _full_path(table.get("file"))
		if not Table.is_pattern(file):
			if not file in paths:
				paths.append(file)
		elif not table.has("script"):
			paths.append_array(_record_files(table))
	return paths


## The bytes of a published file in the last whole game, or [code]null[/code] where it has no such file.
func published_bytes(file: String) -> Variant:
	return _journal.committed(file)


func warn_if_unfinished() -> void:
	_journal.warn_if_unfinished()


## The master, with each collection that has a file of its own, by id.
func read_master() -> Dictionary:
	warn_if_unfinished()
	var master: Dictionary = _read(path("master"))
	var contents := {}
	for table: Dictionary in _tables:
		var file := _full_path(table.get("file"))
		if Table.is_pattern(file):
			# The game loads its resources itself. The story needs only those that can be owned.
			if not table.has("script") or table.get("name") in Json.list(Json.at(master, ["world", "inventory"])):
				master[Json.string(table.get("name"))] = _read_record_files(table)
			continue
		if not contents.has(file):
			contents[file] = _read(file, true)
		var stored: Variant = Json.at(contents[file], Json.list(table.get("under")))
		if error.is_empty() and not (stored is Array or stored is Dictionary):
			error = '%s has no table where %s expects "%s".' % [file, CONFIG, table.get("name")]
		master[Json.string(table.get("name"))] = Table.records(stored, Json.string(table.get("id")))
	return master


func read_contract() -> Dictionary:
	return _read_if_present(path("contract"))


func _record_files(table: Dictionary) -> PackedStringArray:
	var pattern := _full_path(table.get("file"))
	var others := Json.list(table.get("except")).map(_full_path) + _paths.values().map(_full_path)
	others.append(_full_path(CONFIG))
	var files := Array(Table.files(pattern))
	if not table.has("script"):
		for file: String in _journal.paths():
			if file.get_base_dir() == pattern.get_base_dir() and not file in files:
				files.append(file)
		files = files.filter(func(file: String) -> bool: return published_bytes(file) != null)
		files.sort()
	return PackedStringArray(files.filter(func(file: String) -> bool: return not file in others))


func _read_record_files(table: Dictionary) -> Dictionary:
	var script: Script = load(_full_path(table.script)) if table.has("script") else null
	var by_path := {}
	for file in _record_files(table):
		var resource := Table.resource_of(file, script) if script else null
		if resource or not table.has("script"):
			by_path[file.trim_prefix(_root).trim_prefix("/")] = Table.plain_values(resource) if resource else _read(file)
	var records := Table.by_file_id(PackedStringArray(by_path.keys()))
	for id: String in records:
		records[id] = by_path[records[id]]
	return records


func _full_path(file: Variant) -> String:
	return _root.path_join(Json.string(file).trim_prefix("res://").replace("\\", "/")).simplify_path()


func _read_if_present(file: String) -> Dictionary:
	return _read(file) if published_bytes(file) != null else {}


func _read(file: String, may_be_list: bool = false) -> Variant:
	var result := Json.parse(published_bytes(file), file, may_be_list)
	if error.is_empty():
		error = result.error
	return result.value
