extends PanelContainer
## Shows what has been said, over the dialogue box.

const StyledText := preload("styled_text.gd")

var _scroll := ScrollContainer.new()
var _rows := VBoxContainer.new()
## True from its opening until the player scrolls, since the rows take some frames to find their heights.
var _follows_end := false


func _init() -> void:
	name = "Backlog"
	theme_type_variation = &"DialoguePanel"
	anchor_left = 0.04
	anchor_top = 0.04
	anchor_right = 0.96
	anchor_bottom = 0.96
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.get_v_scroll_bar().changed.connect(_keep_to_end)
	_rows.size_flags_horizontal = SIZE_EXPAND_FILL
	_rows.theme_type_variation = &"DialogueList"
	_scroll.add_child(_rows)
	_scroll.size_flags_horizontal = SIZE_EXPAND_FILL
	var close := Button.new()
	close.text = "×"
	close.theme_type_variation = &"DialogueButton"
	close.focus_mode = FOCUS_NONE
	close.size_flags_vertical = SIZE_SHRINK_BEGIN
	close.pressed.connect(hide)
	var sides := HBoxContainer.new()
	sides.theme_type_variation = &"DialogueList"
	sides.add_child(_scroll)
	sides.add_child(close)
	add_child(sides)
	hide()


## The entries take the look of [param model], and their names that of a speaker.
func open(entries: Array[Dictionary], model: Label) -> void:
	for old in _rows.get_children():
		old.free()
	var accent := get_theme_color("font_color", "DialogueSpeaker").to_html()
	for entry in entries:
		var prefix: String = "› " if entry.is_option else (entry.name + ": " if entry.name else "")
		var row := StyledText.new()
		_rows.add_child(row)
		row.look_like(model, model.get_theme_color("font_color"))
		var named := {"name": "color", "start": 0, "length": prefix.length(), "properties": {"color": accent}}
		row.show_words(prefix + entry.text, [named] + StyledText.shifted(entry.markup, prefix.length()))
	_follows_end = true
	show()


func scroll_by(pages: float) -> void:
	_follows_end = false
	_scroll.scroll_vertical += roundi(pages * _scroll.size.y)


func _keep_to_end() -> void:
	if _follows_end:
		_scroll.set_deferred("scroll_vertical", int(_scroll.get_v_scroll_bar().max_value))
