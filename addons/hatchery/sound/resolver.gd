extends RefCounted
## Finds the setting that decides a sound: the first that does not inherit wins, whole.

const Game := preload("../game.gd")
const Json := preload("../json.gd")

var _game: Game


func _init(game: Game) -> void:
	_game = game


static func context_of(place: Dictionary) -> String:
	return place.get("context", "dungeon" if place.get("room") else "restaurant")


## Gives [code]{mode, from, setting}[/code], where the mode is custom, silent or none, and [code]from[/code] a dotted path.
func first_said(paths: Array) -> Dictionary:
	for path: Array in paths:
		var setting := Json.dict(_game.at(path))
		if setting.get("mode") in ["custom", "silent"]:
			return {"mode": setting.mode, "from": ".".join(path), "setting": setting}
	return {"mode": "none", "from": "", "setting": {}}


func for_event(event: String, source: Dictionary) -> Dictionary:
	var owners := []
	if _is_of(event, "enemy") and source.get("enemy"):
		owners = _enemy_owners(event, source)
	elif _is_of(event, "dungeon"):
		owners = _room_and_biome(source)
	elif _is_of(event, "player"):
		var players := _game.records("player_configs")
		var player: Variant = source.get("player", players.keys()[0] if players.size() == 1 else "")
		owners = _named("weapons", [source.get("weapon")] if _is_of(event, "player_attack") else [])
		owners += _named("player_configs", [player])
	var paths := owners.map(func(owner: Array) -> Array: return owner + ["sounds", event])
	return first_said(paths + [["audio_defaults", "events", event]])


func for_channel(channel: String, place: Dictionary) -> Dictionary:
	if place.is_empty():
		return first_said([])
	var context := context_of(place)
	var is_music := channel == "music"
	var owners := []
	if context == "dungeon":
		owners = _named("enemies", place.get("enemies", []) if is_music else []) + _room_and_biome(place)
	elif context == "restaurant":
		owners = _named("customer_profiles", place.get("customers", []) if is_music else [])
		owners += _named("dimensions", [place.get("dimension")])
	var paths := owners.map(func(owner: Array) -> Array: return owner + ["audio", channel])
	return first_said(paths + [["audio_defaults", "contexts", context, channel]])


## The family has no final underscore, or the studio's search of scripts would take each of its events for played.
func _is_of(event: String, family: String) -> bool:
	return event.begins_with(family + "_")


func _named(collection: String, ids: Array) -> Array:
	var owners := []
	for id: Variant in ids:
		if id:
			owners.append([collection, str(id)])
	return owners


func _room_and_biome(source: Dictionary) -> Array:
	if not source.get("room"):
		return _named("biomes", [source.get("biome")])
	return _named("rooms", [source.room]) + _named("biomes", [_game.biome_of(source.room, source.get("dimension", ""))])


func _enemy_owners(event: String, source: Dictionary) -> Array:
	var enemy := ["enemies", str(source.enemy)]
	var owners := []
	if Json.whole(source.get("attack"), -1) >= 0 and _is_of(event, "enemy_attack"):
		owners.append(enemy + ["attacks", Json.whole(source.attack)])
	var levels := Json.list(_game.at(enemy + ["levels"]))
	for index in levels.size():
		if Json.whole(Json.dict(levels[index]).get("level")) == Json.whole(source.get("level"), -1):
			owners.append(enemy + ["levels", index])
			break
	return owners + [enemy]
