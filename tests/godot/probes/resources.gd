extends Node
## What load() gives for each path, in the shape of the studio's records, and each UID as Godot reads it.

const PARTS := {
	TYPE_VECTOR2: "xy", TYPE_VECTOR2I: "xy", TYPE_VECTOR3: "xyz", TYPE_VECTOR3I: "xyz", TYPE_COLOR: "rgba"
}


func run(input: Dictionary) -> Dictionary:
	var found := {"records": {}, "uids": {}}
	for path: String in input.paths:
		var resource := load(path)
		found.records[path] = _fields(resource) if resource else null
		var head := FileAccess.get_file_as_string(path).get_slice("\n", 0)
		found.uids[path] = ResourceUID.id_to_text(ResourceUID.text_to_id(head.get_slice('uid="', 1).get_slice('"', 0)))
	return found


func _fields(resource: Resource) -> Dictionary:
	var fields := {}
	for property in resource.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
			fields[property.name] = _plain(resource.get(property.name))
	return fields


func _plain(value: Variant) -> Variant:
	if value is Resource:
		return _fields(value) if value.is_built_in() else value.resource_path
	if value is Rect2 or value is Rect2i:
		return {"x": value.position.x, "y": value.position.y, "width": value.size.x, "height": value.size.y}
	if value is Dictionary or typeof(value) in PARTS:
		var members := {}
		for key: Variant in value if value is Dictionary else PARTS[typeof(value)]:
			members[str(_plain(key))] = _plain(value[key])
		return members
	if typeof(value) >= TYPE_ARRAY:
		return Array(value).map(func(item): return _plain(item))
	return str(value) if value is StringName or value is NodePath else value
