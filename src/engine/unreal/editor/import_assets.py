"""Imports the pack in this folder into the Unreal editor. Written by `thumbgen pack`, which undoes any edit.

Each asset is tagged with a hash of what it was made from, and skipped while that holds. Nothing is deleted.
"""

from __future__ import annotations

import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import Any

import unreal

PACK = Path(__file__).resolve().parent
ROOT = "/Game/ThumbgenPack"
ROW_STRUCT = "/Script/ThumbgenPack.ThumbgenPackRow"
TAG: Any = "ThumbgenHash"

Record = dict[str, Any]


def main() -> None:
    manifest = read_whole_manifest()
    # An editor that has just started does not know its assets yet.
    folders: Any = [ROOT]
    unreal.AssetRegistryHelpers.get_asset_registry().scan_paths_synchronous(folders)
    importer = Importer()
    for texture in manifest["textures"]:
        importer.import_texture(texture)
    pages = {texture["file"]: texture for texture in manifest["textures"] if texture["atlas"]}
    for image in manifest["images"]:
        if image["file"] in pages:
            importer.cut_sprite(image, pages[image["file"]])
        elif image.get("border"):
            importer.make_brush(image)
    # A lean pack has no table, and without the helper there is no type for its rows.
    if manifest["puzzles"] and "defaults" not in manifest and manifest.get("helper") != "none":
        importer.fill_table((PACK / "DT_Levels.json").read_text(encoding="utf-8"))
    importer.report()


def read_whole_manifest() -> Record:
    """With the records that a split pack has in a file for each chapter."""
    manifest: Record = json.loads((PACK / "manifest.json").read_text(encoding="utf-8"))
    for chapter in manifest["chapters"]:
        if chapter["file"]:
            part = json.loads((PACK / chapter["file"]).read_text(encoding="utf-8"))
            for key in ("puzzles", "images", "textures"):
                manifest[key] += part[key]
    return manifest


