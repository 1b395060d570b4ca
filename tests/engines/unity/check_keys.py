"""Holds the keys of the .meta files below a folder to the type trees of Unity 6. Usage: check_keys.py FOLDER"""

import sys
from collections.abc import Iterator
from pathlib import Path

import yaml
from UnityPy.enums import ClassIDType
from UnityPy.helpers.Tpk import get_typetree_node
from UnityPy.helpers.TypeTreeNode import TypeTreeNode
from UnityPy.helpers.UnityVersion import UnityVersion

VERSION = UnityVersion.from_str("6000.0.30f1")
# A .meta file puts some of the texture importer's own members under these.
GROUPS = ("mipmaps", "bumpmap")


def unknown_keys(value: object, node: TypeTreeNode, place: str) -> Iterator[str]:
    if isinstance(value, list):
        item = node.m_Children[0].m_Children[1]
        for each in value:
            yield from unknown_keys(each, item, place)
    # The keys of these are data.
    elif isinstance(value, dict) and node.m_Type not in ("map", "pair") and not node.m_Type.startswith("PPtr"):
        members = {child.m_Name.removeprefix("m_").lower(): child for child in node.m_Children}
        for key, inner in value.items():
            if key == "serializedVersion":
                if inner != node.m_Version:
                    yield f"{place}.{key} is {inner}, not {node.m_Version}"
            elif key in GROUPS:
                yield from unknown_keys(inner, node, place)
            elif key.lower() in members:
                yield from unknown_keys(inner, members[key.lower()], f"{place}.{key}")
            else:
                yield f"{place}.{key} is unknown"


def faults_of(text: str) -> set[str]:
    meta = yaml.safe_load(text)
    (importer,) = (key for key in meta if key.endswith("Importer"))
    return set(unknown_keys(meta[importer], get_typetree_node(ClassIDType[importer].value, VERSION), importer))


texts = [path.read_text(encoding="utf-8") for path in Path(sys.argv[1]).rglob("*.meta")]
faults = set().union(*map(faults_of, texts))
planted = {fault for text in texts if "pivot:" in text for fault in faults_of(text.replace("pivot:", "hinge:"))}
if faults or "TextureImporter.spriteSheet.sprites.hinge is unknown" not in planted:
    sys.exit("\n".join(sorted(faults)) or "a planted key went unnoticed")
print(f"  ok: every key of {len(texts)} .meta files is in the type trees of Unity 6")
