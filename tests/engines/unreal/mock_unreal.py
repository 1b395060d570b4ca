"""The little of the editor's `unreal` module that thumbgen's scripts use. check_names.py holds it to the real names.

What the editor does not have starts with an underscore.
"""

import json
import re
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

SlateBrushDrawType = Enum("SlateBrushDrawType", "BOX")
TextureAddress = Enum("TextureAddress", "TA_CLAMP")
TextureCompressionSettings = Enum("TextureCompressionSettings", "TC_EDITOR_ICON")
TextureFilter = Enum("TextureFilter", "TF_NEAREST TF_BILINEAR")
TextureGroup = Enum("TextureGroup", "TEXTUREGROUP_PIXELS2D TEXTUREGROUP_UI")
TextureMipGenSettings = Enum("TextureMipGenSettings", "TMGS_NO_MIPMAPS")
TexturePowerOfTwoSetting = Enum("TexturePowerOfTwoSetting", "NONE")


class _Editor:
    project = Path()
    is_unattended = False
    assets: ClassVar[dict[str, "Object"]] = {}
    saved: ClassVar[list[str]] = []
    warnings: ClassVar[list[str]] = []
    read_only: ClassVar[set[str]] = set()


class Vector2D(NamedTuple):
    x: float
    y: float


class Margin(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class SlateBrush:
    def __init__(self) -> None:
        self._properties: dict[str, Any] = {}

    def set_editor_properties(self, properties: Mapping[str, object]) -> None:
        self._properties.update(properties)


class Object:
    def __init__(self, name: str = "") -> None:
        self._path = name
        self._tags: dict[str, str] = {}
        self._properties: dict[str, Any] = {}
        self._content: Any = None

    @classmethod
    def static_class(cls) -> type:
        return cls

    @classmethod
    def cast(cls, object: object) -> "Object":
        assert isinstance(object, cls)
        return object

    def get_path_name(self) -> str:
        return f"{self._path}.{self._path.rpartition('/')[2]}"

    def set_editor_properties(self, properties: Mapping[str, object]) -> None:
        self._properties.update(properties)


class Texture2D(Object): ...


class PaperSprite(Object): ...


class DataTable(Object): ...


class SlateBrushAsset(Object): ...


class SlateBrushAssetFactory:
    __slots__ = ()


class PaperSpriteFactory:
    __slots__ = ()


class DataTableFactory:
    __slots__ = ("struct",)
    struct: str


class AssetImportTask:
    __slots__ = ("_objects", "automated", "destination_path", "filename", "replace_existing")
    _objects: list[Object]
    automated: bool
    destination_path: str
    filename: str
    replace_existing: bool

    def get_objects(self) -> list[Object]:
        return self._objects


class AssetTools:
    def import_asset_tasks(self, import_tasks: list[AssetImportTask]) -> None:
        for task in import_tasks:
            file = Path(task.filename)
            task._objects = []
            if file.is_file() and task.automated and task.replace_existing:
                path = f"{task.destination_path}/{file.stem}"
                texture = _Editor.assets.setdefault(path, Texture2D(path))
                texture._content = file.read_bytes()
                task._objects = [texture]

    def create_asset(self, asset_name: str, package_path: str, asset_class: type[Object], factory: object) -> Object:
        path = f"{package_path}/{asset_name}"
        assert path not in _Editor.assets, f"{path} exists"
        return _Editor.assets.setdefault(path, asset_class(path))


class AssetToolsHelpers:
    @classmethod
    def get_asset_tools(cls) -> AssetTools:
        return AssetTools()


class AssetRegistry:
    def scan_paths_synchronous(self, paths: list[str]) -> None:
        assert all(path.startswith("/Game/") for path in paths)


class AssetRegistryHelpers:
    @classmethod
    def get_asset_registry(cls) -> AssetRegistry:
        return AssetRegistry()


class EditorAssetSubsystem:
    def does_asset_exist(self, asset_path: str) -> bool:
        return asset_path in _Editor.assets

    def load_asset(self, asset_path: str) -> Object:
        return _Editor.assets[asset_path]

    def list_assets(self, directory_path: str) -> list[str]:
        return [it.get_path_name() for path, it in _Editor.assets.items() if path.startswith(f"{directory_path}/")]

    def get_metadata_tag(self, object: Object, tag: str) -> str:
        return object._tags.get(tag, "")

    def set_metadata_tag(self, object: Object, tag: str, value: str) -> None:
        object._tags[tag] = value

    def remove_metadata_tag(self, object: Object, tag: str) -> None:
        del object._tags[tag]

    def save_loaded_asset(self, asset_to_save: Object, only_if_is_dirty: bool = True) -> bool:
        if asset_to_save._path in _Editor.read_only:
            return False
        _Editor.saved.append(asset_to_save._path)
        return True


class DataTableFunctionLibrary:
    @classmethod
    def fill_data_table_from_json_string(cls, data_table: DataTable, json_string: str) -> bool:
        data_table._content = json.loads(json_string)
        return len({row["Name"].lower() for row in data_table._content}) == len(data_table._content) > 0


class Paths:
    @classmethod
    def project_dir(cls) -> str:
        return "."

    @classmethod
    def convert_relative_path_to_full(cls, path: str) -> str:
        return str(_Editor.project / path)


def get_editor_subsystem(subsystem: type) -> object:
    return subsystem()


def find_object(outer: None, name: str) -> str | None:
    """Finds a struct that a plugin of the project declares."""
    module, struct = name.removeprefix("/Script/").split(".")
    headers = _Editor.project.glob(f"Plugins/*/Source/{module}/Public/*.h")
    return name if any(re.search(rf"struct \w+ F{struct}\b", it.read_text("utf-8")) for it in headers) else None


def log(arg: object) -> None:
    print(arg)


def log_warning(arg: object) -> None:
    _Editor.warnings.append(str(arg))


class SystemLibrary:
    @classmethod
    def is_unattended(cls) -> bool:
        return _Editor.is_unattended


def log_error(arg: str) -> None:
    _Editor.warnings.append(arg)


def log_flush() -> None:
    pass
