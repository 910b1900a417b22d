extends CanvasLayer
## Shows the story's lines and choices. Add [code]dialogue_box.tscn[/code] to a scene, and it works.
##
## A click, a tap, [code]ui_accept[/code] or the gamepad's bottom button finishes the typing, then goes on.
## Styles come only from a line's ranges. No text is read as BBCode.

const Autoload := preload("../hatchery.gd")
const StyledText := preload("styled_text.gd")

## Clear it to use the project's theme. The type variations are those of [code]theme.tres[/code].
@export var theme: Theme:
	set(value):
		theme = value
		if is_node_ready():
			_screen.theme = value
## At 0, a line is shown at once.
@export_range(0.0, 200.0) var letters_per_second := 55.0
## Options cannot be taken for this long, so that a double click on a line picks none.
@export var choice_delay_seconds := 0.2
## Whether options that do not hold are shown, greyed.
@export var shows_closed_options := false
## The bus of recorded lines. Where the game has no such bus, it is SFX.
@export var voice_bus := &"Voice"
## Sound events, played where the audio contract lists them.
@export var move_event := "ui_move"
@export var confirm_event := "ui_confirm"

var _typed := 0.0
var _seconds_since_options := 0.0
var _last_frame_at := 0
var _earlier_focus: Control
## The presses that the box has taken, and whose releases are its own too.
var _presses: Array[InputEvent] = []
## Takes the label's place for a line that has styles.
var _styled := StyledText.new()
## Whichever of the two shows the line.
var _words: Control

@onready var _hatchery: Autoload = get_node("/root/Hatchery")
@onready var _screen: Control = %Screen
@onready var _line: Control = %Line
@onready var _portrait: TextureRect = %Portrait
@onready var _speaker: Label = %Speaker
@onready var _text: Label = %Text
@onready var _text_scroll: ScrollContainer = %TextScroll
@onready var _more: Control = %More
@onready var _options: VBoxContainer = %Options
@onready var _options_scroll: ScrollContainer = %OptionsScroll
@onready var _voice: AudioStreamPlayer = %Voice


func _ready() -> void:
	_screen.theme = theme
	# Only the panel stands between the mouse and the game's own controls.
	for control: Control in [_screen] + _screen.find_children("*", "Control"):
		if control.is_ancestor_of(%Panel):
			control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_styled.custom_minimum_size = _text.custom_minimum_size
	_styled.hide()
	_text.add_sibling(_styled)
	_words = _text
	_hatchery.line_said.connect(_on_line_said)
	_hatchery.choice_offered.connect(_refresh.unbind(1))
	for changed: Signal in [_hatchery.idle, _hatchery.restarted, _hatchery.reloaded]:
		changed.connect(_refresh)
	_hatchery.command_issued.connect(_refresh.unbind(2))
	_refresh()


func _exit_tree() -> void:
	_voice.stop()


func _process(delta: float) -> void:
	# The box goes on while the game's time is slowed or stopped.
	var seconds := maxf(delta, (Time.get_ticks_usec() - _last_frame_at) / 1e6) if Engine.time_scale < 1.0 else delta
	_last_frame_at = Time.get_ticks_usec()
	_seconds_since_options += seconds
	if is_typing():
		_typed += seconds * letters_per_second
		_show_letters(int(_typed) if _typed < _text.text.length() else -1)
	_more.modulate.a = 0.0 if is_typing() or _options_scroll.visible else 1.0
	# Each part is as tall as its content, and scrolls past a share of the screen.
	_text_scroll.custom_minimum_size.y = minf(_words.get_combined_minimum_size().y, _screen.size.y * 0.4)
	_options_scroll.custom_minimum_size.y = minf(_options.get_combined_minimum_size().y, _screen.size.y * 0.4)


func _input(event: InputEvent) -> void:
	if _ends_own_press(event):
		get_viewport().set_input_as_handled()
	elif event is InputEventScreenTouch:
		# A tap comes first as a click.
		if event.pressed and _presses.any(func(press: InputEvent) -> bool: return press.device == InputEvent.DEVICE_ID_EMULATION):
			_take(event)
	elif not _screen.is_visible_in_tree():
		return
	elif event is InputEventMouseButton:
		_on_click(event)
	elif _has_focus():
		_on_key(event)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_refresh.call_deferred()


