extends RefCounted
## Runs the commands that the game has registered, and [code]wait[/code]. The scene is held until each has returned.

signal finished
signal failed(message: String)

const Holds := preload("holds.gd")

var registered := {}
## While either is true, [code]wait[/code] takes no time.
var is_skipping := false
var is_ending := false

var _holds: Holds
## By the ticket of its hold, each handler that has not returned, with the instance id of its suspended call.
var _running := {}


func _init(holds: Holds) -> void:
	_holds = holds


func run(command: String, args: Array, is_awaited: bool) -> void:
	var handler: Callable = registered.get(command, Callable())
	# A game that holds the story at "wait" has its own meaning for it.
	if not handler.is_valid() and (command != "wait" or _holds.count > 0):
		return
	var fault := _fault_of(handler, args) if handler.is_valid() else _fault_of_wait(args)
	if fault:
		failed.emit('The command "%s" was left out: %s.' % [command, fault])
		return
	if handler.is_valid() and not is_awaited:
		handler.callv(args)
		return
	var ticket := RefCounted.new()
	_holds.add(ticket)
	if not handler.is_valid():
		await _wait(float(args[0]), ticket)
	else:
		var result: Variant = handler.callv(args)
		# To await the call would keep it alive, and hide that nothing can wake it any more.
		if is_instance_valid(result) and result.is_class("GDScriptFunctionState"):
			_running[ticket] = [handler, result.get_instance_id()]
			result.connect(&"completed", _finish.bind(ticket).unbind(1))
			return
		if result is Signal:
			_running[ticket] = [handler, result.get_object_id()]
			await result
	_finish(ticket)


## A handler never returns once its node is freed, or what it awaits.
func finish_orphans() -> void:
	for ticket: RefCounted in _running.keys():
		if _running.has(ticket) and not (_running[ticket][0].is_valid() and is_instance_id_valid(_running[ticket][1])):
			_finish(ticket)


func _finish(ticket: RefCounted) -> void:
	_running.erase(ticket)
	if _holds.release_for(ticket):
		finished.emit()


## In real time, as the box is, since a game may stop its own during a dialogue.
func _wait(seconds: float, ticket: RefCounted) -> void:
	var until := Time.get_ticks_msec() + seconds * 1000.0
	while Time.get_ticks_msec() < until and not (is_skipping or is_ending) and _holds.is_held_by(ticket):
		await (Engine.get_main_loop() as SceneTree).process_frame


func _fault_of_wait(args: Array) -> String:
	return "" if args.size() == 1 and str(args[0]).is_valid_float() else "it takes a number of seconds, not %s" % str(args)


func _fault_of(handler: Callable, args: Array) -> String:
	var most := handler.get_argument_count()
	return "" if args.size() <= most or _is_variadic(handler) else "its handler takes %d arguments, not %d" % [most, args.size()]


## Godot tells this of a method, and not of a lambda.
func _is_variadic(handler: Callable) -> bool:
	var methods: Array = handler.get_object().get_method_list() if handler.get_object() else []
	return methods.any(func(method: Dictionary) -> bool: return method.name == handler.get_method() and method.flags & METHOD_FLAG_VARARG)
