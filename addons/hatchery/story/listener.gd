extends RefCounted
## Emits a signal, and knows meanwhile whose handler is running.
##
## Godot does not tell a function who called it. But it calls handlers in the order of their connections, so a herald
## is connected before each one for the length of the emission.


class Herald:
	var announce: Callable

	func hear() -> void:
		announce.call()


## The instance id of the node whose handler is running; else 0.
var node_id := 0


func tell(told: Signal, args: Array) -> void:
	var connections := told.get_connections()
	if connections.is_empty():
		return
	var outer := node_id
	var heralds := {}
	_announce(_node_of(connections[0].callable))
	for connection: Dictionary in connections.slice(1):
		var herald := Herald.new()
		herald.announce = _announce.bind(_node_of(connection.callable))
		heralds[herald] = herald.hear.unbind(args.size()) if args else herald.hear
		told.connect(heralds[herald], CONNECT_ONE_SHOT)
		# Connecting again would lose the count of such a connection, so it stays where it is.
		if not connection.flags & CONNECT_REFERENCE_COUNTED:
			told.disconnect(connection.callable)
			told.connect(connection.callable, connection.flags)
	told.get_object().callv("emit_signal", [told.get_name()] + args)
	node_id = outer


func _announce(id: int) -> void:
	node_id = id


func _node_of(handler: Callable) -> int:
	return handler.get_object_id() if handler.get_object() is Node else 0
