extends RefCounted
## The shapes of a board, on a canvas item. Written by `thumbgen pack`: edits are lost.
##
## Godot does not smooth the edges of polygons. So each shape is drawn once from SVG, in white, and then tinted.
## A corner is a radius, and in pixel art the step of its stairs.

const Kit = preload("board_kit.gd")
const Layout = preload("board_layout.gd")

const _MOST_STENCILS := 512
const _SVG := '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"><path fill="#fff" %s/></svg>'

# Its pixels are those of the screen. Each layer is a child of it, since only a whole item can be clipped.
var _root := RenderingServer.canvas_item_create()
var _layers: Dictionary[String, RID] = {}
# By a layer's name, what its content was drawn from.
var _sources: Dictionary[String, Array] = {}
var _used := 0
var _item: RID
var _stencils: Dictionary[Array, Texture2D] = {}


func _init(parent: RID) -> void:
	RenderingServer.canvas_item_set_parent(_root, parent)
	RenderingServer.canvas_item_set_draw_index(_root, -1)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for item: RID in _layers.values() + [_root]:
			RenderingServer.free_rid(item)


## [param placement] leads from the screen's pixels to the parent's units.
func clear(placement: Transform2D) -> void:
	RenderingServer.canvas_item_set_transform(_root, placement)
	for item: RID in _layers.values():
		RenderingServer.canvas_item_set_visible(item, false)
	_used = 0
	if _stencils.size() > _MOST_STENCILS:
		_stencils.clear()
		_sources.clear()


## What is drawn from now on is cut to this area. A layer with a name keeps its content while its [param source] stays
## the same, and the result says whether it has to be drawn.
func layer(area: Rect2i, opacity: float, name: String = "", source: Array = []) -> bool:
	var key := name if name else str(_used)
	if not _layers.has(key):
		_layers[key] = RenderingServer.canvas_item_create()
	_item = _layers[key]
	var is_stale: bool = name == "" or _sources.get(key, []) != source
	if is_stale:
		RenderingServer.canvas_item_clear(_item)
		_sources[key] = source
	RenderingServer.canvas_item_set_visible(_item, true)
	RenderingServer.canvas_item_set_parent(_item, _root)
	RenderingServer.canvas_item_set_draw_index(_item, _used)
	RenderingServer.canvas_item_set_default_texture_filter(_item, RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_NEAREST)
	RenderingServer.canvas_item_set_custom_rect(_item, true, area)
	RenderingServer.canvas_item_set_clip(_item, true)
	RenderingServer.canvas_item_set_modulate(_item, Color(1, 1, 1, opacity))
	_used += 1
	return is_stale


func fill(rect: Rect2i, color: Color) -> void:
	RenderingServer.canvas_item_add_rect(_item, rect, color)


func rounded(rect: Rect2i, corner: Vector2i, color: Color) -> void:
	if corner.x == 0:
		fill(rect, color)
	else:
		_stretch(rect, corner, 0, 0, color)


## A frame just inside a rectangle.
func outline(rect: Rect2i, width: int, corner: Vector2i, color: Color) -> void:
	if width > 0:
		_stretch(rect, corner, width, 0, color)


## The lowest pixels of a rectangle: what is left of it beside a shorter one.
func lip(rect: Rect2i, height: int, corner: Vector2i, color: Color) -> void:
	_stretch(rect, corner, 0, height, color)


func shadow(rect: Rect2i, radius: int, blur: int, color: Color) -> void:
	var box := StyleBoxFlat.new()
	box.bg_color = Color(color, 0)
	box.shadow_color = color
	# Its fade is straight, so a shorter one is nearer to a blur.
	box.shadow_size = 2 * ceili(0.8 * blur)
	box.set_corner_radius_all(maxi(0, radius - (box.shadow_size >> 1)))
	box.draw(_item, rect.grow(-box.shadow_size >> 1))


## Two strokes from corner to corner of a square. In pixel art they are made of dots.
func cross(square: Rect2i, weight: float, dot: int, color: Color) -> void:
	var key := [square.size.x, weight, dot]
	if not _stencils.has(key):
		var side := square.size.x
		var width := minf(weight, side / 2.0)
		var shape := 'stroke="#fff" stroke-linecap="round" stroke-width="{0}" d="M{1} {1}L{2} {2}M{1} {2}L{2} {1}"'
		shape = shape.format([width, width / 2, side - width / 2])
		if dot:
			var reach := maxi(1, floori(weight / dot)) * dot
			shape = 'd="'
			for y in range(0, side, dot):
				for x: int in [y, side - dot - y]:
					shape += "M%d %dH%dv%dH%dz" % [x + dot - reach, y, x + reach, dot, x + dot - reach]
			shape += '"'
		_stencils[key] = _draw_svg(square.size, shape)
	_stencils[key].draw_rect(_item, square, false, color)


