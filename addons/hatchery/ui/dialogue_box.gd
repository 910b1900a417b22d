extends CanvasLayer
## Shows the story's lines and choices. Add [code]dialogue_box.tscn[/code] to a scene, and it works.
##
## A click, a tap, [code]ui_accept[/code] or the gamepad's bottom button finishes the typing, then goes on.
## Styles come only from a line's ranges. No text is read as BBCode.

## A letter that is no space has been typed. At most one is told in a frame.
signal letter_typed(letter: String, speaker: String)

const Autoload := preload("../hatchery.gd")
const Backlog := preload("backlog.gd")
const Buttons := preload("buttons.gd")
const Fit := preload("fit.gd")
const StyledText := preload("styled_text.gd")
const Typist := preload("typist.gd")

const SKIP_SECONDS := 0.05
const TYPING_SOUND_SECONDS := 0.06
## The share of the screen's height past which the text scrolls, and so do the options.
const TALLEST := 0.4
## A screen that is narrower than this, at the theme's own size, is taken whole.
const NARROW := 800.0

## Clear it to use the project's theme. The type variations are those of [code]theme.tres[/code].
@export var theme: Theme:
	set(value):
		theme = value
		if is_node_ready():
			_lay_out()
## At 0, a line is shown at once.
@export_range(0.0, 200.0) var letters_per_second := 55.0
## The typing rests this long between two sentences.
@export var sentence_seconds := 0.15
## Whether lines go on by themselves, once typed and spoken. One that is tagged [code]auto[/code] always does.
@export var auto_advance := false
## How long such a line stays, and how much longer for each of its letters.
@export var auto_seconds := 1.0
@export var auto_seconds_per_letter := 0.02
## Whether there are buttons for auto-advance, skipping and the backlog, as a touch screen needs.
@export var shows_buttons := false
## Played as letters are typed, unless the line has a recording.
@export var typing_sound: AudioStream
## Options cannot be taken for this long, so that a double click on a line picks none.
@export var choice_delay_seconds := 0.2
## Whether options that do not hold are shown, greyed.
@export var shows_closed_options := false
## The bus of recorded lines. Where the game has no such bus, it is SFX.
@export var voice_bus := &"Voice"
## Sound events, played where the audio contract lists them.
@export var move_event := "ui_move"
@export var confirm_event := "ui_confirm"
@export var typing_event := "ui_type"

## Whether lines are run through, as they are while the skip key is down. It ends at a choice, and with the dialogue.
var is_skipping := false

var _typist := Typist.new()
var _said := {}
var _is_skip_key_down := false
## How long the line has stood whole, and how long since the last typing sound.
var _seconds_read := 0.0
var _seconds_since_sound := INF
var _fit: Fit
var _backlog := Backlog.new()
var _buttons := Buttons.new()
var _typing_player := AudioStreamPlayer.new()
## The column's anchors and offsets, as the scene has them.
var _edges: Array[Vector2] = []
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
@onready var _panel: Control = %Panel
@onready var _column: Control = _panel.get_parent()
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
	# Only the panel stands between the mouse and the game's own controls.
	for control: Control in [_screen] + _screen.find_children("*", "Control"):
		if control.is_ancestor_of(%Panel):
			control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_styled.custom_minimum_size = _text.custom_minimum_size
	_styled.hide()
	_text.add_sibling(_styled)
	_words = _text
	_add_parts()
	_hatchery.line_said.connect(_on_line_said)
	_hatchery.choice_offered.connect(_refresh.unbind(1))
	_hatchery.idle.connect(_refresh)
	_hatchery.restarted.connect(_on_restarted)
	_hatchery.reloaded.connect(_redraw)
	_hatchery.command_issued.connect(_refresh.unbind(2))
	_hatchery.scene_ended.connect(_on_scene_ended.unbind(1))
	_refresh()


func _exit_tree() -> void:
	_voice.stop()
	_typing_player.stop()
	_hatchery.is_skipping = false


func _process(delta: float) -> void:
	# The box goes on while the game's time is slowed or stopped.
	var seconds := maxf(delta, (Time.get_ticks_usec() - _last_frame_at) / 1e6) if Engine.time_scale < 1.0 else delta
	_last_frame_at = Time.get_ticks_usec()
	_seconds_since_options += seconds
	_hatchery.is_skipping = (is_skipping or _is_skip_key_down) and _hatchery.is_busy() and not _options_scroll.visible
	if _said and not _options_scroll.visible and not _backlog.visible and not _is_under_pause_menu():
		_run_line(seconds)
	_buttons.visible = shows_buttons and _column is BoxContainer
	_buttons.auto.set_pressed_no_signal(auto_advance)
	_buttons.skip.set_pressed_no_signal(is_skipping)
	_more.modulate.a = 0.0 if is_typing() or _options_scroll.visible else 1.0
	# Each part is as tall as its content, and scrolls past a share of the screen.
	_text_scroll.custom_minimum_size.y = minf(_words.get_combined_minimum_size().y, _tallest_text())
	_options_scroll.custom_minimum_size.y = minf(_options.get_combined_minimum_size().y, _screen.size.y * TALLEST)


