extends RefCounted
## The plural and ordinal categories of each language, by the rules of Unicode's CLDR 48.
##
## In each rule, [code]i[/code] is the whole part, [code]f[/code] the decimals as a whole number, and [code]n[/code] the
## number itself where it is whole, and else -1.

## Each rule goes by the first of its languages. Any other language has the rule of English.
const CARDINALS: PackedStringArray = [
	"ja bm bo dz hnj id ig ii in jbo jv jw kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi vi wo yo yue zh",
	"pa ak bho csw guw ln mg nso ti wa",
	"hi am as bn doi fa gu kn kok pcm zu",
	"ar ars",
	"ru be uk",
	"ksh blo cv",
	"hr bs sh sr",
	"es ca it lld scn vec",
	"fil ceb tl",
	"cs sk",
	"hsb dsb",
	"hy ff kab",
	"fr pt",
	"he iw",
	"is mk",
	"se iu naq sat sma smi smj smn sms",
	"lv prg",
	"ro mo",
	"br", "cy", "da", "ga", "gd", "gv", "kw", "lag", "lt", "mt", "pl", "sgs", "shi", "si", "sl", "tzm",
]
## Any other language that CLDR knows has one form. One that it does not know has the rule of English.
const ORDINALS: PackedStringArray = [
	"bn as",
	"fr bal fil ga hy lo mo ms ro tl vi",
	"hi gu",
	"it lld sc vec",
	"mr kok",
	"lij scn",
	"az", "be", "blo", "ca", "cy", "en", "gd", "hu", "ka", "kk", "kw", "mk", "ne", "or", "sq", "sv", "tk", "uk",
]
## The languages whose plurals are those of English, and whose ordinals have one form.
const LIKE_ENGLISH: PackedStringArray = [
	"af an asa ast bem bez bg brx ce cgg chr ckb de dv ee el eo et eu fi fo fur fy gl gsw ha haw ia ie io jgo ji jmc kaj",
	"kcg kkj kl ks ksb ku ky lb lg mas mgo ml mn nah nb nd nl nn nnh no nr ny nyn om os pap ps rm rof rwk saq sd sdh seh",
	"sn so ss ssy st sw syr ta te teo tig tn tr ts ug ur uz ve vo vun wae xh xog yi",
]


## [code]zero[/code], [code]one[/code], [code]two[/code], [code]few[/code], [code]many[/code] or [code]other[/code], for
## a number as it is shown.
static func category(digits: String, language: String, is_ordinal: bool) -> String:
	if not digits.is_valid_float():
		return "other"
	var parts := digits.trim_prefix("-").split(".")
	var i := parts[0].to_int()
	var f := parts[1].to_int() if parts.size() > 1 else 0
	var code := language.replace("-", "_").get_slice("_", 0).to_lower()
	var rule := _rule_of(code, ORDINALS if is_ordinal else CARDINALS)
	if is_ordinal and rule.is_empty() and not _rule_of(code, CARDINALS + LIKE_ENGLISH):
		rule = "en"
	var n := i if f == 0 else -1
	var tests := _ordinal(rule, n, i) if is_ordinal else _cardinal(rule, n, i, f, parts[-1].length())
	return tests.find_key(true) if tests.find_key(true) else "other"


static func _rule_of(code: String, rules: PackedStringArray) -> String:
	for languages in rules:
		if code in languages.split(" "):
			return languages.get_slice(" ", 0)
	return ""


