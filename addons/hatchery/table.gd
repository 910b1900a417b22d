extends RefCounted
## Reads a table of the team's own files, under the ids that the studio gives its records.

const Json := preload("json.gd")


## The records by id. A list with no [param id_field] is numbered from 0.
## A record whose id is missing or taken gets one such as [code]~1[/code] or [code]rat~2[/code].
static func records(stored: Variant, id_field: String) -> Dictionary:
	var by_id := {}
	if stored is Dictionary:
		for key: String in stored:
			if stored[key] is Dictionary:
				by_id[key] = stored[key]
		return by_id
	var items := Json.list(stored)
	var real := {}
	for item: Variant in items:
		real[_id_of(item, id_field)] = true
	var counts := {}
	for index in items.size():
		if not items[index] is Dictionary:
			continue
		var id := _id_of(items[index], id_field) if id_field else str(index)
		var count: int = counts.get(id, 0) + 1
		var is_first := count == 1 and id != ""
		while not is_first and real.has("%s~%d" % [id, count]):
			count += 1
		counts[id] = count
		by_id[id if is_first else "%s~%d" % [id, count]] = items[index]
	return by_id


static func _id_of(item: Variant, id_field: String) -> String:
	var id: Variant = Json.dict(item).get(id_field)
	return str(Json.with_ints(id)) if Json.is_number(id) else Json.string(id)
