@tool
extends EditorPlugin
## In the editor: chooses a record from the inspector's list, and presses the button that opens it in the studio.


func _enter_tree():
	await get_tree().create_timer(1).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://yard.tscn")
	await get_tree().create_timer(0.3).timeout
	var node = EditorInterface.get_edited_scene_root().get_node("Smith/It")
	EditorInterface.inspect_object(node)
	await get_tree().create_timer(0.3).timeout
	var property = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false).filter(func(each): return each.get_edited_property() == "character")[0]
	var buttons = property.find_children("*", "Button", true, false)
	var search = property.find_children("*", "LineEdit", true, false)[0]
	var list = property.find_children("*", "ItemList", true, false)[0]
	var found := {"before": [buttons[0].text, buttons[1].disabled, node._get_configuration_warnings()], "lists": []}
	buttons[0].pressed.emit()
	for typed in ["", "old s"]:
		search.text = typed
		search.text_changed.emit(typed)
		found.lists.append(range(list.item_count).map(list.get_item_text))
	search.text_submitted.emit(search.text)
	await get_tree().create_timer(0.3).timeout
	found.after = [node.character, buttons[0].text, node._get_configuration_warnings()]
	EditorInterface.get_editor_settings().set_setting("hatchery/studio/command", ProjectSettings.globalize_path("res://studio.sh"))
	buttons[1].pressed.emit()
	while not FileAccess.file_exists("res://started.txt"):
		await get_tree().process_frame
	print("FOUND ", JSON.stringify(found))
	get_tree().quit()
