"""Turns off two calls that crash Wine 8. Python has another way to do each."""

import _winapi
import sys

sys.modules["_wmi"] = None  # for platform.machine
del _winapi.CopyFile2  # for shutil.copy2
