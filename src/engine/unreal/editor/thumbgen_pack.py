"""Packs the puzzles and imports them. `thumbgen init` wrote this; it is yours to edit.

In the editor's console:
    py thumbgen_pack.py

Before cooking, with both paths in full:
    UnrealEditor-Cmd GAME.uproject -ExecutePythonScript=THIS_FILE -unattended
"""

import os
import runpy
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import unreal

# One for each Unreal target in thumbgen.toml.
IMPORT_SCRIPTS = ["Plugins/Puzzles/import_assets.py"]


def main() -> None:
    project = Path(unreal.Paths.convert_relative_path_to_full(unreal.Paths.project_dir()))
    command = [find_thumbgen(project), "pack"]
    pack = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8", check=False)
    if pack.returncode != 0:
        raise RuntimeError(f"thumbgen pack failed:\n{pack.stderr}")
    unreal.log(pack.stderr)
    for script in IMPORT_SCRIPTS:
        runpy.run_path(str(project / script), run_name="__main__")


def find_thumbgen(project: Path) -> str:
    tools = project / "tools"
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    # An editor that the launcher started on macOS does not have the shell's PATH.
    folders = [str(tools / system), str(tools), *os.get_exec_path(), str(Path.home() / ".cargo" / "bin")]
    program = shutil.which(os.environ.get("THUMBGEN", "thumbgen"), path=os.pathsep.join(folders))
    if program is None:
        raise RuntimeError("Cannot find thumbgen. Put it in tools or on PATH, or set THUMBGEN to its path.")
    return program


if __name__ == "__main__":
    try:
        main()
    except Exception:
        if not unreal.SystemLibrary.is_unattended():
            raise
        # The editor would exit with 0, and Unreal 5.1 has no -ScriptErrorsAreFatal to change that.
        unreal.log_error(traceback.format_exc())
        unreal.log_flush()
        os._exit(1)