## The same over a whole board, which is too large for a picture of its own. At this angle an edge needs no smoothing.
func diagonals(square: Rect2i, weight: float, dot: int, color: Color) -> void:
	var from := Vector2(square.position) + Vector2.ONE * weight / 3
	var to := Vector2(square.end) - Vector2.ONE * weight / 3
	for along: int in range(0, square.size.x, dot) if dot else []:
		for x: int in [along, square.size.x - dot - along]:
			fill(Rect2i(square.position + Vector2i(x, along), Vector2i(dot, dot)), color)
	if not dot:
		RenderingServer.canvas_item_add_line(_item, from, to, color, weight)
		RenderingServer.canvas_item_add_line(_item, Vector2(from.x, to.y), Vector2(to.x, from.y), color, weight)


## The number stands in the middle of [param slot].
func write(slot: Rect2i, writing: Kit.Writing, color: Color) -> void:
	var at := Layout.centered(slot, writing.size).position
	for index in writing.glyphs.size():
		var glyph := writing.glyphs[index]
		var size := Vector2i(writing.widths[index], writing.size.y)
		var key := [size, glyph["path"]]
		if not _stencils.has(key):
			var shape := [size.x / glyph["width"], size.y / glyph["height"], glyph["path"]]
			_stencils[key] = _draw_svg(size, 'transform="scale(%f %f)" d="%s"' % shape)
		_stencils[key].draw(_item, at, color)
		at.x += size.x + writing.gap


func image(rect: Rect2i, texture: Texture2D, tint: Color) -> void:
	texture.draw_rect(_item, rect, false, tint)


# A rounded rectangle, less one that is smaller on all sides or lower. Only its corners need pixels of their own.
func _stretch(rect: Rect2i, corner: Vector2i, width: int, height: int, color: Color) -> void:
	var radius := clampi(corner.x, 0, mini(rect.size.x, rect.size.y) >> 1)
	var size := rect.size.mini(2 * (radius + width + height) + 1).maxi(1)
	var key := [size, corner, width, height]
	if not _stencils.has(key):
		var path := _trace(Rect2i(Vector2i.ZERO, size), radius, corner.y)
		if width or height:
			var hole := Rect2i(0, 0, size.x, size.y - height).grow(-width)
			path += _trace(hole, radius if corner.y else maxi(0, radius - width), corner.y)
		_stencils[key] = _draw_svg(size, 'fill-rule="evenodd" d="%s"' % path)
	var texture := _stencils[key]
	if size == rect.size:
		texture.draw(_item, rect.position, color)
		return
	var before := Vector2(size.x >> 1, size.y >> 1)
	var after := Vector2(size) - before - Vector2.ONE
	var mode := RenderingServer.NINE_PATCH_STRETCH
	var source := Rect2(Vector2.ZERO, size)
	RenderingServer.canvas_item_add_nine_patch(
		_item, rect, source, texture.get_rid(), before, after, mode, mode, true, color
	)


static func _trace(rect: Rect2i, radius: int, step: int) -> String:
	radius -= radius % step if step else 0
	var path := "M%d %d" % [rect.position.x, rect.position.y + radius]
	var ahead := Vector2i.RIGHT
	for side: int in [rect.size.x, rect.size.y, rect.size.x, rect.size.y]:
		var outwards := Vector2i(ahead.y, -ahead.x)
		for _stair: int in range(0, radius, step) if step else []:
			path += "l%d %dl%d %d" % [ahead.x * step, ahead.y * step, outwards.x * step, outwards.y * step]
		if radius and not step:
			path += (
				"a%d %d 0 0 1 %d %d" % [radius, radius, (ahead + outwards).x * radius, (ahead + outwards).y * radius]
			)
		path += "l%d %d" % [ahead.x * (side - 2 * radius), ahead.y * (side - 2 * radius)]
		ahead = -outwards
	return path + "z"


static func _draw_svg(size: Vector2i, attributes: String) -> Texture2D:
	var pixels := Image.new()
	pixels.load_svg_from_string(_SVG % [size.x, size.y, attributes])
	return ImageTexture.create_from_image(pixels)
