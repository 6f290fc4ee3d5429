"""The program that `fetch` runs: `download.py SPEC PREFIX` installs a conda-forge package.

It is a process of its own because py-rattler's threads can abort Python as it shuts down, and
because the caller may be inside an event loop. It prints the cause of a failure.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path) -> None:
    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty()
    )


if __name__ == "__main__":
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    except (Exception, KeyboardInterrupt) as error:  # py-rattler's errors share no narrower base.
        print(error, flush=True)
        os._exit(1)
    os._exit(0)
