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
	## Whether it would pass for an empty cell without a rim.
	var has_rim: bool
	var hides_lines: bool
	var chip_has_rim: bool
	var number: Color
	var dim_chip: Color
	var dim_number: Color


func _init(kit: Kit, palette: PackedStringArray) -> void:
	var colors := kit.colors
	var empty := colors["empty"]
	# A level's paper is clear if one of its inks has the colour of empty cells.
	paper = (
		colors["shadedPaper"] if palette[0] == "#00000000" and empty != Color(0, 0, 0, 0) else Color.html(palette[0])
	)
	cross = colors["crossed"]
	if paper != empty and paper.a > 0 and not kit.is_plain:
		cross = _legible_on(cross, paper)
	elif paper != empty and paper.a > 0 and absi(_luma(paper) - _luma(cross)) < 48:
		cross = faded(black_or_white(paper), 0x60)
	seam = paper.blend(faded(colors["thin"], 0x98))
	var band := (colors["card"] if colors["card"].a > 0 else empty).blend(colors["band"])
	for text in palette:
		var ink := Ink.new()
		ink.color = Color.html(text)
		ink.has_rim = paper.a > 0 and _is_similar(paper.blend(ink.color), paper)
		ink.hides_lines = _is_similar(ink.color, colors["thin"])
		ink.chip_has_rim = _is_similar(empty.blend(ink.color), empty)
		ink.number = black_or_white(empty.blend(ink.color))
		ink.dim_chip = faded(ink.color, 0x2e)
		ink.dim_number = colors["done"]
		for ground: Color in [band, band.blend(colors["hoverTint"])] if kit.has_own_done else []:
			ink.dim_number = _legible_on(ink.dim_number, ground.blend(ink.dim_chip))
		inks.append(ink)


## [param strength] is in 255ths of the colour's own opacity.
static func faded(color: Color, strength: int) -> Color:
	return Color(color, color.a * strength / 255)


## Whichever is easier to read on a colour.
static func black_or_white(ground: Color) -> Color:
	return Color.BLACK if _luma(ground) > 135 or not _is_legible_on(Color.WHITE, ground) else Color.WHITE


# The nearest shade of a colour that is legible on a ground.
static func _legible_on(color: Color, ground: Color) -> Color:
	for strength in range(0, 255, 15):
		var shade := color.blend(faded(black_or_white(ground), strength))
		if _is_legible_on(shade, ground):
			return shade
	return black_or_white(ground)


# Whether the two have a contrast of 3:1, as WCAG measures it.
static func _is_legible_on(color: Color, ground: Color) -> bool:
	var own := ground.blend(color).srgb_to_linear().get_luminance() + 0.05
	var other := ground.srgb_to_linear().get_luminance() + 0.05
	return maxf(own, other) >= 3 * minf(own, other)


static func _is_similar(color: Color, other: Color) -> bool:
	return maxi(absi(color.r8 - other.r8), maxi(absi(color.g8 - other.g8), absi(color.b8 - other.b8))) < 32


static func _luma(color: Color) -> int:
	return floori((299 * color.r8 + 587 * color.g8 + 114 * color.b8) / 1000.0)