func _input(event: InputEvent) -> void:
	_note_skip_key(event)
	if _ends_own_press(event):
		get_viewport().set_input_as_handled()
	elif event is InputEventScreenTouch:
		# A tap comes first as a click.
		if event.pressed and _presses.any(func(press: InputEvent) -> bool: return press.device == InputEvent.DEVICE_ID_EMULATION):
			_take(event)
	elif not _screen.is_visible_in_tree():
		return
	elif _backlog.visible and _has_focus():
		_on_backlog_input(event)
	elif event is InputEventMouseButton:
		_on_click(event)
	elif _has_focus():
		_on_key(event)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_redraw.call_deferred()
	elif what == NOTIFICATION_APPLICATION_FOCUS_OUT:
		# The key's release goes to another window.
		_is_skip_key_down = false


func is_typing() -> bool:
	return _text.visible_characters >= 0


## Finishes the typing, or else turns the page of a long line, or else goes on to what follows.
func proceed() -> void:
	var bar := _text_scroll.get_v_scroll_bar()
	_seconds_read = 0.0
	if is_typing():
		_show_letters(-1)
	elif _options_scroll.visible:
		_focus_first_option()
	elif _words.size.y > _tallest_text() and bar.value + bar.page < bar.max_value - 1.0:
		bar.value += bar.page - _text.get_line_height()
	else:
		_advance()


func show_backlog() -> void:
	is_skipping = false
	_backlog.open(_hatchery.backlog(), _text)


func _add_parts() -> void:
	for label: Label in [_text, _speaker]:
		label.text_direction = Control.TEXT_DIRECTION_INHERITED
	_more.set("text_direction", Control.TEXT_DIRECTION_INHERITED)
	_buttons.hide()
	_buttons.auto.toggled.connect(func(is_on: bool) -> void: auto_advance = is_on)
	_buttons.skip.toggled.connect(func(is_on: bool) -> void: is_skipping = is_on)
	_buttons.backlog.pressed.connect(show_backlog)
	_column.add_child(_buttons)
	_column.move_child(_buttons, _panel.get_index())
	_screen.add_child(_backlog)
	_backlog.visibility_changed.connect(func() -> void: _column.modulate.a = float(not _backlog.visible))
	add_child(_typing_player)
	for side: int in 4:
		_edges.append(Vector2(_column.get_anchor(side), _column.get_offset(side)))
	_fit = Fit.new(_screen)
	get_viewport().size_changed.connect(_on_resized)
	_lay_out()


func _on_resized() -> void:
	if is_inside_tree():
		var letters := _text.visible_characters
		_redraw()
		_show_letters(letters)


func _on_restarted() -> void:
	is_skipping = false
	_hatchery.is_skipping = false
	_refresh()


## Shows the same moment again. The menu in which the player has changed the language or the window keeps the focus.
func _redraw() -> void:
	if is_inside_tree():
		_refresh(not _screen.visible or _has_focus())


func _lay_out() -> void:
	_fit.apply(theme)
	if _column.get_parent() != _screen:
		return
	var is_narrow := Fit.is_scaled(theme) and get_viewport().get_visible_rect().size.x < NARROW * _fit.factor
	for side: int in 4:
		var anchor: float = [0.02, _edges[1].x, 0.98, _edges[3].x][side] if is_narrow else _edges[side].x
		_column.set_anchor_and_offset(side, anchor, _edges[side].y, true)


## Beside options, the text gives way, so that both fit.
func _tallest_text() -> float:
	return _screen.size.y * (TALLEST / 2.0 if _options_scroll.visible else TALLEST)


func _run_line(seconds: float) -> void:
	if _hatchery.is_skipping:
		_show_letters(-1)
	if is_typing():
		_type(seconds)
		return
	_seconds_read += 0.0 if _voice.playing and not _hatchery.is_skipping else seconds
	if _hatchery.is_skipping and _seconds_read >= SKIP_SECONDS:
		_advance()
	elif (auto_advance or "auto" in _said.tags) and _seconds_read >= auto_seconds + auto_seconds_per_letter * _reading_left():
		proceed()


## How many letters of a page there are to read. A recording has taken that time already.
func _reading_left() -> float:
	return 0.0 if _said.voice else _text.text.length() * minf(1.0, _text_scroll.size.y / maxf(1.0, _words.size.y))


