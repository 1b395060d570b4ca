extends RefCounted
## Where the parts of a board lie, in the screen's own pixels. Written by `thumbgen pack`: edits are lost.

const Game = preload("game.gd")
const Kit = preload("board_kit.gd")

## In place of a cell.
const NOWHERE := Vector2i(-1, -1)
# On a zoomed board the clues stop growing once they take this share of the rectangle.
const _MOST_CLUE_SHARE := 0.34
# Zooming stops when so many cells would fill its shorter side.
const _FEWEST_CELLS := 6.0

var kit: Kit
var game: Game
var bounds: Rect2i
## All of the board's cells.
var whole: Rect2i
## The clues of the rows, and those of the columns. That of an empty line is one 0.
var clues: Array[Array] = [[], []]
## Whether each number of a clue stands on its ink.
var has_chips := false
## The size at which the board fits. The card keeps it while the cells are zoomed.
var fit: Kit.Size
## The pixels of a cell that were asked for. It keeps fractions, so that small steps of a zoom add up.
var cell: float
## The size of the cells.
var size: Kit.Size
## The left and the top clues.
var gutters: Array[Gutter]
var card: Rect2i
## The clues with the cells.
var content: Rect2i
## The cells that are in view.
var view: Rect2i

# The pixels of cells that lie to the left of the view and above it.
var _scroll := Vector2i.ZERO
var _gutters := {}


## One side's clues.
class Gutter:
	var writings: Dictionary[int, Kit.Writing] = {}
	## The room that each number takes along its line.
	var lengths: Dictionary[int, int] = {}
	var padding: int
	var offset: int
	var depth := 0


## It starts with the whole board in view, if the least cells allow that.
func _init(theme: Kit, played: Game, pixels: Vector2i) -> void:
	kit = theme
	game = played
	bounds = Rect2i(Vector2i.ZERO, pixels)
	whole = Rect2i(0, 0, game.level.width, game.level.height)
	for side: int in 2 if game.level.kind == "nonogram" else 0:
		for line in whole.size[1 - side]:
			var clue := game.column_clue(line) if side else game.row_clue(line)
			clues[side].append(clue if clue else [Vector2i.ZERO])
			for block in clue:
				has_chips = has_chips or block.y > 1
	fit = kit.largest(_fits)
	zoom(0, Vector2.ZERO, Vector2.ZERO)


## Gives the cells about so many pixels, and moves [param spot], which counts cells, as near to [param point] as it can.
func zoom(pixels: float, spot: Vector2, point: Vector2) -> void:
	cell = maxf(fit.cell, minf(pixels, short_side() / _FEWEST_CELLS))
	size = kit.size_near(cell)
	var numbers := kit.largest(_suits_clues)
	gutters = _gutters_at(numbers)
	var before := _depths(numbers) + Vector2i.ONE * size.border
	var room := (bounds.size - before - _around(fit)).clamp(Vector2i.ONE * size.cell, whole.size * size.cell)
	var corner := centered(bounds, before + room + _around(fit)).position
	card = Rect2i(
		corner + Vector2i(fit.blur, maxi(0, fit.blur - fit.drop)), before + room + 2 * fit.margin * Vector2i.ONE
	)
	content = card.grow(-fit.margin)
	view = Rect2i(content.position + before - Vector2i.ONE * ((size.border + 1) >> 1), room)
	_scroll_to(Vector2i((spot * size.cell - point).round()) + view.position)


## Scrolls no further than it takes to show a cell and its neighbours.
func show(place: Vector2i) -> void:
	_scroll_to(_scroll.max((place + Vector2i(2, 2)) * size.cell - view.size).min((place - Vector2i.ONE) * size.cell))


func short_side() -> int:
	return mini(bounds.size.x, bounds.size.y)


## Whether some cells are out of view.
func scrolls() -> bool:
	return view.size != whole.size * size.cell


## The cells that are in view, even in part.
func visible() -> Rect2i:
	return span(place_at(view.position), place_at(view.end))


