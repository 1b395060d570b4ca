"""Plays the editor in a project that `thumbgen init` has set up: run_editor.py PROJECT."""

import json
import runpy
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

import mock_unreal
from check_names import unknown_names
from mock_unreal import TextureFilter, _Editor

ROOT = "/Game/ThumbgenPuzzles"


def main(project: Path) -> None:
    sys.modules["unreal"] = mock_unreal
    _Editor.project = project

    saved = pack_and_import()
    assert sorted(saved) == sorted(_Editor.assets), "every asset is saved once"
    assert not _Editor.warnings, _Editor.warnings
    check_assets(project / "Plugins/Puzzles")
    unknown = list(unknown_names(_Editor.assets.values()))
    assert not unknown, f"not in Unreal's API: {unknown}"
    assert pack_and_import() == [], "a second run imports nothing"
    if f"{ROOT}/DT_Levels" in saved:
        check_changes(project, in_atlas=any("/S_" in path for path in saved))


def pack_and_import() -> list[str]:
    _Editor.saved.clear()
    _Editor.warnings.clear()
    runpy.run_path(str(_Editor.project / "Content/Python/thumbgen_pack.py"), run_name="__main__")
    return list(_Editor.saved)


def failure() -> str:
    try:
        pack_and_import()
    except RuntimeError as error:
        return str(error)
    return ""


def check_assets(pack: Path) -> None:
    """Follows each reference in the table to the pixels that the manifest gives that picture."""
    manifest = json.loads((pack / "manifest.json").read_bytes())
    rules = (pack / "Source/ThumbgenPuzzles/ThumbgenPuzzles.Build.cs").read_text("utf-8")
    for chapter in reversed([chapter for chapter in manifest["chapters"] if chapter["file"]]):
        assert f'Add("$(PluginDir)/{chapter["file"]}", ' in rules, "a chapter's file is staged"
        part = json.loads((pack / chapter["file"]).read_bytes())
        manifest |= {key: part[key] + manifest[key] for key in ("puzzles", "images", "textures")}
    if "defaults" in manifest:
        check_lean_assets(manifest)
        return
    images = {(image["kind"], image["id"]): image for image in manifest["images"]}
    textures = {texture["file"]: texture for texture in manifest["textures"]}
    by_object_path = {asset.get_path_name(): asset for asset in _Editor.assets.values()}
    reached = set()
    for row, puzzle in zip(_Editor.assets[f"{ROOT}/DT_Levels"]._content, manifest["puzzles"], strict=True):
        assert all(row[key.title()] == puzzle[key] for key in ("id", "title", "chapter", "effort", "fingerprint"))
        for kind in {kind for kind, _ in images} - {"kit"}:
            image = images.get((kind, puzzle["shape" if kind in ("unsolved", "overlay", "card", "locked") else "id"]))
            if image is None:
                assert row[kind.title()] == "None"
                continue
            reached.add(image["name"])
            asset, texture = by_object_path[row[kind.title()]], textures[image["file"]]
            if texture["atlas"]:
                cut = [*asset._properties["source_uv"], *asset._properties["source_dimension"]]
                assert cut == [image[key] for key in ("x", "y", "width", "height")], "a sprite has its rectangle"
                assert asset._properties["source_texture_dimension"] == (texture["width"], texture["height"])
                sheet = json.loads((pack / image["file"].replace("T_", "")).with_suffix(".paper2dsprites").read_bytes())
                assert cut == [sheet["frames"][f"S_{image['name']}"]["frame"][key] for key in "xywh"]
                asset = asset._properties["source_texture"]
            assert asset._content == (pack / image["file"]).read_bytes(), "a texture is its file as it is now"
            smooth = kind in ("overlay", "board")
            wanted = TextureFilter.TF_BILINEAR if smooth else TextureFilter.TF_NEAREST
            assert asset._properties["filter"] == wanted, "a texture has its filter"
    kit = [image for image in images.values() if image["kind"] == "kit"]
    assert len(reached) + len(kit) == len(images), "the table reaches every picture"
    for image in (image for image in kit if image["border"]):
        brush = _Editor.assets[f"{ROOT}/kit/SB_{image['name']}"]._properties["brush"]._properties
        assert brush["resource_object"]._content == (pack / image["file"]).read_bytes()
        assert round(brush["margin"].left * image["width"]) == image["border"], "a brush has its border"


def check_lean_assets(manifest: dict) -> None:
    assert f"{ROOT}/DT_Levels" not in _Editor.assets, "a lean pack has no table"
    for image in manifest["images"]:
        prefix = "S_" if image["file"].startswith("atlas/") else "T_"
        assert f"{ROOT}/{image['kind']}/{prefix}{image['name']}" in _Editor.assets, "every picture is imported"


def check_changes(project: Path, in_atlas: bool) -> None:
    pack, level = project / "Plugins/Puzzles", project / "Puzzles/extra.rle"
    level.write_text("1C|1B0B")
    pack_and_import()

    level.write_text("1B0B|1C")
    _Editor.read_only.add(f"{ROOT}/DT_Levels")
    assert "Cannot save" in failure(), "a read-only asset is an error"
    changed = list(_Editor.saved)
    _Editor.read_only.clear()
    assert pack_and_import() == [f"{ROOT}/DT_Levels"], "what could not be saved is tried again"
    assert in_atlas or [path.rpartition("/")[2] for path in changed] == ["T_extra_cells", "T_extra_preview"], changed
    check_assets(pack)

    level.write_text("1C|1B")
    assert "extra.rle:1:4: error" in failure(), "a bad puzzle stops the import"
    with patch.object(_Editor, "is_unattended", True), patch("os._exit") as leave:
        pack_and_import()
    assert leave.call_args.args == (1,) and "extra.rle:1:4" in _Editor.warnings[0], "it fails an unattended editor"

    level.unlink()
    _Editor.assets[f"{ROOT}/T_users_own"] = mock_unreal.Texture2D(f"{ROOT}/T_users_own")
    before = set(_Editor.assets)
    pack_and_import()
    listed = "\n".join(_Editor.warnings)
    assert "_extra_cells is no longer" in listed, "the assets of a removed level are listed"
    assert all("extra" in line or "2x2" in line for line in _Editor.warnings), listed
    assert set(_Editor.assets) == before, "nothing is deleted"
    check_assets(pack)

    # A project without the plugin still gets its pictures.
    _Editor.assets.clear()
    shutil.rmtree(pack / "Source")
    runpy.run_path(str(pack / "import_assets.py"), run_name="__main__")
    assert _Editor.assets and "plugin is not loaded" in _Editor.warnings[-1]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
