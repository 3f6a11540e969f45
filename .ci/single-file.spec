# One file that needs no Python, as dist/p2pdoubt: `pyinstaller .ci/single-file.spec`.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

checkout = Path(SPECPATH).parent
package = checkout / "p2pdoubt"
package_data = [
    (str(path), str(path.parent.relative_to(checkout)))
    for path in package.rglob("*")
    if path.is_file() and path.suffix not in (".py", ".pyc")
]
package_data += collect_data_files("font_fredoka_one")

found = Analysis(
    [str(package / "__main__.py")],
    pathex=[str(checkout)],
    # `doctor` reports these versions.
    datas=package_data + copy_metadata("zeroconf") + copy_metadata("PyNaCl"),
    # Compiled modules import these, where the analysis cannot see.
    hiddenimports=["_cffi_backend", "font_fredoka_one", *collect_submodules("zeroconf")],
    # The trainer, and optional imports that would be taken along wherever they are installed.
    excludes=["p2pdoubt.training", "numpy", "pygments", "setuptools", "tkinter"],
)
contents = PYZ(found.pure), found.scripts, found.binaries, found.datas
# Only on Linux do the libraries carry debugging symbols, and it is safe to take them off.
EXE(*contents, name="p2pdoubt", strip=sys.platform == "linux", upx=False)
