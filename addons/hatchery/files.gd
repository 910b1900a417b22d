extends RefCounted
## The files of a Hatchery project, wherever its [code]hatchery.json[/code] has put them.

const Json := preload("json.gd")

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
var _paths := DEFAULT_PATHS.duplicate()


func _init(root: String = "res://") -> void:
	_root = root
	var config := _read_if_present(root.path_join(CONFIG))
	languages = PackedStringArray(Json.list(config.get("languages")))
	var moved := Json.dict(config.get("paths"))
	if moved.has("draft"):
		_paths.base = Json.string(moved.draft).trim_suffix(".json") + ".base.json"
	_paths.merge(moved, true)


## The full path of one of [constant DEFAULT_PATHS].
func path(name: String) -> String:
	return _root.path_join(Json.string(_paths[name]).trim_prefix("res://").replace("\\", "/")).simplify_path()


## Every file that a running game reads.
func published_paths() -> PackedStringArray:
	return [_root.path_join(CONFIG), path("master"), path("contract")]


func read_master() -> Dictionary:
	return _read(path("master"))


func read_contract() -> Dictionary:
	return _read_if_present(path("contract"))


func _read_if_present(file: String) -> Dictionary:
	return _read(file) if FileAccess.file_exists(file) else {}


func _read(file: String) -> Dictionary:
	var result := Json.read(file)
	if error.is_empty():
		error = result.error
	return result.value
