extends RefCounted
## Narrows a group's candidates by the world's saliency, and counts how often each was picked.

const Json := preload("../json.gd")
const Cursor := preload("cursor.gd")
const Marks := preload("marks.gd")
const State := preload("state.gd")


## Of the ranks that are open, those that may be picked.
static func best(state: State, cursor: Cursor, open: Array) -> Array:
	var saliency := state.game.saliency
	var options := Cursor.options_of(cursor.current())
	if _is_counted(state, cursor):
		var counts := _counts(state, cursor)
		open = _lowest(open, func(rank: int) -> int: return counts[rank])
	if saliency != "first":
		open = _lowest(open, func(rank: int) -> int: return -_complexity_of(Json.dict(options[rank])))
	return open if saliency == "random_least_seen" else open.slice(0, 1)


## Only the differences between the counts matter, so they are kept as low as they can be.
static func see(state: State, cursor: Cursor, rank: int) -> void:
	if not _is_counted(state, cursor):
		return
	var counts := _counts(state, cursor)
	counts[rank] += 1
	var lowest: int = counts.min()
	var seen: Dictionary = state.seen.get_or_add(cursor.scene, {})
	var keys := _keys(state, cursor)
	for index in keys.size():
		seen[keys[index]] = counts[index] - lowest


static func _is_counted(state: State, cursor: Cursor) -> bool:
	return state.game.saliency.ends_with("least_seen") and Cursor.options_of(cursor.current()).size() > 1


static func _counts(state: State, cursor: Cursor) -> Array:
	var seen := Json.dict(state.seen.get(cursor.scene))
	return _keys(state, cursor).map(func(key: String) -> int: return Json.whole(seen.get(key)))


## A candidate is counted under its mark, so that its count outlasts edits. Those that share one are numbered.
static func _keys(state: State, cursor: Cursor) -> Array:
	var known := state.game.candidates
	if not known.has(cursor.scene):
		known[cursor.scene] = {}
		var twins := {}
		for found: Dictionary in cursor.find_steps(["group"]):
			var keys := []
			for option: Variant in Cursor.options_of(found.step):
				var mark := Marks.of_step(Json.dict(option))
				twins[mark] = twins.get(mark, 0) + 1
				keys.append(mark if twins[mark] == 1 else "%s.%d" % [mark, twins[mark]])
			known[cursor.scene][found.route] = keys
	return known[cursor.scene][cursor.route]


static func _lowest(ranks: Array, score_of: Callable) -> Array:
	var lowest: Variant = ranks.map(score_of).min()
	return ranks.filter(func(rank: int) -> bool: return score_of.call(rank) == lowest)


static func _complexity_of(option: Dictionary) -> int:
	return _conditions_in(option.get("conditions")) + int(Json.flag(option.get("once")))


## How many conditions Yarn counts in these.
static func _conditions_in(clauses: Variant) -> int:
	var count := 0
	for item: Variant in Json.list(clauses):
		var clause := Json.dict(item)
		var inner := 0
		for alternative: Variant in Json.list(clause.get("any")):
			inner += maxi(1, _conditions_in(alternative))
		count += maxi(1, inner) + _logical_operators(clause.get("holds"))
	return count


static func _logical_operators(expression: Variant) -> int:
	var args := Json.list(Json.dict(expression).get("args"))
	var count := args.size() - 1 if Json.dict(expression).get("op") in ["and", "or", "xor"] else 0
	for inner: Variant in args:
		count += _logical_operators(inner)
	return count
