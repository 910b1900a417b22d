extends RichTextLabel
## Shows a plain text with the styles of its ranges. It reads no BBCode, so nothing in the text can become a tag.

const STYLES: PackedStringArray = ["b", "i", "u", "s", "color", "wave", "shake"]

static var _right_to_left := RegEx.create_from_string(r"[^\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}]")
static var _no_letter := RegEx.create_from_string(r"\P{L}")


func _init() -> void:
	fit_content = true
	scroll_active = false
	clip_contents = false
	text_direction = TEXT_DIRECTION_INHERITED
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING
	add_theme_stylebox_override("normal", StyleBoxEmpty.new())


static func has_style(markup: Array) -> bool:
	return markup.any(func(marked: Dictionary) -> bool: return marked.name in STYLES)


static func shifted(markup: Array, by: int) -> Array:
	return markup.map(func(marked: Dictionary) -> Dictionary: return marked.merged({"start": marked.start + by}, true))


## The direction of most of a text's letters, or [param otherwise] where it has none.
static func direction_of(words: String, otherwise: LayoutDirection) -> LayoutDirection:
	var letters := _no_letter.sub(words, "", true)
	if letters.is_empty():
		return otherwise
	return LAYOUT_DIRECTION_RTL if 2 * _right_to_left.sub(letters, "", true).length() >= letters.length() else LAYOUT_DIRECTION_LTR


## Takes the font and the colour that the theme gives to a label or a button.
func look_like(model: Control, color: Color) -> void:
	add_theme_color_override("default_color", color)
	add_theme_constant_override("line_separation", model.get_theme_constant("line_spacing"))
	for face: String in ["normal", "bold", "italics", "bold_italics"]:
		var font := FontVariation.new()
		font.base_font = model.get_theme_font("font")
		font.variation_embolden = 0.9 if face.contains("bold") else 0.0
		font.variation_transform = Transform2D(Vector2(1.0, 0.2 if face.contains("italics") else 0.0), Vector2.DOWN, Vector2.ZERO)
		add_theme_font_override(face + "_font", font)
		add_theme_font_size_override(face + "_font_size", model.get_theme_font_size("font_size"))


## Ranges may overlap, so the text is added stretch by stretch.
func show_words(words: String, markup: Array) -> void:
	clear()
	var cuts := [0, words.length()]
	for marked: Dictionary in markup:
		cuts.append_array([marked.start, marked.start + marked.length])
	cuts.sort()
	for rank in cuts.size() - 1:
		var from: int = cuts[rank]
		if cuts[rank + 1] > from:
			_push_styles(markup.filter(func(marked: Dictionary) -> bool: return from >= marked.start and from < marked.start + marked.length))
			add_text(words.substr(from, cuts[rank + 1] - from))
			pop_all()


func _push_styles(covering: Array) -> void:
	var names := covering.map(func(marked: Dictionary) -> String: return marked.name)
	if "b" in names and "i" in names:
		push_bold_italics()
	elif "b" in names:
		push_bold()
	elif "i" in names:
		push_italics()
	if "u" in names:
		push_underline()
	if "s" in names:
		push_strikethrough()
	# Godot has no method that pushes these.
	if "wave" in names:
		append_text("[wave]")
	if "shake" in names:
		append_text("[shake]")
	for marked: Dictionary in covering:
		if marked.name == "color":
			push_color(Color.from_string(str(marked.properties.get("color")), get_theme_color("default_color")))
