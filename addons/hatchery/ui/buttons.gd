extends HBoxContainer
## The buttons for auto-advance, skipping and the backlog. Their texts go through [method Object.tr].

var auto := Button.new()
var skip := Button.new()
var backlog := Button.new()


func _init() -> void:
	name = "Buttons"
	alignment = ALIGNMENT_END
	mouse_filter = MOUSE_FILTER_IGNORE
	auto_translate_mode = AUTO_TRANSLATE_MODE_ALWAYS
	theme_type_variation = &"DialogueList"
	for pair: Array in [[auto, "Auto"], [skip, "Skip"], [backlog, "Log"]]:
		var button: Button = pair[0]
		button.text = pair[1]
		button.toggle_mode = button != backlog
		button.focus_mode = FOCUS_NONE
		button.theme_type_variation = &"DialogueButton"
		add_child(button)
