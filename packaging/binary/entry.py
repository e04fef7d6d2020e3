"""Where the standalone binary starts."""

import os
import sys

AS_WORKER = "--as-worker"

if __name__ == "__main__":
    from skillgauge.engine.workers import serving, starting

    # A worker process is this same binary, started again with the libraries that it has unpacked.
    starting.frozen_command, starting.frozen_environment = [sys.executable, AS_WORKER], dict(os.environ)

    # PyInstaller puts its own libraries first, where git and the external scanners would load them too.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original

    if sys.argv[1:] == [AS_WORKER]:
        serving.serve_standard_streams()

    from skillgauge.cli.launch import launch

    launch()
