extends RefCounted
## Calls the game's own functions: the one that it registered, else the autoload's member that the record names.

const Game := preload("../game.gd")
const Json := preload("../json.gd")
const Value := preload("../values/value.gd")
const Question := preload("question.gd")

const WANTED := {"bool": "true or false", "number": "a finite number", "string": "a text of 10,000 characters at most"}

var registered := {}


## Gives [code]{value}[/code], or [code]{fault}[/code].
func answer(game: Game, question: Question) -> Dictionary:
	var result := _call(game, question)
	if result.has("fault") or question.is_ignored:
		return result
	var value: Variant = Value.of(result.value)
	if value is String and not question.accepts(value):
		value = question.cases.get(value, value)
	if question.accepts(value):
		return {"value": value}
	var wanted: String = WANTED.get(question.type, "one of " + ", ".join(question.cases.keys()))
	var given := "%s (%s)" % [str(result.value).left(100), type_string(typeof(result.value))]
	return {"fault": "%s() must answer with %s, and gave %s" % [question.name, wanted, given]}


func _call(game: Game, question: Question) -> Dictionary:
	var name := question.name
	var function: Callable = registered.get(name, Callable())
	if function.is_valid():
		return _invoke(function, question)
	var member := Json.string(game.record("story_functions", name).get("member"))
	if member:
		return _call_member(member, question)
	if registered.has(name):
		return {"fault": "the object that registered %s() has been freed" % name}
	return {"fault": 'the game has no function %s(). Give it one with Hatchery.register_function("%s", …)' % [name, name]}


## [param member] may lead through properties, as in [code]Player.bag.has[/code].
func _call_member(member: String, question: Question) -> Dictionary:
	var names := member.split(".")
	var tree := Engine.get_main_loop() as SceneTree
	var held: Variant = tree.root.get_node_or_null(names[0]) if tree and names[0] else null
	if held == null:
		return {"fault": '%s() is %s, and the game has no autoload "%s"' % [question.name, member, names[0]]}
	for rank in range(1, names.size()):
		var is_object := is_instance_valid(held)
		if is_object and held.has_method(names[rank]):
			held = Callable(held, names[rank])
		elif (is_object or typeof(held) == TYPE_DICTIONARY) and names[rank] in held:
			held = held.get(names[rank])
		elif not typeof(held) in [TYPE_NIL, TYPE_OBJECT] and Callable.create(held, names[rank]).is_valid():
			held = Callable.create(held, names[rank])
		else:
			var place := [question.name, member, ".".join(names.slice(0, rank)), names[rank]]
			return {"fault": '%s() is %s, and %s has no "%s"' % place}
	if typeof(held) == TYPE_CALLABLE:
		return _invoke(held, question)
	if question.args:
		return {"fault": "%s() is given arguments, and %s is no method" % [question.name, member]}
	return {"value": held}


## [method Callable.callv] says nothing of arguments that do not fit, and an [Expression] does.
func _invoke(function: Callable, question: Question) -> Dictionary:
	var slots := range(question.args.size()).map(func(rank: int) -> String: return "args[%d]" % rank)
	var invocation := Expression.new()
	invocation.parse("function.call(%s)" % ", ".join(slots), ["function", "args"])
	var value: Variant = invocation.execute([function, question.args], null, false)
	if invocation.has_execute_failed():
		var given := ", ".join(question.args.map(Value.spelt)).left(100)
		return {"fault": "the game's function does not take the arguments of %s(%s)" % [question.name, given]}
	return {"value": value}
