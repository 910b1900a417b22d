@tool
extends EditorProperty
## A record in the inspector: its name, a list to choose from, and a button that opens it in the studio.

const Records := preload("records.gd")
const Studio := preload("studio.gd")

const MOST_LISTED := 200

var _collection: String
var _chosen := Button.new()
var _open := Button.new()
var _popup := PopupPanel.new()
var _search := LineEdit.new()
var _list := ItemList.new()


func _init(collection: String = "") -> void:
	_collection = collection
	var row := HBoxContainer.new()
	_chosen.size_flags_horizontal = SIZE_EXPAND_FILL
	_chosen.alignment = HORIZONTAL_ALIGNMENT_LEFT
	_chosen.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_chosen.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_chosen.pressed.connect(_show_list)
	_open.tooltip_text = "Open in Hatchery"
	_open.pressed.connect(_show_in_studio)
	_search.placeholder_text = "Search" if collection == Records.OWNED else "Search, or name a new one"
	_search.text_changed.connect(_fill.unbind(1))
	_search.text_submitted.connect(_choose_selected.unbind(1))
	_search.gui_input.connect(_on_search_input)
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.item_clicked.connect(_choose_selected.unbind(3))
	var column := VBoxContainer.new()
	for pair: Array in [[row, _chosen], [row, _open], [column, _search], [column, _list], [_popup, column], [self, row], [self, _popup]]:
		pair[0].add_child(pair[1])
	for control: Control in [_chosen, _list]:
		control.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_focusable(_chosen)


func _update_property() -> void:
	var id := _id()
	var names := Records.names(_collection)
	_chosen.text = names.get(id, id) if id else "Choose…"
	_chosen.tooltip_text = id
	var icons := EditorInterface.get_editor_theme()
	_chosen.icon = icons.get_icon("GuiOptionArrow" if id.is_empty() or names.has(id) else "NodeWarning", "EditorIcons")
	_open.icon = icons.get_icon("ExternalLink", "EditorIcons")
	_open.disabled = not names.has(id)


func _id() -> String:
	return get_edited_object().get(get_edited_property())


func _show_list() -> void:
	if Records.look():
		get_tree().call_group(&"hatchery_parts", "update_configuration_warnings")
	_search.text = ""
	_fill()
	var extent := Vector2(maxf(size.x, 260 * EditorInterface.get_editor_scale()), 300 * EditorInterface.get_editor_scale())
	_popup.popup(Rect2(get_screen_position() + Vector2(size.x - extent.x, size.y), extent))
	_search.grab_focus()


func _fill() -> void:
	var typed := _search.text.strip_edges()
	var names := Records.names(_collection)
	var ids := names.keys().filter(func(id: String) -> bool: return typed.is_empty() or (names[id] + " " + id).containsn(typed))
	ids.sort_custom(func(a: String, b: String) -> bool: return names[a].naturalnocasecmp_to(names[b]) < 0)
	_list.clear()
	for id: String in ids.slice(0, MOST_LISTED):
		_add(names[id] if names[id] == id else "%s  (%s)" % [names[id], id], id)
	var fresh := typed.replace(".", " ").to_snake_case()
	if fresh and _collection != Records.OWNED and not names.has(fresh):
		_add("New: " + fresh, fresh)
	if typed.is_empty():
		_add("None", "")
	if _list.item_count > 0:
		_list.select(clampi(ids.find(_id()), 0, _list.item_count - 1) if typed.is_empty() else 0)
		_list.ensure_current_is_visible()


func _add(words: String, id: String) -> void:
	_list.set_item_metadata(_list.add_item(words), id)


func _on_search_input(event: InputEvent) -> void:
	var step := int(event.is_action_pressed("ui_down", true)) - int(event.is_action_pressed("ui_up", true))
	if step != 0 and _list.is_anything_selected():
		_list.select(posmod(_list.get_selected_items()[0] + step, _list.item_count))
		_list.ensure_current_is_visible()
		_search.accept_event()


func _choose_selected() -> void:
	if _list.is_anything_selected():
		_popup.hide()
		emit_changed(get_edited_property(), _list.get_item_metadata(_list.get_selected_items()[0]))


func _show_in_studio() -> void:
	var is_owned := _collection == Records.OWNED
	Studio.show_record(_id().get_slice(".", 0) if is_owned else _collection, _id().get_slice(".", 1) if is_owned else _id())
