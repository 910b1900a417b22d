extends CanvasLayer
## The words over whatever the player can reach, in 2D or in 3D. Its label has the type variation HatcheryPrompt.

## How far above a node's origin, in its own pixels and in metres.
const RISE_2D := 44.0
const RISE_3D := 2.0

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
	var corner := _point_of(anchor, screen) - Vector2(_label.size.x / 2, _label.size.y)
	_label.position = corner.clamp(Vector2.ZERO, (screen - _label.size).max(Vector2.ZERO))


func _point_of(anchor: Node, screen: Vector2) -> Vector2:
	if anchor.get_viewport() == get_viewport():
		if anchor is CanvasItem:
			var placed: Transform2D = anchor.get_global_transform_with_canvas()
			return placed.origin + Vector2.UP * RISE_2D * get_viewport().canvas_transform.get_scale().y
		var camera: Node = get_viewport().call("get_camera_3d") if anchor.is_class("Node3D") else null
		if camera and not camera.call("is_position_behind", anchor.get("global_position")):
			return camera.call("unproject_position", anchor.get("global_position") + Vector3.UP * RISE_3D)
	return screen * Vector2(0.5, 0.8)