func is_typing() -> bool:
	return _text.visible_characters >= 0


## Finishes the typing, or else turns the page of a long line, or else goes on to what follows.
func proceed() -> void:
	var bar := _text_scroll.get_v_scroll_bar()
	if is_typing():
		_show_letters(-1)
	elif _options_scroll.visible:
		_focus_first_option()
	elif _words.size.y > _screen.size.y * 0.4 and bar.value + bar.page < bar.max_value - 1.0:
		bar.value += bar.page - _text.get_line_height()
	else:
		_voice.stop()
		_hatchery.advance()
		if _hatchery.current_line().is_empty() and not _options_scroll.visible:
			_refresh()


func _on_key(event: InputEvent) -> void:
	var is_pad: bool = event is InputEventJoypadButton and event.button_index == JOY_BUTTON_A and event.pressed
	var is_down := event.is_action_pressed("ui_down", true)
	if is_pad or event.is_action_pressed("ui_accept"):
		_take(event)
		var focused := get_viewport().gui_get_focus_owner()
		if _options_scroll.visible and focused and _options.is_ancestor_of(focused):
			focused.emit_signal("pressed")
		else:
			proceed()
	elif not _options_scroll.visible and (is_down or event.is_action_pressed("ui_up", true)):
		get_viewport().set_input_as_handled()
		_text_scroll.scroll_vertical += _text.get_line_height() * (1 if is_down else -1)


