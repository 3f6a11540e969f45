import sys

from p2pdoubt.cli import main

sys.exit(main())
