extends RefCounted
## A binary heap of cells, the lowest estimate first. It breaks ties as the studio's does, so that routes are the same.

var _cells: Array[Vector2i] = []
var _estimates: Array[float] = []


func is_empty() -> bool:
	return _cells.is_empty()


func push(cell: Vector2i, estimate: float) -> void:
	var at := _cells.size()
	_cells.append(cell)
	_estimates.append(estimate)
	while at > 0 and _estimates[(at - 1) >> 1] >= estimate:
		at = _move((at - 1) >> 1, at)
	_cells[at] = cell
	_estimates[at] = estimate


func pop() -> Vector2i:
	var first := _cells[0]
	var cell: Vector2i = _cells.pop_back()
	var estimate: float = _estimates.pop_back()
	var at := 0
	while 2 * at + 1 < _cells.size():
		var down := 2 * at + 1
		if down + 1 < _cells.size() and _estimates[down + 1] < _estimates[down]:
			down += 1
		if _estimates[down] >= estimate:
			break
		at = _move(down, at)
	if _cells:
		_cells[at] = cell
		_estimates[at] = estimate
	return first


func _move(from: int, to: int) -> int:
	_cells[to] = _cells[from]
	_estimates[to] = _estimates[from]
	return from