func _on_click(event: InputEventMouseButton) -> void:
	if not event.pressed or _is_for_another(get_viewport().gui_get_hovered_control()):
		return
	if event.button_index == MOUSE_BUTTON_LEFT:
		_take(event)
		if not _has_focus():
			_screen.grab_focus()
		proceed()
	elif event.button_index in [MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
		_take(event)


## A click is left to a button, a slider or a field, in any layer, and to whatever the game draws over the box.
func _is_for_another(hovered: Control) -> bool:
	var node: Node = hovered
	while node and node != self:
		if node is BaseButton or node is Slider or node is ScrollBar or (node is Control and _takes_focus(node)):
			return true
		if node is CanvasLayer:
			return node.layer >= layer
		node = node.get_parent()
	return false


func _takes_focus(control: Control) -> bool:
	return control != _screen and control.focus_mode in [Control.FOCUS_CLICK, Control.FOCUS_ALL]


func _take(press: InputEvent) -> void:
	get_viewport().set_input_as_handled()
	_presses.append(press)


## A game that interacts on a release would otherwise open again the dialogue that the press has closed.
func _ends_own_press(event: InputEvent) -> bool:
	for press in _presses:
		if press.get_class() != event.get_class() or event.is_echo():
			continue
		if press.index == event.index if press is InputEventScreenTouch else press.is_match(event, false):
			_presses.erase(press)
			return not event.is_pressed()
	return false


func _show_letters(count: int) -> void:
	_text.visible_characters = count
	_styled.visible_characters = count


func _on_line_said(line: Dictionary) -> void:
	_refresh()
	if _hatchery.current_line() != line:
		return
	_typed = 0.0
	_show_letters(0 if letters_per_second > 0.0 else -1)
	_text_scroll.scroll_vertical = 0
	_voice.stream = load(line.voice) if line.voice else null
	if _voice.stream:
		_voice.bus = voice_bus if AudioServer.get_bus_index(voice_bus) >= 0 else &"SFX"
		_voice.play()


func _refresh() -> void:
	if not is_inside_tree():
		return
	var line := _hatchery.current_line()
	var options := _hatchery.current_options()
	var is_shown := not line.is_empty() or not options.is_empty()
	var focused := get_viewport().gui_get_focus_owner()
	if is_shown and not _screen.visible:
		_earlier_focus = focused
	_screen.visible = is_shown
	set_process(is_shown)
	_last_frame_at = Time.get_ticks_usec()
	_show_line(line)
	_show_options(options)
	if options:
		_focus_first_option()
	elif is_shown:
		_screen.grab_focus()
	else:
		_voice.stop()
		if is_instance_valid(_earlier_focus) and _earlier_focus.is_visible_in_tree():
			_earlier_focus.grab_focus()
		_earlier_focus = null


func _show_line(line: Dictionary) -> void:
	_line.visible = not line.is_empty()
	_show_letters(-1)
	if line.is_empty():
		return
	_text.text = line.text
	_styled.visible = StyledText.has_style(line.markup)
	_text.visible = not _styled.visible
	_words = _text
	if _styled.visible:
		_words = _styled
		_styled.look_like(_text, _text.get_theme_color("font_color"))
		_styled.show_words(line.text, line.markup)
	_speaker.text = line.name
	_speaker.visible = line.name != ""
	_speaker.remove_theme_color_override("font_color")
	if line.color.a > 0.0:
		# A character's colour is drawn towards the text's, so that a dark one can be read on a dark panel.
		_speaker.add_theme_color_override("font_color", line.color.lerp(_text.get_theme_color("font_color"), 0.3))
	_portrait.texture = load(line.portrait) if line.portrait else null
	_portrait.visible = _portrait.texture != null


func _show_options(options: Array[Dictionary]) -> void:
	for old in _options.get_children():
		_options.remove_child(old)
		old.queue_free()
	_options_scroll.visible = not options.is_empty()
	_options_scroll.scroll_vertical = 0
	_seconds_since_options = 0.0
	var open: Array[Button] = []
	for option in options:
		if option.open or shows_closed_options:
			var button := _button_for(option)
			_options.add_child(button)
			if StyledText.has_style(option.markup):
				_style(button, option)
			if option.open:
				open.append(button)
	# The focus goes round the options, and never to the game's own controls behind them.
	for rank in open.size():
		var button := open[rank]
		button.focus_neighbor_top = open[rank - 1].get_path()
		button.focus_previous = button.focus_neighbor_top
		button.focus_neighbor_bottom = open[(rank + 1) % open.size()].get_path()
		button.focus_next = button.focus_neighbor_bottom
		button.focus_neighbor_left = ^"."
		button.focus_neighbor_right = ^"."


func _button_for(option: Dictionary) -> Button:
	var button := Button.new()
	button.text = _prefix_of(option) + (option.text if option.text else "…")
	button.theme_type_variation = &"DialogueOption"
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.disabled = not option.open
	button.focus_mode = Control.FOCUS_ALL if option.open else Control.FOCUS_NONE
	if option.open:
		button.mouse_entered.connect(button.grab_focus)
	button.focus_entered.connect(_play.bind(move_event))
	button.pressed.connect(_choose.bind(option.index))
	return button


func _prefix_of(option: Dictionary) -> String:
	return option.name + ": " if option.name else ""


## A button has no styles, so its own text is made clear, and a styled one is laid over it.
func _style(button: Button, option: Dictionary) -> void:
	var styled := StyledText.new()
	var box := button.get_theme_stylebox("normal")
	var shift := _prefix_of(option).length()
	styled.look_like(button, button.get_theme_color("font_color" if option.open else "font_disabled_color"))
	styled.show_words(button.text, option.markup.map(func(marked: Dictionary) -> Dictionary: return marked.merged({"start": marked.start + shift}, true)))
	for state: String in ["", "hover_", "focus_", "pressed_", "hover_pressed_", "disabled_"]:
		button.add_theme_color_override("font_%scolor" % state, Color.TRANSPARENT)
	styled.anchor_right = 1.0
	styled.offset_left = box.get_margin(SIDE_LEFT)
	styled.offset_right = -box.get_margin(SIDE_RIGHT)
	styled.offset_top = box.get_margin(SIDE_TOP)
	styled.minimum_size_changed.connect(
		func() -> void: button.custom_minimum_size.y = styled.get_minimum_size().y + box.get_minimum_size().y
	)
	button.add_child(styled)


func _focus_first_option() -> void:
	for button: Button in _options.get_children():
		if not button.disabled:
			button.grab_focus()
			return


## A menu that the game opens over the box takes the focus, and with it the keys.
func _has_focus() -> bool:
	var focused := get_viewport().gui_get_focus_owner()
	return focused == null or focused == _screen or _screen.is_ancestor_of(focused)


func _choose(index: int) -> void:
	if _seconds_since_options < choice_delay_seconds:
		return
	_play(confirm_event)
	_voice.stop()
	_hatchery.choose(index)
	if _hatchery.current_line().is_empty() and _hatchery.current_options().is_empty():
		_refresh()


func _play(event: String) -> void:
	if _hatchery.sound.has_event(event):
		_hatchery.play_event(event, self)