## Whether each category fits. The first that does is the one. [param places] counts the decimals, where there are some.
static func _cardinal(rule: String, n: int, i: int, f: int, places: int) -> Dictionary:
	var is_millions := n > 0 and n % 1000000 == 0
	var is_teen := _within(n % 100, 11, 19)
	match rule:
		"ja":
			return {}
		"pa":
			return {"one": n == 0 or n == 1}
		"hi":
			return {"one": i == 0 or n == 1}
		"hy":
			return {"one": i <= 1}
		"fr":
			return {"one": i <= 1, "many": is_millions}
		"es":
			return {"one": n == 1, "many": is_millions}
		"da":
			return {"one": n == 1 or (f > 0 and i <= 1)}
		"si":
			return {"one": n == 0 or n == 1 or (i == 0 and f == 1)}
		"tzm":
			return {"one": n == 0 or n == 1 or _within(n, 11, 99)}
		"is":
			return {"one": _ends_in(n, [1]) or _ends_in(f, [1])}
		"fil":
			return {"one": not (f if f > 0 else i) % 10 in [4, 6, 9]}
		"ksh":
			return {"zero": n == 0, "one": n == 1}
		"lag":
			return {"zero": n == 0, "one": i <= 1}
		"se":
			return {"one": n == 1, "two": n == 2}
		"he":
			return {"one": n == 1 or (i == 0 and f > 0), "two": n == 2}
		"shi":
			return {"one": i == 0 or n == 1, "few": _within(n, 2, 10)}
		"ro":
			return {"one": n == 1, "few": n <= 0 or _within(n % 100, 1, 19)}
		"ru":
			return {"one": _ends_in(n, [1]), "few": _ends_in(n, [2, 3, 4]), "many": n >= 0}
		"pl":
			return {"one": n == 1, "few": _ends_in(n, [2, 3, 4]), "many": n >= 0}
		"hr":
			return {"one": _ends_in(n, [1]) or _ends_in(f, [1]), "few": _ends_in(n, [2, 3, 4]) or _ends_in(f, [2, 3, 4])}
		"cs":
			return {"one": n == 1, "few": _within(n, 2, 4), "many": f > 0}
		"sl":
			return {"one": n % 100 == 1, "two": n % 100 == 2, "few": f > 0 or n % 100 in [3, 4]}
		"hsb":
			var last := (f if f > 0 else i) % 100
			return {"one": last == 1, "two": last == 2, "few": last in [3, 4]}
		"lt":
			return {"one": _ends_in(n, [1]), "few": n % 10 >= 2 and not is_teen, "many": f > 0}
		"sgs":
			return {"one": _ends_in(n, [1]), "two": n == 2, "few": n % 10 >= 2 and not is_teen, "many": f > 0}
		"lv":
			var is_zero := n % 10 == 0 or is_teen or (places == 2 and _within(f, 11, 19))
			return {"zero": is_zero, "one": _ends_in(n, [1]) or f % 10 == 1}
		"ga":
			return {"one": n == 1, "two": n == 2, "few": _within(n, 3, 6), "many": _within(n, 7, 10)}
		"gd":
			return {"one": n in [1, 11], "two": n in [2, 12], "few": _within(n, 3, 19)}
		"gv":
			return {"one": n % 10 == 1, "two": n % 10 == 2, "few": n % 20 == 0, "many": f > 0}
		"cy":
			return {"zero": n == 0, "one": n == 1, "two": n == 2, "few": n == 3, "many": n == 6}
		"br":
			var last := -1 if n % 100 - n % 10 in [10, 70, 90] else n % 10
			return {"one": last == 1, "two": last == 2, "few": last in [3, 4, 9], "many": is_millions}
		"kw":
			var is_round := n % 1000 == 0 and (_within(n % 100000, 1000, 20000) or n % 100000 in [40000, 60000, 80000])
			var is_two := n % 20 == 2 or is_round or n % 1000000 == 100000
			return {"zero": n == 0, "one": n == 1, "two": is_two, "few": n % 20 == 3, "many": n % 20 == 1}
		"mt":
			return {"one": n == 1, "two": n == 2, "few": n == 0 or _within(n % 100, 3, 10), "many": is_teen}
		"ar":
			return {"zero": n == 0, "one": n == 1, "two": n == 2, "few": _within(n % 100, 3, 10), "many": n % 100 >= 11}
	return {"one": n == 1}


static func _ordinal(rule: String, n: int, i: int) -> Dictionary:
	match rule:
		"en":
			return {"one": _ends_in(n, [1]), "two": _ends_in(n, [2]), "few": _ends_in(n, [3])}
		"fr":
			return {"one": n == 1}
		"hu":
			return {"one": n in [1, 5]}
		"ne":
			return {"one": _within(n, 1, 4)}
		"sv":
			return {"one": _ends_in(n, [1, 2])}
		"be":
			return {"few": _ends_in(n, [2, 3])}
		"uk":
			return {"few": _ends_in(n, [3])}
		"tk":
			return {"few": n % 10 in [6, 9] or n == 10}
		"kk":
			return {"many": n > 0 and n % 10 in [6, 9, 0]}
		"it":
			return {"many": n in [8, 11, 80, 800]}
		"lij":
			return {"many": n in [8, 11] or _within(n, 80, 89) or _within(n, 800, 899)}
		"sq":
			return {"one": n == 1, "many": _ends_in(n, [4])}
		"ka":
			return {"one": i == 1, "many": i == 0 or _within(i % 100, 2, 20) or i % 100 in [40, 60, 80]}
		"kw":
			return {"one": _within(n % 20, 1, 4), "many": n % 100 == 5}
		"mk":
			return {"one": _ends_in(i, [1]), "two": _ends_in(i, [2]), "many": _ends_in(i, [7, 8])}
		"blo":
			return {"zero": i == 0, "one": i == 1, "few": i <= 6}
		"ca":
			return {"one": n in [1, 3], "two": n == 2, "few": n == 4}
		"gd":
			return {"one": n in [1, 11], "two": n in [2, 12], "few": n in [3, 13]}
		"mr":
			return {"one": n == 1, "two": n in [2, 3], "few": n == 4}
		"hi":
			return {"one": n == 1, "two": n in [2, 3], "few": n == 4, "many": n == 6}
		"bn":
			return {"one": n in [1, 5, 7, 8, 9, 10], "two": n in [2, 3], "few": n == 4, "many": n == 6}
		"or":
			return {"one": n in [1, 5, 7, 8, 9], "two": n in [2, 3], "few": n == 4, "many": n == 6}
		"cy":
			return {"zero": n in [0, 7, 8, 9], "one": n == 1, "two": n == 2, "few": n in [3, 4], "many": n in [5, 6]}
		"az":
			return {
				"one": i % 10 in [1, 2, 5, 7, 8] or i % 100 in [20, 50, 70, 80],
				"few": i % 10 in [3, 4] or (i % 100 == 0 and i % 1000 != 0),
				"many": i == 0 or i % 10 == 6 or i % 100 in [40, 60, 90],
			}
	return {}


static func _within(number: int, low: int, high: int) -> bool:
	return number >= low and number <= high


## Whether the last digit is one of these, the teens aside.
static func _ends_in(number: int, digits: Array) -> bool:
	return number % 10 in digits and not _within(number % 100, 10, 19)
