extends CanvasLayer
## Shows the story's lines and choices. Add [code]dialogue_box.tscn[/code] to a scene, and it works.
##
## A click, a tap, [code]ui_accept[/code] or the gamepad's bottom button finishes the typing, then goes on.
## Texts stand in plain labels, so that an author's brackets are never markup.

const Autoload := preload("../hatchery.gd")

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
var _earlier_focus: Control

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
	_screen.gui_input.connect(_on_screen_input)
	_hatchery.line_said.connect(_on_line_said)
	_hatchery.choice_offered.connect(_refresh.unbind(1))
	for changed: Signal in [_hatchery.idle, _hatchery.restarted, _hatchery.reloaded]:
		changed.connect(_refresh)
	_hatchery.command_issued.connect(_refresh.unbind(2))
	_refresh()


func _process(delta: float) -> void:
	_seconds_since_options += delta
	if is_typing():
		_typed += delta * letters_per_second
		_text.visible_characters = int(_typed) if _typed < _text.text.length() else -1
	_more.modulate.a = 0.0 if is_typing() or _options_scroll.visible else 1.0
	# Each part is as tall as its content, and scrolls past a share of the screen.
	_text_scroll.custom_minimum_size.y = minf(_text.get_combined_minimum_size().y, _screen.size.y * 0.4)
	_options_scroll.custom_minimum_size.y = minf(_options.get_combined_minimum_size().y, _screen.size.y * 0.4)


func _input(event: InputEvent) -> void:
	if not _screen.is_visible_in_tree() or not _has_focus():
		return
	var is_pad: bool = event is InputEventJoypadButton and event.button_index == JOY_BUTTON_A and event.pressed
	var is_down := event.is_action_pressed("ui_down", true)
	if is_pad or event.is_action_pressed("ui_accept"):
		get_viewport().set_input_as_handled()
		var focused := get_viewport().gui_get_focus_owner()
		if _options_scroll.visible and focused and _options.is_ancestor_of(focused):
			focused.emit_signal("pressed")
		else:
			proceed()
	elif not _options_scroll.visible and (is_down or event.is_action_pressed("ui_up", true)):
		get_viewport().set_input_as_handled()
		_text_scroll.scroll_vertical += _text.get_line_height() * (1 if is_down else -1)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_refresh.call_deferred()


func is_typing() -> bool:
	return _text.visible_characters >= 0


## Finishes the typing, or else turns the page of a long line, or else goes on to what follows.
func proceed() -> void:
	var bar := _text_scroll.get_v_scroll_bar()
	if is_typing():
		_text.visible_characters = -1
	elif _options_scroll.visible:
		_focus_first_option()
	elif _text.size.y > _screen.size.y * 0.4 and bar.value + bar.page < bar.max_value - 1.0:
		bar.value += bar.page - _text.get_line_height()
	else:
		_voice.stop()
		_hatchery.advance()
		if _hatchery.current_line().is_empty() and not _options_scroll.visible:
			_refresh()


func _on_line_said(line: Dictionary) -> void:
	_refresh()
	if _hatchery.current_line() != line:
		return
	_typed = 0.0
	_text.visible_characters = 0 if letters_per_second > 0.0 else -1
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
	_text.visible_characters = -1
	if line.is_empty():
		return
	_text.text = line.text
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
	button.text = option.text if option.text else "…"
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


func _on_screen_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT and event.pressed:
		proceed()
