extends RefCounted
## Knows which values each part read when it last looked at the story, so that a change only wakes those.

## The parts that have to look again, as keys.
var stale := {}

var _by_address := {}
var _by_part := {}


func note(part: Node, addresses: Array) -> void:
	forget(part)
	_by_part[part] = addresses
	for address: String in addresses:
		_by_address.get_or_add(address, {})[part] = true


func forget(part: Node) -> void:
	for address: String in _by_part.get(part, []):
		_by_address[address].erase(part)
	_by_part.erase(part)


func on_changed(address: String) -> void:
	if _by_address.has(address):
		stale.merge(_by_address[address])
