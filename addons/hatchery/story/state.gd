extends "evaluator.gd"
## Where a play stands, and what holds there.

const Cursor := preload("cursor.gd")

## At this multiplier or below, a damage type cannot win a fight.
const USELESS_MULTIPLIER := 0.1

## Each value that has been written, by address. The others are at their start.
var written := {}
## Empty in the restaurant.
var room := ""
## Empty on a map, and where the game has no dimension.
var dimension := ""
## The seated customers in order of arrival, each with whether it has been served.
var seats := {}
## The indexes of the waves beaten during this visit.
var beaten := {}
## The triggers that have fired and are still ready.
var disarmed := {}
## The scenes that the game could start only once, and has.
var started := {}
## By scene, then by mark: how much more often each candidate of a group was picked than the least picked.
var seen := {}
## The elements that were [code]once[/code].
var gone := {}
## The step that waits, if any, and for what: [code]choice[/code], [code]random[/code], [code]question[/code] or
## [code]command[/code].
var waiting: Cursor
var waits_for := ""
## Whether the conditions of that step have already held.
var is_admitted := false
## The ranks of its options that may be picked, and the named values of each option of a choice.
var open := []
var shown := []
## The detours that are open, the first one first.
var calls: Array[Cursor] = []
## While it is a dictionary, each address that is read becomes one of its keys.
var readings: Variant


func _init(published: Game) -> void:
	game = published


## A copy of all that [method value] reads.
func snapshot() -> RefCounted:
	var copy: RefCounted = get_script().new(game)
	copy.set("room", room)
	copy.set("dimension", dimension)
	for field: String in ["written", "beaten", "spent"]:
		copy.set(field, get(field).duplicate())
	return copy


func wait(cursor: Cursor, cause: String) -> void:
	waiting = cursor
	waits_for = cause
	is_admitted = cause != "command"


## Forgets what the present step was answered.
func leave_step() -> void:
	is_admitted = false
	if answers:
		answers = []


func value(address: String, for_wave: bool = false) -> Variant:
	if readings != null:
		readings[address] = true
	if written.has(address):
		return written[address]
	var bounds := game.bounds(address)
	if not bounds:
		return 0
	if bounds.kind == &"stored":
		return bounds.start
	match bounds.kind:
		&"current":
			return int(room == bounds.id)
		&"cleared":
			return int(room == bounds.id and not for_wave and pending_wave() < 0)
		&"dimension":
			return Json.whole(game.record("dimensions", dimension).get("order"), 1)
		&"computed":
			return _computed(bounds.expression)
	return bounds.start


## The index of the first wave of this room that is not beaten and whose conditions hold; else -1.
func pending_wave() -> int:
	var waves: Variant = game.record("rooms", room).get("waves")
	if not waves is Array:
		return -1
	for index: int in waves.size():
		if not beaten.has(index) and holds(Json.dict(waves[index]).get("conditions"), true):
			return index
	return -1


## The enemies of one of this room's waves.
func enemies_of(wave: int) -> Array:
	return Json.list(Json.at(game.record("rooms", room), ["waves", wave, "enemies"])) if wave >= 0 else []


func can_hurt(enemy: Variant) -> bool:
	var resistances := Json.dict(game.record("enemies", enemy).get("resistances"))
	if Json.number(resistances.get("direct"), 1.0) > USELESS_MULTIPLIER:
		return true
	var types := []
	for weapon: String in game.records("weapons"):
		if value("weapons.%s.owned" % weapon) == 1:
			types.append_array(Json.list(game.record("weapons", weapon).get("damage_types")))
	for type: Variant in types:
		if Json.number(resistances.get(type), 1.0) > USELESS_MULTIPLIER:
			return true
	return false


## Whether an element of this room is there to be seen.
func is_present(id: Variant) -> bool:
	var element := game.record("room_elements", id)
	if game.is_93 and element.has("conditions") and not holds(element.conditions):
		return false
	if gone.has(id) and Json.flag(game.since_93(element, "once")):
		return false
	if element.get("required_item") and value("key_items.%s.owned" % str(element.required_item)) < 1:
		return false
	return not (element.get("vanish_conditions") and holds(element.vanish_conditions))


## The index of the first of a character's lines that holds; else -1.
func picked_line(character: String) -> int:
	var lines := Json.list(game.record("characters", character).get("dialogues"))
	for index in lines.size():
		if holds(Json.dict(lines[index]).get("conditions")):
			return index
	return -1
