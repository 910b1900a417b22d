@tool
extends EditorInspectorPlugin
## Gives each property of a node that names a record its list.

const Part := preload("../nodes/part.gd")
const RecordProperty := preload("record_property.gd")


func _can_handle(object: Object) -> bool:
	return object is Part and object.get_script().is_tool()


func _parse_property(
	object: Object, _type: Variant.Type, name: String, _hint: PropertyHint, _hint_text: String, _usage: int, _wide: bool
) -> bool:
	var fields: Dictionary = object.record_fields()
	if fields.has(name):
		add_property_editor(name, RecordProperty.new(fields[name]))
	return fields.has(name)
