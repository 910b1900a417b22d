extends RefCounted
## Changes values and the player's place, and notes each change. [code]scenes.gd[/code] extends it.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Value := preload("../values/value.gd")
const State := preload("state.gd")

## What happened, in order. [code]story.gd[/code] lists the kinds.
var beats: Array[Dictionary] = []
## Why play cannot go on; else empty.
var fault := ""

var _game: Game
var _state: State
var _place := {}


## Starts a new visit, and puts the values of these scopes back to their start.
func move_to(room: String, ending: Array = []) -> void:
	_state.room = room
	_state.beaten.clear()
	for customer: String in _state.seats.keys():
		_dismiss(customer)
	for address: String in _state.written.keys() if ending else []:
		var bounds := _game.bounds(address)
		if bounds.scope in ending:
			store(address, bounds, bounds.start)
			_state.written.erase(address)
	_note_place()
	beats.append({"kind": "enter", "id": room})


## Sets a whole number, clamped to its range.
func write(address: String, wanted: int) -> void:
	var bounds := _game.bounds(address)
	if bounds and bounds.kind == &"stored" and bounds.type == &"whole":
		store(address, bounds, clampi(wanted, bounds.low, bounds.high))


## Sets a value that the address can hold.
func store(address: String, bounds: Game.Bounds, after: Variant) -> void:
	var before: Variant = _state.written.get(address, bounds.start)
	_state.written[address] = after
	if is_same(after, before):
		return
	if bounds.type != &"whole":
		before = Value.written(before)
		after = Value.written(after)
	beats.append({"kind": "change", "address": address, "before": before, "after": after})


func _note_place() -> void:
	var wave := _state.pending_wave()
	var enemies := _state.enemies_of(wave).duplicate() if wave >= 0 else []
	var place := {"room": _state.room, "dimension": _state.dimension, "enemies": enemies, "customers": _state.seats.keys()}
	if place != _place:
		_place = place
		beats.append({"kind": "place", "place": place})


func _apply(effects: Variant) -> void:
	for item: Variant in Json.list(effects):
		var effect := Json.dict(item)
		var address := Json.string(effect.get("address"))
		var base := Json.whole(_state.value(address)) if is_same(effect.get("op"), "add") else 0
		write(address, base + Json.whole(effect.get("value")))


func _count(address: String) -> void:
	write(address, _state.value(address) + 1)


func _dismiss(customer: String) -> void:
	_state.seats.erase(customer)
	write("customer_profiles.%s.seated" % customer, 0)
