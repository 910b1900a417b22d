@tool
extends RefCounted
## The game's records as the editor lists them: the published ones, and those that are only in the draft.

const Files := preload("../files.gd")
const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Texts := preload("../texts.gd")

## Stands for every collection of things that the player can own. Their ids are addresses.
const OWNED := "owned"

static var _times := []
static var _master: Game
static var _draft: Game
static var _languages: PackedStringArray
static var _error := ""


## Reads the files again if they have changed, and says whether they had.
static func look() -> bool:
	var files := Files.new()
	var paths := Array(files.published_paths()) + [files.path("draft")]
	var times := paths.filter(FileAccess.file_exists).map(FileAccess.get_modified_time)
	if _master and times == _times:
		return false
	# File times count whole seconds, so a file of this very second may change again unseen.
	_times = [] if times.has(int(Time.get_unix_time_from_system())) else times
	_master = Game.new(files.read_master())
	_draft = Game.new(Json.read(files.path("draft")).value)
	_languages = files.languages
	_error = files.error
	return true


## The name of each record, by id.
static func names(collection: String) -> Dictionary:
	if not _master:
		look()
	return _names_in(_master, collection).merged(_names_in(_draft, collection), true)


## Why a node cannot use this id; else empty.
static func fault(collection: String, id: String) -> String:
	if not _master:
		look()
	if _error or _has(_master, collection, id):
		return _error
	if _has(_draft, collection, id):
		return '"%s" is only in the draft. Publish it in Hatchery.' % id
	var now := _master.followed(collection, id)
	if now != id:
		return '"%s" is now called "%s". Choose it again, or let Hatchery rewrite the nodes.' % [id, now]
	if collection == OWNED:
		return 'There is no item "%s". Choose another.' % id
	return 'There is no "%s" in %s. Choose another, or let Hatchery add it: hatchery godot sync.' % [id, collection]


static func _has(game: Game, collection: String, id: String) -> bool:
	return _names_in(game, collection).has(id) if collection == OWNED else game.has(collection, id)


static func _names_in(game: Game, collection: String) -> Dictionary:
	var found := {}
	var owned: Array = ["key_items", "weapons"] + Json.list(Json.at(game.master, ["world", "inventory"]))
	for each: String in owned if collection == OWNED else [collection]:
		for id: String in game.records(each):
			var name := Texts.in_language(game.record(each, id).get("name"), _languages)
			found["%s.%s.owned" % [each, id] if collection == OWNED else id] = name if name else id
	return found
