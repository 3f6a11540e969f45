import sys

from p2pdoubt.app.cli import main

sys.exit(main())
