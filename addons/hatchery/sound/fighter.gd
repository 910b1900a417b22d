extends RefCounted
## Turns what an enemy or the player does into sound events, so that each deed sounds once and a refused one never.
## [codeblock]
## var sounds := Fighter.new(Hatchery.sound, "enemy", self, {"enemy": "radish", "level": 2})
## sounds.begin_attack(0)
## [/codeblock]

const Director := preload("director.gd")

## The event of each blow that does not kill. One that meets invulnerability frames, [code]dodged[/code], has none.
const BLOWS := {"wounds": "%s_hurt", "shielded": "%s_shield_block", "immune": "%s_immune_hit"}

var _director: Director
var _side: String
var _emitter: Variant
var _source: Dictionary
var _is_attacking := false
var _line := -1
var _blocks := {}
var _is_down := false


## [param side] is [code]enemy[/code] or [code]player[/code]. The rest is as for the director's play_event.
func _init(director: Director, side: String, emitter: Variant, source: Dictionary = {}) -> void:
	_director = director
	_side = side
	_emitter = emitter
	_source = source


func appear() -> void:
	_cue(["%s_spawn", "%s_appear"])


## [param is_allowed] is false where the gesture was made and the action refused, as for want of stamina.
func begin_attack(line: int = -1, is_allowed: bool = true) -> void:
	if not is_allowed:
		_cue(["%s_attack_refused", "%s_no_stamina"])
		return
	end_attack(true)
	_is_attacking = true
	_line = line
	_blocks.clear()
	_cue(["%s_attack_start"])


## May be called on every frame that a block's zone lasts: only a new block is a new strike.
func strike(block: int) -> void:
	if _is_attacking and not _blocks.has(block):
		_blocks[block] = true
		_cue(["%s_attack_strike", "%s_attack_hit", "%s_attack_active"])


func end_attack(is_interrupted: bool = false) -> void:
	if _is_attacking:
		_cue(["%s_attack_interrupt" if is_interrupted else "%s_attack_end"])
	_is_attacking = false
	_line = -1


## [param blow] is wounds, kills, shielded, immune or dodged.
func take(blow: String) -> void:
	if BLOWS.has(blow):
		_cue([BLOWS[blow]])
	elif blow == "kills":
		_cue(["%s_death", "%s_die"])
		leave()


func leave() -> void:
	_is_down = true
	_director.release(_emitter)


## Plays the first of these events that the contract has, since games name the same deed differently.
func _cue(templates: Array) -> void:
	for template: String in templates:
		var event := template % _side
		if _director.has_event(event) and not _is_down:
			_director.play_event(event, _emitter, _source.merged({"attack": _line}, true))
			return
