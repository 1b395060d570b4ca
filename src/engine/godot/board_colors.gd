extends RefCounted
## The shades of a board that follow from its level's own colours. Written by `thumbgen pack`: edits are lost.

const Kit = preload("board_kit.gd")

var paper: Color
var cross: Color
var seam: Color
## By state.
var inks: Array[Ink] = []


class Ink:
	var color: Color
	## The line around an ink that would pass for an empty cell. Otherwise it is clear.
	var rim: Color
	var symbol: Color
	var hides_lines: bool
	## The ground of a clue's number, its rim, and what is written on it.
	var chip: Array[Color]
	var dim_chip: Array[Color]


func _init(kit: Kit, palette: PackedStringArray) -> void:
	var colors := kit.colors
	var empty := colors["empty"]
	# A level's paper is clear if one of its inks has the colour of empty cells.
	paper = (
		colors["shadedPaper"] if palette[0] == "#00000000" and empty != Color(0, 0, 0, 0) else Color.html(palette[0])
	)
	cross = colors["crossed"]
	if paper != empty and paper.a > 0 and not kit.is_plain:
		cross = _with_contrast(cross, paper)
	elif paper != empty and paper.a > 0 and absi(_luma(paper) - _luma(cross)) < 48:
		cross = faded(black_or_white(paper), 0x60)
	seam = paper.blend(faded(colors["thin"], 0x98))
	var ground := colors["card"] if colors["card"].a > 0 else empty
	var band := ground.blend(colors["band"])
	for text in palette:
		var ink := Ink.new()
		var own := Color.html(text)
		ink.color = own
		# A studio's tile has a shape of its own, and so can have no rim.
		for under: Color in _papers(kit, paper) if kit.tiles.has("ink") else []:
			if _step_between(under.blend(ink.color), under) < 96:
				ink.color = _with_contrast(ink.color, under, 1.5)
		ink.rim = _rim(own, _papers(kit, paper), Color(own, 0))
		ink.symbol = black_or_white(empty.blend(ink.color))
		ink.hides_lines = _step_between(ink.color, colors["thin"]) < 32
		ink.chip = [own, _rim(own, _papers(kit, empty), Color(own, 0)), black_or_white(empty.blend(own))]
		ink.dim_chip = [faded(own, 0x2e), _rim(own, _papers(kit, empty), own), colors["done"]]
		for under: Color in [ground, band, band.blend(colors["hoverTint"])] if ground.a == 1 else []:
			ink.dim_chip[2] = _with_contrast(ink.dim_chip[2], under.blend(ink.dim_chip[0]))
		inks.append(ink)


## [param strength] is in 255ths of the colour's own opacity.
static func faded(color: Color, strength: int) -> Color:
	return Color(color, color.a * strength / 255)


## Whichever is easier to read on a colour.
static func black_or_white(ground: Color) -> Color:
	return Color.BLACK if _luma(ground) > 135 or _contrast(Color.WHITE, ground) < 3 else Color.WHITE


# A plain and a shaded empty cell, unless the game decides what is behind them.
static func _papers(kit: Kit, empty: Color) -> Array:
	var plain := kit.colors["card"].blend(empty).blend(kit.colors["floor"])
	return [plain, plain.blend(kit.colors["shade"])] if plain.a > 0 else []


# The line around an ink that is faint on one of these grounds.
static func _rim(ink: Color, grounds: Array, otherwise: Color) -> Color:
	if grounds.all(func(ground: Color) -> bool: return _contrast(ink, ground) >= 2):
		return otherwise
	var plain: Color = grounds[0]
	var shaded: Color = grounds[1]
	return _with_contrast(_with_contrast(plain.blend(ink), plain), shaded)


# The nearest shade of a colour that has this contrast on a ground.
static func _with_contrast(color: Color, ground: Color, least: float = 3) -> Color:
	for strength in range(0, 255, 15):
		var shade := color.blend(faded(black_or_white(ground), strength))
		if _contrast(shade, ground) >= least:
			return shade
	return black_or_white(ground)


# As WCAG measures it.
static func _contrast(color: Color, ground: Color) -> float:
	var own := ground.blend(color).srgb_to_linear().get_luminance() + 0.05
	var other := ground.srgb_to_linear().get_luminance() + 0.05
	return maxf(own, other) / minf(own, other)


static func _step_between(color: Color, other: Color) -> int:
	return maxi(absi(color.r8 - other.r8), maxi(absi(color.g8 - other.g8), absi(color.b8 - other.b8)))


static func _luma(color: Color) -> int:
	return floori((299 * color.r8 + 587 * color.g8 + 114 * color.b8) / 1000.0)
