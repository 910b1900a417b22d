extends RefCounted
## Sizes a theme, and the controls that use it, for the screen. Fonts are made larger and not stretched, so they stay sharp.
##
## Only a theme that has the constant [code]design_height[/code] is scaled.

## A screen that is upright is scaled by its width, as if it were this share of its height.
const NARROWEST := 0.72
## Below this the text cannot be read, so the box takes more of a small screen.
const SMALLEST := 0.5

var factor := 1.0

var _root: Control
var _source: Theme
## By control: its minimum size and its own separation, as the scene has them.
var _sizes := {}


func _init(root: Control) -> void:
	_root = root
	for control: Control in root.find_children("*", "Control", true, false):
		var has_own := control.has_theme_constant_override("separation")
		_sizes[control] = [control.custom_minimum_size, control.get_theme_constant("separation") if has_own else -1]


static func is_scaled(theme: Theme) -> bool:
	return theme != null and theme.has_constant("design_height", "DialoguePanel")


static func factor_for(theme: Theme, screen: Vector2) -> float:
	var height := theme.get_constant("design_height", "DialoguePanel") if is_scaled(theme) else 0
	return maxf(SMALLEST, snappedf(minf(screen.y, screen.x / NARROWEST) / height, 0.05)) if height > 0 else 1.0


func apply(theme: Theme) -> void:
	var wanted := factor_for(theme, _root.get_viewport_rect().size)
	if theme == _source and is_equal_approx(wanted, factor):
		return
	_source = theme
	factor = wanted
	_root.theme = theme if is_equal_approx(factor, 1.0) else _scaled(theme)
	for control: Variant in _sizes:
		if is_instance_valid(control):
			control.custom_minimum_size = minimum_of(control)
			if _sizes[control][1] >= 0:
				control.add_theme_constant_override("separation", _length(_sizes[control][1]))


func minimum_of(control: Control) -> Vector2:
	return (_sizes[control][0] * factor).round()


func _scaled(theme: Theme) -> Theme:
	var copy: Theme = theme.duplicate()
	if theme.has_default_font_size():
		copy.default_font_size = _length(theme.default_font_size)
	for type in theme.get_type_list():
		for item in theme.get_font_size_list(type):
			copy.set_font_size(item, type, _length(theme.get_font_size(item, type)))
		for item in theme.get_constant_list(type):
			if item.ends_with("separation") or item.ends_with("spacing"):
				copy.set_constant(item, type, _length(theme.get_constant(item, type)))
		for item in theme.get_stylebox_list(type):
			copy.set_stylebox(item, type, _scaled_box(theme.get_stylebox(item, type)))
	return copy


func _scaled_box(box: StyleBox) -> StyleBox:
	var copy: StyleBox = box.duplicate()
	for side: int in 4:
		if box.get_content_margin(side) > 0.0:
			copy.set_content_margin(side, _length(box.get_content_margin(side)))
		if box is StyleBoxFlat:
			copy.set("border_width_" + ["left", "top", "right", "bottom"][side], _length(box.get_border_width(side)))
			(copy as StyleBoxFlat).set_corner_radius(side, _length(box.get_corner_radius(side)))
	return copy


func _length(designed: float) -> int:
	return roundi(designed * factor)
