extends CanvasLayer
## The words over whatever the player can reach, in 2D or in 3D. Its label has the type variation HatcheryPrompt.

const ScreenPoint := preload("../ui/screen_point.gd")

var _label := Label.new()


func _init() -> void:
	layer = 9
	_label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_label.theme_type_variation = &"HatcheryPrompt"
	var own := ThemeDB.get_project_theme()
	if not (own and own.has_stylebox("normal", "HatcheryPrompt")):
		var back := StyleBoxFlat.new()
		back.bg_color = Color(0.08, 0.08, 0.12, 0.85)
		back.set_corner_radius_all(6)
		back.set_content_margin_all(6)
		_label.add_theme_stylebox_override("normal", back)
	_label.hide()
	add_child(_label)


## With no [param words], it shows nothing.
func show_over(anchor: Node, words: String) -> void:
	_label.visible = words != ""
	if words.is_empty():
		return
	if _label.text != words:
		_label.text = words
		_label.reset_size()
	var screen := get_viewport().get_visible_rect().size
	var point := ScreenPoint.over(anchor, get_viewport())
	var corner := (point if point.is_finite() else screen * Vector2(0.5, 0.8)) - Vector2(_label.size.x / 2, _label.size.y)
	_label.position = corner.clamp(Vector2.ZERO, (screen - _label.size).max(Vector2.ZERO))