func _type(seconds: float) -> void:
	var before := _typist.count
	var is_over := _typist.run(seconds)
	_show_letters(-1 if is_over else _typist.count)
	_seconds_since_sound += seconds
	var letter := _text.text.substr(before, _typist.count - before).strip_edges().right(1)
	if letter.is_empty():
		return
	if _seconds_since_sound >= TYPING_SOUND_SECONDS and not _said.voice:
		_seconds_since_sound = 0.0
		_play(typing_event)
		if typing_sound:
			_typing_player.stream = typing_sound
			_typing_player.bus = &"UI"
			_typing_player.play()
	letter_typed.emit(letter, _said.speaker)


func _advance() -> void:
	_voice.stop()
	_hatchery.advance()
	if _hatchery.current_line().is_empty() and not _options_scroll.visible:
		_refresh()


## [code]end_dialogue()[/code] may have passed over the line or the options that are shown.
func _on_scene_ended() -> void:
	if _screen.visible and _hatchery.current_line().is_empty():
		_voice.stop()
		_said = {}
		_refresh_if_silent.call_deferred()


func _refresh_if_silent() -> void:
	if _said.is_empty() and _screen.visible and _hatchery.current_options().is_empty():
		_refresh()


## A key that was already down, as to crouch, skips nothing.
func _note_skip_key(event: InputEvent) -> void:
	var is_ctrl: bool = event is InputEventKey and event.keycode == KEY_CTRL
	if (event.is_action("dialogue_skip") if InputMap.has_action("dialogue_skip") else is_ctrl) and not event.is_echo():
		_is_skip_key_down = event.is_pressed() and _screen.visible and _has_focus()


func _is_backlog_key(event: InputEvent) -> bool:
	return event.is_action_pressed("dialogue_backlog" if InputMap.has_action("dialogue_backlog") else "ui_page_up")


## The mouse and a finger are left to the backlog itself.
func _on_backlog_input(event: InputEvent) -> void:
	for step: Array in [["ui_up", -0.2], ["ui_down", 0.2], ["ui_page_up", -0.9], ["ui_page_down", 0.9]]:
		if event.is_action_pressed(step[0], true):
			get_viewport().set_input_as_handled()
			_backlog.scroll_by(step[1])
			return
	if _is_backlog_key(event) or _is_accept(event) or event.is_action_pressed("ui_cancel"):
		_take(event)
		_backlog.hide()


func _is_accept(event: InputEvent) -> bool:
	return event.is_action_pressed("ui_accept") or (event is InputEventJoypadButton and event.button_index == JOY_BUTTON_A and event.pressed)


func _on_key(event: InputEvent) -> void:
	var is_down := event.is_action_pressed("ui_down", true)
	if _is_backlog_key(event):
		_take(event)
		show_backlog()
	elif InputMap.has_action("dialogue_auto") and event.is_action_pressed("dialogue_auto"):
		_take(event)
		auto_advance = not auto_advance
	elif _is_accept(event):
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
	_seconds_read = 0.0
	if letters_per_second > 0.0:
		_typist.begin(line.text, line.markup, letters_per_second, sentence_seconds)
		_show_letters(0)
	_text_scroll.scroll_vertical = 0
	_voice.stream = load(line.voice) if line.voice else null
	if _voice.stream:
		_voice.bus = voice_bus if AudioServer.get_bus_index(voice_bus) >= 0 else &"SFX"
		_voice.play()


func _refresh(takes_focus: bool = true) -> void:
	if not is_inside_tree():
		return
	var line := _hatchery.current_line()
	var options := _hatchery.current_options()
	var is_shown := not line.is_empty() or not options.is_empty()
	var focused := get_viewport().gui_get_focus_owner()
	if is_shown and not _screen.visible:
		_earlier_focus = focused
	_screen.visible = is_shown
	_is_skip_key_down = _is_skip_key_down and _hatchery.is_busy()
	if options or not _hatchery.is_busy():
		is_skipping = false
		_hatchery.is_skipping = false
	set_process(_hatchery.is_busy())
	_said = line
	_backlog.hide()
	_lay_out()
	var words: String = line.get("text", "") + "".join(options.map(func(option: Dictionary) -> String: return option.text))
	for part: Control in [_panel, _buttons, _backlog]:
		part.layout_direction = StyledText.direction_of(words, part.layout_direction)
	_last_frame_at = Time.get_ticks_usec()
	_show_line(line)
	_show_options(options)
	if options and takes_focus:
		_focus_first_option()
	elif is_shown and takes_focus:
		_screen.grab_focus()
	elif not is_shown:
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
	button.text_direction = Control.TEXT_DIRECTION_INHERITED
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
	styled.show_words(button.text, StyledText.shifted(option.markup, shift))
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


## A game may also stop itself for the dialogue's sake, and then the box has the focus.
func _is_under_pause_menu() -> bool:
	return (get_tree().paused or Engine.time_scale == 0.0) and not _has_focus()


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
