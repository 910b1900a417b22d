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


## Whether each record of a table has its own file, as in [code]monsters/*.json[/code].
static func is_pattern(file: String) -> bool:
	return file.get_file() in ["*.json", "*.tres"]


## The files that a pattern takes, sorted. An export renames resources, and they are given as the editor had them.
static func files(pattern: String) -> PackedStringArray:
	var is_deep := pattern.get_base_dir().get_file() == "**"
	var folder := pattern.get_base_dir().get_base_dir() if is_deep else pattern.get_base_dir()
	var found := PackedStringArray()
	if not DirAccess.dir_exists_absolute(folder) or FileAccess.file_exists(folder.path_join(".gdignore")):
		return found
	for listed in DirAccess.get_files_at(folder):
		var name := listed.trim_suffix(".remap")
		if name.get_extension() == pattern.get_extension() and not name.ends_with(".schema.json"):
			found.append(folder.path_join(name))
	for inner in DirAccess.get_directories_at(folder) if is_deep else PackedStringArray():
		found.append_array(files(folder.path_join(inner).path_join("**").path_join(pattern.get_file())))
	found.sort()
	return found


## Each file by its id: its name, with as many of its folders as tell it from the others.
static func by_file_id(paths: PackedStringArray) -> Dictionary:
	var uses := {}
	for path in paths:
		for ending in _endings(path):
			uses[ending] = uses.get(ending, 0) + 1
	var by_id := {}
	for path in paths:
		var endings := _endings(path)
		var own := endings.filter(func(ending: String) -> bool: return uses[ending] == 1)
		by_id[own.front() if own else endings.back()] = path
	return by_id


static func _endings(path: String) -> Array[String]:
	var steps := path.get_basename().split("/")
	var endings: Array[String] = []
	for count in steps.size():
		endings.append("/".join(steps.slice(-count - 1)))
	return endings


## The resource at this path, if it has that very script. One that does not even name the script is not loaded.
static func resource_of(path: String, script: Script) -> Resource:
	for dependency in ResourceLoader.get_dependencies(path):
		var uid := ResourceUID.text_to_id(dependency.get_slice("::", 0))
		var target := ResourceUID.get_id_path(uid) if ResourceUID.has_id(uid) else dependency.rsplit("::")[-1]
		if target == script.resource_path:
			var resource := load(path)
			return resource if resource and resource.get_script() == script else null
	return null


## The exported texts, numbers and booleans of a resource.
static func plain_values(resource: Resource) -> Dictionary:
	var values := {}
	for property in resource.get_property_list():
		var value: Variant = resource.get(property.name)
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.usage & PROPERTY_USAGE_STORAGE:
			if value is String or value is StringName:
				values[property.name] = str(value)
			elif value is bool or Json.is_number(value):
				values[property.name] = value
	return values
