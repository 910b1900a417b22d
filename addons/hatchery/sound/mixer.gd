extends RefCounted
## The five buses, and the player's volumes, which last from one launch to the next.
##
## A bus that the game's own layout has is kept, and the player's volume comes on top of its level.

const Json := preload("../json.gd")

const BUSES: PackedStringArray = ["Master", "Music", "Ambience", "SFX", "UI"]
const FILE := "user://hatchery_volumes.json"

var _faders := {}
var _layout_db := {}


func _init() -> void:
	var saved: Dictionary = Json.read_written(FILE).value
	for bus in BUSES:
		if AudioServer.get_bus_index(bus) < 0:
			# add_bus() would silence a web export.
			AudioServer.bus_count += 1
			AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
			AudioServer.set_bus_send(AudioServer.bus_count - 1, "Master")
		_layout_db[bus] = AudioServer.get_bus_volume_db(AudioServer.get_bus_index(bus))
		var fader := Json.dict(saved.get(bus))
		var level := clampf(Json.number(fader.get("volume"), 1.0), 0.0, 1.0)
		_faders[bus] = {"volume": level, "muted": Json.flag(fader.get("muted"))}
		if level < 1.0 or _faders[bus].muted:
			_apply(bus)


## One of [constant BUSES] in any letter case; else SFX.
static func bus_named(name: String) -> String:
	for bus in BUSES:
		if bus.nocasecmp_to(name) == 0:
			return bus
	return "SFX"


## From 0 to 1.
func volume(bus: String) -> float:
	return _fader_of(bus).volume


func set_volume(bus: String, level: float) -> void:
	_change(bus, "volume", clampf(level, 0.0, 1.0))


func is_muted(bus: String) -> bool:
	return _fader_of(bus).muted


## Muting Master leaves the settings of the four others as they are.
func set_muted(bus: String, muted: bool) -> void:
	_change(bus, "muted", muted)


func _fader_of(bus: String) -> Dictionary:
	if not _faders.has(bus):
		push_error('Hatchery: the bus "%s" is none of %s.' % [bus, ", ".join(BUSES)])
	return _faders.get(bus, {"volume": 1.0, "muted": false})


func _change(bus: String, key: String, value: Variant) -> void:
	_fader_of(bus)[key] = value
	if _faders.has(bus):
		_apply(bus)
		var error := Json.write(FILE, _faders)
		if error:
			push_warning("Hatchery: " + error)


func _apply(bus: String) -> void:
	var index := AudioServer.get_bus_index(bus)
	AudioServer.set_bus_volume_db(index, _layout_db[bus] + linear_to_db(maxf(_faders[bus].volume, 0.0001)))
	AudioServer.set_bus_mute(index, _faders[bus].muted or _faders[bus].volume == 0.0)