## A point of the screen, in cells from the board's corner.
func spot_at(point: Vector2) -> Vector2:
	return (point - Vector2(view.position - _scroll)) / size.cell


## The nearest cell that is in view.
func place_at(point: Vector2) -> Vector2i:
	return Vector2i(spot_at(point.clamp(view.position, view.end - Vector2i.ONE)).floor())


## Some cells, with their share of lines and gaps.
func area(place: Vector2i, count: Vector2i = Vector2i.ONE) -> Rect2i:
	return Rect2i(view.position - _scroll + place * size.cell, count * size.cell)


## What gaps and thin lines leave of an area of cells.
func faces(cells: Rect2i) -> Rect2i:
	var between := size.cell - size.face
	return Rect2i(cells.position + Vector2i.ONE * ((between + 1) >> 1), cells.size - Vector2i.ONE * between)


## The cells from one corner to another.
static func span(from: Vector2i, to: Vector2i) -> Rect2i:
	return Rect2i(from.min(to), (from - to).abs() + Vector2i.ONE)


## Row by row.
static func places_in(cells: Rect2i) -> Array[Vector2i]:
	var places: Array[Vector2i] = []
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			places.append(Vector2i(x, y))
	return places


static func centered(around: Rect2i, inner: Vector2i) -> Rect2i:
	return Rect2i(around.position + Vector2i(((around.size - inner) / 2.0).floor()), inner)


func _scroll_to(scroll: Vector2i) -> void:
	_scroll = scroll.clamp(Vector2i.ZERO, whole.size * size.cell - view.size)


func _fits(it: Kit.Size) -> bool:
	var needed := _depths(it) + Vector2i.ONE * it.border + _around(it) + whole.size * it.cell
	return needed.x <= bounds.size.x and needed.y <= bounds.size.y


func _suits_clues(it: Kit.Size) -> bool:
	if it.cell <= fit.cell or it.cell > size.cell:
		return it.cell <= fit.cell
	var shares := Vector2(_depths(it)) / Vector2(bounds.size)
	return maxf(shares.x, shares.y) <= _MOST_CLUE_SHARE


# What the margins and the card's shadow add to a board.
static func _around(it: Kit.Size) -> Vector2i:
	return Vector2i.ONE * (2 * it.margin + maxi(2 * it.blur, it.drop))


func _depths(it: Kit.Size) -> Vector2i:
	return Vector2i(_gutters_at(it)[0].depth, _gutters_at(it)[1].depth)


func _gutters_at(it: Kit.Size) -> Array[Gutter]:
	if not _gutters.has(it):
		var both: Array[Gutter] = [_gutter(0, it), _gutter(1, it)]
		_gutters[it] = both
	return _gutters[it]


func _gutter(side: int, it: Kit.Size) -> Gutter:
	var gutter := Gutter.new()
	var room := it.face - 2 * floorf(it.cell / (16.0 if it.gap else 10.0)) if side else INF
	# On a band of their own, numbers can stand closer than cells do.
	var least := (3 * it.cell) >> 2 if it.gap and not has_chips and it.cell >= 24 else it.cell
	gutter.padding = (0 if has_chips else it.cell >> 3) if it.gap else floori(it.cell / 12.0)
	gutter.offset = it.gap + floori(it.cell / 12.0) if it.gap else 0
	for clue: Array in clues[side]:
		var depth := 2 * gutter.padding + gutter.offset
		for block: Vector2i in clue:
			if not gutter.lengths.has(block.x):
				gutter.writings[block.x] = kit.write_number(block.x, it.clue, room)
				var along := gutter.writings[block.x].size[side] + maxi(3, floori(it.clue * 2 / 3.0))
				gutter.lengths[block.x] = maxi(least, along) + (it.symbol if has_chips and block.x else 0)
			depth += gutter.lengths[block.x]
		gutter.depth = maxi(gutter.depth, depth)
	return gutter
