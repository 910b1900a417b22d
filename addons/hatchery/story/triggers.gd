extends RefCounted
## Finds the trigger that is due. One that asks for a room is only looked at in that room.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const State := preload("state.gd")

var _game: Game
var _ids: Array
## The ranks of the triggers that ask for each room. Under the empty id stand those that ask for none.
var _ranks := {"": []}


func _init(game: Game) -> void:
	_game = game
	_ids = game.records("story_triggers").keys()
	for rank in _ids.size():
		_ranks.get_or_add(_room_asked_by(game.record("story_triggers", _ids[rank])), []).append(rank)


## Arms every trigger that is not ready, and gives the first that is armed and ready; else an empty id.
func next(state: State) -> String:
	for id: String in state.disarmed.keys():
		if not _is_ready(state, id):
			state.disarmed.erase(id)
	var ranks: Array = _ranks[""]
	if state.room and _ranks.has(state.room):
		ranks = ranks + _ranks[state.room]
		ranks.sort()
	for rank: int in ranks:
		if not state.disarmed.has(_ids[rank]) and _is_ready(state, _ids[rank]):
			return _ids[rank]
	return ""


func _room_asked_by(trigger: Dictionary) -> String:
	for item: Variant in Json.list(trigger.get("conditions")):
		var clause := Json.dict(item)
		var address := Json.string(clause.get("address"))
		if address.begins_with("rooms.") and is_same(clause.get("op"), "==") and Json.whole(clause.get("value")) == 1:
			if address.ends_with(".current") or address.ends_with(".cleared"):
				return address.get_slice(".", 1)
	return ""


func _is_ready(state: State, id: String) -> bool:
	var trigger := _game.record("story_triggers", id)
	if _game.is_dungeon and is_same(trigger.get("place"), "restaurant" if state.room else "dungeon"):
		return false
	if Json.flag(trigger.get("once")) and state.written.get("story_triggers.%s.times_fired" % id, 0) > 0:
		return false
	return state.holds(trigger.get("conditions"))
