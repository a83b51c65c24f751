import sys
import traceback
from contextlib import suppress

try:
    from .cli import main
except Exception:
    if sys.argv[1:2] != ["launch"]:
        raise
    # Nothing else of Voidhelm's can be counted on to keep the window open.
    traceback.print_exc()
    print("\nVoidhelm cannot start: some of its own files are missing or damaged. Your voyages are safe.")
    print("Unzip the download again, into a new folder. An antivirus program may have removed a file.")
    with suppress(EOFError, KeyboardInterrupt):
        input("Press Enter to close this window. ")
    sys.exit(10)  # `HAS_WAITED` in cli/launch.py

if __name__ == "__main__":
    main()
