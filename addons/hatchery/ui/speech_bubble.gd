extends "dialogue_box.gd"
## The dialogue box as a bubble over whoever speaks, in 2D or in 3D. A line whose speaker is not on screen is shown in the box.
##
## The speaker is the node in [member speakers], else one in the group [code]speaker_ID[/code], else the parent of the
## character's [code]HatcheryElement[/code].

const ScreenPoint := preload("screen_point.gd")

## At the theme's own size, in pixels.
const WIDEST := 420.0
const TAIL := 14.0
const MARGIN := 8.0
const SETTLING_FRAMES := 3

## Nodes by character id. The empty id is for lines with no speaker.
var speakers := {}

var _node: Node
var _tail := Control.new()
var _corners: PackedVector2Array = []
var _is_bubble := false
var _width := 0.0
## Once it has gone beside the speaker it stays there for the line, since it is then narrower and taller.
var _is_beside := false
var _frames := 0


func _ready() -> void:
	%Screen.add_child(_tail)
	%Screen.layout_direction = Control.LAYOUT_DIRECTION_LTR
	_tail.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_tail.draw.connect(_draw_tail)
	# The camera has moved by then.
	process_priority = 1000
	super()


func _process(delta: float) -> void:
	super(delta)
	var point := ScreenPoint.over(_node, get_viewport()) if is_instance_valid(_node) and _node.is_inside_tree() else Vector2.INF
	var was_bubble := _is_bubble
	_is_bubble = point.is_finite() and _screen.get_rect().has_point(point)
	if _is_bubble != was_bubble:
		_lay_out()
	_frames += 1
	# A bubble would be seen to jump until then.
	_panel.modulate.a = float(not _is_bubble or _frames > SETTLING_FRAMES or _hatchery.is_skipping)
	_tail.visible = _is_bubble and _frames > SETTLING_FRAMES and not _backlog.visible
	if _is_bubble:
		_place(point)


func _show_line(line: Dictionary) -> void:
	super(line)
	_node = _node_of(line.speaker) if line else null
	_lay_out()


func _lay_out() -> void:
	super()
	_is_beside = false
	_frames = 0
	_portrait.visible = _portrait.texture != null and not _is_bubble
	for words: Control in [_text, _styled]:
		words.custom_minimum_size.y = 0.0 if _is_bubble else _fit.minimum_of(words).y
	if not _is_bubble:
		return
	_column.set_anchors_preset(Control.PRESET_TOP_LEFT)
	var longest := maxf(_width_of(_text), _width_of(_speaker))
	var frame := _panel.get_theme_stylebox("panel").get_minimum_size().x + _more.size.x + _line.get_theme_constant("separation")
	var wanted := INF if _hatchery.current_options() else longest * 1.1 + frame
	_width = minf(wanted, minf(WIDEST * _fit.factor, _screen.size.x - 2.0 * MARGIN * _fit.factor))


func _width_of(label: Label) -> float:
	return label.get_theme_font("font").get_string_size(label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, label.get_theme_font_size("font_size")).x


## Over the point if there is room, else beside it, so that the speaker stays in sight.
func _place(point: Vector2) -> void:
	var tail := TAIL * _fit.factor
	var margin := Vector2.ONE * MARGIN * _fit.factor
	var room := maxf(point.x, _screen.size.x - point.x) - 2.0 * tail - margin.x
	_column.size = Vector2(minf(_width, room) if _is_beside else _width, 0.0)
	var extent := _column.size
	var corner := point - Vector2(extent.x / 2.0, extent.y + tail)
	var side := 1.0 if point.x < _screen.size.x / 2.0 else -1.0
	var is_over := corner.y >= margin.y and not _is_beside
	# A text has no true height until it has been wrapped to the width.
	_is_beside = not is_over and _frames > SETTLING_FRAMES
	if not is_over:
		corner = point + Vector2(side * (2.0 * tail + extent.x / 2.0), 0.0) - extent / 2.0
	_column.position = corner.clamp(margin, (_screen.size - extent - margin).max(margin)).round()
	var inner := _panel.get_global_rect().grow(-2.0 * _fit.factor - 1.0)
	var base := point.clamp(inner.position + Vector2.ONE * 1.5 * tail, inner.end - Vector2.ONE * 1.5 * tail)
	if is_over:
		base.y = inner.end.y
	else:
		base.x = inner.position.x if side > 0.0 else inner.end.x
	var across := (Vector2.RIGHT if is_over else Vector2.DOWN) * tail * 0.7
	_corners = [] if inner.grow(tail / 3.0).has_point(point) else [base - across, base + (point - base).limit_length(1.5 * tail), base + across]
	_tail.queue_redraw()


func _draw_tail() -> void:
	var box := _panel.get_theme_stylebox("panel") as StyleBoxFlat
	if box and _corners:
		_tail.draw_primitive(_corners, [box.bg_color], [])
		if box.border_width_bottom > 0:
			_tail.draw_polyline(_corners, box.border_color, box.border_width_bottom)


func _node_of(character: String) -> Node:
	if is_instance_valid(speakers.get(character)):
		return speakers[character]
	var grouped := get_tree().get_first_node_in_group("speaker_" + character)
	var level := _hatchery.get_node_or_null("Level")
	return grouped if grouped or not level else level.call("node_of", character)
