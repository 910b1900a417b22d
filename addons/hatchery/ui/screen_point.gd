extends RefCounted
## Where a node of the world, in 2D or in 3D, is on the screen.

## A child of this name marks the spot over a node's head.
const MARKER := "Overhead"
## Without one, how far above the node's origin it is, in the world's pixels and in metres.
const RISE_2D := 44.0
const RISE_3D := 2.0


## The spot over [param node] in [param screen]; [constant Vector2.INF] where no camera sees it.
static func over(node: Node, screen: Viewport) -> Vector2:
	var marker := node.get_node_or_null(MARKER)
	var rise := 0.0 if marker else 1.0
	var anchor := marker if marker else node
	var view := anchor.get_viewport()
	var point := Vector2.INF
	if anchor is Control:
		point = anchor.get_global_transform_with_canvas() * Vector2(anchor.size.x / 2.0, 0.0)
	elif anchor is CanvasItem:
		point = anchor.get_global_transform_with_canvas().origin + Vector2.UP * rise * RISE_2D * anchor.get_canvas_transform().get_scale().y
	elif anchor.is_class("Node3D") and view.call("get_camera_3d"):
		var camera: Node = view.call("get_camera_3d")
		var spot: Vector3 = anchor.get("global_position") + Vector3.UP * rise * RISE_3D
		if not camera.call("is_position_behind", spot):
			point = camera.call("unproject_position", spot)
	while view != screen and point.is_finite():
		var frame := view.get_parent() as SubViewportContainer
		if not frame:
			return Vector2.INF
		point = frame.get_global_transform_with_canvas() * (view.get_final_transform() * point * (frame.stretch_shrink if frame.stretch else 1))
		view = frame.get_viewport()
	return point