class Importer:
    def __init__(self) -> None:
        assets = unreal.get_editor_subsystem(unreal.EditorAssetSubsystem)
        if assets is None:
            raise RuntimeError("This script runs in the Unreal editor.")
        self.assets: unreal.EditorAssetSubsystem = assets
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.wanted: set[str] = set()
        self.saved = 0

    def import_texture(self, texture: Record) -> None:
        path, stamp = texture_path(texture), stamp_of(texture)
        if self.is_current(path, stamp):
            return
        task = unreal.AssetImportTask()
        task.filename = str(PACK / texture["file"])
        task.destination_path = path.rpartition("/")[0]
        task.automated = True
        task.replace_existing = True
        tasks: Any = [task]
        self.tools.import_asset_tasks(tasks)
        if not task.get_objects():
            raise RuntimeError(f"Cannot import {task.filename}")
        nearest = texture["filter"] == "nearest"
        asset = self.assets.load_asset(path)
        asset.set_editor_properties(
            {
                "filter": unreal.TextureFilter.TF_NEAREST if nearest else unreal.TextureFilter.TF_BILINEAR,
                "lod_group": unreal.TextureGroup.TEXTUREGROUP_PIXELS2D
                if nearest
                else unreal.TextureGroup.TEXTUREGROUP_UI,
                "mip_gen_settings": unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS,
                "compression_settings": unreal.TextureCompressionSettings.TC_EDITOR_ICON,
                "power_of_two_mode": unreal.TexturePowerOfTwoSetting.NONE,
                "address_x": unreal.TextureAddress.TA_CLAMP,
                "address_y": unreal.TextureAddress.TA_CLAMP,
                "srgb": True,
                "never_stream": True,
                "virtual_texture_streaming": False,
            }
        )
        self.save(asset, stamp)

    def cut_sprite(self, image: Record, page: Record) -> None:
        path, stamp = f"{ROOT}/{image['kind']}/S_{image['name']}", stamp_of([image, page["width"], page["height"]])
        if self.is_current(path, stamp):
            return
        sprite = self.load(path) or self.create(path, unreal.PaperSprite.static_class(), unreal.PaperSpriteFactory())
        sprite.set_editor_properties(
            {
                "source_texture": self.assets.load_asset(texture_path(page)),
                # Paper2D stretches the rectangle if this is not the page's present size.
                "source_texture_dimension": unreal.Vector2D(page["width"], page["height"]),
                "source_uv": unreal.Vector2D(image["x"], image["y"]),
                "source_dimension": unreal.Vector2D(image["width"], image["height"]),
            }
        )
        self.save(sprite, stamp)

    def make_brush(self, image: Record) -> None:
        """A nine-slice as a brush for UMG, whose margins are shares of the texture."""
        path, stamp = f"{ROOT}/{image['kind']}/SB_{image['name']}", stamp_of(image)
        if self.is_current(path, stamp):
            return
        across, down = image["border"] / image["width"], image["border"] / image["height"]
        brush = unreal.SlateBrush()
        brush.set_editor_properties(
            {
                "resource_object": self.assets.load_asset(texture_path(image)),
                "draw_as": unreal.SlateBrushDrawType.BOX,
                "margin": unreal.Margin(across, down, across, down),
            }
        )
        asset = self.load(path)
        if asset is None:
            asset = self.create(path, unreal.SlateBrushAsset.static_class(), unreal.SlateBrushAssetFactory())
        asset.set_editor_properties({"brush": brush})
        self.save(asset, stamp)

    def fill_table(self, rows: str) -> None:
        path, stamp = f"{ROOT}/DT_Levels", stamp_of(rows)
        if self.is_current(path, stamp):
            return
        table = self.load(path)
        if table is None:
            row_struct = unreal.find_object(None, ROW_STRUCT)
            if row_struct is None:
                unreal.log_warning(f"thumbgen: {path} is left out, because the ThumbgenPack plugin is not loaded")
                return
            factory = unreal.DataTableFactory()
            factory.struct = row_struct
            table = self.create(path, unreal.DataTable.static_class(), factory)
        if not unreal.DataTableFunctionLibrary.fill_data_table_from_json_string(unreal.DataTable.cast(table), rows):
            raise RuntimeError(f"Cannot fill {path}")
        self.save(table, stamp)

    def report(self) -> None:
        unreal.log(f"thumbgen: {self.saved} of {len(self.wanted)} assets updated in {ROOT}")
        for object_path in self.assets.list_assets(ROOT):
            path = str(object_path).rpartition(".")[0]
            if path.lower() not in self.wanted and self.stamp_at(path):
                unreal.log_warning(f"thumbgen: {path} is no longer in the pack; delete it once nothing refers to it")

    def is_current(self, path: str, stamp: str) -> bool:
        # Unreal's names ignore case.
        self.wanted.add(path.lower())
        return self.stamp_at(path) == stamp

    def stamp_at(self, path: str) -> str:
        asset = self.load(path)
        return self.assets.get_metadata_tag(asset, TAG) if asset else ""

    def load(self, path: str) -> unreal.Object | None:
        return self.assets.load_asset(path) if self.assets.does_asset_exist(path) else None

    def create(self, path: str, asset_class: unreal.Class, factory: unreal.Factory) -> unreal.Object:
        folder, _, name = path.rpartition("/")
        asset = self.tools.create_asset(name, folder, asset_class, factory)
        if not asset:
            raise RuntimeError(f"Cannot create {path}")
        return asset

    def save(self, asset: unreal.Object, stamp: str) -> None:
        self.assets.set_metadata_tag(asset, TAG, stamp)
        if not self.assets.save_loaded_asset(asset, only_if_is_dirty=False):
            self.assets.remove_metadata_tag(asset, TAG)
            raise RuntimeError(f"Cannot save {asset.get_path_name()}; is it read-only?")
        self.saved += 1


def texture_path(texture: Record) -> str:
    return f"{ROOT}/{PurePosixPath(texture['file']).with_suffix('')}"


def stamp_of(source: object) -> str:
    return hashlib.sha256(json.dumps(source).encode()).hexdigest()


if __name__ == "__main__":
    main()
