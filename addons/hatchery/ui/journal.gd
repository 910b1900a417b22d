extends CanvasLayer
## Shows each quest that has started, with its entries. Add [code]journal.tscn[/code] to a scene, and it works.
##
## J or the gamepad's Back button opens and closes it, and [code]ui_cancel[/code] closes it.

const Autoload := preload("../hatchery.gd")
const Fit := preload("fit.gd")

## The title, the empty journal, then each state of a quest. The game's own translation of the English comes first.
const WORDS := {
	"en": ["Journal", "Nothing yet.", "In progress", "Done", "Failed"],
	"fr": ["Journal", "Rien pour l’instant.", "En cours", "Terminée", "Échouée"],
}
const SCROLL_PIXELS := 48

## Clear it to use the project's theme. The type variations are those of [code]theme.tres[/code].
@export var theme: Theme:
	set(value):
		theme = value
		if is_node_ready():
			_fit_screen()
## If the input map has this action, it takes the place of J and Back.
@export var toggle_action := &"journal"

var _earlier_focus: Control
var _fit: Fit

@onready var _hatchery: Autoload = get_node("/root/Hatchery")
@onready var _screen: Control = %Screen
@onready var _title: Label = %Title
@onready var _scroll: ScrollContainer = %Scroll
@onready var _pages: VBoxContainer = %Pages


func _ready() -> void:
	_fit = Fit.new(_screen)
	_fit_screen()
	get_viewport().size_changed.connect(_fit_screen)
	_screen.hide()
	_screen.gui_input.connect(_on_screen_input)
	(%Close as Button).pressed.connect(toggle)
	_hatchery.quest_changed.connect(_refresh.unbind(2))
	for changed: Signal in [_hatchery.idle, _hatchery.restarted, _hatchery.reloaded]:
		changed.connect(_refresh)


func _unhandled_input(event: InputEvent) -> void:
	var is_back: bool = event is InputEventJoypadButton and event.button_index == JOY_BUTTON_B and event.pressed
	if _toggles(event) or (is_open() and (is_back or event.is_action_pressed("ui_cancel"))):
		get_viewport().set_input_as_handled()
		toggle()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_refresh.call_deferred()


func is_open() -> bool:
	return _screen.visible


func toggle() -> void:
	_screen.visible = not is_open()
	if is_open():
		_earlier_focus = get_viewport().gui_get_focus_owner()
		_screen.grab_focus()
		_refresh()
	elif is_instance_valid(_earlier_focus) and _earlier_focus.is_visible_in_tree():
		_earlier_focus.grab_focus()


func _refresh() -> void:
	if not is_open():
		return
	for old in _pages.get_children():
		_pages.remove_child(old)
		old.queue_free()
	_title.text = _word(0)
	var pages := _hatchery.journal()
	if pages.is_empty():
		_add_label(_pages, _word(1), &"JournalState")
	for is_over: bool in [false, true]:
		for page in pages:
			if (page.state >= Autoload.QuestState.SUCCEEDED) == is_over:
				_add_page(page)


func _add_page(page: Dictionary) -> void:
	var rows := VBoxContainer.new()
	var heading := HBoxContainer.new()
	_pages.add_child(rows)
	rows.add_child(heading)
	_add_label(heading, page.name, &"JournalQuest").size_flags_horizontal = Control.SIZE_EXPAND_FILL
	if page.state > 0:
		_add_label(heading, _word(page.state + 1), &"JournalState").autowrap_mode = TextServer.AUTOWRAP_OFF
	for entry: Dictionary in page.entries:
		_add_label(rows, entry.text, &"JournalEntry")


func _add_label(parent: Control, words: String, variation: StringName) -> Label:
	var label := Label.new()
	label.text = words
	label.theme_type_variation = variation
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	parent.add_child(label)
	return label


func _word(index: int) -> String:
	var english: String = WORDS.en[index]
	var translated := String(TranslationServer.translate(english))
	return translated if translated != english else WORDS.get(TranslationServer.get_locale().left(2), WORDS.en)[index]


func _toggles(event: InputEvent) -> bool:
	if InputMap.has_action(toggle_action):
		return event.is_action_pressed(toggle_action)
	if event is InputEventKey:
		return event.keycode == KEY_J and event.pressed and not event.echo
	return event is InputEventJoypadButton and event.button_index == JOY_BUTTON_BACK and event.pressed


func _on_screen_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_down", true):
		_scroll.scroll_vertical += SCROLL_PIXELS
	elif event.is_action_pressed("ui_up", true):
		_scroll.scroll_vertical -= SCROLL_PIXELS
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT and event.pressed:
		toggle()


func _fit_screen() -> void:
	if is_inside_tree():
		_fit.apply(theme)
