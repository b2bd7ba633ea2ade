from longgen.cli import main

raise SystemExit(main())
