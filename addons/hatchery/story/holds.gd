extends RefCounted
## Counts the game's calls to [code]hold[/code], and knows which node made each.
##
## A node that is freed while it awaits never gets to its [code]release[/code], so its holds have to end with it.

const Listener := preload("listener.gd")

var count := 0

## The instance ids of the nodes that have held since the count was last 0.
var _holders: Array[int] = []
var _listener := Listener.new()


## With no [param holder], it is the node that is hearing a signal now, if one is.
func add(holder: Object = null) -> void:
	count += 1
	var id := holder.get_instance_id() if holder else _listener.node_id
	if id != 0:
		_holders.append(id)


func release() -> void:
	count = maxi(0, count - 1)
	if count == 0:
		_holders.clear()


func is_held_by(holder: Object) -> bool:
	return holder.get_instance_id() in _holders


## Ends the hold of this holder, and says whether it still had one.
func release_for(holder: Object) -> bool:
	if not is_held_by(holder):
		return false
	_holders.erase(holder.get_instance_id())
	release()
	return true


func clear() -> void:
	count = 0
	_holders.clear()


## Releases for each holder that has been freed, and says whether there was one.
func release_orphans() -> bool:
	var orphans := _holders.filter(func(id: int) -> bool: return not is_instance_id_valid(id))
	for id: int in orphans:
		_holders.erase(id)
		release()
	return not orphans.is_empty()


## Emits a signal, so that a hold made by a handler belongs to that handler's node.
func tell(told: Signal, args: Array = []) -> void:
	_listener.tell(told, args)
